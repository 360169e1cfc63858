//! What an author's tools ask of the compiler. Answers are plain values, which know nothing of any editor's protocol.

mod meanings;
mod outline;
mod problems;
mod spot;
mod syntax_words;

use std::collections::HashMap;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::input::source::{self, File, Sources, TitleSource};
use crate::lower::Lowering;
use crate::report::{Code, Diagnostic};
use railspec_dsl::Span;

pub use meanings::{Meaning, Role};
pub use outline::{Heading, outline};
pub use problems::{Fix, Problem};

/// A stretch of a file, in bytes.
#[derive(Clone, Debug)]
pub struct Location {
    /// The file's name in reports, which for a file on disk is its path.
    pub file: String,
    /// Its path among the files that come with railspec, if it is one of them.
    pub bundled: Option<&'static str>,
    /// The whole of its text.
    pub text: Arc<str>,
    pub range: Range<usize>,
}

impl Location {
    fn new(span: Span, sources: &Sources) -> Location {
        let file = sources.file(span.file);
        Location {
            file: file.name.clone(),
            bundled: file.bundled,
            text: file.text.clone(),
            range: span.start..span.end,
        }
    }
}

/// A file in an editor, with the rest of its title.
pub struct Document {
    text: Arc<str>,
    /// `None` for a library, which is part of no title.
    title: Option<TitleSource>,
}

impl Document {
    /// The file at `path`. `edited` has the texts that an editor holds, which count in place of those on disk.
    pub fn new(path: &Path, edited: &HashMap<PathBuf, String>) -> Document {
        let folder = path.parent().unwrap_or(Path::new(""));
        let mut paths = source::rail_files(folder, 1).unwrap_or_default().into_values().next().unwrap_or_default();
        paths.extend(
            edited
                .keys()
                .filter(|it| {
                    it.parent() == Some(folder) && (*it == path || it.extension().is_some_and(|it| it == "rail"))
                })
                .cloned(),
        );
        if !path.is_absolute() {
            paths = vec![path.to_owned()];
        }
        paths.sort();
        paths.dedup();
        let file = |path: &Path| {
            edited.get(path).map_or_else(|| File::read(path), |text| File::bounded(path.display().to_string(), text))
        };
        let own = file(path);
        let titles = source::titles_of(folder, paths.iter().map(|path| file(path)).collect());
        Document {
            title: titles.into_iter().find(|title| title.texts().any(|(name, _)| name == own.name)),
            text: own.text,
        }
    }

    /// The paths of the title's own files.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.title.iter().flat_map(TitleSource::texts).map(|(name, _)| name)
    }

    /// The title's errors and warnings, and its examples and claims that fail.
    pub fn problems(&self) -> Vec<Problem> {
        self.title.as_ref().map_or(Vec::new(), problems::of)
    }

    /// What can be written at an offset, the likeliest first, and the stretch that it would replace.
    pub fn completions(&self, offset: usize) -> (Range<usize>, Vec<Meaning>) {
        let Some(spot) = spot::Spot::to_write_at(&self.text, offset) else { return (offset..offset, Vec::new()) };
        let mut meanings = meanings::at(&spot, &self.lowered());
        let mut seen = std::collections::HashSet::new();
        meanings.retain(|meaning| seen.insert(meaning.word.clone()));
        (spot.range, meanings)
    }

    /// Where the word at an offset is, and what it means there. A name in a formula may stand for several things.
    pub fn meanings(&self, offset: usize) -> Option<(Range<usize>, Vec<Meaning>)> {
        let spot = spot::Spot::of_word_at(&self.text, offset)?;
        let found = meanings::of_word(&spot, &self.lowered());
        (!found.is_empty()).then_some((spot.range, found))
    }

    fn lowered(&self) -> Lowering {
        let mut lowering = Lowering::default();
        let Some(mut title) = self.title.clone() else { return lowering };
        // Of several titles that a folder's other files could belong to, the words are those of the one in hand.
        if title.files.iter().any(|file| file.text == self.text && file.has_statement("title")) {
            let rivals = title.files.iter().filter(|file| file.has_statement("title")).count() - 1;
            title.files.retain(|file| rivals == 0 || file.text == self.text);
        }
        lowering.run(&title);
        lowering
    }
}

/// A file in the standard layout, or else its syntax errors, which call it `name`.
pub fn format(name: &str, text: &str) -> Result<String, (Vec<Diagnostic>, Sources)> {
    let (file, mut sources) = (File::bounded(name.into(), text), Sources::default());
    sources.add(file.clone());
    if let Some(failure) = file.failure {
        let problem = Diagnostic::new(Code::Unreadable, Span::default(), format!("{name} cannot be read"), failure);
        return Err((vec![problem], sources));
    }
    railspec_dsl::format(text).map_err(|errors| {
        (errors.into_iter().map(|it| Diagnostic::new(Code::Syntax, it.span, it.message, it.help)).collect(), sources)
    })
}

/// The `.rail` files at or under a path, hidden ones aside.
pub fn rail_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    std::fs::metadata(path)?;
    Ok(source::rail_files(path, usize::MAX)?.into_values().flatten().collect())
}
