//! `railspec replay`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use railspec_compiler::TitleSource;
use railspec_compiler::internal::compile_to_play;
use railspec_engine::{Family, Game, GameOf, Mechanics, Money, Rules, boom};
use railspec_formats::hosted::Hosted;
use railspec_formats::save::SavedGame;
use railspec_formats::site::{Record, Replay, Stumble, Trace};
use serde_json::{Value, json};

use crate::games::{Changes, GameFile, Shelf, UNREADABLE, describe, tell_notice};
use crate::lessons;
use crate::missed::{Audit, Missed};
use crate::output::{Stop, counted, print, tell};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Records from 18xx.games, or games saved by railspec or a generated engine
    #[arg(required = true, value_name = "GAME.json")]
    games: Vec<PathBuf>,
    /// Play under this title, not the bundled one that each record names
    #[arg(long, value_name = "TITLE")]
    title: Option<PathBuf>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Print a line of JSON for each action, with what it changed
    #[arg(long)]
    trace: bool,
    /// List the runs that earned less than the best routes would have
    #[arg(long)]
    missed: bool,
    #[command(flatten)]
    changes: Changes,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let mut shelf = Shelf::new(arguments.title.as_deref())?;
    let (mut all_hold, mut unopened) = (true, 0);
    for path in &arguments.games {
        all_hold &= match GameFile::read(path) {
            Ok(GameFile::Saved(saved)) => replay_saved(path, saved, &mut shelf, arguments)?,
            Ok(GameFile::Recorded(record)) => replay_record(path, &record, &mut shelf, arguments)?,
            Err(stumble) => {
                unopened += usize::from(stumble.refusal.code == UNREADABLE);
                report_stumble(path, &stumble, arguments).map(|()| false)?
            }
        };
    }
    if unopened > 0 {
        return Err(Stop::BadCall(format!("{} could not be opened", counted(unopened, "file"))));
    }
    Stop::unless(all_hold)
}

/// False if the game does not hold.
fn replay_record(path: &Path, record: &Record, shelf: &mut Shelf, arguments: &Arguments) -> Result<bool, Stop> {
    let (mut trace, mut printed) = (Trace::default(), Ok(()));
    let mut audit = arguments.missed.then(Audit::default);
    let outcome = shelf.title(&record.title).map_err(Stumble::from).and_then(|title| {
        Replay::run(title, record, |replay, entry| {
            audit.iter_mut().for_each(|audit| audit.follow(replay, entry));
            if arguments.trace && printed.is_ok() {
                printed = print(trace.line(replay, entry));
            }
        })
    });
    printed?;
    report(path, &outcome, audit, arguments)?;
    if !arguments.json && !outcome.as_ref().is_ok_and(|replay| replay.warnings().is_empty()) {
        let with_places = || compile_to_play(&TitleSource::bundled(&record.title)?).into_checked();
        // A title that is given is more likely to be wrong than the record. One search serves for all the games.
        if let Some(source) = shelf.doubted.take_if(|_| outcome.is_err()) {
            let games: Vec<_> = arguments.games.iter().filter_map(|path| GameFile::read(path).ok()).collect();
            lessons::show_causes(&source, record, &games);
        }
        match &shelf.given {
            Some(given) => lessons::show(given, record),
            None => with_places().iter().for_each(|bundled| lessons::show(bundled, record)),
        }
    }
    Ok(outcome.is_ok())
}

/// False if the game does not hold. Its players' ids are their seats, from 1.
fn replay_saved(path: &Path, saved: SavedGame, shelf: &mut Shelf, arguments: &Arguments) -> Result<bool, Stop> {
    let on_change = arguments.changes.into();
    let reported = shelf.title(&saved.title).map_err(Stumble::from).and_then(|title| match title.settings.family {
        Family::Boom => {
            boom::Rules::replay_saved(saved, title, on_change).map(|game| report_boom(path, &game, arguments))
        }
        _ => Rules::replay_saved(saved, title, on_change).map(|game| report_saved(path, &game, arguments)),
    });
    match reported {
        Ok(printed) => printed.map(|()| true),
        Err(stumble) => report_stumble(path, &stumble, arguments).map(|()| false),
    }
}

