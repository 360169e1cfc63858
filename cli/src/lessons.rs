//! Shows why a record does not hold, with the lines of the title that are involved.

use railspec_compiler::internal::Proof;
use railspec_compiler::{Checked, Place, TitleSource, compile};
use railspec_engine::Variant;
use railspec_formats::site::{Clue, Entry, Lesson, Record, Replay, Source, lessons};

use crate::games::GameFile;
use crate::output::tell;
use crate::{causes, proof};

fn place(checked: &Checked, source: Source, variant: &Variant) -> Option<Place> {
    match source {
        Source::Field(row, field) => checked.place_of(row, field, variant),
        Source::Cell(cell) => checked.place_of_cell(cell, variant),
        Source::Game => None,
    }
}

pub(crate) fn show(checked: &Checked, record: &Record) {
    let sources = checked.sources();
    for Lesson { action, moves, clues, variant } in lessons(checked.title(), record) {
        tell(format_args!("  {}:", action.map_or("About the result".into(), |id| format!("Up to action {id}"))));
        moves.iter().for_each(|played| tell(format_args!("    {played}")));
        let mut shown = Vec::new();
        for Clue { note, source } in clues {
            if source != Source::Game && shown.contains(&source) {
                continue;
            }
            shown.push(source);
            tell(format_args!("  - {note}"));
            if let Some(place) = place(checked, source, &variant) {
                tell(format_args!("      {}: {}", place.position(sources), place.line(sources)));
            }
        }
    }
}

/// The figures that a record's failure involves, and then the market's cells that it has used, the latest first.
/// A wrong price shows late and elsewhere, as a turn out of order or a dollar too few.
pub(crate) fn hints(checked: &Checked, record: &Record) -> Vec<Place> {
    let (lessons, mut cells) = (lessons(checked.title(), record), Vec::new());
    let note_cells = |replay: &Replay, _: Option<&Entry>| {
        let view = replay.game().view();
        let new: Vec<_> = view.companies().filter_map(|it| view.cell(it)).filter(|it| !cells.contains(it)).collect();
        cells.extend(new);
    };
    Replay::run(checked.title(), record, note_cells).ok();
    let Some(variant) = lessons.first().map(|lesson| &lesson.variant) else { return Vec::new() };
    let clues = lessons.iter().flat_map(|lesson| &lesson.clues).map(|clue| clue.source);
    clues.chain(cells.into_iter().rev().map(Source::Cell)).filter_map(|it| place(checked, it, variant)).collect()
}

/// Searches a title for the slip that keeps a record from holding. The other games must go on holding.
pub(crate) fn show_causes(source: &TitleSource, record: &Record, games: &[GameFile]) {
    let compilation = compile(source);
    let Some(checked) = compilation.checked() else { return };
    let objectors: Vec<_> = games.iter().map(|file| proof::objector(file, checked.title())).collect();
    if let Some(proof) = Proof::new(source, &compilation, &objectors) {
        tell(causes::SEARCHING);
        causes::show(&causes::search(&proof, &hints(checked, record)), checked.sources());
    }
}
