//! A closed pipe, a full disk and a killed process leave nothing half-written. An endless input fills no memory,
//! no game is saved over another, and no text gives orders to the terminal.

#![cfg(unix)]

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tempfile::TempDir;

const RAILSPEC: &str = env!("CARGO_BIN_EXE_railspec");

/// Runs railspec from a shell, after some commands of the shell's own.
fn run(folder: &TempDir, before: &str, arguments: &str) -> Output {
    let script = format!("{before}\nexec \"$0\" {arguments}");
    Command::new("sh").args(["-c", &script, RAILSPEC]).current_dir(folder).output().unwrap()
}

/// No file can grow past half a kilobyte. The first makes the write fail, and the second kills the writer.
const FULL_DISK: &str = "trap '' XFSZ; ulimit -f 1";
const KILLED: &str = "ulimit -c 0; ulimit -f 1";

fn files(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let within =
        |path: PathBuf| if path.is_dir() { files(&path) } else { [(path.clone(), fs::read(path).unwrap())].into() };
    fs::read_dir(folder).unwrap().flat_map(|entry| within(entry.unwrap().path())).collect()
}

#[test]
fn a_full_disk_is_reported_and_changes_no_file() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("untidy.rail"), "a{b 1}\n".repeat(500)).unwrap();
    assert!(run(&folder, "", "build 1830 --out out").status.success());
    let before = files(folder.path());
    let calls = [
        "build 1889 --out out",
        "render 1889 --out out",
        "export 1889 --to 18xx-maker --out 1889.json",
        "new mine",
        "fmt untidy.rail",
        "simulate 1889 --games 1 --seed 1 --export games",
    ];
    for call in calls {
        let output = run(&folder, FULL_DISK, call);
        let told = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && told.contains("File too large"), "{call}: {told}");
        assert!(files(folder.path()) == before, "{call} has changed a file");
    }
}

