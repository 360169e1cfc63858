//! Searches for the cause of a failure, and shows it.

use railspec_compiler::internal::{Cause, Causes, Proof};
use railspec_compiler::{Place, Sources};
use serde_json::{Value, json};

use crate::output::tell;
use crate::proof::with_progress;

/// How many causes of one kind are shown.
const MAX_SHOWN: usize = 5;

pub(crate) const SEARCHING: &str = "Looking for the cause, for up to a minute. Ctrl-C stops.";

pub(crate) fn search(proof: &Proof, hints: &[Place]) -> Causes {
    with_progress("{wide_bar} {pos} edits tried", |progress| proof.causes(hints, progress))
}

/// The causes that say most, and the words that lead up to each.
fn best(causes: &Causes) -> (&[Cause], &'static str) {
    let kinds = [
        (&causes.mends, "all holds if"),
        (&causes.partial, "the first failure goes if"),
        (&causes.bearing, "it depends on"),
    ];
    kinds.into_iter().find(|(found, _)| !found.is_empty()).map_or((&[], ""), |(found, lead)| (found, lead))
}

pub(crate) fn show(causes: &Causes, sources: &Sources) {
    let (found, lead) = best(causes);
    let bound = if causes.is_cut_short { ", as far as the search went" } else { "" };
    match causes.mends.len() {
        0 => tell(format_args!("No single edit makes everything hold{bound}.")),
        1 => tell("One edit makes everything hold:"),
        count => tell(format_args!("Each of {count} edits makes everything hold. The likeliest come first:")),
    }
    for Cause { place, words } in found.iter().take(MAX_SHOWN) {
        tell(format_args!("  {}: {lead} {words}", place.position(sources)));
        tell(format_args!("      {}", place.line(sources)));
    }
    if found.len() > MAX_SHOWN {
        tell(format_args!("  and {} more", found.len() - MAX_SHOWN));
    }
    tell("");
}

/// The edits with which everything holds.
pub(crate) fn as_json(causes: &Causes, sources: &Sources) -> Vec<Value> {
    let cause = |Cause { place, words }: &Cause| {
        let position = place.position(sources);
        json!({ "file": position.file, "line": position.line, "what": format!("all holds if {words}") })
    };
    causes.mends.iter().map(cause).collect()
}
