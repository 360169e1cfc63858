//! `railspec routes` and `railspec replay --missed`, on recorded games.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn railspec(command: &str, game: &str, arguments: &[&str]) -> Output {
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/reference").join(game);
    Command::new(env!("CARGO_BIN_EXE_railspec")).arg(command).arg(game).args(arguments).output().unwrap()
}

fn answer(output: Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
#[ignore = "needs the recorded games in ../shared"]
fn it_shows_stops_and_bonuses() {
    let output = railspec("routes", "18gb/games/4p-manual-end.json", &["--before", "711"]);
    let text = String::from_utf8(output.stdout).unwrap();
    for part in ["MR runs for £530. No run earns more.", "Train 6X", "K0 Aberdeen", "bonus: North to south"] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
#[ignore = "needs the recorded games in ../shared"]
fn it_runs_out_of_turn_and_says_when_it_stopped_early() {
    let run = |more: &[&str]| answer(railspec("routes", "1870/games/4p-bank.json", &[&["--json"], more].concat()));
    let (whole, partial) = (run(&["--company", "slsf"]), run(&["--company", "SLSF", "--steps", "9000"]));
    assert_eq!((&whole["proved"], &partial["proved"]), (&json!(true), &json!(false)));
    assert!((1..whole["revenue"].as_i64().unwrap()).contains(&partial["revenue"].as_i64().unwrap()));
}

#[test]
#[ignore = "needs the recorded games in ../shared"]
fn a_wrong_action_or_company_is_an_error() {
    for (arguments, status, words) in [(["--before", "99999"], 1, "no such action"), (["--company", "X"], 2, "ATSF")] {
        let output = railspec("routes", "1870/games/2p-short.json", &arguments);
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(words), "{output:?}");
    }
}

#[test]
#[ignore = "needs the recorded games in ../shared"]
fn replay_lists_the_runs_that_fell_short() {
    let report = answer(railspec("replay", "18gb/games/3p.json", &["--missed", "--json"]));
    let missed = report["missed"].as_array().unwrap();
    assert!(missed.iter().all(|run| run["played"].as_i64() < run["best"].as_i64()));
    assert!(missed.iter().any(|run| run["action"] == 340 && run["best"] == 710), "{report}");
}
