//! What a title is made of. Each field is declared once, with its type, default and documentation; the checker, the
//! schemas and the language reference all read that declaration.

#[cfg(feature = "boom")]
mod boom;
mod components;
pub(crate) mod edition;
mod effects;
#[cfg(feature = "eighteen")]
mod eighteen;
mod field;
pub(crate) mod grid;
mod labels;
mod logic;
mod map;
mod notes;
mod record;
mod settings;
mod title;

#[cfg(feature = "boom")]
pub use boom::*;
pub use components::*;
pub(crate) use edition::{Edition, StateSnapshot, Variant};
use effects::verbs;
pub use effects::{Effect, Order, Usage};
#[cfg(feature = "eighteen")]
pub use eighteen::*;
#[doc(hidden)]
pub use field::{Field, FieldValue, Reader};
pub(crate) use grid::{Grid, locate};
pub use logic::*;
pub use map::*;
pub use notes::*;
use record::record;
pub use settings::*;
pub use title::*;

#[doc(hidden)]
pub use crate::vocabulary::Keywords;
pub use crate::vocabulary::{Entry, Id, Kind, Table};
pub(crate) use labels::Label;
