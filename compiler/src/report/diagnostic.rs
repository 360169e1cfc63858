//! Problems as data, and how they are shown.

use std::borrow::Cow;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic, NamedSource, Report};
use railspec_dsl::Span;
use railspec_engine::model::Kind;

use super::{Code, Help};
use crate::input::source::{Place, Sources};
use crate::input::text::{visible, visible_lines};
use crate::limits;

/// A report does not quote a line that is longer than this.
const MAX_SHOWN_LINE: usize = 2000;

/// A row, by its kind and index. In its place, `None` stands for the settings.
pub(crate) type RowKey = Option<(Kind, usize)>;

/// One problem, with its place and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Its kind.
    pub code: Code,
    /// What is wrong. The wording may change in any release.
    pub message: String,
    /// What to do about it.
    pub help: String,
    /// The names that the help offers in place of what is written.
    pub(crate) suggestions: Vec<String>,
    /// The kinds of row that an unknown name could have stood for.
    pub(crate) sought: Vec<Kind>,
    /// The numbers of players that have it, unless all do.
    pub(crate) players: Vec<usize>,
    /// The place itself, and then any other that it disagrees with.
    pub(crate) labels: Vec<(Span, String)>,
    /// The row that it is about, in whose block it can be waived.
    pub(crate) about: RowKey,
}

impl Diagnostic {
    pub(crate) fn new(code: Code, span: Span, message: impl Into<String>, help: impl Into<Help>) -> Self {
        let Help { text: help, suggestions } = help.into();
        Diagnostic {
            code,
            message: message.into(),
            help,
            suggestions,
            sought: Vec::new(),
            players: Vec::new(),
            labels: vec![(span, String::new())],
            about: None,
        }
    }

    /// Words the main place, and adds another.
    pub(crate) fn against(mut self, here: &str, other: Span, there: &str) -> Self {
        self.beside(here, other, there);
        self
    }

    /// As [`Self::against`], for a problem that has been reported already.
    pub(crate) fn beside(&mut self, here: &str, other: Span, there: &str) {
        self.labels[0].1 = here.into();
        self.labels.push((other, there.into()));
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

    /// Where it is.
    pub fn place(&self) -> Place {
        Place(self.span())
    }

    /// The report for people, with the lines that it is about.
    pub fn render(&self, sources: &Sources, color: bool) -> String {
        let theme = if color { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme).with_width(110).with_break_words(false);
        let (mut text, severity) = (String::new(), self.code.severity());
        let (message, help) = (visible(&self.message), visible_lines(&self.help));
        if self.labels.iter().any(|&(span, _)| sources.line(span).lines().any(|line| line.len() > MAX_SHOWN_LINE)) {
            let (at, code) = (visible(self.place().position(sources)), self.code.word());
            return format!("{severity}[{code}]: {message}\n  at {at}\n  help: {help}\n");
        }
        for (place, labels) in self.labels.chunk_by(|a, b| a.0.file == b.0.file).enumerate() {
            let file = sources.file(labels[0].0.file);
            let labels = labels.iter().enumerate().map(|(index, (span, label))| {
                let label = Some(visible(label)).filter(|label| !label.is_empty());
                let new = if index == 0 { LabeledSpan::new_primary_with_span } else { LabeledSpan::new_with_span };
                new(label, quoted(&file.text[..span.start]).len()..quoted(&file.text[..span.end]).len())
            });
            let report = match place {
                0 => MietteDiagnostic::new(&message)
                    .with_code(format!("{severity}[{}]", self.code.word()))
                    .with_severity(if self.code.is_warning() {
                        miette::Severity::Warning
                    } else {
                        miette::Severity::Error
                    })
                    .with_help(&help),
                _ => MietteDiagnostic::new("the other place").with_severity(miette::Severity::Advice),
            };
            let report = Report::new(report.with_labels(labels))
                .with_source_code(NamedSource::new(visible(&file.name), quoted(&file.text).into_owned()));
            if handler.render_report(&mut text, report.as_ref()).is_err() {
                text += &message;
            }
        }
        text
    }
}

/// A file's text as a report quotes it, with plain line ends and nothing that a terminal would obey.
fn quoted(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b'\t' | b'\n' | b' '..=b'~')) {
        return text.into();
    }
    visible_lines(text.replace("\r\n", "\n").replace('\r', "\n")).into()
}

/// Sorts problems by place, and cuts short what nobody would read. Errors are kept before warnings.
pub(crate) fn put_in_order(problems: &mut Vec<Diagnostic>, is_cut_short: bool) {
    let is_cut_short = is_cut_short || problems.len() > limits::PROBLEMS;
    problems.sort_by_key(|problem| (problem.code.is_warning(), problem.span()));
    problems.truncate(limits::PROBLEMS);
    problems.sort_by_key(Diagnostic::span);
    for text in problems.iter_mut().flat_map(|problem| [&mut problem.message, &mut problem.help]) {
        if let Some((end, _)) = text.char_indices().nth(limits::WORDING) {
            text.replace_range(end.., "…");
        }
    }
    if let Some(last) = problems.last_mut().filter(|_| is_cut_short) {
        let most = limits::PROBLEMS;
        last.help +=
            &format!("\nthis title has too many problems: a check lists {most}; put these right, and check it again");
    }
}
