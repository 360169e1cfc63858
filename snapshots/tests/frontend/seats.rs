//! A seat, as a client that sends every call in every form.

use railspec_compiler::internal::bundled_title;
use railspec_compiler::schemas;
use railspec_engine::Family;
use serde_json::{Value, from_str, json};

use super::client::Client;
use super::deals::{buying_trains, train_for};

fn send(host: &mut Client, seat: u64, message: &str) -> Value {
    from_str(host.ask(json!({ "call": "seat", "player": seat, "message": message })).as_str().unwrap()).unwrap()
}

fn code(host: &mut Client, seat: u64, call: &Value) -> String {
    send(host, seat, &call.to_string())["error"]["code"].as_str().unwrap_or("ok").into()
}

fn call_schema() -> Value {
    from_str(&schemas(Family::Eighteen)["call.schema.json"]).unwrap()
}

/// One call of each kind, with the code that a seat answers if it is not that player's turn.
fn every_call(save: &Value, action: &Value, company: &str) -> Vec<(Value, &'static str)> {
    let host_only = [
        json!({ "call": "about" }),
        json!({ "call": "start", "setup": { "players": ["A", "B", "C"] } }),
        json!({ "call": "load", "save": save }),
        json!({ "call": "save" }),
        json!({ "call": "undo" }),
        json!({ "call": "suggest" }),
        json!({ "call": "seat", "player": 0, "message": "{\"call\":\"state\"}" }),
        json!({ "call": "draw", "picture": "map", "after": action }),
    ];
    let views =
        ["status", "screen", "choices", "state", "log", "proposal", "result"].map(|call| json!({ "call": call }));
    let questions = [
        json!({ "call": "draw", "picture": "map" }),
        json!({ "call": "check", "action": action }),
        json!({ "call": "best_routes", "company": company }),
        json!({ "call": "price_routes", "company": company, "routes": [] }),
        json!({ "call": "next_legs", "company": company, "routes": [] }),
        json!({ "call": "draw_routes", "routes": [] }),
        json!({ "call": "map" }),
        json!({ "call": "look", "subject": "market" }),
    ];
    let mut calls: Vec<_> = host_only.into_iter().map(|call| (call, "host_only")).collect();
    calls.extend(views.into_iter().chain(questions).map(|call| (call, "ok")));
    calls.extend(["apply", "preview"].map(|call| (json!({ "call": call, "action": action }), "not_your_turn")));
    calls.extend(["accept", "decline"].map(|call| (json!({ "call": call }), "no_proposal")));
    calls
}

#[test]
fn no_call_lets_a_seat_act_for_another_or_for_the_host() {
    let title = bundled_title("1870").unwrap();
    let mut host = Client::started(&title, buying_trains());
    let save = host.get("save");
    let calls = every_call(&save, &train_for(1), "MP");
    for kind in call_schema()["oneOf"].as_array().unwrap() {
        let name = &kind["properties"]["call"]["const"];
        assert!(calls.iter().any(|(call, _)| call["call"] == *name), "this test does not send {name}");
    }
    for (mut call, expected) in calls {
        assert_eq!(code(&mut host, 2, &call), expected, "{call}");
        call["player"] = 0.into();
        assert!(["wrong_seat", "host_only", "bad_call"].contains(&code(&mut host, 2, &call).as_str()), "{call}");
    }
    assert_eq!(host.get("save"), save);
}

