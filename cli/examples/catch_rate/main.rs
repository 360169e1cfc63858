//! Measures how many single slips in a title's text `check`, `test` and replays catch. See `docs/validating.md`.

mod slips;
mod values;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use railspec_compiler::internal::read_text;
use railspec_compiler::{Checked, Code, TitleSource, compile};
use railspec_formats::site::{Record, Replay};
use rayon::prelude::*;

use slips::{Slip, Slips};
use values::{SECTIONS, TABLES};

/// After this many draws for each edit that is wanted, a title is taken to have too few that mean anything.
const MAX_DRAWS: usize = 20;

/// How many edits are shared out among the threads at once.
const BATCH: usize = 50;

/// Measures how many single slips in a title's text are caught
#[derive(Parser)]
struct Arguments {
    /// A title's folder, or the name of a bundled title
    title: PathBuf,
    /// Records from 18xx.games to replay
    #[arg(value_name = "GAME.json")]
    games: Vec<PathBuf>,
    /// How many edits to count
    #[arg(long, default_value_t = 400)]
    edits: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What stops an edit first.
#[derive(Clone, Copy, PartialEq)]
enum Catcher {
    /// The text no longer reads, or a name is unknown or given twice.
    Form,
    Check,
    Test,
    Replay,
    Nothing,
}

/// The title as it should be, and its records with the number of warnings that each gives.
struct Judge {
    original: Checked,
    records: Vec<(Record, usize)>,
}

fn passes_tests(checked: &Checked) -> bool {
    checked.run_examples().iter().all(|outcome| outcome.failure.is_none())
        && checked.check_claims().iter().all(|finding| finding.failure.is_none())
}

fn warnings(checked: &Checked, record: &Record) -> Option<usize> {
    Replay::run(checked.title(), record, |_, _| {}).ok().map(|replay| replay.warnings().len())
}

impl Judge {
    fn new(source: &TitleSource, games: &[PathBuf]) -> Result<Judge, String> {
        let compilation = compile(source);
        let original = Some(compilation)
            .filter(|it| it.diagnostics().is_empty())
            .and_then(|it| it.into_checked())
            .filter(passes_tests);
        let original =
            original.ok_or("the title must pass `railspec check` and `railspec test` before it is edited")?;
        let read = |path: &Path| {
            let text = read_text(path).map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
            let record = Record::parse(&text).map_err(|refusal| format!("{}: {refusal}", path.display()))?;
            let warnings = warnings(&original, &record).ok_or(format!("{} does not replay", path.display()))?;
            Ok((record, warnings))
        };
        let records = games.iter().map(PathBuf::as_path).map(read).collect::<Result<_, String>>()?;
        Ok(Judge { original, records })
    }

