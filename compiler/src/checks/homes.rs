//! Each company's home has a slot for its station, and its shares can be divided as its size says.

use railspec_engine::Rules;
use railspec_engine::model::Company;

use super::Check;
use crate::diagnostic::Code;

lesson! {
    /// A hex needs a slot for every company that is at home there, and for every private that `reserves` one. Where the
    /// home has several cities with printed track, `home_city` says which is meant, or `home_city none` that the company
    /// chooses.
    BadHome,
    bad "company NR { home B2 }",
    good "company NR { home A3 }",
}

pub(super) fn check(check: &mut Check, rules: &Rules) {
    for (id, company) in rules.companies.in_play().filter(|(_, company)| rules.hexes[company.home].in_play) {
        let hex = &rules.hexes[company.home];
        let slots: usize = hex.layout.stops.iter().map(|stop| usize::from(stop.slots)).sum();
        let sharing = rules.companies.in_play().filter(|&(other, its)| its.home == company.home && other <= id).count();
        if sharing > slots {
            let message = format!("{} has no slot for the home station of {}", hex.id, company.id);
            check.report(
                Code::BadHome,
                check.field(id, "home"),
                message,
                "check the hex, or give it a `city` with enough `slots`",
            );
        } else if !has_its_city(rules, company) {
            let help = "count the stops of the hex from 1, in the order in which they are written";
            check.report(Code::BadHome, check.field(id, "home_city"), format!("{} has no such city", hex.id), help);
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
        let homes = rules.companies.in_play().filter(|(_, company)| company.home == hex).count();
        let kept = rules.privates.in_play().filter(|&(other, its)| its.reserves == Some(hex) && other <= id).count();
        if homes + kept > slots {
            let message = format!("{} has no slot left for {} to reserve", rules.hexes[hex].id, private.id);
            let help = "check the hex, or give it a `city` with enough `slots`";
            check.report(Code::BadHome, check.field(id, "reserves"), message, help);
        }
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

/// Whether every `home_city` is a city, without which a game cannot even be tried.
pub(super) fn are_cities(rules: &Rules) -> bool {
    rules.companies.in_play().all(|(_, company)| has_its_city(rules, company))
}

fn has_its_city(rules: &Rules, company: &Company) -> bool {
    let stops = &rules.hexes[company.home].layout.stops;
    company.home_city.is_none_or(|city| stops.get(city as usize - 1).is_some_and(|stop| stop.slots > 0))
}
