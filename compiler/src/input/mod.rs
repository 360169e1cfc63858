//! From files to text and syntax trees.

pub(crate) mod source;
pub(crate) mod syntax;
pub(crate) mod text;
