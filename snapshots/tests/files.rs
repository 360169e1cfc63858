//! Titles as people type and save them: each gives the clean result, or one report that names the cause.

mod common;

use std::fs;

use common::*;
use railspec_compiler::{Compilation, TitleSource, compile};
use railspec_formats::site::Record;

fn fingerprint(text: &str) -> String {
    sound(compile_text(text)).title().fingerprint.clone()
}

/// The tiny title with each row of its tables joined in another way.
fn with_rows(join: impl Fn(Vec<&str>) -> String) -> String {
    let row = |line: &str| match line.strip_prefix('|').map(|row| row.trim_end_matches('|')) {
        Some(cells) if cells.contains('|') => join(cells.split('|').map(str::trim).collect()),
        Some(prices) => join(prices.split_whitespace().collect()),
        None => line.into(),
    };
    TINY.lines().map(row).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn assert_one_report(compilation: &Compilation, wanted: &str) {
    let report = report(compilation);
    assert!(compilation.errors().count() == 1 && report.contains(wanted), "wanted `{wanted}`:\n{report}");
}

#[test]
fn pasted_text_means_the_same() {
    let forms = [
        with_rows(|cells| cells.join("\t")),
        with_rows(|cells| cells.join("\t") + "\t\t\t"),
        with_rows(|cells| format!("| {} |", cells.join(" | "))),
        replaced(TINY, "| 180 ", "| **180** "),
        replaced(TINY, "| 180 ", "| `180` "),
        TINY.replace(' ', "\u{a0}"),
        TINY.replace("  ", "\u{3000}"),
        TINY.replace('\n', "\n\n"),
    ];
    for form in forms {
        assert_eq!(fingerprint(&form), fingerprint(TINY), "{form}");
    }
}

#[test]
fn an_accent_is_the_same_apart_from_its_letter() {
    let named = |block: &str, table: &str| {
        format!(
            "{TINY}\nprivate {block} {{ cost 30; text \"{block} 東京\" }}\nprivates\n| id | name | income |\n| {table} | {table} SA | 5 |"
        )
    };
    let (whole, apart) = ("Orl\u{e9}ans", "Orle\u{301}ans");
    let print = |text: String| compile_text(&text).into_checked().unwrap().title().fingerprint.clone();
    assert_eq!(print(named(apart, whole)), print(named(whole, apart)));
}

#[test]
fn what_cannot_be_read_has_its_cause_named_once() {
    let cell = |written: &str| replaced(TINY, "| 180 ", &format!("| {written} "));
    let forms = [
        (with_rows(|cells| cells.join(",")), "commas"),
        (with_rows(|cells| cells.join(";")), "semicolons"),
        (with_rows(|cells| cells.join(" | ")), "do not start with a bar"),
        (format!("{TINY}\noption a {{\n  trains\nid\tcost\n2\t90\n}}"), "inside a block"),
        (format!("```rail\n{TINY}"), "code fence"),
        (TINY.chars().flat_map(|c| [c, '\0']).collect(), "save it again as UTF-8"),
        (replaced(TINY, "\nmap", "\n\u{feff}map"), "invisible"),
        (cell("180\u{200b}"), "invisible"),
        (cell("１８０"), "full-width"),
        (cell("–"), "a dash"),
        (cell("180 €"), "currency sign"),
        (cell("1.800"), "no decimals or separators"),
        (cell("1\u{202f}800"), "no spaces"),
    ];
    for (form, cause) in forms {
        assert_one_report(&compile_text(&form), cause);
    }
}

/// The titles under a folder that holds the tiny one and some other files.
fn found_beside(files: &[(&str, &[u8])], arrange: impl Fn(&std::path::Path)) -> Vec<Compilation> {
    let root = tempfile::Builder::new().prefix("Jeux (copie 2) 鉄道").tempdir().unwrap();
    for (name, bytes) in files.iter().chain([&("tiny.rail", TINY.as_bytes())]) {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    arrange(root.path());
    TitleSource::find(root.path()).unwrap().iter().map(compile).collect()
}

#[test]
fn backups_hidden_folders_caches_and_loops_are_not_titles() {
    let names = "tiny.rail~ tiny.rail.bak #tiny.rail# .#tiny.rail ._tiny.rail ~$tiny.rail .git/a.rail \
                 node_modules/a/a.rail target/CACHEDIR.TAG target/package/a.rail a.rail/notes.txt";
    let files: Vec<_> = names.split(' ').map(|name| (name, &b"\xff rubbish"[..])).collect();
    let found = found_beside(&files, |_root| {
        #[cfg(unix)]
        std::os::unix::fs::symlink(".", _root.join("loop")).unwrap();
    });
    assert_eq!(found.into_iter().map(sound).count(), 1);
}

#[test]
fn a_part_that_cannot_be_read_is_not_passed_over() {
    assert_one_report(&found_beside(&[("options.rail.txt", b"")], |_| {})[0], "ends in `.txt`");
    assert_one_report(&found_beside(&[("names.rail", b"\n# Orl\xe9ans")], |_| {})[0], "line 2 is not Unicode");
    #[cfg(unix)]
    {
        let link = |root: &std::path::Path| std::os::unix::fs::symlink("moved.rail", root.join("map.rail")).unwrap();
        assert_one_report(&found_beside(&[], link)[0], "map.rail cannot be read");
    }
}

#[test]
fn a_game_that_is_not_json_is_quoted() {
    let cases = [
        (" \n", "it is empty"),
        ("<!DOCTYPE html>\n<html>", "not JSON near «<!DOCTYPE html>»"),
        ("{\"title\": \"1870\",\n\"players\": [", "cut short at line 2"),
        ("{\"title\": \"東京東京東京\", \"players\": 4}", "\"players\": 4"),
    ];
    for (text, cause) in cases {
        let message = Record::parse(text).unwrap_err().message;
        assert!(message.contains(cause), "{message}");
    }
}
