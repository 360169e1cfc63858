//! Holds every title to the component facts and upgrade charts of 18xx.games, since a replay cannot see a fact that
//! no game touches.

mod board;
mod components;
mod runs;
mod upgrades;

use std::path::Path;

use railspec_compiler::{TitleSource, compile};
use railspec_engine::model::Title;
use railspec_engine::{Game, Setup};
use serde_json::Value;

fn read(path: &str) -> Option<Value> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/reference");
    assert!(folder.is_dir(), "there is no reference data at {}", folder.display());
    Some(serde_json::from_str(&std::fs::read_to_string(folder.join(path)).ok()?).unwrap())
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

fn texts(value: &Value) -> Vec<&str> {
    items(value).iter().map(text).collect()
}

/// Each bundled title, with its folder's name and its facts.
fn titles() -> Vec<(&'static str, Title, Value)> {
    let load = |name| {
        let title = compile(&TitleSource::bundled(name).unwrap()).into_checked().unwrap().title().clone();
        (name, title, read(&format!("{name}/facts.json")).unwrap())
    };
    let names = railspec_compiler::internal::bundled_in(railspec_engine::Family::Eighteen).into_iter();
    names.filter(|name| read(&format!("{name}/facts.json")).is_some()).map(load).collect()
}

fn game(title: &Title, players: usize, option: Option<&str>) -> Game {
    let options =
        option.map(|id| title.options.find(id).unwrap_or_else(|| panic!("no option {id}"))).into_iter().collect();
    Game::paused(title, Setup { options, ..Setup::new((0..players).map(|seat| seat.to_string())) }).unwrap()
}

/// The facts of one variant: the main lists, with what its option, player count and scenario change.
fn facts_of(all: &Value, players: usize, option: Option<&Value>) -> Value {
    let mut facts = all.clone();
    let by_count = items(&all["by_player_count"]).iter().find(|entry| entry["players"] == players);
    let replaces_privates = option.is_some_and(|option| option["changes"]["privates"].is_array());
    for changes in
        by_count.filter(|_| !replaces_privates).into_iter().chain(option).filter_map(|it| it["changes"].as_object())
    {
        for (key, change) in changes {
            match key.as_str() {
                "rules" => {}
                "tile_manifest" => items(change).iter().for_each(|tile| replace_by_id(&mut facts[key], tile)),
                "market_cells" => items(change).iter().for_each(|cell| {
                    let at = |key: &str| cell[key].as_u64().unwrap() as usize;
                    facts["market"]["rows"][at("row")][at("col")] = cell.clone();
                }),
                _ => facts[key] = change.clone(),
            }
        }
    }
    keep(&mut facts["privates"], |private| private["min_players"].as_u64().is_none_or(|least| least <= players as u64));
    let chosen = option.map_or(&Value::Null, |option| &option["id"]);
    if let Some(scenario) =
        items(&all["scenarios"]).iter().find(|it| it["players"] == players && it["optional_rule"] == *chosen)
    {
        apply_scenario(&mut facts, scenario, &all["other_maps"][text(&scenario["map"])]);
    }
    facts
}

fn apply_scenario(facts: &mut Value, scenario: &Value, map: &Value) {
    let players = scenario["players"].to_string();
    for key in ["starting_cash", "cert_limit"] {
        facts[key] = serde_json::json!({ &players: scenario[key] });
    }
    for train in facts["trains"].as_array_mut().unwrap() {
        train["count"] = scenario["train_counts"][text(&train["name"])].clone();
    }
    let listed = |list: &Value, row: &Value| items(list).contains(&row["id"]);
    keep(&mut facts["companies"], |it| {
        listed(&scenario["companies"], it) || listed(&scenario["one_more_company_from"], it)
    });
    keep(&mut facts["privates"], |it| listed(&scenario["privates"], it));
    keep(&mut facts["tile_manifest"], |it| !listed(&scenario["tiles_removed"], it));
    keep(&mut facts["map"]["hexes"], |it| !listed(&map["hexes_removed"], it));
    items(&map["hexes_replaced_or_added"]).iter().for_each(|hex| replace_by_id(&mut facts["map"]["hexes"], hex));
}

fn keep(list: &mut Value, wanted: impl Fn(&Value) -> bool) {
    list.as_array_mut().unwrap().retain(wanted);
}

fn replace_by_id(list: &mut Value, row: &Value) {
    keep(list, |old| old["id"] != row["id"]);
    list.as_array_mut().unwrap().push(row.clone());
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn every_variant_matches_its_facts() {
    let standard_tiles = read("tiles.json").unwrap();
    for (name, title, all) in titles() {
        let count = |end: &str| all["players"][end].as_u64().unwrap() as usize;
        assert_eq!(title.players.in_play().count(), count("max") - count("min") + 1, "{name}");
        assert_eq!(
            (text(&all["title"]), text(&all["designer"])),
            (title.name.as_str(), title.settings.designer.as_str())
        );
        assert_eq!(all["currency"], title.settings.currency, "{name}");
        for players in count("min")..=count("max") {
            let options =
                items(&all["optional_rules"]).iter().filter(|it| it["players"].is_null() || it["players"] == players);
            for option in options.map(Some).chain([None]) {
                let id = option.map(|option| text(&option["id"]));
                println!("{name}, {players} players, {id:?}");
                let (game, facts) = (game(&title, players, id), facts_of(&all, players, option));
                components::check(&game, &facts);
                board::check(&game, &facts, &standard_tiles);
            }
        }
    }
}

#[test]
#[ignore = "needs the reference data in ../shared"]
fn upgrades_follow_from_track() {
    for (name, title, facts) in titles() {
        println!("{name}");
        // The charts have every tile of any variant.
        let option = items(&facts["optional_rules"])
            .iter()
            .find(|it| it["changes"]["tile_manifest"][0]["defined_in"] == "title");
        let game = game(&title, facts["players"]["max"].as_u64().unwrap() as usize, option.map(|it| text(&it["id"])));
        upgrades::check(game.rules(), &read(&format!("{name}/upgrades.json")).unwrap());
    }
}
