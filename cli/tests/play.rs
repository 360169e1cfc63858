//! `railspec play`, from a program and from a keyboard.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Style};
use railspec_engine::{Family, GameOf, Rules, SetupOf, boom};
use railspec_formats::hosted::Hosted;
use serde_json::{Value, from_str};

const RAILSPEC: &str = env!("CARGO_BIN_EXE_railspec");

/// What is printed, once the command has ended well.
fn play(folder: &Path, arguments: &[&str], input: &[u8]) -> String {
    let mut command = Command::new(RAILSPEC);
    command.arg("play").args(arguments).current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_bad_line_gets_an_error_and_the_game_goes_on() {
    let calls: [(&[u8], &str); 10] = [
        (br#"{"call":"status"}"#, "no_game"),
        (br#"{"call":"start","setup":{"players":["Ann"]}}"#, "bad_player_count"),
        (br#"{"call":"start","setup":{"players":["Ann","Bob"]}}"#, "ok"),
        (b"pass", "bad_call"),
        (b"\xff\xfe", "bad_call"),
        (br#"{"call":"state","playr":0}"#, "bad_call"),
        (br#"{"call":"state","player":2}"#, "bad_call"),
        (br#"{"call":"draw","picture":"tile/57/x"}"#, "no_picture"),
        (br#"{"call":"apply","action":{"by":{"player":1},"play":{"type":"pass"}}}"#, "not_your_turn"),
        (br#"{"call":"apply","action":{"by":{"player":0},"play":{"type":"pass"}}}"#, "ok"),
    ];
    let printed = play(Path::new("."), &["1889", "--json"], &calls.map(|(call, _)| call).join(&b"\r\n\n"[..]));
    let code = |line| from_str::<Value>(line).unwrap()["error"]["code"].as_str().unwrap_or("ok").to_owned();
    assert_eq!(printed.lines().map(code).collect::<Vec<_>>(), calls.map(|(_, code)| code));
}

#[test]
#[ignore = "needs Python"]
fn the_python_example_plays_a_whole_game() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs/examples/bot.py");
    let output = Command::new("python3").arg(example).args(["1889", RAILSPEC]).output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.success() && printed.contains("The game is over") && printed.contains("Player 3 scores"));
}

#[test]
fn moves_are_typed_refused_numbered_and_taken_back() {
    let lines = "buys private GRSC\nBob bids 44 on SCC\nbuys privat MRBC\nbys\nmoves MRBC\n2\nundo\nshow players\n";
    let printed = play(Path::new("."), &["1870", "--players", "Ann,Bob"], lines.as_bytes());
    let mut rest = printed.as_str();
    for part in [
        "Ann gets Great River Shipping Company",
        "[wrong_price]",
        "No: this is not how `buys` is written",
        "did you mean `buys`?",
        " 2  Bob buys private MRBC",
        "Bob gets Mississippi River Bridge Company",
        "Bob: Buy or bid",
        "Ann    $1030",
        "> Bob    $1050",
    ] {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in:\n{rest}")).1;
    }
}

#[test]
fn a_save_replaces_only_a_save() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("notes.txt"), "mine").unwrap();
    let lines = b"save my game.json\nauto\nsave my game.json\nsave notes.txt\nload notes.txt\nsave no/where.json\n";
    let printed = play(folder.path(), &["1889"], lines);
    assert_eq!([printed.matches("Saved").count(), printed.matches("No: ").count()], [2, 3], "{printed}");
    assert_eq!(std::fs::read_to_string(folder.path().join("notes.txt")).unwrap(), "mine");
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
    assert!(play(folder.path(), &["1889", "--load", "my game.json"], b"").contains("Bob: Buy or bid"));
}

/// The save of a whole game. The bot of `play` itself would take minutes for all the titles.
fn played_out<R: Hosted>(title: &Title) -> String {
    let mut game = GameOf::<R>::new(title, SetupOf::new(["Ann", "two words", "bank"])).unwrap();
    assert!(R::play_out(Bot::new(Style::Sensible, 1), &mut game).is_ok(), "{}", title.name);
    game.save_json()
}

#[test]
fn a_whole_game_of_each_title_becomes_an_example_that_passes() {
    for name in railspec_compiler::TitleSource::bundled_names() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("title.rail"), format!("title \"Mine\" extends \"{name}\" {{}}")).unwrap();
        let mut title = railspec_compiler::internal::bundled_title(name).unwrap();
        title.name = "Mine".into();
        let save = match title.settings.family {
            Family::Boom => played_out::<boom::Rules>(&title),
            _ => played_out::<Rules>(&title),
        };
        std::fs::write(folder.path().join("game.json"), save).unwrap();
        let printed = play(folder.path(), &[".", "--load", "game.json"], b"example game.rail\n");
        assert!(printed.contains("Game over") && printed.contains("Wrote game.rail"), "{name}");
        let tested = Command::new(RAILSPEC).args(["test", ".", "--json"]).current_dir(folder.path()).output().unwrap();
        let report: Value = serde_json::from_slice(&tested.stdout).unwrap();
        assert!(report["passed"] == 1 && report["failed"] == 0, "{name}: {report}");
    }
}

#[test]
fn so_does_a_game_that_is_ended_by_agreement() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("title.rail"), "title \"Mine\" extends \"1889\"").unwrap();
    let printed = play(folder.path(), &["."], b"auto\nBob ends the game\nexample game.rail\n");
    assert!(printed.contains("Game over") && printed.contains("Wrote game.rail"), "{printed}");
    assert!(Command::new(RAILSPEC).args(["test", "."]).current_dir(folder.path()).output().unwrap().status.success());
}

#[test]
fn play_starts_from_an_example_and_writes_its_position_again() {
    let folder = tempfile::tempdir().unwrap();
    let given = "given { at ATSF trains; ATSF { price 82; cash 820 }; Ann { shares (ATSF: 60%) } }";
    let example =
        format!("example \"Trains\" {{ players Ann Bob; {given}; ATSF buys train 2; expect ATSF.cash == 740 }}");
    std::fs::write(folder.path().join("title.rail"), format!("title \"Mine\" extends \"1870\" {{}}\n{example}"))
        .unwrap();
    for (after, cash) in [(&[][..], 740), (&["--after"][..], 660)] {
        let printed = play(folder.path(), &[&[".", "--example", "trains"], after].concat(), b"buys train 2\nexample\n");
        assert!(printed.contains(given) && printed.contains(&format!("company(ATSF).cash == {cash}")), "{printed}");
    }
}

#[test]
fn the_guide_shows_what_is_answered() {
    let (_, shown) = include_str!("../../docs/frontends.md").split_once("```text").unwrap();
    let lines = shown.split("```").next().unwrap().trim().lines();
    let (calls, answers): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains("\"call\""));
    assert_eq!(play(Path::new("."), &["1870", "--json"], calls.join("\n").as_bytes()), answers.join("\n") + "\n");
}

