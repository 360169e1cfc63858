//! Every tile can be laid somewhere.

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// Starting from each printed hex, every chain of upgrades is followed, with the powers and permits of the title. A
    /// tile that no chain reaches in any variant has a wrong colour, label, stop or side, or the tile before it is
    /// missing. A `power_only` tile needs a power that lists it.
    UnplaceableTile,
    bad "tiles (1: 1)",
    good "tiles (1: 1)
hex B2 { town; town }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let (placed, lost): (Vec<_>, Vec<_>) = game.box_tiles().partition(|&(id, _)| game.upgrades().is_placeable(id));
    check.cleared.extend(placed.iter().map(|&(id, _)| row(id)));
    let Some((hex, _)) = game.hexes.in_play().find(|(_, hex)| hex.later_labels.is_empty()) else { return };
    for &(id, tile) in &lost {
        // A tile that waits only for another lost tile is no news.
        if lost.iter().any(|&(old, _)| !game.rules.upgrades(hex, Some(old), id).is_empty()) {
            continue;
        }
        let help = match tile.power_only {
            true => "it is `power_only`: list it in the `tiles` of a power, with a hex that it fits",
            false => {
                "it needs a hex or tile of the colour before, with the same label and stops, whose track it keeps; check its number and its sides"
            }
        };
        check.flag(row(id), check.tile(id), format!("tile {} can be laid nowhere", tile.id), help);
    }
}
