//! `diff` sees meaning and nothing else, and coverage sees what examples leave out.

mod common;

use common::{compile_with, replaced, sound};
use railspec_compiler::internal::Coverage;
use railspec_compiler::{Checked, TitleSource, compile};

fn bundled(name: &str) -> Checked {
    sound(compile(&TitleSource::bundled(name).unwrap()))
}

/// A bundled title as one file, with one edit.
fn edited(name: &str, old: &str, new: &str) -> Checked {
    let whole: Vec<_> = TitleSource::bundled(name).unwrap().texts().map(|(_, text)| text.to_owned()).collect();
    let compilation =
        compile(&TitleSource::from_texts([("copy.rail", replaced(&whole.join("\n"), old, new).as_str())]));
    compilation.into_checked().unwrap()
}

/// Each difference, with the two lines that it points at.
fn report(first: &Checked, second: &Checked) -> String {
    let mut report = String::new();
    for difference in first.differences(second) {
        report += &format!("{}: {}\n", difference.subject, difference.message);
        for (place, title) in difference.places.iter().zip([first, second]) {
            report += &format!("    {}\n", place.map_or("(nowhere)", |place| place.line(title.sources())));
        }
    }
    report
}

fn between(first: &str, second: &str) -> Vec<String> {
    let [first, second] = [first, second].map(|more| compile_with(more).into_checked().unwrap());
    first.differences(&second).into_iter().map(|it| format!("{}: {}", it.subject, it.message)).collect()
}

