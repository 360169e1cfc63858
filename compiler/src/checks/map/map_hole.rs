//! The map has no hole, and no hex apart from the rest.

use railspec_engine::model::Color;

use crate::checks::context::row;
use crate::checks::{Check, Game};
use crate::report::list;

lesson! {
    /// A place with hexes on all six sides is itself a hex, and a hex that takes tiles touches another. A hole is most
    /// often a plain hex that was left out of the list. A lake is a waiver, or a `blue` hex.
    MapHole,
    bad "remove hex B4
tiles (3 4: 0)",
    good "hex B4 { blue }
tiles (3 4: 0)",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, hex) in game.hexes.in_play() {
        if hex.color == Color::White && (0..6).all(|side| game.neighbour(id, side).is_none()) {
            let help = "check its letter and number, and whether the hexes beside it are missing";
            check.flag(row(id), check.declared(id), format!("{} touches no other hex", hex.id), help);
        }
        // Seen from one side of a hole, the hexes around it make a ring. Each hole is found from one of them only.
        const HOLE: u8 = 0;
        let ring = (1..=6).try_fold((id, Vec::new()), |(at, mut ring), step| {
            ring.push(game.hexes[at].id.as_str());
            Some((game.neighbour(at, (HOLE + 8 - step) % 6)?, ring))
        });
        if let Some((_, ring)) = ring.filter(|_| game.neighbour(id, HOLE).is_none()) {
            let side = game.settings.orientation.sides()[usize::from(HOLE)];
            let message = format!("the map has a hole {side} of {}, between {}", hex.id, list(&ring, "and"));
            let help = "add the missing hex; if the board has a lake there, add it as `{ blue }`";
            check.flag(row(id), check.declared(id), message, help);
        }
    }
}
