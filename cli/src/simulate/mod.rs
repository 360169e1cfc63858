//! `railspec simulate`

mod facts;
mod files;
mod plan;
mod statistics;
mod summary;
mod text;

use std::path::PathBuf;

use indicatif::{ParallelProgressIterator, ProgressBar, ProgressFinish, ProgressStyle};
use railspec_engine::Game;
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Driver, Violation};
use railspec_formats::save::SavedGame;
use railspec_formats::site::Recorder;
use rayon::prelude::*;

use crate::output::{Stop, counted, print, tell};
use crate::titles;
use facts::Facts;
use plan::{Fixture, Plan};
use summary::{Failure, Summary};

#[derive(clap::Args)]
pub(crate) struct Arguments {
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
    #[arg(long = "option", value_name = "X")]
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
    /// Floats companies, builds track and buys trains
    Sensible,
    /// Tries anything that is legal
    Random,
    /// Each plays half the games
    Both,
}

/// So many games are saved, which is enough to find a fault that every game has.
const MAX_SAVED: usize = 10;

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let (checked, _) = titles::checked(&arguments.title)?;
    let title = checked.title();
    let plan = Plan::new(title, arguments)?;
    if let Some(folder) = &arguments.export {
        files::prepare(folder, (1..=arguments.games).map(|number| files::name(title, arguments.seed, number)))?;
        tell("The option `site` is on, since --export writes games as 18xx.games plays them.");
    }
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
    let bar = ProgressBar::new(arguments.games.into()).with_finish(ProgressFinish::AndClear);
    let bar = bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let outcomes = (1..arguments.games + 1).into_par_iter().progress_with(bar).map(|number| {
        let (game, outcome, record) = play(title, &plan.fixture(number), arguments)?;
        if let (Some(folder), Some(record)) = (&arguments.export, record) {
            files::write_new(&folder.join(files::name(title, arguments.seed, number)), &record)?;
        }
        Ok(outcome.map(|decisions| Facts::of(&game, decisions)))
    });
    let (mut finished, mut failures) = (Vec::new(), Vec::new());
    for (outcome, game) in outcomes.collect::<Result<Vec<_>, Stop>>()?.into_iter().zip(1..) {
        match outcome {
            Ok(facts) => finished.push(facts),
            Err(violation) => {
                let saves = failures.len() < MAX_SAVED;
                let file = saves.then(|| save(title, &plan, game, &violation, arguments)).transpose()?;
                failures.push(Failure { game, code: violation.flaw.word(), message: violation.message, file });
            }
        }
    }
    if let Some(folder) = &arguments.export {
        tell(format_args!("Wrote {} to `{}`.", counted(finished.len(), "record"), folder.display()));
    }
    let summary = Summary::new(title, arguments, plan.option_names(), &finished, failures);
    print(if arguments.json { serde_json::json!(summary).to_string() } else { text::report(&summary) })?;
    Stop::unless(summary.violations == 0)
}

/// A game as far as it went, its number of decisions, and its record if that is wanted and it has finished.
type Played = (Game, Result<usize, Violation>, Option<serde_json::Value>);

fn play(title: &Title, Fixture { setup, style }: &Fixture, arguments: &Arguments) -> Result<Played, Stop> {
    let cannot_start =
        |refusal| Stop::Failed(format!("a game of {} players cannot start: {refusal}", setup.players.len()));
    let mut bot = Bot::new(*style, setup.seed);
    if arguments.export.is_some() {
        let mut recorder = Recorder::new(title, setup).map_err(cannot_start)?;
        let outcome = bot.play_out(&mut recorder);
        let record = outcome.is_ok().then(|| recorder.record());
        return Ok((recorder.game().clone(), outcome, record));
    }
    let mut game = Game::new(title, setup.clone()).map_err(cannot_start)?;
    let outcome = bot.play_out(&mut game);
    Ok((game, outcome, None))
}

/// The game is played again, so that a run in which every game fails need not keep them all.
fn save(title: &Title, plan: &Plan, number: u32, violation: &Violation, arguments: &Arguments) -> Result<String, Stop> {
    let (game, ..) = play(title, &plan.fixture(number), arguments)?;
    let name = files::name(title, arguments.seed, number);
    Ok(files::write_beside(&arguments.violations, &name, &SavedGame::write(&game, violation))?.display().to_string())
}
