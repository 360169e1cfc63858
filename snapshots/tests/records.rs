//! Records of 18xx.games, as they are written and as they bear on the list of legal actions.

use std::fs;
use std::path::Path;

use railspec_compiler::{Checked, TitleSource, compile};
use railspec_engine::playtest::{Bot, Driver, Style};
use railspec_engine::{Action, Actor, Bounds, Game, Holder, Move, Offer, OnChange, PlayerId, Rules, Setup, View};
use railspec_formats::save::SavedGame;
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

/// A title that extends a bundled one.
fn derived(text: &str) -> Checked {
    compile(&TitleSource::from_texts([("title.rail", text)])).into_checked().unwrap()
}

/// Lets a bot play three seats until `is_there`.
fn played_until(checked: &Checked, style: Style, is_there: impl Fn(&Recorder, &[Offer]) -> bool) -> Recorder {
    for seed in 0..20 {
        let mut recorder = Recorder::new(checked.title(), &Setup { seed, ..Setup::new(["Ann", "Bob", "Cy"]) }).unwrap();
        let mut bot = Bot::new(style, seed);
        while recorder.game().result().is_none() {
            let offers = recorder.offers();
            if is_there(&recorder, &offers) {
                return recorder;
            }
            let action = bot.choose_among(recorder.game().view(), offers).unwrap();
            recorder.decide(action).unwrap();
        }
    }
    panic!("no game came to that point");
}

/// A record that ends with the first move of some sort that a game offers.
fn ending_with(checked: &Checked, is_wanted: impl Fn(View, &Move) -> bool) -> Value {
    let find = |recorder: &Recorder, offers: &[Offer]| {
        offers.iter().find(|offer| is_wanted(recorder.game().view(), &offer.action.play)).cloned()
    };
    let mut recorder = played_until(checked, Style::Sensible, |recorder, offers| find(recorder, offers).is_some());
    let offer = find(&recorder, &recorder.offers()).unwrap();
    let action = Bot::new(Style::Random, 0).choose_among(recorder.game().view(), vec![offer]).unwrap();
    recorder.decide(action).unwrap();
    recorder.record()
}

fn uses(id: &str) -> impl Fn(View, &Move) -> bool {
    move |view, play| play.using().is_some_and(|action| view.rules().actions[action].id == id)
}

fn last(record: &Value) -> &Value {
    record["actions"].as_array().unwrap().last().unwrap()
}

/// The code with which a record is refused, or else whether it holds with a warning or without.
fn verdict(checked: &Checked, record: &Value) -> String {
    match Replay::run(checked.title(), &Record::parse(&record.to_string()).unwrap(), |_, _| {}) {
        Ok(replay) => if replay.warnings().is_empty() { "holds" } else { "warning" }.into(),
        Err(stumble) => stumble.refusal.code.to_string(),
    }
}

/// Sets one field of a record's last entry at a time, or of its first route if the name begins with `route.`.
#[track_caller]
fn assert_verdicts(checked: &Checked, record: &Value, cases: &[(&str, Value, &str)]) {
    assert_eq!(verdict(checked, record), "holds");
    for (field, value, expected) in cases {
        let mut changed = record.clone();
        let entry = changed["actions"].as_array_mut().unwrap().last_mut().unwrap();
        match field.strip_prefix("route.") {
            Some(field) => entry["routes"][0][field] = value.clone(),
            None => entry[field] = value.clone(),
        }
        assert_eq!(verdict(checked, &changed), *expected, "with {field} {value}");
    }
}

