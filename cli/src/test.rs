//! `railspec test`

use std::path::PathBuf;

use railspec_compiler::{ClaimOutcome, Diagnostic, compile};
use serde_json::json;

use crate::games::Changes;
use crate::output::{Stop, as_json, counted, print, print_lines, show};
use crate::titles::find_all;

pub(crate) fn run(paths: &[PathBuf], json: bool, coverage: Option<&[PathBuf]>, changes: Changes) -> Result<(), Stop> {
    let (titles, mut uncovered) = (find_all(paths)?, Vec::new());
    let (mut examples, mut diagnostics, mut failed) = (Vec::new(), Vec::new(), 0);
    let mut errors = 0;
    let (mut claims, mut errata, mut corrections) = (Vec::new(), 0, String::new());
    for compilation in titles.iter().map(compile) {
        errors += compilation.errors().count();
        let mut report = |diagnostic: &Diagnostic| {
            diagnostics.push(as_json(diagnostic, compilation.sources()));
            if !json {
                show(diagnostic, compilation.sources());
            }
        };
        compilation.diagnostics().iter().for_each(&mut report);
        let Some(checked) = compilation.checked() else { continue };
        let (title, outcomes) = (&checked.title().name, checked.run_examples());
        for outcome in &outcomes {
            let passed = outcome.failure.is_none();
            if !json {
                print_lines(format_args!(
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
        let findings = checked.check_claims();
        for ClaimOutcome { name, source, correction, ledger, failure, .. } in &findings {
            let (passed, kind) = (failure.is_none(), if correction.is_some() { "erratum" } else { "claim" });
            if !json {
                print(format_args!("{title}: {kind}: {name} ... {}", if passed { "ok" } else { "FAILED" }))?;
                ledger.lines().try_for_each(print)?;
            }
            failure.iter().for_each(&mut report);
            failed += usize::from(!passed);
            errata += usize::from(passed && correction.is_some());
            claims.push(
                json!({ "title": title, "name": name, "source": source, "because": correction, "passed": passed }),
            );
        }
        corrections += &crate::errata::list(title, &findings);
        if let Some(games) = coverage {
            uncovered.extend(crate::coverage::report(checked, games, changes, titles.len() == 1, json)?);
        }
    }
    let passed = examples.len() + claims.len() - errata - failed;
    if json {
        let mut answer = json!({ "passed": passed, "failed": failed, "errata": errata, "errors": errors });
        (answer["examples"], answer["diagnostics"]) = (examples.into(), diagnostics.into());
        answer["claims"] = claims.into();
        if coverage.is_some() {
            answer["uncovered"] = uncovered.into();
        }
        print(answer)?;
    } else if errors > 0 {
        print_lines(format_args!(
            "{passed} passed, {failed} failed; a title with errors is not played ({}){corrections}",
            counted(errors, "error")
        ))?;
    } else {
        print_lines(format_args!("{passed} passed, {failed} failed{corrections}"))?;
    }
    Stop::unless(errors + failed == 0)
}
