//! The JSON outputs, held to their schemas by a real validator.

use jsonschema::Validator;
use railspec_compiler::{Checked, Files, TitleSource, compile, schemas};
use railspec_engine::{Family, Game, Setup, boom};
use railspec_snapshots::{whole_game, whole_game_of};
use serde_json::{Value, from_str, json};

fn bundled(name: &str) -> Checked {
    compile(&TitleSource::bundled(name).unwrap()).into_checked().unwrap()
}

fn title_json(checked: &Checked) -> Value {
    from_str(&checked.outputs().unwrap()["title.json"]).unwrap()
}

/// Every schema, by its path under `schemas/`.
fn all_schemas() -> Files {
    let boom = schemas(Family::Boom).into_iter().map(|(name, text)| (format!("boom/{name}"), text));
    schemas(Family::Eighteen).into_iter().chain(boom).collect()
}

fn validator(name: &str) -> Validator {
    jsonschema::validator_for(&from_str(&all_schemas()[&format!("{name}.schema.json")]).unwrap()).unwrap()
}

#[track_caller]
fn accepts(validator: &Validator, json: &Value) {
    if let Err(error) = validator.validate(json) {
        panic!("at {}: {error}", error.instance_path);
    }
}

/// Each damage replaces the value at a pointer, or with `null` removes it.
#[track_caller]
fn rejects(name: &str, sound: &Value, damages: &[(&str, Value)]) {
    let validator = validator(name);
    accepts(&validator, sound);
    for (pointer, value) in damages {
        let (mut damaged, (parent, key)) = (sound.clone(), pointer.rsplit_once('/').unwrap());
        let parent = damaged.pointer_mut(parent).unwrap().as_object_mut().unwrap();
        match value {
            Value::Null => parent.remove(key),
            value => parent.insert(key.into(), value.clone()),
        };
        assert!(!validator.is_valid(&damaged), "the {name} is still valid with {value} at {pointer}");
    }
}

#[test]
fn every_schema_and_each_of_its_types_has_a_description() {
    for (name, text) in all_schemas() {
        let schema: Value = from_str(&text).unwrap();
        assert!(schema["description"].is_string(), "{name}");
        for (ty, definition) in schema["$defs"].as_object().into_iter().flatten() {
            assert!(definition["description"].is_string(), "{ty} in {name}");
        }
    }
}

#[test]
fn every_title_is_valid() {
    let validator = validator("title");
    railspec_compiler::internal::bundled_in(Family::Eighteen)
        .into_iter()
        .for_each(|name| accepts(&validator, &title_json(&bundled(name))));
}

#[test]
fn a_damaged_title_is_not() {
    let damages = [
        ("/trains", Value::Null),
        ("/trains/0/cost", json!("eighty")),
        ("/companies/0/home", json!(7)),
        ("/tiles/0/color", json!("mauve")),
        ("/settings/no_such_setting", json!(true)),
    ];
    rejects("title", &title_json(&bundled("1870")), &damages);
}

#[test]
fn a_played_game_is_valid_and_a_damaged_one_is_not() {
    let checked = bundled("1870");
    let title = checked.title();
    let whole = whole_game(title, Setup { seed: 2, ..Setup::new(["Ann", "Bob", "Cy"]) });
    let [actions, states, events] = ["action", "state", "event"].map(validator);
    title.with_names(|| {
        let mut game = Game::paused(title, whole.setup().clone()).unwrap();
        for played in whole.save().actions {
            accepts(&actions, &json!(played.action));
            game.step(played.action).unwrap();
            if !played.automatic {
                accepts(&states, &json!(game.snapshot()));
            }
        }
        whole.log().iter().for_each(|event| accepts(&events, &json!(event)));

        let save = json!(whole.save());
        let action = [("/by", Value::Null), ("/play/type", json!("steal")), ("/play/bribe", json!(5))];
        rejects("action", &save["actions"][0]["action"], &action);
        rejects("save", &save, &[("/format", json!("one")), ("/actions/0/action/by", json!({ "player": -1 }))]);
        rejects("state", &json!(whole.snapshot()), &[("/players/0/cash", json!("lots")), ("/phase", Value::Null)]);
        rejects("event", &json!(whole.log()[0]), &[("/type", json!("derailed")), ("/type", Value::Null)]);
    });
}

#[test]
fn a_title_and_a_game_of_the_family_boom_are_valid_under_its_own_schemas() {
    let checked = bundled("railway-boom");
    let (title, json) = (checked.title(), title_json(&checked));
    rejects("boom/title", &json, &[("/cards", Value::Null), ("/trains", json!([])), ("/settings/bank", json!(1))]);
    assert!(!validator("title").is_valid(&json));
    let whole = whole_game_of::<boom::Rules>(title, boom::Setup { seed: 2, ..boom::Setup::new(["Ann", "Bob", "Cy"]) });
    let [states, events] = ["boom/state", "boom/event"].map(validator);
    title.with_names(|| {
        let mut game = boom::Game::paused(title, whole.setup().clone()).unwrap();
        for played in whole.save().actions {
            game.step(played.action).unwrap();
            accepts(&states, &json!(game.snapshot()));
        }
        whole.log().iter().for_each(|event| accepts(&events, &json!(event)));
        let save = json!(whole.save());
        rejects("boom/action", &save["actions"][0]["action"], &[("/by", json!({ "company": "NR" }))]);
        rejects("boom/save", &save, &[("/actions/0/action/play/type", json!("sell"))]);
    });
}

#[test]
fn a_schema_has_no_type_of_the_other_family() {
    for (name, text) in all_schemas() {
        let foreign = if name.starts_with("boom/") { ["CompanyId", "TileId"] } else { ["ResourceId", "DeckId"] };
        assert!(foreign.iter().all(|id| !text.contains(id)), "{name}");
    }
}

#[test]
fn a_title_whose_example_or_claim_fails_gives_no_files() {
    let more = "example \"E\" { players Ann Bob; expect Ann.cash == 1 }\nclaim \"C\" { source \"S\"; expect 1 == 2 }";
    let text = format!("{}{more}", railspec_compiler::internal::SAMPLE);
    let checked = compile(&TitleSource::from_texts([("t.rail", text.as_str())])).into_checked().unwrap();
    assert_eq!(checked.outputs().unwrap_err().to_string(), "1 example and 1 claim failed");
}
