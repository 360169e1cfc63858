//! `railspec simulate`, and `railspec replay` of what it writes.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const TINY: &str = include_str!("../../snapshots/tests/fixtures/tiny.rail");

/// A folder in which `tiny` is the tiny title, without its example and with more rules.
fn folder(more: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("tiny")).unwrap();
    fs::write(folder.path().join("tiny/tiny.rail"), TINY.split_once("example").unwrap().0).unwrap();
    fs::write(folder.path().join("tiny/more.rail"), more).unwrap();
    folder
}

/// The exit status, standard output and standard error.
fn run_on(cores: u8, folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
    command.current_dir(folder).env("RAYON_NUM_THREADS", cores.to_string());
    let output = command.args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    run_on(2, folder, arguments)
}

fn run_json(folder: &TempDir, arguments: &str) -> (i32, Value) {
    let (status, output, errors) = run(folder, &format!("{arguments} --json"));
    (status, serde_json::from_str(&output).expect(&errors))
}

fn read(folder: &TempDir, file: &str) -> Value {
    serde_json::from_str(&fs::read_to_string(folder.path().join(file)).unwrap()).unwrap()
}

#[test]
fn the_report_depends_on_the_seed_and_not_on_the_cores() {
    let folder = folder("");
    let call = "simulate tiny --games 12 --bot both --mix-options --json --seed";
    let one = run_on(1, &folder, &format!("{call} 1"));
    assert_eq!(one, run_on(3, &folder, &format!("{call} 1")));
    let [one, other] =
        [one, run(&folder, &format!("{call} 2"))].map(|it| serde_json::from_str::<Value>(&it.1).unwrap());
    assert_ne!(one["length"], other["length"]);
    assert_eq!(json!([one["games"], one["finished"], one["violations"]]), json!([12, 12, 0]));
    for (seats, players) in one["seats"].as_array().unwrap().iter().zip(2..) {
        let wins: f64 = seats["wins"].as_array().unwrap().iter().map(|it| it["value"].as_f64().unwrap()).sum();
        assert_eq!(json!([seats["players"], seats["games"], (wins * 100.0).round()]), json!([players, 6, 100.0]));
    }
}

