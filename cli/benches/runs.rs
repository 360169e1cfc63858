//! Prints the table of real runs in `docs/performance.md`: `cargo bench --bench runs`.

mod common;

use common::work::seconds;

fn main() {
    let Some(reference) = common::reference() else { return };
    println!("| Title | Runs | Fell short | Not proved | Median, worst |\n| --- | --: | --: | --: | --: |");
    let mut all = Runs::default();
    for name in railspec_compiler::internal::bundled_in(railspec_engine::Family::Eighteen) {
        if common::TITLES.contains(&name) {
            continue;
        }
        let (checked, mut runs) = (common::bundled(name), Runs::default());
        for game in common::records(&reference, name).map(|record| common::play(checked.title(), &record, u64::MAX)) {
            railspec_snapshots::each_run(checked.title(), &game, |view, company, played| {
                let (best, time) = (view.best_routes(company), seconds(2, || view.best_routes(company)));
                assert!(best.revenue >= played, "the search has missed a run of {name}");
                for runs in [&mut runs, &mut all] {
                    runs.times.push(time);
                    runs.short += usize::from(played < best.revenue);
                    runs.unproved += usize::from(!best.proved);
                }
            });
        }
        runs.print(&checked.title().name);
    }
    all.print("All");
}

#[derive(Default)]
struct Runs {
    times: Vec<f64>,
    /// How many earned less than the best.
    short: usize,
    unproved: usize,
}

impl Runs {
    fn print(self, name: &str) {
        let Runs { times, short, unproved } = self;
        println!("| {name} | {} | {short} | {unproved} | {} |", times.len(), common::spread(times));
    }
}
