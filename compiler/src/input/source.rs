//! The files of a title: finding them, reading them, and saying where a span is.
//!
//! A title is a folder of `.rail` files, one of which has the `title` statement. Where several in one folder have one,
//! each is a title by itself, and no other file there may hold a part of one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use railspec_dsl::Span;
use railspec_titles::{FILES, LIBRARY};
use walkdir::{DirEntry, WalkDir};

use crate::input::text::read_text;
use crate::limits;

/// The text of one file.
#[derive(Clone, Debug)]
pub(crate) struct File {
    pub(crate) name: String,
    pub(crate) text: Arc<str>,
    /// Why it could not be read, in which case its text is empty.
    pub(crate) failure: Option<String>,
    /// Its path among the files that come with railspec, if it is one of them.
    pub(crate) bundled: Option<&'static str>,
}

/// Every file that has gone into a title. A [`Place`] points into them.
#[derive(Clone, Debug, Default)]
pub struct Sources(Vec<File>);

impl Sources {
    /// The name of each file that went into a title, those of the titles that it extends included.
    #[doc(hidden)]
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|file| self.file(file).name.as_str())
    }

    pub(crate) fn add(&mut self, file: File) -> usize {
        self.0.push(file);
        self.0.len() - 1
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// The bytes of text in all of them.
    pub(crate) fn size(&self) -> usize {
        self.0.iter().map(|file| file.text.len()).sum()
    }

    pub(crate) fn file(&self, number: usize) -> &File {
        &self.0[number]
    }

    pub(crate) fn text(&self, span: Span) -> &str {
        self.file(span.file).text.get(span.start..span.end).unwrap_or_default()
    }

    /// The whole lines that a span touches.
    pub(crate) fn line(&self, span: Span) -> &str {
        let text = &self.file(span.file).text;
        let start = text[..span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        &text[start..text[span.end..].find(['\n', '\r']).map_or(text.len(), |end| span.end + end)]
    }

    pub(crate) fn place(&self, span: Span) -> (&str, usize, usize) {
        let file = self.file(span.file);
        let before = &file.text[..span.start];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |end| end + 1);
        let line = before.matches(['\n', '\r']).count() - before.matches("\r\n").count() + 1;
        (&file.name, line, before[line_start..].chars().count() + 1)
    }
}

/// A place in one of a title's files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place(pub(crate) Span);

/// A place as people name it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Position {
    /// The name of the file.
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
}

/// `file:line:column`
impl fmt::Display for Position {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}:{}", self.file, self.line, self.column)
    }
}

impl Place {
    /// Its file, line and column. `sources` must be those of the title that it is in.
    pub fn position(self, sources: &Sources) -> Position {
        let (file, line, column) = sources.place(self.0);
        Position { file: file.into(), line, column }
    }

    /// The line on which it starts.
    #[doc(hidden)]
    pub fn line(self, sources: &Sources) -> &str {
        let text = &sources.file(self.0.file).text;
        let start = text[..self.0.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
        text[start..].split(['\n', '\r']).next().unwrap_or_default().trim()
    }
}

/// The files of one title, not yet compiled.
#[derive(Clone, Debug)]
pub struct TitleSource {
    pub(crate) files: Vec<File>,
    /// The folder against which `extends` is resolved. A bundled title has none.
    pub(crate) folder: Option<PathBuf>,
    bundled: bool,
}

/// The real path of a title's folder, if it has one, and the name of its first file.
pub(crate) type Identity = (Option<PathBuf>, Option<PathBuf>);

impl File {
    pub(crate) fn new(name: impl Into<String>, text: &str) -> File {
        File { name: name.into(), text: text.into(), failure: None, bundled: None }
    }

    /// A file that is not read if it alone is larger than a title can be.
    pub(crate) fn bounded(name: String, text: &str) -> File {
        if text.len() <= limits::TITLE_TEXT {
            return File::new(name, text);
        }
        let failure = format!("it is larger than the {} MB that a title can have", limits::TITLE_TEXT / 1_000_000);
        File { failure: Some(failure), ..File::new(name, "") }
    }

    pub(crate) fn read(path: &Path) -> File {
        let name = path.strip_prefix(".").unwrap_or(path).display().to_string();
        let failure = match read_text(path) {
            _ if !has_extension(path, "rail") => {
                "its name ends in `.txt`, which an editor may have added: rename it".into()
            }
            Ok(text) => return File::bounded(name, &text),
            Err(error) => error.to_string(),
        };
        File { failure: Some(failure), ..File::new(name, "") }
    }

