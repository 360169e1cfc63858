//! Proof-reading by experiment: edit one value of a title's text, compile it again, and see whether anything objects.
//!
//! For a title that passes, the values whose edits nothing objects to are [unpinned](Proof::unpinned). For one that
//! fails, the edits to which nothing objects are the [causes](Proof::causes).

mod board;
mod causes;
mod formulas;
mod gaps;
mod inventory;
mod likelihood;
mod numbers;
mod trial;
mod unpinned;
mod value;

use railspec_engine::model::Title;

pub use causes::{Cause, Causes};
pub use unpinned::{Checklist, Line, Unpinned};
pub(crate) use value::Mark;

use crate::compilation::{Checked, Compilation};
use crate::input::source::TitleSource;
use crate::report::Code;

/// A recorded or saved game, as what it has against a title.
pub type Objector<'a> = Box<dyn Fn(&Title) -> Option<String> + Sync + 'a>;

/// Told how much of a search is done, and how much there is at most.
pub type Progress<'a> = &'a (dyn Fn(usize, usize) + Sync);

/// A title, with all that can object to a change in it.
pub struct Proof<'a> {
    source: &'a TitleSource,
    checked: &'a Checked,
    /// The warnings that it has as it stands.
    warnings: Vec<Code>,
    games: &'a [Objector<'a>],
}

impl<'a> Proof<'a> {
    /// `None` if the title has errors.
    pub fn new(source: &'a TitleSource, compilation: &'a Compilation, games: &'a [Objector<'a>]) -> Option<Self> {
        let warnings = compilation.warnings().map(|warning| warning.code).collect();
        Some(Proof { source, checked: compilation.checked()?, warnings, games })
    }
}
