//! Which figures of two variants differ beyond chance.
//!
//! Games come in pairs. If the variants are alike, the difference within a pair is as likely to have either sign, whatever
//! the figure. The sum of the differences over the root of the sum of their squares then has tails no heavier than a normal
//! distribution's, or hardly. Holm's method keeps the chance of any false find, among all the figures, within the level.

use std::collections::{BTreeMap, BTreeSet};

use railspec_engine::Money;
use serde::Serialize;
use statrs::distribution::{ContinuousCDF, Normal};

use super::sheet::{Cell, Sheet};
use super::statistics::{Estimate, mean};

/// The chance of reporting any difference between variants that are alike.
const LEVEL: f64 = 0.04;
/// The chance of finding a difference, with as many games as are said to be needed.
const POWER: f64 = 0.8;
/// `simulate` plays no more.
const MOST_GAMES: f64 = 1e6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Scale {
    Mean,
    Share,
    /// A share that is 0 in a game which does not have it.
    Happening,
}

/// The figures of one game.
#[derive(Default)]
pub(crate) struct Sample(BTreeMap<(String, Scale), f64>);

impl Sample {
    pub(super) fn mean(&mut self, figure: impl Into<String>, value: impl Into<f64>) {
        self.0.insert((figure.into(), Scale::Mean), value.into());
    }

    pub(super) fn share(&mut self, figure: String, value: impl Into<f64>) {
        self.0.insert((figure, Scale::Share), value.into());
    }

    pub(super) fn happened(&mut self, figure: String) {
        self.0.insert((figure, Scale::Happening), 1.0);
    }

    /// A seat's part of all the scores shows an advantage in far fewer games than its wins do.
    pub(super) fn seats(&mut self, wins: &[f64], scores: &[Money]) {
        let total = scores.iter().map(|&score| score.max(0) as f64).sum::<f64>().max(1.0);
        for (seat, (&win, &score)) in (1..).zip(wins.iter().zip(scores)) {
            self.share(format!("wins of seat {seat} of {}", wins.len()), win);
            self.share(format!("part of the scores for seat {seat} of {}", wins.len()), score.max(0) as f64 / total);
        }
    }

    fn get(&self, figure: &(String, Scale)) -> Option<f64> {
        self.0.get(figure).copied().or((figure.1 == Scale::Happening).then_some(0.0))
    }
}

#[derive(Serialize)]
pub(crate) struct Comparison {
    /// How many pairs of games both finished.
    pub(crate) pairs: usize,
    /// The figures that differ beyond chance, the clearest first.
    pub(crate) differences: Vec<Difference>,
    /// Those that might, the nearest to being told first.
    pub(crate) undecided: Vec<Difference>,
    /// Those that were the same in every pair.
    pub(crate) identical: Vec<String>,
}

#[derive(Serialize)]
pub(crate) struct Difference {
    figure: String,
    /// Whether it is from 0 to 1.
    is_share: bool,
    /// Its mean in the first variant, and in the second.
    title: f64,
    against: f64,
    /// The second less the first.
    change: Estimate,
    /// The chance of as large a change between variants that are alike, for this figure alone.
    p: f64,
    /// How many games would tell a change of this size, if it is real. It is left out beyond a million.
    games_needed: Option<u32>,
    /// The change over the root of its mean square.
    #[serde(skip)]
    strength: f64,
}

impl Comparison {
    pub(crate) fn new(pairs: &[(Sample, Sample)]) -> Comparison {
        let figures: BTreeSet<_> = pairs.iter().flat_map(|(one, other)| one.0.keys().chain(other.0.keys())).collect();
        let tested = figures.into_iter().filter_map(|figure| Difference::new(figure, pairs));
        let (identical, mut differences): (Vec<_>, Vec<_>) = tested.partition(|it| it.strength.is_nan());
        differences.sort_by(|a, b| a.p.total_cmp(&b.p));
        let (count, normal) = (differences.len(), Normal::standard());
        let found =
            differences.iter().zip((1..=count).rev()).take_while(|(it, left)| it.p <= LEVEL / *left as f64).count();
        let mut undecided = differences.split_off(found);
        for it in &mut undecided {
            let z = normal.inverse_cdf(1.0 - LEVEL / 2.0 / count as f64) + normal.inverse_cdf(POWER);
            let games = (z / it.strength).powi(2) * pairs.len() as f64 / it.change.samples as f64;
            it.games_needed = (games <= MOST_GAMES).then_some(games.ceil() as u32);
        }
        undecided.sort_by_key(|it| it.games_needed.unwrap_or(u32::MAX));
        Comparison {
            pairs: pairs.len(),
            differences,
            undecided,
            identical: identical.into_iter().map(|it| it.figure).collect(),
        }
    }
}

