//! What railspec's snapshot tests share. The tests are all under `tests/`.

mod exhaustive;

use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Style};
use railspec_engine::{Game, Setup};

pub use exhaustive::best_revenue;

/// A game that the random bot has played to its end, with the set-up's seed.
///
/// # Panics
///
/// If the game cannot start, or breaks an invariant.
pub fn whole_game(title: &Title, setup: Setup) -> Game {
    let mut bot = Bot::new(Style::Random, setup.seed);
    let mut game = Game::new(title, setup).expect("the game starts");
    bot.play_out(&mut game).expect("the game keeps the invariants");
    game
}
