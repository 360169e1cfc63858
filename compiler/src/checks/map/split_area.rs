//! Off-board hexes that are one place are one area.

use railspec_engine::model::{Hex, Stop, StopKind};

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A route may stop only once in an area. Two off-board hexes side by side that have one name, or the same values
    /// and only one name between them, are one place on the board. Unless they are in one `area`, a train can count it
    /// twice. The hexes of one area are also in one `group`, or in none.
    SplitArea,
    bad r#"map { B8 "The Coast" { offboard (yellow: 20, green: 40) to w } }"#,
    good r#"map { B8 "The Coast" { offboard (yellow: 20, green: 40) to w } }
hex A7 B8 { area "The Coast" }"#,
}

fn offboard(hex: &Hex) -> Option<&Stop> {
    hex.layout.stops.iter().find(|stop| stop.kind == StopKind::Offboard && !stop.sides.is_empty())
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, hex) in game.hexes.in_play() {
        let same_area = game.hexes.in_play().find(|(_, other)| !hex.area.is_empty() && other.area == hex.area);
        if let Some((first, other)) = same_area.filter(|(_, other)| other.group != hex.group) {
            let message = format!("{} and {} are both {}, but are not in the same group", other.id, hex.id, hex.area);
            let (here, there) = (check.field(id, "group"), check.field(first, "group"));
            check
                .flag(row(id), here, message, "give the `group` to all the hexes of the area")
                .beside("this hex", there, "and this");
        }
        let Some(stop) = offboard(hex) else { continue };
        for first in (0..6).filter_map(|side| game.neighbour(id, side)).filter(|&other| other < id) {
            let other = &game.hexes[first];
            let Some(its) = offboard(other).filter(|_| hex.area.is_empty() || other.area.is_empty()) else { continue };
            let one_place = match hex.name.is_empty() || other.name.is_empty() {
                true => stop.values().eq(its.values()) && hex.name != other.name,
                false => hex.name == other.name,
            };
            if one_place {
                let name = if hex.name.is_empty() { &other.name } else { &hex.name };
                let message =
                    format!("{} and {} look like one place, {name}, but a train can count both", other.id, hex.id);
                let help = format!("join them: `area \"{name}\" {{ offboard …; {} to …; {} to … }}`", other.id, hex.id);
                let (here, there) = (check.declared(id), check.declared(first));
                check.flag(row(id), here, message, help).beside("one place", there, "and another");
            }
        }
    }
}
