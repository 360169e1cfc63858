//! `railspec routes`

use std::path::PathBuf;

use railspec_engine::formula::Money;
use railspec_engine::{BestRun, CompanyId, Route, RouteValue, View, limits};
use serde_json::{Value, json};

use crate::games::{Changes, Shelf};
use crate::output::{Stop, print, print_lines};
use crate::position::Bookmark;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A record from 18xx.games, or a saved game
    #[arg(value_name = "GAME.json")]
    game: PathBuf,
    /// Stop before the action with this id, not at the end. A saved game counts its actions from 1
    #[arg(long, value_name = "ID")]
    before: Option<u64>,
    /// Run this company's trains, not those of the one that is operating
    #[arg(long, value_name = "C")]
    company: Option<String>,
    /// Play under this title, not the bundled one that the record names
    #[arg(long, value_name = "TITLE")]
    title: Option<PathBuf>,
    #[command(flatten)]
    changes: Changes,
    /// Settle for the best run so far after this many steps of the search
    #[arg(long, value_name = "N", default_value_t = limits::SEARCH_STEPS)]
    steps: u64,
    /// Print the run as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let mut shelf = Shelf::new(arguments.title.as_deref())?;
    let bookmark = Bookmark { path: &arguments.game, before: arguments.before, on_change: arguments.changes.into() };
    let game = bookmark.open(&mut shelf)?;
    let view = game.view();
    let company = company(view, arguments.company.as_deref())?;
    let best = view.best_routes_within(company, arguments.steps);
    let values = view.price_routes(company, &best.routes).map_err(|refusal| Stop::Failed(refusal.to_string()))?;
    if arguments.json {
        return print(as_json(view, company, &best, &values));
    }
    let rules = view.rules();
    let verdict = if best.proved { "No run earns more." } else { "The search ran out of steps: a run may earn more." };
    print(format_args!("{} runs for {}. {verdict}", rules.companies[company].id, rules.money(best.revenue)))?;
    best.routes.iter().zip(&values).try_for_each(|(route, value)| print_lines(as_text(view, company, route, value)))?;
    if values.iter().map(RouteValue::total).fold(0, Money::saturating_add) < best.revenue {
        print_lines(format_args!("\nSubsidies aside, a run earns no less than {}.", rules.money(0)))?;
    }
    Ok(())
}

pub(crate) fn company(view: View, name: Option<&str>) -> Result<CompanyId, Stop> {
    let id = |company| view.rules().companies[company].id.as_str();
    let (found, problem) = match name {
        Some(name) => {
            (view.companies().find(|&it| id(it).eq_ignore_ascii_case(name)), format!("`{name}` is not in play"))
        }
        None => (view.operating(), "no company is operating".into()),
    };
    let ids: Vec<_> = view.companies().map(id).collect();
    found
        .ok_or_else(|| Stop::BadCall(format!("{problem} at that point; give --company with one of {}", ids.join(", "))))
}

/// Each stop that a route's train counts: its hex, its name if it has one, and its value.
fn stops<'a>(
    view: &'a View,
    company: CompanyId,
    route: &'a Route,
    value: &'a RouteValue,
) -> impl Iterator<Item = (&'a str, &'a str, Money)> {
    view.counted_stops(Some(company), route, &value.uncounted).map(|(hex, stop)| {
        let (stop, hex) = (&view.stops(hex)[usize::from(stop)], &view.rules().hexes[hex]);
        let name = [&stop.name, &hex.name].into_iter().find(|name| !name.is_empty() && **name != hex.id);
        (hex.id.as_str(), name.map_or("", String::as_str), view.stop_value(stop, Some(route.train)))
    })
}

fn as_text(view: View, company: CompanyId, route: &Route, value: &RouteValue) -> String {
    let rules = view.rules();
    let mut lines = vec![format!("\nTrain {}: {}", rules.trains[route.train].id, rules.money(value.total()))];
    let mut line = |amount, what: &str| lines.push(format!("  {:>6}  {}", rules.money(amount), what.trim_end()));
    stops(&view, company, route, value).for_each(|(hex, name, amount)| line(amount, &format!("{hex} {name}")));
    let unpaid = value.stops - stops(&view, company, route, value).map(|(_, _, amount)| amount).sum::<Money>();
    if unpaid != 0 {
        line(unpaid, "a hex pays only once");
    }
    for (hex, _) in value.uncounted.iter().filter_map(|&place| route.stops().nth(place.into())) {
        let place = format!("{} {}", rules.hexes[hex].id, rules.hexes[hex].name);
        line(0, &format!("{}, not counted", place.trim_end()));
    }
    for &(bonus, amount) in &value.bonuses {
        let bonus = &rules.bonuses[bonus];
        line(amount, &format!("bonus: {}", if bonus.name.is_empty() { &bonus.id } else { &bonus.name }));
    }
    lines.join("\n")
}

fn as_json(view: View, company: CompanyId, best: &BestRun, values: &[RouteValue]) -> Value {
    let route = |(route, value): (&Route, &RouteValue)| {
        let stops = stops(&view, company, route, value)
            .map(|(hex, name, value)| json!({ "hex": hex, "name": name, "value": value }));
        let bonuses = value.bonuses.iter().map(|(bonus, amount)| json!({ "bonus": bonus, "amount": amount }));
        let (stops, bonuses): (Vec<_>, Vec<_>) = (stops.collect(), bonuses.collect());
        json!({ "train": route.train, "revenue": value.total(), "stops": stops, "bonuses": bonuses, "path": route.path })
    };
    view.rules().with_names(|| {
        let routes: Vec<_> = best.routes.iter().zip(values).map(route).collect();
        json!({ "company": company, "revenue": best.revenue, "proved": best.proved, "routes": routes })
    })
}
