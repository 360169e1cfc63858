//! Some hex has the label of every tile.

use crate::checks::context::row;
use crate::checks::{Check, Game};
use crate::report::list;

lesson! {
    /// A tile with a label goes only on a hex that has the same label, from the start or from some colour on, unless a
    /// power or permit lifts `wrong_label`. If no hex of any variant has it, the label is missing or mistyped on the
    /// map, or on the tiles.
    OrphanLabel,
    bad "tile K1 { green; label K; count 1; city 40 to 0 1 3 }",
    good "tile K1 { green; label K; count 1; city 40 to 0 1 3 }
hex C5 { label (green: K) }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let on_map = |label: &String| {
        game.hexes
            .in_play()
            .any(|(_, hex)| hex.label == *label || hex.later_labels.iter().any(|(_, later)| later == label))
    };
    let labelled = game.box_tiles().filter(|(_, tile)| !tile.label.is_empty());
    let (placed, mut orphans): (Vec<_>, Vec<_>) =
        labelled.partition(|&(id, tile)| on_map(&tile.label) || game.upgrades().is_placeable(id));
    check.cleared.extend(placed.iter().map(|&(id, _)| row(id)));
    while let Some(&(first, tile)) = orphans.first() {
        let tiles: Vec<_> = orphans.extract_if(.., |(_, other)| other.label == tile.label).collect();
        let (label, ids) = (&tile.label, tiles.iter().map(|(_, tile)| &tile.id).collect::<Vec<_>>());
        let message = format!("no hex has the label {label}, so {} can never be laid", list(&ids, "and"));
        let help = format!("give `label {label}` to the hex that takes them, or correct the label of the tiles");
        let others: Vec<_> = tiles[1..].iter().map(|&(id, _)| check.declared(id)).collect();
        let problem = check.flag(row(first), check.declared(first), message, help);
        others.into_iter().for_each(|other| problem.beside(&format!("labelled {label}"), other, "and this"));
    }
}
