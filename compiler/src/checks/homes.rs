//! Each company's home has a slot for its station, and its shares can be divided as its size says.

use railspec_engine::formula::{Value, Var};
use railspec_engine::model::Company;
use railspec_engine::{CompanyId, HexId, Rules};

use super::{Check, Game};
use crate::report::Code;

lesson! {
    /// A hex needs a slot for every company that is at home there, and for every private or company that `reserves` one. Where the
    /// home has several cities with printed track, `home_city` says which is meant, or `home_city none` that the company
    /// chooses.
    BadHome,
    bad "company NR { home B2 }",
    good "company NR { home A3 }",
}

const COUNTING: &str = "count the stops of the hex from 1, in the order in which they are written";

pub(super) fn check(check: &mut Check, rules: &Rules) {
    for (id, company) in rules.companies.in_play() {
        let Some(home) = company.home.filter(|&home| rules.hexes[home].in_play) else { continue };
        let hex = &rules.hexes[home];
        let slots: usize = hex.layout.stops.iter().map(|stop| usize::from(stop.slots)).sum();
        let sharing = rules.companies.in_play().filter(|&(other, its)| its.home == company.home && other <= id).count();
        if company.stations.is_empty() {
            let message = format!("{} has a home, and no station for it", company.id);
            check.report(
                Code::BadHome,
                check.field(id, "stations"),
                message,
                "list its home station first, as in `stations 0 40`",
            );
        } else if sharing > slots {
            let message = format!("{} has no slot for the home station of {}", hex.id, company.id);
            check.report(
                Code::BadHome,
                check.field(id, "home"),
                message,
                "check the hex, or give it a `city` with enough `slots`",
            );
        } else if !is_city(rules, home, company.home_city) {
            check.report(Code::BadHome, check.field(id, "home_city"), format!("{} has no such city", hex.id), COUNTING);
        } else if hex.layout.stops.iter().filter(|stop| stop.slots > 0 && !stop.sides.is_empty()).count() > 1
            && check.origin(id, "home_city").is_none()
        {
            let message = format!("{} has several cities, and {} does not say which is its home", hex.id, company.id);
            let help = "give it `home_city 1` or `home_city 2`, or `home_city none` if it chooses in play";
            check.report(Code::BadHome, check.field(id, "home"), message, help);
        }
    }
    for (id, private) in rules.privates.in_play() {
        let Some(hex) = private.reserves.filter(|&hex| rules.hexes[hex].in_play) else { continue };
        let slots: usize = rules.hexes[hex].layout.stops.iter().map(|stop| usize::from(stop.slots)).sum();
        let homes = rules.companies.in_play().filter(|(_, company)| company.home == Some(hex)).count();
        let kept = rules.privates.in_play().filter(|&(other, its)| its.reserves == Some(hex) && other <= id).count();
        if !is_city(rules, hex, private.reserves_city) {
            let (message, help) = (format!("{} has no such city", rules.hexes[hex].id), COUNTING);
            check.report(Code::BadHome, check.field(id, "reserves_city"), message, help);
        } else if homes + kept > slots {
            let message = format!("{} has no slot left for {} to reserve", rules.hexes[hex].id, private.id);
            let help = "check the hex, or give it a `city` with enough `slots`";
            check.report(Code::BadHome, check.field(id, "reserves"), message, help);
        }
    }
    for (id, size) in rules.sizes.in_play().filter(|(_, size)| !size.odd_certificates.is_empty()) {
        let hundredths: i64 = size.odd_certificates.iter().map(|part| part.0 * size.shares).sum();
        let message = if hundredths % 100 != 0 {
            format!("the odd certificates of `{}` do not add up to whole shares", size.id)
        } else if size.whole_shares() < size.president {
            format!("the odd certificates of `{}` leave no room for the president's", size.id)
        } else {
            continue;
        };
        let help = "they are percentages of the company, and part of its `shares`";
        check.report(Code::OutOfRange, check.field(id, "odd_certificates"), message, help);
    }
    for (id, size) in rules.sizes.in_play().filter(|(_, size)| size.president > size.shares) {
        let message = format!("the president's certificate of `{}` is more than the whole company", size.id);
        check.report(
            Code::OutOfRange,
            check.field(id, "president"),
            message,
            "`president` counts shares, not per cent",
        );
    }
}

/// The slots that companies keep beside their homes, which formulas give.
pub(super) fn check_reservations(check: &mut Check, game: &Game) {
    let reserved =
        |(id, it): (_, &Company)| Some((id, it.reserves.get(game.view, &game.scope.with(Var::Company, id))?));
    let kept: Vec<(CompanyId, HexId)> = game.companies.in_play().filter_map(reserved).collect();
    for &(id, hex) in &kept {
        let slots: usize = game.hexes[hex].layout.stops.iter().map(|stop| usize::from(stop.slots)).sum();
        let homes = game.companies.in_play().filter(|(_, company)| company.home == Some(hex)).count();
        let privates = game.privates.in_play().filter(|(_, private)| private.reserves == Some(hex)).count();
        if homes + privates + kept.iter().filter(|&&(other, its)| its == hex && other <= id).count() > slots {
            let message = format!("{} has no slot left for {} to reserve", game.hexes[hex].id, game.companies[id].id);
            let help = "check the hex, or give it a `city` with enough `slots`";
            check.report(Code::BadHome, check.field(id, "reserves"), message, help);
        }
    }
}

/// Whether every `home_city` is a city, without which a game cannot even be tried.
pub(super) fn are_cities(rules: &Rules) -> bool {
    rules.companies.in_play().all(|(_, it)| it.home.is_none_or(|home| is_city(rules, home, it.home_city)))
}

/// Whether a stop of a hex, counted from 1, has a slot. No stop at all will do too.
fn is_city(rules: &Rules, hex: HexId, number: Option<Value>) -> bool {
    let stop = |number: Value| rules.hexes[hex].layout.stops.get(usize::try_from(number).ok()?.checked_sub(1)?);
    number.is_none_or(|number| stop(number).is_some_and(|stop| stop.slots > 0))
}
