//! The course of a game: its set-up, the agenda, effects that pause, rounds, turns, bids and the end.

mod agenda;
mod bids;
mod draft;
mod ending;
mod given;
mod passing;
mod questions;
mod rounds;
mod scripts;
mod setup;
mod turns;

pub(crate) use agenda::{Agenda, ExtraTurns, Frame, Offers};
pub use given::Given;
pub(crate) use rounds::Stage;
pub(crate) use scripts::Source;
