//! A formula as a typed tree, which the toolkit interprets and the generator prints as Rust.

mod interpret;
mod tree;

pub(crate) use interpret::MAX_BOUND;
pub(crate) use tree::{Arithmetic, Comparison, Fold, Node, Tree};
