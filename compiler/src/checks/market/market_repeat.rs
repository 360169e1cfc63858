//! Neighbours in a row differ.

use super::{position, runs};
use crate::checks::{Check, Game};

lesson! {
    /// Two equal prices side by side are usually one cell typed twice, or a price taken from the row below. A few games
    /// do print them.
    MarketRepeat,
    bad "market
| 60 70 80p 90 100 110
| 50 60 70p 70 90",
    good "market
| 60 70 80p 90 100 110
| 50 60 70p 80 90",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for run in runs(game) {
        for pair in run.windows(2).filter(|pair| pair[0].1 == pair[1].1) {
            let ((left, price), (cell, _)) = (pair[0], pair[1]);
            let message = format!("the market has {price} twice running, at {}", position(cell));
            let (here, there) = (check.cell(cell), check.cell(left));
            check.flag(None, here, message, "compare both cells with the board: one is probably mistyped").beside(
                "the same again",
                there,
                "its left neighbour",
            );
        }
    }
}
