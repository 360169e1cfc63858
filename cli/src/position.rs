//! From a saved game, or a record of 18xx.games, to one of its positions.

use std::path::Path;

use railspec_engine::model::Title;
use railspec_engine::{Game, GameOf, OnChange, Refusal};
use railspec_formats::hosted::Hosted;
use railspec_formats::save::SavedGame;
use railspec_formats::site::{Record, Replay, Stumble};

use crate::games::{GameFile, Shelf, stop, tell_notice};
use crate::output::Stop;

/// Which position of which file is wanted.
pub(crate) struct Bookmark<'a> {
    pub(crate) path: &'a Path,
    /// The action before which to stop. Without one, the end.
    pub(crate) before: Option<u64>,
    pub(crate) on_change: OnChange,
}

impl Bookmark<'_> {
    /// The position under the title that the file names, unless the shelf has another.
    pub(crate) fn open(&self, shelf: &mut Shelf) -> Result<Game, Stop> {
        self.read(|file| self.play(shelf.title(file.title())?, file))
    }

    /// The same under a given title.
    pub(crate) fn under(&self, title: &Title) -> Result<Game, Stop> {
        self.read(|file| self.play(title, file))
    }

    /// The same for a family of which there are only saved games.
    pub(crate) fn saved<R: Hosted>(&self, title: &Title) -> Result<GameOf<R>, Stop> {
        self.read(|file| match file {
            GameFile::Saved(saved) => self.play_saved(title, saved),
            GameFile::Recorded(_) => {
                Err(Refusal::new("bad_save", format!("This is not a saved game of {}.", title.name)).into())
            }
        })
    }

    fn read<G>(&self, play: impl FnOnce(GameFile) -> Result<G, Stumble>) -> Result<G, Stop> {
        GameFile::read(self.path).and_then(play).map_err(|stumble| stop(self.path, &stumble))
    }

    pub(crate) fn play(&self, title: &Title, file: GameFile) -> Result<Game, Stumble> {
        match file {
            GameFile::Saved(saved) => self.play_saved(title, saved),
            GameFile::Recorded(record) => play_record(title, *record, self.before),
        }
    }

    fn play_saved<R: Hosted>(&self, title: &Title, saved: SavedGame) -> Result<GameOf<R>, Stumble> {
        let saved = saved.cut_before(self.before).ok_or_else(|| missing(self.before))?;
        let game = R::replay_saved(saved, title, self.on_change)?;
        tell_notice(self.path, &game);
        Ok(game)
    }
}

fn missing(action: Option<u64>) -> Stumble {
    Stumble { action, refusal: Refusal::new("no_such_action", "The record has no such action, or it has been undone.") }
}

fn play_record(title: &Title, record: Record, before: Option<u64>) -> Result<Game, Stumble> {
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
