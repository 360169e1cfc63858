//! The commands, on a title of the family `boom`.

use std::fs;
use std::process::Command;

use railspec_compiler::internal::bundled_title;
use railspec_engine::boom::{Game, Setup};
use railspec_engine::playtest::{Bot, Style};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder in which `mine.rail` is Railway Boom with some more lines.
fn folder(lines: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("mine.rail"), format!("title \"Railway Boom\" extends \"railway-boom\"\n{lines}\n"))
        .unwrap();
    folder
}

/// The exit status, standard output and standard error.
fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn run_json(folder: &TempDir, arguments: &str) -> (i32, Value) {
    let (status, output, errors) = run(folder, &format!("{arguments} --json"));
    (status, serde_json::from_str(&output).expect(&errors))
}

#[test]
fn check_lists_each_assumption_with_its_place() {
    let folder = folder("card L1 L2 { room 5? }\nrules { tokens 28 assumed \"Two are lost.\" }");
    let (status, listed, _) = run(&folder, "check mine.rail --assumed");
    let own: Vec<_> = listed.lines().filter(|line| line.starts_with("mine.rail")).collect();
    let wanted = [
        "mine.rail:2:20: the `room` of card `L1` and 1 more: 5",
        "mine.rail:3:19: the setting `tokens`: 28 (Two are lost.)",
    ];
    assert_eq!((status, own), (0, wanted.to_vec()));
    let (_, answer) = run_json(&folder, "check mine.rail --assumed");
    assert_eq!(answer["assumptions"].as_array().unwrap().len(), listed.lines().count() - 1);
    assert_eq!(answer["assumed"], listed.lines().count() - 1);
    assert_eq!(run(&folder, "check mine.rail").1.lines().count(), 1);
}

#[test]
fn diff_finds_changed_cards_and_tracks_and_another_family() {
    let folder = folder("card L1 { room 5 }\nplayers 3 { pays 50% 100% 0% }\ncard R1 { cities J10 I15 }");
    let messages = |arguments| {
        let (status, answer) = run_json(&folder, arguments);
        let line = |it: &Value| format!("{}: {}", it["subject"].as_str().unwrap(), it["message"].as_str().unwrap());
        (status, answer["differences"].as_array().unwrap().iter().map(line).collect::<Vec<_>>().join("\n"))
    };
    assert_eq!(
        messages("diff railway-boom mine.rail"),
        (1, "3 players: pays 100 50 0 against 50 100 0\ncard L1: room 4 against 5".into())
    );
    assert_eq!(
        messages("diff railway-boom --option largest_group"),
        (1, "the rules: railway path against group".into())
    );
    assert_eq!(
        messages("diff railway-boom 1889").1,
        "the title: family boom against 18xx, so nothing else is compared"
    );
}

#[test]
fn a_saved_game_replays_and_has_no_routes() {
    let (folder, title) = (folder(""), bundled_title("railway-boom").unwrap());
    let mut game = Game::new(&title, Setup::new(["Ann", "Bob"])).unwrap();
    Bot::new(Style::Sensible, 1).play_out(&mut game).unwrap();
    let (mut save, scores) = (title.with_names(|| json!(game.save())), game.result().unwrap());
    fs::write(folder.path().join("game.json"), save.to_string()).unwrap();
    let result = json!({ "ok": true, "result": { "1": scores[0], "2": scores[1] }, "end_reason": "last_round" });
    assert_eq!(run_json(&folder, "replay game.json"), (0, result));
    let (status, _, said) = run(&folder, "routes game.json");
    assert!(status == 1 && said.contains("has a meaning only for `18xx`"), "{said}");

    save["actions"][0]["action"]["play"] = json!({ "type": "bid", "price": 9 });
    fs::write(folder.path().join("game.json"), save.to_string()).unwrap();
    let (status, answer) = run_json(&folder, "replay game.json");
    assert_eq!((status, &answer["action"], &answer["code"]), (1, &json!(1), &json!("bid_not_held")));
}

#[test]
fn simulate_plays_every_count_and_does_not_export() {
    let folder = folder("");
    let (status, report) = run_json(&folder, "simulate railway-boom --games 6 --bot both --mix-options");
    assert_eq!((status, &report["finished"], &report["violations"]), (0, &json!(6), &json!(0)));
    assert_eq!(report["seats"].as_array().unwrap().iter().map(|it| &it["players"]).collect::<Vec<_>>(), [2, 3, 4]);
    let (status, _, said) = run(&folder, "simulate railway-boom --export out");
    assert!(status == 2 && said.contains("--export has no meaning") && !folder.path().join("out").exists(), "{said}");
}

#[test]
fn a_game_that_breaks_down_is_saved_and_replays_to_the_same_place() {
    let folder = folder("phase income { do { spend 1000 coal } }");
    let (status, report) = run_json(&folder, "simulate mine.rail --games 1");
    assert_eq!((status, &report["failures"][0]["code"]), (1, &json!("offer_refused")));
    let file = report["failures"][0]["file"].as_str().unwrap();
    assert_eq!(run_json(&folder, &format!("replay {file} --title mine.rail")).1["code"], "not_enough");
    assert_eq!(run_json(&folder, &format!("replay {file}")).0, 0);
}

#[test]
fn each_suggestion_in_a_new_variant_works() {
    let folder = TempDir::new().unwrap();
    assert_eq!(run(&folder, "new mine --from railway-boom").0, 0);
    let text = fs::read_to_string(folder.path().join("mine/title.rail")).unwrap();
    let lines = text.lines().map(|line| line.strip_prefix("# ").filter(|line| line.ends_with('}')).unwrap_or(line));
    fs::write(folder.path().join("mine/title.rail"), lines.collect::<Vec<_>>().join("\n")).unwrap();
    let (status, answer) = run_json(&folder, "test mine");
    assert_eq!((status, &answer["passed"]), (0, &json!(1)));
}
