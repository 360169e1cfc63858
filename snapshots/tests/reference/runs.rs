//! The search for the best routes, on every run of the recorded games.

use std::path::Path;

use railspec_compiler::{TitleSource, compile};
use railspec_formats::site::{Record, Replay};

#[test]
#[ignore = "needs the reference data in ../shared"]
fn the_search_is_proved_and_never_below_what_was_played() {
    let mut runs = 0;
    for name in railspec_compiler::internal::bundled_in(railspec_engine::Family::Eighteen) {
        let checked = compile(&TitleSource::bundled(name).unwrap()).into_checked().unwrap();
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../shared/reference/{name}/games"));
        let paths = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|it| it == "json")) {
            let record = Record::parse(&std::fs::read_to_string(&path).unwrap()).unwrap();
            let mut replay = Replay::new(checked.title(), &record).unwrap();
            record.live_entries().unwrap().into_iter().for_each(|entry| replay.play(entry).unwrap());
            railspec_snapshots::each_run(checked.title(), replay.game(), |view, company, played| {
                let best = view.best_routes(company);
                assert!(
                    best.proved && best.revenue >= played,
                    "{}: {played} was played, and {} found, proved: {}",
                    path.display(),
                    best.revenue,
                    best.proved
                );
                runs += 1;
            });
        }
    }
    assert!(runs > 4_000, "{runs} runs");
}
