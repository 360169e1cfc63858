//! Every legal route of each kind of train.
//!
//! A route grows from a station in two arms, one after the other. Each is listed once, for the first of its stations,
//! as an earlier route with one more leg.

use std::ops::Range;

use super::Budget;
use super::express::Express;
use super::graph::{Graph, Leg, Stop, StopId};
use crate::eighteen::View;
use crate::eighteen::trains::Length;
use crate::formula::{Money, Scope, Value};
use crate::ids::*;
use crate::model::{StopKind, Train};
use crate::vocabulary::Route;

/// The steps that one route costs. They also keep the listing's memory in bounds.
pub(super) const ROUTE: u64 = 20;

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
    /// Whether it is only a step toward longer routes, as when it ends at a stop that its train passes.
    pub(super) is_partial: bool,
    /// Whether it is too long for its train without a carriage.
    pub(super) needs_carriage: bool,
    /// Whether it has been priced without a fault in any formula.
    pub(super) priced: bool,
    /// Whether its value is only a bound so far.
    pub(super) is_estimate: bool,
}

impl Listed {
    pub(super) fn empty(start: StopId) -> Listed {
        Listed {
            value: 0,
            parent: NO_ROUTE,
            leg: 0,
            length: 0,
            ends: [start; 2],
            counted_ends: [NO_STOP; 2],
            uneven: false,
            reversed: false,
            is_partial: false,
            needs_carriage: false,
            priced: false,
            is_estimate: false,
        }
    }
}

/// The trains of one kind.
pub(super) struct Fleet {
    pub(super) train: TrainId,
    pub(super) count: usize,
    pub(super) routes: Range<usize>,
    /// Whether those are only sketches.
    pub(super) is_sketched: bool,
}

pub(super) struct Listing {
    pub(super) routes: Vec<Listed>,
    pub(super) fleets: Vec<Fleet>,
}

