//! `railspec replay`

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use railspec_compiler::internal::{bundled_title, compile_to_play, read_text};
use railspec_compiler::{Checked, TitleSource};
use railspec_engine::model::Title;
use railspec_engine::{Family, GameOf, Mechanics, Money, Refusal, Rules, boom};
use railspec_formats::save::SavedGame;
use railspec_formats::site::{Record, Replay, Stumble, Trace};
use serde_json::json;

use crate::output::{Stop, counted, print, tell};
use crate::routes::{Audit, Missed};
use crate::titles;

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
}

/// The titles that records are played under: the one that was given, or each bundled one as it is needed.
pub(crate) struct Shelf {
    given: Option<Checked>,
    bundled: HashMap<String, Title>,
}

impl Shelf {
    pub(crate) fn new(title: Option<&Path>) -> Result<Shelf, Stop> {
        Ok(Shelf { given: title.map(titles::playable).transpose()?, bundled: HashMap::new() })
    }

    /// Reads a record, and finds its title.
    pub(crate) fn open(&mut self, path: &Path) -> Result<(Record, &Title), Refusal> {
        let text = read_text(path)
            .map_err(|error| Refusal::new("unreadable", format!("The file cannot be read: {error}.")))?;
        let record = Record::parse(&text)?;
        let title = self.title(&record.title)?;
        Ok((record, title))
    }

    pub(crate) fn title(&mut self, name: &str) -> Result<&Title, Refusal> {
        if let Some(given) = &self.given {
            return Ok(given.title());
        } else if !self.bundled.contains_key(name) {
            let found = bundled_title(name);
            let unknown = format!("No bundled title is called `{name}`; give its folder with --title.");
            self.bundled.insert(name.into(), found.ok_or(Refusal::new("unknown_title", unknown))?);
        }
        Ok(&self.bundled[name])
    }
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let mut shelf = Shelf::new(arguments.title.as_deref())?;
    let mut all_hold = true;
    for path in &arguments.games {
        if let Some(saved) = read_text(path).ok().and_then(|text| SavedGame::parse(&text)) {
            all_hold &= replay_saved(path, saved, &mut shelf, arguments)?;
            continue;
        }
        let (mut trace, mut printed) = (Trace::default(), Ok(()));
        let mut audit = arguments.missed.then(Audit::default);
        let outcome = shelf.open(path).map_err(Stumble::from).and_then(|(record, title)| {
            Replay::run(title, &record, |replay, entry| {
                audit.iter_mut().for_each(|audit| audit.follow(replay, entry));
                if arguments.trace && printed.is_ok() {
                    printed = print(trace.line(replay, entry));
                }
            })
        });
        printed?;
        all_hold &= outcome.is_ok();
        report(path, &outcome, audit, arguments)?;
        if !arguments.json
            && !outcome.is_ok_and(|replay| replay.warnings().is_empty())
            && let Ok((record, _)) = shelf.open(path)
        {
            let in_full = || compile_to_play(&TitleSource::bundled(&record.title)?).into_checked();
            let bundled = shelf.given.is_none().then(in_full).flatten();
            shelf
                .given
                .iter()
                .chain(&bundled)
                .for_each(|checked| crate::lessons::show(checked, &record, bundled.is_none()));
        }
    }
    Stop::unless(all_hold)
}

/// False if the game does not hold. Its players' ids are their seats, from 1.
fn replay_saved(path: &Path, saved: SavedGame, shelf: &mut Shelf, arguments: &Arguments) -> Result<bool, Stop> {
    if arguments.trace || arguments.missed {
        let message =
            format!("`{}` is a saved game; --trace and --missed are for records of 18xx.games", path.display());
        return Err(Stop::BadCall(message));
    }
    let replayed = shelf.title(&saved.title).map_err(Stumble::from).and_then(|title| match title.settings.family {
        Family::Boom => saved.replay::<boom::Rules>(title).map(|game| outcome(path, &game, "")),
        _ => saved.replay::<Rules>(title).map(|game| outcome(path, &game, &game.rules().settings.currency)),
    });
    let (result, reason, line) = match replayed {
        Ok(replayed) => replayed,
        Err(stumble) => return report_stumble(path, &stumble, arguments).map(|()| false),
    };
    let result: BTreeMap<u8, _> = (1..).zip(result.unwrap_or_default()).collect();
    let json = json!({ "ok": true, "result": result, "end_reason": reason });
    print(if arguments.json { json.to_string() } else { line }).map(|()| true)
}

fn outcome<R: Mechanics>(
    path: &Path,
    game: &GameOf<R>,
    currency: &str,
) -> (Option<Vec<Money>>, Option<String>, String) {
    (game.result(), game.end_reason().map(String::from), verdict(path, game, currency))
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

/// A refusal in words, with the file and the action.
pub(crate) fn describe(path: &Path, Stumble { action, refusal }: &Stumble) -> String {
    format!("{}{}: {refusal}", path.display(), action.map_or(String::new(), |id| format!(", action {id}")))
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
    if arguments.json {
        let mut answer =
            json!({ "ok": true, "result": replay.result().unwrap_or_default(), "end_reason": replay.end_reason() });
        if let Some(audit) = audit {
            (answer["runs"], answer["missed"]) = (json!(audit.runs), json!(audit.missed));
        }
        return print(answer);
    }
    let game = replay.game();
    let mut line = verdict(path, game, &game.rules().settings.currency);
    if let Some(Audit { runs, missed, .. }) = audit {
        line += &format!("\n{} of {} fell short", missed.len(), counted(runs, "run"));
        for Missed { action, company, played, best, proved } in missed {
            let (played, best) = (game.rules().money(played), game.rules().money(best));
            let or_more = if proved { "" } else { " or more" };
            line += &format!("\n  action {action}: {company} ran for {played}, and could have had {best}{or_more}");
        }
    }
    if arguments.trace {
        tell(line);
        return Ok(());
    }
    print(line)
}
