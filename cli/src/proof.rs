//! What `test`, `replay` and `render` share to proof-read a title: the games that must hold, and a bar of progress.

use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use railspec_compiler::internal::{Objector, Progress};
use railspec_engine::model::Title;
use railspec_engine::{Family, OnChange, Rules, boom};
use railspec_formats::hosted::Hosted;
use railspec_formats::site::{Record, Replay, Stumble};

use crate::games::GameFile;
use crate::output::tell;

const SECONDS_BETWEEN_LINES: u64 = 30;

fn wording(Stumble { action, refusal }: Stumble) -> String {
    format!("{}{refusal}", action.map_or(String::new(), |id| format!("action {id}: ")))
}

/// What a record has against a title: a refusal, another result, or more warnings than it is allowed. Before a refusal
/// comes the first warning, which is likely to be nearer to the cause.
fn objector_of_record(record: &Record, allowed_warnings: usize) -> Objector<'_> {
    Box::new(move |title| {
        let warning =
            |replay: &Replay, place| replay.warnings().get(place).map(|(id, it)| format!("action {id}: {it}"));
        let mut first = None;
        match Replay::run(title, record, |replay, _| first = first.take().or_else(|| warning(replay, 0))) {
            Ok(replay) => warning(&replay, allowed_warnings),
            Err(stumble) => Some(first.into_iter().chain([wording(stumble)]).collect::<Vec<_>>().join("\n")),
        }
    })
}

/// A game as a witness for a title. The warnings that it gives now are no objection.
pub(crate) fn objector<'a>(file: &'a GameFile, title: &Title) -> Objector<'a> {
    match file {
        GameFile::Recorded(record) => {
            let warnings = Replay::run(title, record, |_, _| {}).map_or(usize::MAX, |replay| replay.warnings().len());
            objector_of_record(record, warnings)
        }
        GameFile::Saved(saved) => Box::new(|title| match title.settings.family {
            Family::Boom => boom::Rules::replay_saved(saved.clone(), title, OnChange::Refuse).err().map(wording),
            _ => Rules::replay_saved(saved.clone(), title, OnChange::Refuse).err().map(wording),
        }),
    }
}

/// Does a search under a bar. Where there is no terminal for one, a line tells now and then how far it has come.
pub(crate) fn with_progress<T>(template: &str, search: impl FnOnce(Progress) -> T) -> T {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    let lines_told = AtomicU64::new(0);
    search(&|done, all| {
        bar.set_length(all as u64);
        bar.set_position(done as u64);
        let lines_due = bar.elapsed().as_secs() / SECONDS_BETWEEN_LINES;
        if bar.is_hidden() && lines_told.fetch_max(lines_due, Ordering::Relaxed) < lines_due {
            tell(format_args!("{done} of {all} tried so far"));
        }
    })
}

/// The games at some paths.
pub(crate) fn read_games(paths: &[impl AsRef<Path>]) -> Result<Vec<(&Path, GameFile)>, crate::output::Stop> {
    let read =
        |path| GameFile::read(path).map(|file| (path, file)).map_err(|stumble| crate::games::stop(path, &stumble));
    paths.iter().map(AsRef::as_ref).map(read).collect()
}
