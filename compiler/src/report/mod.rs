//! Problems as data: their codes, their places, their advice, and how they are shown.

#[macro_use]
mod lesson;

mod codes;
mod diagnostic;
mod help;
mod wording;

pub use codes::{Code, Severity};
pub use diagnostic::Diagnostic;
pub(crate) use diagnostic::{RowKey, put_in_order};
pub(crate) use help::{Help, nearest, suggest};
pub use lesson::Lesson;
pub(crate) use wording::{in_variants, list};
