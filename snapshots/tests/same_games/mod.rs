//! Titles that `diff` calls the same play the same games. `PROPTEST_CASES` multiplies the number of titles that are tried.

mod mutate;
mod twins;

use fastrand::Rng;
use railspec_compiler::internal::compile_to_play;
use railspec_compiler::{Checked, TitleSource};

use mutate::mutant;
pub use twins::first_disagreement;

/// A title with many things whose order no rule sees.
const PLAIN: &str = include_str!("../fixtures/orders.rail");

/// Rules that do see one. Each title that is tried has a few of them.
const WATCHERS: &[&str] = &[
    "rules { operating_order companies }",
    "rules { auction open }",
    "rules { auction draft }",
    "rules { home_station setup }",
    "rules { home_station floating }",
    "when player_count > 1 { company SR { home_city 2 } }",
    "private MINE { reserves B2; reserves_city 1 }",
    "forbid askew { on lay; when rotation in (1 2) }",
    "rules { station_cost cost + city }",
    "trigger gift { on game_start; do { place tile 8 on A5 rotation 1 } }",
    "trigger lot { on game_start; do { pick company in companies { pay company 7 } } }",
    "trigger first_site { on game_start; do { place port on first(hexes where it.color == white) } }",
    "trigger blocked { on game_start; do { place port on first(MINE.blocks) } }",
    "trigger sample { on game_start; do { pay priority first(tiles).count } }",
    "trigger wake { on private_closed; do { tally becomes 2 * tally + private.cost } }",
    "trigger pair { on game_start; do { pay priority count(companies where it.stations == (0 40)) } }",
    "define favourites (NR SR)\ntrigger favour { on game_start; do { pay first(favourites) 3 } }",
    "state heir tally + 1",
    "company ER { minor_of FERRY }\ncompany NR { minor_of MINE }",
];

fn checked(text: &str) -> Option<Checked> {
    compile_to_play(&TitleSource::from_texts([("title.rail", text)])).into_checked()
}

fn times() -> usize {
    std::env::var("PROPTEST_CASES").map_or(1, |count| count.parse().unwrap())
}

#[derive(Debug, Default)]
struct Tally {
    called_same: usize,
    called_different: usize,
}

impl Tally {
    /// Changes a title by machine until `count` results have compiled, and plays those that are called the same.
    fn try_mutants(&mut self, text: &str, count: usize, rng: &mut Rng) {
        let original = checked(text).expect(text);
        let mutants = std::iter::repeat_with(|| (mutant(text, rng), rng.u64(..1 << 31)));
        let sound = mutants.filter_map(|((text, change), seed)| Some((checked(&text)?, change, seed)));
        for (changed, change, seed) in sound.take(count) {
            if original.differences(&changed).is_empty() {
                self.called_same += 1;
                let disagreement = first_disagreement(original.title(), changed.title(), seed);
                assert_eq!(disagreement, None, "`diff` does not see this change:\n{change}\nto\n{text}");
            } else {
                self.called_different += 1;
            }
        }
    }
}

#[test]
fn small_titles_that_diff_calls_the_same_play_the_same() {
    let (mut rng, mut tally) = (Rng::with_seed(14), Tally::default());
    for watcher in WATCHERS.iter().cycle().take(WATCHERS.len() * times()) {
        let both = format!("{PLAIN}\n{watcher}\n{}", WATCHERS[rng.usize(..WATCHERS.len())]);
        let text = if rng.bool() && checked(&both).is_some() { both } else { format!("{PLAIN}\n{watcher}") };
        tally.try_mutants(&text, 3, &mut rng);
    }
    assert!(tally.called_same >= 15 && tally.called_different >= 15, "{tally:?}");
}

#[test]
fn bundled_titles_that_diff_calls_the_same_play_the_same() {
    let (mut rng, mut tally) = (Rng::with_seed(14), Tally::default());
    for name in TitleSource::bundled_names() {
        let source = TitleSource::bundled(name).unwrap();
        let has_rules = |text: &&str| !["\nexample ", "\nclaim ", "\nerratum "].iter().any(|word| text.contains(word));
        let rules: Vec<_> = source.texts().map(|(_, text)| text).filter(has_rules).collect();
        tally.try_mutants(&rules.join("\n"), times(), &mut rng);
    }
    assert!(tally.called_same > 0, "{tally:?}");
}
