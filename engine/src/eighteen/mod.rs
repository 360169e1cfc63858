//! The family 18xx: shares, track tiles, and trains that rust.
//!
//! Each mechanism is one file, in `flow/`, `finance/`, `track/` or `trains/`, with up to three parts side by side:
//!
//! - on [`View`], what can be asked about it, and the candidates for its moves;
//! - on `Test`, whether such a move is legal, which changes nothing;
//! - on `Play`, what a legal move does.
//!
//! Listing legal actions, in `offers.rs`, and making a move, in `play.rs`, go through the same tests, in `judge.rs`.

pub(crate) mod bots;
mod breach;
mod consent;
mod effects;
mod event;
mod figures;
mod finance;
mod flow;
mod judge;
mod mishaps;
mod moves;
mod offers;
mod own_actions;
mod phrases;
mod play;
mod progress;
mod rules;
pub(crate) mod screen;
mod search;
mod secrets;
mod site;
mod snapshot;
mod state;
mod track;
mod trains;
mod view;
#[doc(hidden)]
pub mod words;

pub use event::Event;
pub use flow::Given;
pub use judge::Decision;
pub use moves::{Action, DraftCard, Move, Offer};
#[doc(hidden)]
pub use phrases::TextValues;
pub use progress::*;
pub use rules::{Game, Played, Rules, Save, Setup};
pub use search::BestRun;
pub use snapshot::*;
pub use state::State;
#[doc(hidden)]
pub use track::{Onward, Walk};
#[doc(hidden)]
pub use trains::RouteValue;
pub use view::View;
