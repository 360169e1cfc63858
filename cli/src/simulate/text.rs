//! The report, for people.

use comfy_table::{Table, presets};
use railspec_compiler::internal::visible;

use super::Bots;
use super::statistics::Estimate;
use super::summary::{Figures, Frequency, Seats, Summary};
use super::unfinished::Unfinished;
use crate::output::counted;

/// So many unfinished games are named by their numbers.
const MAX_NAMED: usize = 10;

pub(super) fn report<F>(summary: &Summary<F>, tables: fn(&F) -> Vec<String>) -> String {
    let mut parts = vec![heading(summary)];
    if summary.finished > 0 {
        parts.extend(tables(&summary.figures));
        parts.push(format!("In brackets are 95% confidence intervals.\n{}", summary.caution));
    }
    parts.join("\n\n")
}

fn heading<F>(summary: &Summary<F>) -> String {
    let bot = match summary.bot {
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

pub(super) fn tables(summary: &Figures) -> Vec<String> {
    let length = [
        ("decisions", summary.length.decisions),
        ("stock rounds", summary.length.stock_rounds),
        ("operating rounds", summary.length.operating_rounds),
    ];
    let frequency = |it: &Frequency| [it.id.clone(), it.games.to_string(), percent(it.share)];
    let companies = summary.companies.iter().map(|it| {
        [
            it.id.clone(),
            percent(Some(it.floated)),
            number(it.revenue),
            number(it.final_price),
            percent(it.president_won),
        ]
    });
    let privates = summary.privates.iter();
    let privates =
        privates.map(|it| [it.id.clone(), number(it.price), percent(Some(it.sold_to_company)), percent(it.buyer_won)]);
    vec![
        table(["Length", "Mean"], length.into_iter().map(|(name, mean)| [name.into(), number(mean)])),
        table(["Ending", "Games", "Share"], summary.endings.iter().map(frequency)),
        table(["Last phase", "Games", "Share"], summary.last_phases.iter().map(frequency)),
        seat_table(&summary.seats),
        table(["Company", "Floated", "Revenue", "Final price", "President won"], companies),
        table(["Private", "First price", "Sold to a company", "Buyer won"], privates),
        table(["Came up", "Games", "Share"], summary.rules.iter().map(frequency)),
    ]
}

pub(super) fn seat_table(seats: &[Seats]) -> String {
    let seats = seats.iter().flat_map(|it| {
        let row =
            |(&wins, seat): (_, u8)| [it.players.to_string(), it.games.to_string(), seat.to_string(), percent(wins)];
        it.wins.iter().zip(1..).map(row)
    });
    table(["Players", "Games", "Seat", "Wins"], seats)
}

pub(super) fn table<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).set_header(headings).add_rows(rows);
    table.column_iter_mut().for_each(|column| {
        column.set_padding((0, 3));
    });
    table.trim_fmt()
}

pub(super) fn number(estimate: Option<Estimate>) -> String {
    let decimals = usize::from(estimate.is_some_and(|it| it.value < 100.0));
    with_interval(estimate, "", |value| format!("{value:.decimals$}"))
}

fn percent(estimate: Option<Estimate>) -> String {
    with_interval(estimate, "%", |value| format!("{:.0}", 100.0 * value))
}

fn with_interval(estimate: Option<Estimate>, unit: &str, show: impl Fn(f64) -> String) -> String {
    let Some(Estimate { value, interval, .. }) = estimate else { return "-".into() };
    let interval = interval.map(|(low, high)| format!(" ({} to {})", show(low), show(high)));
    format!("{}{unit}{}", show(value), interval.unwrap_or_default())
}
