//! Applies the waivers, and reports those that waive nothing.

use railspec_dsl::Span;

use crate::lower::{Lowering, Waiver};
use crate::report::{Code, Diagnostic};

lesson! {
    /// A waiver that no warning answers to would hide the next real slip in its place. Either the title has been
    /// put right since, or the waiver stands by the wrong thing. One that a title inherits is not reported.
    NeedlessWaiver,
    bad r#"train 3 { reach 3; waive train-reach "The card says four stops." }"#,
    good "train 3 { reach 3 }",
}

fn waives(lowering: &Lowering, waiver: &Waiver, warning: &Diagnostic) -> bool {
    let covered =
        |span: Span| span.file == waiver.covers.file && (waiver.covers.start..waiver.covers.end).contains(&span.start);
    let written = |span: Span| lowering.sources.file(span.file).text.get(span.start..span.end).unwrap_or_default();
    let row = warning.about.map(|(kind, index)| (kind, lowering.names.all(kind)[index].text.clone()));
    let places = || warning.labels.iter().map(|&(span, _)| span);
    let is_named =
        |word: &String| row.as_ref().is_some_and(|(_, id)| id == word) || places().any(|it| written(it).trim() == word);
    let stands_by_it = || row.as_ref().is_some_and(|row| waiver.rows.contains(row)) || places().any(covered);
    let names_it = || waiver.only.is_empty() || waiver.only.iter().any(is_named);
    waiver.code == warning.code && stands_by_it() && names_it()
}

/// Takes out the warnings that are waived, and gives a warning for each waiver that waives none.
pub(super) fn apply(lowering: &Lowering, found: &mut Vec<Diagnostic>) -> Vec<Diagnostic> {
    let is_needless = |waiver: &&Waiver| !waiver.inherited && !found.iter().any(|it| waives(lowering, waiver, it));
    let report = |waiver: &Waiver| {
        let message = format!("nothing here raises `{}`", waiver.code.word());
        let help = "take the waiver out, or move it into the block that it is about, or to the line before its table";
        Diagnostic::new(Code::NeedlessWaiver, waiver.span, message, help)
    };
    let needless = lowering.waivers.iter().filter(is_needless).map(report).collect();
    found.retain(|warning| !lowering.waivers.iter().any(|waiver| waives(lowering, waiver, warning)));
    needless
}
