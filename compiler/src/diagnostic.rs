//! Problems as data, and how they are shown.

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report, Severity};
use railspec_dsl::Span;

use crate::source::Sources;

/// A report does not quote a line that is longer than this.
const MAX_SHOWN_LINE: usize = 2000;

macro_rules! codes {
    ($($(#[doc = $doc:literal])* $code:ident $word:literal,)*) => {
        /// The kinds of problem. Their words never change.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[doc = $doc])* $code,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$code),*];

            pub fn word(self) -> &'static str {
                [$($word),*][self as usize]
            }

            /// What it means, in a sentence.
            pub fn meaning(self) -> &'static str {
                [$(concat!($($doc),*)),*][self as usize].trim()
            }
        }
    };
}

codes! {
    /// A file cannot be read, or its text is not Unicode.
    Unreadable "unreadable",
    /// A `.rail` file belongs to no title.
    NoTitle "no-title",
    /// The title that is extended cannot be found, or extends this one.
    BadExtends "bad-extends",
    /// The file is written for another version of the language.
    Version "version",
    /// The text does not follow the grammar.
    Syntax "syntax",
    /// A statement is made of known words, but not in the form that it needs.
    Malformed "malformed",
    /// A statement starts with a word that means nothing there.
    UnknownStatement "unknown-statement",
    /// A block or table names a field, column or setting that does not exist.
    UnknownField "unknown-field",
    /// A name stands for nothing, or for nothing that can be used there.
    UnknownName "unknown-name",
    /// A name could stand for two things.
    AmbiguousName "ambiguous-name",
    /// A name cannot be given to that thing.
    BadName "bad-name",
    /// Something is said twice.
    Duplicate "duplicate",
    /// A value is not of the type that its place needs.
    WrongType "wrong-type",
    /// A formula that may not come out whole is used where a whole number is needed.
    NotWhole "not-whole",
    /// A `by` or a two-way table does not cover every case.
    MissingCase "missing-case",
    /// A `define` needs itself.
    Circular "circular",
    /// A value or a count is outside what its place allows.
    OutOfRange "out-of-range",
    /// A required field or setting is not given.
    MissingField "missing-field",
    /// A title lacks one of the parts that every title needs.
    MissingSection "missing-section",
    /// Two options set one field differently, and the title does not say what holds under both.
    OptionClash "option-clash",
    /// Something in play depends on something that has been removed.
    Removed "removed",
    /// A step or extra turn is part of no turn.
    Unused "unused",
    /// A company's home cannot hold its station.
    BadHome "bad-home",
    /// A game of this title cannot be set up.
    CannotStart "cannot-start",
    /// An example does not play out as it says.
    ExampleFailed "example-failed",
}

/// One problem, with its place and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub message: String,
    pub help: String,
    /// The place itself, and then any other that it disagrees with.
    pub(crate) labels: Vec<(Span, String)>,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Diagnostic { code, message: message.into(), help: help.into(), labels: vec![(span, String::new())] }
    }

    /// Words the main place, and adds another.
    pub(crate) fn against(mut self, here: &str, other: Span, there: &str) -> Self {
        self.labels[0].1 = here.into();
        self.labels.push((other, there.into()));
        self
    }

    pub(crate) fn duplicate(what: &str, span: Span, first: Span) -> Self {
        let help = "take one out; to change a value for a variant, put the change in an `option` or a `when`";
        Diagnostic::new(Code::Duplicate, span, format!("{what} is given twice"), help).against(
            "again here",
            first,
            "first here",
        )
    }

    pub(crate) fn span(&self) -> Span {
        self.labels[0].0
    }

    /// Its file, and its line and column counted from 1.
    pub fn place<'a>(&self, sources: &'a Sources) -> (&'a str, usize, usize) {
        sources.place(self.span())
    }

    /// The report for people, with the lines that it is about.
    pub fn render(&self, sources: &Sources, color: bool) -> String {
        let theme = if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme).with_width(110).with_break_words(false);
        let mut text = String::new();
        if self.labels.iter().any(|&(span, _)| sources.line(span).lines().any(|line| line.len() > MAX_SHOWN_LINE)) {
            let ((file, line, column), code) = (self.place(sources), self.code.word());
            return format!("error[{code}]: {}\n  at {file}:{line}:{column}\n  help: {}\n", self.message, self.help);
        }
        for (place, labels) in self.labels.chunk_by(|a, b| a.0.file == b.0.file).enumerate() {
            let file = sources.file(labels[0].0.file);
            let labels = labels.iter().enumerate().map(|(index, (span, label))| {
                let label = Some(label.clone()).filter(|label| !label.is_empty());
                let new = if index == 0 { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
                new(label, span.start..span.end)
            });
            let report = match place {
                0 => MietteDiagnostic::new(&self.message)
                    .with_code(format!("error[{}]", self.code.word()))
                    .with_help(&self.help),
                _ => MietteDiagnostic::new("the other place").with_severity(Severity::Advice),
            };
            let report = Report::new(report.with_labels(labels))
                .with_source_code(NamedSource::new(&file.name, file.text.clone()));
            if handler.render_report(&mut text, report.as_ref()).is_err() {
                text += &self.message;
            }
        }
        text
    }
}

/// What to write instead of an unknown word: the nearest known one, or else what there is to choose from.
pub(crate) fn suggest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>, what: &str) -> String {
    let mut known: Vec<String> = known.into_iter().map(|name| name.as_ref().into()).collect();
    let mut seen = std::collections::HashSet::new();
    known.retain(|name| seen.insert(name.clone()));
    match nearest(word, &known) {
        Some(near) => format!("did you mean `{near}`?"),
        None if known.is_empty() => format!("this title has no {what}"),
        None if known.len() <= 24 => format!("the {what} here are {}", list(&known, "and")),
        None => format!("the {what} here include {} and {} more", known[..12].join(", "), known.len() - 12),
    }
}

/// The known word that a slip of the fingers would turn into `word`.
pub(crate) fn nearest<'a>(word: &str, known: &'a [String]) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let distance = |name: &String| {
        let name = name.to_lowercase();
        let stem = |whole: &str, part: &str| whole.strip_prefix(part).is_some_and(|rest| rest.starts_with(['+', '_']));
        if stem(&name, &word) { 1 } else { strsim::osa_distance(&word, &name) }
    };
    let allowed = |name: &String| (length.max(name.chars().count()) / 3).min(3);
    let near = known.iter().filter(|_| length <= 100).map(|name| (distance(name), name));
    near.filter(|&(distance, name)| distance <= allowed(name))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name.as_str())
}

/// `a, b and c`
pub(crate) fn list<S: AsRef<str>>(items: &[S], last_joint: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_joint} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
