//! The map, the tiles and the market.

use railspec_engine::model::{Hex, Letters, Orientation, StopKind};
use railspec_engine::{HexId, Rules, ZoneId};
use serde_json::{Map, Value, json};

use super::picture::exact_picture;
use super::{Table, amount, text};
use crate::catalogue::CATALOGUE;
use crate::drawing::Setting;
use crate::face::Face;
use crate::grid::Grid;
use crate::palette::Palette;

/// A file's letters run along one axis only, and start at `A`.
pub(super) fn grid(rules: &Rules) -> Grid {
    let (orientation, letters) = (rules.settings.orientation, rules.settings.letters);
    let is_usual = letters == if orientation == Orientation::Flat { Letters::Columns } else { Letters::Rows };
    let grid =
        Grid { orientation, letters: [if is_usual { Letters::Usual } else { letters }, Letters::Usual], shift: (0, 0) };
    let places = rules.hexes.in_play().filter_map(|(_, hex)| grid.place(&hex.id));
    Grid { shift: places.fold((0, 0), |(x, y), (column, row)| (x.max(-column), y.max(-row))), ..grid }
}

fn draw(rules: &Rules, face: &Face, is_pointy: bool) -> Value {
    let trains: Vec<_> = rules.trains.in_play().map(|(_, train)| train.id.clone()).collect();
    exact_picture(face, Setting { palette: Palette(&Value::Null), is_pointy, trains: &trains }).into()
}

pub(super) fn tiles(table: &Table) -> Map<String, Value> {
    let (rules, catalogue) = (&table.rules, &*CATALOGUE);
    let tiles = rules.tiles.in_play().filter(|(_, tile)| table.number(&tile.count) > 0).map(|(_, tile)| {
        let (name, label) = (tile.name.clone(), tile.label.clone());
        let face = Face {
            name,
            label,
            color: tile.color,
            power_only: tile.power_only,
            ..Face::of(rules, &tile.layout, &tile.terrain)
        };
        let count = amount(table.number(&tile.count));
        // `14_CZ` is not what 18xx-maker calls its `14|CZ`.
        let is_listed = !tile.id.contains('_')
            && catalogue.get(&tile.id).is_some_and(|(its, lost)| *its == face && lost.is_empty());
        if is_listed && count.is_number() {
            return (tile.id.clone(), count);
        }
        let mut drawn = if is_listed { json!({}) } else { draw(rules, &face, false) };
        (drawn["print"], drawn["quantity"]) = (json!(count.is_string().then_some(8)), count);
        (tile.id.clone(), drawn)
    });
    tiles.collect()
}

pub(super) fn hexes(rules: &Rules, grid: Grid) -> Vec<Value> {
    let mut groups: Vec<(Value, Vec<String>)> = Vec::new();
    for (id, hex) in rules.hexes.in_play() {
        let (drawn, coordinate) = (drawn_hex(rules, id, hex), grid.coordinate(&hex.id));
        match groups.iter_mut().find(|(known, _)| *known == drawn) {
            Some((_, coordinates)) => coordinates.push(coordinate),
            None => groups.push((drawn, vec![coordinate])),
        }
    }
    let entry = |(mut drawn, coordinates): (Value, Vec<String>)| {
        drawn["hexes"] = coordinates.into();
        drawn
    };
    groups.into_iter().map(entry).collect()
}

fn push(owner: &mut Value, key: &str, item: Value) {
    match &mut owner[key] {
        Value::Array(items) => items.push(item),
        other => *other = json!([item]),
    }
}

