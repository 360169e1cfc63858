//! A zone that changes what may be held is in one piece.

use super::{flood, position};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// The zones that lift the certificate or holding limit, and the cells beyond a ledge, are each one patch of the
    /// market. Cells that touch at a corner count as joined. A cell apart from its zone has the wrong letter, or a cell
    /// between has lost its own.
    SplitZone,
    bad "market
| 60y 70 80p 90 100 110y
| 50y 60y 70p 80 90",
    good "market
| 60y 70 80p 90 100 110
| 50y 60y 70p 80 90",
}

const STEPS: [(i8, i8); 8] = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let zones = game
        .zones
        .in_play()
        .filter(|(_, it)| !it.par && (it.uncounted || it.any_holding || it.buy_several || it.beyond_ledge));
    for (id, zone) in zones {
        let mut cells: Vec<_> = game.cells().filter(|(_, cell)| cell.zone == Some(id)).map(|(at, _)| at).collect();
        let mut pieces = Vec::new();
        while let Some(&cell) = cells.first() {
            pieces.push(flood(vec![cell], &mut cells, &STEPS));
        }
        pieces.sort_by_key(|piece| std::cmp::Reverse(piece.len()));
        for piece in pieces.iter().skip(1) {
            let message = format!("the cell at {} is cut off from the rest of zone `{}`", position(piece[0]), zone.id);
            let help = "check the letter after this price, and those of the cells between it and its zone";
            let (here, there) = (check.cell(piece[0]), check.cell(pieces[0][0]));
            check.flag(row(id), here, message, help).beside("by itself", there, "the rest of the zone starts here");
        }
    }
}
