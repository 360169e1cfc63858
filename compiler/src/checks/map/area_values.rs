//! All hexes of an off-board area pay the same.

use railspec_engine::model::{Hex, Stop, StopKind};

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// An area is one place, with one set of values. An `area` block in the map gives them once for all its hexes, and
    /// so cannot have this mistake. Hexes that only share a bonus are a list in a `define`, not an area.
    AreaValues,
    bad r#"hex A7 { area "Coast" }
map { B8 { offboard (yellow: 30, green: 40) to w; area "Coast" } }"#,
    good r#"hex A7 { area "Coast" }
map { B8 { offboard (yellow: 20, green: 40) to w; area "Coast" } }"#,
}

fn offboard(hex: &Hex) -> Option<&Stop> {
    hex.layout.stops.iter().find(|stop| stop.kind == StopKind::Offboard).filter(|_| !hex.area.is_empty())
}

fn pays(stop: &Stop) -> String {
    let mut by_color = stop.by_color.clone();
    by_color.sort_by_key(|&(color, _)| color as u8);
    let values: Vec<_> = by_color.iter().map(|(_, value)| value.to_string()).collect();
    if values.is_empty() { stop.value.to_string() } else { values.join("/") }
}

fn alike(a: &Stop, b: &Stop) -> bool {
    fn same<T: PartialEq>(a: &[T], b: &[T]) -> bool {
        a.len() == b.len() && a.iter().all(|member| b.contains(member))
    }
    a.value == b.value
        && same(&a.by_color, &b.by_color)
        && same(&a.by_phase, &b.by_phase)
        && same(&a.by_train, &b.by_train)
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let parts: Vec<_> = game.hexes.in_play().filter_map(|(id, hex)| Some((id, hex, offboard(hex)?))).collect();
    for &(id, hex, stop) in &parts {
        let first = parts.iter().find(|(_, other, _)| other.area == hex.area);
        let Some(&(first, other, its)) = first.filter(|(.., its)| !alike(stop, its)) else { continue };
        let message = format!("{} and {} are both {}, but pay differently", other.id, hex.id, hex.area);
        let help = format!(
            "give the values once, in `area \"{}\" {{ offboard …; {} to …; {} to … }}`",
            hex.area, other.id, hex.id
        );
        let (here, there) = (check.field(id, "layout"), check.field(first, "layout"));
        check.flag(row(id), here, message, help).beside(
            &format!("{} pays {}", hex.id, pays(stop)),
            there,
            &format!("{} pays {}", other.id, pays(its)),
        );
    }
}
