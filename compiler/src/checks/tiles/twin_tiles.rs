//! No two tiles are the same.

use foldhash::HashMap;

use super::{outline, slots, values};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// Two numbers with the same colour, label, track, values and slots are one tile. Most often one was pasted from
    /// the other and not changed, or it is the mirror image that was meant. Two tiles of the library are not compared
    /// with each other.
    TwinTiles,
    bad "tile X1 { green; count 1; city 30 slots 2 to 0 1 2 3 }",
    good "tile X1 { green; count 1; city 30 slots 2 to 0 1 2 4 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let mut tiles: Vec<_> = game.box_tiles().collect();
    tiles.sort_by_key(|&(id, _)| check.is_drawn(id));
    let mut seen = HashMap::default();
    for (id, tile) in tiles {
        let layout = &tile.layout;
        let face = (tile.color as u8, &tile.label, &tile.other_labels, outline(layout), values(layout), slots(layout));
        let first = *seen.entry((face, tile.terrain.cost, tile.power_only)).or_insert(id);
        if first != id && check.is_drawn(id) {
            let message = format!("tile {} is the same as tile {}", tile.id, game.tiles[first].id);
            let help = "compare the sides of both with the printed tiles: turning a tile does not make it another";
            let (here, there) = (check.tile(id), check.tile(first));
            check.flag(row(id), here, message, help).beside("this tile", there, "its twin");
        }
    }
}
