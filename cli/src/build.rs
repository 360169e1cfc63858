//! `railspec build`

use std::path::Path;

use crate::folder;
use crate::output::{Stop, counted, print, show, tell};
use crate::titles::checked;

pub(crate) fn run(title: &Path, out: &Path) -> Result<(), Stop> {
    let (checked, sources) = checked(title)?;
    let (name, outcomes) = (&checked.title().name, checked.run_examples());
    let mut failed = 0;
    for outcome in &outcomes {
        if let Some(failure) = &outcome.failure {
            print(format_args!("{name}: {} ... FAILED\n{}", outcome.name, outcome.ledger))?;
            show(failure, &sources);
            failed += 1;
        }
    }
    if failed > 0 {
        return Err(Stop::Failed(format!("{} failed, so nothing was written", counted(failed, "example"))));
    }
    let findings = checked.check_claims();
    let failures: Vec<_> = findings.iter().filter_map(|finding| finding.failure.as_ref()).collect();
    failures.iter().for_each(|failure| show(failure, &sources));
    if !failures.is_empty() {
        return Err(Stop::Failed(format!("{} failed, so nothing was written", counted(failures.len(), "claim"))));
    }
    let files = checked.outputs(&outcomes).map_err(|why| Stop::Failed(format!("{name} cannot be built: {why}")))?;
    for kept in folder::write(out, &files).map_err(Stop::Failed)? {
        tell(format_args!("`{}` is no longer an output, but it has been changed, so it stays.", kept.display()));
    }
    print(format_args!("Checked {name}; {} passed.", counted(outcomes.len(), "example")))?;
    for (what, path) in [("the title", "title.json"), ("the schemas", "schemas"), ("the Rust crate", "engine")] {
        print(format_args!("Wrote {what} to {}", out.join(path).display()))?;
    }
    Ok(())
}