fn report_saved(path: &Path, game: &Game, arguments: &Arguments) -> Result<(), Stop> {
    if arguments.trace {
        let mut trace = Trace::default();
        game.retrace(|game| print(trace.line_of_save(game)))?;
    }
    let audit = arguments.missed.then(|| Audit::of_save(game)).transpose()?;
    report_whole(
        outcome(path, game),
        verdict(path, game, &game.rules().settings.currency),
        audit.zip(Some(game)),
        arguments,
    )
}

/// The trace of this family is the figures of its save.
fn report_boom(path: &Path, game: &boom::Game, arguments: &Arguments) -> Result<(), Stop> {
    if arguments.missed {
        return Err(Stop::BadCall(format!("--missed has no meaning for {}, which has no routes", game.rules().name)));
    }
    let figures = if arguments.trace { game.save().figures } else { Vec::new() };
    figures.iter().enumerate().try_for_each(|(id, changes)| print(json!({ "id": id, "changes": changes })))?;
    report_whole(outcome(path, game), verdict(path, game, ""), None, arguments)
}

/// What is said as JSON of a saved game that holds.
fn outcome<R: Mechanics>(path: &Path, game: &GameOf<R>) -> Value {
    tell_notice(path, game);
    let result: BTreeMap<u8, Money> = (1..).zip(game.result().unwrap_or_default()).collect();
    let mut json = json!({ "ok": true, "result": result, "end_reason": game.end_reason() });
    if let Some(notice) = game.notice() {
        json["notice"] = notice.into();
    }
    json
}

fn report_stumble(path: &Path, stumble: &Stumble, arguments: &Arguments) -> Result<(), Stop> {
    let Stumble { action, refusal } = stumble;
    if arguments.json {
        return print(json!({ "ok": false, "action": action, "code": refusal.code, "message": refusal.message }));
    }
    tell(format_args!("error: {}", describe(path, stumble)));
    Ok(())
}

/// What is said of a game whose moves all hold. The scores go from the winner down.
fn verdict<R: Mechanics>(path: &Path, game: &GameOf<R>, currency: &str) -> String {
    let scores = game.setup().players.iter().zip(game.result().unwrap_or_default());
    let mut scores: Vec<_> = game.places().unwrap_or_default().into_iter().zip(scores).collect();
    scores.sort_by_key(|&(place, _)| place);
    let scores: Vec<_> = scores.iter().map(|(_, (name, score))| format!("{name} {currency}{score}")).collect();
    let ending = game.end_reason().map_or("not finished".into(), |why| format!("ended ({why}): {}", scores.join(", ")));
    format!("{}: every move is legal; {ending}", path.display())
}

fn report(
    path: &Path,
    outcome: &Result<Replay, Stumble>,
    audit: Option<Audit>,
    arguments: &Arguments,
) -> Result<(), Stop> {
    let replay = match outcome {
        Ok(replay) => replay,
        Err(stumble) => return report_stumble(path, stumble, arguments),
    };
    for (id, warning) in replay.warnings() {
        tell(format_args!("warning: {}, action {id}: {warning}", path.display()));
    }
    let game = replay.game();
    let answer =
        json!({ "ok": true, "result": replay.result().unwrap_or_default(), "end_reason": replay.end_reason() });
    report_whole(answer, verdict(path, game, &game.rules().settings.currency), audit.zip(Some(game)), arguments)
}

/// Prints the `answer` or the `verdict` on a game that holds, with its runs that fell short if those are wanted.
fn report_whole(
    mut answer: Value,
    verdict: String,
    audit: Option<(Audit, &Game)>,
    arguments: &Arguments,
) -> Result<(), Stop> {
    if arguments.json {
        if let Some((audit, _)) = audit {
            (answer["runs"], answer["missed"]) = (json!(audit.runs), json!(audit.missed));
        }
        return print(answer);
    }
    let mut lines = vec![verdict];
    if let Some((Audit { runs, missed, .. }, game)) = audit {
        lines.push(format!("{} of {} fell short", missed.len(), counted(runs, "run")));
        for Missed { action, company, played, best, proved } in missed {
            let (played, best) = (game.rules().money(played), game.rules().money(best));
            let or_more = if proved { "" } else { " or more" };
            lines.push(format!("  action {action}: {company} ran for {played}, and could have had {best}{or_more}"));
        }
    }
    if arguments.trace {
        lines.iter().for_each(tell);
        return Ok(());
    }
    lines.iter().try_for_each(print)
}
