//! The examples of the bundled titles.

mod common;

use common::*;
use railspec_compiler::{TitleSource, compile};

#[test]
fn every_bundled_title_passes_its_examples() {
    for name in TitleSource::bundled_names() {
        let outcomes = sound(compile(&TitleSource::bundled(name).unwrap())).run_examples();
        let ledgers: Vec<_> = outcomes.iter().map(|outcome| format!("{}\n{}", outcome.name, outcome.ledger)).collect();
        insta::assert_snapshot!(name, ledgers.join("\n"));
    }
}

#[test]
fn the_walkthrough_reads_like_the_rule_book() {
    let outcomes = sound(compile(&TitleSource::bundled("1870").unwrap())).run_examples();
    let walkthrough = outcomes.iter().find(|outcome| outcome.name == "ATSF walkthrough").unwrap();
    insta::assert_snapshot!("atsf-walkthrough", walkthrough.ledger);
}

#[test]
fn a_dearer_2_train_fails_the_walkthrough_where_it_is_bought() {
    let bundled = TitleSource::bundled("1870").unwrap();
    let dearer = |(name, text): (&str, &str)| match name.ends_with("title.rail") {
        true => replaced(text, "| 2  | 80 ", "| 2  | 90 "),
        false => text.to_owned(),
    };
    let texts: Vec<_> = bundled.texts().map(|file| (file.0, dearer(file))).collect();
    let compilation = compile(&TitleSource::from_texts(texts.iter().map(|(name, text)| (*name, text.as_str()))));
    let outcomes = compilation.into_checked().unwrap().run_examples();
    let walkthrough = outcomes.iter().find(|outcome| outcome.name == "ATSF walkthrough").unwrap();
    // The company has $780, and buys two.
    assert_eq!(
        walkthrough.failure.as_ref().unwrap().message,
        "\"ATSF walkthrough\", step 8 (Two 2-trains): expected ATSF.cash to be 620, found 600"
    );
    assert!(walkthrough.ledger.trim_end().ends_with("expect ATSF.cash == 620   <- FAILED"));
}
