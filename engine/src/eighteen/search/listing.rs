//! Every legal route of each kind of train.
//!
//! A route grows from a station in two arms, one after the other. Each is listed once, for the first of its stations,
//! as an earlier route with one more leg.

use std::ops::Range;

use super::Budget;
use super::graph::{Graph, Leg, StopId};
use crate::eighteen::View;
use crate::formula::{Money, Scope, Value};
use crate::ids::*;
use crate::model::StopKind;
use crate::vocabulary::Route;

/// The steps that one route costs. They also keep the listing's memory in bounds.
const ROUTE: u64 = 20;

/// A place in the listing.
pub(super) type RouteId = u32;
pub(super) const NO_ROUTE: RouteId = RouteId::MAX;
pub(super) const NO_STOP: StopId = StopId::MAX;

#[derive(Clone, Copy)]
pub(super) struct Listed {
    /// What its stops pay. Once it is priced, all that it earns by itself.
    pub(super) value: Money,
    /// The route that it is one leg longer than.
    pub(super) parent: RouteId,
    pub(super) leg: u32,
    /// How many stops it has.
    pub(super) length: u16,
    /// The ends of its two arms, and the last stop toward each that its train counts.
    pub(super) ends: [StopId; 2],
    pub(super) counted_ends: [StopId; 2],
    /// Whether it has unequal stops in a hex that pays only once, so that its direction decides what they pay.
    pub(super) uneven: bool,
    /// Whether it earns more from the end of its second arm.
    pub(super) reversed: bool,
    /// Whether it has been priced without a fault in any formula.
    pub(super) priced: bool,
}

impl Listed {
    fn empty(start: StopId) -> Listed {
        Listed {
            value: 0,
            parent: NO_ROUTE,
            leg: 0,
            length: 0,
            ends: [start; 2],
            counted_ends: [NO_STOP; 2],
            uneven: false,
            reversed: false,
            priced: false,
        }
    }
}

/// The trains of one kind.
pub(super) struct Fleet {
    pub(super) train: TrainId,
    pub(super) count: usize,
    pub(super) routes: Range<usize>,
}

pub(super) struct Listing {
    pub(super) routes: Vec<Listed>,
    pub(super) fleets: Vec<Fleet>,
}

impl Listing {
    /// Trains of one kind must be next to each other.
    pub(super) fn new(view: View, graph: &Graph, trains: &[TrainId], budget: &mut Budget) -> Listing {
        let mut listing = Listing { routes: Vec::new(), fleets: Vec::new() };
        let kinds = trains.chunk_by(|a, b| a == b);
        let count = kinds.clone().count();
        for (place, same) in kinds.enumerate() {
            budget.allow_one_part_in((count - place + 1) as u64);
            let first = listing.routes.len();
            let lister = Lister::new(view, graph, same[0], &mut listing.routes, budget);
            if view.rules.trains[same[0]].attached {
                lister.list_attachments()
            } else {
                lister.list()
            }
            listing.fleets.push(Fleet { train: same[0], count: same.len(), routes: first..listing.routes.len() });
        }
        listing
    }

    /// The legs of a route, from the last that was added to the first.
    pub(super) fn legs<'a>(&'a self, graph: &'a Graph, route: RouteId) -> impl Iterator<Item = &'a Leg> + Clone {
        let listed = |id: RouteId| self.routes.get(id as usize);
        std::iter::successors(listed(route), move |route| listed(route.parent)).map(|it| &graph.legs[it.leg as usize])
    }

    /// A route in full, in the direction in which it earns more.
    pub(super) fn route(&self, graph: &Graph, train: TrainId, id: RouteId) -> Route {
        let listed = &self.routes[id as usize];
        let mut path = Vec::with_capacity(self.legs(graph, id).map(|leg| graph.path(leg).len()).sum());
        let (mut second_arm, mut station) = (0, None);
        for leg in self.legs(graph, id) {
            if leg.to == listed.ends[0] {
                second_arm = path.len();
            }
            path.extend(graph.path(leg)[1..].iter().rev());
            station = graph.path(leg).first();
        }
        // Both arms lead inward so far.
        path.extend(station);
        path[..second_arm].reverse();
        path.rotate_left(second_arm);
        if listed.reversed {
            path.reverse();
        }
        Route { train, path }
    }
}

/// A stop as one train sees it.
#[derive(Clone, Copy)]
struct Call {
    pays: Money,
    counted: bool,
    /// What it takes from the train's reach.
    takes: Room,
    /// Whether all routes through its station have been listed.
    done: bool,
}

/// How many more stops a route can have: cities and off-board areas, and all kinds.
#[derive(Clone, Copy)]
struct Room {
    major: Value,
    all: Value,
}

struct Lister<'a> {
    graph: &'a Graph,
    routes: &'a mut Vec<Listed>,
    budget: &'a mut Budget,
    reach: Room,
    /// The least that any stop takes from it.
    least_taken: Value,
    once_per_hex: bool,
    calls: Vec<Call>,
    /// What the route has: places, pieces of track, and each hex's payment.
    visited: Vec<bool>,
    used: Vec<bool>,
    paid: Vec<Option<Money>>,
    /// The legs with which the second arm can begin.
    second_legs: Range<usize>,
}

