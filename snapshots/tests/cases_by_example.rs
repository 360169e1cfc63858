//! Real mistakes that only a claim or an example can catch, each as one edit to a bundled title.

use crate::common::*;
use railspec_compiler::{TitleSource, compile};

/// Makes the edit, and keeps the report of the one claim or example that must catch it.
fn case(id: &str, title: &str, [old, new]: [&str; 2], catcher: &str) {
    let bundled = TitleSource::bundled(title).unwrap();
    let is_rules = |name: &str| ["title.rail", "map.rail", "privates.rail"].iter().any(|file| name.ends_with(file));
    let edit = |(name, text): (_, &str)| (name, if is_rules(name) { text.replace(old, new) } else { text.into() });
    let found = bundled.texts().filter(|(name, _)| is_rules(name)).map(|(_, text)| text.matches(old).count());
    assert_eq!(found.sum::<usize>(), 1, "`{old}` must be in the title once");
    let texts: Vec<(&str, String)> = bundled.texts().map(edit).collect();
    let compilation = compile(&TitleSource::from_texts(texts.iter().map(|(name, text)| (*name, text.as_str()))));
    let failure =
        problems(&compilation).into_iter().find(|problem| problem.message.starts_with(&format!("\"{catcher}")));
    let failure = failure.unwrap_or_else(|| panic!("\"{catcher}\" passes:\n{}", report(&compilation)));
    let shown = failure.render(compilation.sources(), false);
    let outcomes = compilation.into_checked().unwrap().run_examples();
    let ledger = outcomes.iter().find(|outcome| outcome.name.starts_with(catcher)).map_or("", |it| &it.ledger);
    insta::assert_snapshot!(id, format!("{ledger}{shown}"));
}

#[test]
fn c33_a_green_tile_too_few() {
    case("c33", "18chesapeake", ["(14: 5,", "(14: 4,"], "There are 30 green tiles");
}

#[test]
fn c34_a_train_too_few() {
    case("c34", "1870", ["| 300  | 5 ", "| 300  | 4 "], "There are 30 trains before the 12s");
}

#[test]
fn c35_a_trade_in_that_saves_too_much() {
    case("c35", "18chesapeake", ["(4 5 6: 200)", "(4 5 6: 300)"], "A diesel for a 4-train");
}

#[test]
fn c36_a_tile_that_pays_too_little() {
    case("c36", "18gb", ["city 50 slots 2", "city 40 slots 2"], "A brown Leicester");
}

#[test]
fn c37_a_city_without_its_mountain() {
    case("c37", "1870", ["{ city; terrain mountain 60 }", "{ city }"], "The first tile in Springfield");
}

#[test]
fn c38_a_private_that_pays_too_little() {
    case("c38", "1889", ["| 80   | 20 ", "| 80   | 15 "], "The seven privates");
}

#[test]
fn c39_the_wrong_city_in_a_list() {
    case("c39", "1870", ["M2 M6 N7", "M2 M14 N7"], "Cattle, and the port");
}

#[test]
fn c40_a_wrong_market_cell() {
    case("c40", "1830", ["100 111 125", "100 110 125"], "A dividend moves a price right");
}
