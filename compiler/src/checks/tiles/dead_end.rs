//! Every empty stop takes a tile, and every yellow city an upgrade.

use railspec_engine::model::{Color, StopKind};

use super::count;
use crate::checks::context::row;
use crate::checks::{Check, Game};
use crate::report::list;

lesson! {
    /// Some tile of the box fits each white hex that has a stop, and some green tile replaces each yellow city, printed
    /// or laid. Otherwise a tile is missing, or a label, stop or side is wrong. Towns often stay yellow, and are not
    /// reported for it.
    DeadEnd,
    bad "hex B2 { town; town }",
    good "hex B2 { town; town }
tiles (1: 1)",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let upgrades = game.upgrades();
    let has_green =
        game.box_tiles().any(|(_, tile)| tile.color == Color::Green && count(&tile.layout, StopKind::City) > 0);
    let is_yellow_city = |color, layout| has_green && color == Color::Yellow && count(layout, StopKind::City) > 0;
    let help = "a tile must have the next colour, the same label and stops, and all the old track; check those, and whether one is missing from `tiles`";
    let mut stuck = Vec::new();
    for family in &upgrades.families {
        let (first, hex) = (family.hexes[0], &game.hexes[family.hexes[0]]);
        let is_empty_stop = hex.color == Color::White && !hex.layout.stops.is_empty();
        let is_open = is_empty_stop || is_yellow_city(hex.color, &hex.layout);
        if is_open && !upgrades.takes_tiles(first) && !family.is_special {
            let ids: Vec<_> = family.hexes.iter().map(|&hex| &game.hexes[hex].id).collect();
            check.flag(
                row(first),
                check.field(first, "layout"),
                format!("no tile can be laid on {}", list(&ids, "or")),
                help,
            );
        }
        stuck.extend(
            family.tiles.iter().copied().filter(|&id| is_yellow_city(game.tiles[id].color, &game.tiles[id].layout)),
        );
    }
    stuck.sort();
    stuck.dedup();
    for id in stuck {
        let mut lying = upgrades.families.iter().filter(|family| family.tiles.contains(&id));
        let is_replaced = lying.any(|family| family.steps.iter().any(|step| step.0 == Some(id)) || family.is_special);
        if !is_replaced {
            check.flag(row(id), check.tile(id), format!("no green tile can replace tile {}", game.tiles[id].id), help);
        }
    }
}
