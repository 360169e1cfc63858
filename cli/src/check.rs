//! `railspec check`

use std::path::PathBuf;

use railspec_compiler::{Assumption, Position, compile};
use serde_json::json;

use crate::output::{Stop, as_json, counted, print, show, tell};
use crate::titles::find_all;

pub(crate) fn run(paths: &[PathBuf], json: bool, deny_warnings: bool, list_assumed: bool) -> Result<(), Stop> {
    let (titles, mut found) = (find_all(paths)?, Vec::new());
    let (mut assumed, mut assumptions, mut warnings) = (0, Vec::new(), 0);
    for compilation in titles.iter().map(compile) {
        assumed += compilation.assumptions().len();
        for Assumption { place, subject, value, why, .. } in compilation.assumptions().iter().filter(|_| list_assumed) {
            let Position { file, line, column, .. } = place.position(compilation.sources());
            assumptions.push(
                json!({ "file": file, "line": line, "column": column, "subject": subject, "value": value, "why": why }),
            );
            if !json {
                let subject = subject.as_ref().map_or(String::new(), |subject| format!("{subject}: "));
                let why = why.as_ref().map_or(String::new(), |why| format!(" ({why})"));
                print(format_args!("{file}:{line}:{column}: {subject}{value}{why}"))?;
            }
        }
        warnings += compilation.warnings().count();
        for diagnostic in compilation.diagnostics() {
            found.push(as_json(diagnostic, compilation.sources()));
            if !json {
                show(diagnostic, compilation.sources());
            }
        }
    }
    let errors = found.len() - warnings;
    if json {
        let mut answer = json!({ "diagnostics": found, "titles": titles.len(), "errors": errors, "warnings": warnings, "assumed": assumed });
        if list_assumed {
            answer["assumptions"] = assumptions.into();
        }
        print(answer)?;
    } else {
        let more = [(warnings, "warning"), (assumed, "assumed value")].into_iter().filter(|&(count, _)| count > 0);
        let counts: Vec<_> =
            [(errors, "error")].into_iter().chain(more).map(|(count, noun)| counted(count, noun)).collect();
        print(format_args!("Checked {}: {}.", counted(titles.len(), "title"), counts.join(", ")))?;
        if warnings > 0 {
            tell("`railspec explain CODE` says more. If the printed game is so, waive it with `waive CODE \"why\"`.");
        }
    }
    Stop::unless(errors == 0 && !(deny_warnings && warnings > 0))
}