    /// The file with some stretches replaced. It cannot be read if two of them overlap.
    pub(crate) fn edited<'c>(&self, changes: impl Iterator<Item = &'c (Span, String)>) -> File {
        let mut changes: Vec<_> = changes.collect();
        if changes.is_empty() {
            return self.clone();
        }
        changes.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut text, mut done) = (String::new(), 0);
        let end = (Span { file: 0, start: self.text.len(), end: self.text.len() }, String::new());
        for (span, new) in changes.into_iter().chain([&end]) {
            let Some(kept) = self.text.get(done..span.start) else {
                return File { failure: Some("two edits overlap".into()), ..self.clone() };
            };
            text.extend([kept, new]);
            done = span.end;
        }
        File { text: text.into(), ..self.clone() }
    }

    /// Whether it has nothing but comments.
    fn is_blank(&self) -> bool {
        self.failure.is_none() && railspec_dsl::parse(&self.text, 0).statements.is_empty()
    }

    pub(crate) fn has_statement(&self, keyword: &str) -> bool {
        let parsed = || railspec_dsl::parse(&self.text, 0);
        self.text.contains(keyword) && parsed().statements.iter().any(|statement| statement.keyword() == Some(keyword))
    }
}

/// The text of a library that comes with railspec, by its name, or of any such file, by its path.
pub fn bundled_text(name: &str) -> Option<&'static str> {
    let is_it = |path: &str| {
        let (folder, file) = path.split_once('/').unwrap_or_default();
        let is_a_library = [LIBRARY, railspec_titles::MECHANISMS].contains(&folder);
        path == name || is_a_library && file.strip_suffix(".rail") == Some(name)
    };
    FILES.iter().find(|(path, _)| is_it(path)).map(|&(_, text)| text)
}

impl TitleSource {
    /// A title made of texts that are not on disk, each with the name that reports will use.
    pub fn from_texts<'a>(files: impl IntoIterator<Item = (&'a str, &'a str)>) -> TitleSource {
        TitleSource {
            files: files.into_iter().map(|(name, text)| File::new(name, text)).collect(),
            folder: None,
            bundled: false,
        }
    }

    /// The bundled title with this name, or whose folder has it, in any letter case, and with spaces or hyphens.
    pub fn bundled(name: &str) -> Option<TitleSource> {
        let plain = |name: &str| name.replace(' ', "-").to_ascii_lowercase();
        let stated_name = |folder| {
            let text = FILES.iter().find(|(path, _)| path.strip_suffix("/title.rail") == Some(folder))?.1;
            text.lines().find_map(|line| line.strip_prefix("title \"")?.split('"').next())
        };
        let is_it =
            |&folder: &&'static str| folder == plain(name) || stated_name(folder).map(plain) == Some(plain(name));
        let name = Self::bundled_names().into_iter().find(is_it)?;
        Some(TitleSource { files: bundled_files(name), folder: None, bundled: true })
    }

    /// The names of the titles that come with railspec.
    pub fn bundled_names() -> Vec<&'static str> {
        let mut names: Vec<_> = FILES.iter().filter_map(|(path, _)| path.split('/').next()).collect();
        names.dedup();
        names.retain(|name| ![LIBRARY, railspec_titles::CATALOGUES, railspec_titles::MECHANISMS].contains(name));
        names
    }

    /// Every title under a folder, or the one that a file is part of, or else the bundled title of that name.
    ///
    /// Files that belong to no title come back as a source without a `title` statement, which does not compile.
    /// Nor do the files of a folder that has several titles and loose parts, which come back as one source.
    pub fn find(path: &Path) -> io::Result<Vec<TitleSource>> {
        let found = match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => under_folder(path, usize::MAX),
            Ok(_) if is_rail(path) => around_file(path),
            Ok(_) => Err(io::Error::new(io::ErrorKind::NotFound, "it is not a `.rail` file")),
            Err(error) => Err(error),
        };
        let bundled = path.to_str().and_then(Self::bundled).filter(|_| is_nothing(&found));
        bundled.map_or(found, |bundled| Ok(vec![bundled]))
    }

    /// Whether it comes with railspec.
    pub fn is_bundled(&self) -> bool {
        self.bundled
    }

    /// The name and text of each file.
    pub fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|file| (file.name.as_str(), &*file.text))
    }

    /// The titles at what `extends` names: a path from this title's folder or, if none is there, a bundled title.
    pub(crate) fn parents(&self, name: &str) -> io::Result<Vec<TitleSource>> {
        let at = |path: PathBuf| if path.is_dir() { under_folder(&path, 1) } else { Self::find(&path) };
        let found = self.folder.as_ref().map_or(Ok(Vec::new()), |folder| at(folder.join(name)));
        if is_nothing(&found) { Ok(Self::bundled(name).into_iter().collect()) } else { found }
    }

    /// What tells it from every other title, by whatever path it was reached.
    pub(crate) fn identity(&self) -> Identity {
        let folder = self.folder.as_ref().and_then(|folder| fs::canonicalize(Path::new(".").join(folder)).ok());
        let name = self.files.first().map(|file| Path::new(&file.name));
        let name = if folder.is_some() { name.and_then(Path::file_name).map(Path::new) } else { name };
        (folder, name.map(PathBuf::from))
    }
}

