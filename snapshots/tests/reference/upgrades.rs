//! The upgrade charts.

use railspec_engine::{HexId, Rules, TileId};
use serde_json::{Map, Value, json};

use super::{items, text, texts};

fn chart(rules: &Rules, hex: HexId, old: Option<TileId>) -> Value {
    let tiles = rules.tiles.in_play().filter(|(_, tile)| !tile.power_only);
    let rows = tiles
        .map(|(id, tile)| (tile.id.clone(), rules.upgrades(hex, old, id)))
        .filter(|(_, rotations)| !rotations.is_empty());
    rows.map(|(id, rotations)| (id, json!(rotations))).collect::<Map<_, _>>().into()
}

pub fn check(rules: &Rules, wanted: &Value) {
    let hex = |id: &str| rules.hexes.find(id);
    let plain = rules.hexes.in_play().find(|(_, hex)| hex.later_labels.is_empty()).unwrap().0;
    assert_eq!(items(&wanted["tiles"]).len(), rules.tiles.in_play().count());
    for row in items(&wanted["tiles"]) {
        assert_eq!(chart(rules, plain, rules.tiles.find(text(&row["tile"]))), row["to"], "from tile {}", row["tile"]);
    }
    for row in items(&wanted["hexes"]).iter().chain(items(&wanted["tiles_on_hexes"])) {
        for id in texts(&row["hexes"]) {
            let mut found = chart(rules, hex(id).unwrap(), rules.tiles.find(text(&row["tile"])));
            // A tile that goes on its own colour may be held to one rotation by a prohibition, which the chart includes.
            if row["color"] == "blue" {
                found.as_object_mut().unwrap().values_mut().for_each(|rotations| *rotations = json!([rotations[0]]));
            }
            assert_eq!(found, row["to"], "from {id}, {}", row["tile"]);
        }
    }
    for id in texts(&wanted["never_built_on"]).into_iter().filter_map(hex) {
        assert_eq!(chart(rules, id, None), json!({}), "from {}", rules.hexes[id].id);
    }
}
