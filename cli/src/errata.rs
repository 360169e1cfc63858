//! The list with which `railspec test` ends: where a title's sources are wrong, and what is right.

use railspec_compiler::Finding;

/// The errata of one title that hold, or nothing if there are none.
pub(crate) fn list(title: &str, findings: &[Finding]) -> String {
    let holding = findings.iter().filter(|finding| finding.failure.is_none());
    let entry = |(Finding { name, source, .. }, right): (&Finding, &String)| {
        format!("\n\n  {source}\n    says:  {name}\n    right: {right}")
    };
    let entries: String = holding.filter_map(|it| Some((it, it.correction.as_ref()?))).map(entry).collect();
    if entries.is_empty() { entries } else { format!("\n\nWhere the sources of {title} are wrong:{entries}") }
}