fn drawn_hex(rules: &Rules, id: HexId, hex: &Hex) -> Value {
    let face = Face {
        name: hex.name.clone(),
        color: hex.color,
        label: hex.label.clone(),
        later_labels: hex.later_labels.clone(),
        area: hex.area.clone(),
        group: hex.group.clone(),
        ..Face::of(rules, &hex.layout, &hex.terrain)
    };
    let is_pointy = rules.settings.orientation == Orientation::Pointy;
    let mut drawn = draw(rules, &face, is_pointy);
    let cities: Vec<_> =
        (1..).zip(&face.stops).filter(|(_, stop)| stop.kind == StopKind::City).map(|(at, _)| at).collect();
    for (_, company) in rules.companies.in_play() {
        let corner = |drawn: &Value| 270 - 60 * (drawn["tokens"].as_array().map_or(0, Vec::len) % 5);
        let token = |drawn: &Value, is_goal: bool| json!({ "company": company.id, "destination": is_goal.then_some(true), "angle": corner(drawn), "percent": 0.7 });
        if company.home == Some(id) {
            let city = cities.iter().position(|&at| company.home_city.map_or(cities.len() == 1, |home| home == at));
            match (city, token(&drawn, false)) {
                (Some(city), _) => push(&mut drawn["cities"][city], "companies", json!(company.id)),
                (None, token) => push(&mut drawn, "tokens", token),
            }
        }
        if company.destination == Some(id) {
            let token = token(&drawn, true);
            push(&mut drawn, "tokens", token);
        }
    }
    for side in 0..6 {
        let ends = [Some((id, side)), rules.neighbour(id, side).map(|next| (next, (side + 3) % 6))];
        let edge = rules.edges.iter().rfind(|edge| ends.contains(&Some((edge.hex, edge.side))));
        if let Some(border) = edge.and_then(|edge| edge.border).map(|border| &rules.borders[border]) {
            let side = (side + if is_pointy { 5 } else { 0 }) % 6 + 1;
            push(
                &mut drawn,
                "borders",
                json!({ "side": side, "color": border.id, "dashed": border.passable.then_some(true) }),
            );
        }
    }
    drawn
}

fn borders(rules: &Rules) -> impl Iterator<Item = &railspec_engine::model::Border> {
    let used = rules.borders.in_play().filter(|&(id, _)| rules.edges.iter().any(|edge| edge.border == Some(id)));
    used.map(|(_, border)| border)
}

/// A border is drawn in a colour that has the name of its kind.
pub(super) fn colors(rules: &Rules) -> Map<String, Value> {
    borders(rules)
        .map(|border| (border.id.clone(), json!(if border.passable { "#8a5a2b" } else { "#000000" })))
        .collect()
}

pub(super) fn stock(table: &Table, grid: Grid) -> Value {
    let rules = &table.rules;
    let is_used = |zone| rules.cells().any(|(_, cell)| cell.zone == Some(zone));
    let zones: Vec<ZoneId> = rules.zones.in_play().map(|(id, _)| id).filter(|&id| is_used(id)).collect();
    let cell = |cell: &Option<railspec_engine::model::MarketCell>| match cell.map(|cell| (cell.price, cell.zone)) {
        None => Value::Null,
        Some((price, None)) => price.into(),
        Some((price, Some(zone))) => {
            json!({ "value": price, "legend": zones.iter().position(|&it| it == zone), "par": rules.zones[zone].par.then_some(true) })
        }
    };
    let mut rows: Vec<Value> = rules.market.iter().map(|row| row.iter().map(cell).collect()).collect();
    let legend = zones.iter().map(|&zone| &rules.zones[zone]).map(|zone| {
        let flags = [
            ("par", zone.par),
            ("closes", zone.closes),
            ("uncounted", zone.uncounted),
            ("any_holding", zone.any_holding),
            ("buy_several", zone.buy_several),
            ("beyond_ledge", zone.beyond_ledge),
        ];
        let stated: Value = flags.into_iter().filter(|&(_, holds)| holds).map(|(rule, _)| rule).collect();
        json!({ "color": text(&zone.color.0), "description": zone.name, "id": zone.id, "rules": stated })
    });
    let kinds = borders(rules).map(|it| {
        (
            it.id.clone(),
            json!({ "name": it.name, "passable": it.passable, "cost": it.cost.constant(), "eachSide": it.each_side }),
        )
    });
    json!({
        "type": if rows.len() == 1 { "1D" } else { "2D" },
        "market": if rows.len() == 1 { rows.remove(0) } else { rows.into() },
        "legend": legend.collect::<Value>(),
        // The schema lets this part alone have keys of our own, so it also holds what the map has no place for.
        "railspec": {
            "swapAxes": (grid.letters[0] != Letters::Usual).then_some(true),
            "shiftColumns": Some(grid.shift.0).filter(|&shift| shift > 0),
            "shiftRows": Some(grid.shift.1).filter(|&shift| shift > 0),
            "borders": kinds.collect::<Map<_, _>>(),
        },
    })
}
