//! From a saved game, or a record of 18xx.games, to one of its positions.

use std::path::Path;

use railspec_engine::model::Title;
use railspec_engine::playtest::Playtest;
use railspec_engine::{Game, GameOf, Refusal};
use railspec_formats::site::{Replay, Stumble};

use crate::games::{GameFile, Shelf, stop};
use crate::output::Stop;

/// The position before an action, or at the end, under the title that the file names unless the shelf has another.
pub(crate) fn open(shelf: &mut Shelf, path: &Path, before: Option<u64>) -> Result<Game, Stop> {
    let game = GameFile::read(path).and_then(|file| play(shelf.title(file.title())?, file, before));
    game.map_err(|stumble| stop(path, &stumble))
}

/// The same under a given title.
pub(crate) fn under(title: &Title, path: &Path, before: Option<u64>) -> Result<Game, Stop> {
    GameFile::read(path).and_then(|file| play(title, file, before)).map_err(|stumble| stop(path, &stumble))
}

/// The same for a family of which there are only saved games.
pub(crate) fn saved<R: Playtest>(title: &Title, path: &Path, before: Option<u64>) -> Result<GameOf<R>, Stop> {
    let game = GameFile::read(path).and_then(|file| match file {
        GameFile::Saved(saved) => saved.cut_before(before).ok_or_else(|| missing(before))?.replay(title),
        GameFile::Recorded(_) => {
            Err(Refusal::new("bad_save", format!("This is not a saved game of {}.", title.name)).into())
        }
    });
    game.map_err(|stumble| stop(path, &stumble))
}

fn missing(action: Option<u64>) -> Stumble {
    Stumble { action, refusal: Refusal::new("no_such_action", "The record has no such action, or it has been undone.") }
}

pub(crate) fn play(title: &Title, file: GameFile, before: Option<u64>) -> Result<Game, Stumble> {
    let record = match file {
        GameFile::Saved(saved) => return saved.cut_before(before).ok_or_else(|| missing(before))?.replay(title),
        GameFile::Recorded(record) => record,
    };
    let entries = record.live_entries().map_err(|(id, refusal)| Stumble { action: Some(id), refusal })?;
    if before.is_some_and(|id| entries.iter().all(|entry| entry.id != id)) {
        return Err(missing(before));
    }
    let mut replay = Replay::new(title, &record)?;
    for entry in entries.into_iter().take_while(|entry| Some(entry.id) != before) {
        replay.play(entry).map_err(|refusal| Stumble { action: Some(entry.id), refusal })?;
    }
    Ok(replay.game().clone())
}
