//! From a title's names to Rust's.

use std::collections::HashSet;

use heck::{ToSnakeCase, ToUpperCamelCase};

#[derive(Clone, Copy)]
pub(super) enum Case {
    /// For a variant.
    Camel,
    /// For a function.
    Snake,
}

/// The identifiers that one enum or module has given out.
pub(super) struct Namespace {
    case: Case,
    taken: HashSet<String>,
}

impl Namespace {
    pub(super) fn new(case: Case, reserved: &[&str]) -> Namespace {
        Namespace { case, taken: reserved.iter().map(|&name| name.into()).collect() }
    }

    /// A new identifier for any name. `noun` goes before one that cannot stand alone, such as `4X` or `self`, and
    /// names that come out the same are numbered in the order in which they are asked for.
    pub(super) fn identifier(&mut self, name: &str, noun: &str) -> String {
        let spelt = deunicode::deunicode(name).replace('+', " plus ").replace('&', " and ").replace('/', " of ");
        let cased = |text: &str| match self.case {
            Case::Camel => text.to_upper_camel_case(),
            Case::Snake => text.to_snake_case(),
        };
        let stem = if is_identifier(&cased(&spelt)) { cased(&spelt) } else { cased(&format!("{noun} {spelt}")) };
        let (mut identifier, mut number) = (stem.clone(), 1);
        while !is_identifier(&identifier) || !self.taken.insert(identifier.clone()) {
            number += 1;
            identifier = format!("{stem}_{number}");
        }
        identifier
    }
}

/// False for a keyword too. syn does not know that the 2024 edition reserves `gen`.
pub(super) fn is_identifier(text: &str) -> bool {
    text != "gen" && syn::parse_str::<syn::Ident>(text).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_gets_an_identifier_of_its_own() {
        let mut variants = Namespace::new(Case::Camel, &["ALL"]);
        let names = ["ATSF", "2+1", "4X", "B&O", "a19", "A19", "self", "東京", "_", "a-l-l"];
        assert_eq!(
            names.map(|name| variants.identifier(name, "train")),
            ["Atsf", "Train2Plus1", "Train4x", "BAndO", "A19", "A19_2", "TrainSelf", "DongJing", "Train", "ALL_2"]
        );
        let mut functions = Namespace::new(Case::Snake, &[]);
        assert_eq!(
            ["gen", "fn", "", "?", "Café au lait"].map(|name| functions.identifier(name, "example")),
            ["example_gen", "example_fn", "example", "example_2", "cafe_au_lait"]
        );
    }
}
