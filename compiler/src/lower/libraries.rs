//! `use NAME` and `use "PATH"`: files that a title builds on. Each lies beneath whatever takes it, as after `extends`.

use std::path::{Path, PathBuf};

use railspec_dsl::{Span, Statement};
use railspec_titles::{FILES, MECHANISMS};

use super::Lowering;
use crate::input::source::File;
use crate::input::syntax::{Name, members, text_of};
use crate::report::{Code, Diagnostic, suggest};

/// Libraries in one title, with those of the titles that it extends.
const MAX_LIBRARIES: usize = 64;

/// The statements of a title or of a library.
pub(super) struct Layer {
    pub(super) statements: Vec<Statement>,
    /// What tells a library from every other. A title has nothing here.
    pub(super) library: Option<PathBuf>,
}

/// A library's file, and the folder against which its own `use`s are resolved.
struct Found {
    file: File,
    identity: PathBuf,
    folder: Option<PathBuf>,
}

/// The names of the libraries that come with railspec.
fn bundled_libraries() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter_map(|(path, _)| path.strip_prefix(MECHANISMS)?.strip_prefix('/')?.strip_suffix(".rail"))
}

fn bundled(path: &str) -> Option<Found> {
    let &(path, text) = FILES.iter().find(|(known, _)| *known == path)?;
    let file = File { bundled: Some(path), ..File::new(format!("(bundled) {path}"), text) };
    Some(Found { identity: file.name.clone().into(), file, folder: None })
}

/// A file at a path from a folder or, if none is there, a file of a bundled title.
fn at_path(folder: Option<&Path>, path: &str) -> Option<Found> {
    let path = format!("{}.rail", path.strip_suffix(".rail").unwrap_or(path));
    let Some(on_disk) = folder.map(|folder| folder.join(&path)).filter(|path| path.is_file()) else {
        return bundled(&path);
    };
    let identity = on_disk.canonicalize().unwrap_or_else(|_| on_disk.clone());
    Some(Found { file: File::read(&on_disk), identity, folder: on_disk.parent().map(Path::to_owned) })
}

impl Lowering {
    /// Takes the `use`s out of some statements, and gives their libraries from the lowest up.
    pub(super) fn take_libraries(
        &mut self,
        statements: &mut Vec<Statement>,
        folder: Option<&Path>,
    ) -> Option<Vec<Layer>> {
        let mut layers = Vec::new();
        self.add_libraries(statements, folder, &mut Vec::new(), &mut layers)?;
        Some(layers)
    }

    /// `begun` has every library so far, so that one which several take, or which leads back to itself, is read once.
    fn add_libraries(
        &mut self,
        statements: &mut Vec<Statement>,
        folder: Option<&Path>,
        begun: &mut Vec<PathBuf>,
        layers: &mut Vec<Layer>,
    ) -> Option<()> {
        let uses: Vec<_> = statements.extract_if(.., |statement| statement.keyword() == Some("use")).collect();
        for statement in uses {
            if statement.broken {
                return None;
            } else if statement.rest().is_empty() || statement.block.is_some() || statement.table.is_some() {
                return self.refuse_library(
                    statement.span,
                    "`use` takes names, and nothing else",
                    "for example `use open_draft`",
                );
            }
            for item in members(statement.rest()) {
                let found = match (text_of(item), Name::of(item)) {
                    (Some(path), _) => at_path(folder, path),
                    (None, name) => name.and_then(|name| bundled(&format!("{MECHANISMS}/{}.rail", name.text))),
                };
                let Some(Found { file, identity, folder }) = found else {
                    let help = match text_of(item) {
                        Some(_) => {
                            "give the path of a `.rail` file from this folder, or one such as \"1846/shares\"".into()
                        }
                        None => suggest(item.word().unwrap_or_default(), bundled_libraries(), "libraries"),
                    };
                    self.report(Diagnostic::new(Code::UnknownName, item.span, "this names no library", help));
                    return None;
                };
                if begun.contains(&identity) {
                    continue;
                } else if begun.len() == MAX_LIBRARIES {
                    let message = format!("this makes more than {MAX_LIBRARIES} libraries");
                    return self.refuse_library(item.span, &message, "join some of them into one");
                }
                begun.push(identity.clone());
                let mut statements = self.parse(&[file])?;
                if statements.iter().any(|statement| statement.keyword() == Some("title")) {
                    return self.refuse_library(
                        item.span,
                        "this file is a title",
                        "build on a whole title with `extends`",
                    );
                }
                statements.retain(|statement| statement.keyword() != Some("library"));
                self.take_waivers(&mut statements, true);
                self.add_libraries(&mut statements, folder.as_deref(), begun, layers)?;
                layers.push(Layer { statements, library: Some(identity) });
            }
        }
        Some(())
    }

    fn refuse_library(&mut self, span: Span, message: &str, help: &str) -> Option<()> {
        self.report(Diagnostic::new(Code::Malformed, span, message, help));
        None
    }
}

/// Leaves each library only in its lowest place. The layers are given from the top down.
pub(super) fn keep_lowest(layers: &mut Vec<Layer>) {
    let mut later: Vec<_> = layers.iter().map(|layer| layer.library.clone()).collect();
    layers.retain(|_| {
        let own = later.remove(0);
        own.is_none() || !later.contains(&own)
    });
}
