//! `railspec import` and `railspec export`

use std::fs;
use std::io;
use std::path::Path;

use railspec_compiler::internal::{compile_to_play, read_text};
use railspec_compiler::{Checked, Compilation, TitleSource, compile};
use railspec_formats::maker::{self, Import};

use super::fresh;
use crate::output::{Stop, counted, print, tell};
use crate::titles::checked;

fn source(imported: &Import) -> TitleSource {
    TitleSource::from_texts(imported.files.iter().map(|(name, text)| (*name, text.as_str())))
}

pub(super) fn import(file: &Path, out: &Path) -> Result<(), Stop> {
    let failed = |why: String| format!("`{}` cannot be imported: {why}", file.display());
    let text = read_text(file).map_err(|error| Stop::unreadable(file, &error))?;
    let imported = maker::import(&text).map_err(|why| Stop::Failed(failed(why)))?;
    fresh::write(out, &imported.files)?;
    for (heading, lines) in [("Left out", &imported.left_out), ("Mistakes in the file", &imported.mistakes)] {
        if !lines.is_empty() {
            print(format_args!("{heading}:{}\n", lines.iter().map(|line| format!("\n  {line}")).collect::<String>()))?;
        }
    }
    let names: Vec<_> = imported.files.iter().map(|(name, _)| *name).collect();
    print(format_args!("Wrote {} to {}.", names.join(", "), out.display()))?;
    let compilation = compile(&source(&imported));
    print(format_args!(
        "The title has {} and {}. It has {}, marked `?` or `assumed`. Go on with `railspec check {}`.",
        counted(compilation.errors().count(), "error"),
        counted(compilation.warnings().count(), "warning"),
        counted(compilation.assumptions().len(), "assumed value"),
        out.display()
    ))
}

pub(super) fn export(title: &Path, out: &Path, force: bool) -> Result<(), Stop> {
    let checked = checked(title)?;
    let name = &checked.title().name;
    let game =
        maker::export(checked.title()).map_err(|why| Stop::Failed(format!("{name} cannot be exported: {why}")))?;
    let text = format!("{game:#}\n");
    // A designer's own file has a layout and pictures that an export does not.
    let is_export = |old: String| {
        serde_json::from_str(&old).is_ok_and(|old: serde_json::Value| old["stock"]["railspec"].is_object())
    };
    if !force
        && fs::metadata(out).is_ok_and(|old| old.is_file() && old.len() > 0)
        && !read_text(out).is_ok_and(is_export)
    {
        return Err(Stop::Failed(format!(
            "`{}` is there already, and is not an export. --force replaces it.",
            out.display()
        )));
    }
    write(out, &text).map_err(|error| Stop::Failed(format!("cannot write `{}`: {error}", out.display())))?;
    if let Ok(again) = maker::import(&text) {
        list_losses(&checked, &compile_to_play(&source(&again)));
    }
    print(format_args!("Wrote the components of {name} to {}.", out.display()))
}

fn write(out: &Path, text: &str) -> io::Result<()> {
    if out.exists() {
        return if out.is_file() { crate::file::replace(out, text) } else { fs::write(out, text) };
    }
    fs::create_dir_all(out.parent().unwrap_or(Path::new("")))?;
    crate::file::write_new(out, text)
}

/// What the file does not hold is whatever importing it again does not give back.
fn list_losses(original: &Checked, again: &Compilation) {
    let Some(copy) = again.checked() else {
        tell("Without the rules that the file cannot hold, the components do not make a whole title:");
        return again.errors().for_each(|error| tell(format_args!("  {}", error.message)));
    };
    let mut subjects: Vec<_> = original.differences(copy).into_iter().map(|difference| difference.subject).collect();
    let mut seen = std::collections::HashSet::new();
    subjects.retain(|subject| seen.insert(subject.clone()));
    if !subjects.is_empty() {
        tell(format_args!("The file cannot hold all that the title says of: {}.", subjects.join(", ")));
        tell("To see just what, import it again and compare the two with `railspec diff`.");
    }
}
