//! `railspec replay`, on a short record whose figures are worked out from the rules.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use railspec_compiler::TitleSource;
use serde_json::{Value, json};

/// Two operating rounds of 1870. The Frisco's passes and the checks for connections are as the site records them.
fn moves() -> Vec<Value> {
    let by = |entity: Value, kind: &str, fields: Value| {
        let mut entry = json!({ "type": kind, "entity_type": if entity.is_number() { "player" } else { "corporation" }, "entity": entity });
        entry.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        entry
    };
    let bid =
        |player: u8, private: &str, price: u32| by(json!(player), "bid", json!({ "company": private, "price": price }));
    let pass = |entity: Value| by(entity, "pass", json!({}));
    let frisco = |kind: &str, fields: Value| by(json!("SLSF"), kind, fields);
    let check = || frisco("destination_connection", json!({ "corporations": [] }));
    let lay = |hex: &str, tile: &str| frisco("lay_tile", json!({ "hex": hex, "tile": tile, "rotation": 1 }));
    let route = json!({ "train": "2-0", "connections": [["E8", "E10", "E12"]], "revenue": 30 });
    vec![
        bid(1, "GRSC", 20),
        bid(2, "MRBC", 40),
        bid(1, "SCC", 50),
        bid(2, "GSC", 80),
        bid(1, "SLSF", 140),
        by(json!(1), "par", json!({ "corporation": "SLSF", "share_price": "82,2,6" })),
        bid(2, "MKT", 160),
        pass(json!(1)),
        pass(json!(2)),
        check(),
        lay("E12", "57-0"),
        lay("E10", "9-0"),
        frisco("buy_train", json!({ "train": "2-0", "price": 80 })),
        pass(json!("SLSF")),
        check(),
        pass(json!(1)),
        pass(json!(2)),
        check(),
        lay("E8", "4-0"),
        pass(json!("SLSF")),
        frisco("run_routes", json!({ "routes": [route] })),
        frisco("dividend", json!({ "kind": "withhold" })),
        frisco("end_game", json!({})),
    ]
}

/// Each has $1,050, less his privates, plus two incomes. The first holds two shares at $72; both hold their open privates.
fn result() -> Value {
    json!({ "1": 1050 - 210 + 2 * 15 + 2 * 72 + 70, "2": 1050 - 280 + 2 * 45 + 280 })
}

fn record(mut moves: Vec<Value>, result: Value) -> Value {
    moves.iter_mut().zip(1..).for_each(|(entry, id)| entry["id"] = id.into());
    json!({ "title": "1870", "players": [{ "id": 1, "name": "Ann" }, { "id": 2, "name": "Bob" }], "actions": moves, "result": result })
}

fn replay(record: &Value, folder: &Path, flags: &[&str]) -> Output {
    fs::write(folder.join("game.json"), record.to_string()).unwrap();
    Command::new(env!("CARGO_BIN_EXE_railspec"))
        .current_dir(folder)
        .args(["replay", "game.json"])
        .args(flags)
        .output()
        .unwrap()
}

fn answer(record: &Value) -> (Option<i32>, Value) {
    let output = replay(record, tempfile::tempdir().unwrap().path(), &["--json"]);
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

/// What a replay says for people, under a copy of 1870 with one slip.
fn with_slip(old: &str, new: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let whole: Vec<_> = TitleSource::bundled("1870").unwrap().texts().map(|(_, text)| text.to_owned()).collect();
    assert!(whole.iter().any(|text| text.contains(old)));
    fs::write(folder.path().join("mine.rail"), whole.join("\n").replacen(old, new, 1)).unwrap();
    String::from_utf8(replay(&record(moves(), result()), folder.path(), &["--title", "mine.rail"]).stderr).unwrap()
}

#[test]
fn a_legal_game_gives_its_result() {
    assert_eq!(
        answer(&record(moves(), json!({}))),
        (Some(0), json!({ "ok": true, "result": result(), "end_reason": "manually_ended" }))
    );
}

#[test]
fn undone_moves_need_not_be_legal_and_a_redo_brings_one_back() {
    let mut moves = moves();
    let illegal = json!({ "type": "bid", "entity": 2, "entity_type": "player", "company": "MKT", "price": 1 });
    let (undo, chat) = (json!({ "type": "undo" }), json!({ "type": "message" }));
    moves.splice(
        2..2,
        [illegal.clone(), chat, illegal, json!({ "type": "undo", "action_id": 2 }), undo, json!({ "type": "redo" })],
    );
    assert_eq!(answer(&record(moves, result())).1["ok"], true);
}

#[test]
fn a_refusal_names_the_action_and_the_rule() {
    let mut moves = moves();
    moves[11]["hex"] = "A4".into();
    let (status, answer) = answer(&record(moves, json!({})));
    assert_eq!((status, &answer["action"], &answer["code"]), (Some(1), &json!(12), &json!("reach")));
}

#[test]
fn a_wrong_result_or_a_damaged_record_fails() {
    assert_eq!(answer(&record(moves(), json!({ "1": 1, "2": 2 }))).1["code"], "result_differs");
    assert_eq!(answer(&json!({ "title": "1870", "players": 2 })).1["code"], "bad_record");
    assert_eq!(answer(&json!({ "title": "18XY", "players": [], "actions": [] })).1["code"], "unknown_title");
}

#[test]
fn a_wrong_train_price_leads_to_its_row() {
    let report = with_slip("| 2  | 80   |", "| 2  | 90   |");
    assert!(report.contains("13: SLSF buy_train 2-0 for 80") && report.contains(": | 2  | 90   | 7"), "{report}");
}

#[test]
fn a_wrong_tile_value_leads_to_the_tile() {
    let report = with_slip("tile 171K", "tile 4 { yellow; town 20 to 0 3 }\ntile 171K");
    assert!(report.contains("tile 4 on E8 pays 20") && report.contains(": tile 4 { yellow; town 20"), "{report}");
}

#[test]
fn a_wrong_market_cell_leads_to_the_cell() {
    let report = with_slip("64y 68  72  76  82p", "64y 68  73  76  82p");
    assert!(report.contains("every score would agree with a price of 72 at row 3, column 5, priced 73"), "{report}");
    assert!(report.contains("all holds if the price of row 3, column 5 of the market is 72, not 73"), "{report}");
}
