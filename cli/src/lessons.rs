//! Shows why a record does not hold, with the lines of the title that are involved.

use railspec_compiler::Checked;
use railspec_formats::site::{Clue, Lesson, Record, Source, lessons};

use crate::output::tell;

pub(crate) fn show(checked: &Checked, record: &Record) {
    let sources = checked.sources();
    for Lesson { action, moves, clues, variant } in lessons(checked.title(), record) {
        tell(action.map_or("  About the result:".into(), |id| format!("  Up to action {id}:")));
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
                let (file, line, column) = place.position(sources);
                tell(format_args!("      {file}:{line}:{column}: {}", place.line(sources)));
            }
        }
    }
}
