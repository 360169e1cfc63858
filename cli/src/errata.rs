//! The list with which `railspec test` ends: where a title's sources are wrong, and what is right.

use railspec_compiler::ClaimOutcome;

/// The errata of one title that hold, or nothing if there are none.
pub(crate) fn list(title: &str, findings: &[ClaimOutcome]) -> String {
    let holding = findings.iter().filter(|finding| finding.failure.is_none());
    let entry = |(ClaimOutcome { name, source, .. }, right): (&ClaimOutcome, &String)| {
        format!("\n\n  {source}\n    says:  {name}\n    right: {right}")
    };
    let entries: String = holding.filter_map(|it| Some((it, it.correction.as_ref()?))).map(entry).collect();
    if entries.is_empty() { entries } else { format!("\n\nWhere the sources of {title} are wrong:{entries}") }
}
