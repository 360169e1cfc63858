//! Stations do not get cheaper.

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A charter lists the prices of its stations in order, the home station first, and none is cheaper than the one
    /// before. A free station for a destination is better written as a `marker` that is a `station`.
    StationPrices,
    bad "company SR { stations 0 100 40 }",
    good "company SR { stations 0 40 100 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, company) in game.companies.in_play() {
        let prices = &company.stations;
        let Some(at) = (1..prices.len()).find(|&at| prices[at] < prices[at - 1]) else { continue };
        let (price, before) = (game.money(prices[at]), game.money(prices[at - 1]));
        let message = format!("station {} of {} costs {price}, less than the {before} before it", at + 1, company.id);
        let list = check.field(id, "stations");
        let here = check.words(list).nth(at).map_or(list, |(_, place)| place);
        check.flag(row(id), here, message, "compare the prices with the charter; they are listed in order, home first");
    }
}
