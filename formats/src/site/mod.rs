//! Game records of 18xx.games.
//!
//! A record names single certificates, trains and tiles where the engine counts them, and it leaves out every step
//! that the site skips. [`Replay`] keeps track of the first, and passes for the players exactly where the site is
//! silent. When that is, a title says in its option `site`.

mod carriages;
mod certificates;
mod clues;
mod declared;
mod details;
mod ids;
mod legs;
mod outcome;
mod own_entries;
mod record;
mod recorder;
mod replay;
mod slots;
mod trace;
mod trains;
mod translate;
mod writer;

pub use clues::{Clue, Lesson, Source, lessons};
pub use record::{Entry, Record};
pub use recorder::Recorder;
pub use replay::{Replay, SITE, Stumble};
pub use trace::Trace;

use railspec_engine::Refusal;

/// A refusal of the record's form, not of a move.
fn bad_record(message: impl Into<String>) -> Refusal {
    Refusal::new("bad_record", message)
}
