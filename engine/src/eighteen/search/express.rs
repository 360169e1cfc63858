//! Sketches of the routes of a train that calls at few stops.
//!
//! Such a train may have millions of ways between its stops, nearly all of which earn the same. A *sketch* stands for
//! all its routes that call at the same stops, have the same ends, and give the same answers to the questions that
//! formulas have asked about legs. It is made of real track, so formulas can be run on it, but it may use some of that
//! twice. Only for a sketch that could be part of the best run is a legal route [looked for](super::threading).

use std::collections::{BTreeSet, VecDeque};
use std::ops::Range;

use super::Budget;
use super::graph::{Graph, Leg, Stop, StopId};
use super::listing::{Listed, NO_ROUTE, ROUTE, RouteId};
use crate::eighteen::View;
use crate::eighteen::trains::Length;
use crate::formula::{Money, Scope};
use crate::ids::*;
use crate::vocabulary::{Question, Waypoint};

/// The most stops that a train can call at, and the most questions that can tell its sketches apart.
const MOST_CALLS: usize = 16;
pub(super) const MOST_QUESTIONS: usize = 32;

/// A set of the stops that the train calls at, and a set of the questions: one bit for each.
pub(super) type Calls = u16;
pub(super) type Answers = u32;

pub(super) struct Express {
    pub(super) train: TrainId,
    reach: Length,
    pub(super) calls: Vec<Call>,
    /// The questions to which each leg of the graph says yes.
    pub(super) answers: Vec<Answers>,
}

/// A stop that the train calls at.
pub(super) struct Call {
    pub(super) stop: StopId,
    pays: Money,
    takes: Length,
    /// The legs that lead from it to the next such stop, by any others.
    onward: Range<usize>,
}

impl Express {
    /// The one of a company's trains whose routes might be sketched. No other can be in its way, and nothing but the
    /// stops that it calls at makes its route too long.
    pub(super) fn candidate(view: View, company: CompanyId, trains: &[TrainId]) -> Option<TrainId> {
        let rows = &view.rules.trains;
        let train = trains.iter().copied().find(|&train| view.is_express(train))?;
        let row = &rows[train];
        let runs_alone = trains.iter().filter(|&&other| rows[other].track_group == row.track_group).count() == 1;
        let is_plain =
            !row.local && !row.skips_towns && row.edge_length.constant() == Some(0) && !view.may_leave_out(train);
        let meets_nothing = view.carriages(company, train).next().is_none()
            && trains.iter().all(|&other| !rows[other].attached)
            && !view.has_network_bonus();
        let pays_each_stop = !view.rules.settings.one_payment_per_hex.get(view, &Scope::EMPTY);
        (runs_alone && is_plain && meets_nothing && pays_each_stop).then_some(train)
    }

    /// Adds the legs of the train's sketches to a graph, unless it calls at too many stops.
    pub(super) fn new(
        view: View,
        company: CompanyId,
        train: TrainId,
        graph: &mut Graph,
        questions: &[Question],
        budget: &mut Budget,
    ) -> Option<Express> {
        let is_called = |(_, stop): &(StopId, &Stop)| view.calls_at(Some(company), train, (stop.hex, stop.index));
        let calls = (0..).zip(&graph.stops).filter(is_called).map(|(stop, &Stop { hex, index, .. })| Call {
            stop,
            pays: view.stop_value(&view.stops(hex)[usize::from(index)], Some(train)),
            takes: view.stop_length(company, train, (hex, index)),
            onward: 0..0,
        });
        let calls = Some(calls.collect::<Vec<_>>()).filter(|calls| calls.len() <= MOST_CALLS)?;
        let answers_of = |leg: &Leg| {
            let said = questions.iter().map(|question| question.answer_for_leg(graph.path(leg)) == Some(true));
            said.zip(0..).fold(0, |all, (yes, bit)| all | Answers::from(yes) << bit)
        };
        let mut express =
            Express { train, reach: view.reach(train), calls, answers: graph.legs.iter().map(answers_of).collect() };
        for call in 0..express.calls.len() {
            let first = graph.legs.len();
            express.add_onward_legs(graph, express.calls[call].stop, budget);
            express.calls[call].onward = first..graph.legs.len();
        }
        Some(express)
    }