#[test]
fn c41_a_misspelt_name() {
    insta::assert_snapshot!(report(&bundled("1830"), &edited("1830", "Lancaster", "Lancester")), @r#"
    hex H16: name "Lancaster" against "Lancester"
        H16 "Lancaster"              { city }
        H16 "Lancester"              { city }
    "#);
}

#[test]
fn c42_a_slot_too_many() {
    let copy =
        edited("18chesapeake", "X7  { brown; label OO; city 50 slots 2", "X7  { brown; label OO; city 50 slots 3");
    let report = report(&bundled("18chesapeake"), &copy);
    assert_eq!(report.lines().count(), 3, "{report}");
    assert!(report.starts_with("tile X7: slots 2 against 3\n    tile X7"), "{report}");
}

#[test]
fn c43_a_barrier_that_is_missing_on_both_sides() {
    let report = report(&bundled("1830"), &edited("1830", "impassable D12 nw ne", "impassable D12 ne"));
    assert_eq!(report.lines().count(), 3, "{report}");
    assert!(report.starts_with("the edge C11/D12: impassable against none\n"), "{report}");
}

#[test]
fn the_way_of_writing_makes_no_difference() {
    let same = [
        (
            "tile X { green; count 1; city 30 to 0 1; town 10 to 3 }",
            "tile X { green; count 1; town 10 to 5; city 30 to 3 2 }",
        ),
        ("marker a; marker b", "markers\n| id |\n| b |\n| a |"),
        ("rules { pool_limit 50% }", ""),
        ("rules { lays by player_count (2: 3, else: 1) }", "when player_count == 2 { rules { lays 3 } }"),
        ("rules { lays by phase.tiles (yellow: 1, green: 2) }", "rules { lays by phase.tiles (green: 2, yellow: 1) }"),
        ("rules { may_sell (stock_round in (2 3)) }", "rules { may_sell stock_round in (3, 2) }"),
    ];
    for (first, second) in same {
        assert_eq!(between(first, second), [""; 0], "{first}");
    }
}

#[test]
fn meaning_does() {
    let tile = |track: &str, count: u32| format!("tile X {{ green; count {count}; {track} }}");
    assert_eq!(between(&tile("track 0 3", 5), &tile("track 1 4", 4)), ["tile X: 5 copies against 4"]);
    let mirrored = between(&tile("track 0 3; track 0 4", 1), &tile("track 0 3; track 0 2", 1));
    assert!(matches!(&mirrored[..], [only] if only.starts_with("tile X: track ")), "{mirrored:?}");
    assert_eq!(between("marker a { station }", ""), ["marker a: only in the first"]);
    assert_eq!(
        between("", "when player_count == 2 { rules { lays 2 } }"),
        ["the rules: lays 1 against 2 (with 2 players)"]
    );
    assert_eq!(
        between("option o { rules { lays 3 } }", "option o { rules { lays 2 } }"),
        ["the rules: lays 3 against 2 (with `o`)"]
    );
    let trigger = |id: &str| format!("trigger {id} {{ on set_end; do {{ export train }} }}\n");
    assert_eq!(
        between(&(trigger("a") + &trigger("b")), &(trigger("b") + &trigger("a"))),
        ["the triggers on set_end: order a b against b a"]
    );
}

#[test]
fn an_option_is_shown_as_its_changes() {
    let changes = bundled("1830").changes_of(&["optional_6_train"]).unwrap();
    assert_eq!(
        changes.iter().map(|it| (&*it.subject, &*it.message)).collect::<Vec<_>>(),
        [("6-train", "2 copies against 3")]
    );
}

#[test]
fn several_options_are_shown_together_unless_no_game_has_them() {
    let checked = sound(compile_with("option a { rules { lays 2 } }\noption b { marker m }\noption c { excludes a }"));
    assert_eq!(checked.changes_of(&["a", "b"]).unwrap().len(), 2);
    assert!(checked.changes_of(&["a", "c"]).is_err());
    assert!(checked.changes_of(&["d"]).unwrap_err().message.contains("no option is called `d`"));
}

#[test]
fn bundled_examples_exercise_every_power_action_and_bonus() {
    for name in TitleSource::bundled_names() {
        let checked = bundled(name);
        let mut left_out = Coverage::of_examples(&checked).left_out();
        left_out.retain(|(kind, _)| ["power", "action", "bonus"].contains(kind));
        assert_eq!(left_out, [], "{name}");
    }
}

#[test]
fn coverage_lists_what_no_example_exercises() {
    let unused = "bonus rare { when no; amount 10 }\ntrigger never { on set_end; when no; do { export train } }";
    let checked = compile_with(unused).into_checked().unwrap();
    let left_out = Coverage::of_examples(&checked).left_out();
    assert!(left_out.contains(&("bonus", "rare")) && left_out.contains(&("trigger", "never")), "{left_out:?}");
}

#[test]
fn the_order_of_a_list_counts_unless_it_is_a_set() {
    let differs = |text: &str, a: &str, b: &str| {
        let [first, second] = [[a, b], [b, a]].map(|order| text.replace("LIST", &order.join(" ")));
        !between(&first, &second).is_empty()
    };
    assert!(differs("rules { minor_turn LIST }", "track", "routes"));
    for text in [
        "define best first((LIST))",
        "define best last(sorted(other in (LIST), other.cash))",
        "define both (LIST)\ndefine best first(both where it.cash > 0)",
        "rules { operating_order LIST }",
        "trigger a { on set_end; do { each company in (LIST) { pay company 5 } } }",
    ] {
        assert!(differs(text, "NR", "SR"), "{text}");
    }
    for text in [
        "define rich count((LIST) where it.cash > 0)",
        "define rich any(other in (LIST), other.cash > 0)",
        "define both (LIST)\nforbid f { on lay; when company in both }",
    ] {
        assert!(!differs(text, "NR", "SR"), "{text}");
    }
    assert!(!differs("private FERRY { blocks LIST }", "A5", "B2"));
    assert!(!differs("private FERRY { power p { during track; lay_on LIST } }", "A5", "B2"));
}

#[test]
fn so_does_the_order_of_bids_and_multipliers() {
    let with = |more: &str| {
        let text = format!("title \"T\" extends \"railway-boom\"\n{more}");
        compile(&TitleSource::from_texts([("t.rail", text.as_str())])).into_checked().unwrap()
    };
    let found = with("card O1 { multipliers 1 2 3 4 }\nrules { bid_spaces 1 2 3 4 5 }")
        .differences(&with("card O1 { multipliers 4 3 2 1 }\nrules { bid_spaces 1 2 3 5 4 }"));
    assert_eq!(found.iter().map(|it| &*it.subject).collect::<Vec<_>>(), ["the rules", "card O1"]);
}

#[test]
fn the_order_of_privates_counts_where_it_decides_the_auction() {
    let orders = |cost: u32| {
        let (a, b) = ("private A { cost 40; income 5 }\n", &format!("private B {{ cost {cost}; income 5 }}\n"));
        between(&format!("{a}{b}"), &format!("{b}{a}"))
    };
    assert_eq!(orders(40), ["the privates that cost 40: order A B against B A"]);
    assert_eq!(orders(50), [""; 0]);
}

#[test]
fn a_price_is_shown_in_the_market_of_its_variant() {
    let option = "option o {\nmarket\n| 10 20p\n}";
    let text = format!("{}{option}", replaced(common::tiny_rules(), "| 60 70 80p", "| 65 70 80p"));
    let report = report(&sound(compile_with(option)), &sound(common::compile_text(&text)));
    assert!(report.starts_with("market row 1, column 1: 60 against 65\n    | 60 70 80p"), "{report}");
}
