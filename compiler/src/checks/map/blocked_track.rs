//! Printed track does not cross an impassable border.

use railspec_engine::{locate, step_toward};

use super::{exits, opposite};
use crate::checks::context::row;
use crate::checks::{Check, Game};
use crate::lower::Key;

lesson! {
    /// Track that is printed up to an impassable border could never be used. Either the track or the border is on the
    /// wrong side. Track that really ends there is a `stub`.
    BlockedTrack,
    bad "map { impassable A1 e }",
    good "map { impassable A1 se }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let (orientation, letters) = (game.settings.orientation, game.settings.letters);
    for (id, hex) in game.hexes.in_play() {
        for side in exits(&hex.layout) {
            let ends = [Some((id, side)), game.neighbour(id, side).map(|next| (next, opposite(side)))];
            let edge = game.edges.iter().rfind(|edge| ends.contains(&Some((edge.hex, edge.side))));
            if edge.and_then(|edge| edge.border).is_none_or(|border| game.borders[border].passable) {
                continue;
            }
            let place = locate(&hex.id, orientation, letters).unwrap_or_default();
            let beyond = step_toward(place, side.into(), orientation);
            let border =
                check.origins.in_variant(&Key::Edge(place.min(beyond), place.max(beyond)), check.variant).next_back();
            let name = orientation.sides()[usize::from(side)];
            let message = format!("the track of {} runs into an impassable border on its {name} side", hex.id);
            let help = "compare the sides of the track and of the border with the board";
            let problem = check.flag(row(id), check.word(check.field(id, "layout"), name), message, help);
            border.into_iter().for_each(|border| problem.beside("the track", border.span, "the border"));
        }
    }
}
