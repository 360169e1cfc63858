//! Turns the recorded games and route positions of the reference data into workloads.

#![allow(dead_code, reason = "each benchmark uses its own part")]

pub mod work;

use std::fs;
use std::path::{Path, PathBuf};

use railspec_compiler::{Checked, TitleSource, compile};
use railspec_engine as engine;
use railspec_engine::model::Title;
use railspec_engine::{Actor, CompanyId, Game, Given, Holder, Setup};
use railspec_formats::site::{Record, Replay};
use serde::Deserialize;

use work::{RoutePuzzle, Workload};

pub const TITLES: [&str; 6] = ["1830", "1846", "1870", "1889", "18chesapeake", "18gb"];

/// How many runs the exhaustive search may try at one position.
pub const TRIES: u64 = 50_000;

/// The folder of the reference data. If there is none, this says so.
pub fn reference() -> Option<PathBuf> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared");
    let folder = std::env::var_os("RAILSPEC_SHARED").map_or_else(beside, PathBuf::from).join("reference");
    if !folder.is_dir() {
        eprintln!("skipped: no recorded games in {}; set RAILSPEC_SHARED to the folder above it", folder.display());
    }
    folder.is_dir().then_some(folder)
}

pub fn bundled(name: &str) -> Checked {
    compile(&TitleSource::bundled(name).expect("the title is bundled")).into_checked().expect("the title is sound")
}

/// A line of `routes.jsonl`.
#[derive(Deserialize)]
struct Listed {
    game: String,
    before: u64,
    trains: Vec<String>,
    best: i64,
}

fn record(path: &Path) -> Record {
    Record::parse(&fs::read_to_string(path).expect("the record can be read")).expect("the record is sound")
}

/// The recorded games of a title.
pub fn records(reference: &Path, name: &str) -> impl Iterator<Item = Record> + use<> {
    let files = fs::read_dir(reference.join(name).join("games")).expect("the title has games");
    let paths = files.map(|file| file.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|it| it == "json")).map(|path| record(&path))
}

pub fn play(title: &Title, record: &Record, before: u64) -> Game {
    let mut replay = Replay::new(title, record).expect("the game starts");
    for entry in record.live_entries().expect("the record is sound").into_iter().take_while(|it| it.id != before) {
        replay.play(entry).expect("the game replays");
    }
    replay.game().clone()
}

pub fn workload(reference: &Path, name: &str, title: &Title) -> Workload {
    let (folder, mut workload) = (reference.join(name), Workload::default());
    for record in records(reference, name) {
        workload.games.push(play(title, &record, u64::MAX).save());
        workload.entries += record.live_entries().unwrap().iter().filter(|entry| entry.kind != "message").count();
    }
    for line in fs::read_to_string(folder.join("routes.jsonl")).expect("the title has positions").lines() {
        let Listed { game: path, before, trains, best } = serde_json::from_str(line).expect("the line is a position");
        let game = play(title, &record(&folder.join(&path)), before);
        let company = game.view().operating().expect("a company is about to run");
        let trains = trains.iter().map(|train| title.trains.find(train).expect("the train exists")).collect();
        workload.positions.push(RoutePuzzle { save: game.save(), company, trains, best });
        if (name, path.as_str(), before) == ("1870", "games/4p-bank.json", 1303) {
            workload.hardest = Some((with_second_train(&game, company), company));
        }
    }
    workload
}

/// The map of a game as a position in which a company has a second train like its first.
fn with_second_train(game: &Game, company: CompanyId) -> Setup {
    let (view, rules) = (game.view(), game.rules());
    let train = Given::Train { holder: Holder::Company(company), train: view.trains(company)[0] };
    let mut position = vec![
        Given::Phase { phase: view.phase() },
        Given::Price { company, par: 100, cell: view.cell(company).expect("the company has started") },
        Given::Shares { holder: Holder::Player(rules.player_ids().next().unwrap()), company, shares: 6 },
        Given::Turn { by: Actor::Company(company), step: view.step() },
        train,
        train,
    ];
    let tiles = rules.hexes.in_play().filter_map(|(hex, _)| Some((hex, view.tile(hex)?)));
    position.extend(tiles.map(|(hex, (tile, rotation))| Given::Tile { hex, tile, rotation }));
    let destination = rules.markers.find("destination").expect("the title has destinations");
    for company in view.companies() {
        position.extend(view.stations(company).map(|(hex, stop)| match rules.companies[company].destination {
            Some(marked) if marked == hex => Given::Marker { company, marker: destination, hex },
            _ => Given::Station { company, hex, stop },
        }));
    }
    position.sort_by_key(|fact| matches!(fact, Given::Marker { .. }));
    Setup { position, ..game.setup().clone() }
}

pub fn time(seconds: f64) -> String {
    let (amount, unit) = if seconds < 1e-5 { (seconds * 1e6, "µs") } else { (seconds * 1e3, "ms") };
    format!("{amount:.0$} {unit}", (1.0 - amount.log10().floor()).max(0.0) as usize)
}

pub fn spread(times: impl IntoIterator<Item = f64>) -> String {
    let mut times: Vec<_> = times.into_iter().collect();
    times.sort_by(f64::total_cmp);
    format!("{}, {}", time(times[times.len() / 2]), time(times[times.len() - 1]))
}
