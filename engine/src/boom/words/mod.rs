//! The words of formulas: what they can ask about a game. Each is declared once, with its types and documentation.

mod cards;
mod game;

pub use cards::*;
pub use game::*;

use super::View;
use crate::formula::words::{Run, Word};
use crate::formula::{Context, Position};

pub(crate) const TABLES: &[&[Word]] = &[GAME_WORDS, CARD_WORDS];

fn view<'a>(context: &Context<'a>) -> Option<View<'a>> {
    match context.position {
        Position::Boom(view) => Some(view),
        // @Eighteen
        Position::Eighteen(_) => None,
    }
}
