//! Finds the routes that an example means by a few hexes each.

use railspec_engine::{Actor, HexId, Onward, Route, TrainId, View, Walk, Waypoint};

/// How far the search for one route goes.
const STEPS: u32 = 2_000_000;

/// For each train, the one way that starts, passes and ends as its hexes say. An illegal way is taken only if there is
/// no legal one, so that an example can show why it is refused.
pub(crate) fn find_routes(view: View, by: Actor, wanted: &[(TrainId, Vec<HexId>)]) -> Result<Vec<Route>, String> {
    let mut routes = Vec::new();
    for (train, hexes) in wanted {
        let names: Vec<_> = hexes.iter().map(|&hex| view.rules().hexes[hex].id.as_str()).collect();
        let is_legal = |path: &Vec<Waypoint>| {
            let run = [&routes[..], &[Route { train: *train, path: path.clone() }]].concat();
            matches!(by, Actor::Company(company) if view.price_routes(company, &run).is_ok())
        };
        // A legal way that is named hex by hex is the one, and needs no search.
        let exact: Vec<_> = paths(view, hexes, true).into_iter().filter(is_legal).collect();
        let mut ranked = Vec::new();
        for path in if exact.is_empty() { paths(view, hexes, false) } else { exact } {
            let named_in_full =
                path.iter().filter(|point| point.stop.is_some()).all(|point| hexes.contains(&point.hex));
            ranked.push(((named_in_full, is_legal(&path)), Route { train: *train, path }));
        }
        let best = ranked.iter().map(|&(rank, _)| rank).max();
        let mut found = ranked.into_iter().filter(|&(rank, _)| Some(rank) == best);
        match (found.next(), found.next()) {
            (None, _) => return Err(format!("no track leads from a stop to a stop via {}", names.join(" "))),
            (Some(((_, true), _)), Some(_)) => {
                return Err(format!("more than one route goes via {}; name more of its hexes", names.join(" ")));
            }
            (Some((_, route)), _) => routes.push(route),
        }
    }
    Ok(routes)
}

/// The routes of `runs best`.
pub(crate) fn best_routes(view: View, by: Actor) -> Result<Vec<Route>, String> {
    let Actor::Company(company) = by else { return Err("only a company runs trains".into()) };
    let best = view.best_routes(company);
    if best.proved {
        Ok(best.routes)
    } else {
        Err("there are too many runs to prove one the best; name the routes".into())
    }
}

/// With `exactly`, only those that go through no other hex.
fn paths(view: View, hexes: &[HexId], exactly: bool) -> Vec<Vec<Waypoint>> {
    let (first, last) = (hexes[0], hexes[hexes.len() - 1]);
    if hexes.len() == 1 {
        // An attached or local train stands at one stop.
        let at = |stop: usize| vec![Waypoint { hex: first, stop: Some(stop as u8) }];
        return (0..view.stops(first).len()).map(at).collect();
    }
    let mut found = Vec::new();
    let mut walk = Walk::new(view, STEPS);
    for stop in 0..view.stops(first).len() as u8 {
        walk.from(first, stop, &mut |path| {
            if exactly && (path.len() > hexes.len() || path.iter().zip(hexes).any(|(point, &hex)| point.hex != hex)) {
                return Onward::TurnBack;
            }
            let mut passed = path.iter().map(|point| point.hex);
            if path[path.len() - 1].hex == last && hexes.iter().all(|&hex| passed.any(|other| other == hex)) {
                found.push(path.to_vec());
            }
            Onward::Extend
        });
    }
    found
}
