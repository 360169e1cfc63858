//! A game can be set up.

use railspec_engine::{Holder, Rules};

use super::Check;
use crate::diagnostic::Code;

pub(super) fn check(check: &mut Check, rules: &Rules) {
    match rules.start(0, &[], &mut Vec::new()) {
        Ok(state) if rules.view(&state).cash(Holder::Bank) < 0 => {
            check.report(
                Code::CannotStart,
                check.place(None, "bank"),
                "the bank cannot pay the players' starting cash",
                "`bank` is all the money, the players' included",
            );
        }
        Ok(_) if rules.par_cells().next().is_none() => {
            let help = "mark the starting prices with a zone that has `par`, as in `100p`";
            check.report(
                Code::CannotStart,
                check.origins.title,
                "the market has no cell at which a company can start",
                help,
            );
        }
        Ok(_) => {}
        Err(refusal) => {
            check.report(Code::CannotStart, check.origins.title, "a game cannot be set up", refusal.message)
        }
    }
}
