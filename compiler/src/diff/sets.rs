//! Which lists are sets. The order of any other counts, so that a new field cannot hide a difference.

use std::collections::HashSet;

use serde_json::Value;

use super::formulas::note_ordered_words;

/// The fields whose order means nothing.
const SETS: &[&str] = &[
    "allows",
    "also",
    "blocks",
    "cities",
    "companies",
    "company_earns_from",
    "despite",
    "during",
    "excludes",
    "includes",
    "later_labels",
    "lay_on",
    "on",
    "only_for",
    "players",
    "privates",
    "solid_colors",
    "starting_trains",
    "station_on",
    "symbols",
    "tiles",
    "trade_in",
];

/// The same among the parts of a field: a terrain's kinds, a barrier's sides and what a choice is from.
const INNER_SETS: &[&str] = &["kinds", "bank", "from"];

pub(super) fn is_set(field: &str) -> bool {
    SETS.contains(&field) || INNER_SETS.contains(&field)
}

/// The words that some formula of a title uses where the order of a list counts. Any other `define` is a set.
pub(super) fn ordered_words(title: &Value) -> HashSet<String> {
    fn note(field: &str, value: &Value, words: &mut HashSet<String>) {
        match value {
            _ if let Some(text) = value["formula"].as_str() => note_ordered_words(text, is_set(field), words),
            Value::Array(items) => items.iter().for_each(|item| note("", item, words)),
            Value::Object(fields) => fields.iter().for_each(|(field, value)| note(field, value, words)),
            _ => {}
        }
    }
    let mut words = HashSet::new();
    note("", title, &mut words);
    words
}

#[test]
fn each_set_is_a_field() {
    use railspec_engine::{Family, model::Kind};

    let rows = || Kind::ALL.iter().copied().map(Some).chain([None]);
    let fields: Vec<_> = Family::ALL.iter().flat_map(|family| rows().flat_map(|row| family.fields(row))).collect();
    for name in SETS {
        assert!(fields.iter().any(|field| field.name == *name), "no field is called `{name}`");
    }
}
