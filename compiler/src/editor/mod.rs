//! What an author's tools ask of the compiler. Answers are plain values, which know nothing of any editor's protocol.

use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{self, File, Sources};

/// A file in the standard layout, or else its syntax errors, which call it `name`.
pub fn format(name: &str, text: &str) -> Result<String, (Vec<Diagnostic>, Sources)> {
    railspec_dsl::format(text).map_err(|errors| {
        let mut sources = Sources::default();
        sources.add(File::new(name, text));
        (errors.into_iter().map(|it| Diagnostic::new(Code::Syntax, it.span, it.message, it.help)).collect(), sources)
    })
}

/// The `.rail` files at or under a path, hidden ones aside.
pub fn rail_files(path: &Path) -> io::Result<Vec<PathBuf>> {
    std::fs::metadata(path)?;
    Ok(source::rail_files(path, usize::MAX)?.into_values().flatten().collect())
}
