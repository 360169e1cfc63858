//! A power's tiles and stations fit its hexes.

use railspec_engine::model::OwnAction;
use railspec_engine::{ActionId, HexId, TileId};

use crate::checks::context::row;
use crate::checks::game::is_plain;
use crate::checks::words::words;
use crate::checks::{Check, Game};
use crate::report::list;

lesson! {
    /// The lists of a power are worked out on a fresh game. Each hex that it names takes one of its tiles, now or after
    /// upgrades, and each of its tiles fits one of its hexes. A list that has all the tiles of a label and colour but
    /// one has probably lost that one. A station needs a hex with a slot. A power that converts a hex says so with
    /// `despite`.
    PowerMisfit,
    bad r#"private FERRY {
  text "Its company may lay a tile on B4."
  power landing { during track; lay_on B4; tiles 7 8 9 }
}"#,
    good r#"private FERRY {
  text "Its company may lay a tile on B4."
  power landing { during track; lay_on B4; tiles 3 4 }
}"#,
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, power) in game.powers() {
        if let Some(list) = &power.lay_on {
            lays(check, game, id, power, &game.hexes_of(power, list));
        }
        for hex in power.station_on.iter().flat_map(|list| game.hexes_of(power, list)) {
            let (printed, here) = (&game.hexes[hex], check.field(id, "station_on"));
            let tiles = game
                .upgrades()
                .of(hex)
                .into_iter()
                .flat_map(|family| &family.tiles)
                .map(|&tile| &game.tiles[tile].layout);
            let is_named = power.station_on.iter().flat_map(|list| words(list.text())).any(|(_, it)| it == printed.id);
            if is_named
                && printed.in_play
                && !tiles.chain([&printed.layout]).flat_map(|it| &it.stops).any(|stop| stop.slots > 0)
            {
                let message = format!("`{}` places a station on {}, which has no city", power.id, printed.id);
                check.flag(
                    row(id),
                    check.word(here, &printed.id),
                    message,
                    "compare the hex with the card and the map",
                );
            }
        }
    }
}

fn lays(check: &mut Check, game: &Game, id: ActionId, power: &OwnAction, hexes: &[HexId]) {
    let (upgrades, on, with) = (game.upgrades(), check.field(id, "lay_on"), check.field(id, "tiles"));
    let hexes: Vec<_> = hexes.iter().copied().filter(|&hex| game.hexes[hex].in_play).collect();
    let names_each = |list: &str| is_plain(list) && words(list).all(|(_, word)| word != "hexes");
    let hexes_are_fixed = power.lay_on.as_ref().is_some_and(|list| names_each(list.text())) && !hexes.is_empty();
    let tiles = game.tiles_of(power);
    let names =
        |tiles: &[TileId], joint| list(&tiles.iter().map(|&tile| &game.tiles[tile].id).collect::<Vec<_>>(), joint);
    let takes = |hex: HexId| {
        tiles.as_ref().map_or(upgrades.of(hex).is_some_and(|it| !it.tiles.is_empty()), |tiles| {
            tiles.is_empty() || tiles.iter().any(|&tile| upgrades.fits(hex, tile))
        })
    };
    let barren = hexes.iter().copied().find(|&hex| !takes(hex));
    if let Some(hex) = barren.filter(|_| hexes_are_fixed || !hexes.iter().any(|&hex| takes(hex))) {
        let name = &game.hexes[hex].id;
        let first: Vec<_> = upgrades
            .of(hex)
            .into_iter()
            .flat_map(|it| &it.steps)
            .filter(|step| step.0.is_none())
            .map(|step| step.1)
            .collect();
        let help = match first.as_slice() {
            [] => format!("{name} takes no tile at all; compare the hex with the card"),
            first => format!("{name} takes {}; compare the tiles and the hex with the card", names(first, "or")),
        };
        let here = check.word(on, name);
        match &tiles {
            Some(tiles) => {
                let message = format!("`{}` lays {} on {name}, where none of them fits", power.id, names(tiles, "or"));
                check.flag(row(id), with, message, help).beside("these tiles", here, "this hex");
            }
            None => {
                _ = check.flag(row(id), here, format!("`{}` lays a tile on {name}, where none fits", power.id), help)
            }
        }
        return;
    }
    let Some(tiles) = tiles.filter(|_| hexes_are_fixed && power.tiles.as_ref().is_some_and(|it| is_plain(it.text())))
    else {
        return;
    };
    let fits = |tile: TileId| hexes.iter().any(|&hex| upgrades.fits(hex, tile));
    for &tile in tiles.iter().filter(|&&tile| game.tiles[tile].in_play && !fits(tile)) {
        let name = &game.tiles[tile].id;
        let message = format!("`{}` lists tile {name}, which fits none of its hexes", power.id);
        check.flag(row(id), check.word(with, name), message, "take it out, or correct its number").beside(
            "this tile",
            on,
            "these hexes",
        );
    }
    for (lacking, tile) in
        game.box_tiles().filter(|&(other, tile)| !tile.label.is_empty() && !tiles.contains(&other) && fits(other))
    {
        let fellows: Vec<_> = game
            .box_tiles()
            .filter(|&(other, its)| other != lacking && (its.color, &its.label) == (tile.color, &tile.label))
            .collect();
        if fellows.len() > 1 && fellows.iter().all(|(fellow, _)| tiles.contains(fellow)) {
            let message =
                format!("`{}` lists every {} {} tile but {}", power.id, tile.color.word(), tile.label, tile.id);
            check.flag(row(id), with, message, format!("add {}, unless the card leaves it out", tile.id));
        }
    }
}