#[test]
fn the_other_side_of_a_deal_is_asked() {
    let folder = tempfile::tempdir().unwrap();
    let given = "given { phase 2; Bob { privates GRSC } }";
    let title = format!(
        "title \"Mine\" extends \"1870\" {{}}\nexample \"Deal\" {{ players Ann Bob; {given}; expect GRSC.open }}"
    );
    std::fs::write(folder.path().join("title.rail"), title).unwrap();
    let lines = b"buys private GRSC for 1\ndecline\nbuys private GRSC for 2\nAnn accepts\nBob accepts\n";
    let printed = play(folder.path(), &[".", "--example", "deal"], lines);
    let mut rest = printed.as_str();
    for part in
        ["Bob: Ann proposes a deal. Ann pays Bob $1.", "Bob has declined.", "No: Ann is not", "Ann pays Bob $2\n"]
    {
        rest = rest.split_once(part).unwrap_or_else(|| panic!("no `{part}` in:\n{rest}")).1;
    }
}

#[test]
fn a_save_goes_on_under_changed_rules_only_with_the_flag() {
    let folder = tempfile::tempdir().unwrap();
    play(folder.path(), &["1889"], b"auto\nsave game.json\n");
    std::fs::write(folder.path().join("title.rail"), "title \"1889\" extends \"1889\" { bank 7001 }").unwrap();
    for call in [&["play", ".", "--load", "game.json"][..], &["replay", "game.json", "--title", "."]] {
        let run = |flags: &[&str]| Command::new(RAILSPEC).args(call).args(flags).current_dir(&folder).output().unwrap();
        let (refused, accepted) = (run(&[]), run(&["--accept-changes"]));
        assert_eq!([refused.status.code(), accepted.status.code()], [Some(1), Some(0)], "{call:?}");
        let [refused, accepted] =
            [refused, accepted].map(|it| String::from_utf8([it.stdout, it.stderr].concat()).unwrap());
        let figure = "the cash of the bank is 5741, and was 5740";
        assert!(
            refused.contains(figure) && refused.contains("--accept-changes") && accepted.contains(figure),
            "{refused}"
        );
    }
}
