//! From `.rail` files to a checked title, and from there to its examples' results, JSON, schemas and Rust.

#[macro_use]
mod explain;

mod assumed;
mod checks;
mod coverage;
mod diagnostic;
mod diff;
pub mod editor;
mod emit;
mod examples;
mod formula;
mod limits;
mod lower;
pub mod preview;
mod reference;
mod source;
mod syntax;

use std::collections::HashSet;
use std::sync::Arc;

use railspec_engine::model::{Kind, Title};
use railspec_engine::{Cell, Family, Variant};

pub use assumed::Assumption;
pub use coverage::Coverage;
pub use diagnostic::{Code, Diagnostic};
pub use diff::Difference;
pub use emit::{Files, schemas};
pub use examples::claims::Finding;
pub use examples::{Notation, Outcome, Written};
pub use explain::{Lesson, SAMPLE, manual};
pub use reference::reference;
pub use source::{Place, Sources, TitleSource, read_text};

/// What came of compiling a title.
pub struct Compilation {
    /// The files that its diagnostics and examples point into.
    pub sources: Sources,
    /// Every error and warning, in the order of the files.
    pub diagnostics: Vec<Diagnostic>,
    /// The values that are marked with `?` or `assumed`, because no source gives them.
    pub assumed: Vec<Assumption>,
    /// The title, if it has no errors.
    pub checked: Option<Checked>,
}

impl Compilation {
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|problem| !problem.code.is_warning())
    }

    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|problem| problem.code.is_warning())
    }
}

/// A title that has passed its checks.
pub struct Checked {
    title: Title,
    formulas: Vec<Arc<formula::Tree>>,
    examples: Vec<examples::Example>,
    claims: Vec<examples::claims::Claim>,
    origins: lower::Origins,
    sources: Sources,
}

impl Checked {
    pub fn title(&self) -> &Title {
        &self.title
    }

    /// The files that its places point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Where a field of a row, or with no row a setting, gets its value in a variant. A row that leaves it at its
    /// default gives its own place.
    pub fn place_of(&self, row: Option<(Kind, usize)>, field: &str, variant: &Variant) -> Option<Place> {
        let declared = |(kind, index)| self.origins.in_variant(&lower::Key::Presence(kind, index), variant).next();
        self.origins.field(row, field, variant).or_else(|| Some(declared(row?)?.span)).map(Place)
    }

    /// Where a cell of the market gets its price in a variant.
    pub fn place_of_cell(&self, cell: Cell, variant: &Variant) -> Option<Place> {
        self.origins.cell(cell, variant).map(Place)
    }

    /// Plays each of its examples.
    pub fn run_examples(&self) -> Vec<Outcome> {
        self.examples.iter().map(|example| example.run(&self.title, &self.origins)).collect()
    }

    /// Checks each of its claims and errata.
    pub fn check_claims(&self) -> Vec<Finding> {
        self.claims.iter().map(|claim| claim.check(&self.title, &self.origins)).collect()
    }
}

/// Reads, lowers and checks a title. It goes on after an error, so that one run reports every independent problem.
pub fn compile(source: &TitleSource) -> Compilation {
    compile_with(source, checks::Depth::Warnings)
}

/// As [`compile`], for a title that is only to be played or compared: it does not look for warnings, and leaves out
/// the examples and claims.
pub fn compile_to_play(source: &TitleSource) -> Compilation {
    compile_with(source, checks::Depth::Errors)
}

fn compile_with(source: &TitleSource, depth: checks::Depth) -> Compilation {
    let mut lowering = lower::Lowering::default();
    let (mut examples, mut claims) = (Vec::new(), Vec::new());
    if let Some(statements) = lowering.run(source) {
        checks::run(&mut lowering, depth);
        if depth == checks::Depth::Warnings {
            examples = examples::lower(&mut lowering, &statements);
            claims = examples::claims::lower(&mut lowering, &statements);
        }
    }
    let is_swamped = lowering.is_swamped();
    checks::point_to_ids(&mut lowering);
    checks::merge_echoes(&mut lowering);
    let assumed = assumed::list(&lowering);
    let lower::Lowering { sources, mut diagnostics, mut title, formulas, origins, .. } = lowering;
    // A table's heading or a shared block is read once for each of its rows.
    let mut seen = HashSet::new();
    let about_title = |problem: &Diagnostic| {
        matches!(problem.code, Code::MissingSection | Code::MissingField | Code::Removed)
            .then(|| problem.message.clone())
    };
    diagnostics.retain(|problem| seen.insert((problem.code, problem.span(), about_title(problem))));
    diagnostic::put_in_order(&mut diagnostics, is_swamped);
    title.fingerprint = fingerprint(&title);
    let checked = diagnostics.iter().all(|problem| problem.code.is_warning()).then_some(Checked {
        title,
        formulas,
        examples,
        claims,
        origins,
        sources: sources.clone(),
    });
    Compilation { sources, diagnostics, assumed, checked }
}

/// A bundled title, without the time that its checks and examples take. It passed them when railspec was tested.
pub fn bundled_title(name: &str) -> Option<Title> {
    let mut lowering = lower::Lowering::default();
    lowering.run(&TitleSource::bundled(name)?)?;
    let is_sound = lowering.diagnostics.iter().all(|problem| problem.code.is_warning());
    lowering.title.fingerprint = fingerprint(&lowering.title);
    is_sound.then_some(lowering.title)
}

impl TitleSource {
    /// The names of the bundled titles of one family.
    pub fn bundled_in(family: Family) -> Vec<&'static str> {
        let is_of = |name: &&str| bundled_title(name).is_none_or(|title| title.settings.family == family);
        Self::bundled_names().into_iter().filter(is_of).collect()
    }
}

/// The hash of the title's JSON, which layout and comments do not reach.
fn fingerprint(title: &Title) -> String {
    content_hash(&title.with_names(|| serde_json::to_vec(title)).unwrap_or_default())
}

/// The 64-bit FNV-1a hash, in hexadecimal. It notices a change, but is no defence against a forgery.
pub fn content_hash(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}
