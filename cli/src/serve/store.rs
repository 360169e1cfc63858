//! The folder of games. A file appears whole or not at all, and is in place before anybody is told of it.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use railspec_compiler::internal::read_text;
use tempfile::NamedTempFile;

/// The folder within it for what is no game: the keys of the links, a lock, and files that are being written.
const PRIVATE: &str = ".railspec";
const KEYS: &str = "keys.json";

pub(super) struct Store {
    folder: PathBuf,
    /// What the names of new games begin with.
    slug: String,
    /// Two servers would write over each other's moves.
    _lock: File,
}

impl Store {
    pub(super) fn open(folder: &Path, slug: String) -> io::Result<Store> {
        let private = folder.join(PRIVATE);
        fs::create_dir_all(&private)?;
        let lock = File::create(private.join("lock"))?;
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => io::Error::other("another `railspec serve` is using that folder"),
            TryLockError::Error(error) => error,
        })?;
        fs::write(private.join(".gitignore"), "*\n")?;
        Ok(Store { folder: folder.into(), slug, _lock: lock })
    }

    /// The id of each game, with when it last changed in milliseconds. The latest comes first.
    pub(super) fn games(&self) -> Vec<(String, u64)> {
        let game = |entry: fs::DirEntry| {
            let id = entry.file_name().to_str()?.strip_suffix(".json")?.to_owned();
            let changed = entry.metadata().ok().filter(|it| it.is_file())?.modified().ok()?;
            Some((id, changed.duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64))
        };
        let mut games: Vec<_> = fs::read_dir(&self.folder).into_iter().flatten().flatten().filter_map(game).collect();
        games.sort_by_key(|&(_, changed)| std::cmp::Reverse(changed));
        games
    }

    pub(super) fn path_of(&self, id: &str) -> PathBuf {
        self.folder.join(format!("{id}.json"))
    }

    pub(super) fn read(&self, id: &str) -> Result<String, String> {
        let path = self.path_of(id);
        read_text(&path).map_err(|error| format!("`{}` cannot be read: {error}.", path.display()))
    }

    pub(super) fn replace(&self, id: &str, save: &str) -> io::Result<()> {
        Ok(self.stage(save)?.persist(self.path_of(id)).map(drop)?)
    }

    /// Writes a game under a name that no file has, and gives its id. The name begins with `stem`, if there is one.
    pub(super) fn add(&self, stem: Option<&str>, save: &str) -> io::Result<String> {
        let (mut staged, mut number) = (self.stage(save)?, 0);
        loop {
            number += 1;
            let id = format!("{}-{number}", stem.unwrap_or(&self.slug));
            match staged.persist_noclobber(self.path_of(&id)) {
                Ok(_) => return Ok(id),
                Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => staged = failure.file,
                Err(failure) => return Err(failure.error),
            }
        }
    }

    pub(super) fn keys_path(&self) -> PathBuf {
        self.folder.join(PRIVATE).join(KEYS)
    }

    pub(super) fn write_keys(&self, text: &str) -> io::Result<()> {
        Ok(self.stage(text)?.persist(self.keys_path()).map(drop)?)
    }

    /// Only its owner can read such a file, which suits keys, and saves too, since they hold every secret.
    fn stage(&self, text: &str) -> io::Result<NamedTempFile> {
        let mut staged = NamedTempFile::new_in(self.folder.join(PRIVATE))?;
        staged.write_all(text.as_bytes())?;
        staged.as_file().sync_data()?;
        Ok(staged)
    }
}
