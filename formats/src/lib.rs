//! Other tools' files, in and out. Their ids and their quirks stay in this crate.
//!
//! It serves the command `railspec`, which is how to use it. Its Rust API is not promised.

#![doc(hidden)]

pub mod json;
pub mod maker;
pub mod save;
pub mod site;
