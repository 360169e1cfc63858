//! Sharing out revenue.

use crate::eighteen::breach::Verdict;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::Sink;
use crate::eighteen::play::Play;
use crate::eighteen::{Event, Move, View};
use crate::formula::{Money, NONE, Value, Var};
use crate::ids::*;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Holder, MoveKind, Rule};

impl View<'_> {
    /// The dividend that the operating company must take without being asked, if it is at that step.
    pub(crate) fn forced_dividend(&self) -> Option<DividendId> {
        let (forced, revenue) = (&self.rules.settings.forced_dividend, self.state.turn.revenue);
        let applies = revenue > 0 && forced.constant() != Some(NONE) && self.step_allows(MoveKind::Dividend);
        applies.then(|| forced.get(*self, &self.scope().with(Var::Revenue, revenue)))?
    }

    /// How much of the turn's revenue the company keeps with a dividend.
    pub(crate) fn kept_by(&self, dividend: DividendId) -> Money {
        let revenue = self.state.turn.revenue;
        let scope = self.scope().with(Var::Revenue, revenue);
        self.rules.dividends[dividend].keeps.get(*self, &scope).clamp(0, revenue.max(0))
    }

    pub(crate) fn dividend_candidates(&self, sink: Sink<Move>) -> bool {
        self.rules.dividends.in_play().any(|(dividend, _)| sink(Move::Dividend { dividend }))
    }
}

impl Test<'_> {
    pub(crate) fn dividend(&mut self, dividend: DividendId) -> Verdict<Terms> {
        let revenue = self.view.state.turn.revenue;
        Rule::NotInPlay.unless(self.view.rules.dividends[dividend].in_play)?;
        Rule::WrongStep.unless(revenue > 0)?;
        self.scope.set(Var::Dividend, dividend).set(Var::Revenue, revenue);
        self.accept(0, None)
    }
}

impl Play<'_> {
    pub(crate) fn set_revenue(&mut self, amount: Money) {
        if !(0..=limits::NUMBER).contains(&amount) {
            return self.fail(format!("the revenue would be {}", self.rules.money(amount)));
        }
        self.state.turn.revenue = amount;
        self.log(Event::RevenueSet { amount });
    }

    pub(crate) fn share_out(&mut self, company: CompanyId, dividend: DividendId) {
        self.scrap_obsolete_trains(company);
        let (kind, revenue) = (&self.rules.dividends[dividend], std::mem::take(&mut self.state.turn.revenue));
        let scope = self.view().company_scope(company).with(Var::Revenue, revenue);
        let kept = kind.keeps.get(self.view(), &scope).clamp(0, revenue);
        let (paid, own) = (revenue - kept, Holder::Company(company));
        self.log(Event::Dividend { company, dividend, kept, paid });
        self.pay(Holder::Bank, own, kept);
        self.pay_waiting_subsidy(company);
        let whole = 100 * self.view().size(company).shares;
        let part = |stake: Value| paid.saturating_mul(stake).saturating_add(whole - 1).div_euclid(whole);
        for player in self.state.seats {
            match part(self.view().stake(Holder::Player(player), company)) {
                owed @ ..0 => self.charge(player, -owed),
                due => self.pay(Holder::Bank, Holder::Player(player), due),
            }
        }
        for (investor, _) in self.rules.holders.in_play().filter(|(_, holder)| holder.invests) {
            self.pay(Holder::Bank, Holder::Own(investor), part(self.view().stake(Holder::Own(investor), company)));
        }
        let earners = self.rules.settings.company_earns_from.iter().copied().filter(|holder| holder.actor().is_none());
        let earning = earners.chain([own]).map(|holder| self.view().stake(holder, company).max(0)).sum();
        self.pay(Holder::Bank, own, part(earning));
        self.state.companies[company].have_run = (1 << self.view().trains(company).len()) - 1;
        self.move_price(company, kind.moves.get(self.view(), &scope.with(Var::Paid, paid)), false);
        self.state.companies[company].operated |= self.state.agenda.extra_turn().is_none();
        (self.state.turn.shared_out, self.state.turn.step_over) = (true, true);
    }
}
