//! Printed track fits the track that it meets.

use railspec_engine::Gauge;

use super::{exits, opposite};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// Where two hexes that take no tiles meet, their track has a gauge in common and as many lanes. Otherwise no train
    /// can ever cross there, or a lane leads nowhere.
    TrackMismatch,
    bad "hex A1 { gray; city 30 to e }
hex A3 { gray; city 20 to w; gauge narrow }",
    good "hex A1 { gray; city 30 to e; gauge dual }
hex A3 { gray; city 20 to w; gauge narrow }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let is_fixed = |id| game.settings.solid_colors.contains(&game.hexes[id].color) && !game.upgrades().takes_tiles(id);
    for (id, hex) in game.hexes.in_play().filter(|&(id, _)| is_fixed(id)) {
        for side in exits(&hex.layout) {
            let Some(next) = game.neighbour(id, side).filter(|&next| id < next && is_fixed(next)) else { continue };
            let (other, facing) = (&game.hexes[next], opposite(side));
            let gauges = [hex.layout.gauge(side), other.layout.gauge(facing)];
            let lanes = [hex.layout.lanes_at(side), other.layout.lanes_at(facing)];
            let [own, its] = if !exits(&other.layout).any(|its| its == facing) {
                continue;
            } else if gauges[0] != gauges[1] && !gauges.contains(&Gauge::Dual) {
                gauges.map(|gauge| format!("{} gauge", gauge.word()))
            } else if lanes[0] != lanes[1] {
                lanes.map(|count| if count == 1 { "one lane".into() } else { format!("{count} lanes") })
            } else {
                continue;
            };
            let message = format!("{} has {own} where it meets {}, which has {its}", hex.id, other.id);
            let (here, there) = (check.field(id, "layout"), check.field(next, "layout"));
            check
                .flag(row(id), here, message, "compare the track of both hexes with the board")
                .beside(&own, there, &its);
        }
    }
}
