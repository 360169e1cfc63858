//! `test --unpinned`, the search for a cause, and the marks of `render`, on a small title.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const TITLE: &str = r#"title "Mine" { bank 4000 }
players
| count | cash | certificate_limit |
| 2     | 600  | 16                |
trains
| id | cost | count     |
| 2  | 80   | 1         |
| 3  | 180  | 1         |
| 4  | 300  | unlimited |
phases
| id | starts_on | train_limit | tiles  | rounds |
| 2  |           | 4           | yellow | 1      |
| 3  | 3         | 4           | yellow | 2      |
| 4  | 4         | 4           | yellow | 2      |
companies
| id | home | stations |
| NR | A1   | 0 40     |
privates
| id    | cost | income |
| FERRY | 20   | 5      |
market
| 60 70 80p 90 100
tiles (9: 3)
map pointy {
  A1 "Northam" { gray; city 30 to e }
  A3           { terrain water 40 }
  B2
  A5 "Southam" { gray; city 20 to w }
}
trigger privates_close { on phase_start; when phase == 3; do { close privates } }
trigger grant { on train_bought; when train == 2; do { pay company 30 - 10 } }
"#;

const TESTS: &str = r#"claim "The charter" { source "Rules"; expect NR.home.name == "Northam", setup.cash == 600 }
example "The first trains" {
  players Ann Bob
  given { at NR trains; Ann { shares (NR: 60%); privates FERRY }; NR { cash 500; price 80; operated } }
  NR buys train 2
  expect NR.cash == 440
  NR buys train 3
  expect not FERRY.open
}
"#;

fn folder(old: &str, new: &str) -> TempDir {
    assert!(TITLE.contains(old));
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("title.rail"), TITLE.replacen(old, new, 1)).unwrap();
    fs::write(folder.path().join("tests.rail"), TESTS).unwrap();
    folder
}

/// The exit status, the result, and what was said to people.
fn run(folder: &TempDir, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_railspec"));
    let output = command.current_dir(folder.path()).args(arguments.split(' ')).output().unwrap();
    let [result, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), result, said)
}

fn line_of(text: &str) -> usize {
    TITLE.lines().position(|line| line.contains(text)).unwrap() + 1
}

#[test]
fn what_nothing_checks_is_listed_with_its_place_and_the_rest_is_not() {
    let (status, result, said) = run(&folder("", ""), "test . --unpinned --json");
    assert_eq!(status, 0, "{said}");
    let answer: Value = serde_json::from_str(&result).unwrap();
    let entries = answer["unpinned"].as_array().unwrap();
    let has = |line: &str, what: &str| {
        let is_it = |entry: &Value| entry["what"].as_str().unwrap().contains(what) && entry["line"] == line_of(line);
        entries.iter().any(|entry| entry["file"] == "title.rail" && is_it(entry))
    };
    assert!(answer["pinned"].as_u64().unwrap() > 0);
    assert!(has("| 4  | 300", "the 4-train's cost: 300"));
    assert!(has("terrain water", "“40” in “water, costing 40”"));
    assert!(has("80p", "row 1, column 5"));
    assert!(has("  B2", "no further terrain, stop, label or border"));
    assert!(has("title \"Mine\"", "the setting “pool limit”: 50% (by default)"));
    assert!(has("privates_close", "“is” in “the phase is 3”"), "`>=` would do as well");
    // The claim or the example would notice these.
    assert!(!has("| 2     | 600", "starting cash"));
    assert!(!has("| 2  | 80", "cost"));
    assert!(!has("| NR | A1", "home:"));
    assert!(!has("privates_close", "“phase 3” in"));
    assert!(!has("trigger grant", "“minus” in"));
}