#[test]
fn every_fact_of_a_move_is_checked() {
    let checked = bundled("1889");
    // Every company's second station costs 40.
    let station = ending_with(&checked, |_, play| matches!(play, Move::Station { .. }));
    let cases = [
        ("cost", json!(40), "holds"),
        ("cost", json!(0), "wrong_price"),
        ("token_type", json!("normal"), "holds"),
        ("token_type", json!("neutral"), "bad_record"),
        ("tokener", json!("nobody"), "not_your_turn"),
        ("slot", json!(4), "no_free_slot"),
    ];
    assert_verdicts(&checked, &station, &cases);

    let purchase = ending_with(&checked, |_, play| matches!(play, Move::Buy { .. }));
    let cases = [
        ("share_price", json!(false), "holds"),
        ("share_price", json!(1), "wrong_price"),
        ("share_price", json!("cheap"), "bad_record"),
        ("percent", json!(20), "no_share"),
        ("swap", json!("AR_2"), "no_share"),
        ("total_price", json!(0), "bad_record"),
        ("a_key_that_the_site_does_not_know", json!(1), "holds"),
    ];
    assert_verdicts(&checked, &purchase, &cases);

    let run = ending_with(&checked, |_, play| matches!(play, Move::Run { .. }));
    let node = last(&run)["routes"][0]["nodes"][0].as_str().unwrap();
    let other_stop = json!([format!("{node}9"), last(&run)["routes"][0]["nodes"][1]]);
    let cases = [
        ("extra_revenue", json!(0), "holds"),
        ("extra_revenue", json!(10), "wrong_revenue"),
        ("subsidy", json!(10), "wrong_revenue"),
        ("route.subsidy", json!(10), "wrong_revenue"),
        ("route.revenue", json!(1), "warning"),
        ("route.hexes", json!(["A10"]), "bad_record"),
        ("route.nodes", json!(["A10-0"]), "bad_record"),
        ("route.nodes", other_stop, "warning"),
        ("route.halts", json!(1), "bad_record"),
    ];
    assert_verdicts(&checked, &run, &cases);

    let train = ending_with(&checked, |_, play| matches!(play, Move::BuyTrain { .. }));
    assert_verdicts(&checked, &train, &[("train", json!("2-3"), "warning"), ("warranties", json!(1), "bad_record")]);

    let lay = ending_with(&checked, |_, play| matches!(play, Move::Lay { .. }));
    let cases = [
        ("tile", json!(format!("{}99", last(&lay)["tile"].as_str().unwrap())), "warning"),
        ("combo_entities", json!([]), "holds"),
        ("combo_entities", json!(["MF"]), "bad_record"),
    ];
    assert_verdicts(&checked, &lay, &cases);
}

#[test]
fn a_redemption_has_a_price_only_where_the_site_needs_one() {
    let record = ending_with(&bundled("1870"), uses("redeem"));
    assert_eq!((&last(&record)["type"], last(&record).get("share_price")), (&json!("buy_shares"), None));
    let checked = bundled("1846");
    let record = ending_with(&checked, uses("redeem"));
    assert!(last(&record)["share_price"].is_i64());
    assert_verdicts(&checked, &record, &[("share_price", json!(1), "wrong_price")]);
}

#[test]
fn an_issue_that_brings_nothing_is_written_and_read_at_0() {
    let checked = derived(
        "railspec 1\ntitle \"Free\" extends \"1846\"\naction issue { do { move shares shares of company from ipo to pool } }",
    );
    let record = ending_with(&checked, uses("issue"));
    assert_eq!(last(&record)["share_price"], 0);
    assert_verdicts(&checked, &record, &[("share_price", json!(100), "wrong_price")]);
}

#[test]
fn a_printed_city_is_written_with_the_id_that_the_site_gives_it() {
    let checked = derived(
        "railspec 1\ntitle \"Remote\" extends \"1830\"\npermit remote { on station; when hex == H16; despite reach }",
    );
    let record = ending_with(
        &checked,
        |view, play| matches!(*play, Move::Station { hex, .. } if view.rules().hexes[hex].id == "H16" && view.tile(hex).is_none()),
    );
    assert_eq!(last(&record)["city"], "city-4-0");
    assert_verdicts(&checked, &record, &[("city", json!("H16-0-0"), "warning")]);
}

