//! The steps along a row change gradually.

use railspec_engine::Cell;
use railspec_engine::formula::Money;

use super::{position, runs};
use crate::checks::{Check, Game};

lesson! {
    /// Steps between prices grow slowly. One that is at least 1.7 times the step before it and 1.4 times the step after
    /// it suggests a lost cell. One that is at most 0.4 times both suggests an extra cell. A mistyped price can look
    /// like either.
    MarketStep,
    bad "market
| 60 70 80p 100 110 120",
    good "market
| 60 70 80p 90 100 110 120",
}

/// The first cell that an odd step leads to, and whether that step is too long.
pub(super) fn odd_step(run: &[(Cell, Money)]) -> Option<(usize, bool)> {
    let steps: Vec<_> = run.windows(2).map(|pair| pair[1].1 - pair[0].1).collect();
    if steps.iter().any(|&step| step <= 0) {
        return None;
    }
    steps.windows(3).zip(2..).find_map(|(steps, at)| {
        let (before, step, after) = (steps[0], 10 * steps[1], steps[2]);
        let long = step >= 17 * before && step >= 14 * after;
        (long || step <= 4 * before.min(after)).then_some((at, long))
    })
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for run in runs(game) {
        let Some((at, long)) = odd_step(&run) else { continue };
        let ((left, from), (cell, to)) = (run[at - 1], run[at]);
        let message = format!(
            "the step from {from} to {to}, at {}, is {}, between steps of {} and {}",
            position(cell),
            to - from,
            from - run[at - 2].1,
            run[at + 1].1 - to
        );
        let help = match long {
            true => format!("is a cell missing between {from} and {to}? Compare the row with the board"),
            false => format!("is {to} a cell too many, or mistyped? Compare the row with the board"),
        };
        let (here, there) = (check.cell(cell), check.cell(left));
        check.flag(None, here, message, help).beside("to here", there, "from here");
    }
}
