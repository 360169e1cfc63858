//! From the syntax of a formula or an effect to its typed tree.

mod calls;
mod cases;
mod course;
mod effects;
mod names;
mod numbers;
mod operators;
mod typer;
mod work;

pub(crate) use calls::FUNCTIONS;
pub(crate) use names::is_taken;
pub(crate) use typer::{Typed, Typer};
pub(crate) use work::{Definition, Serial, Work};