impl Listing {
    /// Trains of one kind must be next to each other.
    pub(super) fn new(
        view: View,
        company: CompanyId,
        graph: &Graph,
        trains: &[TrainId],
        express: Option<&Express>,
        budget: &mut Budget,
    ) -> Listing {
        let mut listing = Listing { routes: Vec::new(), fleets: Vec::new() };
        let kinds = trains.chunk_by(|a, b| a == b);
        let count = kinds.clone().count();
        for (place, same) in kinds.enumerate() {
            budget.allow_one_part_in((count - place + 1) as u64);
            let first = listing.routes.len();
            let (train, sketched) = (same[0], express.filter(|express| express.train == same[0]));
            match sketched {
                Some(express) => express.list(graph, &mut listing.routes, budget),
                None => Lister::new(view, company, graph, train, &mut listing.routes, budget)
                    .list(&view.rules.trains[train]),
            }
            let routes = first..listing.routes.len();
            listing.fleets.push(Fleet { train, count: same.len(), routes, is_sketched: sketched.is_some() });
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
    /// Whether a route can end there.
    may_end: bool,
    /// What it takes from the train's reach.
    takes: Length,
    /// Whether all routes through its station have been listed.
    done: bool,
}

struct Lister<'a> {
    graph: &'a Graph,
    routes: &'a mut Vec<Listed>,
    budget: &'a mut Budget,
    /// The train's reach with any carriage, and the part of that which is the carriage's.
    reach: Length,
    by_carriage: Length,
    /// What the edges of each leg take from it. It is empty if they take nothing.
    edges: Vec<Length>,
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
    fn new(
        view: View,
        company: CompanyId,
        graph: &'a Graph,
        train: TrainId,
        routes: &'a mut Vec<Listed>,
        budget: &'a mut Budget,
    ) -> Self {
        let calls = graph.stops.iter().map(|&Stop { hex, index, .. }| Call {
            pays: view.stop_value(&view.stops(hex)[usize::from(index)], Some(train)),
            counted: !view.passes_by(Some(company), train, (hex, index)),
            may_end: view.calls_at(Some(company), train, (hex, index)),
            takes: view.stop_length(company, train, (hex, index)),
            done: false,
        });
        let calls: Vec<_> = calls.collect();
        let counts_edges = view.rules.trains[train].edge_length.constant() != Some(0);
        let legs = graph.legs.iter().take_while(|_| counts_edges).map(|leg| view.gauge_and_edges(graph.path(leg)));
        let by_carriage = view.carriages(company, train).map(|it| view.reach(it)).fold(Length::default(), Length::max);
        Lister {
            graph,
            routes,
            budget,
            reach: view.reach(train).plus(by_carriage),
            by_carriage,
            edges: legs.map(|(gauge, edges)| view.edges_length(train, gauge, edges)).collect(),
            least_taken: calls.iter().map(|call| call.takes.all).min().unwrap_or(0),
            once_per_hex: view.rules.settings.one_payment_per_hex.get(view, &Scope::EMPTY),
            calls,
            visited: vec![false; graph.stops.len()],
            used: vec![false; graph.piece_count],
            paid: vec![None; graph.stops.len()],
            second_legs: 0..0,
        }
    }

    fn list(mut self, train: &Train) {
        if train.attached {
            let is_major = |&stop: &StopId| self.graph.stop(stop).kind != StopKind::Town;
            let stops: Vec<_> = (0..self.graph.stops.len() as StopId).filter(is_major).collect();
            return stops.into_iter().for_each(|stop| self.list_standing(stop));
        }
        for station in (0..self.graph.stations as StopId).filter(|_| train.local) {
            let Some(room) = self.room_after(self.reach, station) else { continue };
            self.list_standing(station);
            self.note_last_route(room);
        }
        self.list_from_stations();
    }

    /// Lists the route of just one stop.
    fn list_standing(&mut self, stop: StopId) {
        let mut route = Listed { leg: (self.graph.standing.start + usize::from(stop)) as u32, ..Listed::empty(stop) };
        let paid = self.arrive::<0>(&mut route, stop);
        self.routes.push(route);
        self.leave(stop, paid);
    }

    /// Notes what stands in the way of the route that has just been listed, with the room that it leaves.
    #[inline]
    fn note_last_route(&mut self, room: Length) {
        let Some(route) = self.routes.last_mut() else { return };
        route.is_partial = route.ends.iter().any(|&end| !self.calls[usize::from(end)].may_end);
        route.needs_carriage = room.less(self.by_carriage).is_none();
    }

    fn list_from_stations(&mut self) {
        for station in 0..self.graph.stations as StopId {
            let (stop, mut start) = (self.graph.stop(station), Listed::empty(station));
            if let Some(room) = self.room_after(self.reach, station) {
                let paid = self.arrive::<0>(&mut start, station);
                for leg in stop.legs.clone() {
                    let goes_both_ways = stop.passable && !self.graph.legs[leg].begins_route;
                    self.second_legs = if goes_both_ways { leg + 1..stop.legs.end } else { 0..0 };
                    self.extend::<0>(&start, NO_ROUTE, room, leg..leg + 1);
                }
                self.leave(station, paid);
            }
            self.calls[usize::from(station)].done = true;
        }
    }

    /// Lists all that can be made of a route by adding one of some legs to an arm.
    fn extend<const ARM: usize>(&mut self, route: &Listed, id: RouteId, room: Length, legs: Range<usize>) {
        let graph = self.graph;
        for (leg, index) in graph.legs[legs.clone()].iter().zip(legs) {
            let Some(room) = self.room_after(room, leg.to) else { continue };
            let Some(room) = self.edges.get(index).map_or(Some(room), |&edges| room.less(edges)) else { continue };
            let pieces = graph.pieces(leg);
            if pieces.iter().any(|&piece| self.used[piece as usize]) || (leg.begins_route && id != NO_ROUTE) {
                continue;
            } else if self.routes.len() == NO_ROUTE as usize || !self.budget.spend(ROUTE) {
                self.budget.ran_short = true;
                return;
            }
            let (mut longer, longer_id) =
                (Listed { parent: id, leg: index as u32, ..*route }, self.routes.len() as RouteId);
            let paid = self.arrive::<ARM>(&mut longer, leg.to);
            self.routes.push(longer);
            self.note_last_route(room);
            if room.all >= self.least_taken {
                pieces.iter().for_each(|&piece| self.used[piece as usize] = true);
                let stop = graph.stop(leg.to);
                if stop.passable && !leg.ends_route {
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
    fn room_after(&self, room: Length, stop: StopId) -> Option<Length> {
        let call = self.calls[usize::from(stop)];
        let open = !self.visited[usize::from(self.graph.stop(stop).place)] && !call.done;
        room.less(call.takes).filter(|_| open)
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
