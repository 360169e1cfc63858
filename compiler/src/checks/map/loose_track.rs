//! Printed track leads somewhere.

use foldhash::HashSet;
use railspec_engine::model::Letters;
use railspec_engine::{HexId, locate, step_toward};

use super::{exits, opposite};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// Printed track points at a hex of the map. If that hex takes no tile, it has track on the facing side. Otherwise
    /// the hex is turned, a side is mistyped, or a neighbour is missing. Track that really ends at the side is a
    /// `stub`. Track that loses its neighbour only on a smaller map of the same title is not reported.
    LooseTrack,
    bad "hex A1 { gray; city 30 to w }",
    good "hex A1 { gray; city 30 to se }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let mut found = Vec::new();
    for (id, hex) in game.hexes.in_play() {
        let loose = exits(&hex.layout).find_map(|side| {
            let Some(next) = game.neighbour(id, side) else {
                return Some((side, None)).filter(|_| !is_left_behind(check, game, id, side));
            };
            let other = &game.hexes[next];
            let meets = exits(&other.layout).chain(other.layout.stubs.iter().copied()).any(|its| its == opposite(side));
            let is_fixed = game.settings.solid_colors.contains(&other.color) && !game.upgrades().takes_tiles(next);
            (is_fixed && !meets).then_some((side, Some(next)))
        });
        found.extend(loose.map(|(side, next)| (id, hex, side, next)));
    }
    if let Some(letters) = better_letters(game).filter(|_| found.len() > 2) {
        let message = format!("the track of {} hexes leads nowhere, as if the map's axes were swapped", found.len());
        let help = format!(
            "if the letter of a hex's id stands for its {}, write `letters {}` in the map",
            letters.word().trim_end_matches('s'),
            letters.word()
        );
        check.flag(row(found[0].0), check.field(found[0].0, "layout"), message, help);
        return;
    }
    // A hex that is turned has loose track of its own, and leaves that of its neighbours loose too.
    let is_turned = |hex: HexId| found.iter().any(|&(id, .., next)| id == hex && next.is_none());
    for &(id, hex, side, next) in found.iter().filter(|(.., next)| !next.is_some_and(is_turned)) {
        let name = game.settings.orientation.sides()[usize::from(side)];
        let here = check.word(check.field(id, "layout"), name);
        let Some(next) = next else {
            let help = "compare its sides with the board; if they are right, a hex is missing there";
            check.flag(row(id), here, format!("the track of {} leaves the map on its {name} side", hex.id), help);
            continue;
        };
        let message =
            format!("the track of {} meets a blank side of {}, which never changes", hex.id, game.hexes[next].id);
        let there = check.field(next, "layout");
        check.flag(row(id), here, message, "compare the sides of both hexes with the board").beside(
            "this track",
            there,
            "has nothing to meet it",
        );
    }
}

/// Another use of letters, if with that far less printed track would leave the map.
fn better_letters(game: &Game) -> Option<Letters> {
    let orientation = game.settings.orientation;
    let leaving = |letters| {
        let placed: Vec<_> =
            game.hexes.in_play().filter_map(|(_, hex)| Some((locate(&hex.id, orientation, letters)?, hex))).collect();
        let places: HashSet<_> = placed.iter().map(|&(place, _)| place).collect();
        let beyond = placed
            .iter()
            .flat_map(|&(at, hex)| exits(&hex.layout).map(move |side| step_toward(at, side.into(), orientation)));
        beyond.filter(|place| !places.contains(place)).count()
    };
    let now = leaving(game.settings.letters);
    [Letters::Rows, Letters::Columns].into_iter().find(|&letters| now > 3 * leaving(letters))
}

/// Whether a variant has removed the hex beyond a side, and kept the track as the whole map has it.
fn is_left_behind(check: &Check, game: &Game, hex: HexId, side: u8) -> bool {
    let (orientation, letters) = (game.settings.orientation, game.settings.letters);
    let beyond = locate(&game.hexes[hex].id, orientation, letters).map(|at| step_toward(at, side.into(), orientation));
    check.base.hexes[hex].layout == game.hexes[hex].layout
        && check.base.hexes.in_play().any(|(_, other)| locate(&other.id, orientation, letters) == beyond)
}
