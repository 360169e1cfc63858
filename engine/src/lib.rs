//! The title model and the rules of play: states, legal actions, and what follows from each.
//!
//! A [`model::Title`] and a [`Setup`] make a [`Game`]. The engine uses no files, clock or threads, and knows no title.

/// This crate's own source files, each as its path and its text, for the generator to carry into a crate.
#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

// A generated crate carries everything from here on, with its own `ids`.

mod action;
mod board;
pub mod draw;
mod event;
pub mod formula;
pub mod frontend;
mod game;
mod ids;
pub mod limits;
pub mod model;
mod play;
pub mod playtest;
mod refusal;
mod rules;
mod search;
mod snapshot;
mod state;
mod view;

pub use action::{Action, Actor, Bounds, Cell, Holder, Move, MoveKind, Offer, PlayerId, Route, Waypoint};
pub use board::{Onward, Walk, locate, step_toward};
pub use event::Event;
pub use game::{Game, Played, Save, Setup};
pub use ids::*;
pub use play::{Decision, Given, RouteValue};
pub use refusal::{Refusal, Rule};
pub use rules::{Rules, Variant};
pub use search::BestRun;
pub use snapshot::*;
pub use state::{Round, State};
pub use view::View;
