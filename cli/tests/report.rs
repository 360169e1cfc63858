//! `railspec report`, and what `replay` tells of a saved game.

use std::fs;
use std::path::Path;
use std::process::Command;

use railspec_compiler::{TitleSource, compile};
use railspec_engine::{Move, Rules};
use serde_json::{Value, json};

/// The cities on B9 and B11 pay 20 each, and the town on B7 pays 10.
const SHORT_RUN: &str = r#"title "Short" extends "1870"
example "A short run" {
  players Ann Bob Cy
  given {
    at ATSF routes; tile 57 on B9 to w e; tile 57 on B11 to w e; tile 4 on B7 to w e
    ATSF { price 82; cash 100; operated; trains 2 }; Ann { cash 0; shares (ATSF: 60%) }
  }
  ATSF runs 2 via B9 B7
  ATSF pays
  expect Ann.cash == 18
}
"#;

fn railspec(folder: &Path, call: &str) -> String {
    let output =
        Command::new(env!("CARGO_BIN_EXE_railspec")).args(call.split(' ')).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_save_shows_its_short_run_in_the_trace_the_list_and_the_page() {
    let folder = tempfile::tempdir().unwrap();
    let checked = compile(&TitleSource::from_texts([("short.rail", SHORT_RUN)])).into_checked().unwrap();
    let game = checked.example_game::<Rules>("A short run", true).unwrap();
    assert!(matches!(game.history()[0].action.play, Move::Run { .. }));
    fs::write(folder.path().join("short.rail"), SHORT_RUN).unwrap();
    fs::write(folder.path().join("game.json"), game.save_json().replace("\"Cy\"", "\"<i>Cy\"")).unwrap();

    let missed: Value =
        serde_json::from_str(&railspec(folder.path(), "replay game.json --title short.rail --missed --json")).unwrap();
    assert_eq!(missed["missed"], json!([{ "action": 1, "company": "ATSF", "played": 30, "best": 40, "proved": true }]));
    let trace = railspec(folder.path(), "replay game.json --title short.rail --trace");
    let trace: Vec<Value> = trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((&trace[1]["revenues"], &trace[2]["changes"]["player.1.cash"]), (&json!([30]), &json!(18)));

    railspec(folder.path(), "report game.json --title short.rail --out page.html");
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("1 of 1 run fell short") && page.contains("The map of Short"));
    assert!(page.contains("&lt;i&gt;Cy") && !page.contains("<i>Cy") && !page.contains("src="));
}

#[test]
fn records_and_saves_of_both_families_share_a_page() {
    let folder = tempfile::tempdir().unwrap();
    let simulated = railspec(folder.path(), "simulate 1889 --games 2 --players 3 --bot sensible --export . --json");
    let simulated: Value = serde_json::from_str(&simulated).unwrap();
    let boom = railspec_compiler::internal::bundled_title("railway-boom").unwrap();
    let game = railspec_snapshots::whole_game_of::<railspec_engine::boom::Rules>(
        &boom,
        railspec_engine::SetupOf::new(["A", "B"]),
    );
    fs::write(folder.path().join("boom.json"), game.save_json()).unwrap();

    let call = "report 1889-seed0-game0001.json 1889-seed0-game0002.json boom.json --out page.html --json";
    let reported: Value = serde_json::from_str(&railspec(folder.path(), call)).unwrap();
    for figure in ["final_worth", "seats", "companies", "privates"] {
        assert_eq!(reported["1889"]["figures"][figure], simulated[figure], "{figure}");
    }
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(page.contains("Summary of 2 finished games of 1889") && page.contains("The map of Railway Boom"));
    assert_eq!(page.matches("Share prices").count(), 2);
}
