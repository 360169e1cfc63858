//! Records of 18xx.games, as they are written and as they bear on the list of legal actions.

use std::fs;
use std::path::Path;

use railspec_compiler::{Checked, TitleSource, compile};
use railspec_engine::playtest::{Bot, Driver, Style};
use railspec_engine::{Action, Bounds, Game, Move, Offer, Setup, View};
use railspec_formats::site::{Record, Recorder, Replay};
use serde_json::{Value, json};

fn bundled(name: &str) -> Checked {
    compile(&TitleSource::bundled(name).unwrap()).into_checked().unwrap()
}

fn recorded(checked: &Checked, setup: Setup) -> Recorder {
    let mut recorder = Recorder::new(checked.title(), &setup).unwrap();
    Bot::new(Style::Random, setup.seed).play_out(&mut recorder).unwrap();
    recorder
}

fn entries<'r>(record: &'r Value, kind: &'r str) -> impl Iterator<Item = &'r Value> {
    let automatic = |entry: &'r Value| entry["auto_actions"].as_array().into_iter().flatten();
    let all = record["actions"].as_array().unwrap().iter().flat_map(move |it| [it].into_iter().chain(automatic(it)));
    all.filter(move |entry| entry["type"] == kind)
}

#[test]
fn a_written_record_replays_to_the_same_game() {
    for name in railspec_compiler::internal::bundled_in(railspec_engine::Family::Eighteen) {
        let checked = bundled(name);
        let recorder = recorded(&checked, Setup { seed: 5, ..Setup::new(["Ann", "Bob", "Cy"]) });
        let record = recorder.record();
        let replay = Replay::run(checked.title(), &Record::parse(&record.to_string()).unwrap(), |_, _| {}).unwrap();
        assert_eq!((replay.game().state(), replay.warnings()), (recorder.game().state(), &[][..]), "{name}");
        assert_eq!(json!([replay.result(), replay.end_reason()]), json!([record["result"], record["game_end_reason"]]));
        assert!(entries(&record, "run_routes").count() > 0, "{name}");
    }
}

#[test]
fn a_record_names_no_removed_tile_and_looks_for_connections_by_itself() {
    let checked = bundled("1870");
    let options = checked.title().options.find("original_tiles").into_iter().collect();
    let record = recorded(&checked, Setup { seed: 2, options, ..Setup::new(["Ann", "Bob"]) }).record();
    assert_eq!(record["settings"], json!({ "seed": 2, "optional_rules": ["original_tiles"] }));
    let mut tiles = entries(&record, "lay_tile").map(|entry| entry["tile"].as_str().unwrap());
    assert_eq!(tiles.find(|copy| copy.starts_with("8-")), Some("8-2"));
    let checks: Vec<_> = entries(&record, "destination_connection").collect();
    assert!(checks.len() > 10 && checks.iter().all(|entry| entry["id"].is_null() && entry["corporations"].is_array()));
}

/// Of rotations that come to the same thing, only the first is offered.
fn covers(view: View, offer: &Offer, action: &Action) -> bool {
    let mut action = action.clone();
    match (&offer.bounds, &mut action.play) {
        (Some(Bounds::Routes { trains }), Move::Run { routes }) => {
            routes.retain(|route| !trains.contains(&route.train));
        }
        (_, Move::Lay { tile, rotation, .. }) => *rotation %= view.rules().distinct_rotations(*tile).count() as u8,
        (&Some(Bounds::Price { min, max, step }), play) => {
            let within = |price: &&mut i64| (min..=max).contains(*price) && (**price - min) % step == 0;
            play.price_mut().filter(within).into_iter().for_each(|price| *price = min);
        }
        _ => {}
    }
    action == offer.action
}

#[test]
#[ignore = "needs the recorded games in ../shared/reference"]
fn every_recorded_move_was_offered() {
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/reference");
    let (mut moves, mut missing) = (0, Vec::new());
    for name in railspec_compiler::internal::bundled_in(railspec_engine::Family::Eighteen) {
        let checked = bundled(name);
        let folders = ["games", "generated"].map(|folder| reference.join(name).join(folder));
        let files = folders.iter().flat_map(|folder| fs::read_dir(folder).unwrap()).map(|file| file.unwrap().path());
        for path in files.filter(|path| path.extension().is_some_and(|it| it == "json")) {
            let record = Record::parse(&fs::read_to_string(&path).unwrap()).unwrap();
            let save = Replay::run(checked.title(), &record, |_, _| {}).unwrap().game().save();
            let mut game = Game::paused(checked.title(), save.setup).unwrap();
            for action in save.actions.into_iter().map(|played| played.action) {
                let is_offered = game.legal_actions().iter().any(|offer| covers(game.view(), offer, &action));
                if !is_offered && action.play != Move::EndGame {
                    missing.push(format!("{}: {}", path.display(), checked.title().with_names(|| json!(action))));
                }
                game.step(action).unwrap();
                moves += 1;
            }
        }
    }
    println!("{moves} moves");
    assert!(moves > 0 && missing.is_empty(), "{} of {moves} were not offered:\n{}", missing.len(), missing.join("\n"));
}
