//! `railspec import` and `railspec export`

use std::fs;
use std::io;
use std::path::Path;

use railspec_compiler::internal::{compile_to_play, content_hash, read_text};
use railspec_compiler::{Checked, Compilation, TitleSource, compile};
use railspec_maker::{self as maker, Import};
use serde_json::Value;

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
            print(format_args!("{heading}:"))?;
            lines.iter().try_for_each(|line| print(format_args!("  {line}")))?;
            print("")?;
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
    let text = format!("{:#}\n", sealed(game.clone()));
    if !force && let Some(why) = reason_to_keep(out, &game) {
        let advice = "Choose another --out, or replace it with --force.";
        return Err(Stop::Failed(format!("`{}` {why}, so nothing was written. {advice}", out.display())));
    }
    write(out, &text).map_err(|error| Stop::Failed(format!("cannot write `{}`: {error}", out.display())))?;
    if let Ok(again) = maker::import(&text) {
        list_losses(&checked, &compile_to_play(&source(&again)));
    }
    print(format_args!("Wrote the components of {name} to {}.", out.display()))
}

/// The one part of the file that may have keys of ours.
const OWN_PART: &str = "/stock/railspec";

/// The key there for a hash of all the rest, by which a later export tells that the file has not been edited.
const SEAL: &str = "exported";

fn hash(game: &Value) -> Value {
    content_hash(game.to_string().as_bytes()).into()
}

fn sealed(mut game: Value) -> Value {
    let hash = hash(&game);
    if let Some(own) = game.pointer_mut(OWN_PART) {
        own[SEAL] = hash;
    }
    game
}

/// Why exporting `game` over the file would lose something, if it would.
fn reason_to_keep(file: &Path, game: &Value) -> Option<&'static str> {
    fs::metadata(file).ok().filter(|old| old.is_file() && old.len() > 0)?;
    let old = read_text(file).ok().and_then(|text| railspec_formats::json::parse::<Value>(&text).ok());
    let mut old = old.unwrap_or_default();
    let Some(own) = old.pointer_mut(OWN_PART).and_then(Value::as_object_mut) else {
        return Some("is there already, and is not an export");
    };
    match own.shift_remove(SEAL) {
        _ if old == *game => None,
        Some(seal) if seal == hash(&old) => None,
        Some(_) => Some("has been changed since railspec wrote it"),
        None => Some("is there already, and may have been changed since it was exported"),
    }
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
