//! Formulas: from the syntax tree to a typed tree, which the toolkit interprets and the generator prints as Rust.

mod calls;
mod cases;
mod effects;
mod interpret;
mod names;
mod numbers;
mod tree;
mod typing;
mod work;

pub(crate) use calls::FUNCTIONS;
pub(crate) use names::is_taken;
pub(crate) use tree::{Arithmetic, Comparison, Fold, Node, Tree};
pub(crate) use typing::{Typed, Typer};
pub(crate) use work::{Definition, Serial, Work};
