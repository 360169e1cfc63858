//! What the language means. The figures are worked out by hand from the tiny title.

use crate::common::*;
use railspec_compiler::{Code, Compilation};

/// Each condition must hold at the start of a game that has these headings, in the tiny title with `more`.
#[track_caller]
fn holds(more: &str, headings: &str, conditions: &[&str]) {
    let expects: String = conditions.iter().map(|condition| format!("expect {condition}\n")).collect();
    let checked = sound(compile_with(&format!("{more}\nexample \"E\" {{\n{headings}\n{expects}}}")));
    assert_eq!(checked.run_examples().len(), 1);
}

const TWO: &str = "players Ann Bob";
const THREE: &str = "players Ann Bob Cy";

#[track_caller]
fn fingerprint(text: &str) -> String {
    sound(compile_text(text)).title().fingerprint.clone()
}

fn codes(compilation: &Compilation) -> Vec<Code> {
    problems(compilation).iter().map(|problem| problem.code).collect()
}

#[test]
fn arithmetic_is_exact_whether_or_not_it_is_known_in_advance() {
    for n in ["350", "(Ann.cash - 250)"] {
        let conditions = [
            "round_down(N * 75%) == 262",
            "round_up(N * 75%) == 263",
            "round_up(N / 4, 10) == 90",
            "round_down(N / 4, 10) == 80",
            "round_down(0 - N / 4) == -88",
            "N / 3 * 3 == 350",
            "N / 3 + N / 6 == 175",
            "N / 4 > 87 and N / 4 < 88",
            "round_down(700 / (N / 3)) == 6",
            "N - 100 - 50 == 200",
            "2 + N * 2 == 702",
        ];
        let conditions = conditions.map(|condition| condition.replace('N', n));
        holds("", TWO, &conditions.each_ref().map(String::as_str));
    }
}

#[test]
fn every_function_gives_what_its_reference_says() {
    let conditions = [
        "count(trains) == 3, count(trains where it.cost > 80) == 2",
        "any(trains, it.cost == 180), not any(trains, it.cost == 181)",
        "all(trains, it.cost >= 80), not all(trains, it.cost > 80)",
        "sum(trains, it.cost) == 560, sum((1 2 3)) == 6",
        "min(trains, it.cost) == 80, min(3, 2) == 2, min(trains where no, it.cost) == 0",
        "max(trains, it.cost) == 300, max(3, 2) == 3, max(kind in trains, kind.cost) == 300",
        "first(companies) == NR, first(companies where it.floated) == none",
        "last(companies) == SR",
        "first(sorted(trains, -it.cost)) == 4, first(sorted(trains, it.cost < 100, -it.cost)) == 4",
        "nearest((60 70 80), 74) == 70, nearest((60 70 80), 75) == 80",
        "round_down(19, 10) == 10",
        "round_up(11, 10) == 20, round_up(20, 10) == 20",
        "clamp(0, 1, 4) == 1, clamp(3, 1, 4) == 3, clamp(9, 1, 4) == 4",
    ];
    holds("", TWO, &conditions);
    let reference = railspec_compiler::internal::reference(railspec_engine::Family::Eighteen);
    let section = reference.split("### ").find(|section| section.starts_with("Functions")).unwrap();
    for (function, _) in section.lines().filter_map(|line| line.strip_prefix("| `")?.split_once('(')) {
        assert!(conditions.iter().any(|it| it.contains(&format!("{function}("))), "`{function}` has no test");
    }
}

#[test]
fn by_a_colour_takes_the_latest_case_that_is_reached() {
    let more = "tiles (63: 0)
        define tile_rank by tile.color (yellow brown: 1, green: 2)
        define hex.early by hex.tile.color (white: 0, yellow: 1)
        define lays by phase.tiles (green: 5, brown: 7)";
    let ranks = ["sum(tile in (7 63), tile_rank) == 2", "sum(tile in tile(14), tile_rank) == 2", "lays == 5"];
    holds(more, TWO, &ranks);
    holds(more, &format!("{TWO}; given {{ tile 57 on A3 to w e }}"), &["A3.early == 1"]);
    holds("define n by phase (3: 9, else: 4)", TWO, &["n == 4"]);
    holds("define n by phase (3: 9, else: 4)", &format!("{TWO}; given {{ phase 3 }}"), &["n == 9"]);
}

