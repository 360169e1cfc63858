//! Playing all the games of one variant.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish, ProgressStyle};
use railspec_compiler::Checked;
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Driver, Playtest};
use railspec_engine::{Family, GameOf, Mechanics, Refusal, Rules, Setup};
use railspec_formats::hosted::{self, Hosted, Outcome};
use railspec_formats::save::SavedGame;
use railspec_formats::site::Recorder;
use rayon::prelude::*;

use super::plan::{Fixture, Plan};
use super::summary::{Failure, Summary};
use super::unfinished::{self, Unfinished};
use super::{files, text};
use crate::figures::comparison::Sample;
use crate::figures::facts::Facts;
use crate::figures::sheet::Sheet;
use crate::figures::{boom, eighteen};
use crate::output::{Stop, counted, tell};

/// So many games are saved, which is enough to find a fault that every game has.
const MAX_SAVED: usize = 10;

/// So many further seeds are tried for an exported game.
const MAX_DRAWS: usize = 20;

/// How they went.
pub(super) struct Run {
    pub(super) heading: String,
    pub(super) sheets: Vec<Sheet>,
    pub(super) json: serde_json::Value,
    /// The figures of each game, if it finished and they are to be compared.
    pub(super) samples: Vec<Option<Sample>>,
    /// Whether no game broke an invariant, and nearly all ended.
    pub(super) is_sound: bool,
}

/// How one family's games become figures: `K` is what is kept of one, and `F` the figures of many.
struct Measures<R: Mechanics, K, F> {
    facts: fn(&GameOf<R>, usize) -> K,
    sample: fn(&K, &Title) -> Sample,
    figures: fn(&Title, &[K]) -> F,
    sheets: fn(&F) -> Vec<Sheet>,
}

pub(super) fn play_all(checked: &Checked, plan: &Plan) -> Result<Run, Stop> {
    let title = checked.title();
    match (title.settings.family, &plan.arguments.export) {
        (Family::Eighteen, export) => {
            use eighteen::Figures;
            let play = if export.is_some() { record } else { play };
            let measures =
                Measures { facts: Facts::of, sample: Facts::sample, figures: Figures::new, sheets: Figures::sheets };
            simulate(title, plan, play, |game| unfinished::fallback_of(checked, game), measures)
        }
        (Family::Boom, None) => {
            use boom::{Facts, Figures};
            let measures =
                Measures { facts: Facts::of, sample: Facts::sample, figures: Figures::new, sheets: Figures::sheets };
            simulate(title, plan, play, |_| None, measures)
        }
        (Family::Boom, Some(_)) => Err(Stop::BadCall(format!(
            "--export has no meaning for {}: it writes records of 18xx.games, which plays only the family `18xx`",
            title.name
        ))),
    }
}

