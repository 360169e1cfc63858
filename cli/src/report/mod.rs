//! `railspec report`

mod course;

use std::path::{Path, PathBuf};

use railspec_engine::frontend::Playable;
use railspec_engine::model::Title;
use railspec_engine::{Family, Game, GameOf, Rules, boom};
use railspec_formats::hosted::Hosted;
use railspec_formats::site::{Replay, Stumble};
use serde_json::{Map, json};

use crate::figures::facts::Facts;
use crate::figures::sheet::{Cell, Sheet};
use crate::figures::{self, eighteen};
use crate::games::{Changes, GameFile, Shelf, stop, tell_notice};
use crate::missed::Audit;
use crate::output::{Stop, counted, print};
use crate::page::{self, Page};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Saved games, or records from 18xx.games
    #[arg(required = true, value_name = "GAME.json")]
    games: Vec<PathBuf>,
    /// The page to write. It replaces an earlier report, and no other file
    #[arg(long, value_name = "FILE.html", required_unless_present = "json")]
    out: Option<PathBuf>,
    /// Play under this title, not the bundled one that each game names
    #[arg(long, value_name = "TITLE")]
    title: Option<PathBuf>,
    /// Print the figures of each title's finished games as JSON, as `simulate` does
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    changes: Changes,
}

#[allow(clippy::large_enum_variant, reason = "there is one for each file")]
enum Played {
    Eighteen(Game, Audit),
    Boom(boom::Game),
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    arguments.out.as_deref().map(page::is_taken).transpose()?;
    let mut shelf = Shelf::new(arguments.title.as_deref())?;
    let read = |path: &PathBuf| read(path, &mut shelf, arguments.changes).map_err(|stumble| stop(path, &stumble));
    let (titles, games): (Vec<_>, Vec<_>) = arguments.games.iter().map(read).collect::<Result<_, _>>()?;
    let mut names: Vec<&str> = Vec::new();
    titles.iter().for_each(|name| names.extend((!names.contains(&name.as_str())).then_some(name.as_str())));

    let mut page = Page::new(&format!("{}: {}", names.join(", "), counted(games.len(), "game")));
    let rows = arguments.games.iter().zip(&games).map(|(path, game)| match game {
        Played::Eighteen(game, _) => overview(path, game, &game.rules().settings.currency),
        Played::Boom(game) => overview(path, game, ""),
    });
    page.sheet(&Sheet::new(["Game", "Title", "Moves", "Ending", "Worth, from the highest"], rows));
    let mut answer = Map::new();
    for name in names {
        let its_own = games.iter().zip(&titles).filter(|(_, title)| *title == name).map(|(game, _)| game);
        let (finished, figures, sheets) = summary(shelf.title(name)?, its_own);
        if finished > 1 {
            page.text("h2", &format!("Summary of {finished} finished games of {name}"));
            page.text(
                "p",
                "In brackets, and as black lines, are 95% confidence intervals. A mean of fewer than five games has none.",
            );
            sheets.iter().for_each(|sheet| page.sheet(sheet));
        }
        answer.insert(name.into(), json!({ "finished": finished, "figures": figures }));
    }
    if let Some(out) = &arguments.out {
        for (path, game) in arguments.games.iter().zip(&games) {
            page.text("h2", &file_name(path));
            match game {
                Played::Eighteen(game, audit) => course::of_eighteen(&mut page, game, audit)?,
                Played::Boom(game) => course::of_boom(&mut page, game)?,
            }
        }
        page.write(out)?;
    }
    if arguments.json { print(json!(answer)) } else { Ok(()) }
}

/// The name of a game's title, and the game.
fn read(path: &Path, shelf: &mut Shelf, changes: Changes) -> Result<(String, Played), Stumble> {
    let file = GameFile::read(path)?;
    let title = shelf.title(file.title())?;
    let played = match (file, title.settings.family) {
        (GameFile::Saved(saved), Family::Boom) => {
            Played::Boom(boom::Rules::replay_saved(saved, title, changes.into()).inspect(|it| tell_notice(path, it))?)
        }
        (GameFile::Saved(saved), Family::Eighteen) => {
            let game = Rules::replay_saved(saved, title, changes.into()).inspect(|it| tell_notice(path, it))?;
            let audit = Audit::of_save(&game)?;
            Played::Eighteen(game, audit)
        }
        (GameFile::Recorded(record), _) => {
            let mut audit = Audit::default();
            let replay = Replay::run(title, &record, |replay, entry| audit.follow(replay, entry))?;
            Played::Eighteen(replay.game().clone(), audit)
        }
    };
    Ok((title.name.clone(), played))
}

/// A report is passed on, so it names no folder.
fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

fn overview<R: Playable>(path: &Path, game: &GameOf<R>, currency: &str) -> [Cell; 5] {
    let mut players: Vec<_> = game.rules().player_ids().collect();
    let places = game.places().unwrap_or_default();
    players.sort_by_key(|&player| (places.get(player.index()), std::cmp::Reverse(game.worth(player))));
    let scores: Vec<_> =
        players.iter().map(|&it| format!("{} {currency}{}", game.player_name(it), game.worth(it))).collect();
    let ending = game.end_reason().map_or("not finished".into(), |ending| ending.replace('_', " "));
    [file_name(path), game.rules().name.clone(), game.decisions().to_string(), ending, scores.join(", ")]
        .map(Cell::Text)
}

/// How many of one title's games are finished, and their figures as data and as tables.
fn summary<'g>(title: &Title, games: impl Iterator<Item = &'g Played>) -> (usize, serde_json::Value, Vec<Sheet>) {
    let (mut of_eighteen, mut of_boom) = (Vec::new(), Vec::new());
    for game in games {
        match game {
            Played::Eighteen(game, _) => of_eighteen.extend(game.result().map(|_| Facts::of(game, game.decisions()))),
            Played::Boom(game) => {
                of_boom.extend(game.result().map(|_| figures::boom::Facts::of(game, game.decisions())))
            }
        }
    }
    if title.settings.family == Family::Boom {
        let figures = figures::boom::Figures::new(title, &of_boom);
        return (of_boom.len(), json!(figures), figures.sheets());
    }
    let figures = eighteen::Figures::new(title, &of_eighteen);
    (of_eighteen.len(), json!(figures), figures.sheets())
}
