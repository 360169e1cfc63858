//! Routes that a player draws himself, stop by stop.

use super::pictures::MapPicture;
use crate::core::{Refusal, shown};
use crate::eighteen::{Game, Move, Onward, Walk};
use crate::formula::Money;
use crate::frontend::draw::svg::PALETTE;
use crate::frontend::list;
use crate::ids::*;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Actor, MoveKind, Route, Rule, Waypoint};

/// How many hexes are entered in looking for the next stops.
const STEPS: u32 = 20_000;
/// So many ways to go on are offered, and a route may have so many waypoints.
const MOST: usize = 400;

/// A route that breaks one of these is not mended by going further.
const PAST_MENDING: [Rule; 7] = [
    Rule::NotYourTrain,
    Rule::BrokenRoute,
    Rule::BreakOfGauge,
    Rule::TrackTwice,
    Rule::StopTwice,
    Rule::Blocked,
    Rule::TooLong,
];

shown! {
    /// A run that is being drawn.
    Sketch {
        /// One for each route that was given.
        routes: Vec<SketchedRoute>,
        /// The company's trains that have no route among those.
        idle_trains: Vec<TrainId>,
        /// What the run earns as it stands, leaving out routes with no path. It is missing if the run is not legal.
        revenue: Option<Money>,
        /// Why it is not.
        refusal: Option<Refusal>,
        /// The ways to go on from either end. An empty route begins at one of the company's stations.
        legs: Vec<Leg>,
    }

    /// One route of it.
    SketchedRoute {
        /// Its train, its stops and what it earns.
        text: String,
        /// Its colour on the map, as CSS writes one.
        color: String,
    }

    /// One way to make a route longer by a stop.
    Leg {
        /// The route with that stop.
        route: Route,
        /// The stop's hex.
        hex: HexId,
        label: String,
    }
}

fn check_size(routes: &[Route]) -> Result<(), Refusal> {
    let fits = routes.len() <= limits::TRAINS && routes.iter().all(|route| route.path.len() <= MOST);
    let why = || format!("A run has at most {} routes, of at most {MOST} waypoints each.", limits::TRAINS);
    if fits { Ok(()) } else { Err(Refusal::new("bad_call", why())) }
}

impl Game {
    /// How a run that is being drawn stands, and how the route at the place `extend` could go on.
    pub fn next_legs(&self, company: CompanyId, routes: &[Route], extend: Option<usize>) -> Result<Sketch, Refusal> {
        check_size(routes)?;
        let view = self.view();
        let drawn: Vec<_> = routes.iter().filter(|route| !route.path.is_empty()).cloned().collect();
        let is_its_run = view.operating() == Some(company) && view.step_allows(MoveKind::Run);
        let run = Move::Run { routes: drawn.clone() }.by(Actor::Company(company));
        let allowed = if is_its_run { self.check(&run) } else { Ok(()) };
        let values = view.price_routes(company, &drawn);
        let mut earned = values.iter().flatten().map(|value| value.total());
        let told = |(route, color): (&Route, &&str)| {
            let revenue = if route.path.is_empty() { None } else { earned.next() };
            SketchedRoute { text: self.route_text(route, revenue), color: (*color).into() }
        };
        let mut idle_trains = view.running_trains(company);
        for route in routes {
            idle_trains.iter().position(|&train| train == route.train).map(|place| idle_trains.remove(place));
        }
        let told = routes.iter().zip(PALETTE.iter().cycle()).map(told).collect();
        let revenue = values.and_then(|values| allowed.map(|()| view.earnings(&values)));
        let legs = extend.filter(|&place| place < routes.len()).map(|place| self.legs(company, routes, place));
        Ok(Sketch {
            routes: told,
            idle_trains,
            revenue: revenue.as_ref().ok().copied(),
            refusal: revenue.err(),
            legs: legs.unwrap_or_default(),
        })
    }

    pub(super) fn draw_routes(&self, routes: &[Route]) -> Result<String, Refusal> {
        check_size(routes).map(|()| MapPicture { routes, ..MapPicture::of(self.view()) }.svg())
    }

    /// `3-train, $70: Topeka – B11 – Salina`
    pub(super) fn route_text(&self, route: &Route, revenue: Option<Money>) -> String {
        let stops = list(route.stops().map(|stop| self.stop_name(stop)), " – ");
        let revenue = revenue.map_or(String::new(), |revenue| format!(", {}", self.rules().money(revenue)));
        format!("{}{revenue}: {}", self.train_name(route.train), if stops.is_empty() { "no route yet" } else { &stops })
    }

    fn stop_name(&self, (hex, stop): (HexId, u8)) -> &str {
        let (row, own) = (&self.rules().hexes[hex], self.view().stops(hex).get(usize::from(stop)));
        let names = own.map(|stop| &stop.name).into_iter().chain([&row.name, &row.area]);
        names.into_iter().find(|name| !name.is_empty()).unwrap_or(&row.id)
    }

    fn legs(&self, company: CompanyId, routes: &[Route], place: usize) -> Vec<Leg> {
        let (view, Route { train, path }) = (self.view(), &routes[place]);
        let is_sound = |it: &&Route| it.path.len() > 1 || self.rules().trains[it.train].attached;
        let others: Vec<_> = routes[..place].iter().chain(&routes[place + 1..]).filter(is_sound).cloned().collect();
        let leg = |path: Vec<Waypoint>, end: Waypoint, via: String| {
            let (stop, id) = (end.stop.unwrap_or(0), &self.rules().hexes[end.hex].id);
            let (name, city) = (self.stop_name((end.hex, stop)), self.which_city(end.hex, stop));
            let place = if name == id { id.clone() } else { format!("{name} ({id})") };
            Leg { route: Route { train: *train, path }, hex: end.hex, label: format!("{place}{city}{via}") }
        };
        let is_attached = self.rules().trains[*train].attached;
        if path.is_empty() {
            let mut starts: Vec<_> = match is_attached {
                true => others.iter().flat_map(Route::stops).collect(),
                false => view.stations(company).collect(),
            };
            starts.sort_unstable();
            starts.dedup();
            let starts = starts.into_iter().map(|(hex, stop)| Waypoint { hex, stop: Some(stop) });
            return starts.map(|start| leg(vec![start], start, String::new())).collect();
        }
        let reversed: Vec<_> = path.iter().rev().copied().collect();
        let ways = [path, &reversed].into_iter().take(if is_attached { 0 } else { path.len().min(2) });
        let mut legs = Vec::new();
        for way in ways {
            let Waypoint { hex, stop } = way[way.len() - 1];
            let Some(stop) = stop.filter(|&stop| usize::from(stop) < view.stops(hex).len()) else { continue };
            Walk::new(view, STEPS).from(hex, stop, &mut |onward| {
                let between = onward[1..onward.len() - 1].iter().map(|point| &self.rules().hexes[point.hex].id);
                let (from, between) = (self.stop_name((hex, stop)), list(between, " "));
                let via =
                    if between.is_empty() { format!(", from {from}") } else { format!(", from {from} by {between}") };
                let longer = leg([way, &onward[1..]].concat(), onward[onward.len() - 1], via);
                let verdict =
                    view.check_track_and_stops(company, &[&others, std::slice::from_ref(&longer.route)].concat());
                if !verdict.is_err_and(|refusal| PAST_MENDING.iter().any(|rule| rule.word() == refusal.code)) {
                    legs.push(longer);
                }
                if legs.len() < MOST { Onward::TurnBack } else { Onward::Finish }
            });
        }
        legs
    }
}