/// Plays the games, and measures each that no `fallback` ending has stopped.
fn simulate<R: Playtest, K: Send, F: serde::Serialize>(
    title: &Title,
    plan: &Plan,
    play: Player<R>,
    fallback: impl Fn(&GameOf<R>) -> Option<String> + Sync,
    Measures { facts, sample, figures, sheets }: Measures<R, K, F>,
) -> Result<Run, Stop> {
    let arguments = plan.arguments;
    let play = |number| {
        let fixture = plan.fixture(number);
        let players = fixture.setup.players.len();
        play(title, &fixture).map_err(|why| Stop::Failed(format!("a game of {players} players cannot start: {why}")))
    };
    if let Some(folder) = &arguments.export {
        files::prepare(folder, (1..=arguments.games).map(|number| files::name(title, plan.seed, number)))?;
        tell("The option `site` is on, since --export writes games as 18xx.games plays them.");
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    let bar = ProgressBar::new(arguments.games.into()).with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let cut_short = AtomicUsize::new(0);
    let outcomes = (1..arguments.games + 1).into_par_iter().progress_with(bar).map(|number| {
        let (game, outcome, record) = play(number)?;
        if let (Some(folder), Some(record)) = (&arguments.export, record) {
            files::write_new(&folder.join(files::name(title, plan.seed, number)), &record)?;
            cut_short.fetch_add(usize::from(record["game_end_reason"] == "manually_ended"), Relaxed);
        }
        Ok(outcome.map(|decisions| (game.setup().players.len(), fallback(&game), facts(&game, decisions))))
    });
    let (mut finished, mut player_counts) = (Vec::new(), Vec::new());
    let (mut stopped, mut failures) = (Vec::new(), Vec::new());
    let outcomes = outcomes.collect::<Result<Vec<_>, Stop>>()?;
    let to_compare = outcomes.iter().filter(|_| arguments.compares());
    let samples =
        to_compare.map(|it| if let Ok((_, None, facts)) = it { Some(sample(facts, title)) } else { None }).collect();
    for (outcome, game) in outcomes.into_iter().zip(1..) {
        match outcome {
            Ok((players, None, facts)) => {
                finished.push(facts);
                player_counts.push(players);
            }
            Ok((players, Some(ending), _)) => stopped.push(Unfinished { game, players, ending }),
            Err(violation) => {
                // The game is played again, so that a run in which every game fails need not keep them all.
                let save = || {
                    let (name, saved) =
                        (files::name(title, plan.seed, game), SavedGame::write(&play(game)?.0, &violation));
                    Ok::<_, Stop>(files::write_beside(&arguments.violations, &name, &saved)?.display().to_string())
                };
                let file = (failures.len() < MAX_SAVED).then(save).transpose()?;
                failures.push(Failure { game, code: violation.flaw.word(), message: violation.message, file });
            }
        }
    }
    if let Some(folder) = &arguments.export {
        tell(format_args!("Wrote {} to `{}`.", counted(finished.len() + stopped.len(), "record"), folder.display()));
    }
    if let count @ 1.. = cut_short.into_inner() {
        tell(format_args!("{} had to stop early, where 18xx.games refuses every legal move.", counted(count, "game")));
    }
    let never_ends = unfinished::complaint(&stopped, &player_counts);
    let figures = figures(title, &finished);
    let summary = Summary::new(title, plan, failures, stopped, never_ends, figures);
    Ok(Run {
        heading: text::heading(&summary),
        sheets: if finished.is_empty() { Vec::new() } else { sheets(&summary.figures) },
        json: serde_json::json!(summary),
        samples,
        is_sound: summary.violations == 0 && summary.never_ends.is_none(),
    })
}

/// A game as far as it went, its number of decisions, and its record if that is wanted and it has finished.
type Played<R> = (GameOf<R>, Outcome<<R as Mechanics>::Move>, Option<serde_json::Value>);

/// A way of playing one game.
type Player<R> = fn(&Title, &Fixture<<R as Mechanics>::Given>) -> Result<Played<R>, Refusal>;

fn play<R: Hosted>(title: &Title, Fixture { setup, style }: &Fixture<R::Given>) -> Result<Played<R>, Refusal> {
    let mut game = GameOf::new(title, setup.clone())?;
    let outcome = R::play_out(Bot::new(*style, setup.seed), &mut game);
    Ok((game, outcome, None))
}

/// Plays as 18xx.games does. A draw with which the site could not begin is made again, with the next seed.
fn record(title: &Title, Fixture { setup, style }: &Fixture<railspec_engine::Given>) -> Result<Played<Rules>, Refusal> {
    let mut recorder = Recorder::new(title, setup)?;
    for seed in (setup.seed + 1..).take(MAX_DRAWS) {
        if recorder.can_go_on() {
            break;
        }
        recorder = Recorder::new(title, &Setup { seed, ..setup.clone() })?;
    }
    let outcome = hosted::play_out_recorded(Bot::new(*style, setup.seed), &mut recorder);
    let record = outcome.is_ok().then(|| recorder.record());
    Ok((recorder.game().clone(), outcome, record))
}
