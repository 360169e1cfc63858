//! A name is on the hex of its city.

use railspec_engine::HexId;
use railspec_engine::model::StopKind;

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// Boards often print a name across the hex next to its city. An empty hex may have a name, and a city may lack
    /// one, but the two side by side suggest that the name is on the wrong hex.
    StrayName,
    bad r#"hex C5 { name none }
hex C3 "Kingsford""#,
    good r#"hex C5 "Kingsford""#,
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, hex) in game.hexes.in_play().filter(|(_, hex)| !hex.name.is_empty() && hex.layout.stops.is_empty()) {
        let is_unnamed_city = |next: &HexId| {
            let other = &game.hexes[*next];
            other.name.is_empty()
                && other.layout.stops.iter().any(|stop| stop.kind == StopKind::City && stop.name.is_empty())
        };
        let Some(city) = (0..6).filter_map(|side| game.neighbour(id, side)).find(is_unnamed_city) else { continue };
        let (name, other) = (&hex.name, &game.hexes[city].id);
        let message =
            format!("{} is called {name} but has no stop, and the city next to it, {other}, has no name", hex.id);
        let (here, there) = (check.field(id, "name"), check.declared(city));
        check.flag(row(id), here, message, format!("move the name to {other}, if that is {name}")).beside(
            "on an empty hex",
            there,
            "a city with no name",
        );
    }
}
