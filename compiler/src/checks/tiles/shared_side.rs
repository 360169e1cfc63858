//! The stops of a yellow tile have sides of their own.

use railspec_engine::model::Color;

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// On a yellow tile or hex, each side leads to one stop. Two stops that share a side usually have one side
    /// mistyped. Later tiles do share sides, and are not checked.
    SharedSide,
    bad "tile X1 { yellow; count 1; town 10 to 0 3; town 10 to 0 4 }
hex B2 { town; town }",
    good "tile X1 { yellow; count 1; town 10 to 0 3; town 10 to 1 4 }
hex B2 { town; town }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let tiles = game.box_tiles().filter(|&(id, _)| check.is_drawn(id));
    let tiles = tiles.map(|(id, tile)| (row(id), "tile ", &tile.id, tile.color, &tile.layout));
    let hexes = game.hexes.in_play().map(|(id, hex)| (row(id), "", &hex.id, hex.color, &hex.layout));
    for (row, kind, id, _, layout) in tiles.chain(hexes).filter(|face| face.3 == Color::Yellow).collect::<Vec<_>>() {
        let shared = (0..6).find(|side| layout.stops.iter().filter(|stop| stop.sides.contains(side)).count() > 1);
        let Some(side) = shared else { continue };
        let side = if kind.is_empty() {
            game.settings.orientation.sides()[usize::from(side)].into()
        } else {
            side.to_string()
        };
        let message = format!("two stops of {kind}{id} have track to side {side}");
        check.flag(row, check.place(row, "layout"), message, "compare the sides of each stop with the printed track");
    }
}