#[test]
fn a_seat_learns_nothing_of_anothers_secret() {
    let title = bundled_title("1846").unwrap();
    let mut host = Client::started(&title, json!([]));
    let drafter = host.get("status")["player"].as_u64().unwrap();
    let (other, mut seen) = ((drafter + 1) % 3, Vec::new());
    let choices = send(&mut host, drafter, r#"{"call":"choices"}"#)["ok"].clone();
    let keeps: Vec<_> = choices.as_array().unwrap().iter().map(|choice| choice["action"].clone()).collect();
    for keep in &keeps {
        let made = send(&mut host, drafter, &json!({ "call": "apply", "action": keep }).to_string());
        let own_log = send(&mut host, drafter, r#"{"call":"log"}"#)["ok"].clone();
        assert_eq!(own_log.as_array().unwrap().last().unwrap()["secret"], true);
        let calls = keeps.iter().flat_map(|guess| every_call(&json!(""), guess, "IC"));
        let answers: Vec<_> = calls.map(|(call, _)| send(&mut host, other, &call.to_string())).collect();
        // What `apply` answers can be sent on to everybody.
        seen.push((made, answers));
        host.get("undo");
    }
    assert!(seen.len() > 2 && seen.iter().all(|it| *it == seen[0]));
}

#[test]
fn a_seat_cannot_end_the_game_alone() {
    let title = bundled_title("1870").unwrap();
    let mut host = Client::started(&title, json!([]));
    let ending =
        |seat| json!({ "call": "apply", "action": { "by": { "player": seat }, "play": { "type": "end_game" } } });
    let [accept, decline] = ["accept", "decline"].map(|call| json!({ "call": call }));
    let script = [
        (2, ending(0), "not_your_turn"),
        (2, ending(2), "ok"),
        (2, accept.clone(), "not_your_turn"),
        (0, accept.clone(), "ok"),
        (0, accept.clone(), "not_your_turn"),
        (1, decline, "ok"),
        (2, ending(2), "declined"),
        (1, ending(1), "ok"),
        (2, accept.clone(), "ok"),
    ];
    for (seat, call, expected) in script {
        assert_eq!(code(&mut host, seat, &call), expected, "{seat}: {call}");
        assert_eq!(host.get("result"), Value::Null);
    }
    assert_eq!(code(&mut host, 0, &accept), "ok");
    assert_eq!(host.get("result"), json!([700, 700, 700]));
}

/// The value with one part of it, or the whole, in another form that serde might take for the same.
fn other_forms(value: &Value) -> Vec<Value> {
    let mut forms = Vec::new();
    match value {
        Value::Object(fields) => {
            forms.push(fields.values().cloned().collect());
            let with =
                |key: &str, inner| Value::Object(fields.clone().into_iter().chain([(key.into(), inner)]).collect());
            forms.push(with("more", json!(1)));
            forms.extend(fields.iter().flat_map(|(key, inner)| other_forms(inner).into_iter().map(|it| with(key, it))));
        }
        Value::Array(members) => {
            for (place, member) in members.iter().enumerate() {
                let with = |form| [&members[..place], &[form], &members[place + 1..]].concat().into();
                forms.extend(other_forms(member).into_iter().map(with));
            }
        }
        Value::String(word) => forms.extend((0..20).map(Value::from).chain([json!({ word: null }), json!([word])])),
        other => forms.extend([json!(other.to_string()), json!([other]), json!(-1), json!(0.5)]),
    }
    forms
}

#[test]
fn the_engine_takes_only_what_the_schema_takes() {
    let (title, schema) = (bundled_title("1870").unwrap(), jsonschema::validator_for(&call_schema()).unwrap());
    let mut host = Client::started(&title, buying_trains());
    let save = host.get("save");
    let by_atsf = |play| json!({ "by": { "company": "ATSF" }, "play": play });
    let actions = [
        train_for(1),
        by_atsf(json!({ "type": "end_game" })),
        by_atsf(json!({ "type": "buy_train", "train": "3", "source": "bank", "price": 180 })),
    ];
    let calls = actions.iter().flat_map(|action| every_call(&json!(""), action, "MP"));
    let forms = calls.flat_map(|(call, _)| other_forms(&call)).filter(|form| !schema.is_valid(form));
    let mut texts: Vec<_> = forms.map(|form| form.to_string()).collect();
    texts.extend([
        r#"{"call":"status","call":"undo"}"#.into(),
        r#"{"call":"state","player":0,"player":1}"#.into(),
        r#"{"call":"apply","action":{"by":{"player":0},"play":{"type":"pass","type":"end_game"}}}"#.into(),
        "[".repeat(10_000),
    ]);
    assert!(texts.len() > 1000);
    for text in &texts {
        assert_eq!(from_str::<Value>(&host.0(text)).unwrap()["error"]["code"], "bad_call", "{text}");
        assert_eq!(send(&mut host, 0, text)["error"]["code"], "bad_call", "{text}");
    }
    let padded = format!("{}{}", " ".repeat(1 << 18), r#"{"call":"status"}"#);
    assert_eq!(send(&mut host, 0, &padded)["error"]["code"], "bad_call");
    assert_eq!(host.get("save"), save);
}
