//! Stations do not get cheaper.

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A charter lists the prices of its stations in order, the home station first, and none is cheaper than the one
    /// before. Where all the other charters start with 0, one that does not has lost its home station. A free
    /// station for a destination is better written as a `marker` that is a `station`.
    StationPrices,
    bad "company SR { stations 0 100 40 }",
    good "company SR { stations 0 40 100 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, company) in game.companies.in_play() {
        let prices = &company.stations;
        let mut others = game.companies.in_play().filter(|&(other, _)| other != id).map(|(_, it)| it.stations.first());
        if prices.first() > Some(&0) && others.clone().count() > 1 && others.all(|home| home == Some(&0)) {
            let message = format!(
                "the first station of {} costs {}, and all other homes are free",
                company.id,
                game.money(prices[0])
            );
            check.flag(
                row(id),
                check.field(id, "stations"),
                message,
                "the list starts with the home station, as in `0 40`",
            );
            continue;
        }
        let Some(at) = (1..prices.len()).find(|&at| prices[at] < prices[at - 1]) else { continue };
        let (price, before) = (game.money(prices[at]), game.money(prices[at - 1]));
        let message = format!("station {} of {} costs {price}, less than the {before} before it", at + 1, company.id);
        let list = check.field(id, "stations");
        let here = check.words(list).nth(at).map_or(list, |(_, place)| place);
        check.flag(row(id), here, message, "compare the prices with the charter; they are listed in order, home first");
    }
}