    /// The place of a stop among those that the train calls at.
    pub(super) fn call_at(&self, stop: StopId) -> Option<usize> {
        self.calls.iter().position(|call| call.stop == stop)
    }

    /// Adds one leg for each stop that the train can call at next, and each set of answers that it can gather on the way.
    fn add_onward_legs(&mut self, graph: &mut Graph, start: StopId, budget: &mut Budget) {
        // Each way so far: its last leg, the place of the way that it goes on from, and its answers.
        let mut ways: Vec<(usize, Option<usize>, Answers)> = Vec::new();
        let (mut seen, mut waiting) = (BTreeSet::new(), VecDeque::from([(start, None, 0)]));
        while let Some((stop, way, answers)) = waiting.pop_front().filter(|_| budget.spend(ROUTE)) {
            for leg in graph.stop(stop).legs.clone() {
                let (Leg { to, begins_route, ends_route, .. }, answers) =
                    (graph.legs[leg].clone(), answers | self.answers[leg]);
                let is_call = self.call_at(to).is_some();
                let goes_on = graph.stop(to).passable && !ends_route;
                let is_open = to != start && (way.is_none() || !begins_route) && (is_call || goes_on);
                if !is_open || !seen.insert((to, answers)) {
                    continue;
                }
                ways.push((leg, way, answers));
                if !is_call {
                    waiting.push_back((to, Some(ways.len() - 1), answers));
                    continue;
                }
                let legs: Vec<_> =
                    std::iter::successors(ways.last(), |way| Some(&ways[way.1?])).map(|way| way.0).collect();
                let rest = legs.iter().rev().flat_map(|&leg| &graph.path(&graph.legs[leg])[1..]).copied();
                let path: Vec<Waypoint> = [graph.stop(start).waypoint()].into_iter().chain(rest).collect();
                graph.add_trackless_leg(start, to, &path);
                self.answers.push(answers);
            }
        }
    }

    /// Lists one sketch for each set of stops, pair of ends and set of answers.
    pub(super) fn list(&self, graph: &Graph, routes: &mut Vec<Listed>, budget: &mut Budget) {
        let stations =
            (0..graph.stations as StopId).map(|stop| self.call_at(stop).map_or(Calls::MAX, |call| 1 << call));
        let may_have_station = stations.fold(0, |all, calls| all | calls);
        for (first, call) in self.calls.iter().enumerate() {
            let Some(room) = self.reach.less(call.takes) else { continue };
            let start = Listed { value: call.pays, counted_ends: [call.stop; 2], ..Listed::empty(call.stop) };
            let (mut seen, mut waiting) =
                (BTreeSet::new(), vec![(start, NO_ROUTE, first, 1 << first as Calls, 0, room)]);
            while let Some((route, id, last, called, answers, room)) = waiting.pop() {
                for leg in self.calls[last].onward.clone() {
                    let to = graph.legs[leg].to;
                    let Some(next) = self.call_at(to).filter(|&next| called & 1 << next == 0) else { continue };
                    let (called, answers): (Calls, _) = (called | 1 << next, answers | self.answers[leg]);
                    let Some(room) = room.less(self.calls[next].takes).filter(|_| seen.insert((called, next, answers)))
                    else {
                        continue;
                    };
                    if !budget.spend(2 * ROUTE) {
                        return;
                    }
                    // The sketch that goes the other way stands for the same routes.
                    let is_partial = next < first || called & may_have_station == 0;
                    let (value, ends) = (route.value + self.calls[next].pays, [to, call.stop]);
                    let longer =
                        Listed { value, parent: id, leg: leg as u32, ends, counted_ends: ends, is_partial, ..route };
                    if graph.stop(to).passable {
                        waiting.push((longer, routes.len() as RouteId, next, called, answers, room));
                    }
                    routes.push(longer);
                }
            }
        }
    }
}
