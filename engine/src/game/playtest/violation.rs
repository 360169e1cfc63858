//! What can be wrong with a game.

use std::fmt;

use crate::game::ActionOf;
use crate::vocabulary::Flaw;

/// An invariant that does not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ViolationOf<M> {
    pub flaw: Flaw,
    pub message: String,
    /// The action that was refused, which is therefore not in the game's history.
    pub refused: Option<ActionOf<M>>,
}

impl<M> fmt::Display for ViolationOf<M> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} [{}]", self.message, self.flaw.word())
    }
}

impl<M: fmt::Debug> std::error::Error for ViolationOf<M> {}

impl<M> ViolationOf<M> {
    pub(crate) fn new(flaw: Flaw, message: String) -> Self {
        ViolationOf { flaw, message, refused: None }
    }
}
