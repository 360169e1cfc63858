//! A user's program against the crate that is generated for Railway Boom.

use rules_railway_boom::{Action, Actor, Game, Move, Refusal, Resource, Setup, load_game, new_game, title};

fn main() -> Result<(), Refusal> {
    let mut game = new_game(Setup { seed: 7, ..Setup::new(["Ann", "Bob"]) })?;
    assert_eq!("coal".parse().ok(), Some(Resource::Coal));
    let by = Actor::Player(game.status().player.expect("somebody is to bid"));
    assert_eq!(game.apply(Action { by, play: Move::Bid { price: 999 } }).map(drop).unwrap_err().code, "no_such_space");
    assert!(game.choices(game.status().player).iter().all(|choice| !choice.label.is_empty()));
    while let Some(action) = game.suggest(1) {
        game.apply(action)?;
    }
    assert_eq!(game.result().map(|scores| scores.len()), Some(2));
    assert_eq!(load_game(game.save())?.snapshot(), game.snapshot());
    assert!(Game::load_json(title(), include_str!("save.json"))?.places().is_some());
    println!("The promise holds.");
    Ok(())
}
