//! Finding a legal route that a [sketch](super::express) stands for.
//!
//! It is a depth-first search that heads for the nearest stop that is still wanted. At each step it works out what
//! track can still lie on a way to the far end that meets itself nowhere, and turns back if a wanted stop is not on that.

use std::collections::{BTreeSet, VecDeque};

use super::express::{Answers, Express};
use super::graph::{Graph, Leg, StopId};
use super::listing::RouteId;
use super::{Budget, Search};
use crate::eighteen::View;
use crate::ids::*;
use crate::vocabulary::Route;

/// A stop, or a piece of track, which come after the stops. A route has none of them twice.
type Node = usize;

impl Search<'_> {
    /// A legal route with the stops, ends and answers of a sketch, and in its direction, if there is one.
    pub(super) fn thread(&mut self, express: &Express, sketch: RouteId) -> Option<Route> {
        let (graph, listed) = (self.graph, self.listing.routes[sketch as usize]);
        let sketches = std::iter::successors(Some(&listed), |it| self.listing.routes.get(it.parent as usize));
        let answers = sketches.fold(0, |all, it| all | express.answers[it.leg as usize]);
        let wanted: Vec<_> = self.listing.legs(graph, sketch).map(|leg| leg.to).collect();
        let [end, start] = listed.ends;
        let is_usable = |stop: StopId| match express.call_at(stop) {
            Some(_) => stop == start || wanted.contains(&stop),
            None => graph.stop(stop).passable,
        };
        let legs = graph.stops.iter().flat_map(|stop| stop.legs.clone()).filter(|&leg| {
            let Leg { from, to, begins_route, ends_route, .. } = graph.legs[leg];
            let fits_there = (!begins_route || from == start) && (!ends_route || to == end);
            is_usable(from) && is_usable(to) && fits_there && express.answers[leg] & !answers == 0
        });
        let legs: Vec<_> = legs.collect();
        let neighbours = neighbours(graph, &legs);
        let mut threader = Threader {
            view: self.view,
            company: self.company,
            graph,
            express,
            budget: &mut self.budget,
            wanted: wanted.iter().map(|&stop| (stop, distances(&neighbours, stop.into()))).collect(),
            is_taken: vec![false; neighbours.len()],
            route: Route { train: express.train, path: vec![graph.stop(start).waypoint()] },
            legs,
            neighbours,
            end,
            answers,
            dead_ends: BTreeSet::new(),
            refusals: 0,
        };
        threader.take_place(start, true);
        threader.go_on(start, 0).then(|| {
            let mut route = threader.route;
            if !listed.reversed {
                route.path.reverse();
            }
            route
        })
    }
}

struct Threader<'a> {
    view: View<'a>,
    company: CompanyId,
    graph: &'a Graph,
    express: &'a Express,
    budget: &'a mut Budget,
    /// The legs that the route may use, in the order of the graph's, and the nodes that they join to each node.
    legs: Vec<usize>,
    neighbours: Vec<Vec<Node>>,
    /// The stops after the first that it must call at, each with how far every node is from it.
    wanted: Vec<(StopId, Vec<u32>)>,
    end: StopId,
    answers: Answers,
    route: Route,
    is_taken: Vec<bool>,
    /// The stops from which there was no way on, each with the answers so far and the nodes that were of use.
    dead_ends: BTreeSet<(StopId, Answers, Vec<bool>)>,
    /// How many whole routes the judge has refused for their lanes or for want of a station, which no node shows.
    refusals: u64,
}

