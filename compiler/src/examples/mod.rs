//! A rule book's worked examples, played by the real engine.

pub(crate) mod boom;
pub(crate) mod claims;
mod family;
mod given;
mod ledger;
mod moves;
mod parts;
pub(crate) mod routes;
mod run;
mod script;
mod table;

use std::sync::Arc;

use railspec_dsl::Span;

use crate::formula::Tree;
use crate::report::Diagnostic;
pub(crate) use family::{AnyAction, AnyGame, AnyGiven, AnySetup, Either, own_setup};
pub(crate) use given::{FACTS, HOLDINGS};
pub(crate) use moves::NOTATION;
pub(crate) use script::lower;
pub(crate) use table::TOO_EARLY;

/// An example whose names and formulas have been checked.
pub(crate) struct Example {
    pub(crate) name: String,
    span: Span,
    pub(crate) setup: AnySetup,
    /// The place of its `given`, or else of its name.
    pub(crate) given: Span,
    /// The columns of its ledger.
    shown: Vec<Figure>,
    lines: Vec<Line>,
}

/// A formula of an example, with the words in which it is written.
#[derive(Clone)]
pub(crate) struct Figure {
    pub(crate) text: String,
    pub(crate) tree: Arc<Tree>,
}

/// A written move.
type AnyWish = Either<moves::Wish, railspec_engine::boom::Action>;

struct Line {
    span: Span,
    text: String,
    kind: LineKind,
}

enum LineKind {
    Step(String, Vec<Line>),
    /// A what-if. The game goes on without it.
    Aside(Vec<Line>),
    Move(AnyWish),
    /// A move, and the code with which it must be refused.
    Refuse(AnyWish, String),
    /// A condition, and its two sides if it is a comparison.
    Expect(Figure, Option<[Figure; 2]>),
    Named(Naming),
    /// A move that must be legal. The game goes on without it.
    Accept(AnyWish),
    /// What the source of an erratum says. It is tried, and the game goes on without it.
    Says(Saying),
    /// Everybody passes until this holds.
    Until(Figure),
}

/// A row, and what its name must be or contain.
struct Naming {
    row: Figure,
    text: String,
    whole: bool,
}

enum Saying {
    /// All these conditions hold.
    Holds(Vec<Line>),
    /// A move, and whether it is legal.
    Legal(AnyWish, bool),
}

/// What an example came to when it was played, spelt out so that another engine can play it too.
pub(crate) enum Beat {
    Step(String),
    Aside(Vec<Beat>),
    /// A move of the script, or a pass that it leaves out.
    Apply(AnyAction),
    /// A move, and the code with which it is refused.
    Refuse(AnyAction, String),
    /// A condition that holds. It sees the routes of the last run, unless a tile has been laid since.
    Expect(Figure),
}

/// The result of playing one example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExampleOutcome {
    /// What the example is called.
    pub name: String,
    /// Its steps as a table, to lay beside the rule book. The layout may change in any release.
    pub ledger: String,
    /// Where it went wrong, if it did.
    pub failure: Option<Diagnostic>,
}

/// All that playing an example has shown.
pub(crate) struct Outcome {
    name: String,
    ledger: String,
    /// Whether anybody passed where the script does not say so.
    has_passes: bool,
    pub(crate) failure: Option<Diagnostic>,
    pub(crate) beats: Vec<Beat>,
    /// The place of each `says` that was not so.
    disproved: Vec<Span>,
}

impl Outcome {
    pub(crate) fn summary(&self) -> ExampleOutcome {
        ExampleOutcome { name: self.name.clone(), ledger: self.ledger.clone(), failure: self.failure.clone() }
    }
}