#[test]
fn a_private_that_came_with_a_share_is_not_traded_in_an_exported_game() {
    for (title, id) in [("1830", "CA"), ("1870", "MKT")] {
        let checked = bundled(title);
        let private = checked.title().privates.find(id).unwrap();
        let is_trade = |offer: &Offer| {
            matches!(offer.action, Action { by: Actor::Player(_), play: Move::BuyPrivate { private: its, .. }, .. }
                if its == private)
        };
        let mut recorder =
            played_until(&checked, Style::Random, |recorder, _| recorder.game().legal_actions().iter().any(is_trade));
        assert!(!recorder.offers().iter().any(is_trade));
        let trade = recorder.game().legal_actions().into_iter().find(is_trade).unwrap();
        assert_eq!(recorder.decide(trade.action).unwrap_err().code, "site_share_again");
    }
}

#[test]
fn a_player_who_must_lead_two_bids_keeps_the_price_of_the_dearest_private() {
    let checked = bundled("18gb");
    let recorder = Recorder::new(checked.title(), &Setup::new(["Ann", "Bob"])).unwrap();
    let highest = |offers: Vec<Offer>| {
        offers
            .iter()
            .filter_map(|it| if let Some(Bounds::Price { max, .. }) = it.bounds { Some(max) } else { None })
            .max()
    };
    assert_eq!((highest(recorder.game().legal_actions()), highest(recorder.offers())), (Some(375), Some(375 - 70)));
}

/// Each example is played under its title with the prohibitions for exports made into ordinary ones.
#[test]
fn a_title_names_the_moves_that_the_site_refuses() {
    let cases = [
        (
            "1846",
            "given {
               at Bob; GT { price 50; operated }; IC { price 60; operated }; NYC { price 70; operated }
               pool { shares (GT: 20%) }; Bob { cash 500; shares (GT: 10%, IC: 60%, NYC: 60%) }
             }
             expect Bob.certificates == Bob.certificate_limit
             refuse Bob buys GT from pool because site_half_certificate",
        ),
        (
            "1870",
            "given {
               at Ann; TP { price 100; operated; cash 200 }; Ann { shares (TP: 20%) }
               Bob { shares (TP: 10%) }; Cy { shares (TP: 10%) }; Di { shares (TP: 10%) }; Ed { shares (TP: 10%) }
               Flo { shares (TP: 10%) }
             }
             refuse Ann uses redeem TP Bob because site_lone_president",
        ),
        (
            "1870",
            "given {
               phase 2; at TP trains; TP { price 100; operated; cash 500 }; IC { price 40; operated }
               Ann { shares (TP: 60%, IC: 70%) }; tile 57 on J5 to w e; tile 57 on J3 to w e
             }
             refuse Ann sells 1 IC because site_needless_sale",
        ),
    ];
    for (name, script) in cases {
        let players = if name == "1846" { "Ann Bob Cy Di Ed" } else { "Ann Bob Cy Di Ed Flo" };
        let example = format!("example \"Refused\" {{\nplayers {players}; options site\n{script}\n}}");
        let source = TitleSource::bundled(name).unwrap();
        let texts: Vec<_> = source.texts().map(|(file, text)| (file, text.replace("; exports_only", ""))).collect();
        let files = texts.iter().map(|(file, text)| (*file, text.as_str())).chain([("case.rail", example.as_str())]);
        let outcomes = compile(&TitleSource::from_texts(files)).into_checked().unwrap().run_examples();
        let outcome = outcomes.iter().find(|outcome| outcome.name == "Refused").unwrap();
        assert!(outcome.failure.is_none(), "{}", outcome.ledger);
    }
}

#[test]
fn an_entry_is_one_of_the_titles_actions_only_if_that_does_what_it_says() {
    let checked = bundled("1882");
    let founding = ending_with(&checked, uses("found_the_sc"));
    assert_eq!(json!([last(&founding)["type"], last(&founding)["corporation"]]), json!(["par", "SC"]));
    let mut other = founding.clone();
    other["actions"].as_array_mut().unwrap().last_mut().unwrap()["corporation"] = "CN".into();
    assert_ne!(verdict(&checked, &other), "holds");
}