#[test]
fn patches_apply_as_scenario_then_player_count_then_options_whatever_their_written_order() {
    let more = "option dear { train 2 { cost 4 } }
        when player_count == 2 { train 2 { cost 3 } }
        when scenario == short { train 2 { cost 2 } }
        scenario short { players 2 3; companies NR }";
    holds(more, THREE, &["train(2).cost == 2", "companies == (NR)"]);
    holds(more, TWO, &["train(2).cost == 3"]);
    holds(more, &format!("{TWO}; options dear"), &["train(2).cost == 4"]);
}

#[test]
fn options_that_clash_must_be_settled() {
    let both = "option a { train 2 { cost 1 } }\noption b { train 2 { cost 2 } }\n";
    assert_eq!(codes(&compile_with(both)), [Code::OptionClash]);
    let settled = format!("when a and b {{ train 2 {{ cost 3 }} }}\n{both}");
    for (options, cost) in [("a", 1), ("b", 2), ("b a", 3)] {
        holds(&settled, &format!("{TWO}; options {options}"), &[&format!("train(2).cost == {cost}")]);
    }
    sound(compile_with(&format!("{both}option a {{ excludes b }}")));
    sound(compile_with(&both.replace("cost 2", "cost 1")));
}

#[test]
fn a_block_changes_what_it_names_and_replace_starts_afresh() {
    let more = "option a { train 2 { cost 90 } }
        option b { replace train 2 { cost 90; count 1 } }
        option c { remove private FERRY; train 2+1 { after 2; cost 100; count 1; reach 2 } }";
    holds(more, &format!("{TWO}; options a"), &["train(2).cost == 90", "train(2).rusts_on == 4"]);
    holds(more, &format!("{TWO}; options b"), &["train(2).count == 1", "train(2).rusts_on == none"]);
    holds(more, &format!("{TWO}; options c"), &["count(privates) == 0", "first(trains where it.cost > 80) == 2+1"]);
    holds(more, TWO, &["count(privates) == 1", "count(trains) == 3"]);
}

#[test]
fn own_columns_two_way_tables_and_state() {
    let more = "define company.grant 10
        companies
        | id | grant |
        | SR | 25    |
        trains.reach by player_count
        | id | 2 | else |
        | 3  | 5 | 6    |
        state company.paid 0
        trigger grants { on game_start; do { each company in companies { company.paid becomes company.grant + place } } }";
    holds(more, TWO, &["NR.grant == 10", "SR.grant == 25", "train(3).reach == 5", "NR.paid == 11", "SR.paid == 27"]);
    holds(more, THREE, &["train(3).reach == 6", "train(2).reach == 2"]);
}

#[test]
fn a_given_position_is_read_under_the_options_of_its_example() {
    let more = "option small {\n size ten { shares 5 }\n market\n | 33p 44 55\n}";
    let given = "given { at Bob; NR { price 55; par 33 }; Ann { cash 7; shares (NR: 60%) } }";
    let conditions = ["NR.price == 55", "Ann.shares_of(NR) == 3", "Ann.cash == 7", "acting == Bob"];
    holds(more, &format!("{TWO}; options small; {given}"), &conditions);
}

#[test]
fn extends_takes_a_path_or_a_bundled_title_but_not_its_examples() {
    let house = br#"title "House" extends "../base" { bank 5000 }
        example "E" { players Ann Bob; expect bank.cash == 5000 - 2 * 600, train(2).cost == 80 }"#;
    let checked = sound(on_disk(&[("base/tiny.rail", TINY.as_bytes()), ("house/title.rail", house)], "house"));
    assert_eq!((checked.title().name.as_str(), checked.run_examples().len()), ("House", 1));
    sound(compile_text(
        r#"title "House" extends "1870" { bank 15000 }
        example "E" { players A B C D; expect bank.cash == 15000 - 4 * 525 }"#,
    ));
}

