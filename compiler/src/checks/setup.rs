//! A game can be set up.

use railspec_engine::{Holder, Refusal, Rules, State};

use super::Check;
use crate::diagnostic::{Code, Diagnostic};
use crate::lower::Names;

lesson! {
    /// A game is set up for every variant. The bank must be able to pay the starting cash, the market needs a cell at
    /// which a company can start, and no rule of the title may fail before the first move.
    CannotStart,
    bad "rules { bank 500 }",
    good "rules { bank 5000 }",
}

pub(super) fn check(check: &mut Check, rules: &Rules, start: &Result<State, Refusal>) {
    match start {
        Ok(state) if rules.view(state).cash(Holder::Bank) < 0 => {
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
            check.report(Code::CannotStart, check.origins.title, "a game cannot be set up", &refusal.message)
        }
    }
}

/// Where a game fails to start for a number of players whose row is out of line, points at that row.
pub(super) fn trace_to_cash(names: &Names, found: &mut [Diagnostic]) {
    let Some(odd) = found.iter().find(|problem| problem.code == Code::PlayerTable).cloned() else { return };
    let Some((kind, index)) = odd.about else { return };
    let with = format!("(with {} players", names.all(kind)[index].text);
    for problem in found.iter_mut().filter(|it| it.code == Code::CannotStart && it.message.contains(&with)) {
        let message = format!("{}, and {}", odd.message, problem.message);
        *problem = Diagnostic { code: Code::CannotStart, message, ..odd.clone() };
    }
}
