//! The bot that looks ahead, and what it is built on.

use std::collections::HashSet;

use railspec_compiler::TitleSource;
use railspec_compiler::internal::{bundled_title, compile_to_play};
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Style};
use railspec_engine::{Event, Game, Holder, Mechanics, PlayerId, Setup};

fn variant_of_1889(more: &str) -> Title {
    let text = format!("title \"Variant\" extends \"1889\"\n{more}");
    compile_to_play(&TitleSource::from_texts([("variant.rail", text.as_str())])).into_checked().unwrap().title().clone()
}

fn begin(title: &Title, seed: u64) -> Game {
    Game::new(title, Setup { seed, ..Setup::new(["A", "B", "C", "D"]) }).unwrap()
}

fn played(title: &Title, seed: u64) -> Game {
    let mut game = begin(title, seed);
    Bot::new(Style::Lookahead, seed).play_out(&mut game).unwrap();
    game
}

fn uses(game: &Game, id: &str) -> usize {
    let action = game.rules().actions.find(id);
    game.history().iter().filter(|played| played.action.play.using() == action).count()
}

#[test]
fn it_uses_an_action_that_pays_later_and_none_that_only_harms_or_undoes_another() {
    let title = variant_of_1889(
        "action burn { during trains; when company.cash > 0; do { pay bank company.cash from company } }
         action slump { during trains; do { move price of company left(1) } }
         state is_up no
         action hoist { during trains; when not is_up; do { is_up becomes yes } }
         action strike { during trains; when is_up; do { is_up becomes no } }
         state player.has_a_mill no
         action mill { during trading; when not player.has_a_mill; cost 30; do { player.has_a_mill becomes yes } }
         trigger flour { on operating_round_start; do { each player in players where it.has_a_mill { pay player 40 } } }",
    );
    for game in [0, 1].map(|seed| played(&title, seed)) {
        assert_eq!(["burn", "slump", "hoist", "mill"].map(|id| uses(&game, id)), [0, 0, 0, 4]);
    }
}

#[test]
fn a_private_that_pays_far_more_than_its_price_is_bid_up() {
    let title = variant_of_1889("private ER { income 60 }");
    let (mut game, mut bot) = (begin(&title, 0), Bot::new(Style::Lookahead, 0));
    let ehime = title.privates.find("ER").unwrap();
    while !matches!(game.view().private_owner(ehime), Some(Holder::Player(_))) {
        game.apply(bot.decide(&game).unwrap()).unwrap();
    }
    let bid = |event: &Event| match *event {
        Event::Bid { private, price, .. } if private == ehime => Some(price),
        _ => None,
    };
    // It costs 40, and pays for itself in a round.
    assert!(game.log().iter().filter_map(bid).max() > Some(3 * 60));
}

#[test]
fn a_fresh_deal_keeps_what_a_player_sees_and_owes_nothing_to_what_he_does_not() {
    let title = bundled_title("1846").unwrap();
    let mut game = begin(&title, 3);
    let hand = game.legal_actions();
    // Two games that differ only in the card that the first player has kept, and in the order of the rest.
    let mut other = game.clone();
    game.apply(hand[0].action.clone()).unwrap();
    other.apply(hand[1].action.clone()).unwrap();
    let (rules, to_move) = (game.rules(), game.status().player);
    let bystander = Some(PlayerId(0)).filter(|&player| Some(player) != to_move);
    assert_ne!(game.state(), other.state());
    assert_eq!(rules.redeal(game.state(), bystander, 1), rules.redeal(other.state(), bystander, 1));
    let deals: HashSet<_> = (0..8).map(|seed| rules.redeal(game.state(), to_move, seed)).collect();
    assert_eq!(deals.len(), 8);
    for deal in &deals {
        assert_eq!(rules.view(deal).hand(), game.view().hand());
    }
}
