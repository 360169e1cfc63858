use serde_json::{Value, json};

use super::Desk;

#[test]
fn a_new_title_is_clean_tested_and_plays_to_its_end() {
    let desk = Desk::with(&[]);
    desk.succeeds("new Fen\"land");
    assert!(desk.read("Fen\"land/title.rail").contains(r#"title "Fen\"land" {"#));
    assert_eq!(desk.succeeds("check ."), "Checked 1 title: 0 errors.\n");
    assert!(desk.succeeds("test .").ends_with("2 passed, 0 failed\n"));
    desk.succeeds("fmt --check .");
    let report: Value = serde_json::from_str(&desk.succeeds("simulate . --games 6 --seed 1 --json")).unwrap();
    assert_eq!([&report["finished"], &report["violations"]], [&json!(6), &json!(0)]);
}

#[test]
fn each_suggestion_in_a_variant_works() {
    let desk = Desk::with(&[]);
    desk.succeeds("new mine --from 1830");
    desk.succeeds("check mine --deny-warnings");
    let text = desk.read("mine/title.rail");
    let tried = text.lines().map(|line| if line.ends_with('}') { &line[2..] } else { line });
    desk.write("mine/title.rail", &tried.collect::<Vec<_>>().join("\n"));
    assert!(desk.succeeds("test mine").ends_with("1 passed, 0 failed\n"));
}

#[test]
fn a_variant_finds_a_title_in_another_folder() {
    let desk = Desk::with(&[]);
    desk.succeeds("new games/base");
    desk.succeeds("new drafts/one --from games");
    assert!(desk.read("drafts/one/title.rail").contains(r#"extends "../../games/base""#));
    desk.succeeds("check drafts/one");
}

#[test]
fn nothing_is_written_among_rail_files_or_from_an_unknown_title() {
    let desk = Desk::with(&[("mine/old.rail", "# mine")]);
    assert_eq!([desk.run("new mine").0, desk.run("new other --from 1066").0], [1, 2]);
    assert!(!desk.path().join("mine/title.rail").exists() && !desk.path().join("other").exists());
}

#[test]
fn a_full_name_in_a_rule_leads_to_the_id() {
    let desk = Desk::with(&[]);
    desk.succeeds("new mine");
    desk.write(
        "mine/more.rail",
        "company HR { destination Eastley }\ntrigger t { on set_end; do { close \"Old Ferry\" } }",
    );
    let (_, printed) = desk.run("check mine");
    assert!(printed.contains("did you mean `E3`? That is the id of the hex Eastley"), "{printed}");
    assert!(printed.contains("did you mean `FY`?"), "{printed}");
}
