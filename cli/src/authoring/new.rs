//! `railspec new`

use std::path::{Path, PathBuf};
use std::{fs, io};

use railspec_compiler::TitleSource;
use railspec_compiler::internal::compile_to_play;
use railspec_dsl::quote;
use railspec_engine::Family;

use super::fresh;
use crate::output::{Stop, print};
use crate::titles::find_all;

const STARTER: [(&str, &str); 3] = [
    ("title.rail", include_str!("starter/title.rail.in")),
    ("map.rail", include_str!("starter/map.rail.in")),
    ("examples.rail", include_str!("starter/examples.rail.in")),
];
const VARIANT: &str = include_str!("starter/variant.rail.in");
const BOOM_VARIANT: &str = include_str!("starter/variant-boom.rail.in");

pub(super) fn run(folder: &Path, from: Option<&Path>) -> Result<(), Stop> {
    let whole = fs::canonicalize(folder).unwrap_or(folder.to_owned());
    let name = quote(&whole.file_name().unwrap_or("Untitled".as_ref()).to_string_lossy());
    let files = match from {
        None => STARTER.map(|(file, text)| (file, text.replace("{name}", &name))).into(),
        Some(from) => {
            let titles = find_all(&[from.to_owned()])?;
            let heading = format!("{name} extends {}", quote(&parent(from, &titles, folder)?));
            let checked = titles.first().and_then(|title| compile_to_play(title).into_checked());
            let is_boom = checked.is_some_and(|it| it.title().settings.family == Family::Boom);
            vec![("title.rail", if is_boom { BOOM_VARIANT } else { VARIANT }.replace("{name}", &heading))]
        }
    };
    fresh::write(folder, &files)?;
    let names: Vec<_> = files.iter().map(|(file, _)| *file).collect();
    let shown = folder.display().to_string();
    let shown = if shown.contains(' ') { format!("\"{shown}\"") } else { shown };
    print(format_args!("Wrote {} to {shown}. Change them in any text editor, and try:", names.join(", ")))?;
    print(format_args!("  railspec check {shown}"))?;
    print(format_args!("  railspec test {shown}"))?;
    print(format_args!("  railspec simulate {shown} --games 20 --seed 1"))
}

/// What a title in `folder` writes after `extends`.
fn parent(from: &Path, titles: &[TitleSource], folder: &Path) -> Result<String, Stop> {
    match titles {
        [title] if title.is_bundled() => Ok(from.to_string_lossy().to_lowercase()),
        [title] => way_to(from, title, folder)
            .map_err(|error| Stop::Failed(format!("cannot write to `{}`: {error}", folder.display()))),
        _ => Err(Stop::BadCall(format!("`{}` holds more than one title; name one", from.display()))),
    }
}

fn way_to(from: &Path, title: &TitleSource, folder: &Path) -> io::Result<String> {
    // A folder may hold its title further down.
    let file = title.texts().next().map_or(from, |(name, _)| Path::new(name));
    let target = if from.is_dir() {
        fs::canonicalize(Path::new(".").join(file).with_file_name(""))?
    } else {
        fs::canonicalize(from)?
    };
    fs::create_dir_all(folder)?;
    let start = fs::canonicalize(folder)?;
    let shared = start.components().zip(target.components()).take_while(|(a, b)| a == b).count();
    let up = start.components().skip(shared).map(|_| "..".as_ref());
    let way: PathBuf = up.chain(target.iter().skip(shared)).collect();
    Ok(way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
}