#[test]
fn a_circle_of_extends_and_a_slip_in_it_are_one_error_each() {
    let files: [(_, &[u8]); 2] =
        [("a.rail", br#"title "A" extends "b.rail""#), ("b.rail", br#"title "B" extends "a.rail""#)];
    assert_eq!(codes(&on_disk(&files, "a.rail")), [Code::BadExtends]);
    assert_eq!(codes(&compile_text("title \"A\" extends 1870")), [Code::Malformed]);
    assert_eq!(codes(&compile_text("title \"A\" extend \"1870\"")), [Code::Malformed]);
    assert_eq!(codes(&compile_text("title \"A\" extends '1870'")), [Code::Syntax]);
}

#[test]
fn a_table_means_the_same_in_every_form() {
    let start = TINY.find("trains\n").unwrap();
    let table = &TINY[start..TINY.find("phases").unwrap()];
    let forms = [
        "train 2 { cost 80; count 3; rusts_on 4 }\ntrain 3 { cost 180; count 2 }\ntrain 4 { cost 300; count unlimited }\n",
        "trains\n| Name | Cost | Count | Rusts On | Note |\n|:--|--:|---|---|---|\n| 2 | $80 | 3 | 4 | why? |\n\
         | 3 | $180 | 2 | | |\n| 4 | $300 | ∞ | | |\n",
        "trains\nid\tcost\tcount\trusts_on\n2\t80\t3\t4\n3\t180\t2\t\n4\t300\tunlimited\n\n",
    ];
    for form in forms {
        assert_eq!(fingerprint(&replaced(TINY, table, form)), fingerprint(TINY), "{form}");
    }
    assert_ne!(fingerprint(&replaced(TINY, "| 180 ", "| 181 ")), fingerprint(TINY));
}

#[test]
fn everyday_file_forms_mean_the_same() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{TINY}").encode_utf16().flat_map(bytes).collect();
    let curly =
        TINY.split('"').enumerate().map(|(at, part)| if at % 2 == 1 { format!("“{part}”") } else { part.into() });
    let forms: [(_, Vec<u8>); 9] = [
        ("CRLF", TINY.replace('\n', "\r\n").into()),
        ("CR", TINY.replace('\n', "\r").into()),
        ("BOM", format!("\u{feff}{TINY}").into()),
        ("UTF-16 LE", utf16(u16::to_le_bytes)),
        ("UTF-16 BE", utf16(u16::to_be_bytes)),
        ("tabs", TINY.replace("  ", "\t").into()),
        ("non-breaking spaces", TINY.replace("  ", "\u{a0} ").replace("bank ", "bank\u{a0}").into()),
        ("curly quotes", curly.collect::<String>().into()),
        ("trailing blanks", TINY.replace('\n', " \t\n").trim_end().into()),
    ];
    for (name, bytes) in forms {
        let checked = sound(on_disk(&[("tiny.rail", &bytes)], "tiny.rail"));
        assert_eq!(checked.title().fingerprint, fingerprint(TINY), "{name}");
    }
}

#[test]
fn any_value_can_be_marked_as_assumed() {
    let values = [
        "bank 2000",
        "\"Nobody\"",
        "| 180",
        "unlimited",
        "| 0 40",
        "60 70 80p",
        "40y",
        "57: 2",
        "14 15: 1)",
        "gray",
        "city 30",
        "water 40",
        "(yellow: 20",
        "green: 40)",
        "to w nw",
    ];
    let plain = fingerprint(TINY);
    for mark in ["?", " assumed \"the scan is blurred\""] {
        let text = values.iter().fold(TINY.to_owned(), |text, value| replaced(&text, value, &format!("{value}{mark}")));
        assert_eq!(fingerprint(&text), plain);
        assert_eq!(compile_text(&text).assumptions().len(), values.len());
    }
    let prose = compile_with("trains\n| id | name | reach | note |\n| 2 | Rocket? | 1,000? | really? |");
    assert_eq!((codes(&prose), prose.assumptions().len()), (Vec::new(), 1));
}

#[test]
fn a_step_may_be_for_minors_alone() {
    sound(compile_with("step mine { allows lay }\nrules { minor_turn mine }"));
    sound(compile_with("step mine { allows lay }\noption o { rules { minor_turn mine } }"));
}

#[test]
fn a_comma_inside_one_of_several_numbers_is_refused() {
    let company = |stations: &str| format!("company XR {{ home A3; stations {stations} }}");
    let row = |stations: &str| format!("companies\n| id | home | stations |\n| XR | A3 | {stations} |");
    for doubtful in [company("$0 $40,100"), row("$0 $40,100"), row("40,100")] {
        assert_eq!(codes(&compile_with(&doubtful)), [Code::Malformed], "{doubtful}");
    }
    for clear in [company("$0, $40, $100"), row("(0, 40)"), row("0 assumed \"Free, at home.\"")] {
        sound(compile_with(&clear));
    }
}

#[test]
fn a_cell_holds_no_control_character() {
    for name in ["a\u{1b}[2J", "\"a\u{1b}[2J\""] {
        assert_eq!(codes(&compile_with(&format!("markers\n| id | name |\n| m | {name} |"))), [Code::Syntax]);
    }
}

#[test]
fn a_cell_belongs_to_the_market_of_its_variant() {
    let market = |id: &str, more: &str| format!("option {id} {{\nmarket\n| 60 70 80p 90 100 120 140\n{more}\n}}\n");
    sound(compile_with(&market("big", "cell row 1 column 7 150")));
    let (cell, small) = ("option low { cell row 3 column 3 65 }\n", market("small", ""));
    assert_eq!(codes(&compile_with(&format!("{small}{cell}"))), [Code::OutOfRange]);
    assert_eq!(codes(&compile_with(&format!("{cell}{small}"))), [Code::OptionClash]);
    sound(compile_with(&format!("{cell}{}", market("small", "excludes low"))));

    let parent = format!("{}\ncell row 1 column 1 65", tiny_rules());
    let child = "title \"C\" extends \"../parent\"\nmarket\n| 70 80 90p";
    let child = sound(on_disk(&[("parent/t.rail", parent.as_bytes()), ("child/t.rail", child.as_bytes())], "child"));
    assert_eq!(child.title().cells().map(|(_, cell)| cell.price).collect::<Vec<_>>(), [70, 80, 90]);
}

#[test]
fn equal_lists_have_one_order_unless_one_is_a_set() {
    let more =
        "define written (NR SR)\ndefine poor companies where it.cash == 0\ndefine company.prices company.stations";
    let in_order = [
        ("SR.stations", "0 40 100", "100 40 0"),
        ("SR.prices", "0 40 100", "0 100 40"),
        ("(SR.stations where it > 0)", "40 100", "100 40"),
        ("market.row(3)", "40 50 60", "60 50 40"),
        ("players", "Ann Bob", "Bob Ann"),
        ("trains", "2 3 4", "2 4 3"),
        ("written", "NR SR", "SR NR"),
        ("sorted(companies, -count(it.stations))", "SR NR", "NR SR"),
    ];
    for (list, right, wrong) in in_order {
        holds(more, TWO, &[&format!("{list} == ({right}), {list} != ({wrong}), not (({wrong}) == {list})")]);
    }
    let sets = [
        ("companies", "SR NR"),
        ("poor", "SR NR"),
        ("(if yes then companies else none)", "SR NR"),
        ("(hexes where it.cities > 0)", "B6 A1 A3"),
        ("market.pars", "70 80"),
    ];
    for (set, members) in sets {
        holds(more, TWO, &[&format!("{set} == ({members}), not (({members}) != {set})")]);
    }
    let owner = "players Ann Bob; given { phase 3; NR { price 70; trains 3 2 }; Ann { shares (NR: 60%) } }";
    holds("", owner, &["NR.trains == (2 3)", "NR.trains != (2 3 3)"]);
}
