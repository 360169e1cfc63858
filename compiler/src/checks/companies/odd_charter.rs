//! One charter lacks what all the others have, or has what belongs to another.

use railspec_engine::CompanyId;
use railspec_engine::model::Company;

use crate::checks::context::row;
use crate::checks::words::words;
use crate::checks::{Check, Game};

lesson! {
    /// Among five or more companies, one alone does not lack a full name or a colour, just two do not share one, and none has a
    /// name that another's id is short for. Nor does one alone pay a price for a station that no other ever pays.
    OddCharter,
    bad r#"company A "Anston Road" { home none; stations 0 40 }
company B "Barby Line" { home none; stations 0 40 }
company C "Colne Valley" { home none; stations 0 70 }"#,
    good r#"company A "Anston Road" { home none; stations 0 40 }
company B "Barby Line" { home none; stations 0 40 }
company C "Colne Valley" { home none; stations 0 40 }"#,
}

/// Fewer companies than this show no pattern.
const MIN_COMPANIES: usize = 5;

/// So many must agree on the price of a station.
const MIN_AGREED: usize = 3;

type Charters<'a> = [(CompanyId, &'a Company)];

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let all: Vec<_> = game.companies.in_play().collect();
    let majors: Vec<_> = all.iter().copied().filter(|(_, it)| !it.minor && it.minor_of.is_none()).collect();
    if majors.len() < MIN_COMPANIES {
        return;
    }
    let names = odd_name(&majors).or_else(|| exchanged_names(&all)).map(|it| ("name", it));
    let prices = odd_station(game, &majors).map(|it| ("stations", it));
    let colors = lacks_color(&majors).map(|it| ("color", it));
    for (field, (id, fault)) in [names, prices, colors].into_iter().flatten() {
        let message = format!("{} {fault}", game.companies[id].id);
        check.flag(row(id), check.field(id, field), message, "compare it with its charter");
    }
}

fn odd_name(charters: &Charters) -> Option<(CompanyId, String)> {
    let lacking: Vec<_> = charters.iter().filter(|(_, it)| it.name.is_empty()).collect();
    let twin = |(place, &(id, company)): (usize, &(CompanyId, &Company))| {
        Some((id, charters[..place].iter().find(|(_, other)| other.name == company.name)?.1.id.clone()))
    };
    let twins: Vec<_> = charters.iter().enumerate().filter_map(twin).collect();
    match (lacking.as_slice(), twins.as_slice()) {
        ([(id, _)], _) => Some((*id, "is the only company without a full name".into())),
        ([], [(id, other)]) => Some((*id, format!("has the same full name as {other}"))),
        _ => None,
    }
}

fn lacks_color(charters: &Charters) -> Option<(CompanyId, String)> {
    let lacking: Vec<_> = charters.iter().filter(|(_, it)| it.color.0.is_empty()).collect();
    let [&(id, _)] = lacking[..] else { return None };
    Some((id, "is the only company without a colour".into()))
}

/// Whether an id's letters are the first letters of words of a name, in order.
fn is_short_for(id: &str, name: &str) -> bool {
    let mut initials = words(name).filter_map(|(_, word)| word.chars().next());
    let letters: Vec<_> = id.chars().filter(char::is_ascii_uppercase).collect();
    letters.len() > 1 && name.starts_with(letters[0]) && letters.iter().all(|&letter| initials.any(|it| it == letter))
}

fn exchanged_names(charters: &Charters) -> Option<(CompanyId, String)> {
    let misfits =
        || charters.iter().filter(|(_, it)| !it.name.is_empty() && it.name.chars().next() != it.id.chars().next());
    misfits().find_map(|&(id, company)| {
        let (_, other) = misfits().find(|(_, other)| is_short_for(&other.id, &company.name))?;
        Some((id, format!("is called {}, which sounds like {}", company.name, other.id)))
    })
}

fn odd_station(game: &Game, charters: &Charters) -> Option<(CompanyId, String)> {
    let longest = charters.iter().map(|(_, it)| it.stations.len()).max()?;
    (1..longest).find_map(|place| {
        let prices: Vec<_> = charters.iter().filter_map(|&(id, it)| Some((id, *it.stations.get(place)?))).collect();
        let is_odd = |&&(id, own): &&(CompanyId, i64)| {
            let others: Vec<_> = prices.iter().filter(|other| other.0 != id).map(|other| other.1).collect();
            let is_unheard_of = charters.iter().all(|&(other, it)| other == id || !it.stations.contains(&own));
            others.len() >= MIN_AGREED
                && is_unheard_of
                && others.iter().all(|&it| it == others[0] && it != own && it > 0)
        };
        let &(id, own) = prices.iter().find(is_odd)?;
        let usual = prices.iter().find(|other| other.0 != id)?.1;
        Some((
            id,
            format!(
                "pays {} for station {}, where all the others pay {}",
                game.money(own),
                place + 1,
                game.money(usual)
            ),
        ))
    })
}
