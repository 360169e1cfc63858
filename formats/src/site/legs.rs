//! From a record's legs to a route.
//!
//! A leg lists the hexes from one stop to the next, in either direction, and does not say which stops those are.

use std::cmp::Reverse;

use railspec_engine::{CompanyId, HexId, Refusal, Route, Rule, TrainId, View, Waypoint};

use super::bad_record;
use super::ids::node_id;
use super::record::RecordedRoute;

/// What comes before the hex in the one leg of a route with one stop.
pub(super) const LOCAL: &str = "local";

/// A real route can be read in one or two ways. This many are kept of one that can be read in more.
const MAX_READINGS: usize = 64;

/// The routes that a run's legs stand for: a legal reading if there is one, and otherwise one to be refused.
pub(super) fn read_run(
    view: View,
    company: CompanyId,
    recorded: &[(TrainId, &RecordedRoute)],
) -> Result<Vec<Route>, Refusal> {
    let readings =
        recorded.iter().map(|&(train, route)| readings(view, train, route)).collect::<Result<Vec<_>, _>>()?;
    let mut routes = Vec::new();
    if readings.iter().all(|ways| ways.len() == 1) || !choose(view, company, &readings, &mut routes, &mut 10_000) {
        routes = readings.into_iter().flat_map(|ways| ways.into_iter().next()).collect();
    }
    Ok(routes)
}

fn choose(
    view: View,
    company: CompanyId,
    readings: &[Vec<Route>],
    routes: &mut Vec<Route>,
    tries_left: &mut u32,
) -> bool {
    let Some(ways) = readings.get(routes.len()) else { return true };
    for way in ways {
        *tries_left = tries_left.saturating_sub(1);
        routes.push(way.clone());
        // An attached train's stop may be on a route that comes later.
        let is_whole = routes.len() == readings.len();
        let so_far: Vec<_> =
            routes.iter().filter(|it| is_whole || !view.rules().trains[it.train].attached).cloned().collect();
        if *tries_left > 0
            && view.price_routes(company, &so_far).is_ok()
            && choose(view, company, readings, routes, tries_left)
        {
            return true;
        }
        routes.pop();
    }
    false
}

/// Every way in which the legs join up, those that best agree with the record's `nodes` first.
fn readings(view: View, train: TrainId, recorded: &RecordedRoute) -> Result<Vec<Route>, Refusal> {
    let hexes = &view.rules().hexes;
    let legs = recorded
        .connections
        .as_ref()
        .ok_or_else(|| bad_record("A route has no `connections`, so it cannot be checked."))?;
    let mut paths: Vec<Vec<Waypoint>> = vec![Vec::new()];
    let hex = |id: &String| hexes.find(id).ok_or_else(|| bad_record(format!("There is no hex `{id}`.")));
    for leg in legs {
        let ways = match &leg[..] {
            [mark, only] if mark == LOCAL => ways_within(view, hex(only)?),
            _ => ways_along(view, leg.iter().map(hex).collect::<Result<_, _>>()?),
        };
        let joined = |path: &Vec<Waypoint>, way: &Vec<Waypoint>| match path.last() {
            None => Some(way.clone()),
            Some(end) => (*end == way[0]).then(|| [path, &way[1..]].concat()),
        };
        paths =
            paths.iter().flat_map(|path| ways.iter().filter_map(|way| joined(path, way))).take(MAX_READINGS).collect();
    }
    let mut routes: Vec<_> = paths.into_iter().map(|path| Route { train, path }).collect();
    if let ([_, _, ..], Some(nodes)) = (routes.as_slice(), &recorded.nodes) {
        routes.sort_by_cached_key(|route| {
            Reverse(route.stops().filter(|&(hex, stop)| nodes.contains(&node_id(view, hex, stop))).count())
        });
    }
    if routes.is_empty() { Err(Rule::BrokenRoute.into()) } else { Ok(routes) }
}

/// The paths of one stop that a hex has.
fn ways_within(view: View, hex: HexId) -> Vec<Vec<Waypoint>> {
    (0..view.stops(hex).len() as u8).map(|stop| vec![Waypoint { hex, stop: Some(stop) }]).collect()
}

/// The paths that one leg could be, in both directions.
fn ways_along(view: View, hexes: Vec<HexId>) -> Vec<Vec<Waypoint>> {
    let stops = |hex: HexId, toward: HexId| -> Vec<u8> {
        match (0..6).find(|&side| view.rules().neighbour(hex, side) == Some(toward)) {
            Some(side) => view.stops_from(hex, side).collect(),
            None => (0..view.stops(hex).len() as u8).filter(|_| hex == toward).collect(),
        }
    };
    let hexes = if let [only] = hexes[..] { vec![only, only] } else { hexes };
    let [first, ref between @ .., last] = hexes[..] else { return Vec::new() };
    let mut ways = Vec::new();
    for from in stops(first, hexes[1]) {
        for to in stops(last, hexes[hexes.len() - 2]) {
            let plain = between.iter().map(|&hex| Waypoint { hex, stop: None });
            let way: Vec<_> = [Waypoint { hex: first, stop: Some(from) }]
                .into_iter()
                .chain(plain)
                .chain([Waypoint { hex: last, stop: Some(to) }])
                .collect();
            ways.extend([way.clone(), way.into_iter().rev().collect()]);
        }
    }
    ways
}
