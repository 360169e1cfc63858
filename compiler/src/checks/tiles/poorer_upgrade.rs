//! An upgrade pays no less, and has no fewer slots.

use railspec_dsl::Span;
use railspec_engine::model::{Layout, StopKind};

use railspec_engine::{MoveKind, TileId};

use super::{count, slots, values};
use crate::checks::context::row;
use crate::checks::words::mentioned;
use crate::checks::{Check, Game};
use crate::lower::RowKey;

lesson! {
    /// Every upgrade that the engine allows is tried, but for those of a tile that a `forbid` names.
    /// The best stop of the new tile pays at least as much as the best
    /// of the old, and unless cities merge there are at least as many slots. Some printed games do break this.
    PoorerUpgrade,
    bad "hex C5 { yellow; city 50 to w e }",
    good "hex C5 { yellow; city 20 to w e }",
}

/// One side of an upgrade: its row, its name, its place, and whether the title draws it.
#[derive(Clone, PartialEq)]
struct Face {
    row: RowKey,
    name: String,
    place: Span,
    drawn: bool,
}

fn loss(old: &Layout, new: &Layout) -> Option<String> {
    let (was, is) = (values(old).pop()?, values(new).pop()?);
    let merges = count(new, StopKind::City) < count(old, StopKind::City);
    if is < was {
        Some(format!("its value falls from {was} to {is}"))
    } else {
        (slots(new) < slots(old) && !merges).then(|| format!("its slots fall from {} to {}", slots(old), slots(new)))
    }
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let mut losses = Vec::new();
    let prohibitions = game.forbids.in_play().filter(|(_, forbid)| forbid.on.contains(&MoveKind::Lay));
    let named = mentioned(game, prohibitions.map(|(_, forbid)| forbid.when.text()));
    let may_be_forbidden = |tile: TileId| named.iter().any(|word| *word == game.tiles[tile].id);
    for family in &game.upgrades().families {
        let hex = family.hexes[0];
        let tile = |id| Face {
            row: row(id),
            name: format!("tile {}", game.tiles[id].id),
            place: check.tile(id),
            drawn: check.is_drawn(id),
        };
        let printed =
            || Face { row: row(hex), name: game.hexes[hex].id.clone(), place: check.field(hex, "layout"), drawn: true };
        for &(old, new) in
            family.steps.iter().filter(|&&(old, new)| !old.into_iter().chain([new]).any(may_be_forbidden))
        {
            if losses.len() == crate::limits::SWAMPED {
                break;
            }
            let before = old.map_or(&game.hexes[hex].layout, |old| &game.tiles[old].layout);
            let found =
                loss(before, &game.tiles[new].layout).map(|loss| ([old.map_or_else(printed, tile), tile(new)], loss));
            losses.extend(found.filter(|found| !losses.contains(found)));
        }
    }
    // One wrong figure spoils many upgrades, so the face that is in most of them is reported for all.
    while let Some(([old, new], loss)) = losses.first().cloned() {
        let blame = |face: &Face| (face.drawn, losses.iter().filter(|(faces, _)| faces.contains(face)).count());
        let (odd, other) = if blame(&old) > blame(&new) { (&old, &new) } else { (&new, &old) };
        let message = format!("when {} is upgraded to {}, {loss}", old.name, new.name);
        let help = "an upgrade is seldom worse than what it replaces; compare both with the printed game";
        let (here, there) = if *odd == old { ("before", "after") } else { ("after", "before") };
        check.flag(odd.row, odd.place, message, help).beside(here, other.place, there);
        losses.retain(|(faces, _)| !faces.contains(odd));
    }
}
