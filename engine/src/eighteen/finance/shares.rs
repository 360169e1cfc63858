//! What follows from shares changing hands: presidents, floating, and the count of certificates.

use crate::core::PlayerId;
use crate::eighteen::play::Play;
use crate::eighteen::state::Sale;
use crate::eighteen::{Event, View};
use crate::formula::{Percent, Scope, Value, Var};
use crate::ids::*;
use crate::model::{HomeTiming, Moment};
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Holder, PriceMove};

impl View<'_> {
    pub(crate) fn certificate_limit(&self, player: PlayerId) -> Value {
        self.rules.players[self.rules.seating].certificate_limit.get(*self, &Scope::of(Var::Player, player))
    }

    /// The certificates that count toward a player's limit, rounded up. With `looking_ahead`, a company whose sale waits
    /// for protection is judged where its price would land.
    pub(crate) fn certificates(&self, player: PlayerId, looking_ahead: bool) -> Value {
        (self.weight_of_certificates(player, looking_ahead) + 99).div_euclid(100)
    }

    /// The same in hundredths.
    pub(super) fn weight_of_certificates(&self, player: PlayerId, looking_ahead: bool) -> Value {
        let holder = Holder::Player(player);
        let counts = |company: CompanyId| {
            let mut cell = self.cell(company);
            let sale = self.state.agenda.sales().find(|sale| looking_ahead && sale.company == company);
            if let Some(fall) = sale.and_then(|sale| self.fall(sale)) {
                cell = cell.map(|cell| self.rules.price_after(cell, fall, false));
            }
            !self.zone_at(cell).is_some_and(|zone| zone.uncounted)
        };
        let held = self.companies().filter(|&company| self.shares(holder, company) > 0 && counts(company));
        let shares = held.map(|company| {
            let (all, ordinary) = (self.shares(holder, company), self.ordinary_shares(holder, company));
            let presidency = if all > ordinary { self.weight_of_shares(company, all - ordinary) } else { 0 };
            Value::from(ordinary) * self.weight_of_shares(company, 1) + presidency
        });
        let odd = self.state.odd_certificates.iter().filter(|it| it.holder == holder && counts(it.company));
        let odd = odd.map(|it| self.weight(it.company, Percent(it.percent.into())));
        let is_counted =
            |&private: &PrivateId| self.rules.settings.privates_count.get(*self, &Scope::of(Var::Private, private));
        shares.chain(odd).sum::<Value>() + 100 * self.open_privates(holder).filter(is_counted).count() as Value
    }

    /// What one certificate counts toward the limit, in hundredths.
    pub(super) fn weight(&self, company: CompanyId, part: Percent) -> Value {
        let scope = Scope::of(Var::Company, company).with(Var::Part, part);
        self.rules.settings.certificate_weight.get(*self, &scope).0.clamp(0, limits::NUMBER)
    }

    /// The same for one of so many shares.
    #[inline]
    pub(super) fn weight_of_shares(&self, company: CompanyId, shares: u8) -> Value {
        match self.rules.settings.certificate_weight.constant() {
            Some(100) => 100,
            _ => self.weight(company, self.percent(company, shares)),
        }
    }

    /// How a sale moves its company's price.
    pub(crate) fn fall(&self, sale: Sale) -> Option<PriceMove> {
        let scope = Scope::of(Var::Company, sale.company).with(Var::Player, sale.seller);
        let scope = scope.with(Var::Shares, Value::from(sale.shares)).with(Var::President, sale.president);
        self.rules.settings.sale_moves.get(*self, &scope)
    }

    /// How much of a company must be sold for it to float.
    pub(crate) fn float_at(&self, company: CompanyId) -> Percent {
        let own = self.rules.companies[company].float_at.as_ref();
        own.unwrap_or(&self.rules.settings.float_at).get(*self, &self.company_scope(company))
    }

    /// Who would preside once a player had sold a stake, or with no sale who should now.
    pub(crate) fn president_after(&self, company: CompanyId, sale: Option<(PlayerId, Value)>) -> Option<PlayerId> {
        let outgoing = self.president(company);
        let last_seat = self.state.seats.last().copied().unwrap_or_default();
        let candidates = outgoing.into_iter().chain(self.seats_after(outgoing.unwrap_or(last_seat)));
        let sold_by = |player| sale.filter(|&(seller, _)| seller == player).map_or(0, |(_, stake)| stake);
        let stakes = candidates.map(|player| (player, self.stake(Holder::Player(player), company) - sold_by(player)));
        let (largest, stake) = stakes.min_by_key(|&(_, stake)| std::cmp::Reverse(stake))?;
        (stake >= 100 * self.size(company).president && !self.company(company).is_abandoned).then_some(largest)
    }

    /// The stake that is in the initial offer, or with those of the title's own holders that do not invest.
    fn unsold(&self, company: CompanyId) -> Value {
        let stores = self.rules.holders.iter().filter(|(_, holder)| !holder.invests);
        let holders = stores.map(|(own, _)| Holder::Own(own)).chain([Holder::Ipo]);
        holders.map(|holder| self.stake(holder, company)).sum()
    }

    pub(crate) fn sold_out(&self, company: CompanyId) -> bool {
        self.cell(company).is_some() && self.unsold(company) == 0 && self.stake(Holder::Pool, company) <= 0
    }
}

