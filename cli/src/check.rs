//! `railspec check`

use std::path::PathBuf;

use railspec_compiler::compile;
use serde_json::json;

use crate::output::{Stop, as_json, counted, print, show, tell};
use crate::titles::find_all;

pub(crate) fn run(paths: &[PathBuf], json: bool, deny_warnings: bool) -> Result<(), Stop> {
    let (titles, mut found) = (find_all(paths)?, Vec::new());
    let (mut assumed, mut warnings) = (0, 0);
    for compilation in titles.iter().map(compile) {
        assumed += compilation.assumed;
        warnings += compilation.warnings().count();
        for diagnostic in &compilation.diagnostics {
            found.push(as_json(diagnostic, &compilation.sources));
            if !json {
                show(diagnostic, &compilation.sources);
            }
        }
    }
    let errors = found.len() - warnings;
    if json {
        print(json!({ "diagnostics": found, "titles": titles.len(), "assumed": assumed }))?;
    } else {
        let more = [(warnings, "warning"), (assumed, "assumed value")].into_iter().filter(|&(count, _)| count > 0);
        let counts: Vec<_> =
            [(errors, "error")].into_iter().chain(more).map(|(count, noun)| counted(count, noun)).collect();
        print(format_args!("Checked {}: {}.", counted(titles.len(), "title"), counts.join(", ")))?;
        if warnings > 0 {
            tell("`railspec explain CODE` says more. If the printed game is so, waive it with `allow CODE \"why\"`.");
        }
    }
    Stop::unless(errors == 0 && !(deny_warnings && warnings > 0))
}
