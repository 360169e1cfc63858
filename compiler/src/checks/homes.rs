//! Each company's home has a slot for its station, and its shares can be divided as its size says.

use railspec_engine::Rules;

use super::Check;
use crate::diagnostic::Code;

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
        } else if company
            .home_city
            .is_some_and(|city| hex.layout.stops.get(city as usize - 1).is_none_or(|stop| stop.slots == 0))
        {
            let help = "count the stops of the hex from 1, in the order in which they are written";
            check.report(Code::BadHome, check.field(id, "home_city"), format!("{} has no such city", hex.id), help);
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
