//! Some phase allows the colour of every tile.

use crate::checks::context::row;
use crate::checks::{Check, Game};
use crate::report::list;

lesson! {
    /// A tile can be laid once a phase has its colour, or a later one of the `colors` of the title. Tiles that a power
    /// or permit lays `despite phase_color` are left out. A phase may well have a colour that no tile has.
    UnplayableColor,
    bad "phase late { tiles green }",
    good "phase late { tiles brown }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let colors = &game.settings.colors;
    let rank = |color| colors.iter().position(|&listed| listed == color).unwrap_or(colors.len());
    let Some((last, phase)) = game.phases.in_play().max_by_key(|(_, phase)| rank(phase.tiles)) else { return };
    let (mut late, allowed): (Vec<_>, Vec<_>) =
        game.box_tiles().partition(|(_, tile)| rank(tile.color) > rank(phase.tiles));
    // A short game may leave tiles in the box that the whole game uses.
    check.cleared.extend(allowed.iter().map(|&(id, _)| row(id)));
    late.retain(|(id, _)| !game.upgrades().any_phase.contains(id));
    while let Some(&(first, tile)) = late.first() {
        let tiles: Vec<_> = late.extract_if(.., |(_, other)| other.color == tile.color).collect();
        let (color, ids) = (tile.color.word(), tiles.iter().map(|(_, tile)| &tile.id).collect::<Vec<_>>());
        let message = format!("no phase allows {color} tiles, so {} can never be laid", list(&ids, "and"));
        let help = match colors.contains(&tile.color) {
            true => format!("give `tiles {color}` to the phase that brings them, or take them out"),
            false => format!("add {color} to the title's `colors`, before the first colour that comes later"),
        };
        let (here, there) = (check.declared(first), check.field(last, "tiles"));
        check.flag(row(first), here, message, help).beside(
            &format!("a {color} tile"),
            there,
            "the latest colour of any phase",
        );
    }
}
