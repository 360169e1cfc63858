//! Sharing out revenue.

use crate::eighteen::breach::Verdict;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::Sink;
use crate::eighteen::play::Play;
use crate::eighteen::{Event, Move, View};
use crate::formula::{Money, Var};
use crate::ids::*;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Holder, Rule};

impl View<'_> {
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
        let all_shares = self.view().size(company).shares;
        let part = |shares: u8| paid.saturating_mul(shares.into()).saturating_add(all_shares - 1) / all_shares;
        for player in self.state.seats.into_iter().map(Holder::Player) {
            self.pay(Holder::Bank, player, part(self.view().shares(player, company)));
        }
        let earners = self.rules.settings.company_earns_from.iter().filter(|holder| holder.actor().is_none());
        let earning = earners
            .fold(self.view().shares(own, company), |sum, &it| sum.saturating_add(self.view().shares(it, company)));
        self.pay(Holder::Bank, own, part(earning));
        self.move_price(company, kind.moves.get(self.view(), &scope.with(Var::Paid, paid)), false);
        self.state.companies[company].operated |= self.state.agenda.extra_turn().is_none();
        (self.state.turn.shared_out, self.state.turn.step_over) = (true, true);
    }
}
