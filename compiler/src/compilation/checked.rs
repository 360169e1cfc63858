//! A title that has passed its checks.

use std::fmt;
use std::sync::Arc;

use railspec_engine::model::{Id, Kind, Title};
use railspec_engine::{Cell, EndingId, Variant};

use crate::examples::ExampleOutcome;
use crate::examples::claims::ClaimOutcome;
use crate::input::source::{Place, Sources};
use crate::{examples, formula, lower};

/// A title that has passed its checks.
pub struct Checked {
    pub(crate) title: Title,
    pub(crate) formulas: Vec<Arc<formula::Tree>>,
    pub(crate) examples: Vec<examples::Example>,
    pub(crate) claims: Vec<examples::claims::Claim>,
    pub(crate) origins: lower::Origins,
    pub(crate) sources: Sources,
}

impl fmt::Debug for Checked {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Checked").field("name", &self.title.name).finish_non_exhaustive()
    }
}

impl Checked {
    /// The title as the engine plays it.
    pub fn title(&self) -> &Title {
        &self.title
    }

    /// The files that its places point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Plays each of its examples.
    pub fn run_examples(&self) -> Vec<ExampleOutcome> {
        self.examples.iter().map(|example| example.run(&self.title).summary()).collect()
    }

    /// Checks each of its claims and errata.
    pub fn check_claims(&self) -> Vec<ClaimOutcome> {
        self.claims.iter().map(|claim| claim.check(&self.title)).collect()
    }

    /// Where a field of a row, or with no row a setting, gets its value in a variant. A row that leaves it at its
    /// default gives its own place.
    #[doc(hidden)]
    pub fn place_of(&self, row: Option<(Kind, usize)>, field: &str, variant: &Variant) -> Option<Place> {
        let declared = |(kind, index)| self.origins.in_variant(&lower::Key::Presence(kind, index), variant).next();
        self.origins.field(row, field, variant).or_else(|| Some(declared(row?)?.span)).map(Place)
    }

    /// Where a cell of the market gets its price in a variant.
    #[doc(hidden)]
    pub fn place_of_cell(&self, cell: Cell, variant: &Variant) -> Option<Place> {
        self.origins.cell(cell, variant).map(Place)
    }

    /// Whether an ending is the library's way of stopping a game that the title's own rules do not end.
    #[doc(hidden)]
    pub fn is_fallback(&self, ending: EndingId, variant: &Variant) -> bool {
        let when = lower::Key::Field(Some((Kind::Ending, ending.index())), "when".into());
        self.origins.in_variant(&when, variant).next_back().is_some_and(|origin| {
            origin.is_library() && Place(origin.span).position(&self.sources).file.ends_with(railspec_titles::FALLBACK)
        })
    }

    #[doc(hidden)]
    pub fn example_count(&self) -> usize {
        self.examples.len()
    }
}
