//! A user's program against the crate that is generated for 1870.

use rules_1870::frontend::{About, Session};
use rules_1870::{
    Action, Actor, Company, Event, Game, GameOption, Hex, Holder, Move, Phase, PlayerId, Private, Refusal, Rules,
    Setup, load_game, new_game, title,
};

fn main() -> Result<(), Refusal> {
    assert!(About::new(title()).players.contains(&3));
    let setup = Setup { options: vec![GameOption::Diesels], seed: 7, ..Setup::new(["Ann", "Bob", "Cy"]) };
    let mut game = new_game(setup)?;
    assert_eq!(game.view().cash(Holder::Player(PlayerId(0))), 700);
    assert_eq!(("ATSF".parse().ok(), Hex::B9.id(), Company::ALL.len()), (Some(Company::Atsf), "B9", 10));
    assert_eq!(game.view().phase(), Phase::Phase1);

    let bid = |seat: u8, price| Action {
        by: Actor::Player(PlayerId(seat)),
        play: Move::Bid { private: Private::Mrbc, price },
    };
    assert_eq!(game.apply(bid(1, 45)).map(drop).unwrap_err().code, "not_your_turn");
    game.cost(&bid(0, 45))?;
    assert!(!game.apply(bid(0, 45))?.is_empty());
    assert!(game.undo().is_some());

    let status = game.status();
    assert!(status.prompt.contains("Ann") && !status.heading.is_empty());
    assert!(game.choices(status.player).iter().all(|choice| !choice.label.is_empty()));
    assert!(!game.legal_actions().is_empty() && !game.panels(None).is_empty());
    assert!(game.draw("map")?.starts_with("<svg"));

    let has_run = |game: &Game| {
        game.log().iter().find_map(|event| match *event {
            Event::Ran { company, revenue: 1.., .. } => Some(company),
            _ => None,
        })
    };
    while has_run(&game).is_none() {
        game.apply(game.suggest(1).expect("somebody can move"))?;
    }
    let company = has_run(&game).expect("a company has run");
    let best = game.best_routes(company);
    let priced = game.price_routes(company, &best.routes)?;
    assert!(best.proved && best.revenue == priced.iter().map(|route| route.revenue).sum::<i64>());
    assert!(game.lines(None, 0).iter().all(|line| !line.text.is_empty()));
    assert!(game.result().is_none() && game.places().is_none() && game.worth(PlayerId(0)) > 0);
    assert_eq!(load_game(game.save())?.snapshot(), game.snapshot_for(None));

    let saved = Game::load_json(title(), include_str!("save.json"))?;
    assert!(Game::load_json(title(), &saved.save_json())?.result().is_some());
    assert!(Session::<Rules>::new(title()).reply(r#"{"call":"status"}"#).contains("no_game"));
    println!("The promise holds.");
    Ok(())
}
