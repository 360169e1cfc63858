//! Every cell can be reached from a starting price.

use railspec_engine::model::TopRow;

use super::{flood, position};
use crate::checks::{Check, Game};

lesson! {
    /// Prices move up, down, left and right from the cells at which companies start. A cell that is cut off from them
    /// has a `-` too many before it, or too few.
    MarketIsland,
    bad "market
| 60 70 80p 90 - 110",
    good "market
| 60 70 80p 90 100 110",
}

const STEPS: [(i8, i8); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let mut cells: Vec<_> = game.cells().map(|(cell, _)| cell).collect();
    let reached = flood(game.par_cells().map(|(cell, _)| cell).collect(), &mut cells, &STEPS);
    if game.settings.top_row == TopRow::DownRight {
        let top = flood(reached.into_iter().filter(|cell| cell.row == 0).collect(), &mut cells, &[(1, 1)]);
        flood(top, &mut cells, &STEPS);
    }
    while let Some(&cell) = cells.first() {
        flood(vec![cell], &mut cells, &STEPS);
        let message = format!("no price can move to {}", position(cell));
        check.flag(
            None,
            check.cell(cell),
            message,
            "gaps cut it off from the starting prices; count the `-` in its row",
        );
    }
}
