//! A closed pipe, a full disk and a killed process leave nothing half-written.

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
