//! Writes the files of a new title, which from then on are the author's.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use crate::output::Stop;

/// Writes all the files, or none. The folder may exist, but must not hold a `.rail` file, which would join the title.
pub(super) fn write(folder: &Path, files: &[(&str, String)]) -> Result<(), Stop> {
    let failed = |error| Stop::Failed(format!("cannot write to `{}`: {error}", folder.display()));
    fs::create_dir_all(folder).map_err(failed)?;
    for entry in fs::read_dir(folder).map_err(failed)? {
        let path = entry.map_err(failed)?.path();
        let is_rail = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rail"));
        if is_rail || files.iter().any(|(name, _)| path.ends_with(name)) {
            let path = path.display();
            return Err(Stop::Failed(format!(
                "`{path}` is there already, so nothing was written. Choose another folder."
            )));
        }
    }
    crate::interrupt::deferred(|| write_all(folder, files)).map_err(failed)
}

fn write_all(folder: &Path, files: &[(&str, String)]) -> io::Result<()> {
    let mut made = Vec::new();
    let outcome = files.iter().try_for_each(|(name, text)| -> io::Result<()> {
        let mut file = fs::File::create_new(folder.join(name))?;
        made.push(folder.join(name));
        file.write_all(text.as_bytes())
    });
    if outcome.is_err() {
        made.iter().for_each(|path| drop(fs::remove_file(path)));
    }
    outcome
}
