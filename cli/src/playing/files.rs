//! The files of a game at the terminal.

use std::io;
use std::path::Path;

use railspec_compiler::internal::read_text;
use railspec_engine::model::Title;
use railspec_engine::{GameOf, Mechanics};
use railspec_formats::save::SavedGame;

use crate::file;

pub(super) fn load<R: Mechanics>(title: &Title, path: &Path) -> Result<GameOf<R>, String> {
    let text = read_text(path).map_err(|error| format!("cannot read `{}`: {error}", path.display()))?;
    GameOf::load_json(title, &text).map_err(|refusal| format!("{}: {refusal}", path.display()))
}

/// Replaces an earlier save of the same title, but no other file.
pub(super) fn save<R: Mechanics>(game: &GameOf<R>, path: &Path) -> Result<(), String> {
    let earlier = read_text(path).ok().and_then(|text| SavedGame::parse(&text));
    write(path, &game.save_json(), earlier.is_some_and(|saved| saved.title == game.rules().name))
}

pub(super) fn write(path: &Path, text: &str, replace: bool) -> Result<(), String> {
    let written = if replace { file::replace(path, text) } else { file::write_new(path, text) };
    written.map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            format!("`{}` holds something else already; choose another name", path.display())
        }
        _ => format!("cannot write `{}`: {error}", path.display()),
    })
}
