//! Game files of [18xx-maker](https://github.com/18xx-maker/18xx-maker), which describe a drawing of the components.
//!
//! Much of a drawing's meaning has to be inferred, so [`import`] marks what it assumes, and lists what it leaves out.
//!
//! This crate serves the command `railspec`, which is how to use it. Its Rust API is not promised.

#![doc(hidden)]

mod catalogue;
mod drawing;
mod export;
mod face;
mod geometry;
mod grid;
mod import;
mod json;
mod palette;
mod reach;
mod text;
mod unread;

pub use export::export;
pub use import::{Import, import};
