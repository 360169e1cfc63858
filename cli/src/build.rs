//! `railspec build`

use std::path::Path;

use railspec_compiler::BuildError;

use crate::folder;
use crate::output::{Stop, counted, print, print_lines, show, tell};
use crate::titles::checked;

pub(crate) fn run(title: &Path, out: &Path) -> Result<(), Stop> {
    let checked = checked(title)?;
    let name = &checked.title().name;
    let files = match checked.outputs() {
        Ok(files) => files,
        Err(ref error @ BuildError::Failed { ref examples, ref claims, .. }) => {
            for example in examples {
                print_lines(format_args!("{name}: {} ... FAILED\n{}", example.name, example.ledger))?;
                example.failure.iter().for_each(|failure| show(failure, checked.sources()));
            }
            claims.iter().flat_map(|claim| &claim.failure).for_each(|failure| show(failure, checked.sources()));
            return Err(Stop::Failed(format!("{error}, so nothing was written")));
        }
        Err(error) => return Err(Stop::Failed(format!("{name} cannot be built: {error}"))),
    };
    for kept in folder::write(out, &files).map_err(Stop::Failed)? {
        tell(format_args!("`{}` is no longer an output, but it has been changed, so it stays.", kept.display()));
    }
    print(format_args!("Checked {name}; {} passed.", counted(checked.example_count(), "example")))?;
    for (what, path) in [("the title", "title.json"), ("the schemas", "schemas"), ("the Rust crate", "engine")] {
        print(format_args!("Wrote {what} to {}", out.join(path).display()))?;
    }
    Ok(())
}