    /// `None` if the edit does not change the game.
    fn catcher(&self, slip: &Slip) -> Option<Catcher> {
        use Code::{AmbiguousName, BadName, Duplicate, Malformed, Syntax, UnknownName, UnknownStatement};
        let compilation = compile(&slip.source);
        let is_form = |code| {
            matches!(code, Syntax | Malformed | UnknownStatement | UnknownName | AmbiguousName | BadName | Duplicate)
        };
        let is_quiet = compilation.diagnostics().is_empty();
        let by_check =
            if compilation.diagnostics().iter().any(|it| is_form(it.code)) { Catcher::Form } else { Catcher::Check };
        let Some(checked) = compilation.checked() else { return Some(by_check) };
        let fails_a_test = is_quiet && !passes_tests(checked);
        // Comparing is slow. A failing test shows that the game has changed, unless the test only relies on which way
        // round a tile is drawn.
        if (!fails_a_test || SECTIONS[slip.section].0 == "tiles") && self.original.differences(checked).is_empty() {
            return None;
        }
        let upsets = |(record, usual): &(Record, usize)| warnings(checked, record).is_none_or(|now| now > *usual);
        Some(if !is_quiet {
            by_check
        } else if fails_a_test {
            Catcher::Test
        } else if self.records.iter().any(upsets) {
            Catcher::Replay
        } else {
            Catcher::Nothing
        })
    }
}

/// A row of the table, for the edits in some sections.
fn row(heading: &str, results: &[(usize, Catcher)], wanted: impl Fn(usize) -> bool) {
    let count = |catcher| results.iter().filter(|&&(section, by)| wanted(section) && by == catcher).count();
    let [form, check, test, replay, nothing] =
        [Catcher::Form, Catcher::Check, Catcher::Test, Catcher::Replay, Catcher::Nothing].map(count);
    let all = form + check + test + replay + nothing;
    let percent = |part: usize, whole: usize| (100 * part).checked_div(whole).map_or("-".into(), |it| format!("{it}%"));
    let rate = |caught: usize| format!("{} ({})", percent(form + caught, all), percent(caught, all - form));
    if all > 0 {
        let (alone, with_replays) = (rate(check + test), rate(check + test + replay));
        println!("| {heading} | {all} | {form} | {check} | {test} | {replay} | {nothing} | {alone} | {with_replays} |");
    }
}

fn find(title: &Path) -> Result<TitleSource, String> {
    let on_disk = TitleSource::find(title).ok().and_then(|found| <[_; 1]>::try_from(found).ok()).map(|[only]| only);
    on_disk
        .or_else(|| TitleSource::bundled(title.to_str()?))
        .ok_or(format!("there is no one title at {}", title.display()))
}

fn measure(arguments: &Arguments) -> Result<(), String> {
    let source = find(&arguments.title)?;
    let judge = Judge::new(&source, &arguments.games)?;
    // An edited title is only text, so it must not need its folder.
    if compile(&TitleSource::from_texts(source.texts())).checked().is_none() {
        return Err("a title that extends another by its path cannot be measured".into());
    }
    let mut slips = Slips::new(&source, judge.original.title(), arguments.seed);
    let (mut results, mut uncaught, mut skipped) = (Vec::new(), Vec::new(), 0);
    let mut draws = 0..arguments.edits.saturating_mul(MAX_DRAWS);
    while results.len() < arguments.edits && !draws.is_empty() {
        let missing = (arguments.edits - results.len()).min(BATCH);
        let batch: Vec<_> = draws.by_ref().filter_map(|_| slips.draw()).take(missing).collect();
        let catchers: Vec<_> = batch.par_iter().map(|slip| judge.catcher(slip)).collect();
        for (slip, catcher) in batch.iter().zip(catchers) {
            skipped += usize::from(catcher.is_none());
            results.extend(catcher.map(|catcher| (slip.section, catcher)));
            if catcher == Some(Catcher::Nothing) {
                uncaught.push((slip.section, slip.description.clone()));
            }
        }
        eprintln!("{} of {} edits", results.len(), arguments.edits);
    }
    let (name, values) = (&judge.original.title().name, slips.values.len());
    let (edits, seed, games) = (results.len(), arguments.seed, judge.records.len());
    println!(
        "{name}: {edits} edits to {values} values, seed {seed}, {games} records; {skipped} more changed nothing.\n"
    );
    println!("| Section | Edits | Form | `check` | `test` | Replays | Uncaught | Without replays | With replays |");
    println!("| --- |{}", " ---: |".repeat(8));
    for (place, (heading, _)) in SECTIONS.iter().enumerate() {
        row(heading, &results, |section| section == place);
    }
    row("**trains to cash**", &results, |section| section < TABLES);
    row("**all**", &results, |_| true);
    println!("\nUncaught:");
    uncaught.sort();
    uncaught.iter().for_each(|(section, description)| println!("- {}: {description}", SECTIONS[*section].0));
    Ok(())
}

fn main() -> ExitCode {
    measure(&Arguments::parse()).map_or_else(
        |problem| {
            eprintln!("error: {problem}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