#[test]
fn a_build_that_is_killed_keeps_the_old_outputs_and_can_be_run_again() {
    let folder = TempDir::new().unwrap();
    assert!(run(&folder, "", "build 1830 --out out").status.success());
    let before = files(folder.path());
    assert_eq!(run(&folder, KILLED, "build 1889 --out out").status.code(), None);
    let after = files(folder.path());
    assert!(before.iter().all(|(path, bytes)| after.get(path) == Some(bytes)));
    assert!(run(&folder, "", "build 1889 --out out").status.success());
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for call in ["test 1889", "check 1889 --json", "explain", "diff 1830 1889", "completions bash"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(RAILSPEC).args(call.split(' ')).stdout(writer).output().unwrap();
        let told = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{call}: {told}");
        assert!(told.lines().all(|line| line.starts_with("Using the bundled title")), "{call}: {told}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_result_that_cannot_be_printed_is_a_failure() {
    let output = run(&TempDir::new().unwrap(), "", "check 1889 --json >/dev/full");
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("the output cannot be written"));
}

/// All that is printed.
fn printed(output: &Output) -> String {
    String::from_utf8([&output.stdout[..], &output.stderr].concat()).unwrap()
}

#[test]
fn an_endless_input_is_refused_with_its_limit() {
    let folder = TempDir::new().unwrap();
    let calls = [("play 1889", "64 KiB"), ("play 1889 --json", "16 MiB"), ("lsp", "8 KiB"), ("fmt -", "16 MB")];
    for (call, limit) in calls {
        let output = run(&folder, "", &format!("{call} </dev/zero"));
        assert!(output.status.code() == Some(1) && printed(&output).contains(limit), "{call}: {output:?}");
    }
}

#[test]
fn a_line_at_its_limit_is_read_and_a_longer_one_is_refused() {
    let folder = TempDir::new().unwrap();
    let line = |text: &str, length: usize| format!("{text}{}\r\n", " ".repeat(length - text.len()));
    let answer = |call: &str, lines: &[String]| {
        fs::write(folder.path().join("lines"), lines.concat()).unwrap();
        printed(&run(&folder, "", &format!("{call} <lines")))
    };
    let status = |length| line(r#"{"call":"status"}"#, length);
    let answers = answer("play 1889 --json", &[16 << 20, (16 << 20) + 1, 20 << 20, 20].map(status));
    let codes: Vec<_> = answers.lines().filter_map(|answer| answer.split('"').nth(5)).collect();
    assert_eq!(codes, ["no_game", "bad_call", "bad_call", "no_game"]);
    let answers = answer("play 1889", &[line("help", 64 << 10), line("help", (64 << 10) + 1)]);
    assert!(answers.matches("Commands:").count() == 1 && answers.contains("64 KiB"), "{answers}");
}

#[test]
fn a_save_replaces_only_an_earlier_state_of_its_game() {
    let folder = TempDir::new().unwrap();
    let is_saved = |call: &str, moves: &str| {
        let before = fs::read(folder.path().join("g.json")).ok();
        fs::write(folder.path().join("lines"), format!("{moves}save g.json\n")).unwrap();
        let is_saved = printed(&run(&folder, "", &format!("play {call} <lines"))).contains("Saved");
        assert!(is_saved || fs::read(folder.path().join("g.json")).ok() == before);
        is_saved
    };
    assert!(is_saved("1889", "passes\n"));
    assert!(!is_saved("1830", "passes\n"));
    assert!(!is_saved("1889 --seed 2", "passes\n"));
    assert!(!is_saved("1889 --players Al,Bo,Cy", "passes\n"));
    assert!(!is_saved("1889", "buys private TR\npasses\n"));
    assert!(!is_saved("1889 --load g.json", "undo\n"));
    assert!(is_saved("1889 --load g.json", "passes\n"));
}

#[test]
fn names_paths_and_quoted_lines_stay_text_at_the_terminal() {
    const TEXT: &str = "A\u{1b}[2J\u{9b}\u{202e}\r\nforged";
    let folder = TempDir::new().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let railspec = |arguments: &[&str]| {
        let lines = fs::File::open(folder.path().join("lines")).unwrap();
        printed(&Command::new(RAILSPEC).args(arguments).stdin(lines).current_dir(&folder).output().unwrap())
    };
    let (players, title) = (format!("{TEXT},Bob"), format!("{TEXT}.rail"));
    write("lines", "moves\nshow\nauto\nauto\nlog\nBob ends the game\nsave g.json\n");
    write(&title, "title \"T\" extends \"1889\" # \u{1b}[2J\u{202e}\rrules { bnak 1 } # \u{7}");
    write("record.json", &serde_json::json!({ "title": TEXT, "players": [], "actions": [] }).to_string());
    write("maker.json", &serde_json::json!({ "info": { "title": "T" }, TEXT: 1 }).to_string());
    let calls: [&[&str]; 11] = [
        &["play", "1889", "--players", &players],
        &["play", "1889", "--load", "g.json", "--bots", TEXT],
        &["replay", "record.json"],
        &["replay", "record.json", "--json"],
        &["replay", TEXT],
        &["check", &title],
        &["check", &title, "--json"],
        &["fmt", "--check", &title],
        &["import", "maker.json", "--out", TEXT],
        &["diff", "1889", "--option", TEXT],
        &["explain", "syntax", TEXT],
    ];
    for call in calls {
        let printed = railspec(call);
        let is_obeyed = |c: char| c.is_control() && c != '\n' || c == '\u{202e}';
        assert!(!printed.contains(is_obeyed) && !printed.contains("\nforged"), "{call:?}: {printed:?}");
        assert!(printed.contains(r"A\u001b[2J\u009b\u202e"), "{call:?}: {printed}");
    }
    let report: serde_json::Value = serde_json::from_str(&railspec(&["check", &title, "--json"])).unwrap();
    assert_eq!(report["diagnostics"][0]["file"], title);
}
