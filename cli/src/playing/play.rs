//! `railspec play`

use std::path::PathBuf;

use railspec_compiler::internal::{Notated, Notation, compile_to_play, find_options};
use railspec_compiler::{Checked, TitleSource, compile};
use railspec_engine::frontend::About;
use railspec_engine::{Family, GameOf, Rules, SetupOf, boom};
use railspec_formats::hosted::Hosted;

use super::terminal::Terminal;
use super::{files, lines};
use crate::games::Changes;
use crate::output::Stop;
use crate::titles;

const NAMES: [&str; 12] = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder, a .rail file, or the name of a bundled title
    title: PathBuf,
    /// Answer a call in JSON on each line of the input, for a program in any language
    #[arg(long, conflicts_with_all = ["players", "options", "seed", "bots", "load", "example", "accept_changes"])]
    json: bool,
    /// How many play, or their names
    #[arg(long, value_name = "P", value_delimiter = ',')]
    players: Vec<String>,
    /// Play with this option
    #[arg(long = "option", value_name = "OPTION")]
    options: Vec<String>,
    /// All chance comes from this [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The players whose moves a bot makes, or `all`
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    bots: Vec<String>,
    /// Take up a saved game
    #[arg(long, value_name = "GAME.json", conflicts_with_all = ["players", "options", "seed", "example"])]
    load: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    /// Start from the position that an example is given
    #[arg(long, value_name = "NAME", conflicts_with_all = ["players", "options", "seed"])]
    example: Option<String>,
    /// Start where that example ends instead
    #[arg(long, requires = "example")]
    after: bool,
}

pub(super) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let source = titles::one(&arguments.title)?;
    // A game at the terminal may begin from an example, or be loaded from a save that did.
    let checked = titles::accept(if arguments.json { compile_to_play(&source) } else { compile(&source) })?;
    match checked.title().settings.family {
        Family::Eighteen => play::<Rules>(arguments, &source, &checked),
        Family::Boom => play::<boom::Rules>(arguments, &source, &checked),
    }
}

fn play<R: Notated + Hosted>(arguments: &Arguments, source: &TitleSource, checked: &Checked) -> Result<(), Stop> {
    if arguments.json {
        return lines::serve::<R>(checked.title());
    }
    let game = match (&arguments.load, &arguments.example) {
        (Some(path), _) => files::load(checked.title(), path, arguments.changes.into()).map_err(Stop::Failed)?,
        (_, Some(name)) => checked.example_game::<R>(name, arguments.after).map_err(Stop::BadCall)?,
        _ => begin(arguments, checked).map_err(Stop::BadCall)?,
    };
    let mut terminal = Terminal::new(checked, Notation::new(source), game);
    terminal.seat_bots(arguments.bots.iter().map(String::as_str)).map_err(Stop::BadCall)?;
    terminal.run()
}

fn begin<R: Notated>(arguments: &Arguments, checked: &Checked) -> Result<GameOf<R>, String> {
    let (title, about) = (checked.title(), About::new(checked.title()));
    let options = find_options(title, &arguments.options).map_err(|refusal| refusal.message)?;
    let start = |players: Vec<String>| {
        let setup = SetupOf { options: options.clone(), seed: arguments.seed.unwrap_or(0), ..SetupOf::new(players) };
        GameOf::new(title, setup).map_err(|refusal| refusal.message)
    };
    let seated = |count: usize| NAMES.iter().cycle().take(count.min(100)).map(|&name| name.into()).collect();
    match arguments.players.as_slice() {
        [] => [3]
            .into_iter()
            .chain(about.players)
            .map(|count| start(seated(count)))
            .reduce(Result::or)
            .unwrap_or(Err(String::new())),
        [one] if let Ok(count) = one.parse() => start(seated(count)),
        names => start(names.iter().map(|name| name.trim().into()).collect()),
    }
}
