//! `railspec fmt`

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use railspec_compiler::Code;
use railspec_compiler::internal::{format, rail_files, read_stream, read_text};

use crate::output::{Stop, counted, print, print_verbatim, show, tell};

pub(super) fn run(paths: &[PathBuf], check: bool) -> Result<(), Stop> {
    if paths == [Path::new("-")] {
        return filter(check);
    }
    let files: BTreeSet<_> =
        paths.iter().map(|path| find(path)).collect::<Result<Vec<_>, _>>()?.concat().into_iter().collect();
    let (mut untidy, mut failed) = (0, 0);
    for file in &files {
        match tidy(file, check) {
            Ok(false) => {}
            Ok(true) => {
                untidy += 1;
                print(format_args!("{} {}", if check { "Not tidy:" } else { "Tidied" }, file.display()))?;
            }
            Err(why) => {
                failed += 1;
                tell(format_args!("error: `{}` is left as it is: {why}", file.display()));
            }
        }
    }
    let left = if failed > 0 { format!(", {failed} left alone") } else { String::new() };
    let changed = if check { "not tidy" } else { "tidied" };
    print(format_args!("{}: {untidy} {changed}{left}.", counted(files.len(), "file")))?;
    Stop::unless(failed == 0 && !(check && untidy > 0))
}

fn find(path: &Path) -> Result<Vec<PathBuf>, Stop> {
    let unusable = |error| Stop::BadCall(format!("cannot use `{}`: {error}", path.display()));
    let found = rail_files(path).map_err(unusable)?;
    match (found.is_empty(), path.is_dir()) {
        (true, true) => Err(Stop::Failed(format!("there is no .rail file under `{}`", path.display()))),
        (true, false) => Err(unusable(io::Error::other("it is not a `.rail` file"))),
        (false, _) => Ok(found),
    }
}

/// Whether the file was untidy.
fn tidy(file: &Path, check: bool) -> io::Result<bool> {
    let text = read_text(file).map_err(io::Error::other)?;
    let tidy = formatted(&file.display().to_string(), &text)?;
    if tidy != text && !check {
        crate::file::replace(file, &tidy)?;
    }
    Ok(tidy != text)
}

fn formatted(name: &str, text: &str) -> io::Result<String> {
    format(name, text).map_err(|(errors, sources)| {
        errors.iter().for_each(|error| show(error, &sources));
        let is_syntax = errors.iter().all(|error| error.code == Code::Syntax);
        io::Error::other(format!("it has {}", counted(errors.len(), if is_syntax { "syntax error" } else { "error" })))
    })
}

fn filter(check: bool) -> Result<(), Stop> {
    let failed = |error| Stop::Failed(format!("the input cannot be tidied: {error}"));
    let text = read_stream(io::stdin()).map_err(io::Error::other).map_err(failed)?;
    let tidy = formatted("(input)", &text).map_err(failed)?;
    if check { Stop::unless(tidy == text) } else { print_verbatim(&tidy) }
}
