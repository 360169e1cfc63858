//! `railspec test`

use std::path::PathBuf;

use railspec_compiler::{Diagnostic, compile};
use serde_json::json;

use crate::output::{Stop, as_json, counted, print, show};
use crate::titles::find_all;

pub(crate) fn run(paths: &[PathBuf], json: bool) -> Result<(), Stop> {
    let (mut examples, mut diagnostics, mut failed) = (Vec::new(), Vec::new(), 0);
    for compilation in find_all(paths)?.iter().map(compile) {
        let mut report = |diagnostic: &Diagnostic| {
            diagnostics.push(as_json(diagnostic, &compilation.sources));
            if !json {
                show(diagnostic, &compilation.sources);
            }
        };
        compilation.diagnostics.iter().for_each(&mut report);
        let Some(checked) = &compilation.checked else { continue };
        let (title, outcomes) = (&checked.title().name, checked.run_examples());
        for outcome in &outcomes {
            let passed = outcome.failure.is_none();
            if !json {
                print(format_args!(
                    "{title}: {} ... {}\n{}",
                    outcome.name,
                    if passed { "ok" } else { "FAILED" },
                    outcome.ledger
                ))?;
            }
            outcome.failure.iter().for_each(&mut report);
            failed += usize::from(!passed);
            examples.push(json!({ "title": title, "name": outcome.name, "passed": passed }));
        }
    }
    let (passed, errors) = (examples.len() - failed, diagnostics.len() - failed);
    if json {
        print(
            json!({ "passed": passed, "failed": failed, "errata": 0, "errors": errors, "examples": examples, "diagnostics": diagnostics }),
        )?;
    } else if errors > 0 {
        print(format_args!(
            "{passed} passed, {failed} failed; a title with errors is not played ({})",
            counted(errors, "error")
        ))?;
    } else {
        print(format_args!("{passed} passed, {failed} failed"))?;
    }
    Stop::unless(diagnostics.is_empty())
}
