//! The inputs that fuzzing has found, and a few seeded edits under the same probes.

#[path = "../../fuzz/probes.rs"]
mod probes;

use std::fs;
use std::panic::catch_unwind;
use std::path::Path;

use fastrand::Rng;

const TITLE: &str = concat!(include_str!("fixtures/tiny.rail"), include_str!("fixtures/rules.rail"));

type Probe = fn(&str);

const PROBES: [(&str, Probe); 5] = [
    ("syntax", probes::syntax),
    ("title", probes::title),
    ("game", probes::game),
    ("import", probes::import),
    ("calls", probes::calls),
];

fn cases(target: &str) -> Vec<String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../fuzz/cases").join(target);
    fs::read_dir(folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
}

/// A text with one word changed into another of its own or an odd one.
fn edited(text: &str, seed: u64) -> String {
    let odd = ["0", "1", "99", "1000000000", "-1", "none", "null", "unlimited", "{", "]", "\"", "東京", ""];
    let mut random = Rng::with_seed(seed);
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
    let Some(old) = random.choice(&words) else { return text.into() };
    let alike = words.iter().filter(|word| word.parse::<u32>().is_ok() == old.parse::<u32>().is_ok());
    let new = if random.bool() { random.choice(odd) } else { random.choice(alike.copied().collect::<Vec<_>>()) };
    let start = old.as_ptr().addr() - text.as_ptr().addr();
    [&text[..start], new.unwrap(), &text[start + old.len()..]].concat()
}

#[test]
fn no_case_panics_as_it_is_or_edited() {
    for (target, probe) in PROBES {
        for case in cases(target) {
            for text in (0..10).map(|seed| edited(&case, seed)).chain([case.clone()]) {
                assert!(catch_unwind(|| probe(&text)).is_ok(), "{target}:\n{text}");
            }
        }
    }
}

#[test]
fn an_edited_title_that_passes_check_can_be_played_and_built() {
    let mut built = 0;
    for seed in 0..60 {
        let text = edited(TITLE, seed);
        let outcome = catch_unwind(|| probes::played(&text).inspect(probes::build).is_some());
        built += usize::from(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{text}")));
    }
    assert!(built >= 5, "only {built} edits passed");
}
