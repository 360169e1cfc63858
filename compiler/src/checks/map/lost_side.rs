//! An off-board area can be reached from every side on which track can come.

use railspec_engine::HexId;
use railspec_engine::model::{Color, Hex, StopKind};

use super::{exits, opposite};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// On most maps an off-board area of one hex has track toward each open hex beside it. Where all of a map's areas do
    /// but for one side, that side has probably been left out. A side that is really closed can have an `impassable`
    /// border.
    LostSide,
    bad r#"hex C1 "The West" { offboard 30 to ne e }
hex D4 "The South" { offboard 30 to nw ne }
hex A7 { offboard (yellow: 20, green: 40) to w }"#,
    good r#"hex C1 "The West" { offboard 30 to ne e }
hex D4 "The South" { offboard 30 to nw ne }
hex A7 { offboard (yellow: 20, green: 40) to w sw }"#,
}

/// Fewer areas than this show no pattern.
const MIN_AREAS: usize = 3;

fn is_off_board(hex: &Hex) -> bool {
    hex.color == Color::Red && hex.layout.stops.iter().any(|stop| stop.kind != StopKind::Town)
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let has_border =
        |hex: HexId, side: u8| game.edges.iter().any(|it| it.hex == hex && it.side == side && it.border.is_some());
    let is_part = |id: HexId, hex: &Hex| {
        let mut neighbours = (0..6).filter_map(|side| game.neighbour(id, side)).map(|next| &game.hexes[next]);
        neighbours.any(|next| {
            next.color == Color::Red && (next.name == hex.name || next.name.is_empty() || hex.name.is_empty())
        })
    };
    let areas: Vec<_> = game.hexes.in_play().filter(|&(id, hex)| is_off_board(hex) && !is_part(id, hex)).collect();
    let lacking = areas.iter().flat_map(|&(id, hex)| {
        let open = move |side: u8| {
            let next = game.neighbour(id, side).filter(|&next| game.hexes[next].color == Color::White)?;
            let is_closed = has_border(id, side) || has_border(next, opposite(side));
            (!is_closed && exits(&hex.layout).all(|its| its != side)).then_some((id, side, next))
        };
        (0..6).filter_map(open)
    });
    if let ([(id, side, next)], MIN_AREAS..) = (lacking.collect::<Vec<_>>().as_slice(), areas.len()) {
        let (name, hex, next) =
            (game.settings.orientation.sides()[usize::from(*side)], &game.hexes[*id].id, &game.hexes[*next].id);
        let message = format!(
            "{hex} has no track toward {next}, though every other off-board area has track to all its open sides"
        );
        let help = format!(
            "add `{name}` to its sides or, if the board has no track there, write `impassable {hex} {name}` in the map"
        );
        check.flag(row(*id), check.field(*id, "layout"), message, help);
    }
}
