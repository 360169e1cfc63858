//! The files of a game at the terminal.

use std::io;
use std::path::Path;

use railspec_compiler::internal::read_text;
use railspec_engine::model::Title;
use railspec_engine::{ActionOf, GameOf, Mechanics, OnChange, SetupOf};
use railspec_formats::json;
use serde::Deserialize;
use serde_json::Value;

use crate::file;

pub(super) fn load<R: Mechanics>(title: &Title, path: &Path, on_change: OnChange) -> Result<GameOf<R>, String> {
    let unreadable = |why: String| format!("cannot read `{}`: {why}", path.display());
    let text = read_text(path).map_err(|error| unreadable(error.to_string()))?;
    json::check_size(&text).map_err(unreadable)?;
    GameOf::load_text(title, &text, on_change).map_err(|refusal| format!("{}: {refusal}", path.display()))
}

/// Replaces a save of an earlier state of this game, but no other file.
pub(super) fn save<R: Mechanics>(game: &GameOf<R>, path: &Path) -> Result<(), String> {
    let text = Some(path).filter(|path| path.is_file()).and_then(|path| read_text(path).ok());
    let old = text.and_then(|text| json::parse::<Value>(&text).ok()).filter(|old| old["setup"].is_object());
    if old.as_ref().is_some_and(|old| !is_earlier_state(old, game)) {
        let what = "holds another game, or moves that this one lacks";
        return Err(format!("`{}` {what}; choose another name, or delete that file", path.display()));
    }
    write(path, &game.save_json(), old.is_some())
}

/// Whether a save of any format has the game's title and set-up, and its decisions up to some point.
fn is_earlier_state<R: Mechanics>(save: &Value, game: &GameOf<R>) -> bool {
    let Some(actions) = save["actions"].as_array() else { return false };
    let mut made = game.history().iter().filter(|played| !played.automatic).map(|played| &played.action);
    let mut saved = actions.iter().filter(|played| played["automatic"] != true).map(|played| &played["action"]);
    game.rules().with_names(|| {
        save["title"] == game.rules().name
            && SetupOf::deserialize(&save["setup"]).is_ok_and(|setup| setup == *game.setup())
            && saved.all(|action| ActionOf::deserialize(action).is_ok_and(|action| Some(&action) == made.next()))
    })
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
