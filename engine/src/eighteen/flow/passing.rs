//! Passing: when it is allowed, and what it ends.

use super::Offers;
use crate::eighteen::Decision;
use crate::eighteen::breach::Verdict;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::play::Play;
use crate::ids::*;
use crate::vocabulary::{Actor, MoveKind, Rule};

impl Test<'_> {
    pub(crate) fn pass(&self, decision: Decision) -> Verdict<Terms> {
        match decision {
            Decision::FollowUp(_) => Rule::CannotPass.unless(self.view.state.agenda.offers().may_pass)?,
            Decision::Auction(_) | Decision::Question(_) => self.pass_question()?,
            Decision::Step(step) => self.pass_at(step)?,
            Decision::None | Decision::Start(..) | Decision::City(_) | Decision::Discard(_) => {}
        }
        self.accept(0, None)
    }

    fn pass_at(&self, step: StepId) -> Verdict {
        let (view, step) = (self.view, &self.view.rules.steps[step]);
        let allows = |kind| step.allows.contains(&kind);
        Rule::CannotPass.unless(step.may_pass.get(view, self.scope))?;
        match view.state.turn.actor {
            Actor::Player(player) if allows(MoveKind::Sell) => self.not_bound_to_sell(player),
            Actor::Player(_) => Ok(()),
            Actor::Company(company) => {
                let must_run = allows(MoveKind::Run) && view.has_run_to_make(company);
                let must_share_out = allows(MoveKind::Dividend) && view.state.turn.revenue > 0;
                Rule::CannotPass.unless(!must_run && !must_share_out)?;
                Rule::MustBuyTrain.unless(!view.must_buy_train(company))
            }
        }
    }
}

impl Play<'_> {
    pub(crate) fn pass(&mut self, decision: Decision) {
        match decision {
            // The effects that asked say what follows.
            Decision::Auction(_) | Decision::Question(_) => {}
            Decision::FollowUp(_) => self.state.agenda.set_offers(Offers::default()),
            _ if self.view().protection_on_offer().is_some() => self.decline_protection(),
            _ => self.state.turn.step_over = true,
        }
    }
}
