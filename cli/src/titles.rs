//! From the paths on the command line to titles.

use std::path::{Path, PathBuf};

use railspec_compiler::internal::compile_to_play;
use railspec_compiler::{Checked, Compilation, TitleSource, compile};
use railspec_engine::model::Title;

use crate::output::{Stop, counted, show, tell};

/// The longest part of a file's name that comes from its title.
const MAX_SLUG: usize = 48;

/// A title's name as a part of a file's.
pub(crate) fn slug(title: &Title) -> String {
    let slug: String = title.name.chars().filter(char::is_ascii_alphanumeric).take(MAX_SLUG).collect();
    if slug.is_empty() { "title".into() } else { slug.to_lowercase() }
}

/// Every title under the paths.
pub(crate) fn find_all(paths: &[PathBuf]) -> Result<Vec<TitleSource>, Stop> {
    Ok(paths.iter().map(|path| find(path)).collect::<Result<Vec<_>, _>>()?.concat())
}

fn find(path: &Path) -> Result<Vec<TitleSource>, Stop> {
    let hint =
        || format!("Give a folder, a .rail file, or a bundled title: {}.", TitleSource::bundled_names().join(", "));
    let found = TitleSource::find(path)
        .map_err(|error| Stop::BadCall(format!("cannot use `{}`: {error}. {}", path.display(), hint())))?;
    if found.is_empty() {
        return Err(Stop::Failed(format!("there is no title under `{}`. {}", path.display(), hint())));
    } else if found.iter().any(TitleSource::is_bundled) {
        tell(format_args!("Using the bundled title {}.", path.display()));
    }
    Ok(found)
}

/// The one title at a path, once it has passed its checks.
pub(crate) fn checked(path: &Path) -> Result<Checked, Stop> {
    accept(compile(&one(path)?))
}

/// The one title at a path, if it has no errors, without its warnings, examples and claims.
pub(crate) fn playable(path: &Path) -> Result<Checked, Stop> {
    accept(compile_to_play(&one(path)?))
}

/// The files of the one title at a path.
pub(crate) fn one(path: &Path) -> Result<TitleSource, Stop> {
    match find(path)?.as_slice() {
        [source] => Ok(source.clone()),
        several => {
            let files: Vec<_> = several.iter().filter_map(|title| title.texts().next()).map(|(name, _)| name).collect();
            Err(Stop::BadCall(format!(
                "`{}` holds more than one title; name one, such as {}",
                path.display(),
                files.join(" or ")
            )))
        }
    }
}

/// A title that has no errors, after showing its problems.
pub(crate) fn accept(compilation: Compilation) -> Result<Checked, Stop> {
    compilation.diagnostics().iter().for_each(|diagnostic| show(diagnostic, compilation.sources()));
    let errors = counted(compilation.errors().count(), "error");
    compilation.into_checked().ok_or(Stop::Failed(format!("the title has {errors}")))
}
