//! The map, the tiles and the market.

use std::collections::BTreeSet;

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

/// A file's letters run along one axis only, and start at `A`. Its numbers start at 1.
pub(super) fn grid(rules: &Rules) -> Grid {
    let (orientation, letters) = (rules.settings.orientation, rules.settings.letters);
    let is_usual = letters == if orientation == Orientation::Flat { Letters::Columns } else { Letters::Rows };
    let letters = if is_usual { Letters::Usual } else { letters };
    let grid = Grid { orientation, letters, shift: (0, 0), is_relabelled: false };
    let places = rules.hexes.in_play().filter_map(|(_, hex)| grid.place(&hex.id));
    let first = if orientation == Orientation::Flat { (0, 1) } else { (1, 0) };
    let shift = places.fold((0, 0), |(x, y), (column, row)| (x.max(first.0 - column), y.max(first.1 - row)));
    Grid { shift, is_relabelled: letters != Letters::Usual || shift != (0, 0), ..grid }
}

/// Adds the keys of `info` that print the name under the map, where it covers nothing.
pub(super) fn place_name(info: &mut Value, rules: &Rules, grid: Grid) {
    const SIDE: f64 = 86.6;
    let places = || rules.hexes.in_play().filter_map(|(_, hex)| grid.place(&hex.id));
    let columns = f64::from(places().map(|(column, _)| column + grid.shift.0).max().unwrap_or(0));
    let rows = f64::from(places().map(|(_, row)| row + grid.shift.1).max().unwrap_or(0));
    // On a flat map 18xx-maker swaps the axes, and with them what it calls width and height.
    let (extra, width, height) = if grid.orientation == Orientation::Flat {
        ("extraTotalWidth", SIDE * (1.5 * columns + 2.0), 75.0 * (rows + 1.0))
    } else {
        ("extraTotalHeight", 75.0 * (columns + 1.0), SIDE * (1.5 * rows + 2.0))
    };
    let size = (width / (0.7 * rules.name.chars().count().max(1) as f64)).min(120.0);
    (info["titleSize"], info[extra]) = (json!(size as i64), json!(size as i64 + 70));
    info["titleY"] = json!((height + size - 170.0) as i64);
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
            other_labels: tile.other_labels.split_whitespace().map(String::from).collect(),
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
        other_labels: hex.other_labels.split_whitespace().map(String::from).collect(),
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

/// What it costs to cross each border that is not free.
pub(super) fn border_costs(table: &Table, grid: Grid) -> Vec<Value> {
    let rules = &table.rules;
    let figures = rules.edges.iter().filter(|edge| rules.hexes[edge.hex].in_play).filter_map(|edge| {
        let border = Some(&rules.borders[edge.border?]).filter(|border| border.passable)?;
        let cost = Some(table.number(&border.cost)).filter(|&cost| cost > 0)?;
        let side = (edge.side + if grid.orientation == Orientation::Pointy { 5 } else { 0 }) % 6 + 1;
        let place = format!("{}s{side}", grid.coordinate(&rules.hexes[edge.hex].id));
        Some(json!({ "coord": place, "cost": cost, "circle": 16 }))
    });
    figures.collect()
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
    let pars: BTreeSet<_> = rules.par_cells().map(|(_, cell)| cell.price).collect();
    let kinds = borders(rules).map(|it| {
        (
            it.id.clone(),
            json!({ "name": it.name, "passable": it.passable, "cost": table.number(&it.cost), "eachSide": it.each_side }),
        )
    });
    json!({
        "type": if rows.len() == 1 { "1D" } else { "2D" },
        "market": if rows.len() == 1 { rows.remove(0) } else { rows.into() },
        "par": { "values": pars.into_iter().rev().collect::<Value>() },
        "legend": legend.collect::<Value>(),
        // The schema lets this part alone have keys of our own, so it also holds what the map has no place for.
        "railspec": {
            "swapAxes": (grid.letters != Letters::Usual).then_some(true),
            "shiftColumns": Some(grid.shift.0).filter(|&shift| shift > 0),
            "shiftRows": Some(grid.shift.1).filter(|&shift| shift > 0),
            "borders": kinds.collect::<Map<_, _>>(),
        },
    })
}
