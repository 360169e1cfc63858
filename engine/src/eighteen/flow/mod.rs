//! The course of a game: its set-up, the first sale of the privates, rounds, turns and the end.

mod auction;
mod draft;
mod ending;
mod given;
mod passing;
mod rounds;
mod setup;
mod turns;

pub use given::Given;
