//! Reads saved games and records of 18xx.games, and finds their titles.

use std::collections::HashMap;
use std::path::Path;

use railspec_compiler::internal::{TextError, bundled_title, compile_to_play, read_text};
use railspec_compiler::{Checked, TitleSource};
use railspec_engine::model::Title;
use railspec_engine::{GameOf, Mechanics, OnChange, Refusal};
use railspec_formats::save::SavedGame;
use railspec_formats::site::{Record, Stumble};

use crate::output::{Stop, tell};
use crate::titles;

/// The code for a file that cannot be opened, which is a fault of the call.
pub(crate) const UNREADABLE: &str = "unreadable";

/// The flag of every command that takes up a saved game.
#[derive(clap::Args, Clone, Copy)]
pub(crate) struct Changes {
    /// Go on under the new rules, if the title no longer plays a saved game to the same figures
    #[arg(long)]
    accept_changes: bool,
}

impl From<Changes> for OnChange {
    fn from(flag: Changes) -> OnChange {
        if flag.accept_changes { OnChange::Accept } else { OnChange::Refuse }
    }
}

/// Says so if a game that has been loaded could not be verified, or has changed.
pub(crate) fn tell_notice<R: Mechanics>(path: &Path, game: &GameOf<R>) {
    if let Some(notice) = game.notice() {
        tell(format_args!("warning: {}: {notice}", path.display()));
    }
}

pub(crate) enum GameFile {
    Saved(SavedGame),
    Recorded(Box<Record>),
}

impl GameFile {
    pub(crate) fn read(path: &Path) -> Result<GameFile, Stumble> {
        let text = read_text(path).map_err(|error| {
            let code = if matches!(error, TextError::Io(_)) { UNREADABLE } else { "bad_record" };
            Refusal::new(code, format!("The file cannot be read: {error}."))
        })?;
        Ok(match SavedGame::parse(&text) {
            Some(saved) => GameFile::Saved(saved),
            None => GameFile::Recorded(Record::parse(&text)?.into()),
        })
    }

    /// The name that it gives for its title.
    pub(crate) fn title(&self) -> &str {
        match self {
            GameFile::Saved(game) => &game.title,
            GameFile::Recorded(record) => &record.title,
        }
    }
}

/// The titles that games are played under: the one that was given, or each bundled one as it is needed.
pub(crate) struct Shelf {
    pub(crate) given: Option<Checked>,
    /// Its files, until they have been searched for a slip.
    pub(crate) doubted: Option<TitleSource>,
    bundled: HashMap<String, Title>,
}

impl Shelf {
    pub(crate) fn new(title: Option<&Path>) -> Result<Shelf, Stop> {
        let source = title.map(titles::one).transpose()?;
        let given = source.as_ref().map(|source| titles::accept(compile_to_play(source))).transpose()?;
        Ok(Shelf { given, doubted: source.filter(|source| !source.is_bundled()), bundled: HashMap::new() })
    }

    pub(crate) fn title(&mut self, name: &str) -> Result<&Title, Refusal> {
        if let Some(given) = &self.given {
            return Ok(given.title());
        } else if !self.bundled.contains_key(name) {
            let found = bundled_title(name);
            let unknown = format!("No bundled title is called `{name}`; give its folder with --title.");
            self.bundled.insert(name.into(), found.ok_or(Refusal::new("unknown_title", unknown))?);
        }
        Ok(&self.bundled[name])
    }
}

/// A refusal in words, with the file and the action.
pub(crate) fn describe(path: &Path, Stumble { action, refusal }: &Stumble) -> String {
    format!("{}{}: {refusal}", path.display(), action.map_or(String::new(), |id| format!(", action {id}")))
}

/// How a command ends that cannot do without this game.
pub(crate) fn stop(path: &Path, stumble: &Stumble) -> Stop {
    (if stumble.refusal.code == UNREADABLE { Stop::BadCall } else { Stop::Failed })(describe(path, stumble))
}
