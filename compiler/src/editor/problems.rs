//! Diagnostics for an editor, with the corrections that their help suggests.

use super::Location;
use crate::input::source::{Sources, TitleSource};
use crate::report::{Code, Diagnostic};

pub struct Problem {
    pub code: Code,
    pub message: String,
    pub help: String,
    /// The place itself, and then any other that it disagrees with, each with what is said of it.
    pub places: Vec<(Location, String)>,
    pub fixes: Vec<Fix>,
}

/// A word to write in place of a misspelt one.
pub struct Fix {
    pub word: String,
    pub places: Vec<Location>,
}

pub(super) fn of(title: &TitleSource) -> Vec<Problem> {
    let compilation = crate::compilation::compile(title);
    let mut found = compilation.diagnostics;
    if let Some(checked) = &compilation.checked {
        found.extend(checked.run_examples().into_iter().filter_map(|outcome| outcome.failure));
        found.extend(checked.check_claims().into_iter().filter_map(|finding| finding.failure));
    }
    found.into_iter().map(|diagnostic| problem(diagnostic, &compilation.sources)).collect()
}

fn problem(diagnostic: Diagnostic, sources: &Sources) -> Problem {
    let Diagnostic { code, message, help, labels, suggestions, .. } = diagnostic;
    let places: Vec<_> = labels.into_iter().map(|(span, label)| (Location::new(span, sources), label)).collect();
    let is_misspelt = matches!(
        code,
        Code::UnknownName
            | Code::UnknownField
            | Code::UnknownStatement
            | Code::BadExtends
            | Code::BadWaiver
            | Code::UnknownPaint
    );
    let fixes = suggestions.iter().filter(|_| is_misspelt).filter_map(|word| fix(word, &places)).collect();
    Problem { code, message, help, places, fixes }
}

/// Puts a word wherever the problem has the same misspelt one, unless its place is more than a name.
fn fix(word: &str, places: &[(Location, String)]) -> Option<Fix> {
    let written = |place: &Location| place.text[place.range.clone()].to_owned();
    let whole = written(&places.first()?.0);
    let name = whole.trim_matches('"');
    // Only the member is suggested for `company.csh`.
    let name = name.rsplit('.').next().filter(|_| !word.contains('.')).unwrap_or(name);
    let start = whole.rfind(name)?;
    let is_name = name.chars().all(|c| c.is_alphanumeric() || "_+-&. ".contains(c))
        && (!name.contains(' ') || word.contains('_'));
    let narrowed = |place: &Location| {
        let start = place.range.start + start;
        Location { range: start..start + name.len(), ..place.clone() }
    };
    let places = places.iter().map(|(place, _)| place).filter(|place| written(place) == whole).map(narrowed).collect();
    (is_name && !name.is_empty()).then(|| Fix { word: word.into(), places })
}