impl Difference {
    fn new(figure: &(String, Scale), pairs: &[(Sample, Sample)]) -> Option<Difference> {
        let values: Vec<_> = pairs.iter().filter_map(|(one, other)| one.get(figure).zip(other.get(figure))).collect();
        let changes = values.iter().map(|(one, other)| other - one);
        let (change, count) = (mean(changes.clone())?, values.len() as f64);
        let strength = change.value.abs() / (changes.map(|it| it * it).sum::<f64>() / count).sqrt();
        let title = values.iter().map(|pair| pair.0).sum::<f64>() / count;
        Some(Difference {
            figure: figure.0.clone(),
            is_share: figure.1 != Scale::Mean,
            title,
            against: title + change.value,
            change,
            p: if strength.is_nan() { 1.0 } else { 2.0 * Normal::standard().sf(strength * count.sqrt()) },
            games_needed: None,
            strength,
        })
    }

    fn cells(&self) -> [Cell; 4] {
        let cell = |estimate| if self.is_share { Cell::Share(Some(estimate)) } else { Cell::Mean(Some(estimate)) };
        let plain = |value| cell(Estimate { value, interval: None, samples: self.change.samples });
        [Cell::text(&self.figure), plain(self.title), plain(self.against), cell(self.change)]
    }
}

pub(crate) fn sheet_of_differences(differences: &[Difference]) -> Sheet {
    Sheet::new(["Differs beyond chance", "A", "B", "Change"], differences.iter().map(Difference::cells))
        .without_charts()
}

pub(crate) fn sheet_of_undecided(undecided: &[Difference]) -> Sheet {
    let row = |it: &Difference| {
        let [figure, title, against, change] = it.cells();
        [figure, title, against, change, it.games_needed.map_or(Cell::text("over a million"), Cell::text)]
    };
    Sheet::new(["Could be chance", "A", "B", "Change", "Games to tell"], undecided.iter().map(row)).without_charts()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A hundred pairs of games with sixty figures, of which the first is higher in the second variant by `shift`.
    fn compared(dice: &mut fastrand::Rng, shift: f64) -> Comparison {
        let mut game = |shift: f64| {
            let mut sample = Sample::default();
            for figure in 0..20 {
                sample.mean(format!("even {figure}"), dice.f64() + if figure == 0 { shift } else { 0.0 });
                sample.mean(format!("skewed {figure}"), dice.f64().powi(8));
                sample.share(format!("rare {figure}"), dice.u8(..20) <= figure);
            }
            sample
        };
        Comparison::new(&(0..100).map(|_| (game(0.0), game(shift))).collect::<Vec<_>>())
    }

    #[test]
    fn variants_that_are_alike_seldom_differ() {
        let mut dice = fastrand::Rng::with_seed(1);
        let false_finds = (0..100).filter(|_| !compared(&mut dice, 0.0).differences.is_empty()).count();
        assert!(false_finds <= 5, "{false_finds}");
    }

    #[test]
    fn a_planted_change_is_found_and_measured() {
        let comparison = compared(&mut fastrand::Rng::with_seed(1), 0.3);
        let [found] = comparison.differences.as_slice() else { panic!("one figure has changed") };
        assert_eq!(found.figure, "even 0");
        assert!(found.change.interval.is_some_and(|(low, high)| low < 0.3 && 0.3 < high));
        assert!(comparison.undecided.iter().all(|it| it.games_needed.is_none_or(|games| games > 100)));
    }
}
