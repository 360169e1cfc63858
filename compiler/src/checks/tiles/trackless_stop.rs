//! Every stop that should have track has some.

use railspec_engine::model::{Color, Layout};

use super::value;
use crate::checks::context::row;
use crate::checks::{Check, Game};
use crate::lower::RowKey;

lesson! {
    /// On a tile or hex with several stops, it is easy to run all the track to the first. A stop is reported if it has
    /// no track while another has, unless it is a yellow or white one without a value, which waits for an upgrade. A
    /// stop that pays but has no track on a hex that never changes is reported too.
    TracklessStop,
    bad "hex C7 { gray; city 20 to w nw; city 20 }",
    good "hex C7 { gray; city 20 to w; town 20 to nw }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, tile) in game.box_tiles() {
        if check.is_drawn(id) {
            face(check, row(id), &format!("tile {}", tile.id), tile.color, &tile.layout, true);
        }
    }
    for (id, hex) in game.hexes.in_play() {
        face(check, row(id), &hex.id, hex.color, &hex.layout, matches!(hex.color, Color::Gray | Color::Red));
    }
}

fn face(check: &mut Check, row: RowKey, name: &str, color: Color, layout: &Layout, is_built: bool) {
    let linked = |at: usize| layout.links.iter().any(|&(a, b)| usize::from(a) == at || usize::from(b) == at);
    let has_track = |at: &usize| !layout.stops[*at].sides.is_empty() || linked(*at);
    let others_have = (0..layout.stops.len()).any(|at| has_track(&at));
    let needs_track = |at: &usize| match value(&layout.stops[*at]) {
        0 => others_have && !matches!(color, Color::White | Color::Yellow),
        _ => others_have || is_built,
    };
    let Some(at) = (0..layout.stops.len()).find(|at| !has_track(at) && needs_track(at)) else { return };
    let (whole, kind) = (check.place(row, "layout"), layout.stops[at].kind.word());
    let stop = check.words(whole).filter(|(word, _)| ["city", "town", "offboard"].contains(word)).nth(at);
    let message =
        format!("stop {} of {name}, a{} {kind}, has no track", at + 1, if kind == "offboard" { "n" } else { "" });
    let help = "give each stop its own sides after `to`; is its track written on another stop?";
    check.flag(row, stop.map_or(whole, |(_, place)| place), message, help);
}
