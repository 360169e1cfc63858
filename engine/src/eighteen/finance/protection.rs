//! Price protection: sales wait for a step in which the president may buy them, so that the price does not fall.

use crate::core::PlayerId;
use crate::eighteen::breach::Verdict;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::Sink;
use crate::eighteen::play::Play;
use crate::eighteen::state::Sale;
use crate::eighteen::{Event, Move, View};
use crate::formula::{Money, Scope, Value, Var};
use crate::ids::*;
use crate::vocabulary::{Holder, MoveKind, Rule};

impl View<'_> {
    /// Whether a step that allows protection is still to come in this turn.
    pub(crate) fn sales_wait(&self) -> bool {
        let to_come = self.steps().get(usize::from(self.state.turn.step) + 1..).unwrap_or_default();
        to_come.iter().any(|&step| self.rules.steps[step].allows.contains(&MoveKind::Protect))
    }

    /// The sale that its president is being asked about.
    pub fn protection_on_offer(&self) -> Option<(CompanyId, u8)> {
        let sale = self.state.agenda.sales().next().filter(|_| self.step_allows(MoveKind::Protect))?;
        Some((sale.company, sale.shares))
    }

    pub(crate) fn protection_candidates(&self, sink: Sink<Move>) -> bool {
        self.state.agenda.sales().next().is_some_and(|sale| sink(Move::Protect { company: sale.company }))
    }

    fn protection_cost(&self, sale: Sale) -> Money {
        self.price(sale.company) * Money::from(sale.shares)
    }

    fn protection_scope(&self, sale: Sale) -> Scope {
        let scope = Scope::of(Var::Company, sale.company).with(Var::Player, sale.president);
        scope.with(Var::Source, Holder::Player(sale.seller)).with(Var::Shares, Value::from(sale.shares))
    }

    fn can_protect(&self, sale: Sale) -> bool {
        let Some(player) = sale.president else { return false };
        let scope = &mut self.protection_scope(sale);
        let test = Test::new(*self, MoveKind::Protect, scope);
        let has_room = self.in_zone(sale.company, |zone| zone.uncounted)
            || self.certificates(player, false) + Value::from(sale.shares) <= self.certificate_limit(player);
        self.cash(Holder::Player(player)) >= self.protection_cost(sale)
            && self.company(sale.company).pool >= sale.shares
            && self.rules.settings.may_protect.get(*self, test.scope)
            && test.require(Rule::CertificateLimit, has_room).and(test.forbids()).is_ok()
    }
}

impl Test<'_> {
    /// Only a sale that can be protected is ever put to its president.
    pub(crate) fn protect(&mut self, company: CompanyId) -> Verdict<Terms> {
        let sale = self.view.state.agenda.sales().next().filter(|sale| sale.company == company).ok_or(Rule::NoShare)?;
        *self.scope = self.view.protection_scope(sale);
        self.accept(self.view.protection_cost(sale), None)
    }
}

impl Play<'_> {
    /// Lets prices fall until a sale comes up that can be protected, or none is left.
    pub(crate) fn settle_unprotected_sales(&mut self) {
        while self.state.agenda.sales().next().is_some_and(|sale| !self.view().can_protect(sale)) {
            self.decline_protection();
        }
    }

    pub(crate) fn decline_protection(&mut self) {
        let Some(sale) = self.state.agenda.take_sale() else { return };
        self.fall_after(sale);
    }

    pub(crate) fn protect(&mut self, player: PlayerId) {
        let Some(sale) = self.state.agenda.take_sale() else { return };
        self.log(Event::Protected { company: sale.company, player });
        self.pay(Holder::Player(player), Holder::Bank, self.view().protection_cost(sale));
        self.move_shares(sale.company, Holder::Pool, Some(Holder::Player(player)), sale.shares);
        self.state.turn.protector = Some(player);
    }
}
