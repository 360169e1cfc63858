//! Folders depend on one another one way, as `docs/architecture.md` says.

use std::fs;
use std::path::Path;

/// Each layer may use those before it. The members of one layer do not use each other.
const ENGINE: &[&[&str]] = &[
    &["core"],
    &["vocabulary"],
    &["formula"],
    &["model"],
    &["game"],
    &["frontend"],
    &["eighteen", "boom"],
    &["families"],
];
const COMPILER: &[&[&str]] = &[
    &["limits"],
    &["input"],
    &["report"],
    &["formula"],
    &["lower"],
    &["english"],
    &["checks"],
    &["examples"],
    &["compilation"],
    &["proof"],
    &["manual"],
    &["diff", "editor", "emit", "notation", "preview"],
    &["internal"],
];

/// The first word of each path from the crate's root. Comments and strings do not count.
fn used_modules(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code: String = lines.flat_map(|line| line.split('"').step_by(2).chain([" "])).collect();
    let first_word = |path: &str| path.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect();
    let roots = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split('}').next().unwrap().split(',').map(first_word).collect(),
        None => vec![first_word(rest)],
    });
    roots.filter(|word: &String| !word.is_empty()).collect()
}

/// What a file uses against the layers. `ids` is given by the crate, and counts as part of the vocabulary.
fn breaches(layers: &[&[&str]], path: &str, text: &str) -> Vec<String> {
    let own = path.split(['/', '.']).next().unwrap();
    let layer = |name: &str| {
        let name = if name == "ids" { "vocabulary" } else { name };
        layers.iter().position(|layer| layer.contains(&name))
    };
    let own_layer = layer(own).unwrap_or_else(|| panic!("{path} is in no layer"));
    let is_allowed = |used: &String| {
        let is_own = used == own || (used == "ids" && own == "vocabulary");
        is_own || layer(used).is_some_and(|layer| layer < own_layer)
    };
    used_modules(text).into_iter().filter(|used| !is_allowed(used)).map(|used| format!("{path} uses {used}")).collect()
}

fn breaches_in(layers: &[&[&str]], folder: &str) -> Vec<String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let sources: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "rs")).collect();
    assert!(sources.len() > 50);
    let of_file = |path: &Path| match path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/").as_str() {
        "lib.rs" | "root.rs" | "ids.rs" => Vec::new(),
        name => breaches(layers, name, &fs::read_to_string(path).unwrap()),
    };
    sources.iter().flat_map(|path| of_file(path)).collect()
}

#[test]
fn the_folders_of_the_engine_and_the_compiler_depend_one_way() {
    assert_eq!(breaches_in(ENGINE, "engine/src"), [""; 0]);
    assert_eq!(breaches_in(COMPILER, "compiler/src"), [""; 0]);
}

#[test]
fn a_use_of_a_later_layer_a_sibling_or_the_root_is_found() {
    let text = "use crate::{core::Dice, boom};\nuse crate::families::X; // crate::game\nfn f(_: crate::View) {}";
    let expected = ["boom", "families", "View"].map(|used| format!("eighteen/a.rs uses {used}"));
    assert_eq!(breaches(ENGINE, "eighteen/a.rs", text), expected);
}