#[test]
fn a_price_may_be_written_with_a_point_if_it_is_whole() {
    let checked = bundled("1889");
    let train = ending_with(&checked, |_, play| matches!(play, Move::BuyTrain { .. }));
    assert_verdicts(&checked, &train, &[("price", json!(80.0), "holds"), ("price", json!(81.0), "wrong_price")]);
    assert!(Record::parse(&train.to_string().replace("\"price\":80,", "\"price\":80.5,")).is_err());
}

#[test]
fn an_exported_game_is_stopped_where_the_site_refuses_every_move() {
    let checked =
        derived("title \"T\" extends \"1889\"\nforbid f \"No.\" { on lay pass; when step == track; exports_only }");
    let record = recorded(&checked, Setup::new(["Ann", "Bob"])).record();
    assert_eq!([&last(&record)["type"], &record["game_end_reason"]], ["end_game", "manually_ended"]);
    assert_eq!(verdict(&checked, &record), "holds");
}

fn beginners(seed: Value) -> Value {
    let players: Vec<_> = (1..=6).map(|id| json!({ "id": id, "name": format!("Player {id}") })).collect();
    let settings = json!({ "seed": seed, "optional_rules": ["beginner_game"] });
    json!({ "title": "1889", "players": players, "settings": settings, "actions": [] })
}

#[test]
fn a_seed_is_taken_by_its_remainder_or_refused() {
    let checked = bundled("1889");
    let replay = Replay::new(checked.title(), &Record::parse(&beginners(json!(-5)).to_string()).unwrap()).unwrap();
    let cash = (0..6).map(|seat| replay.game().view().cash(Holder::Player(PlayerId(seat))));
    assert_eq!((replay.game().setup().seed, cash.collect()), (2_147_483_643, vec![350, 300, 350, 330, 370, 330]));
    for seed in [json!(1.5), json!(3.4e38), json!("seed 7"), json!([7])] {
        assert_eq!(verdict(&checked, &beginners(seed)), "bad_record");
    }
}

#[test]
fn the_outcome_that_a_record_states_is_checked() {
    let checked = bundled("1889");
    let players = json!([{ "id": 1, "name": "Ann" }, { "id": 2, "name": "Bob" }]);
    let ended = json!([{ "id": 1, "type": "end_game", "entity": 1, "entity_type": "player" }]);
    let stray_undo = json!([{ "id": 2, "type": "undo", "action_id": 1 }]);
    for (actions, key, value, expected) in [
        (&ended, "result", json!({ "Ann": 420, "Bob": 420 }), "holds"),
        (&ended, "result", json!({ "Ann": 420, "Bob": 421 }), "result_differs"),
        (&ended, "result", json!({ "Ann": 420 }), "result_differs"),
        (&ended, "result", json!({ "Ann": 420, "Bob": 420, "Cy": 420 }), "result_differs"),
        (&ended, "game_end_reason", json!("manually_ended"), "holds"),
        (&ended, "game_end_reason", json!("bank"), "ending_differs"),
        (&ended, "manually_ended", json!(false), "ending_differs"),
        (&ended, "status", json!("active"), "holds"),
        (&json!([]), "game_end_reason", json!("bank"), "ending_differs"),
        (&json!([]), "status", json!("finished"), "ending_differs"),
        (&stray_undo, "status", json!("active"), "bad_record"),
    ] {
        let record = json!({ "title": "1889", "players": players, "actions": actions, key: value });
        assert_eq!(verdict(&checked, &record), expected, "with {key} {value}");
    }
}

#[test]
fn trains_after_a_sale_and_two_endings_go_as_on_the_site() {
    for text in [include_str!("fixtures/train-after-sale.rail"), include_str!("fixtures/two-endings.rail")] {
        let outcomes = derived(text).run_examples();
        assert_eq!(outcomes.len(), 2);
        outcomes.iter().for_each(|it| assert!(it.failure.is_none(), "{}\n{}", it.name, it.ledger));
    }
}

