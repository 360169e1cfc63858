//! The calls with which a frontend explains a game: reasons, outcomes, the map, routes and the past.

use std::collections::HashMap;

use railspec_compiler::internal::bundled_title;
use railspec_compiler::{TitleSource, compile};
use railspec_engine::playtest::{Bot, Style};
use railspec_engine::{Game, Move, Route, Rules, Setup, Waypoint};

/// A game of 1870 in which Ann presides over the ATSF, whose home is Topeka (B9), with track west and east of it.
fn santa_fe(given: &str) -> Game {
    let text = format!(
        "title \"Test\" extends \"1870\"
         example \"it\" {{ players Ann Bob Cy; given {{
           tile 57 on B9 to w e; tile 57 on B11 to w e; tile 4 on B7 to w e; {given}
         }}; expect Ann.cash >= 0 }}"
    );
    let compilation = compile(&TitleSource::from_texts([("test.rail", text.as_str())]));
    let errors: String = compilation.errors().map(|it| it.render(compilation.sources(), false)).collect();
    compilation.checked().expect(&errors).example_game::<Rules>("it", false).unwrap()
}

const TO_RUN: &str =
    "at ATSF routes; ATSF { price 82; cash 100; operated; trains 2 }; Ann { cash 0; shares (ATSF: 60%) }";

fn route(game: &Game, hexes: &[&str]) -> Route {
    let stop = |hex: &&str| Waypoint { hex: game.rules().hexes.find(hex).unwrap(), stop: Some(0) };
    Route { train: game.rules().trains.find("2").unwrap(), path: hexes.iter().map(stop).collect() }
}

#[test]
fn a_forced_purchase_says_what_is_lacking() {
    let game = santa_fe("at ATSF trains; ATSF { price 82; cash 30; operated }; Ann { cash 20; shares (ATSF: 60%) }");
    let why = game.status().why.join(" ");
    for part in ["must buy a train", "costs $80", "It lacks $50", "Ann has $20", "$30 more must be raised"] {
        assert!(why.contains(part), "{why}");
    }
}

#[test]
fn a_route_is_drawn_stop_by_stop_and_a_refusal_names_its_train_and_hex() {
    let game = santa_fe(TO_RUN);
    let company = game.rules().companies.find("ATSF").unwrap();
    let next = |hexes: &[&str]| {
        let legs = game.next_legs(company, &[route(&game, hexes)], Some(0)).unwrap().legs;
        legs.iter().map(|leg| game.rules().hexes[leg.hex].id.clone()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!([next(&[]), next(&["B9"]), next(&["B9", "B7"])], ["B9", "B7 B11", ""]);
    assert_eq!(game.next_legs(company, &[route(&game, &["B9", "B7"])], None).unwrap().revenue, Some(30));
    let too_long = Move::Run { routes: vec![route(&game, &["B7", "B9", "B11"])] }.by(game.acting().unwrap());
    let refusal = game.check(&too_long).unwrap_err();
    assert_eq!(
        (refusal.code.as_str(), refusal.train.as_deref(), refusal.hex.as_deref()),
        ("too_long", Some("2"), Some("B11"))
    );
}

#[test]
fn the_map_is_data_with_its_tiles_turned() {
    let game = santa_fe(TO_RUN);
    let (map, find) = (game.map(), |id| game.rules().hexes.find(id));
    let topeka = map.hexes.iter().find(|hex| Some(hex.id) == find("B9")).unwrap();
    assert_eq!(
        (topeka.column, topeka.row, topeka.sides[1].neighbour, topeka.sides[4].neighbour),
        (9, 1, find("B7"), find("B11"))
    );
    assert_eq!((topeka.stops[0].value, &topeka.stops[0].sides[..]), (20, &[1, 4][..]));
    assert_eq!(topeka.stops[0].stations, [game.rules().companies.find("ATSF")]);
    assert_eq!(
        topeka.upgrades.iter().map(|&tile| game.rules().tiles[tile].id.as_str()).collect::<Vec<_>>(),
        ["14", "15"]
    );
}

#[test]
fn a_preview_is_what_then_happens_and_the_log_numbers_its_moves() {
    let mut game = santa_fe(TO_RUN);
    let before = game.snapshot_for(None);
    game.apply(game.choices(None).remove(0).action).unwrap();
    let pay = game.choices(None).into_iter().find(|choice| choice.label.starts_with("Pay out")).unwrap();
    assert!(pay.leads_to.contains(&"The bank pays Ann $24".into()), "{:?}", pay.leads_to);
    let (preview, known) = (game.preview(&pay.action, None).unwrap(), game.log().len());
    game.step(pay.action).unwrap();
    let mut lines = game.lines(None, known);
    lines.sort_by_key(|line| line.reading_order);
    assert_eq!((preview.lines, preview.state), (lines, Some(game.snapshot_for(None))));
    assert_eq!(game.lines(None, known)[0].move_number, 2);
    assert_eq!(game.at_move(0).map(|start| start.snapshot_for(None)), Some(before));
    assert!(game.at_move(3).is_none());

    let purchase =
        game.choices(None).into_iter().find(|it| it.label.starts_with("Buy a 2-train from the bank")).unwrap();
    let lines = game.preview(&purchase.action, None).unwrap().lines;
    assert_eq!([&lines[0].text, &lines[1].text], ["ATSF gets a 2-train from the bank", "ATSF pays the bank $80"]);
}

#[test]
fn a_preview_of_the_last_card_of_a_draft_does_not_show_who_has_the_others() {
    let mut game = Game::new(&bundled_title("1846").unwrap(), Setup::new(["Ann", "Bob", "Cy"])).unwrap();
    let mut bot = Bot::new(Style::Sensible, 0);
    loop {
        let (action, viewer) = (bot.decide(&game).unwrap(), game.status().player);
        let (preview, known) = (game.preview(&action, viewer).unwrap(), game.log().len());
        game.apply(action).unwrap();
        if game.snapshot().draft.is_none() {
            let others = game.rules().player_ids().filter(|&player| Some(player) != viewer);
            for name in others.map(|player| game.player_name(player)) {
                assert!(preview.lines.iter().all(|line| !line.text.contains(name)), "{:?}", preview.lines);
            }
            assert!(preview.state.is_none() && game.log().len() > known + preview.lines.len() + 6);
            break;
        }
    }
}

#[test]
fn positions_with_one_state_have_one_set_of_choices() {
    for name in ["1870", "1867", "18eu", "1849"] {
        let mut game = Game::new(&bundled_title(name).unwrap(), Setup::new(["A", "B", "C"])).unwrap();
        let (mut bot, mut seen) = (Bot::new(Style::Random, 1), HashMap::new());
        for _ in 0..400 {
            let Some(action) = bot.decide(&game) else { break };
            game.apply(action).unwrap();
            let state = game.rules().with_names(|| serde_json::to_string(&game.snapshot_for(None)).unwrap());
            assert_eq!(*seen.entry(state).or_insert_with(|| game.legal_actions()), game.legal_actions(), "{name}");
        }
    }
}
