//! The examples of the bundled titles.

use crate::common::*;
use railspec_compiler::{ExampleOutcome, TitleSource, compile};

#[test]
fn every_bundled_title_passes_its_examples() {
    for name in TitleSource::bundled_names() {
        let outcomes = sound(compile(&TitleSource::bundled(name).unwrap())).run_examples();
        for outcome in &outcomes {
            assert!(outcome.failure.is_none(), "{name}: {}\n{}", outcome.name, outcome.ledger);
        }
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

/// The outcome of a script in the tiny title.
fn played(given: &str, lines: &str) -> ExampleOutcome {
    let compilation = compile_with(&format!("example \"E\" {{ players Ann Bob Cy\ngiven {{ {given} }}\n{lines} }}"));
    compilation.checked().unwrap_or_else(|| panic!("{}", report(&compilation))).run_examples().remove(0)
}

const DEALING: &str = "at Ann; NR { price 70 }; Ann { shares (NR: 30%) }";
const OPERATING: &str = "at NR track; NR { price 80; cash 500; operated }; SR { price 70; cash 500; operated }
                         Ann { shares (NR: 60%) }; Bob { shares (SR: 60%) }";

#[test]
fn accept_and_refuse_give_one_verdict() {
    let codes = ["not_your_turn", "wrong_step", "one_purchase", "train_not_on_sale"];
    for (given, before, tried, verdict) in [
        (DEALING, "", "Ann buys NR", None),
        (DEALING, "Ann buys NR", "Ann buys NR", Some("one_purchase")),
        (DEALING, "", "Bob buys NR", Some("not_your_turn")),
        // The rest of a turn in which somebody has moved is passed, but never a whole turn.
        (DEALING, "Ann buys NR", "Bob buys NR", None),
        (DEALING, "Ann buys NR", "Cy buys NR", Some("not_your_turn")),
        (DEALING, "Ann buys NR; Ann passes", "Ann buys NR", Some("not_your_turn")),
        (OPERATING, "", "NR buys train 2", None),
        (OPERATING, "", "NR buys train 3", Some("train_not_on_sale")),
        (OPERATING, "", "SR buys train 2", Some("not_your_turn")),
        (OPERATING, "NR buys train 2", "NR lays 57 on A3 to w e", Some("wrong_step")),
        (OPERATING, "NR buys train 2", "SR buys train 2", None),
        (OPERATING, "SR buys train 2", "Ann starts SR at 70", Some("not_your_turn")),
    ] {
        let holds = |line: String| played(given, &format!("{before}\n{line}")).failure.is_none();
        assert_eq!(holds(format!("accept {tried}")), verdict.is_none(), "{before}; {tried}");
        let found: Vec<_> = codes.into_iter().filter(|code| holds(format!("refuse {tried} because {code}"))).collect();
        assert_eq!(found, Vec::from_iter(verdict), "{before}; {tried}");
    }
}

#[test]
fn they_do_in_the_family_boom_and_in_an_erratum_too() {
    let holds = |lines: &str| {
        let text = format!(
            "title \"T\" extends \"railway-boom\"
             erratum \"E\" {{ source \"s\"; because \"b\"; players Ann Bob; given {{ shown L1 L2; at Ann }}; {lines} }}"
        );
        let checked = compile_text(&text).into_checked().unwrap();
        checked.check_claims()[0].failure.is_none()
    };
    let (accepted, refused) = ("says no; instead accept", "says no; instead refuse");
    assert!(holds(&format!("{refused} Bob bids 1 because not_your_turn")));
    assert!(holds(&format!("{refused} Ann bids 1 because wrong_step")));
    assert!(!holds(&format!("{accepted} Ann bids 1")));
    assert!(holds(&format!("Ann takes L1; {accepted} Bob takes L2")));
    assert!(!holds("says refuse Ann takes L1; instead yes; says refuse Bob takes L1"));
    assert!(holds("says accept Bob takes L1; instead yes"));
}

#[test]
fn a_move_whose_effects_fail_is_refused_for_both() {
    let toll = "trigger toll { on company_started; do { pay bank 5000 from player } }";
    let holds = |line: &str| {
        let example = format!("{toll}\nexample \"E\" {{ players Ann Bob; given {{ at Ann }}; {line} }}");
        problems(&compile_with(&example)).is_empty()
    };
    assert!(holds("refuse Ann starts NR at 70 because impossible_effect"));
    assert!(!holds("accept Ann starts NR at 70"));
}

#[test]
fn the_ledger_shows_every_pass() {
    let dealing = played(DEALING, "Ann buys NR; accept Bob buys NR; Ann buys NR; until stock_round == 3; expect yes");
    insta::assert_snapshot!(dealing.ledger, @r"
    Ann buys NR
    (1 pass by Ann, to a later turn)
    accept Bob buys NR
    (3 passes by Ann, Bob and Cy, to a later turn)
    Ann buys NR
    (4 passes by Ann, Bob and Cy, to a later round)
    until stock_round == 3
    expect yes
    ");
    let claim =
        format!("claim \"C\" {{ source \"s\"; players Ann Bob; given {{ {OPERATING} }}; accept NR buys train 2 }}");
    assert_eq!(sound(compile_with(&claim)).check_claims()[0].ledger, "  (4 passes by NR)\n  accept NR buys train 2\n");
}

#[test]
fn what_is_none_has_no_name() {
    assert!(played(DEALING, "expect NR.home.name == \"Northam\"").failure.is_none());
    assert!(played(DEALING, "expect NR.destination.name == \"\"").failure.is_some());
}