/// Whether a search has shown that no title is there. One that has failed in another way has not.
fn is_nothing(found: &io::Result<Vec<TitleSource>>) -> bool {
    match found {
        Ok(titles) => titles.is_empty(),
        Err(error) => matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory),
    }
}

pub(crate) fn bundled_files(folder: &str) -> Vec<File> {
    let inside = FILES.iter().filter(|(path, _)| path.split('/').next() == Some(folder));
    inside.map(|(path, text)| File { bundled: Some(path), ..File::new(format!("(bundled) {path}"), text) }).collect()
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// A `.rail.txt` counts too, so that it is reported and not passed over.
fn is_rail(path: &Path) -> bool {
    let is_saved_as_text = has_extension(path, "txt") && has_extension(&path.with_extension(""), "rail");
    has_extension(path, "rail") || is_saved_as_text
}

/// Whether an entry is the user's own: not hidden, an editor's lock, or a folder that a build tool fills.
fn is_searched(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    let is_cache =
        || entry.file_type().is_dir() && (name == b"node_modules" || entry.path().join("CACHEDIR.TAG").exists());
    entry.depth() == 0 || !(name.starts_with(b".") || name.starts_with(b"~$") || is_cache())
}

/// The `.rail` files at most `depth` folders down, by folder. Links to folders are not followed.
pub(crate) fn rail_files(root: &Path, depth: usize) -> io::Result<BTreeMap<PathBuf, Vec<PathBuf>>> {
    let mut folders = BTreeMap::<_, Vec<_>>::new();
    for entry in WalkDir::new(root).max_depth(depth).sort_by_file_name().into_iter().filter_entry(is_searched) {
        let path = entry?.into_path();
        // A link that leads nowhere is a part that is missing.
        if is_rail(&path) && (path.is_file() || !path.exists()) {
            folders.entry(path.parent().unwrap_or(root).to_owned()).or_default().push(path);
        }
    }
    Ok(folders)
}

fn under_folder(root: &Path, depth: usize) -> io::Result<Vec<TitleSource>> {
    Ok(rail_files(root, depth)?.iter().flat_map(|(folder, paths)| titles_in(folder, paths)).collect())
}

fn around_file(path: &Path) -> io::Result<Vec<TitleSource>> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let own = folder.join(path.file_name().unwrap_or_default());
    let mut paths = rail_files(folder, 1)?.into_values().next().unwrap_or_default();
    if !paths.contains(&own) {
        paths = vec![own.clone()];
    }
    let name = File::read(&own).name;
    Ok(titles_in(folder, &paths).into_iter().filter(|title| title.files.iter().any(|file| file.name == name)).collect())
}

fn titles_in(folder: &Path, paths: &[PathBuf]) -> Vec<TitleSource> {
    titles_of(folder, paths.iter().map(|path| File::read(path)).collect())
}

pub(crate) fn titles_of(folder: &Path, files: Vec<File>) -> Vec<TitleSource> {
    let source = |files| TitleSource { files, folder: Some(folder.to_owned()), bundled: false };

    if files.iter().all(|file| file.has_statement("library") && !file.has_statement("title")) {
        return Vec::new();
    }
    let (titles, parts): (Vec<_>, Vec<_>) = files.iter().cloned().partition(|file| file.has_statement("title"));
    if titles.len() > 1 && parts.iter().all(File::is_blank) {
        return titles.into_iter().map(|file| source(vec![file])).collect();
    }
    vec![source(files)]
}
