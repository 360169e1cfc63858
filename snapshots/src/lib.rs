//! What railspec's snapshot tests share. The tests are all under `tests/`.

mod exhaustive;

use railspec_engine::formula::Money;
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Playtest, Style};
use railspec_engine::{Actor, CompanyId, Game, GameOf, Move, Setup, SetupOf, View};

pub use exhaustive::{best_revenue, countings, every_run, takings};

/// A game that the random bot has played to its end, with the set-up's seed.
///
/// # Panics
///
/// If the game cannot start, or breaks an invariant.
pub fn whole_game(title: &Title, setup: Setup) -> Game {
    whole_game_of(title, setup)
}

/// The same, in any family.
pub fn whole_game_of<R: Playtest>(title: &Title, setup: SetupOf<R::Given>) -> GameOf<R> {
    let mut bot = Bot::new(Style::Random, setup.seed);
    let mut game = GameOf::new(title, setup).expect("the game starts");
    bot.play_out(&mut game).expect("the game keeps the invariants");
    game
}

/// Shows `visit` the position before each run of a game, with the company and what it earned.
///
/// # Panics
///
/// If the game does not play again as it did.
pub fn each_run(title: &Title, game: &Game, mut visit: impl FnMut(View, CompanyId, Money)) {
    let mut again = Game::paused(title, game.setup().clone()).expect("the game starts");
    for played in game.save().actions {
        if let (Move::Run { routes }, Actor::Company(company)) = (&played.action.play, played.action.by) {
            let values = again.view().price_routes(company, routes).expect("the run is legal");
            visit(again.view(), company, takings(again.view(), &values));
        }
        again.step(played.action).expect("the game plays again");
    }
}
