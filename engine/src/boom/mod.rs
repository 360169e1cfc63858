//! The family `boom`: rounds of phases in which players bid resources for the order of play, take cards, build
//! networks of tokens and run trains.
//!
//! Each mechanism tests a move on a [`View`] and carries it out on a `Play`. A move whose effects may fail is tried on
//! a copy of the state, so listing legal actions and applying one reach the same verdict.

mod auction;
mod audit;
mod bot;
mod building;
mod cards;
mod effects;
mod event;
mod figures;
mod given;
mod judge;
pub(crate) mod limits;
mod lookahead;
mod moves;
mod play;
mod railway;
mod rounds;
mod rules;
pub(crate) mod screen;
mod snapshot;
mod state;
mod trains;
mod verbs;
mod view;
#[doc(hidden)]
pub mod words;

pub use audit::Audit;
pub use event::Event;
pub use given::Given;
pub use moves::{Action, Move, Offer, move_vars};
pub use rules::{Game, Played, Rules, Save, Setup};
pub use screen::board::*;
pub use snapshot::*;
pub use state::{Stage, State};
pub use view::View;
