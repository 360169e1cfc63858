//! Looks for one cell of the market whose price, if it were another, would make a whole record hold.
//!
//! A wrong price shows late and elsewhere, as a turn out of order or a dollar too few. So each cell that the game has
//! used is tried at the prices that it could have been meant to have.

use std::collections::BTreeSet;

use railspec_engine::formula::Money;
use railspec_engine::model::{Edit, MarketCell, Title};
use railspec_engine::{Cell, Event, Game};

use super::clues::{Clue, Lesson, Source};
use super::record::Record;
use super::replay::Replay;

/// The trials stop once they could have played this many entries in all.
const BUDGET: usize = 500_000;

/// The single prices with which a record would hold. It takes some hundred replays.
pub fn repairs(title: &Title, record: &Record) -> Option<Lesson> {
    let (entries, mut replay) = (record.live_entries().ok()?, Replay::new(title, record).ok()?);
    entries.iter().try_for_each(|entry| replay.play(entry)).ok();
    // A price has no bearing on what a route earns.
    if replay.revenue_differs {
        return None;
    }
    let rules = replay.game.rules();
    let used = used_cells(&replay.game).into_iter().filter_map(|at| Some((at, rules.cell(at)?)));
    let trials = used.flat_map(|(at, cell)| likely_prices(rules, at, cell.price).map(move |price| (at, cell, price)));
    let holds = |&(at, cell, price): &(Cell, MarketCell, Money)| {
        let mut mended = title.clone();
        mended.apply(&Edit::Cell(at, MarketCell { price, ..cell }));
        Replay::run(&mended, record, |_, _| {}).is_ok()
    };
    let clue = |(at, cell, price): (Cell, MarketCell, Money)| {
        let (row, column) = (usize::from(at.row) + 1, usize::from(at.column) + 1);
        let note =
            format!("the whole record holds with {price} in place of {}, at row {row}, column {column}", cell.price);
        Clue { note, source: Source::Cell(at) }
    };
    let clues: Vec<_> = trials.take(BUDGET / entries.len().max(100)).filter(holds).map(clue).collect();
    (!clues.is_empty()).then(|| Lesson { action: None, moves: Vec::new(), clues, variant: rules.variant().clone() })
}

/// The cells that prices have moved to, latest first.
fn used_cells(game: &Game) -> Vec<Cell> {
    let mut cells = Vec::new();
    for event in game.log().iter().rev() {
        match *event {
            Event::PriceMoved { cell, .. } if !cells.contains(&cell) => cells.push(cell),
            _ => {}
        }
    }
    cells
}

/// The other prices between its neighbours in the row: those of the rows next to it, and the nearest round ones.
fn likely_prices(title: &Title, at: Cell, price: Money) -> impl Iterator<Item = Money> + use<> {
    let beside = |step| Some(title.cell(Cell { column: at.column.checked_add_signed(step)?, ..at })?.price);
    let (low, high) = (beside(-1).unwrap_or(price / 2), beside(1).unwrap_or(price * 2));
    let near = title.cells().filter(|(other, _)| other.row.abs_diff(at.row) == 1).map(|(_, cell)| cell.price);
    let round = [5, 10].into_iter().flat_map(|unit| [(price - 1) / unit * unit, price / unit * unit + unit]);
    let prices: BTreeSet<_> = near.chain(round.filter(|_| price % 10 != 0)).collect();
    prices.into_iter().filter(move |&other| low < other && other < high && other != price)
}
