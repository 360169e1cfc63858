//! What effects do to whole companies: forming, merging, closing and resetting them.

use crate::core::PlayerId;
use crate::eighteen::Event;
use crate::eighteen::flow::Frame;
use crate::eighteen::play::Play;
use crate::eighteen::state::CompanyState;
use crate::formula::{Money, Scalar, Scope, Value, Var};
use crate::game::Performer;
use crate::ids::*;
use crate::model::{HomeTiming, Moment, Owner};
use crate::vocabulary::Holder;
use crate::vocabulary::eighteen::limits;

impl Play<'_> {
    pub(crate) fn start_unpresided(&mut self, company: CompanyId, price: Money) {
        let view = self.view();
        if view.cell(company).is_some() || view.is_minor(company) || view.company(company).closed {
            return self.fail(format!("{} cannot be started now", self.rules.companies[company].id));
        }
        let Some(cell) = self.cell_priced(price) else { return };
        self.place_price(company, cell);
        self.state.companies[company].par = price;
        self.log(Event::Formed { company, price });
        self.review_company(company);
    }

    pub(crate) fn float_now(&mut self, company: CompanyId) {
        if !self.state.companies[company].floated && !self.state.companies[company].closed {
            self.float(company);
        }
    }

    /// Has a player run a minor, which opens, or a company whose president's certificate nobody has had yet.
    pub(crate) fn give_company(&mut self, id: CompanyId, player: PlayerId) {
        let (company, is_minor) = (self.state.companies[id], self.rules.is_minor(id));
        if company.closed || company.certificate_is_out || !(is_minor || company.cell.is_some()) {
            return self.fail(format!("{} cannot be given to a player now", self.rules.companies[id].id));
        }
        self.state.companies[id].president = Some(player);
        self.log(Event::PresidentChanged { company: id, president: Some(player) });
        if is_minor && !company.floated {
            self.place_home_at(HomeTiming::FirstTurn.min(self.rules.settings.home_station), id);
            self.float(id);
        }
    }

    pub(crate) fn give_assets(&mut self, company: CompanyId, to: Holder) {
        let (old, from) = (self.state.companies[company], Holder::Company(company));
        if from == to {
            return;
        }
        self.pay(from, to, old.cash);
        for private in self.view().open_privates(from).collect::<Vec<_>>() {
            self.give_private(private, to.purse());
        }
        for (place, train) in old.trains.into_iter().enumerate() {
            self.hand_over_train(train, from, Some(to));
            if let (Holder::Company(heir), true) = (to, old.have_run & 1 << place != 0) {
                self.state.spent.push((heir, train));
            }
        }
    }

    pub(crate) fn exchange_shares(&mut self, old: CompanyId, company: CompanyId) {
        let view = self.view();
        let others = view.rules.holders.iter().map(|(own, _)| Holder::Own(own)).chain([Holder::Pool]);
        let holders = view.rules.player_ids().map(Holder::Player).chain(others);
        let mut holdings: Vec<_> = holders.map(|holder| (holder, view.net_shares(holder, old))).collect();
        holdings.push((Holder::Company(company), view.company(old).treasury.into()));
        let needed: Value = holdings.iter().map(|&(_, shares)| shares).sum();
        let fits = needed <= Value::from(view.ordinary_shares(Holder::Ipo, company))
            && view.all_shorts(old) + view.all_shorts(company) <= limits::SHARES as Value;
        if old == company || !fits || !view.size(old).odd_certificates.is_empty() || view.cell(company).is_none() {
            let (old, new) = (&self.rules.companies[old].id, &self.rules.companies[company].id);
            return self.fail(format!("the shares of {old} cannot be exchanged for those of {new}"));
        }
        self.add_shares(Holder::Ipo, company, -needed);
        self.add_shares(Holder::Ipo, old, needed);
        for (holder, shares) in holdings {
            self.add_shares(holder, company, shares);
            self.add_shares(
                if holder == Holder::Company(company) { Holder::Company(old) } else { holder },
                old,
                -shares,
            );
        }
        (self.state.companies[old].president, self.state.companies[old].certificate_is_out) = (None, false);
        self.log(Event::SharesExchanged { old, company });
        self.review_company(company);
    }

    pub(crate) fn close_with_stations(&mut self, company: CompanyId) {
        let was_open = !self.state.companies[company].closed;
        self.close_company(company);
        self.state.stations.retain(|station| !station.is_of(company));
        let kinds = &self.rules.markers;
        self.state.markers.retain(|placed| !(kinds[placed.marker].station && placed.owner == Some(company)));
        if was_open {
            self.fire(Moment::CompanyClosed, &Scope::of(Var::Company, company));
        }
    }

    /// Takes a company out of the game with all that it has, but for its stations.
    pub(crate) fn close_company(&mut self, company: CompanyId) {
        if !self.state.companies[company].closed {
            self.wind_up(company);
            let size = self.state.companies[company].size;
            self.state.companies[company] = CompanyState { closed: true, size, ..CompanyState::default() };
            self.log(Event::CompanyClosed { company });
        }
    }

    pub(crate) fn abandon_company(&mut self, company: CompanyId) {
        let Some(president) = self.view().president(company).filter(|_| self.view().cell(company).is_some()) else {
            return;
        };
        let shares = self.view().shares(Holder::Player(president), company);
        self.state.companies[company].is_abandoned = true;
        self.move_shares(company, Holder::Player(president), Some(Holder::Pool), shares);
    }

    pub(crate) fn reset_company(&mut self, company: CompanyId) {
        let rules = self.rules;
        self.wind_up(company);
        self.state.companies[company] = rules.blank_company(company);
        self.state.odd_certificates.extend(rules.odd_certificates_of(company));
        self.state.turn.is_cut_short |= self.view().operating() == Some(company);
        for (id, variable) in rules.variables.in_play().filter(|(_, it)| it.owner == Owner::Company) {
            self.remember(id, company.value(), variable.value.raw(self.view(), &Scope::of(Var::Company, company)));
        }
        let stations = self.state.stations.iter().filter(|station| station.is_of(company)).count();
        self.log(Event::CompanyReset { company, stations: stations as u8 });
    }

    /// Takes away a company's cash, trains and privates, and forgets its shares.
    fn wind_up(&mut self, company: CompanyId) {
        let (old, holder) = (self.state.companies[company], Holder::Company(company));
        self.pay(holder, Holder::Bank, old.cash);
        let to_pool = self.rules.settings.closed_trains_to_pool.get(self.view(), &Scope::EMPTY);
        for train in old.trains {
            self.move_train(train, holder, self.view().scrapyard(train, to_pool && !self.rules.is_minor(company)));
        }
        for private in self.view().open_privates(holder).collect::<Vec<_>>() {
            self.close_private(private);
        }
        self.state.odd_certificates.retain(|it| it.company != company);
        self.state.stores.shares.retain(|it| it.1 != company);
        self.state.agenda.remove(|frame| matches!(frame, Frame::Sale(sale) if sale.company == company));
        self.state.agenda.forget_start(company);
    }
}
