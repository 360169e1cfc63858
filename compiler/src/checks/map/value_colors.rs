//! A stop that pays by colour does so in the title's colours, from the first on.

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A value in brackets holds from its colour on, so the first is for the colour that the game starts in, and each
    /// is for one of the title's `colors`. A stop that really pays nothing at first says so, as in `yellow: 0`.
    ValueColors,
    bad "hex A7 { offboard (green: 40, brown: 60) to w }",
    good "hex A7 { offboard (yellow: 20, green: 40, brown: 60) to w }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let (colors, Some((_, phase))) = (&game.settings.colors, game.phases.in_play().next()) else { return };
    let rank = |color| colors.iter().position(|&listed| listed == color);
    let mut stray = Vec::new();
    for (id, hex) in game.hexes.in_play() {
        for stop in hex.layout.stops.iter().filter(|stop| !stop.by_color.is_empty()) {
            let (mut given, place) = (stop.by_color.iter().map(|&(color, _)| color), check.field(id, "layout"));
            match given.clone().find(|&color| rank(color).is_none()) {
                Some(color) if stray.contains(&color) => {}
                Some(color) => {
                    stray.push(color);
                    let message =
                        format!("{} has a value for {}, which is not among the title's colours", hex.id, color.word());
                    check.flag(row(id), check.word(place, color.word()), message, "correct it, or add it to `colors`");
                }
                None if given.all(|color| rank(color) > rank(phase.tiles)) => {
                    let message =
                        format!("{} has no value for {}, so it pays nothing at first", hex.id, phase.tiles.word());
                    check.flag(row(id), place, message, "add the first value that the board prints");
                }
                None => {}
            }
        }
    }
}
