//! `diff` sees meaning and nothing else, and coverage sees what examples leave out.

use crate::common::{compile_with, replaced, sound};
use crate::{common, same_games};
use railspec_compiler::internal::{Coverage, compile_to_play};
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
fn bundled_examples_exercise_every_power_action_procedure_and_bonus() {
    for name in TitleSource::bundled_names() {
        let checked = bundled(name);
        let mut left_out = Coverage::of_examples(&checked).left_out();
        left_out.retain(|(kind, _)| ["power", "action", "procedure", "bonus"].contains(kind));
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

/// The differences between the title of `fixtures/orders.rail` with some more rules, and the same with one edit.
fn after_edit(more: &str, old: &str, new: &str) -> (Vec<String>, [Checked; 2]) {
    let text = format!("{}\n{more}", include_str!("fixtures/orders.rail"));
    let titles = [text.clone(), replaced(&text, old, new)].map(|text| {
        let compilation = compile_to_play(&TitleSource::from_texts([("title.rail", text.as_str())]));
        sound(compilation)
    });
    (
        titles[0].differences(&titles[1]).into_iter().map(|it| format!("{}: {}", it.subject, it.message)).collect(),
        titles,
    )
}

const COMPANIES: [&str; 2] =
    ["| NR | A1   | 0 40     |\n| ER | B6   | 0 20     |", "| ER | B6 | 0 20 |\n| NR | A1 | 0 40 |"];
const NEIGHBOURS: [&str; 2] =
    ["| ER | B6   | 0 20     |\n| SR | B6   | 0 40 100 |", "| SR | B6 | 0 40 100 |\n| ER | B6 | 0 20 |"];
const PRIVATES: [&str; 2] = [
    "| FERRY | 20   | 5      |        |\n| MINE  | 30   | 10     | A5 C3  |",
    "| MINE | 30 | 10 | A5 C3 |\n| FERRY | 20 | 5 | |",
];
const HEXES: [&str; 2] = ["A3 { city }\n  A5 C3 C5", "A5 C3 C5\n  A3 { city }"];
const TILES: [&str; 2] = ["tiles (8 9: 2)", "tiles (9 8: 2)"];
const TURNED: [&str; 2] = ["count 3; track 0 2", "count 3; track 1 3"];
const CITIES: [&str; 2] = ["city 10; city 20", "city 20; city 10"];
const TILE_CITIES: [&str; 2] = ["city 30 to 0; city 40 to 2", "city 40 to 2; city 30 to 0"];

#[test]
fn an_order_or_a_rotation_counts_once_a_rule_can_see_it() {
    let start = |effect: &str| format!("trigger a {{ on game_start; do {{ {effect} }} }}");
    let minors = "company ER { minor_of FERRY }\ncompany NR { minor_of MINE }";
    let wake = "trigger a { on private_closed; do { tally becomes private.cost } }";
    let reserved = "private MINE { reserves B2; reserves_city 1 }";
    for ([old, new], rule, subject) in [
        (COMPANIES, "rules { operating_order companies }", "the companies"),
        (
            COMPANIES,
            "define both companies where it.floated\noption o { rules { operating_order both } }",
            "the companies",
        ),
        (COMPANIES, &start("shuffle company in companies { pay company place }"), "the companies"),
        (COMPANIES, "forbid a { on discard; when company != acting }", "the companies"),
        (COMPANIES, minors, "the minors"),
        (NEIGHBOURS, "rules { home_station setup }", "the companies whose home is B6"),
        (PRIVATES, "rules { auction draft }", "the privates"),
        (PRIVATES, "option o { rules { auction open } }", "the privates"),
        (PRIVATES, "option o { private MINE { cost 20 } }", "the privates that cost 20"),
        (PRIVATES, wake, "the privates"),
        (HEXES, &start("place port on first(hexes where it.color == white)"), "the hexes"),
        (TILES, "rules { bid_step last(tiles).exits }", "the tiles"),
        (["A5 C3  |", "C3 A5 |"], &start("place port on first(MINE.blocks)"), "private MINE"),
        (["state tally 1\nstate spare 0", "state spare 0\nstate tally 1"], "state heir tally", "the variables"),
        (TURNED, "forbid a { on lay; when rotation == 0 }", "tile T2"),
        (TURNED, &start("place tile T2 on A5 rotation 1"), "tile T2"),
        (CITIES, "company NR { home_city 1 }\noption o { company NR { home B2 } }", "hex B2"),
        (CITIES, reserved, "hex B2"),
        (TILE_CITIES, reserved, "tile T3"),
        (TILE_CITIES, "rules { station_cost 10 * city }", "tile T3"),
        (TILE_CITIES, "rules { lifted_station_city 1 }", "tile T3"),
    ] {
        assert_eq!(after_edit("", old, new).0, [""; 0], "{new}");
        let (found, _) = after_edit(rule, old, new);
        assert!(
            !found.is_empty() && found.iter().all(|it| it.starts_with(&format!("{subject}: "))),
            "{rule}: {found:?}"
        );
    }
}

#[test]
fn what_the_bots_can_tell_apart_is_a_difference() {
    let swapped = |first: &str, second: &str| [format!("{first}\n{second}"), format!("{second}\n{first}")];
    let ending = |id: &str| format!("ending {id} {{ when stock_round >= 3; ends_after round }}");
    let forbid = |id: &str| format!("forbid {id} {{ on buy; when player.shares_of(company) >= 3 }}");
    let owned = |edit: [&str; 2]| edit.map(String::from);
    let forbids = swapped(&forbid("a"), &forbid("b"));
    let pairs = "rules { lays 1 + count(companies where it.stations == (0 40)) }";
    let pairs = format!("option o {{ {pairs} }}");
    for (more, [old, new], expected) in [
        ("", owned(["bank 1700", "bank 1710"]), "the rules: bank 1700 against 1710 (with `x` and `y`)"),
        ("rules { operating_order companies }", owned(COMPANIES), "the companies: order NR ER against ER NR"),
        (
            "when player_count > 1 { company SR { home_city 2 } }",
            owned(["city 20 to w; city 30 to nw", "city 30 to nw; city 20 to w"]),
            "hex B6: track city to w, city to nw against city to nw, city to w",
        ),
        (
            "",
            swapped(&ending("brief"), &ending("short")),
            "the endings after the round: order brief short against short brief",
        ),
        (&forbids[0], forbids.clone(), "the prohibitions on buy: order a b against b a"),
        (&pairs, owned(["== (0 40)", "== (40 0)"]), "the rules: lays 1 + count(companies where it.stations == (0 40))"),
    ] {
        let (found, [first, second]) = after_edit(more, &old, &new);
        assert!(found.first().is_some_and(|it| it.starts_with(expected)), "{found:?}");
        let seen = (0..20).find_map(|seed| same_games::first_disagreement(first.title(), second.title(), seed));
        assert!(seen.is_some(), "{expected}");
    }
}

#[test]
fn every_way_in_which_a_when_can_hold_is_compared() {
    let options: Vec<_> = (0..30).map(|number| format!("o{number:02}")).collect();
    let declared: String = options.iter().map(|option| format!("option {option}\n")).collect();
    let long = format!("when {} and not o29 {{ train 2 {{ cost 41 }} }}", options[..20].join(" and "));
    for (rules, with) in [
        ("when not (x and z) and x { train 2 { cost 41 } }", "`x`"),
        ("when (x or y) and not (x and y) and z and not x { train 2 { cost 41 } }", "`y` and `z`"),
        ("when x and z and not y and player_count == 3 { train 2 { cost 41 } }", "3 players, `x` and `z`"),
        // No `when` names both options: one brings the row, and the other changes it.
        (
            "private P { cost 9; income 1 }\nwhen not x { remove private P }\nwhen z { private P { income 41 } }",
            "`x` and `z`",
        ),
        ("scenario s { players 2 3; option z }\nwhen scenario == s and x { train 2 { cost 41 } }", "`x` and `z`"),
        (&format!("{declared}{long}"), "`o18` and `o19`"),
    ] {
        let (found, _) = after_edit(rules, " 41 ", " 42 ");
        assert!(matches!(&found[..], [only] if only.ends_with(&format!("{with})"))), "{rules}: {found:?}");
    }
    // These can never hold, or hold just when the others do.
    assert_eq!(
        after_edit("option w { includes x }\nwhen w and not x { train 2 { cost 41 } }", " 41 ", " 42 ").0,
        [""; 0]
    );
    assert_eq!(after_edit("", "not x and not y and z", "z and not (x or y)").0, [""; 0]);
}

#[test]
fn an_option_is_shown_with_what_it_changes_beside_others() {
    let checked = sound(compile_with("option a\noption b\nwhen a and b { rules { lays 2 } }"));
    let changes = checked.changes_of(&["a"]).unwrap();
    assert_eq!(changes.iter().map(|it| &*it.message).collect::<Vec<_>>(), ["lays 1 against 2 (with `b`)"]);
}

#[test]
fn what_lies_off_the_board_counts_if_a_rule_can_meet_it() {
    let rim = after_edit("map { impassable A1 w }", "A1 w }", "A1 nw }").0;
    assert_eq!(rim, ["the nw edge of A1: none against impassable", "the w edge of A1: impassable against none"]);
    let absent = "scenario s { players 2 3; privates FERRY MINE }";
    let edit = ["| MILL  | 30   | 5 ", "| MILL  | 30   | 6 "];
    assert_eq!(after_edit(absent, edit[0], edit[1]).0, [""; 0]);
    let read = format!("{absent}\nrules {{ bid_step MILL.income }}");
    assert_eq!(after_edit(&read, edit[0], edit[1]).0, ["private MILL: income 5 against 6"]);
}

#[test]
fn stops_keep_their_names_and_their_links() {
    let named = "tile X { green; count 1; city \"P\" 30 to 0; city 30 to 1 2 }";
    assert_eq!(between(named, "tile X { green; count 1; city 30 to 0; city \"P\" 30 to 1 2 }").len(), 1);
    let linked = |town: u8| format!("tile X {{ green; count 1; city 30 to 0; town 10; town 20; link 1 {town} }}");
    assert_eq!(between(&linked(2), &linked(3)).len(), 1);
}
