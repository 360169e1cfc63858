//! What follows from shares changing hands: presidents, floating, and the count of certificates.

use crate::core::PlayerId;
use crate::eighteen::play::Play;
use crate::eighteen::state::Sale;
use crate::eighteen::{Event, View};
use crate::formula::{Percent, Scope, Value, Var};
use crate::ids::*;
use crate::model::{HomeTiming, Moment};
use crate::vocabulary::{Holder, PriceMove};

impl View<'_> {
    pub(crate) fn certificate_limit(&self, player: PlayerId) -> Value {
        self.rules.players[self.rules.seating].certificate_limit.get(*self, &Scope::of(Var::Player, player))
    }

    /// The certificates that count toward a player's limit. With `looking_ahead`, a company whose sale waits for
    /// protection is judged where its price would land.
    pub(crate) fn certificates(&self, player: PlayerId, looking_ahead: bool) -> Value {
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
            Value::from(self.ordinary_shares(holder, company)) + Value::from(self.president(company) == Some(player))
        });
        let privates_count = self.rules.settings.privates_count.get(*self, &Scope::EMPTY);
        shares.sum::<Value>() + if privates_count { self.open_privates(holder).count() as Value } else { 0 }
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

    /// Who would preside if `held` were the players' shares.
    pub(crate) fn president_with(&self, company: CompanyId, held: &[u8]) -> Option<PlayerId> {
        let outgoing = self.president(company);
        let last_seat = self.state.seats.last().copied().unwrap_or_default();
        let candidates = outgoing.into_iter().chain(self.seats_after(outgoing.unwrap_or(last_seat)));
        let largest = candidates.min_by_key(|player| std::cmp::Reverse(held[player.index()]));
        largest.filter(|player| Value::from(held[player.index()]) >= self.size(company).president)
    }

    pub(crate) fn sold_out(&self, company: CompanyId) -> bool {
        self.cell(company).is_some() && self.company(company).ipo == 0 && self.company(company).pool == 0
    }
}

impl Play<'_> {
    /// Moves shares, or takes them out of the game. The company may then float or change its president.
    pub(crate) fn move_shares(&mut self, company: CompanyId, from: Holder, to: Option<Holder>, shares: u8) {
        if shares == 0 {
            return;
        } else if self.view().shares(from, company) < shares {
            return self.fail_for_shares(company, from, shares.into());
        } else if let Some(to) = to.filter(|to| !to.can_hold(company)) {
            return self.fail(format!(
                "{} cannot hold shares of {}",
                self.name_of(to),
                self.rules.companies[company].id
            ));
        }
        *self.holding(from, company) -= shares;
        if let Some(to) = to {
            *self.holding(to, company) += shares;
        }
        self.log(Event::SharesMoved { company, from, to, shares });
        self.review_company(company);
    }

    /// The same for an effect, which cannot move the president's certificate.
    pub(crate) fn move_ordinary_shares(&mut self, company: CompanyId, from: Holder, to: Option<Holder>, count: Value) {
        match u8::try_from(count) {
            Ok(count) if count <= self.view().ordinary_shares(from, company) => {
                self.move_shares(company, from, to, count)
            }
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
        let company = &mut self.state.companies[company];
        match holder {
            Holder::Player(player) => &mut company.held[player.index()],
            Holder::Company(_) => &mut company.treasury,
            Holder::Pool => &mut company.pool,
            Holder::Ipo | Holder::Bank => &mut company.ipo,
        }
    }

    pub(crate) fn review_company(&mut self, company: CompanyId) {
        let view = self.view();
        if view.cell(company).is_none() {
            return;
        }
        let president = view.president_with(company, &view.company(company).held);
        if president != view.president(company) {
            self.state.companies[company].president = president;
            self.log(Event::PresidentChanged { company, president });
        }
        if !self.state.companies[company].floated && self.sold_enough(company) {
            self.float(company);
        }
    }

    pub(crate) fn sold_enough(&self, company: CompanyId) -> bool {
        let view = self.view();
        let sold = (view.size(company).shares as u8).saturating_sub(view.company(company).ipo);
        view.percent(company, sold) >= view.float_at(company)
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
        let difference = self.rules.sizes[size].shares - self.view().size(company).shares;
        let held = u8::try_from(Value::from(self.view().shares(to, company)) + difference);
        let (Ok(held), Holder::Ipo | Holder::Pool) = (held, to) else {
            return self.fail(format!("the shares that {} holds cannot change by {difference}", self.name_of(to)));
        };
        if !self.state.companies[company].closed {
            self.state.companies[company].size = size;
            *self.holding(to, company) = held;
            self.log(Event::Resized { company, size, to });
        }
    }
}