/// In the second save the new track of H2 can be reached only by going out along the old, and back the same way.
#[test]
fn a_move_that_the_site_refuses_loads_only_from_a_save_of_format_1() {
    for (title, save, code) in [
        ("1830", include_str!("fixtures/train-after-sale.json"), "no_help"),
        ("18chesapeake", include_str!("fixtures/track-twice.json"), "new_track"),
    ] {
        let checked = bundled(title);
        let load = |save: &str| SavedGame::parse(save).unwrap().replay::<Rules>(checked.title(), OnChange::Refuse);
        assert!(load(save).is_ok());
        let refusal = load(&save.replace("\"format\":1", "\"format\":2")).err().unwrap().refusal;
        assert!(refusal.to_string().contains(code), "{refusal}");
    }
}

#[test]
#[ignore = "needs the records in ../shared/faults"]
fn no_exported_game_holds_a_move_that_the_site_has_refused() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/faults/site");
    for (file, title, code) in [
        ("1830-traded-private", "1830", "site_share_again"),
        ("18gb-auction-pass", "18gb", "site_second_bid"),
        ("18gb-lb", "18gb", "site_lnwr_gone"),
    ] {
        let checked = bundled(title);
        let record = Record::parse(&fs::read_to_string(folder.join(format!("{file}.json"))).unwrap()).unwrap();
        let save = Replay::run(checked.title(), &record, |_, _| {}).unwrap().game().save();
        let (mut game, mut refused) = (Game::paused(checked.title(), save.setup).unwrap(), Vec::new());
        for action in save.actions.into_iter().map(|played| played.action) {
            refused.extend(game.view().check_for_export(&action).err().map(|refusal| refusal.code));
            game.step(action).unwrap();
        }
        assert_eq!(refused, [code], "{file}");
    }
}

#[test]
#[ignore = "needs the facts in ../shared/reference"]
fn every_printed_city_has_the_id_of_the_facts() {
    let reference = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/reference");
    let usual = railspec_compiler::internal::bundled_in(railspec_engine::Family::Eighteen).into_iter();
    let usual = usual.filter(|name| reference.join(name).join("facts.json").exists());
    let usual = usual.map(|name| (name, 4, None, "/map/hexes"));
    let for_two = [
        ("18gb", 2, None, "/other_maps/2NS/hexes_replaced_or_added"),
        ("18gb", 2, Some("two_player_ew"), "/other_maps/2EW/hexes_replaced_or_added"),
    ];
    for (name, players, option, place) in usual.chain(for_two) {
        let facts: Value =
            serde_json::from_str(&fs::read_to_string(reference.join(name).join("facts.json")).unwrap()).unwrap();
        let checked = bundled(name);
        let options = option.map(|id| checked.title().options.find(id).unwrap()).into_iter().collect();
        let setup = Setup { options, ..Setup::new((0..players).map(|seat| format!("Player {seat}"))) };
        let recorder = Recorder::new(checked.title(), &setup).unwrap();
        let hexes = &recorder.game().rules().hexes;
        for hex in facts.pointer(place).unwrap().as_array().unwrap() {
            let id = hex["id"].as_str().unwrap();
            let stops = hex["stops"].as_array().into_iter().flatten().enumerate();
            for (stop, expected) in stops.filter_map(|(stop, it)| Some((stop, it["record_id"].as_str()?))) {
                let stated = hexes[hexes.find(id).unwrap()].recorded_as.split_whitespace().nth(stop);
                assert_eq!(stated.unwrap_or(&format!("{id}-0-{stop}")), expected, "{name} for {players}");
            }
        }
    }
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
        let files = folders
            .iter()
            .filter(|folder| folder.exists())
            .flat_map(|folder| fs::read_dir(folder).unwrap())
            .map(|file| file.unwrap().path());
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
