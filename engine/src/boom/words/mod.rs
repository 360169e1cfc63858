//! The words of formulas: what they can ask about a game. Each is declared once, with its types and documentation.

mod cards;
mod game;

pub use cards::*;
pub use game::*;

use super::View;
use crate::formula::{Context, Word};

pub(crate) const TABLES: &[&[Word]] = &[GAME_WORDS, CARD_WORDS];

#[inline]
fn view<'a>(context: &Context<'a>) -> Option<View<'a>> {
    let (rules, state) = context.game.downcast()?;
    Some(View { rules, state, evaluation: context.game.evaluation })
}
