//! `railspec check` and `railspec test`, as they are called.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

const TINY: &str = include_str!("../../snapshots/tests/fixtures/tiny.rail");

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// The exit status, standard output and standard error.
fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn run_json(folder: &TempDir, arguments: &str) -> (i32, Value) {
    let (status, output, _) = run(folder, &format!("{arguments} --json"));
    (status, serde_json::from_str(&output).unwrap())
}

#[test]
fn a_sound_title_exits_0_and_has_its_assumed_values_counted() {
    let folder = folder(&[("a/tiny.rail", TINY), ("b/tiny.rail", &TINY.replace("bank 2000", "bank 2000?"))]);
    assert_eq!(run(&folder, "check a"), (0, "Checked 1 title: 0 errors.\n".into(), String::new()));
    assert_eq!(run(&folder, "check b").1, "Checked 1 title: 0 errors, 1 assumed value.\n");
    assert_eq!(
        run_json(&folder, "check a b"),
        (0, json!({ "diagnostics": [], "titles": 2, "errors": 0, "warnings": 0, "assumed": 1 }))
    );
}

#[test]
fn an_error_exits_1_and_has_its_place() {
    let folder = folder(&[("tiny.rail", &TINY.replace("designer", "desinger"))]);
    let (status, output, report) = run(&folder, "check tiny.rail");
    assert_eq!((status, output.as_str()), (1, "Checked 1 title: 1 error.\n"));
    assert!(report.contains("error[unknown-field]") && report.contains("tiny.rail:3:3"), "{report}");
    let (status, found) = run_json(&folder, "check .");
    let expected = json!([{
        "code": "unknown-field", "severity": "error", "message": "no setting is called `desinger`",
        "file": "tiny.rail", "line": 3, "column": 3, "help": "did you mean `designer`?",
    }]);
    assert_eq!((status, &found["diagnostics"]), (1, &expected));
    let (status, tested) = run_json(&folder, "test .");
    assert_eq!((status, &tested["passed"], &tested["errors"]), (1, &json!(0), &json!(1)));
}

#[test]
fn a_wrong_call_exits_2_and_a_folder_without_titles_1() {
    let folder = folder(&[("notes.txt", "")]);
    for arguments in ["check", "check nowhere", "check notes.txt", "check . --jsno", "chekc ."] {
        let (status, output, report) = run(&folder, arguments);
        assert_eq!((status, output.as_str(), report.is_empty()), (2, "", false), "{arguments}");
    }
    assert_eq!(run(&folder, "check .").0, 1);
}

#[test]
fn test_counts_the_examples_that_pass_and_fail() {
    let wrong = "example \"Wrong\" { players Ann Bob; expect Ann.cash == 1 }";
    let folder = folder(&[("good/tiny.rail", TINY), ("bad/tiny.rail", TINY), ("bad/wrong.rail", wrong)]);
    let counts = |path: &str| {
        let (status, found) = run_json(&folder, &format!("test {path}"));
        (status, json!([found["passed"], found["failed"], found["errata"]]))
    };
    assert_eq!(counts("good"), (0, json!([1, 0, 0])));
    assert_eq!(counts("bad"), (1, json!([1, 1, 0])));
}

#[test]
fn every_title_under_a_folder_is_found() {
    let (head, tail) = TINY.split_at(TINY.find("trains").unwrap());
    let folder = folder(&[
        ("games/split/title.rail", head),
        ("games/split/rest.rail", tail),
        ("games/deep/er/one.rail", TINY),
        ("games/deep/er/two.RAIL", "title \"Two\" extends \"one.rail\""),
        ("games/.hidden/broken.rail", "{"),
        ("stray/part.rail", tail),
    ]);
    assert_eq!(run(&folder, "check games").1, "Checked 3 titles: 0 errors.\n");
    assert_eq!(run(&folder, "check games/split/rest.rail").1, "Checked 1 title: 0 errors.\n");
    assert_eq!(run_json(&folder, "check .").1["diagnostics"][0]["code"], "no-title");
}

#[test]
fn a_path_comes_before_a_bundled_title_and_works_like_one() {
    let (status, bundled, note) = run(&folder(&[]), "test 1870");
    assert_eq!((status, note.as_str()), (0, "Using the bundled title 1870.\n"));
    let source = railspec_compiler::TitleSource::bundled("1870").unwrap();
    let copies: Vec<_> = source.texts().map(|(name, text)| (name.trim_start_matches("(bundled) "), text)).collect();
    assert_eq!(run(&folder(&copies), "test 1870"), (0, bundled, String::new()));
    assert!(run(&folder(&[("1870/tiny.rail", TINY)]), "test 1870").1.starts_with("Tiny:"));
}

#[test]
fn a_warning_fails_only_a_check_that_denies_warnings() {
    let folder = folder(&[("tiny.rail", &TINY.replace("0 40 100", "0 100 40"))]);
    let (status, output, report) = run(&folder, "check .");
    assert_eq!((status, output.as_str()), (0, "Checked 1 title: 0 errors, 1 warning.\n"));
    assert!(report.contains("warning[station-prices]"), "{report}");
    assert_eq!(run(&folder, "check . --deny-warnings").0, 1);
    assert_eq!(run_json(&folder, "check .").1["diagnostics"][0]["severity"], "warning");
    for command in ["test .", "build . --out out"] {
        let (status, _, report) = run(&folder, command);
        assert!(status == 0 && report.contains("warning[station-prices]"), "{command}: {report}");
    }
}

#[test]
fn explain_shows_a_code_with_its_examples() {
    let folder = folder(&[]);
    let (status, output, _) = run(&folder, "explain station-prices");
    assert!(status == 0 && output.contains("stations 0 100 40") && output.contains("stations 0 40 100"), "{output}");
    assert!(run(&folder, "explain").1.lines().any(|line| line.starts_with("syntax ")));
    assert!(run(&folder, "explain loans").1.contains("\nlibrary \""));
    assert!(run(&folder, "explain 1889/title.rail").1.contains("title \"1889\""));
    let (status, _, report) = run(&folder, "explain station-price");
    assert!(status == 2 && report.contains("did you mean `station-prices`?"), "{report}");
}

#[test]
fn testing_a_title_ends_with_the_errata_of_its_summary() {
    for title in ["1870", "18gb"] {
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_railspec")).args(["test", title]).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8(output.stdout).unwrap();
        insta::assert_snapshot!(format!("errata-{title}"), printed.split_once(" 0 failed\n\n").unwrap().1);
    }
}