impl Threader<'_> {
    /// Whether the route can be finished from a stop, given its answers so far. If so, that has been done.
    fn go_on(&mut self, from: StopId, answers: Answers) -> bool {
        let graph = self.graph;
        let lacking: Vec<_> = (0..self.wanted.len()).filter(|&it| !self.has_called(self.wanted[it].0)).collect();
        if from == self.end {
            return lacking.is_empty() && answers == self.answers && self.is_legal();
        } else if !self.budget.spend(2 * self.neighbours.len() as u64) {
            return false;
        }
        let of_use = self.on_some_way(from.into());
        let is_open = |&leg: &usize| nodes(graph, &graph.legs[leg]).all(|node| of_use[node]);
        let open: Vec<_> = self.legs.iter().copied().filter(is_open).collect();
        let can_answer = open.iter().fold(answers, |all, &leg| all | self.express.answers[leg]) == self.answers;
        let has_hope = can_answer && lacking.iter().all(|&it| of_use[usize::from(self.wanted[it].0)]);
        let outlook = (from, answers, of_use);
        if !has_hope || self.dead_ends.contains(&outlook) {
            return false;
        }
        let goals = || lacking.iter().map(|&it| &self.wanted[it]).filter(|it| it.0 != self.end || lacking.len() == 1);
        let mut onward: Vec<_> = open.into_iter().filter(|&leg| graph.legs[leg].from == from).collect();
        onward.sort_by_key(|&leg| goals().map(|(_, distances)| distances[usize::from(graph.legs[leg].to)]).min());
        let (length, refusals) = (self.route.path.len(), self.refusals);
        for index in onward.into_iter().filter(|&leg| graph.legs[leg].to != from) {
            let leg = &graph.legs[index];
            self.take_leg(leg, true);
            self.route.path.extend(&graph.path(leg)[1..]);
            if self.go_on(leg.to, answers | self.express.answers[index]) {
                return true;
            }
            self.route.path.truncate(length);
            self.take_leg(leg, false);
        }
        if self.refusals == refusals {
            self.dead_ends.insert(outlook);
        }
        false
    }

    fn has_called(&self, stop: StopId) -> bool {
        self.route.path.contains(&self.graph.stop(stop).waypoint())
    }

    fn is_legal(&mut self) -> bool {
        self.budget.spend(Budget::FORMULA);
        let is_legal = self.view.check_routes(self.company, std::slice::from_ref(&self.route)).is_ok();
        self.refusals += u64::from(!is_legal);
        is_legal
    }

    fn take_leg(&mut self, leg: &Leg, is_taken: bool) {
        self.take_place(leg.to, is_taken);
        for &piece in self.graph.pieces(leg) {
            self.is_taken[self.graph.stops.len() + piece as usize] = is_taken;
        }
    }

    /// Takes or frees a stop, and the others of its area.
    fn take_place(&mut self, stop: StopId, is_taken: bool) {
        let place = self.graph.stop(stop).place;
        let stops = self.graph.stops.iter().zip(&mut self.is_taken);
        stops.filter(|(other, _)| other.place == place).for_each(|(_, taken)| *taken = is_taken);
    }

    /// The nodes that lie on some way from one to the end that has no node twice, and none that is taken. They are the
    /// block that the two would be in if they were neighbours.
    fn on_some_way(&self, from: Node) -> Vec<bool> {
        let (end, count) = (Node::from(self.end), self.neighbours.len());
        let mut is_on_way = vec![false; count];
        if self.is_taken[end] {
            return is_on_way;
        }
        // For each node, when a depth-first walk found it, and the earliest that it or a later branch of it leads back to.
        let (mut found, mut earliest) = (vec![0; count], vec![0; count]);
        (found[from], found[end], earliest[end]) = (1, 2, 2);
        let (mut stack, mut order) = (vec![(end, 0)], Vec::with_capacity(count));
        while let Some((node, tried)) = stack.pop() {
            let Some(&next) = self.neighbours[node].get(tried) else {
                if let Some(&(parent, _)) = stack.last() {
                    earliest[parent] = earliest[parent].min(earliest[node]);
                }
                continue;
            };
            stack.push((node, tried + 1));
            if found[next] != 0 {
                earliest[node] = earliest[node].min(found[next]);
            } else if !self.is_taken[next] {
                order.push((next, node));
                (found[next], earliest[next]) = (order.len() + 2, order.len() + 2);
                stack.push((next, 0));
            }
        }
        (is_on_way[from], is_on_way[end]) = (true, true);
        for (node, parent) in order {
            is_on_way[node] = is_on_way[parent] && earliest[node] < found[parent];
        }
        is_on_way
    }
}

/// The nodes of a leg, in order.
fn nodes<'g>(graph: &'g Graph, leg: &Leg) -> impl Iterator<Item = Node> + Clone + use<'g> {
    let pieces = graph.pieces(leg).iter().map(|&piece| graph.stops.len() + piece as usize);
    [Node::from(leg.from)].into_iter().chain(pieces).chain([Node::from(leg.to)])
}

fn neighbours(graph: &Graph, legs: &[usize]) -> Vec<Vec<Node>> {
    let mut neighbours = vec![Vec::new(); graph.stops.len() + graph.piece_count];
    for nodes in legs.iter().map(|&leg| nodes(graph, &graph.legs[leg])) {
        for (a, b) in nodes.clone().zip(nodes.skip(1)).flat_map(|(a, b)| [(a, b), (b, a)]) {
            if !neighbours[a].contains(&b) {
                neighbours[a].push(b);
            }
        }
    }
    neighbours
}

/// How many steps each node is from one.
fn distances(neighbours: &[Vec<Node>], from: Node) -> Vec<u32> {
    let (mut distances, mut waiting) = (vec![u32::MAX; neighbours.len()], VecDeque::from([from]));
    distances[from] = 0;
    while let Some(node) = waiting.pop_front() {
        for &next in &neighbours[node] {
            if distances[next] == u32::MAX {
                distances[next] = distances[node] + 1;
                waiting.push_back(next);
            }
        }
    }
    distances
}