#[test]
fn render_marks_the_same_values() {
    let folder = folder("", "");
    assert_eq!(run(&folder, "render . --out pictures --unpinned").0, 0);
    let read = |name: &str| fs::read_to_string(folder.path().join("pictures").join(name)).unwrap();
    assert!(read("map.svg").contains(r#"[data-hex="A3"]"#));
    assert!(read("market.svg").contains(r#"[data-cell="0 4"]"#));
    assert!(read("tiles.svg").contains(r#"[data-tile="9"]"#));
    let page = read("index.html");
    assert!(page.contains(r#"<td class=" unpinned">300</td>"#) && page.contains(r#"<td class="">80</td>"#));
    assert!(page.contains("<b>The 4-train</b>: cost: 300"));
}

/// The first line of the report that names a place, which must be the line of the slip.
fn first_cause(old: &str, new: &str) -> String {
    let (status, _, said) = run(&folder(old, new), "test .");
    assert_eq!(status, 1);
    let first = said.lines().find(|line| line.contains("all holds if")).unwrap_or_else(|| panic!("{said}"));
    assert!(first.trim().starts_with(&format!("title.rail:{}:", line_of(old))), "{said}");
    assert!(said.find(first) < said.find("error["), "{said}");
    first.split_once("all holds if ").unwrap().1.into()
}

#[test]
fn a_wrong_home_is_named() {
    assert_eq!(first_cause("| NR | A1", "| NR | A5"), "the NR's home is A1 (Northam), not A5 (Southam)");
}

#[test]
fn a_name_that_the_failure_speaks_of_is_tried_however_far_off_it_is() {
    let far_hexes: String = (4..44).map(|place| format!(" A{}", 2 * place - 1)).collect();
    let folder = folder("| NR | A1", "| NR | A5");
    let more = format!("map {{{far_hexes}; A87 {{ city }} }}\nhex {far_hexes} {{ city }}");
    let claim = r#"claim "Its home" { source "Rules"; expect NR.home == A87 }"#;
    fs::write(folder.path().join("tests.rail"), format!("{more}\n{claim}")).unwrap();
    let (_, _, said) = run(&folder, "test .");
    assert!(said.contains("all holds if the NR's home is A87, not A5"), "{said}");
}

#[test]
fn a_cell_that_is_lost_from_the_middle_of_the_market_is_put_back_there() {
    let folder = folder("60 70 80p", "60 80p");
    let claim = r#"claim "Five prices" { source "Rules"; expect count(market.prices) == 5 }"#;
    fs::write(folder.path().join("claims.rail"), claim).unwrap();
    let (_, _, said) = run(&folder, "test .");
    let first = said.lines().find(|line| line.contains("all holds if")).unwrap_or_else(|| panic!("{said}"));
    assert!(first.ends_with("row 1, column 2 of the market is 70, and 80 comes after it"), "{said}");
}

#[test]
fn privates_that_close_a_phase_late_do_not_blame_a_train() {
    assert!(first_cause("phase == 3", "phase == 4").contains("privates close"));
}

#[test]
fn a_wrong_sign_is_found() {
    let (_, _, said) = run(&folder("30 - 10", "30 + 10"), "test .");
    assert!(said.contains("the effect of the rule “grant” has “minus” in place of “plus”"), "{said}");
}

#[test]
fn a_figure_that_is_far_off_is_worked_out_from_the_failure() {
    let (_, result, _) = run(&folder("| 600 ", "| 475 "), "test . --json");
    let causes = &serde_json::from_str::<Value>(&result).unwrap()["causes"];
    assert_eq!(causes[0]["line"], line_of("| 600 "));
    assert!(causes[0]["what"].as_str().unwrap().ends_with("is 600, not 475"), "{causes}");
}

#[test]
fn where_no_edit_helps_nothing_is_called_a_cause_and_nothing_is_listed() {
    let folder = folder("", "");
    fs::write(folder.path().join("tests.rail"), r#"claim "Wrong" { source "Rules"; expect player_count == 3 }"#)
        .unwrap();
    let (status, result, said) = run(&folder, "test . --unpinned");
    assert_eq!(status, 1);
    assert!(said.contains("No single edit makes everything hold.") && !said.contains("title.rail:"), "{said}");
    assert!(said.contains("only for a title that passes") && !result.contains("[ ]"), "{said}");
}
