//! The calls for frontends, through JSON as another language makes them.

mod client;
mod deals;
mod finance;
mod own_rules;
mod saves;
mod seats;

use std::collections::HashSet;

use client::Client;
use railspec_compiler::internal::bundled_title;
use railspec_compiler::{TitleSource, schemas};
use serde_json::{Value, from_str, json};

/// The Santa Fe is about to lay track from Topeka, and has a 2-train.
fn santa_fe() -> Value {
    let atsf = json!({ "company": "ATSF" });
    json!([
        { "type": "price", "company": "ATSF", "par": 82, "cell": { "row": 2, "column": 6 } },
        { "type": "shares", "holder": { "player": 1 }, "company": "ATSF", "shares": 6 },
        { "type": "cash", "holder": atsf, "amount": 100 },
        { "type": "train", "holder": atsf, "train": "2" },
        { "type": "tile", "hex": "B9", "tile": "57", "rotation": 1 },
        { "type": "turn", "by": atsf },
    ])
}

#[test]
fn every_choice_is_legal_and_told_apart_and_every_answer_fits_its_schema() {
    for name in TitleSource::bundled_names() {
        let title = bundled_title(name).unwrap();
        let schema =
            |name: &str| jsonschema::validator_for(&from_str(&schemas(title.settings.family)[name]).unwrap()).unwrap();
        let (calls, answers) = (schema("call.schema.json"), schema("answers.schema.json"));
        let mut client = Client::started(&title, json!([]));
        let mut ask = |call: Value| {
            assert!(calls.is_valid(&call), "{call}");
            let (word, answer) = (call["call"].as_str().unwrap().to_owned(), client.ask(call));
            let wrapped = json!({ word: answer });
            let mut errors = answers.iter_errors(&wrapped).filter(|it| !it.instance_path.as_str().is_empty());
            assert!(errors.next().is_none(), "{name}: {wrapped}");
            answer
        };
        ask(json!({ "call": "about" }));
        for turn in 0..240 {
            let player = ask(json!({ "call": "status" }))["player"].clone();
            if player.is_null() {
                break;
            } else if turn % 8 == 0 {
                let (screen, mut labels) = (ask(json!({ "call": "screen", "player": player })), HashSet::new());
                for choice in screen["choices"].as_array().unwrap() {
                    let verdict = ask(json!({ "call": "check", "action": choice["action"], "player": player }));
                    assert_eq!(verdict, json!({ "cost": choice["cost"], "refusal": null }), "{name}: {choice}");
                    assert!(labels.insert(choice["label"].to_string()), "{name}: two choices are {}", choice["label"]);
                }
                assert!(!labels.is_empty(), "{name}: {screen}");
                ask(json!({ "call": "state", "player": player }));
            }
            let action = ask(json!({ "call": "suggest" }));
            ask(json!({ "call": "apply", "action": action, "player": player }));
        }
        for picture in ask(json!({ "call": "screen" }))["pictures"].as_array().unwrap() {
            assert!(ask(json!({ "call": "draw", "picture": picture["id"] })).as_str().unwrap().ends_with("</svg>\n"));
        }
    }
}

#[test]
fn a_frontend_can_price_a_lay_and_a_route_and_hear_why_not() {
    let title = bundled_title("1870").unwrap();
    let mut client = Client::started(&title, santa_fe());
    assert_eq!(client.get("status")["prompt"], "ATSF (Bob): Lay track");
    let lay = |hex| json!({ "by": { "company": "ATSF" }, "play": { "type": "lay", "hex": hex, "tile": "57", "rotation": 1 } });
    assert_eq!(client.ask(json!({ "call": "check", "action": lay("B11") }))["cost"], 40);
    assert_eq!(client.ask(json!({ "call": "check", "action": lay("D5") }))["refusal"]["code"], "reach");
    assert!(client.refusal(json!({ "call": "apply", "action": lay("B11"), "player": 0 })).starts_with("not_your_turn"));

    let before = client.get("state");
    let trial = client.ask(json!({ "call": "draw", "picture": "map", "after": lay("B11") }));
    assert!(trial != client.ask(json!({ "call": "draw", "picture": "map" })) && client.get("state") == before);
    client.ask(json!({ "call": "apply", "action": lay("B11"), "player": 1 }));

    let price = |to| {
        let routes = json!([{ "train": "2", "path": [{ "hex": "B9", "stop": 0 }, { "hex": to, "stop": 0 }] }]);
        json!({ "call": "price_routes", "company": "ATSF", "routes": routes })
    };
    assert_eq!(client.ask(price("B11")), json!([{ "revenue": 40, "bonuses": [], "uncounted": [] }]));
    assert!(client.refusal(price("B7")).starts_with("broken_route"));
    assert_eq!(client.ask(json!({ "call": "best_routes", "company": "ATSF" }))["revenue"], 40);
}

#[test]
fn an_amount_sets_the_price() {
    let title = bundled_title("1870").unwrap();
    let mut client = Client::started(&title, json!([]));
    let choices = client.get("choices");
    let bid = choices.as_array().unwrap().iter().find(|it| it["action"]["play"]["private"] == "MRBC").unwrap();
    assert_eq!([&bid["prices"]["min"], &bid["prices"]["max"]], [45, 700]);
    assert!(
        client.refusal(json!({ "call": "apply", "action": bid["action"], "price": 44 })).starts_with("wrong_price")
    );
    let lines = client.ask(json!({ "call": "apply", "action": bid["action"], "price": 60 }));
    assert_eq!(lines[0]["text"], "Ann bids $60 on Mississippi River Bridge Company");
}

#[test]
fn a_draft_is_a_secret_from_the_other_players() {
    let title = bundled_title("1846").unwrap();
    let mut client = Client::started(&title, json!([]));
    let (status, mut seen) = (client.get("status"), Vec::new());
    let (drafter, other) = (status["player"].as_u64().unwrap(), (status["player"].as_u64().unwrap() + 1) % 3);
    assert!(status["secret"] == true && client.get("choices") == json!([]));
    let choices = client.ask(json!({ "call": "choices", "player": drafter }));
    let privates = choices.as_array().unwrap().iter().filter(|it| it["action"]["play"]["card"]["private"].is_string());
    // Whichever card he keeps, an onlooker and the player who drafts last see the same.
    for choice in privates.take(2) {
        client.ask(json!({ "call": "apply", "action": choice["action"] }));
        let mut look = |player: Value| {
            ["screen", "state", "log"].map(|call| client.ask(json!({ "call": call, "player": player })))
        };
        seen.push([look(json!(null)), look(json!(other)), look(json!(drafter))]);
        client.get("undo");
    }
    assert!(seen[0][..2] == seen[1][..2] && (0..3).all(|call| seen[0][2][call] != seen[1][2][call]));
}
