//! Hexes and tiles. Both sides are put into one plain wording, so that a difference is easy to read.

use std::collections::BTreeSet;

use railspec_engine::formula::Scope;
use railspec_engine::model::{Color, Layout, TerrainCost};
use railspec_engine::{Game, HexId, Rules};
use serde_json::{Value, json};

use super::{items, text, texts};

type Wording = BTreeSet<String>;

pub fn check(game: &Game, facts: &Value, standard_tiles: &Value) {
    let rules = game.rules();
    assert_eq!(rules.tiles.in_play().count(), items(&facts["tile_manifest"]).len());
    for entry in items(&facts["tile_manifest"]) {
        let id = rules.tiles.find(text(&entry["id"])).unwrap();
        let catalogue = if entry["defined_in"] == "title" { &facts["title_tiles"] } else { &standard_tiles["tiles"] };
        let (tile, fact) = (&rules.tiles[id], items(catalogue).iter().find(|it| it["id"] == entry["id"]).unwrap());
        assert_eq!(
            game.view().tiles_left(id).map_or(json!("unlimited"), Value::from),
            entry["count"],
            "tile {}",
            tile.id
        );
        assert_eq!(ours(rules, tile.color, &tile.label, &tile.layout, &tile.terrain), theirs(fact), "tile {}", tile.id);
        assert_eq!(tile.power_only, fact["ability_only"] == true, "tile {}", tile.id);
    }
    let hexes = items(&facts["map"]["hexes"]);
    assert_eq!(rules.hexes.in_play().count(), hexes.len());
    for fact in hexes {
        hex(game, rules.hexes.find(text(&fact["id"])).unwrap(), fact);
    }
}

fn hex(game: &Game, id: HexId, fact: &Value) {
    let rules = game.rules();
    let hex = &rules.hexes[id];
    assert!(
        hex.in_play && (hex.name == text(&fact["name"]) || fact["name"].is_null() && hex.name == hex.area),
        "{}",
        hex.id
    );
    let (mut found, mut wanted) = (ours(rules, hex.color, &hex.label, &hex.layout, &hex.terrain), theirs(fact));
    found.extend(hex.later_labels.iter().map(|(color, label)| format!("from {}: {label}", color.word())));
    wanted.extend(
        items(&fact["future_labels"]).iter().map(|it| format!("from {}: {}", text(&it["color"]), text(&it["label"]))),
    );
    for edge in &rules.edges {
        let beyond = rules.neighbour(edge.hex, edge.side).filter(|_| rules.hexes[edge.hex].in_play);
        let side = if edge.hex == id && beyond.is_some() {
            Some(edge.side)
        } else {
            (beyond == Some(id)).then_some((edge.side + 3) % 6)
        };
        let border = &rules.borders[edge.border.unwrap()];
        let cost = border.passable.then(|| border.cost.get(game.view(), &Scope::EMPTY));
        found.extend(side.map(|side| format!("border {side}: {}", json!(cost))));
    }
    let borders = items(&fact["borders"]).iter().filter(|it| it["kind"] != "cosmetic");
    let inland = borders.filter(|it| rules.neighbour(id, it["edge"].as_u64().unwrap() as u8).is_some());
    wanted.extend(inland.map(|it| format!("border {}: {}", it["edge"], it["cost"])));
    if let Some(banks) = &hex.barrier {
        let bank_of = |side: u8| {
            json!((0..6).filter(|other| banks.bank.contains(other) == banks.bank.contains(&side)).collect::<Vec<u8>>())
        };
        found.extend((0..6).map(|side| format!("bank {}", bank_of(side))));
        found.extend(banks.stops_with.map(|side| format!("stops on {}", bank_of(side))));
    }
    for river in items(&fact["partitions"]).iter().filter(|it| it["kind"] == "water") {
        wanted.extend(items(&river["sides"]).iter().map(|bank| format!("bank {bank}")));
        wanted.extend(river.get("only_side").map(|bank| format!("stops on {bank}")));
    }
    assert_eq!(found, wanted, "hex {}", hex.id);
    // A group of one stop, named after its hex, keeps no route from anything.
    let is_alone =
        |stop: &Value| stop["groups"] == json!([fact["name"]]) && hex.area.is_empty() && hex.layout.stops.len() == 1;
    let grouped = items(&fact["stops"]).iter().any(|stop| stop["groups"].is_array() && !is_alone(stop));
    let joined = items(&fact["borders"]).iter().any(|border| border["kind"] == "cosmetic")
        && items(&fact["stops"]).len() == 1
        && fact["paths"].is_array();
    assert_eq!(!(hex.area.is_empty() && hex.group.is_empty()), grouped || joined, "the area of {}", hex.id);
    for (_, company) in
        rules.companies.in_play().filter(|(_, company)| company.home == Some(id) && hex.layout.stops.len() > 1)
    {
        let reserved = items(&fact["reservations"]).iter().find(|it| it["company"] == company.id);
        assert_eq!(
            company.home_city,
            reserved.and_then(|it| it["stop"].as_i64()).map(|stop| stop + 1),
            "{}",
            company.id
        );
    }
}

fn path(a: &str, b: &str) -> String {
    format!("path {} {}", a.min(b), a.max(b))
}

fn ours(rules: &Rules, color: Color, label: &str, layout: &Layout, terrain: &TerrainCost) -> Wording {
    let kinds: Vec<_> = terrain.kinds.iter().map(|&kind| rules.terrains[kind].id.as_str()).collect();
    let mut wording =
        Wording::from([format!("{} {label}", color.word()), format!("terrain {} {kinds:?}", terrain.cost)]);
    for (index, stop) in layout.stops.iter().enumerate() {
        let by_color = stop.by_color.iter().map(|(color, value)| (color.word(), *value));
        let values: Vec<_> = by_color.chain(stop.by_train.iter().map(|&(_, value)| ("diesel", value))).collect();
        wording.insert(format!("s{index} {} {} {values:?} slots {}", stop.kind.word(), stop.value, stop.slots));
        wording.extend(stop.sides.iter().map(|side| path(&format!("e{side}"), &format!("s{index}"))));
    }
    wording.extend(layout.track.iter().map(|(a, b)| path(&format!("e{a}"), &format!("e{b}"))));
    wording.extend(layout.links.iter().map(|(a, b)| path(&format!("s{a}"), &format!("s{b}"))));
    wording.extend(layout.stubs.iter().map(|side| path(&format!("e{side}"), "j")));
    wording
}

fn theirs(fact: &Value) -> Wording {
    let terrain = &fact["terrain"][0];
    let terrain = format!("terrain {} {:?}", terrain["cost"].as_i64().unwrap_or(0), texts(&terrain["kinds"]));
    let mut wording = Wording::from([format!("{} {}", text(&fact["color"]), text(&fact["label"])), terrain]);
    for (index, stop) in items(&fact["stops"]).iter().enumerate() {
        let mut values: Vec<_> = stop["revenue"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(key, value)| (key.as_str(), value.as_i64().unwrap()))
            .collect();
        let mut value = stop["revenue"].as_i64().unwrap_or(0);
        if !values.is_empty() && values.iter().all(|&(_, other)| other == values[0].1) {
            value = values.drain(..).next().unwrap().1;
        }
        let kind = if fact["color"] == "red" { "offboard" } else { text(&stop["kind"]) };
        wording.insert(format!("s{index} {kind} {value} {values:?} slots {}", stop["slots"].as_i64().unwrap_or(0)));
    }
    wording.extend(items(&fact["paths"]).iter().map(|it| path(text(&it["a"]), text(&it["b"]))));
    wording
}
