//! From a saved game, or a record of 18xx.games, to one of its positions.

use std::path::Path;

use railspec_compiler::internal::read_text;
use railspec_engine::model::Title;
use railspec_engine::playtest::Playtest;
use railspec_engine::{Game, GameOf, Refusal};
use railspec_formats::save::SavedGame;
use railspec_formats::site::{Record, Replay, Stumble};

use crate::output::Stop;
use crate::replay::{Shelf, describe};

enum File {
    Saved(SavedGame),
    Recorded(Record),
}

/// The position before an action, or at the end, under the title that the file names unless the shelf has another.
pub(crate) fn open(shelf: &mut Shelf, path: &Path, before: Option<u64>) -> Result<Game, Stop> {
    let game = read(path).and_then(|file| {
        let (File::Saved(SavedGame { title, .. }) | File::Recorded(Record { title, .. })) = &file;
        play(shelf.title(title)?, file, before)
    });
    game.map_err(|stumble| Stop::Failed(describe(path, &stumble)))
}

/// The same under a given title.
pub(crate) fn under(title: &Title, path: &Path, before: Option<u64>) -> Result<Game, Stop> {
    read(path).and_then(|file| play(title, file, before)).map_err(|stumble| Stop::Failed(describe(path, &stumble)))
}

/// The same for a family of which there are only saved games.
pub(crate) fn saved<R: Playtest>(title: &Title, path: &Path, before: Option<u64>) -> Result<GameOf<R>, Stop> {
    let game = read(path).and_then(|file| match file {
        File::Saved(saved) => saved.cut_before(before).ok_or_else(|| missing(before))?.replay(title),
        File::Recorded(_) => {
            Err(Refusal::new("bad_save", format!("This is not a saved game of {}.", title.name)).into())
        }
    });
    game.map_err(|stumble| Stop::Failed(describe(path, &stumble)))
}

fn missing(action: Option<u64>) -> Stumble {
    Stumble { action, refusal: Refusal::new("no_such_action", "The record has no such action, or it has been undone.") }
}

fn read(path: &Path) -> Result<File, Stumble> {
    let text =
        read_text(path).map_err(|error| Refusal::new("unreadable", format!("The file cannot be read: {error}.")))?;
    Ok(SavedGame::parse(&text).map_or_else(|| Record::parse(&text).map(File::Recorded), |it| Ok(File::Saved(it)))?)
}

fn play(title: &Title, file: File, before: Option<u64>) -> Result<Game, Stumble> {
    let record = match file {
        File::Saved(saved) => return saved.cut_before(before).ok_or_else(|| missing(before))?.replay(title),
        File::Recorded(record) => record,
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
