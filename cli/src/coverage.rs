//! `railspec test --coverage`

use std::path::PathBuf;

use railspec_compiler::Checked;
use railspec_compiler::internal::{Coverage, read_text};
use railspec_formats::site::{Record, Replay};
use serde_json::{Value, json};

use crate::output::{Stop, print};
use crate::replay::describe;

/// What a title's examples and these games leave out, printed unless it is wanted as JSON. Where several titles are
/// tested, each takes the records that name it.
pub(crate) fn report(checked: &Checked, games: &[PathBuf], only_title: bool, json: bool) -> Result<Vec<Value>, Stop> {
    let (mut coverage, name) = (Coverage::of_examples(checked), &checked.title().name);
    for path in games {
        let text =
            read_text(path).map_err(|error| Stop::BadCall(format!("cannot read `{}`: {error}", path.display())))?;
        let record = Record::parse(&text).map_err(|refusal| Stop::Failed(describe(path, &refusal.into())))?;
        if only_title || record.title.eq_ignore_ascii_case(name) {
            let replay = Replay::run(checked.title(), &record, |_, _| {});
            coverage.add_game(replay.map_err(|stumble| Stop::Failed(describe(path, &stumble)))?.game());
        }
    }
    let left_out = coverage.left_out();
    if !json {
        print(format_args!("{name}: not exercised:{}", if left_out.is_empty() { " nothing" } else { "" }))?;
        left_out.iter().try_for_each(|(kind, id)| print(format_args!("  {kind} {id}")))?;
        print("")?;
    }
    Ok(left_out.into_iter().map(|(kind, id)| json!({ "title": name, "kind": kind, "id": id })).collect())
}
