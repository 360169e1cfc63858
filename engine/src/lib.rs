//! The title model and the rules of play: states, legal actions, and what follows from each.
//!
//! A [`model::Title`] and a [`Setup`] make a [`Game`]. The engine uses no files, clock or threads, and knows no title.
//!
//! What this documentation shows is promised for every later release. Items that it hides serve railspec itself.

/// This crate's own source files, each as its path and its text, for the generator to carry into a crate.
#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));

// A generated crate carries everything from here on, with its own `ids`.

mod deals;
mod dice;
#[doc(hidden)]
pub mod draw;
mod edition;
mod family;
#[doc(hidden)]
pub mod formula;
pub mod frontend;
mod game;
mod grid;
mod ids;
#[doc(hidden)]
pub mod limits;
pub mod model;
pub mod playtest;
mod protocol;
mod refusal;
mod saves;
mod strict;

#[doc(hidden)]
pub use deals::DealMoves;
pub use deals::Proposal;
#[doc(hidden)]
pub use dice::Dice;
pub use edition::{Edition, Variant};
pub use family::{Family, Mechanics, Section};
pub use formula::{Formula, Money, Percent, Thing, UNLIMITED, Value};
pub use game::{GameOf, PlayedOf, SetupOf};
#[doc(hidden)]
pub use grid::{locate, step_toward};
pub use ids::*;
pub use protocol::{ActionOf, Actor, Bounds, MoveKind, OfferOf, PlayerId, StateSnapshot};
pub use refusal::{Refusal, Rule};
#[doc(hidden)]
pub use saves::OnChange;
pub use saves::SaveOf;

// @Boom

pub mod boom;

// @Eighteen

mod action;
mod board;
mod event;
mod figures;
mod play;
mod rules;
mod search;
mod snapshot;
mod state;
mod view;

pub use action::{Action, Cell, DraftCard, Holder, Move, Offer, Route, Waypoint};
#[doc(hidden)]
pub use board::{Onward, Walk};
pub use event::Event;
#[doc(hidden)]
pub use play::RouteValue;
pub use play::{Decision, Given};
pub use rules::{Game, Played, Rules, Save, Setup};
pub use search::BestRun;
pub use snapshot::*;
pub use state::{Round, State};
pub use view::View;
