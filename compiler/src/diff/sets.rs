//! Which lists are sets. The order of any other counts, so that a new field cannot hide a difference.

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

/// The words of formulas that give such a field in its written order. Through them that order can be seen after all.
const READERS: &[(&str, &str)] = &[
    ("blocks", ".blocks"),
    ("cities", ".cities"),
    ("cities", "marked"),
    ("kinds", ".terrain"),
    ("starting_trains", ".trains"),
    ("symbols", ".symbols"),
];

pub(super) fn words_that_read(field: &str) -> impl Iterator<Item = &'static str> {
    READERS.iter().filter(move |(read, _)| *read == field).map(|(_, word)| *word)
}

/// The sets that come in the order of play, or of a hex's sides.
const OWN_ORDER: &[&str] = &[".borders", ".hexes", ".leads_to", ".owners"];

/// Whether a word that gives a set gives it in the order of its members' table.
pub(super) fn follows_table(word: &str) -> bool {
    !OWN_ORDER.contains(&word) && READERS.iter().all(|(_, reader)| *reader != word)
}

#[test]
fn each_set_is_a_field() {
    use railspec_engine::{Family, model::Kind};

    let rows = || Kind::ALL.iter().copied().map(Some).chain([None]);
    let fields: Vec<_> = Family::ALL.iter().flat_map(|family| rows().flat_map(|row| family.fields(row))).collect();
    for name in SETS {
        assert!(fields.iter().any(|field| field.name == *name), "no field is called `{name}`");
    }
    for name in READERS.iter().map(|(_, word)| word).chain(OWN_ORDER) {
        let mut words = Family::ALL.iter().flat_map(|family| family.words());
        assert!(words.any(|word| word.name == *name && word.is_set), "no set is called `{name}`");
    }
}
