//! `railspec simulate`

mod files;
mod games;
mod plan;
mod summary;
mod text;
mod unfinished;

use std::path::PathBuf;

use railspec_compiler::Checked;
use serde_json::json;

use crate::figures::comparison::{Comparison, sheet_of_differences, sheet_of_undecided};
use crate::output::{Stop, counted, print_lines};
use crate::page::{self, Page};
use crate::titles;
use games::Run;
use plan::Plan;
use summary::CAUTION;

/// So many of the figures that could be chance are printed.
const MAX_UNDECIDED: usize = 12;

const INTERVALS: &str = "In brackets are 95% confidence intervals.";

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
    /// Play with this optional rule; may be repeated. The variant that it is compared with does not get it
    #[arg(long = "option", value_name = "OPTION")]
    options: Vec<String>,
    /// Draw the other optional rules by lot for each game
    #[arg(long)]
    mix_options: bool,
    /// Who plays
    #[arg(long, value_enum, default_value_t = Bots::Lookahead)]
    bot: Bots,
    /// Write each game as a record of 18xx.games. This turns the option `site` on
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
    /// Where to save a game that breaks an invariant
    #[arg(long, value_name = "DIR", default_value = "violations")]
    violations: PathBuf,
    /// Play this title too, on the same seeds, and say which figures differ beyond chance
    #[arg(long, value_name = "TITLE", conflicts_with_all = ["export", "mix_options"])]
    against: Option<PathBuf>,
    /// An optional rule of the other variant; may be repeated. Without --against, that is of the same title
    #[arg(long = "against-option", value_name = "OPTION", conflicts_with_all = ["export", "mix_options"])]
    against_options: Vec<String>,
    /// Play the other variant on other seeds. With no further change, this shows what chance alone does
    #[arg(long, value_name = "S", conflicts_with_all = ["export", "mix_options"])]
    against_seed: Option<u64>,
    /// Also write the report as a page with charts. It replaces an earlier report, and no other file
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn compares(&self) -> bool {
        self.against.is_some() || !self.against_options.is_empty() || self.against_seed.is_some()
    }
}

#[derive(Clone, Copy, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "snake_case")]
enum Bots {
    /// Tries its moves, and takes the one that leaves it best placed
    Lookahead,
    /// Builds, buys and runs as a beginner would, and is far quicker
    Sensible,
    /// Tries anything that is legal
    Random,
    /// The last two each play half the games
    Both,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    arguments.html.as_deref().map(page::is_taken).transpose()?;
    let checked = titles::checked(&arguments.title)?;
    let plan = Plan::new(checked.title(), arguments, &arguments.options, arguments.seed)?;
    if arguments.compares() {
        return compare(arguments, &checked, plan);
    }
    let run = games::play_all(&checked, &plan)?;
    let sheets = run.sheets.iter().map(ToString::to_string);
    let notes = (!run.sheets.is_empty()).then(|| format!("{INTERVALS}\n{CAUTION}"));
    let parts: Vec<_> = [run.heading.clone()].into_iter().chain(sheets).chain(notes).collect();
    print_lines(if arguments.json { run.json.to_string() } else { parts.join("\n\n") })?;
    if let Some(path) = &arguments.html {
        let mut page = Page::new(&format!("{}: games by bots", checked.title().name));
        page.text("p", &format!("{INTERVALS} Charts show them as black lines. {CAUTION}"));
        run.add_to(&mut page);
        page.write(path)?;
    }
    Stop::unless(run.is_sound)
}

fn compare(arguments: &Arguments, checked: &Checked, mut plan: Plan) -> Result<(), Stop> {
    let named = arguments.against.as_deref().map(titles::checked).transpose()?;
    let other = named.as_ref().unwrap_or(checked);
    other.title().is_of(checked.title().settings.family).map_err(|refusal| Stop::BadCall(refusal.message))?;
    let seed = arguments.against_seed.unwrap_or(arguments.seed);
    let mut other_plan = Plan::new(other.title(), arguments, &arguments.against_options, seed)?;
    plan.pair_with(&mut other_plan)?;
    let (mut first, mut second) = (games::play_all(checked, &plan)?, games::play_all(other, &other_plan)?);
    let pairs = first.samples.drain(..).zip(second.samples.drain(..)).filter_map(|(one, other)| one.zip(other));
    let comparison = Comparison::new(&pairs.collect::<Vec<_>>());
    let Comparison { pairs, differences, undecided, identical } = &comparison;

    let found = match differences.len() {
        0 => "No figure differs".into(),
        1 => "1 figure differs".into(),
        count => format!("{count} figures differ"),
    };
    let verdict = format!(
        "{found} beyond chance in {} of games. {} could be chance, and {} were the same in every pair.",
        counted(*pairs, "pair"),
        undecided.len(),
        identical.len()
    );
    let notes = format!(
        "{INTERVALS} Each is for one figure alone, and among so many a few will miss 0 by chance.\n\
         \"Games to tell\" is how many would show a change of that size four times in five, if it is real.\n{CAUTION}"
    );
    if arguments.json {
        let mut answer = json!(comparison);
        (answer["title"], answer["against"]) = (first.json.take(), second.json.take());
        print_lines(answer)?;
    } else {
        let nearest = &undecided[..undecided.len().min(MAX_UNDECIDED)];
        let sheets = [sheet_of_differences(differences), sheet_of_undecided(nearest)]
            .into_iter()
            .filter(|it| !it.rows.is_empty());
        let sheets: String = sheets.map(|sheet| format!("{sheet}\n\n")).collect();
        let rest =
            if nearest.len() < undecided.len() { "The others need more games still; --json lists them.\n" } else { "" };
        print_lines(format_args!(
            "A is {}\nB is {}\n\n{verdict}\n\n{sheets}{rest}{notes}",
            first.heading, second.heading
        ))?;
    }
    if let Some(path) = &arguments.html {
        let mut page = Page::new(&format!("{} (A) against {} (B)", checked.title().name, other.title().name));
        [&verdict, &notes].into_iter().for_each(|text| page.text("p", text));
        [sheet_of_differences(differences), sheet_of_undecided(undecided)].iter().for_each(|sheet| page.sheet(sheet));
        for (name, run) in [("A", &first), ("B", &second)] {
            page.text("h2", name);
            run.add_to(&mut page);
        }
        page.write(path)?;
    }
    Stop::unless(first.is_sound && second.is_sound)
}

impl Run {
    fn add_to(&self, page: &mut Page) {
        self.heading.lines().for_each(|line| page.text("p", line));
        self.sheets.iter().for_each(|sheet| page.sheet(sheet));
    }
}
