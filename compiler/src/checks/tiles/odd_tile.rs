//! Tiles of one sort pay alike.

use railspec_engine::model::{StopKind, Tile};

use super::{count, shown, values};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// Tiles with the same colour, label and stops differ in their track, and seldom in what they pay. A tile that the
    /// title draws is reported if it has at least two such fellows, and they all agree on another value.
    OddTile,
    bad "tile X1 { green; count 1; city 40 slots 2 to 0 1 2 4 }",
    good "tile X1 { green; count 1; city 30 slots 2 to 0 1 2 4 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let sort = |tile: &Tile| {
        (tile.color, tile.power_only, count(&tile.layout, StopKind::City), count(&tile.layout, StopKind::Town))
    };
    for (id, tile) in game.box_tiles().filter(|(_, tile)| !tile.layout.stops.is_empty() && !tile.power_only) {
        let fellows =
            game.box_tiles().filter(|&(other, its)| other != id && its.label == tile.label && sort(its) == sort(tile));
        let fellows: Vec<_> = fellows.collect();
        let [(first, fellow), _, ..] = fellows[..] else { continue };
        let (own, usual) = (values(&tile.layout), values(&fellow.layout));
        if own != usual && check.is_drawn(id) && fellows.iter().all(|(_, its)| values(&its.layout) == usual) {
            let message = format!(
                "tile {} pays {}, but the {} other {} tiles of its sort pay {}",
                tile.id,
                shown(&own),
                fellows.len(),
                tile.color.word(),
                shown(&usual)
            );
            let (here, there) = (check.tile(id), check.tile(first));
            check.flag(row(id), here, message, "compare its value with the printed tile").beside(
                "the odd one",
                there,
                "one of the others",
            );
        }
    }
}
