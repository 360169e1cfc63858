//! A label has tiles in every colour that it should.

use std::collections::BTreeMap;

use railspec_engine::model::{Color, StopKind, Tile};

use super::{LADDER, count};
use crate::checks::context::row;
use crate::checks::{Check, Game};
use crate::report::list;

lesson! {
    /// A label has a tile in each colour from its first to its last. It is also odd for it to end before every other
    /// label does, if it ends before brown or there are at least two others. Labels that a hex gains or loses on the
    /// way are left out. A labelled city does not stop at green if plain cities go on to brown.
    LabelGap,
    bad "hex C5 { label K }
tile K1 { yellow; label K; count 1; city 30 to 0 3 }
tile K3 { brown; label K; count 1; city 50 to 0 1 3 4 }",
    good "hex C5 { label K }
tile K1 { yellow; label K; count 1; city 30 to 0 3 }
tile K2 { green; label K; count 1; city 40 to 0 1 3 }
tile K3 { brown; label K; count 1; city 50 to 0 1 3 4 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    // For each label, one tile on each step of the ladder.
    let mut labels = BTreeMap::<&str, BTreeMap<usize, _>>::new();
    for (id, tile) in game.box_tiles().filter(|(_, tile)| !tile.label.is_empty()) {
        if let Some(step) = LADDER.iter().position(|&color| color == tile.color) {
            labels.entry(&tile.label).or_default().entry(step).or_insert(id);
        }
    }
    for (_, hex) in game.hexes.in_play().filter(|(_, hex)| !hex.later_labels.is_empty()) {
        labels.retain(|&label, _| label != hex.label && hex.later_labels.iter().all(|(_, later)| later != label));
    }
    let hexes = game.hexes.in_play().map(|(_, hex)| (&hex.label, &hex.other_labels));
    let tiles = game.box_tiles().map(|(_, tile)| (&tile.label, &tile.other_labels));
    for (first, others) in hexes.chain(tiles).filter(|(_, others)| !others.is_empty()) {
        labels.retain(|&label, _| label != first && others.split_whitespace().all(|other| other != label));
    }
    without_tiles(check, game);
    let is_brown_city = |tile: &Tile| tile.color == Color::Brown && count(&tile.layout, StopKind::City) > 0;
    let plain_brown = game.box_tiles().find(|(_, tile)| tile.label.is_empty() && is_brown_city(tile));
    let last_of = |label: &str| labels[label].keys().copied().max().unwrap_or_default();
    for (&label, steps) in &labels {
        let hexes: Vec<_> = game.hexes.in_play().filter(|(_, hex)| hex.label == label).collect();
        let Some(&(hex, _)) = hexes.first() else { continue };
        let (first, last) = (steps.keys().copied().min().unwrap_or_default(), last_of(label));
        let others: Vec<_> = labels.keys().copied().filter(|&other| other != label).collect();
        let enough = others.len() > usize::from(LADDER[last] == Color::Brown);
        let (missing, though, later) = match (first..last).find(|step| !steps.contains_key(step)) {
            Some(gap) => (gap, format!("it has a {} one", LADDER[last].word()), steps[&last]),
            None if enough && others.iter().all(|other| last_of(other) > last) => {
                let have = if others.len() == 1 { "has" } else { "have" };
                (last + 1, format!("{} {have} one", list(&others, "and")), labels[others[0]][&last_of(others[0])])
            }
            None if LADDER[last] == Color::Green
                && let Some(&(plain, _)) = plain_brown.as_ref() =>
            {
                (last + 1, "plain cities have one".into(), plain)
            }
            None => continue,
        };
        let (color, ids) = (LADDER[missing].word(), hexes.iter().map(|(_, hex)| &hex.id).collect::<Vec<_>>());
        let message = format!("label {label} ({}) has no {color} tile, though {though}", list(&ids, "and"));
        let help = format!("is a {color} {label} tile missing from `tiles`? Compare them with the game's tile list");
        let (here, ends, there) = (check.field(hex, "label"), check.tile(steps[&(missing - 1)]), check.tile(later));
        let problem = check.flag(row(hex), here, message, help);
        problem.beside("this label", ends, &format!("its {} tile", LADDER[missing - 1].word()));
        problem.beside("this label", there, "a later tile");
    }
}

/// The labelled cities that no tile fits, though they are printed in a colour that others outgrow.
fn without_tiles(check: &mut Check, game: &Game) {
    let has_brown = game.box_tiles().any(|(_, it)| it.color == Color::Brown && count(&it.layout, StopKind::City) > 0);
    for family in game.upgrades().families.iter().filter(|family| has_brown && family.tiles.is_empty()) {
        let (id, hex) = (family.hexes[0], &game.hexes[family.hexes[0]]);
        if hex.color == Color::Green && !hex.label.is_empty() && count(&hex.layout, StopKind::City) > 0 {
            let message =
                format!("label {} ({}) has no brown tile that fits, though other cities have", hex.label, hex.id);
            let help =
                format!("is a brown {} tile missing from `tiles`? Compare them with the game's tile list", hex.label);
            check.flag(row(id), check.field(id, "label"), message, help);
        }
    }
}
