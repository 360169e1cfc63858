//! Checks of the stock market.

pub(super) mod idle_protection;
pub(super) mod lost_row;
pub(super) mod market_column;
pub(super) mod market_island;
pub(super) mod market_order;
pub(super) mod market_repeat;
pub(super) mod market_step;
pub(super) mod odd_price;
pub(super) mod split_zone;
pub(super) mod zone_shape;

use foldhash::HashSet;
use railspec_engine::Cell;
use railspec_engine::formula::Money;
use railspec_engine::model::Title;

/// Each stretch of a row that has no gap and no price of 0.
fn runs(title: &Title) -> Vec<Vec<(Cell, Money)>> {
    let priced: Vec<_> = title.cells().filter(|(_, cell)| cell.price > 0).map(|(at, cell)| (at, cell.price)).collect();
    priced.chunk_by(|(a, _), (b, _)| a.row == b.row && a.column + 1 == b.column).map(<[_]>::to_vec).collect()
}

/// `row 2, column 7`
fn position(cell: Cell) -> String {
    format!("row {}, column {}", cell.row + 1, cell.column + 1)
}

/// Takes out of `cells` those that `start` is joined to, and gives them all.
fn flood(start: Vec<Cell>, cells: &mut Vec<Cell>, steps: &[(i8, i8)]) -> Vec<Cell> {
    let mut left: HashSet<_> = cells.iter().map(|cell| (cell.row, cell.column)).collect();
    start.iter().for_each(|cell| _ = left.remove(&(cell.row, cell.column)));
    let (mut found, mut next) = (start, 0);
    while let Some(&from) = found.get(next) {
        let beside = steps
            .iter()
            .filter_map(|&(down, right)| from.row.checked_add_signed(down).zip(from.column.checked_add_signed(right)));
        found.extend(beside.filter(|place| left.remove(place)).map(|(row, column)| Cell { row, column }));
        next += 1;
    }
    cells.retain(|cell| left.contains(&(cell.row, cell.column)));
    found
}
