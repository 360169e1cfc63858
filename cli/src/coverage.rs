//! `railspec test --coverage`

use std::path::PathBuf;

use railspec_compiler::Checked;
use railspec_compiler::internal::Coverage;
use serde_json::{Value, json};

use crate::games::{Changes, GameFile, stop};
use crate::output::{Stop, print};
use crate::position::Bookmark;

/// What a title's examples and these games leave out, printed unless it is wanted as JSON. Where several titles are
/// tested, each takes the games that name it.
pub(crate) fn report(
    checked: &Checked,
    games: &[PathBuf],
    changes: Changes,
    only_title: bool,
    json: bool,
) -> Result<Vec<Value>, Stop> {
    let (mut coverage, name) = (Coverage::of_examples(checked), &checked.title().name);
    for path in games {
        let file = GameFile::read(path).map_err(|stumble| stop(path, &stumble))?;
        if only_title || file.title().eq_ignore_ascii_case(name) {
            let game = Bookmark { path, before: None, on_change: changes.into() }.play(checked.title(), file);
            coverage.add_game(&game.map_err(|stumble| stop(path, &stumble))?);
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
