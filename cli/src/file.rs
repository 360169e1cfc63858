//! Writes one file, which appears whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::interrupt::deferred;

/// Fails if the name is taken.
pub(crate) fn write_new(path: &Path, text: &str) -> io::Result<()> {
    deferred(|| Ok(stage(path, text)?.persist_noclobber(path).map(drop)?))
}

/// Gives a file new text. It keeps its permissions, and a link stays a link.
pub(crate) fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path)?;
    let permissions = fs::metadata(&path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    deferred(|| {
        let staged = stage(&path, text)?;
        staged.as_file().set_permissions(permissions)?;
        Ok(staged.persist(&path).map(drop)?)
    })
}

fn stage(beside: &Path, text: &str) -> io::Result<NamedTempFile> {
    let folder = beside.parent().unwrap_or(Path::new("."));
    // The usual temporary file could be read by its owner alone.
    let mut staged = tempfile::Builder::new().prefix(".railspec-").make_in(folder, |it| fs::File::create_new(it))?;
    staged.write_all(text.as_bytes())?;
    staged.as_file().sync_all()?;
    Ok(staged)
}
