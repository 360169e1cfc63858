//! Each row of the market is about one step behind the row over it.

use railspec_engine::Cell;
use railspec_engine::model::MarketCell;

use crate::checks::{Check, Game};

lesson! {
    /// In most markets a price comes again one row down and one column to the right. Among five or more rows, a row
    /// may be missing if just one of them, not the last, is two columns behind the row over it.
    LostRow,
    bad "market
| 90 100 110 120 130 140 150
| 80p 90 100 110 120 130
| 60 70p 80 90 100 110
| 50 60 70 80 90
| 40 50 60 70",
    good "market
| 90 100 110 120 130 140 150
| 80p 90 100 110 120 130
| 70p 80 90 100 110 120
| 60 70 80 90 100 110
| 50 60 70 80 90
| 40 50 60 70",
}

/// Fewer than these show no pattern.
const MIN_PAIRS_OF_ROWS: usize = 4;
const MIN_COLUMNS: usize = 3;

/// No row is expected to be further behind the one over it, in columns.
const MAX_LAG: u8 = 3;

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let rows = 1..game.market.len() as u8;
    let lags: Vec<_> = rows.filter_map(|row| Some((row, lag(game, row)?))).collect();
    let wide: Vec<_> = (0..lags.len()).filter(|&place| lags[place].1 > 1).collect();
    let [place] = wide[..] else { return };
    let (row, columns) = lags[place];
    let is_like_the_rest = lags[place.saturating_sub(1)..].iter().take(3).any(|&(_, columns)| columns == 1);
    let is_lost = columns == 2 && is_like_the_rest && place + 1 < lags.len() && lags.len() >= MIN_PAIRS_OF_ROWS;
    if let Some((first, _)) = game.cells().find(|(cell, _)| cell.row == row).filter(|_| is_lost) {
        let message = format!("row {} of the market is twice as far below row {row} as other rows are apart", row + 1);
        check.flag(None, check.cell(first), message, "is a row missing above this one? Count the rows on the board");
    }
}

/// By how many columns a row is moved to the right of the one over it, where their prices agree best.
fn lag(game: &Game, row: u8) -> Option<u8> {
    let misfit = |columns: u8| {
        let difference = |(cell, here): (Cell, MarketCell)| {
            let above = game.cell(Cell { row: row - 1, column: cell.column.checked_sub(columns)? })?;
            (here.price > 0 && above.price > 0).then(|| here.price.abs_diff(above.price) as f64 / above.price as f64)
        };
        let differences: Vec<_> = game.cells().filter(|(cell, _)| cell.row == row).filter_map(difference).collect();
        (differences.len() >= MIN_COLUMNS).then(|| differences.iter().sum::<f64>() / differences.len() as f64)
    };
    let misfits = (0..=MAX_LAG).filter_map(|columns| Some((columns, misfit(columns)?)));
    misfits.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(columns, _)| columns)
}
