//! A hex with a name has the stops that the name calls for.

use railspec_engine::HexId;
use railspec_engine::model::{Color, Hex};

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A named red hex that touches no other is an off-board area, and so has a stop. On a map with ten or more names, it
    /// is odd if just one of them is on open country. So it is if just one of three or more double names, such as "Akron &
    /// Canton", lacks a stop for each half.
    LostStop,
    bad r#"hex D4 "The Border" { red }"#,
    good r#"hex D4 "The Border" { red; offboard (yellow: 20, green: 30) to nw ne }"#,
}

/// Fewer names than these show no pattern.
const MIN_NAMES: usize = 10;
const MIN_DOUBLE_NAMES: usize = 3;

type Named<'a> = [(HexId, &'a Hex)];

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let named: Vec<_> = game.hexes.in_play().filter(|(_, hex)| !hex.name.is_empty()).collect();
    let found = [
        (bare_red_hex(game, &named), "is red, and has no stop"),
        (lone_name_on_open_country(&named), "is the only hex with a name and nothing on it"),
        (half_of_a_pair(&named), "is the only hex with a double name that lacks two stops"),
    ];
    for (id, fault) in found.into_iter().filter_map(|(id, fault)| Some((id?, fault))) {
        let message = format!("{} ({}) {fault}", game.hexes[id].id, game.hexes[id].name);
        check.flag(row(id), check.field(id, "name"), message, "is a city, a town or an off-board value missing here?");
    }
}

fn is_bare(hex: &Hex) -> bool {
    hex.layout.stops.is_empty() && hex.layout.track.is_empty()
}

fn bare_red_hex(game: &Game, named: &Named) -> Option<HexId> {
    let is_red = |id: HexId| game.hexes[id].color == Color::Red;
    let touches_red = |id| (0..6).filter_map(|side| game.neighbour(id, side)).any(is_red);
    named.iter().find(|&&(id, hex)| is_red(id) && is_bare(hex) && !touches_red(id)).map(|&(id, _)| id)
}

/// A mountain or a lake may well have a name.
fn lone_name_on_open_country(named: &Named) -> Option<HexId> {
    let empty: Vec<_> = named.iter().filter(|(_, hex)| hex.color == Color::White && is_bare(hex)).collect();
    let [&(id, hex)] = empty[..] else { return None };
    (named.len() >= MIN_NAMES && hex.terrain.kinds.is_empty() && hex.terrain.cost == 0).then_some(id)
}

fn half_of_a_pair(named: &Named) -> Option<HexId> {
    let is_double = |hex: &Hex| hex.name.contains(" & ") && matches!(hex.color, Color::White | Color::Yellow);
    let doubles: Vec<_> = named.iter().filter(|(_, hex)| is_double(hex)).collect();
    let short: Vec<_> = doubles.iter().filter(|(_, hex)| hex.layout.stops.len() < 2).collect();
    let [&&(id, _)] = short[..] else { return None };
    (doubles.len() >= MIN_DOUBLE_NAMES).then_some(id)
}
