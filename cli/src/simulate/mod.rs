//! `railspec simulate`

mod boom;
mod facts;
mod files;
mod plan;
mod statistics;
mod summary;
mod text;
mod unfinished;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish, ProgressStyle};
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Driver, Playtest};
use railspec_engine::{Family, GameOf, Mechanics, Refusal, Rules, Setup};
use railspec_formats::hosted::{self, Hosted, Outcome};
use railspec_formats::save::SavedGame;
use railspec_formats::site::Recorder;
use rayon::prelude::*;

use crate::output::{Stop, counted, print_lines, tell};
use crate::titles;
use facts::Facts;
use plan::{Fixture, Plan};
use summary::{Failure, Figures, Summary};
use unfinished::Unfinished;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder, a .rail file, or the name of a bundled title
    title: PathBuf,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The same seed plays the same games
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// The number of players. Without this, the games take turns through all that the title allows
    #[arg(long, value_name = "P")]
    players: Option<usize>,
    /// Play with this optional rule; may be repeated
    #[arg(long = "option", value_name = "OPTION")]
    options: Vec<String>,
    /// Draw the other optional rules by lot for each game
    #[arg(long)]
    mix_options: bool,
    /// Who plays
    #[arg(long, value_enum, default_value_t = Bots::Sensible)]
    bot: Bots,
    /// Write each game as a record of 18xx.games. This turns the option `site` on
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Where to save a game that breaks an invariant
    #[arg(long, value_name = "DIR", default_value = "violations")]
    violations: PathBuf,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Bots {
    /// Builds, buys and runs as a beginner would
    Sensible,
    /// Tries anything that is legal
    Random,
    /// Each plays half the games
    Both,
}

/// So many games are saved, which is enough to find a fault that every game has.
const MAX_SAVED: usize = 10;

/// So many further seeds are tried for an exported game.
const MAX_DRAWS: usize = 20;

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let checked = titles::checked(&arguments.title)?;
    let title = checked.title();
    match (title.settings.family, &arguments.export) {
        (Family::Eighteen, export) => {
            let play = if export.is_some() { record } else { play };
            let fallback = |game: &_| unfinished::fallback_of(&checked, game);
            simulate(title, arguments, play, fallback, Facts::of, Figures::new, text::tables)
        }
        (Family::Boom, None) => {
            simulate(title, arguments, play, |_| None, boom::Facts::of, boom::Figures::new, boom::Figures::tables)
        }
        (Family::Boom, Some(_)) => Err(Stop::BadCall(format!(
            "--export has no meaning for {}: it writes records of 18xx.games, which plays only the family `18xx`",
            title.name
        ))),
    }
}

/// Plays the games, keeps the `facts` of each that no `fallback` ending has stopped, and reports the `figures` of those.
fn simulate<R: Playtest, K: Send, F: serde::Serialize>(
    title: &Title,
    arguments: &Arguments,
    play: Player<R>,
    fallback: impl Fn(&GameOf<R>) -> Option<String> + Sync,
    facts: fn(&GameOf<R>, usize) -> K,
    figures: fn(&Title, &[K]) -> F,
    tables: fn(&F) -> Vec<String>,
) -> Result<(), Stop> {
    let plan = Plan::new(title, arguments)?;
    let play = |number| {
        let fixture = plan.fixture(number);
        let players = fixture.setup.players.len();
        play(title, &fixture).map_err(|why| Stop::Failed(format!("a game of {players} players cannot start: {why}")))
    };
    if let Some(folder) = &arguments.export {
        files::prepare(folder, (1..=arguments.games).map(|number| files::name(title, arguments.seed, number)))?;
        tell("The option `site` is on, since --export writes games as 18xx.games plays them.");
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    let bar = ProgressBar::new(arguments.games.into()).with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let cut_short = AtomicUsize::new(0);
    let outcomes = (1..arguments.games + 1).into_par_iter().progress_with(bar).map(|number| {
        let (game, outcome, record) = play(number)?;
        if let (Some(folder), Some(record)) = (&arguments.export, record) {
            files::write_new(&folder.join(files::name(title, arguments.seed, number)), &record)?;
            cut_short.fetch_add(usize::from(record["game_end_reason"] == "manually_ended"), Relaxed);
        }
        Ok(outcome.map(|decisions| (game.setup().players.len(), fallback(&game), facts(&game, decisions))))
    });
    let (mut finished, mut player_counts) = (Vec::new(), Vec::new());
    let (mut stopped, mut failures) = (Vec::new(), Vec::new());
    for (outcome, game) in outcomes.collect::<Result<Vec<_>, Stop>>()?.into_iter().zip(1..) {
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
                        (files::name(title, arguments.seed, game), SavedGame::write(&play(game)?.0, &violation));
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
    let summary = Summary::new(title, arguments, plan.option_names(), failures, stopped, never_ends, figures);
    print_lines(if arguments.json { serde_json::json!(summary).to_string() } else { text::report(&summary, tables) })?;
    Stop::unless(summary.violations == 0 && summary.never_ends.is_none())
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
