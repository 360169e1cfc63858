//! A game can be set up.

use railspec_engine::{Holder, Refusal, Rules, State};

use super::Check;
use crate::lower::Names;
use crate::report::{Code, Diagnostic};

lesson! {
    /// A game is set up for every variant. The bank must be able to pay the starting cash, the market needs a cell at
    /// which a company can start, no rule of the title may fail before the first move, and some first move must be
    /// legal.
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
        Ok(state) if rules.view(state).acting().is_some() && rules.view(state).legal_actions().is_empty() => {
            let help = "not even a pass is legal: look at the title's `forbid`s";
            check.report(Code::CannotStart, check.origins.title, "nobody can make the first move", help);
        }
        Ok(_) => {}
        Err(refusal) => {
            check.report(Code::CannotStart, check.origins.title, "a game cannot be set up", &refusal.message)
        }
    }
}

/// Where a game fails to start for a number of players whose row is out of line, makes one error of the two, at
/// that row.
pub(super) fn trace_to_cash(names: &Names, found: &mut Vec<Diagnostic>) {
    let Some((kind, index)) = found.iter().find(|it| it.code == Code::PlayerTable).and_then(|it| it.about) else {
        return;
    };
    let Ok(count) = names.all(kind)[index].text.parse() else { return };
    let failures: Vec<_> =
        found.extract_if(.., |it| it.code == Code::CannotStart && it.players.contains(&count)).collect();
    let Some(failure) = failures.first() else { return };
    for odd in found.iter_mut().filter(|problem| problem.code == Code::PlayerTable).take(1) {
        odd.code = Code::CannotStart;
        odd.help += &format!("\nthis is an error because {}", failure.message);
    }
}
