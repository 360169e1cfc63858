//! Between the protocol's places and the compiler's: URIs and paths, and UTF-16 positions and bytes.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use ls_types::{Position, Range, Uri};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use railspec_compiler::internal::Location;
use serde_json::Value;
use tempfile::TempDir;

/// What editors leave unescaped in a URI, though its standard does not allow it in a path.
const UNESCAPED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// Escapes the URI of the document that a message is about, which could not be read otherwise.
pub(super) fn escape_uri(params: &mut Value) {
    if let Some(Value::String(uri)) = params.pointer_mut("/textDocument/uri") {
        *uri = utf8_percent_encode(uri, UNESCAPED).to_string();
    }
}

/// A document that has never been saved has no folder, so its path is a bare name.
pub(super) fn path(uri: &Uri) -> PathBuf {
    match uri.to_file_path() {
        Some(path) if uri.scheme().as_str() == "file" => path.into_owned(),
        _ => uri.as_str().replace(['/', '\\'], " ").into(),
    }
}

/// The URI of a file on disk. A title that is extended is found by a path with `..` in it, which is taken out.
fn uri_of(file: &Path) -> Option<Uri> {
    let uri = Some(file).filter(|file| file.is_absolute()).and_then(Uri::from_file_path)?;
    Some(uri.normalize().into())
}

#[derive(Default)]
pub(super) struct Files {
    /// Each file as the editor spells it.
    known: HashMap<PathBuf, Uri>,
    /// Holds copies of the bundled files that the editor has been sent to.
    copies: Option<TempDir>,
}

impl Files {
    pub(super) fn remember(&mut self, uri: Uri) -> PathBuf {
        let path = path(&uri);
        self.known.insert(path.clone(), uri);
        path
    }

    pub(super) fn is_copy(&self, path: &Path) -> bool {
        self.copies.as_ref().is_some_and(|folder| path.starts_with(folder))
    }

    pub(super) fn uri(&self, file: &str) -> Option<Uri> {
        let uri = self.known.get(Path::new(file)).cloned().or_else(|| uri_of(Path::new(file)))?;
        Some(self.known.get(&path(&uri)).cloned().unwrap_or(uri))
    }

    pub(super) fn location(&mut self, place: &Location) -> Option<ls_types::Location> {
        let uri = match place.bundled {
            Some(name) => self.copy(name, &place.text)?,
            None => self.uri(&place.file)?,
        };
        Some(ls_types::Location { uri, range: range(&place.text, &place.range) })
    }

    fn copy(&mut self, name: &str, text: &str) -> Option<Uri> {
        if self.copies.is_none() {
            self.copies = tempfile::Builder::new().prefix("railspec-bundled-").tempdir().ok();
        }
        let path = self.copies.as_ref()?.path().join(name);
        if !path.exists() {
            fs::create_dir_all(path.parent()?).and_then(|()| fs::write(&path, text)).ok()?;
            let mut permissions = fs::metadata(&path).ok()?.permissions();
            permissions.set_readonly(true);
            fs::set_permissions(&path, permissions).ok()?;
        }
        uri_of(&path)
    }
}

/// Where each line of a text starts.
pub(super) struct Lines<'t>(&'t str, Vec<usize>);

impl<'t> Lines<'t> {
    pub(super) fn new(text: &'t str) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Lines(text, [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect())
    }

    pub(super) fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        let position = |offset: usize| {
            let line = self.1.partition_point(|&start| start <= offset) - 1;
            Position::new(line as u32, self.0[self.1[line]..offset].encode_utf16().count() as u32)
        };
        Range::new(position(bytes.start), position(bytes.end))
    }
}

pub(super) fn range(text: &str, bytes: &std::ops::Range<usize>) -> Range {
    Lines::new(text).range(bytes)
}

/// A position beyond the end of its line, or of the text, is that end.
pub(super) fn offset(text: &str, position: Position) -> usize {
    let Some(&start) = Lines::new(text).1.get(position.line as usize) else { return text.len() };
    let mut units = 0;
    let is_before = |c: &char| {
        units += c.len_utf16();
        units <= position.character as usize && !matches!(c, '\n' | '\r')
    };
    start + text[start..].chars().take_while(is_before).map(char::len_utf8).sum::<usize>()
}

pub(super) fn offsets(text: &str, range: Range) -> std::ops::Range<usize> {
    let start = offset(text, range.start);
    start..offset(text, range.end).max(start)
}
