//! Shows why a record does not hold, with the lines of the title that are involved.

use railspec_compiler::Checked;
use railspec_formats::site::{Clue, Lesson, Record, Source, lessons, repairs};

use crate::output::tell;

/// With `is_doubted`, the title is more likely to be wrong than the record, and is searched for the slip.
pub(crate) fn show(checked: &Checked, record: &Record, is_doubted: bool) {
    let sources = checked.sources();
    let heading = |it: Lesson| (it.action.map_or("About the result".into(), |id| format!("Up to action {id}")), it);
    let repair =
        is_doubted.then(|| repairs(checked.title(), record)).flatten().map(|it| ("One change would do".into(), it));
    for (heading, Lesson { moves, clues, variant, .. }) in
        repair.into_iter().chain(lessons(checked.title(), record).into_iter().map(heading))
    {
        tell(format_args!("  {heading}:"));
        moves.iter().for_each(|played| tell(format_args!("    {played}")));
        let mut shown = Vec::new();
        for Clue { note, source } in clues {
            let place = match source {
                Source::Field(row, field) => checked.place_of(row, field, &variant),
                Source::Cell(cell) => checked.place_of_cell(cell, &variant),
                Source::Game => None,
            };
            if source != Source::Game && shown.contains(&source) {
                continue;
            }
            shown.push(source);
            tell(format_args!("  - {note}"));
            if let Some(place) = place {
                tell(format_args!("      {}: {}", place.position(sources), place.line(sources)));
            }
        }
    }
}
