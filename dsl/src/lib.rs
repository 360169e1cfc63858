//! The `.rail` language, from text to syntax tree, and its formatter. This crate knows nothing about railways.
//!
//! It is a part of `railspec-compiler` and has no promised API: any release may change any of it.
//!
//! A file is a list of statements. A statement is a row of expressions, then perhaps a `{ block }` of further
//! statements or a table. Any text yields a tree: a statement that cannot be read is kept as far as it goes and marked
//! broken, and the rest of the file is still read.
//!
//! ```
//! let parsed = railspec_dsl::parse("bank 12000\nfloat_at 60%", 0);
//! assert!(parsed.errors.is_empty());
//! assert_eq!(parsed.statements[1].keyword(), Some("float_at"));
//! ```

#![deny(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod expression;
mod format;
mod statement;
mod table;
mod token;
mod tree;

pub use format::format;
pub use statement::parse;
pub use token::{is_control, is_word, mark_length, plain, quote};
pub use tree::{Block, Case, Cell, Expr, ExprKind, Operator, Parsed, Row, Span, Statement, SyntaxError, Table};