impl<'a> Lister<'a> {
    fn new(view: View, graph: &'a Graph, train: TrainId, routes: &'a mut Vec<Listed>, budget: &'a mut Budget) -> Self {
        let (major, all) = view.reach(train);
        let calls = graph.stops.iter().map(|stop| {
            let is_major = stop.kind != StopKind::Town;
            let counted = is_major || !view.rules.trains[train].skips_towns;
            let pays = view.stop_value(&view.stops(stop.hex)[usize::from(stop.index)], Some(train));
            let all = Value::from(!view.rules.hexes[stop.hex].free_stop);
            Call { pays, counted, takes: Room { major: all * Value::from(is_major), all }, done: false }
        });
        Lister {
            graph,
            routes,
            budget,
            reach: Room { major, all },
            least_taken: Value::from(view.rules.map.free_stops == 0),
            once_per_hex: view.rules.settings.one_payment_per_hex.get(view, &Scope::EMPTY),
            calls: calls.collect(),
            visited: vec![false; graph.stops.len()],
            used: vec![false; graph.piece_count],
            paid: vec![None; graph.stops.len()],
            second_legs: 0..0,
        }
    }

    fn list_attachments(mut self) {
        for (leg, index) in self.graph.legs.iter().zip(0..).skip(self.graph.attachments) {
            let mut route = Listed { leg: index, ..Listed::empty(leg.to) };
            let paid = self.arrive::<0>(&mut route, leg.to);
            self.routes.push(route);
            self.leave(leg.to, paid);
        }
    }

    fn list(mut self) {
        for station in 0..self.graph.stations as StopId {
            let (stop, mut start) = (self.graph.stop(station), Listed::empty(station));
            if let Some(room) = self.room_after(self.reach, station) {
                let paid = self.arrive::<0>(&mut start, station);
                for leg in stop.legs.clone() {
                    self.second_legs = if stop.passable { leg + 1..stop.legs.end } else { 0..0 };
                    self.extend::<0>(&start, NO_ROUTE, room, leg..leg + 1);
                }
                self.leave(station, paid);
            }
            self.calls[usize::from(station)].done = true;
        }
    }

    /// Lists all that can be made of a route by adding one of some legs to an arm.
    fn extend<const ARM: usize>(&mut self, route: &Listed, id: RouteId, room: Room, legs: Range<usize>) {
        let graph = self.graph;
        for (leg, index) in graph.legs[legs.clone()].iter().zip(legs) {
            let Some(room) = self.room_after(room, leg.to) else { continue };
            let pieces = graph.pieces(leg);
            if pieces.iter().any(|&piece| self.used[piece as usize]) {
                continue;
            } else if self.routes.len() == NO_ROUTE as usize || !self.budget.spend(ROUTE) {
                self.budget.ran_short = true;
                return;
            }
            let (mut longer, longer_id) =
                (Listed { parent: id, leg: index as u32, ..*route }, self.routes.len() as RouteId);
            let paid = self.arrive::<ARM>(&mut longer, leg.to);
            self.routes.push(longer);
            if room.all >= self.least_taken {
                pieces.iter().for_each(|&piece| self.used[piece as usize] = true);
                let stop = graph.stop(leg.to);
                if stop.passable {
                    self.extend::<ARM>(&longer, longer_id, room, stop.legs.clone());
                }
                if ARM == 0 {
                    self.extend::<1>(&longer, longer_id, room, self.second_legs.clone());
                }
                pieces.iter().for_each(|&piece| self.used[piece as usize] = false);
            }
            self.leave(leg.to, paid);
        }
    }

    /// The room that is left after a stop, if the route can have it.
    #[inline]
    fn room_after(&self, room: Room, stop: StopId) -> Option<Room> {
        let call = self.calls[usize::from(stop)];
        let open = !self.visited[usize::from(self.graph.stop(stop).place)] && !call.done;
        let Room { major, all } = call.takes;
        (open && room.major >= major && room.all >= all)
            .then(|| Room { major: room.major - major, all: room.all - all })
    }

    /// Adds a stop to an arm, and gives what its hex had paid before.
    #[inline]
    fn arrive<const ARM: usize>(&mut self, route: &mut Listed, id: StopId) -> Option<Money> {
        let (stop, call) = (self.graph.stop(id), self.calls[usize::from(id)]);
        let paid = self.paid[usize::from(stop.first_of_hex)];
        self.visited[usize::from(stop.place)] = true;
        route.ends[ARM] = id;
        route.length += 1;
        if call.counted {
            route.counted_ends[ARM] = id;
            if route.counted_ends[1 - ARM] == NO_STOP {
                route.counted_ends[1 - ARM] = id;
            }
            match paid {
                Some(paid) => route.uneven |= paid != call.pays,
                None => {
                    route.value += call.pays;
                    self.paid[usize::from(stop.first_of_hex)] = self.once_per_hex.then_some(call.pays);
                }
            }
        }
        paid
    }

    #[inline]
    fn leave(&mut self, id: StopId, paid: Option<Money>) {
        let stop = self.graph.stop(id);
        self.visited[usize::from(stop.place)] = false;
        self.paid[usize::from(stop.first_of_hex)] = paid;
    }
}
