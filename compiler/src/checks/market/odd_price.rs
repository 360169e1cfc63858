//! One price breaks a pattern that the rest of the market keeps.

use railspec_engine::Cell;
use railspec_engine::formula::Money;

use super::{position, runs};
use crate::checks::{Check, Game};

lesson! {
    /// Markets differ, so a price is held only to a pattern that all the rest of its own market keeps: that prices end
    /// in 0 or 5, that each comes in several rows, or that they are equal along each diagonal. The last step of a row is
    /// not over two and a half times the one before.
    OddPrice,
    bad "market
| 60 70 80p 90 100 110
| 50 60 70p 81 90
| 40y 50 60",
    good "market
| 60 70 80p 90 100 110
| 50 60 70p 80 90
| 40y 50 60",
}

/// Fewer cells than these show no pattern.
const MIN_CELLS: usize = 10;
const MIN_ROWS: usize = 4;
const MIN_DIAGONAL_PAIRS: usize = 20;

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let cells: Vec<_> = game.cells().filter(|(_, cell)| cell.price > 0).map(|(at, cell)| (at, cell.price)).collect();
    let oddity = unround(&cells)
        .or_else(|| off_the_diagonal(game, &cells))
        .or_else(|| lone(game, &cells))
        .or_else(|| leap(game));
    if let Some(((at, price), why)) = oddity {
        let message = format!("{price}, at {}, {why}", position(at));
        check.flag(None, check.cell(at), message, "compare this cell, and the rest of its row, with the board");
    }
}

type Oddity = Option<((Cell, Money), String)>;

fn only<T>(mut found: impl Iterator<Item = T>) -> Option<T> {
    found.next().filter(|_| found.next().is_none())
}

fn unround(cells: &[(Cell, Money)]) -> Oddity {
    let odd = only(cells.iter().filter(|(_, price)| price % 5 != 0)).filter(|_| cells.len() >= MIN_CELLS)?;
    Some((*odd, "is the only price that does not end in 0 or 5".into()))
}

/// The highest and the lowest prices are in the corners, where they may well be alone.
fn lone(game: &Game, cells: &[(Cell, Money)]) -> Oddity {
    let is_repeated = |price: Money| cells.iter().filter(|other| other.1 == price).nth(1).is_some();
    let repeated = || cells.iter().map(|&(_, price)| price).filter(|&price| is_repeated(price));
    let middle = repeated().min()?..repeated().max()?;
    let odd = only(cells.iter().filter(|(_, price)| middle.contains(price) && !is_repeated(*price)));
    Some((
        *odd.filter(|_| game.market.len() >= MIN_ROWS)?,
        "is in no other row, though all the prices near it are".into(),
    ))
}

fn off_the_diagonal(game: &Game, cells: &[(Cell, Money)]) -> Oddity {
    let above_left = |at: Cell| game.cell(Cell { row: at.row.checked_sub(1)?, column: at.column.checked_sub(1)? });
    let pairs =
        cells.iter().filter_map(|&(at, price)| Some((at, price, above_left(at).filter(|it| it.price > 0)?.price)));
    let (odd, even): (Vec<_>, Vec<_>) = pairs.partition(|&(_, price, other)| price != other);
    let (&(at, price, other), last) = (odd.first()?, odd.last()?);
    let is_one_slip = last.0.row - at.row <= 1 && even.len() >= MIN_DIAGONAL_PAIRS.max(2 * odd.len());
    // A slip in the top row shows only in the row under it.
    let why = format!("is not the {other} above and to the left of it, as prices are elsewhere in this market");
    is_one_slip.then_some(((at, price), why))
}

fn leap(game: &Game) -> Oddity {
    runs(game).into_iter().find_map(|run| match run[..] {
        [_, .., (_, a), (_, b), (at, c)] if b - a >= 5 && 2 * (c - b) > 5 * (b - a) => {
            Some(((at, c), format!("is {} more than the price before it, after a step of {}", c - b, b - a)))
        }
        _ => None,
    })
}
