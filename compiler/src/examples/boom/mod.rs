//! How examples of the family `boom` write moves and positions.

mod given;
mod moves;

pub(crate) use given::{FACTS, HOLDINGS};
pub(crate) use moves::NOTATION;