impl Play<'_> {
    /// Moves shares, or takes them out of the game. The company may then float or change its president.
    pub(crate) fn move_shares(&mut self, company: CompanyId, from: Holder, to: Option<Holder>, shares: u8) {
        if shares > 0 {
            self.transfer_shares(company, from, to, shares);
            self.review_company(company);
        }
    }

    /// The same, leaving the company to be reviewed.
    pub(super) fn transfer_shares(&mut self, company: CompanyId, from: Holder, to: Option<Holder>, shares: u8) {
        if shares == 0 {
            return;
        } else if self.view().shares(from, company) < shares {
            return self.fail_for_shares(company, from, shares.into());
        } else if let Some(to) = to.filter(|to| !to.can_hold(company)) {
            let name = &self.rules.companies[company].id;
            return self.fail(format!("{} cannot hold shares of {name}", self.name_of(to)));
        }
        *self.holding(from, company) -= shares;
        if let Some(to) = to {
            self.add_shares(to, company, shares.into());
        }
        self.log(Event::SharesMoved { company, from, to, shares });
    }

    /// The same for an effect. That moves the president's certificate only to the pool, with all that he has.
    pub(crate) fn move_ordinary_shares(&mut self, company: CompanyId, from: Holder, to: Option<Holder>, count: Value) {
        let (view, is_given_up) = (self.view(), matches!((from, to), (Holder::Player(_), Some(Holder::Pool))));
        let can_move = |count| {
            count <= view.ordinary_shares(from, company) || (is_given_up && count == view.shares(from, company))
        };
        match u8::try_from(count) {
            Ok(count) if can_move(count) => self.move_shares(company, from, to, count),
            _ => self.fail_for_shares(company, from, count),
        }
    }

    fn fail_for_shares(&mut self, company: CompanyId, from: Holder, count: Value) {
        let (held, name) = (self.view().ordinary_shares(from, company), &self.rules.companies[company].id);
        self.fail(format!(
            "{} must give up {count} of the ordinary shares of {name}, and has {held}",
            self.name_of(from)
        ));
    }

    pub(crate) fn holding(&mut self, holder: Holder, company: CompanyId) -> &mut u8 {
        let (state, stored) = (&mut self.state.companies[company], &mut self.state.stores.shares);
        match holder {
            Holder::Player(player) => &mut state.held[player.index()],
            Holder::Company(_) => &mut state.treasury,
            Holder::Pool => &mut state.pool,
            Holder::Ipo | Holder::Bank => &mut state.ipo,
            Holder::Own(own) => {
                let place = stored.iter().position(|it| (it.0, it.1) == (own, company)).unwrap_or(stored.len());
                stored.extend((place == stored.len()).then_some((own, company, 0)));
                &mut stored[place].2
            }
        }
    }

    pub(crate) fn review_company(&mut self, company: CompanyId) {
        let view = self.view();
        if view.cell(company).is_none() {
            return;
        }
        let (former, president) = (view.president(company), view.president_after(company, None));
        let is_out = view.company(company).certificate_is_out;
        let changes_hands = if is_out { president != former } else { president.is_some() };
        if changes_hands {
            let keeper = if is_out { former.map_or(Holder::Pool, Holder::Player) } else { Holder::Ipo };
            let paid_to = president.and_then(|president| self.pay_for_presidency(company, president, keeper));
            let state = &mut self.state.companies[company];
            (state.president, state.certificate_is_out) = (president, true);
            self.log(Event::PresidentChanged { company, president });
            if let (Some(former), Some(president)) = (former, president) {
                let has_kept_enough =
                    Value::from(self.view().shares(keeper, company)) >= self.view().size(company).president;
                let scope = Scope::of(Var::Company, company).with(Var::Player, president).with(Var::President, former);
                let receiver = paid_to.unwrap_or(if has_kept_enough { keeper } else { Holder::Pool });
                self.fire(Moment::PresidentChanged, &scope.with(Var::Source, receiver));
            }
        }
        if !self.state.companies[company].floated && self.sold_enough(company) {
            self.float(company);
        }
    }

    pub(crate) fn sold_enough(&self, company: CompanyId) -> bool {
        let (view, shares) = (self.view(), self.view().size(company).shares);
        Percent((100 * shares - view.unsold(company)).max(0) / shares) >= view.float_at(company)
    }

    pub(crate) fn float(&mut self, company: CompanyId) {
        let (settings, scope) = (&self.rules.settings, self.view().company_scope(company));
        self.state.companies[company].floated = true;
        self.log(Event::Floated { company });
        if !self.view().is_minor(company) {
            self.pay(Holder::Bank, Holder::Company(company), settings.capital.get(self.view(), &scope));
        }
        let own = &self.rules.companies[company];
        self.pay(Holder::Bank, Holder::Company(company), own.starting_cash.get(self.view(), &scope));
        for &train in &own.starting_trains {
            if self.view().trains_left(train) != Some(0) {
                self.move_train(train, Holder::Bank, Some(Holder::Company(company)));
                self.first_of_kind(train);
            }
        }
        self.place_home_at(HomeTiming::Floating, company);
        self.fire(Moment::CompanyFloated, &scope);
    }

    /// Divides a company anew. Everybody keeps his number of shares, and `to` gets or gives up the difference.
    pub(crate) fn resize(&mut self, company: CompanyId, size: SizeId, to: Holder) {
        if self.view().is_minor(company) {
            return;
        }
        let (old, new) = (self.view().size(company), &self.rules.sizes[size]);
        let difference = new.whole_shares() - old.whole_shares();
        if old.odd_certificates != new.odd_certificates {
            return self.fail(format!("the odd certificates of {} cannot change", self.rules.companies[company].id));
        }
        let held = u8::try_from(Value::from(self.view().shares(to, company)) + difference);
        let (Ok(_), Holder::Ipo | Holder::Pool) = (held, to) else {
            return self.fail(format!("the shares that {} holds cannot change by {difference}", self.name_of(to)));
        };
        if !self.state.companies[company].closed {
            self.state.companies[company].size = size;
            self.add_shares(to, company, difference);
            self.log(Event::Resized { company, size, to });
        }
    }
}
