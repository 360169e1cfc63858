//! The largest title and game of this family that the engine holds, together with the limits of every family.

pub use crate::core::limits::*;

/// Resources in a title, points included.
pub const RESOURCES: usize = 8;
/// Stations and tokens that one player has together, in a title with a longest railway.
pub const PIECES: usize = 48;
/// Levels of an income track, rounds of a game, spaces of the bidding track, cards that a deck reveals at a time, and
/// a player's loose tiles of one resource.
pub const TRACK: usize = 200;
