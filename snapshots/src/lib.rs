//! What railspec's snapshot tests share. The tests are all under `tests/`.

mod exhaustive;

use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Playtest, Style};
use railspec_engine::{Game, GameOf, Setup, SetupOf};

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
