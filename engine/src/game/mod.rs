//! A game of any family: its history, its deals, its saves, and the frame in which bots play it.
//!
//! A family joins in by implementing [`Mechanics`].

mod actions;
mod deals;
mod history;
mod mechanics;
mod performer;
pub(crate) mod playtest;
mod saves;

pub use actions::{ActionOf, OfferOf};
pub use deals::{DealMoves, Proposal};
pub use history::{GameOf, PlayedOf, SetupOf};
pub use mechanics::{Failure, Mechanics};
pub(crate) use performer::Performer;
pub(crate) use saves::Of;
pub use saves::{Figures, LoadFailure, OnChange, SaveOf, Scribe};
