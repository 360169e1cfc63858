//! A hex's colour fits what is printed on it.

use railspec_engine::model::{Color, StopKind};

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// An off-board area is not white, yellow or brown, and a hex with plain track is not white. Nor is one
    /// hex alone printed in brown.
    HexColor,
    bad "hex B2 { track ne e }",
    good "hex B2 { yellow; track ne e }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, hex) in game.hexes.in_play() {
        let is_replaced = matches!(hex.color, Color::White | Color::Yellow | Color::Brown);
        let printed = match hex.color {
            _ if is_replaced && hex.layout.stops.iter().any(|stop| stop.kind == StopKind::Offboard) => {
                "an off-board area"
            }
            Color::White if !hex.layout.track.is_empty() => "track",
            _ => continue,
        };
        let message = format!("{} has {printed}, but is {}", hex.id, hex.color.word());
        check.flag(row(id), check.field(id, "color"), message, "give it the colour that it has on the board");
    }
    let brown: Vec<_> = game.hexes.in_play().filter(|(_, hex)| hex.color == Color::Brown).collect();
    if let [(id, hex)] = brown[..] {
        let message = format!("{} is the only hex that is printed in brown", hex.id);
        check.flag(row(id), check.field(id, "color"), message, "a hex that takes no tile is `gray` or `red`");
    }
}
