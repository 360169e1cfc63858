//! `railspec test --unpinned`

use railspec_compiler::Sources;
use railspec_compiler::internal::{Checklist, Proof, Unpinned, capital};
use serde_json::{Value, json};

use crate::output::{Stop, print};
use crate::proof::with_progress;

pub(crate) fn search(proof: &Proof) -> Checklist {
    with_progress("{wide_bar} {pos}/{len} values, {eta} left", |progress| proof.unpinned(progress))
}

pub(crate) fn as_json(checklist: &Checklist, sources: &Sources) -> Vec<Value> {
    let entry = |Unpinned { place, what, chapter, .. }: &Unpinned| {
        let position = place.position(sources);
        json!({ "file": position.file, "line": position.line, "what": what, "chapter": chapter.heading() })
    };
    checklist.unpinned.iter().map(entry).collect()
}

/// A line of the checklist for each thing, under the chapters of a rule book.
pub(crate) fn show(title: &str, checklist: &Checklist, sources: &Sources) -> Result<(), Stop> {
    print(format_args!("{title}: nothing checks these values. Read them against the rule book."))?;
    for (chapter, lines) in checklist.by_chapter(sources) {
        print("")?;
        print(chapter.heading())?;
        for line in lines {
            print(format_args!("  [ ] {}: {}  ({})", capital(&line.subject), line.items.join("; "), line.place))?;
        }
    }
    let (open, all) = (checklist.unpinned.len(), checklist.unpinned.len() + checklist.pinned);
    print("")?;
    print(format_args!("{title}: {} of {all} values are pinned, and {open} are not.", checklist.pinned))
}
