//! Waiting until a title's files have been saved with other text.

use std::path::{Path, PathBuf};
use std::thread::sleep;
use std::time::Duration;

use railspec_compiler::internal::read_text;
use railspec_compiler::{Sources, TitleSource};

const PAUSE: Duration = Duration::from_millis(250);

/// A title's files as they were read.
pub(crate) struct Watch {
    source: TitleSource,
    /// The files of titles that it extends, and any that have been added.
    others: Vec<PathBuf>,
    texts: Vec<String>,
}

impl Watch {
    /// `sources` are those of the title's compilation.
    pub(crate) fn new(source: &TitleSource, sources: &Sources, more: Option<PathBuf>) -> Watch {
        let others = sources.file_names().filter(|&name| source.texts().all(|(own, _)| own != name));
        let others: Vec<_> = others.map(PathBuf::from).chain(more).collect();
        Watch { texts: texts(source, &others), source: source.clone(), others }
    }

    /// The title at `path`, once any of the files has changed.
    pub(crate) fn next(mut self, path: &Path) -> TitleSource {
        while texts(&self.source, &self.others) == self.texts {
            sleep(PAUSE);
            // An editor that saves by renaming leaves a moment with no file.
            if let Ok([found]) = TitleSource::find(path).as_deref() {
                self.source = found.clone();
            }
        }
        self.source
    }
}

fn texts(source: &TitleSource, others: &[PathBuf]) -> Vec<String> {
    let own = source.texts().flat_map(|(name, text)| [name.to_owned(), text.to_owned()]);
    own.chain(others.iter().map(|path| read_text(path).unwrap_or_default())).collect()
}
