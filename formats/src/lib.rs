//! Games in and out: records of 18xx.games, whose ids and quirks stay in this crate, saves and calls.
//!
//! It serves the command `railspec`, which is how to use it. Its Rust API is not promised.

#![doc(hidden)]

pub mod hosted;
pub mod json;
pub mod save;
pub mod site;
