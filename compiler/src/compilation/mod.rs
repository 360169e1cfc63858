//! Compiling a title from end to end, and what comes of it.

mod assumed;
mod checked;
mod coverage;

use std::collections::{BTreeMap, HashSet};

use railspec_dsl::Span;
use railspec_engine::model::Title;
use railspec_engine::{Family, OptionId, Refusal};

pub use assumed::Assumption;
pub use checked::Checked;
pub use coverage::Coverage;

use crate::input::source::{Sources, TitleSource};
use crate::input::syntax::text_of;
use crate::report::{Code, Diagnostic, put_in_order, suggest};
use crate::{checks, english, examples, lower};

/// The text of each file, by its relative path with `/` between the parts.
pub type Files = BTreeMap<String, String>;

/// What came of compiling a title.
#[derive(Debug)]
pub struct Compilation {
    pub(crate) sources: Sources,
    pub(crate) diagnostics: Vec<Diagnostic>,
    assumptions: Vec<Assumption>,
    pub(crate) checked: Option<Checked>,
}

impl Compilation {
    /// A title's rules alone, without its warnings, examples or claims.
    pub(crate) fn of_rules(checked: &Checked) -> Self {
        let (title, origins, sources) = (checked.title.clone(), checked.origins.clone(), checked.sources.clone());
        let (formulas, examples, claims) = Default::default();
        let checked = Some(Checked { title, formulas, examples, claims, origins, sources: sources.clone() });
        Compilation { sources, diagnostics: Vec::new(), assumptions: Vec::new(), checked }
    }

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

/// Reads, lowers and checks a title. It goes on after an error, so that one run reports every independent problem.
pub fn compile(source: &TitleSource) -> Compilation {
    compile_by(source, Plan::WHOLE)
}

/// What a compilation is to do.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(crate) depth: checks::Depth,
    pub(crate) tests: Tests<'a>,
    /// Edits to the text. Their places are those of a compilation without them.
    pub(crate) changes: &'a [(Span, String)],
}

/// Which examples and claims to lower.
#[derive(Clone, Copy)]
pub(crate) enum Tests<'a> {
    All,
    Named(&'a str),
    None,
}

impl Plan<'_> {
    pub(crate) const WHOLE: Self = Plan { depth: checks::Depth::Warnings, tests: Tests::All, changes: &[] };
    pub(crate) const TO_PLAY: Self = Plan { depth: checks::Depth::Errors, tests: Tests::None, changes: &[] };
}

pub(crate) fn compile_by(source: &TitleSource, plan: Plan) -> Compilation {
    let mut lowering = lower::Lowering::default();
    lowering.changes = plan.changes.to_vec();
    let (mut examples, mut claims) = (Vec::new(), Vec::new());
    if let Some(mut statements) = lowering.run(source) {
        english::add_wordings(&mut lowering);
        checks::run(&mut lowering, plan.depth);
        statements.retain(|statement| match plan.tests {
            Tests::All => true,
            Tests::Named(name) => statement.rest().first().and_then(text_of).is_some_and(|it| name == it),
            Tests::None => false,
        });
        if !statements.is_empty() {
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
    put_in_order(&mut diagnostics, is_swamped);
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
    content_hash(&title.with_names(|| serde_json::to_vec(title)).unwrap_or_default())
}

/// As [`compile`], for a title that is only to be played or compared. It does not look for warnings, and the
/// result has no examples or claims, so it is not to be tested or built.
pub fn compile_to_play(source: &TitleSource) -> Compilation {
    compile_by(source, Plan::TO_PLAY)
}

/// A bundled title, without the time that its checks and examples take. It passed them when railspec was tested.
pub fn bundled_title(name: &str) -> Option<Title> {
    let mut lowering = lower::Lowering::default();
    lowering.run(&TitleSource::bundled(name)?)?;
    english::add_wordings(&mut lowering);
    let is_sound = lowering.diagnostics.iter().all(|problem| problem.code.is_warning());
    lowering.title.fingerprint = fingerprint(&lowering.title);
    is_sound.then_some(lowering.title)
}

/// The names of the bundled titles of one family. One with errors is of every family, so that no test passes it over.
pub fn bundled_in(family: Family) -> Vec<&'static str> {
    let is_of = |name: &&str| bundled_title(name).is_none_or(|title| title.settings.family == family);
    TitleSource::bundled_names().into_iter().filter(is_of).collect()
}

/// The options with these ids.
pub fn find_options(title: &Title, ids: &[impl AsRef<str>]) -> Result<Vec<OptionId>, Refusal> {
    let find = |id: &str| {
        title.options.find(id).ok_or_else(|| {
            let help = suggest(id, title.options.in_play().map(|(_, option)| &option.id), "options");
            Refusal::new("unknown_option", format!("no option is called `{id}`; {help}"))
        })
    };
    ids.iter().map(|id| find(id.as_ref())).collect()
}

/// The 64-bit FNV-1a hash, in hexadecimal. It notices a change, but is no defence against a forgery.
pub fn content_hash(bytes: &[u8]) -> String {
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", bytes.iter().fold(0xcbf2_9ce4_8422_2325, mix))
}
