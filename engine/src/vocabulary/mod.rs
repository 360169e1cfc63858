//! The nouns of the language: families, kinds of row, types, variables, kinds of move and built-in rules.
//!
//! One language serves every family, so each list here has a part for each. A part is compiled only with its family's
//! feature.

#[cfg(feature = "eighteen")]
pub(crate) mod eighteen;
mod family;
mod flaws;
mod keywords;
mod kinds;
mod moves;
mod rules;
mod table;
mod things;
mod values;
mod variables;

#[cfg(feature = "eighteen")]
pub use eighteen::*;
pub(crate) use family::section;
pub use family::{Family, Section};
pub use flaws::Flaw;
pub use keywords::Keywords;
pub(crate) use keywords::keywords;
pub use kinds::Kind;
pub(crate) use kinds::with_kinds;
pub use moves::{Actor, Bounds, MoveKind};
pub use rules::Rule;
pub use table::{Entry, Id, Table};
pub use things::{Sort, Thing};
pub(crate) use values::list_of;
pub use values::{List, Money, NONE, Percent, Scalar, Type, UNLIMITED, Value};
pub use variables::Var;

/// What a formula can be asked about that is neither in the game nor a variable.
#[cfg(feature = "eighteen")]
pub type Subject<'a> = RunInQuestion<'a>;
#[cfg(not(feature = "eighteen"))]
pub type Subject<'a> = &'a ();
