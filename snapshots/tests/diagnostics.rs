//! Every diagnostic, as a designer sees it.
//!
//! `slips/CODE.txt` lists slips that must each raise that code once, and nothing else. A line of `----` parts them. A
//! slip is a second file of the tiny title, or `OLD ==> NEW` to change the title itself.

use std::fs;
use std::path::Path;

use crate::common::*;
use railspec_compiler::{Code, Compilation, TitleSource, compile};

fn compile_slip(slip: &str) -> Compilation {
    match slip.split_once(" ==>") {
        Some((old, new)) => compile_text(&replaced(tiny_rules(), old, new.trim_start())),
        None => compile_with(slip),
    }
}

fn slips(code: Code) -> Vec<(String, Compilation)> {
    if code == Code::Unreadable {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("latin.rail"), b"title \"Tiny\" {\n  designer \"Ren\xe9\"\n}\n").unwrap();
        let source = TitleSource::find(folder.path()).unwrap().remove(0);
        return vec![(format!("{} holds a file in Latin-1", folder.path().display()), compile(&source))];
    }
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/slips/{}.txt", code.word()));
    let text = fs::read_to_string(path).unwrap_or_default();
    text.trim_end()
        .split("\n----\n")
        .filter(|slip| !slip.is_empty())
        .map(|slip| (slip.into(), compile_slip(slip)))
        .collect()
}

#[test]
fn every_code_has_slips_that_raise_it_alone() {
    let mut wrong = String::new();
    for &code in Code::ALL {
        let (mut page, slips) = (String::new(), slips(code));
        if slips.is_empty() {
            // The example of its lesson has a snapshot in `lessons.rs`.
            assert!(code.lesson().is_some_and(|lesson| !lesson.bad.is_empty()), "`{}` has no slips", code.word());
            continue;
        }
        for (slip, compilation) in slips {
            let mut shown = format!("{slip}\n\n{}\n{}\n", report(&compilation), "=".repeat(100));
            if let Some((folder, _)) = slip.split_once(" holds a file") {
                shown = shown.replace(folder, "game").replace('\\', "/");
            }
            if problems(&compilation).iter().map(|problem| problem.code).ne([code]) {
                wrong += &format!("wanted one `{}` from:\n{shown}", code.word());
            }
            page += &shown;
        }
        insta::assert_snapshot!(code.word(), page);
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn one_run_reports_every_independent_error() {
    let edits = [
        ("bank 2000", "bank = 2000", Code::Syntax),
        ("| 3         | 4 ", "| 3         | 44", Code::UnknownName),
        ("train_limit", "train_limt ", Code::UnknownField),
        ("| 20   | 5 ", "| 20%  | 5 ", Code::WrongType),
        ("40y", "40q", Code::UnknownName),
        ("A5 B2", "A5 B2 A3", Code::Duplicate),
        ("Ann starts", "Ann strats", Code::UnknownStatement),
        ("NR.cash == 620", "NR.csah == 620", Code::UnknownName),
    ];
    let text = edits.iter().fold(TINY.to_owned(), |text, (old, new, _)| replaced(&text, old, new));
    let compilation = compile_text(&text);
    let codes: Vec<_> = compilation.diagnostics().iter().map(|problem| problem.code).collect();
    assert_eq!(codes, edits.map(|(.., code)| code), "{}", report(&compilation));
    insta::assert_snapshot!("several-errors", format!("{text}\n{}", report(&compilation)));
}

#[test]
fn a_half_written_title_has_one_message_for_each_missing_part() {
    let text =
        "title \"Half\" { bank 2000 }\n\ncompanies\n| id | home | stations |\n| NR | A1 | 0 |\n| SR | B6 | 0 |\n";
    let compilation = compile_text(text);
    // Players, phases, trains, tiles, the map and the market.
    assert_eq!(compilation.diagnostics().iter().map(|it| it.code).collect::<Vec<_>>(), [Code::MissingSection; 6]);
    insta::assert_snapshot!("half-written", format!("{text}\n{}", report(&compilation)));
}
