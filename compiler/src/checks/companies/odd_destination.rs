//! A destination is a place to run to.

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A destination is a city, town or off-board area other than the home of the company. An empty hex is most often
    /// the neighbour of the one that was meant.
    OddDestination,
    bad "company NR { destination B6 }",
    good "company NR { destination C5 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, company) in game.companies.in_play() {
        let Some(hex) = company.destination else { continue };
        let fault = match game.hexes[hex].layout.stops.as_slice() {
            [] => "has no stop",
            [_] if Some(hex) == company.home => "is its home",
            _ => continue,
        };
        let message = format!("the destination of {}, {}, {fault}", company.id, game.hexes[hex].id);
        check.flag(row(id), check.field(id, "destination"), message, "compare the hex with the charter and the map");
    }
}
