//! The words of formulas: what they can ask about an 18xx game.

mod charts;
mod companies;
mod course;
mod game;
mod map;
mod players;
mod runs;

pub use charts::*;
pub use companies::*;
pub use course::*;
pub use game::*;
pub use map::*;
pub use players::*;

use crate::eighteen::View;
use crate::formula::{Context, Word};

pub(crate) const TABLES: &[&[Word]] = &[GAME_WORDS, COURSE_WORDS, PLAYER_WORDS, COMPANY_WORDS, MAP_WORDS, CHART_WORDS];

/// A word that no title can write, but that the compiler puts in place of something that it can.
pub fn inner(function: &str) -> Option<&'static Word> {
    INNER_WORDS.iter().find(|word| word.function == function)
}

#[inline]
fn view<'a>(context: &Context<'a>) -> Option<View<'a>> {
    let (rules, state) = context.game.downcast()?;
    Some(View { rules, state, evaluation: context.game.evaluation })
}
