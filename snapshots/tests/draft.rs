//! The draft of 1846: its draws, and its secrets.

use crate::common::sound;
use railspec_compiler::{TitleSource, compile};
use railspec_engine::*;
use serde_json::json;

fn start(players: usize, seed: u64, option: Option<&str>) -> Game {
    let checked = sound(compile(&TitleSource::bundled("1846").unwrap()));
    let options = option.into_iter().chain(["site"]).map(|id| checked.title().options.find(id).unwrap()).collect();
    Game::new(checked.title(), Setup { seed, options, ..Setup::new((0..players).map(|it| it.to_string())) }).unwrap()
}

fn hand(game: &Game) -> String {
    let view = game.view();
    let name = |card: &DraftCard| match *card {
        DraftCard::Private(private) => view.rules().privates[private].id.clone(),
        DraftCard::Blank(number) => number.to_string(),
    };
    view.hand().iter().map(name).collect::<Vec<_>>().join(" ")
}

fn keep_first(game: &mut Game) -> DraftCard {
    let card = game.view().hand()[0];
    game.apply(Move::Keep { card }.by(game.acting().unwrap())).unwrap();
    card
}

#[test]
fn a_seed_deals_the_hands_that_18xx_games_deals() {
    for (players, seed, option, first, second) in [
        (3, 1, None, "MPC BIG4 1 C&WI 2", "LM MS MAIL 3 BIG4"),
        (4, 2, Some("first_ed"), "MS C&WI 3 MAIL 4 BIG4", "1 MPC LSL SC 2 O&I"),
        (5, 1277, Some("second_ed_co"), "2 4 LM MS C&WI 5 MAIL", "BIG4 1 BT 3 O&I MC TBC"),
    ] {
        let mut game = start(players, seed, option);
        assert_eq!(hand(&game), first);
        keep_first(&mut game);
        assert_eq!(hand(&game), second);
    }
}

#[test]
fn only_its_player_sees_a_hand_or_a_pick() {
    let mut game = start(3, 1, None);
    let [waiting, drafting, picker] = [0, 1, 2].map(|seat| Some(PlayerId(seat)));
    let mut blank_kept = game.clone();
    blank_kept.apply(Move::Keep { card: DraftCard::Blank(1) }.by(Actor::Player(PlayerId(2)))).unwrap();
    let card = keep_first(&mut game);
    let seen = |game: &Game, viewer| {
        (game.snapshot().seen_by(viewer), game.log().iter().map(|event| event.seen_by(viewer)).collect::<Vec<_>>())
    };
    for viewer in [None, waiting] {
        assert_eq!(seen(&game, viewer), seen(&blank_kept, viewer));
        assert_eq!(seen(&game, viewer).0.draft.unwrap().hand, []);
    }
    let (snapshot, log) = seen(&game, drafting);
    assert_eq!(snapshot.draft.map(|draft| (draft.hand.len(), draft.kept)), Some((5, Vec::new())));
    assert!(matches!(log.last(), Some(Event::Kept { player: PlayerId(2), card: None, .. })));
    let (snapshot, log) = seen(&game, picker);
    let kept: Vec<_> = snapshot.draft.unwrap().kept.iter().map(|it| (it.player, Some(it.private), it.price)).collect();
    assert_eq!(kept, [(PlayerId(2), card.private(), 60)]);
    assert!(matches!(log.last(), Some(&Event::Kept { player: PlayerId(2), card: seen, .. }) if seen == Some(card)));
}

#[test]
fn an_onlooker_cannot_learn_a_hand_by_asking_what_is_legal() {
    let (title, game) = (railspec_compiler::internal::bundled_title("1846").unwrap(), start(3, 1, None));
    let mut session = frontend::Session::<Rules>::new(&title);
    session.reply(&json!({ "call": "load", "save": game.save_json() }).to_string());
    let mut check = |private: &str, player: Option<u8>| {
        let action = json!({ "by": { "player": 2 }, "play": { "type": "keep", "card": { "private": private } } });
        session.reply(&json!({ "call": "check", "action": action, "player": player }).to_string())
    };
    assert_eq!(check("BIG4", None), check("MS", None));
    assert!(check("BIG4", Some(2)).contains(r#""cost":100"#) && check("MS", Some(2)).contains("not_in_hand"));
}
