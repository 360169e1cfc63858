//! The toolkit's engine, piece by piece: `cargo bench --bench engine`.

mod common;

use divan::Bencher;
use divan::counter::ItemsCount;
use railspec_compiler::Checked;
use railspec_engine::Game;

use common::work::{self, RoutePuzzle, Workload};
use common::{TITLES, TRIES, bundled};

fn main() {
    divan::main();
}

fn recorded(name: &str) -> Option<(Checked, Workload)> {
    let (reference, checked) = (common::reference()?, bundled(name));
    let workload = common::workload(&reference, name, checked.title());
    Some((checked, workload))
}

#[divan::bench(args = TITLES, sample_count = 10)]
fn compile(name: &str) -> Checked {
    bundled(name)
}

#[divan::bench(args = TITLES)]
fn replay(bencher: Bencher, name: &str) {
    let Some((checked, workload)) = recorded(name) else { return };
    let games: Vec<_> = workload.games.iter().map(|save| (work::start(checked.title(), &save.setup), save)).collect();
    let replay_all = || games.iter().map(|(start, save)| work::replay(start, save)).collect::<Vec<_>>();
    bencher.counter(ItemsCount::new(workload.entries)).bench(replay_all);
}

#[divan::bench(args = TITLES)]
fn clone_state(bencher: Bencher, name: &str) {
    let Some((checked, workload)) = recorded(name) else { return };
    let game = workload.late_game(checked.title());
    bencher.bench(|| drop(divan::black_box(game.state().clone())));
}

#[divan::bench(args = TITLES, sample_count = 20)]
fn random_game(bencher: Bencher, name: &str) {
    let (checked, mut seeds) = (bundled(name), 0..);
    bencher.counter(ItemsCount::new(1u8)).bench_local(|| work::random_game(checked.title(), seeds.next().unwrap()));
}

fn exhaustive(game: &Game, position: &RoutePuzzle) -> Option<i64> {
    railspec_snapshots::best_revenue(game.view(), position.company, &position.trains, TRIES)
}

/// Measures a search over a title's positions, or with `small` over those that the exhaustive search can finish.
fn search(bencher: Bencher, name: &str, small: bool, search: fn(&Game, &RoutePuzzle) -> Option<i64>) {
    let Some((checked, workload)) = recorded(name) else { return };
    let games = workload.positions.iter().map(|position| (work::load(checked.title(), &position.save), position));
    let games: Vec<_> = games.filter(|(game, position)| !small || exhaustive(game, position).is_some()).collect();
    let search_all =
        || games.iter().for_each(|(game, position)| assert_eq!(search(game, position), Some(position.best)));
    bencher.counter(ItemsCount::new(games.len())).bench(search_all);
}

#[divan::bench(args = TITLES, sample_count = 20)]
fn routes_all(bencher: Bencher, name: &str) {
    search(bencher, name, false, |game, position| Some(work::best_revenue(game, position.company)));
}

#[divan::bench(args = TITLES, sample_count = 20)]
fn routes_small(bencher: Bencher, name: &str) {
    search(bencher, name, true, |game, position| Some(work::best_revenue(game, position.company)));
}

#[divan::bench(args = TITLES, sample_count = 3)]
fn routes_small_exhaustive(bencher: Bencher, name: &str) {
    search(bencher, name, true, exhaustive);
}

#[divan::bench(sample_count = 10)]
fn two_longest_trains(bencher: Bencher) {
    let Some((checked, Workload { hardest: Some((setup, company)), .. })) = recorded("1870") else { return };
    let game = work::start(checked.title(), &setup);
    bencher.bench(|| work::best_revenue(&game, company));
}
