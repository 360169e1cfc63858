//! Plants seeded slips in a title's text, and measures what becomes of them. See `docs/validating.md`.
//!
//! It finds its values and makes its edits in ways of its own, so that it is a test of `test --unpinned`.

mod slips;
mod values;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use clap::Parser;
use railspec_compiler::internal::{Objector, Proof, read_text};
use railspec_compiler::{Checked, Code, Compilation, TitleSource, compile};
use railspec_formats::site::{Record, Replay};
use rayon::prelude::*;

use slips::{Slip, Slips};

/// After this many draws for each slip that is wanted, a title is taken to have too few that mean anything.
const MAX_DRAWS: usize = 20;

/// How many slips are shared out among the threads at once.
const BATCH: usize = 50;

/// Measures how many single slips in a title's text are caught, listed as unpinned, and traced to their line
#[derive(Parser)]
struct Arguments {
    /// A title's folder, or the name of a bundled title
    title: PathBuf,
    /// Records from 18xx.games to replay
    #[arg(value_name = "GAME.json")]
    games: Vec<PathBuf>,
    /// How many slips that parse to count
    #[arg(long, default_value_t = 300)]
    slips: usize,
    /// For how many of those that fail a test to search for the cause
    #[arg(long, default_value_t = 0)]
    causes: usize,
    /// Leave out the search for unpinned values, which takes longest
    #[arg(long)]
    no_list: bool,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What stops a slip first.
#[derive(Clone, Copy, PartialEq)]
enum Catcher {
    Check,
    Test,
    Replay,
    Nothing,
}

fn passes_tests(checked: &Checked) -> bool {
    checked.run_examples().iter().all(|outcome| outcome.failure.is_none())
        && checked.check_claims().iter().all(|finding| finding.failure.is_none())
}

/// A record objects if it is refused, ends otherwise, or gives more warnings than under the title as it should be.
fn objector<'a>(original: &Checked, path: &Path) -> Result<Objector<'a>, String> {
    let text = read_text(path).map_err(|error| format!("{} cannot be read: {error}", path.display()))?;
    let record = Record::parse(&text).map_err(|refusal| format!("{}: {refusal}", path.display()))?;
    let usual = Replay::run(original.title(), &record, |_, _| {}).map(|replay| replay.warnings().len());
    let usual = usual.map_err(|_| format!("{} does not replay", path.display()))?;
    Ok(Box::new(move |title| {
        let holds = Replay::run(title, &record, |_, _| {}).is_ok_and(|replay| replay.warnings().len() <= usual);
        (!holds).then(String::new)
    }))
}

/// `None` if any parser would catch the slip, or if it does not change the game.
fn catcher(original: &Checked, games: &[Objector], slip: &Slip) -> Option<Catcher> {
    use Code::{AmbiguousName, BadName, Duplicate, Malformed, Syntax, UnknownName, UnknownStatement};
    let compilation = compile(&slip.source);
    let is_form = |code| {
        matches!(code, Syntax | Malformed | UnknownStatement | UnknownName | AmbiguousName | BadName | Duplicate)
    };
    let Some(checked) = compilation.checked() else {
        return compilation.diagnostics().iter().all(|it| !is_form(it.code)).then_some(Catcher::Check);
    };
    let is_quiet = compilation.diagnostics().is_empty();
    let fails_a_test = is_quiet && !passes_tests(checked);
    // Comparing is slow. A failing test shows that the game has changed, unless the test only relies on which way round
    // a tile is drawn.
    if (!fails_a_test || slip.section == "tiles") && original.differences(checked).is_empty() {
        return None;
    }
    Some(match () {
        () if !is_quiet => Catcher::Check,
        () if fails_a_test => Catcher::Test,
        () if games.iter().any(|objects| objects(checked.title()).is_some()) => Catcher::Replay,
        () => Catcher::Nothing,
    })
}

/// How many other lines the search for a cause names before one of the slip's, if it names one.
fn rank_of_cause(slip: &Slip) -> Option<usize> {
    let compilation = compile(&slip.source);
    let begun = Instant::now();
    let causes = Proof::new(&slip.source, &compilation, &[])?.causes(&[], &|_, _| {});
    let named = [causes.mends, causes.partial, causes.bearing].into_iter().find(|found| !found.is_empty())?;
    let lines = named.iter().map(|cause| cause.place.position(compilation.sources())).map(|it| (it.file, it.line));
    let rank = lines.clone().position(|line| slip.lines.contains(&line));
    if rank != Some(0) {
        eprintln!("rank {rank:?} after {:.1?}: {}; first: {}", begun.elapsed(), slip.description, named[0].words);
    }
    rank
}

fn percent(part: usize, whole: usize) -> String {
    (100 * part).checked_div(whole).map_or("-".into(), |it| format!("{it}%"))
}

fn plant(arguments: &Arguments, source: &TitleSource, original: &Checked, games: &[Objector]) -> Vec<(Slip, Catcher)> {
    let (mut slips, mut planted) = (Slips::new(source, original.title(), arguments.seed), Vec::new());
    let mut draws = 0..arguments.slips.saturating_mul(MAX_DRAWS);
    while planted.len() < arguments.slips && !draws.is_empty() {
        let missing = (arguments.slips - planted.len()).min(BATCH);
        let batch: Vec<_> = draws.by_ref().filter_map(|_| slips.draw()).take(missing).collect();
        planted
            .par_extend(batch.into_par_iter().filter_map(|slip| catcher(original, games, &slip).map(|by| (slip, by))));
    }
    planted
}

/// The cells of the table that need the list of unpinned values.
fn list_cells(
    source: &TitleSource,
    compilation: &Compilation,
    games: &[Objector],
    planted: &[(Slip, Catcher)],
) -> Option<String> {
    let begun = Instant::now();
    let checklist = Proof::new(source, compilation, games)?.unpinned(&|_, _| {});
    let seconds = begun.elapsed().as_secs();
    let positions = checklist.unpinned.iter().map(|it| it.place.position(compilation.sources()));
    let listed: HashSet<_> = positions.map(|it| (it.file, it.line)).collect();
    let is_missed =
        |(slip, by): &&(Slip, Catcher)| *by == Catcher::Nothing && !slip.lines.iter().any(|it| listed.contains(it));
    let missed =
        planted.iter().filter(is_missed).inspect(|(slip, _)| eprintln!("missed: {}", slip.description)).count();
    let (open, values) = (checklist.unpinned.len(), checklist.unpinned.len() + checklist.pinned);
    Some(format!(
        " {} | {values} | {} | {seconds} |",
        percent(planted.len() - missed, planted.len()),
        percent(open, values)
    ))
}

fn measure(arguments: &Arguments) -> Result<(), String> {
    let found = TitleSource::find(&arguments.title).ok().and_then(|found| <[_; 1]>::try_from(found).ok());
    let [source] = found.ok_or(format!("there is no one title at {}", arguments.title.display()))?;
    // An edited title is only text, so it must not need its folder.
    let source = TitleSource::from_texts(source.texts());
    let compilation = compile(&source);
    let original = compilation.checked().filter(|it| compilation.diagnostics().is_empty() && passes_tests(it));
    let original = original.ok_or("the title must pass `check` and `test`, and build only on what is bundled")?;
    let games = arguments.games.iter().map(|path| objector(original, path)).collect::<Result<Vec<_>, _>>()?;

    let planted = plant(arguments, &source, original, &games);
    let by =
        |catchers: &[Catcher]| percent(planted.iter().filter(|(_, by)| catchers.contains(by)).count(), planted.len());
    let caught =
        [&[Catcher::Check][..], &[Catcher::Check, Catcher::Test], &[Catcher::Check, Catcher::Test, Catcher::Replay]];
    let mut row = format!("| {} | {} |", original.title().name, caught.map(by).join(" | "));
    if arguments.no_list {
        let unchecked = planted.iter().filter(|(_, by)| *by != Catcher::Check && arguments.causes == 0);
        unchecked.for_each(|(slip, _)| eprintln!("passes `check`, in {}: {}", slip.section, slip.description));
    } else {
        row += &list_cells(&source, &compilation, &games, &planted).unwrap_or_default();
    }
    let failing = planted.iter().filter(|(_, by)| *by == Catcher::Test).take(arguments.causes);
    let ranks: Vec<_> = failing.map(|(slip, _)| (slip.is_omission, rank_of_cause(slip))).collect();
    // For wrong values and then for omissions: how many there were, how many were named first, and how many among three.
    for of_omissions in [false, true].into_iter().filter(|_| !ranks.is_empty()) {
        let ranks = || ranks.iter().filter(|it| it.0 == of_omissions).map(|it| it.1);
        let within = |places: usize| ranks().flatten().filter(|&rank| rank < places).count();
        row += &format!(" {} | {} | {} |", ranks().count(), within(1), within(3));
    }
    println!("{row}");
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
