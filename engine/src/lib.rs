//! The title model and the rules of play: states, legal actions, and what follows from each.
//!
//! A [`model::Title`] and a [`Setup`] make a [`Game`]. The engine uses no files, clock or threads, and knows no title.
//! Each family of games is a feature, `eighteen` or `boom`, and both are on by default.
//!
//! Items that this documentation hides serve railspec itself, and may change in any release.

// A generated crate has a `lib.rs` and `ids` of its own, and copies the other files.
mod ids;
#[path = "root.rs"]
mod root;

pub use ids::*;
pub use root::*;

/// This crate's own source files, each as its path under `src/` and its text, for the generator to copy.
#[doc(hidden)]
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/sources.rs"));