#[test]
fn the_report_names_companies_and_privates_and_warns_of_bots() {
    let (status, report, _) = run(&folder(""), "simulate tiny --games 4 --seed 1 --players 2");
    assert_eq!(status, 0);
    assert!(
        report.starts_with("Tiny: 4 games by the bot that looks ahead, seed 1. 4 finished, 0 violations.\n"),
        "{report}"
    );
    for part in ["\nNR        100% (51 to 100)", "\nFERRY     20.0", "played by bots"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn replay_reproduces_a_violation() {
    let toll = "trigger toll { on company_started; do { pay bank 5000 from player } }";
    for (rules, found, replayed) in
        [("step privates { may_pass no }", "stuck", "stuck"), (toll, "offer_refused", "impossible_effect")]
    {
        let folder = folder(rules);
        fs::create_dir(folder.path().join("violations")).unwrap();
        fs::write(folder.path().join("violations/tiny-seed1-game0001.json"), "7").unwrap();
        let (status, report) = run_json(&folder, "simulate tiny --games 1 --seed 1");
        let failure = &report["failures"][0];
        assert_eq!(json!([status, report["finished"], report["violations"], failure["code"]]), json!([1, 0, 1, found]));
        assert_eq!(read(&folder, "violations/tiny-seed1-game0001.json"), 7);
        let file = failure["file"].as_str().unwrap();
        let last = read(&folder, file)["actions"].as_array().unwrap().len();
        let (status, answer) = run_json(&folder, &format!("replay {file} --title tiny"));
        assert_eq!(json!([status, answer["code"], answer["action"]]), json!([1, replayed, last]));

        fs::write(folder.path().join("tiny/more.rail"), "").unwrap();
        let (status, answer) = run_json(&folder, &format!("replay {file} --title tiny"));
        assert_eq!((status, answer), (0, json!({ "ok": true, "result": {}, "end_reason": null })));

        let mut save = read(&folder, file);
        save["actions"][0]["action"]["play"] = json!({ "type": "bid", "private": "BARGE", "price": 20 });
        fs::write(folder.path().join("bad.json"), save.to_string()).unwrap();
        let (status, _, errors) = run(&folder, "replay bad.json --title tiny");
        assert!(status == 1 && errors.contains("action 1: ") && errors.contains("`BARGE`"), "{errors}");
    }
}

#[test]
fn exported_records_replay_and_are_never_overwritten() {
    let folder = folder("");
    let (status, report, notes) = run(&folder, "simulate tiny --games 2 --seed 1 --export out");
    assert!(status == 0 && report.contains("option site") && notes.contains("`site` is on"), "{report}{notes}");
    let record = read(&folder, "out/tiny-seed1-game0002.json");
    assert_eq!(
        run_json(&folder, "replay out/tiny-seed1-game0002.json --title tiny"),
        (0, json!({ "ok": true, "result": record["result"], "end_reason": record["game_end_reason"] }))
    );
    let (status, _, errors) = run(&folder, "simulate tiny --games 3 --seed 1 --export out");
    assert!(status == 1 && errors.contains("is in the way"), "{errors}");
    assert_eq!(fs::read_dir(folder.path().join("out")).unwrap().count(), 2);
}

#[test]
fn a_wrong_call_says_what_would_be_right() {
    for (flags, hint) in [
        ("--players 9", "is for 2, 3 players"),
        ("--option fast", "the options here are site"),
        ("--games 0", "1..=1000000"),
    ] {
        let (status, report, errors) = run(&folder(""), &format!("simulate tiny {flags}"));
        assert!(status == 2 && report.is_empty() && errors.contains(hint), "{errors}");
    }
}

#[test]
fn a_title_that_never_ends_by_its_own_rules_fails() {
    let idle = "forbid idle { on start; when yes }\nprivate FERRY { for_sale no }\nremove ending bank";
    let (status, report, _) = run(&folder(idle), "simulate tiny --games 2");
    assert_eq!(status, 1);
    let said = "0 finished, 2 unfinished, 0 violations.\nThe games did not end by the title's own rules.\n";
    assert!(report.contains(said) && report.contains("`dnf`"), "{report}");

    // The same games are finished if the title has an ending of its own for them, be it slower or of the same name.
    for own in ["ending dnf { when stock_round >= 5 }", "ending old { when stock_round >= 100; ends_after set }"] {
        let (status, report) = run_json(&folder(&format!("{idle}\n{own}")), "simulate tiny --games 2");
        assert_eq!(json!([status, report["finished"], report["unfinished"]]), json!([0, 2, 0]), "{own}");
    }
}

#[test]
fn a_few_unfinished_games_are_counted_apart() {
    // The games take turns between two players and three, and only those of three never end.
    let folder = folder(
        "forbid idle { on start; when yes }\nremove ending bank
         ending early { when player_count == 2 and stock_round == 2; ends_after round }",
    );
    let (status, report) = run_json(&folder, "simulate tiny --games 3");
    assert_eq!(json!([status, report["finished"], report["unfinished"], report["never_ends"]]), json!([0, 2, 1, null]));
    assert_eq!(report["unfinished_games"], json!([{ "game": 2, "players": 3, "ending": "dnf" }]));
    assert_eq!(report["length"]["stock_rounds"]["value"], 2.0);
    let (status, report) = run_json(&folder, "simulate tiny --games 7");
    assert_eq!(
        json!([status, report["never_ends"]]),
        json!([1, "With 3 players, the games did not end by the title's own rules."])
    );
}

fn figures_in(differences: &Value) -> Vec<&str> {
    differences.as_array().unwrap().iter().map(|it| it["figure"].as_str().unwrap()).collect()
}

#[test]
fn a_comparison_finds_a_planted_gift_and_nothing_in_other_seeds() {
    let folder = folder("option gift { trigger gift { on game_start; do { pay last(players) 400 } } }");
    let call = "simulate tiny --games 40 --players 3 --bot sensible";
    let (status, gift) = run_json(&folder, &format!("{call} --against-option gift"));
    assert_eq!(status, 0);
    let mut differences = gift["differences"].as_array().unwrap().iter();
    let third_seat = differences.find(|it| it["figure"] == "part of the scores for seat 3 of 3").unwrap();
    assert!(third_seat["change"]["interval"][0].as_f64().unwrap() > 0.0);
    let (_, chance) = run_json(&folder, &format!("{call} --against tiny --against-seed 1"));
    assert_eq!(figures_in(&chance["differences"]), [""; 0]);
    assert!(chance["undecided"][0]["games_needed"].as_u64().unwrap() > 40);
    let (_, same) = run_json(&folder, &format!("{call} --against tiny"));
    assert_eq!(figures_in(&same["undecided"]), [""; 0]);
    assert_eq!(run(&folder, &format!("{call} --against railway-boom")).0, 2);
}

#[test]
fn a_game_that_goes_round_in_a_circle_is_stopped_and_its_actions_are_named() {
    let circle = "state is_up no
        action hoist { during trading; when not is_up; extra; do { is_up becomes yes } }
        action strike { during trading; when is_up; extra; do { is_up becomes no } }
        step trading { allows none; may_pass no }";
    let (status, report) = run_json(&folder(circle), "simulate tiny --games 1 --bot sensible");
    let message = report["failures"][0]["message"].as_str().unwrap();
    assert_eq!((status, &report["failures"][0]["code"]), (1, &json!("endless")));
    assert!(message.contains("`hoist` 1500 times, `strike` 1500 times"), "{message}");
}

#[test]
fn a_page_of_figures_replaces_only_another() {
    let folder = folder("# mine");
    let call = "simulate tiny --games 3 --bot sensible --html";
    assert_eq!([run(&folder, &format!("{call} a.html")).0, run(&folder, &format!("{call} a.html")).0], [0, 0]);
    let page = fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert!(page.contains("<svg") && page.contains("Floated, by company") && !page.contains("<script"));
    assert_eq!(run(&folder, &format!("{call} tiny/more.rail")).0, 1);
    assert_eq!(fs::read_to_string(folder.path().join("tiny/more.rail")).unwrap(), "# mine");
}
