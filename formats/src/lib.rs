//! Other tools' files, in and out. Their ids and their quirks stay in this crate.

mod json;
pub mod maker;
pub mod save;
pub mod site;
