//! The map in play: the shape of its track, what a company reaches, and laying tiles and placing stations.

mod flood;
mod laying;
mod map;
mod rails;
mod reach;
mod shape;
mod station_effects;
mod stations;
mod upgrade;
mod walk;

pub(crate) use map::Map;
pub(crate) use rails::{End, Rails};
pub(crate) use reach::Board;
pub(crate) use shape::{Face, Shape, bits, opposite};
pub(crate) use upgrade::{StopMap, keeps_track, loses_stop, matches, next_color};
pub use walk::{Onward, Walk};
pub(crate) use walk::{Used, edge};
