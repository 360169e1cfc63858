//! `railspec check`

use std::path::PathBuf;

use railspec_compiler::compile;
use serde_json::json;

use crate::output::{Stop, as_json, counted, print, show};
use crate::titles::find_all;

pub(crate) fn run(paths: &[PathBuf], json: bool) -> Result<(), Stop> {
    let (titles, mut found) = (find_all(paths)?, Vec::new());
    let mut assumed = 0;
    for compilation in titles.iter().map(compile) {
        assumed += compilation.assumed;
        for diagnostic in &compilation.diagnostics {
            found.push(as_json(diagnostic, &compilation.sources));
            if !json {
                show(diagnostic, &compilation.sources);
            }
        }
    }
    if json {
        print(json!({ "diagnostics": found, "titles": titles.len(), "assumed": assumed }))?;
    } else {
        let assumed = if assumed == 0 { String::new() } else { format!(", {}", counted(assumed, "assumed value")) };
        print(format_args!("Checked {}: {}{assumed}.", counted(titles.len(), "title"), counted(found.len(), "error")))?;
    }
    Stop::unless(found.is_empty())
}
