//! Titles as people type and save them: each gives the clean result, or one report that names the cause.

use std::fs;

use crate::common::*;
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
        with_rows(|cells| format!("\"{}\"", cells.join("\"\t\""))),
        replaced(&with_tabs(), "\nSR\t", "\n\nSR\t"),
        replaced(TINY, "| 180 ", "| **180** "),
        replaced(TINY, "| 180 ", "| `180` "),
        TINY.replace(' ', "\u{a0}"),
        TINY.replace("  ", "\u{3000}"),
        TINY.replace('\n', "\n\n"),
        format!("\u{feff}{TINY}"),
    ];
    for form in forms {
        assert_eq!(fingerprint(&form), fingerprint(TINY), "{form}");
    }
}

/// The tiny title with its tables as a spreadsheet gives them.
fn with_tabs() -> String {
    with_rows(|cells| cells.join("\t"))
}

#[test]
fn a_title_row_over_a_pasted_table_is_passed_over() {
    let captions = [
        "The roster\t\t\t",
        "The roster",
        "Trains\t\t\t\n\t\t\t",
        "The roster\n\nAs of May?\t\t\t\n",
        "\tThe roster\t\t",
    ];
    for (table, caption) in ["trains", "market"].into_iter().flat_map(|table| captions.map(|it| (table, it))) {
        let text = replaced(&with_tabs(), &format!("\n{table}\n"), &format!("\n{table}\n{caption}\n"));
        for text in [railspec_dsl::format(&text).unwrap(), text] {
            assert_eq!(fingerprint(&text), fingerprint(TINY), "{text}");
            assert_eq!(compile_text(&text).assumptions().len(), 0);
        }
    }
    let two_cells = replaced(&with_tabs(), "\ntrains\n", "\ntrains\nThe roster\t\tMay\t\n");
    assert_one_report(&compile_text(&two_cells), "this row stands above the heading");
}

#[test]
fn a_pasted_row_that_could_be_a_comment_is_refused() {
    for (old, new) in [
        ("\nSR\t", "\n#3\t"),
        ("\nNR\t", "\n# 3\t"),
        ("\nid\tname\thome", "\n#\tname\thome"),
        ("\n50\t60\t", "\n#N/A\t60\t"),
    ] {
        assert_one_report(&compile_text(&replaced(&with_tabs(), old, new)), "this row starts with `#`");
    }
    let commented = replaced(&with_tabs(), "\nSR\t", "\n# The second one,\tfrom the south.\n#no tabs\nSR\t");
    assert_eq!(fingerprint(&commented), fingerprint(TINY));
}

#[test]
fn a_pasted_name_is_what_the_spreadsheet_showed() {
    let names = [
        ("Line #3", "Line #3"),
        ("Star*", "Star*"),
        ("**Star**", "Star"),
        ("Road {north}", "Road {north}"),
        (r#""The ""Big"" One""#, r#"The "Big" One"#),
        (r#""Big" Four"#, r#""Big" Four"#),
    ];
    for (cell, name) in names {
        let checked = sound(compile_text(&replaced(&with_tabs(), "North Road", cell)));
        assert_eq!(checked.title().companies.rows()[0].name, name);
    }
    let broken = replaced(&with_tabs(), "North Road", "\"North\nRoad\"");
    assert_one_report(&compile_text(&broken), "a cell cannot hold a line break");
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
fn a_copy_of_a_title_file_drops_no_part_and_is_not_passed_over_by_extends() {
    let root = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
    };
    let assert_names_both = |path: &str| {
        let [source] = &TitleSource::find(&root.path().join(path)).unwrap()[..] else { panic!("{path}") };
        let compilation = compile(source);
        let [error] = compilation.diagnostics() else { panic!("{path}: {}", report(&compilation)) };
        assert!(error.message.contains("title.rail`") && error.message.contains("title copy.rail`"), "{error:?}");
    };
    write("variant.rail", "title \"Variant\" extends \"1889\"");
    write("1889/title.rail", tiny_rules());
    write("1889/title copy.rail", tiny_rules());
    write("1889/notes.rail", "# Nothing yet.");
    assert_names_both("variant.rail");
    sound(compile(&TitleSource::find(&root.path().join("1889/title.rail")).unwrap()[0]));
    write("1889/rules.rail", "train 2 { reach 3 }");
    for path in ["1889", "1889/title.rail", "1889/title copy.rail", "1889/rules.rail", "variant.rail"] {
        assert_names_both(path);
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
