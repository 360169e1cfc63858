//! Prices do not fall along a row.

use super::{position, runs};
use crate::checks::{Check, Game};

lesson! {
    /// A move to the right is a rise, so each price in a row is at least the one on its left. Cells of 0 are left out.
    /// A fall is a mistyped price, or two cells that have changed places.
    MarketOrder,
    bad "market
| 60 70 80p 19 100 110
| 50 60 70p 80 90",
    good "market
| 60 70 80p 90 100 110
| 50 60 70p 80 90",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for run in runs(game) {
        let Some(at) = (1..run.len()).find(|&at| run[at].1 < run[at - 1].1) else { continue };
        // The left one is at fault if the row would be in order without it.
        let too_high =
            (at < 2 || run[at - 2].1 < run[at].1) && run.get(at + 1).is_some_and(|next| next.1 <= run[at - 1].1);
        let ((cell, price), (other, its)) = if too_high { (run[at - 1], run[at]) } else { (run[at], run[at - 1]) };
        let message = format!("the market falls from {} to {} at {}", run[at - 1].1, run[at].1, position(cell));
        let (here, there) = (check.cell(cell), check.cell(other));
        let note = format!("{price} is {} than its neighbour", if too_high { "more" } else { "less" });
        check.flag(None, here, message, "prices rise from left to right; compare both cells with the board").beside(
            &note,
            there,
            &its.to_string(),
        );
    }
}
