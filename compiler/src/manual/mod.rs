//! The generated pages of the manual.

pub(crate) mod explain;
mod front_end;
pub(crate) mod reference;
