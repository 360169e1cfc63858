//! The first lines of the report.

use railspec_compiler::internal::visible;

use super::Bots;
use super::summary::Summary;
use super::unfinished::Unfinished;
use crate::output::counted;

/// So many unfinished games are named by their numbers.
const MAX_NAMED: usize = 10;

/// What was played, and what went wrong.
pub(super) fn heading<F>(summary: &Summary<F>) -> String {
    let bot = match summary.bot {
        Bots::Lookahead => "the bot that looks ahead",
        Bots::Sensible => "the sensible bot",
        Bots::Random => "the random bot",
        Bots::Both => "both bots",
    };
    let options = summary.options.iter().map(|option| format!(", option {option}"));
    let options: String = options.chain(summary.mix_options.then(|| ", options drawn by lot".into())).collect();
    let (games, violations) = (counted(summary.games as usize, "game"), counted(summary.violations, "violation"));
    let Summary { title, seed, finished, unfinished, .. } = summary;
    let unfinished = if *unfinished > 0 { format!(" {unfinished} unfinished,") } else { String::new() };
    let mut lines = vec![format!(
        "{title}: {games} by {bot}, seed {seed}{options}. {finished} finished,{unfinished} {violations}."
    )];
    lines.extend(summary.never_ends.clone());
    lines.extend(stopped(&summary.unfinished_games));
    for (failure, file) in summary.failures.iter().filter_map(|it| Some((it, it.file.as_ref()?))) {
        lines.push(format!(
            "Game {}: {} [{}]\n  saved as {}",
            failure.game,
            failure.message,
            failure.code,
            visible(file)
        ));
    }
    match summary.failures.iter().filter(|failure| failure.file.is_none()).count() {
        0 => {}
        unsaved => lines.push(format!("And {unsaved} more, which --json lists.")),
    }
    lines.join("\n")
}

/// Which games the library had to stop, if any.
fn stopped(games: &[Unfinished]) -> Option<String> {
    let ending = &games.first()?.ending;
    let numbers: Vec<_> = games.iter().take(MAX_NAMED).map(|it| it.game.to_string()).collect();
    let more = if games.len() > MAX_NAMED { " and others" } else { "" };
    Some(format!(
        "The library's fallback ending `{ending}` stopped {}, which no figure includes: number {}{more}.",
        counted(games.len(), "game"),
        numbers.join(", ")
    ))
}
