//! A name is on the hex of its city.

use railspec_engine::HexId;
use railspec_engine::model::{Color, Hex, StopKind};

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// Boards often print a name across the hex next to its city. An empty hex may have a name, and a city may lack
    /// one, but the two side by side suggest that the name is on the wrong hex. So does one name on two stops that do not touch.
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
    let named = |hex: &Hex| !hex.name.is_empty() && !hex.layout.stops.is_empty();
    for (id, hex) in
        game.hexes.in_play().filter(|(_, hex)| named(hex) && !matches!(hex.color, Color::Red | Color::Blue))
    {
        let namesakes: Vec<_> =
            game.hexes.in_play().filter(|&(other, it)| other != id && named(it) && it.name == hex.name).collect();
        let [(other, its)] = namesakes[..] else { continue };
        let is_one_place =
            !hex.area.is_empty() && hex.area == its.area || (0..6).any(|side| game.neighbour(id, side) == Some(other));
        if !is_one_place && (other < id || its.color == Color::Red) {
            let (here, there) = (check.field(id, "name"), check.field(other, "name"));
            let message = format!("{} and {} are both called {}", its.id, hex.id, hex.name);
            check.flag(row(id), here, message, "compare both names with the board").beside("this", there, "and this");
        }
    }
}
