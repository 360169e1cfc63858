//! From `.rail` files to a checked title, and from there to its examples' results, JSON, schemas and Rust.
//!
//! ```
//! use railspec_compiler::{Code, TitleSource, compile};
//!
//! // A slip is reported with its place. `TitleSource::find` reads a title from disk.
//! let slip = "title \"Mine\" extends \"1889\"\nrules { bnak 9000 }";
//! let compilation = compile(&TitleSource::from_texts([("mine.rail", slip)]));
//! let error = compilation.errors().next().ok_or("no error")?;
//! assert_eq!(error.code, Code::UnknownField);
//! assert_eq!(error.place().position(compilation.sources()).to_string(), "mine.rail:2:9");
//!
//! // Without it the title is checked, and gives the files that `railspec build` writes.
//! let mended = slip.replace("bnak", "bank");
//! let compilation = compile(&TitleSource::from_texts([("mine.rail", mended.as_str())]));
//! let checked = compilation.checked().ok_or("it has errors")?;
//! assert!(checked.outputs()?.contains_key("engine/Cargo.toml"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Later releases keep what these pages show, and may add to it. Items that are hidden from them serve the `railspec`
//! command and the tests: they are outside that promise, and may change in any release.

#[macro_use]
mod explain;

mod assumed;
mod checks;
mod coverage;
mod diagnostic;
mod diff;
mod editor;
mod emit;
mod examples;
mod formula;
mod help;
#[doc(hidden)]
pub mod internal;
mod limits;
mod lower;
mod preview;
mod reference;
mod source;
mod syntax;
mod text;

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use railspec_engine::model::Title;

pub use assumed::Assumption;
pub use diagnostic::{Code, Diagnostic, Severity};
pub use diff::Difference;
pub use emit::{BuildError, Files, schemas};
pub use examples::ExampleOutcome;
pub use examples::claims::ClaimOutcome;
pub use source::{Place, Position, Sources, TitleSource};

/// What came of compiling a title.
#[derive(Debug)]
pub struct Compilation {
    sources: Sources,
    diagnostics: Vec<Diagnostic>,
    assumptions: Vec<Assumption>,
    checked: Option<Checked>,
}

impl Compilation {
    /// Every error and warning, in the order of the files.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The errors among them.
    pub fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|problem| !problem.code.is_warning())
    }

    /// The warnings among them.
    pub fn warnings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|problem| problem.code.is_warning())
    }

    /// The values that are marked with `?` or `assumed`, because no source gives them.
    pub fn assumptions(&self) -> &[Assumption] {
        &self.assumptions
    }

    /// The files that its places point into.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The title, if it has no errors.
    pub fn checked(&self) -> Option<&Checked> {
        self.checked.as_ref()
    }

    /// The same, to keep.
    pub fn into_checked(self) -> Option<Checked> {
        self.checked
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
        self.examples.iter().map(|example| example.run(&self.title, &self.origins).summary()).collect()
    }

    /// Checks each of its claims and errata.
    pub fn check_claims(&self) -> Vec<ClaimOutcome> {
        self.claims.iter().map(|claim| claim.check(&self.title, &self.origins)).collect()
    }
}

/// Reads, lowers and checks a title. It goes on after an error, so that one run reports every independent problem.
pub fn compile(source: &TitleSource) -> Compilation {
    compile_with(source, checks::Depth::Warnings)
}

fn compile_with(source: &TitleSource, depth: checks::Depth) -> Compilation {
    let mut lowering = lower::Lowering::default();
    let (mut examples, mut claims) = (Vec::new(), Vec::new());
    if let Some(statements) = lowering.run(source) {
        checks::run(&mut lowering, depth);
        if depth == checks::Depth::Warnings {
            examples = examples::lower(&mut lowering, &statements);
            claims = examples::claims::lower(&mut lowering, &statements);
            lowering.judge_work();
        }
    }
    let is_swamped = lowering.is_swamped();
    checks::point_to_ids(&mut lowering);
    checks::merge_echoes(&mut lowering);
    let assumptions = assumed::list(&lowering);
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
    Compilation { sources, diagnostics, assumptions, checked }
}

/// The hash of the title's JSON, which layout and comments do not reach.
fn fingerprint(title: &Title) -> String {
    internal::content_hash(&title.with_names(|| serde_json::to_vec(title)).unwrap_or_default())
}
