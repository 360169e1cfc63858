//! Prices do not rise down a column.

use railspec_engine::Cell;

use super::market_step::odd_step;
use super::{position, runs};
use crate::checks::{Check, Game};

lesson! {
    /// A sale moves a price down, so no price is higher than the one over it. Where one is, a price is mistyped, or a
    /// row has lost a cell or a `-` at its start. A special track that is written as one more row needs a waiver.
    MarketColumn,
    bad "market
| 60 70 80p 90 100 110
| 70 80p 90 100",
    good "market
| 60 70 80p 90 100 110
| 50 60 70p 80 90",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let runs = runs(game);
    let explained: Vec<_> = runs.iter().filter(|run| odd_step(run).is_some()).map(|run| run[0].0.row).collect();
    for run in runs.iter().filter(|run| !explained.iter().any(|&row| run[0].0.row == row || run[0].0.row == row + 1)) {
        let higher = run.iter().find_map(|&(cell, price)| {
            let above = Cell { row: cell.row.checked_sub(1)?, ..cell };
            let its = game.cell(above)?.price;
            (0 < its && its < price).then_some((cell, price, above, its))
        });
        let Some((cell, price, above, its)) = higher else { continue };
        let message = format!("{price}, at {}, is higher than the {its} over it", position(cell));
        let help = "compare both rows with the board; a row that starts further right needs a `-` for each gap";
        let (here, there) = (check.cell(cell), check.cell(above));
        check.flag(None, here, message, help).beside("a sale would raise the price to this", there, "from this");
    }
}
