//! Zones lie where zones do.

use railspec_engine::Cell;

use super::position;
use crate::checks::{Check, Game};

lesson! {
    /// The zones that lift limits get freer toward the left and the bottom, so no cell is freer than the one to its left
    /// or the one under it. Starting prices lie together, so one alone, away from three or more others, is odd too.
    /// So is a cell that is marked as the highest price is, as for the end of the game, and has less than half of it.
    ZoneShape,
    bad "market
| 60  70y 80p 90 100 110
| 50y 60y 70p 80 90",
    good "market
| 60y 70y 80p 90 100 110
| 50y 60y 70p 80 90",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let zone = |at: Cell| Some(&game.zones[game.cell(at)?.zone?]);
    // A zone of another sort, such as a starting price, says nothing about this.
    let freedom = |at: Cell| match zone(at) {
        None => game.cell(at).map(|_| 0),
        Some(it) => Some([it.uncounted, it.any_holding, it.buy_several].iter().filter(|&&lifts| lifts).count())
            .filter(|&lifted| lifted > 0 && !it.par && !it.closes),
    };
    let beside = |at: Cell, (down, right): (i8, i8)| {
        Some(Cell { row: at.row.checked_add_signed(down)?, column: at.column.checked_add_signed(right)? })
    };
    let out_of_shape = game.cells().find_map(|(at, _)| {
        let is_less_free = |other: &Cell| freedom(*other).zip(freedom(at)).is_some_and(|(other, own)| other < own);
        Some((at, [(0, -1), (1, 0)].into_iter().filter_map(|step| beside(at, step)).find(is_less_free)?))
    });
    if let Some((at, other)) = out_of_shape {
        let side = if at.row == other.row { "to its left" } else { "under it" };
        let message = format!("the cell at {} lifts more limits than the one {side}", position(at));
        let (here, there) = (check.cell(at), check.cell(other));
        check.flag(None, here, message, "compare the letters after both prices with the board").beside(
            "this zone",
            there,
            "and this",
        );
    }
    let pars: Vec<_> = game.cells().map(|(at, _)| at).filter(|&at| zone(at).is_some_and(|it| it.par)).collect();
    let touches = |a: &Cell, b: &Cell| a != b && a.row.abs_diff(b.row) <= 1 && a.column.abs_diff(b.column) <= 1;
    let lone: Vec<_> = pars.iter().filter(|at| !pars.iter().any(|other| touches(at, other))).collect();
    if let ([lone], 4..) = (lone.as_slice(), pars.len()) {
        let message = format!("the starting price at {} lies apart from all the others", position(**lone));
        check.flag(None, check.cell(**lone), message, "compare the letter after this price with the board");
    }
    far_below_the_top(check, game);
}

fn far_below_the_top(check: &mut Check, game: &Game) -> Option<()> {
    let (_, top) = game.cells().max_by_key(|(_, cell)| cell.price)?;
    let zone = &game.zones[top.zone?];
    let is_only_a_mark = !(zone.par || zone.uncounted || zone.any_holding || zone.buy_several || zone.beyond_ledge);
    let is_far_below = |price| is_only_a_mark && price < top.price / 2;
    let (at, low) = game.cells().find(|(_, cell)| cell.zone == top.zone && is_far_below(cell.price))?;
    let message = format!("{}, at {}, is in zone `{}`, with the highest price", low.price, position(at), zone.id);
    check.flag(None, check.cell(at), message, "compare the letter after this price with the board");
    Some(())
}
