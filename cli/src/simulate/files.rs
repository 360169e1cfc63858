//! Writing games. A file appears whole or not at all, and never takes the place of another.

use std::path::{Path, PathBuf};
use std::{fs, io};

use railspec_engine::model::Title;
use serde_json::Value;

use crate::output::Stop;

pub(super) fn name(title: &Title, seed: u64, number: u32) -> String {
    format!("{}-seed{seed}-game{number:04}.json", crate::titles::slug(title))
}

fn unwritable(path: &Path, error: io::Error) -> Stop {
    Stop::Failed(format!("cannot write to `{}`: {error}", path.display()))
}

/// Makes the folder, unless one of the names is taken there.
pub(super) fn prepare(folder: &Path, names: impl Iterator<Item = String>) -> Result<(), Stop> {
    if let Some(taken) = names.map(|name| folder.join(name)).find(|path| path.symlink_metadata().is_ok()) {
        let advice = "Move it, or choose another --export or --seed.";
        return Err(Stop::Failed(format!("nothing was written: `{}` is in the way. {advice}", taken.display())));
    }
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, error))
}

pub(super) fn write_new(path: &Path, game: &Value) -> Result<(), Stop> {
    crate::file::write_new(path, &format!("{game}\n")).map_err(|error| unwritable(path, error))
}

/// Writes under the name or, if another game has that, with a number before it.
pub(super) fn write_beside(folder: &Path, name: &str, game: &Value) -> Result<PathBuf, Stop> {
    fs::create_dir_all(folder).map_err(|error| unwritable(folder, error))?;
    let (mut path, mut copies) = (folder.join(name), 1);
    let text = format!("{game}\n");
    while let Ok(found) = path.symlink_metadata() {
        let could_be_same = found.is_file() && found.len() == text.len() as u64;
        if could_be_same && fs::read_to_string(&path).is_ok_and(|old| old == text) {
            return Ok(path);
        }
        copies += 1;
        path = folder.join(format!("{copies}-{name}"));
    }
    write_new(&path, game).map(|()| path)
}
