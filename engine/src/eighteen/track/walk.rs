//! Following every way that a train could go from a stop.

use tinyvec::TinyVec;

use super::{Board, End, Rails, bits, opposite};
use crate::eighteen::{Rules, View};
use crate::ids::*;
use crate::model::Id;
use crate::vocabulary::{Route, Waypoint};

/// A set of sides of hexes.
#[derive(Clone)]
pub(crate) struct Used(TinyVec<[u8; 256]>);

impl Used {
    pub(crate) fn new(rules: &Rules) -> Used {
        let hexes = rules.hexes.rows().len();
        Used(if hexes <= 256 { TinyVec::from([0; 256]) } else { TinyVec::Heap(vec![0; hexes]) })
    }

    pub(crate) fn has_exit(&self, hex: HexId, side: u8) -> bool {
        self.0[hex.index()] & 1 << side != 0
    }

    /// The sides of one hex that it has.
    pub(crate) fn sides(&self, hex: HexId) -> u8 {
        self.0[hex.index()]
    }

    /// Adds one side of one hex. False if it was there already.
    pub(crate) fn take_exit(&mut self, hex: HexId, side: u8) -> bool {
        let free = !self.has_exit(hex, side);
        self.0[hex.index()] |= 1 << side;
        free
    }

    pub(crate) fn has_edge(&self, rules: &Rules, hex: HexId, side: u8) -> bool {
        let (hex, side) = edge(rules, hex, side);
        self.has_exit(hex, side)
    }

    /// Adds the edge between two hexes, from whichever side. False if it was there already.
    pub(crate) fn take_edge(&mut self, rules: &Rules, hex: HexId, side: u8) -> bool {
        let (hex, side) = edge(rules, hex, side);
        self.take_exit(hex, side)
    }

    /// The same, but an edge with several lanes can be added twice. Its second lane is noted on its other side.
    #[inline]
    pub(crate) fn take_lane(&mut self, rules: &Rules, hex: HexId, side: u8, is_double: impl FnOnce() -> bool) -> bool {
        let (near, side_there) = edge(rules, hex, side);
        self.take_exit(near, side_there)
            || (is_double()
                && rules.neighbour(near, side_there).is_some_and(|far| self.take_exit(far, opposite(side_there))))
    }

    /// Takes out the lane that was added last.
    pub(crate) fn free_lane(&mut self, rules: &Rules, hex: HexId, side: u8) {
        let (near, side) = edge(rules, hex, side);
        let second = rules.neighbour(near, side).filter(|&far| self.has_exit(far, opposite(side)));
        let (hex, side) = second.map_or((near, side), |far| (far, opposite(side)));
        self.0[hex.index()] &= !(1 << side);
    }
}

/// The one of an edge's two sides that stands for it.
pub(crate) fn edge(rules: &Rules, hex: HexId, side: u8) -> (HexId, u8) {
    match rules.neighbour(hex, side) {
        Some(neighbour) if side >= 3 => (neighbour, opposite(side)),
        _ => (hex, side),
    }
}

/// What a walk does after arriving at a stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Onward {
    /// Goes on beyond it.
    Extend,
    /// Tries other ways instead.
    TurnBack,
    /// Ends the walk.
    Finish,
}

/// A walk over every path from one stop that crosses no edge more often than it has lanes, and has no stop twice. Whether a stop can be passed is for the
/// visitor to say.
pub struct Walk<'a> {
    view: View<'a>,
    /// How often the path crosses each edge, by the hex and side that stand for it.
    crossings: Vec<u8>,
    path: Vec<Waypoint>,
    steps_left: u32,
}

type Visitor<'v> = &'v mut dyn FnMut(&[Waypoint]) -> Onward;

impl<'a> Walk<'a> {
    /// A walk that gives up after entering `steps` hexes in all.
    pub fn new(view: View<'a>, steps: u32) -> Self {
        Walk { view, crossings: vec![0; 3 * view.rules.hexes.rows().len()], path: Vec::new(), steps_left: steps }
    }

    /// Shows `visit` each path from a stop to another. True if it said to finish.
    pub fn from(&mut self, hex: HexId, stop: u8, visit: Visitor) -> bool {
        self.path.clear();
        self.path.push(Waypoint { hex, stop: Some(stop) });
        self.leave_stop(hex, stop, visit)
    }

    /// Whether it ran out of steps.
    pub(crate) fn gave_up(&self) -> bool {
        self.steps_left == 0
    }

    fn leave_stop(&mut self, hex: HexId, stop: u8, visit: Visitor) -> bool {
        let shape = self.view.shape(hex);
        bits(shape.sides_of[usize::from(stop)]).any(|side| self.cross(hex, End::Stop(stop), side, Rails::ANY, visit))
            || bits(shape.links[usize::from(stop)]).any(|next| self.arrive(hex, next, visit))
    }

    /// Leaves a hex by a side, on the track from `end`.
    fn cross(&mut self, hex: HexId, end: End, side: u8, rails: Rails, visit: Visitor) -> bool {
        let view = self.view;
        let Some(next) = view.rules.neighbour(hex, side) else { return false };
        let (shape, entry) = (view.shape(next), opposite(side));
        let Some(rails) = rails.across(view.shape(hex), end, side, shape) else { return false };
        let (near, near_side) = edge(view.rules, hex, side);
        let crossing = 3 * near.index() + usize::from(near_side);
        if self.gave_up() || self.crossings[crossing] >= view.lanes(hex, side) {
            return false;
        }
        self.steps_left -= 1;
        self.crossings[crossing] += 1;
        let leads_to = |end| rails.lead_to(shape, entry, end);
        let finished = bits(shape.stops_from[usize::from(entry)])
            .any(|stop| leads_to(End::Stop(stop)) && self.arrive(next, stop, visit))
            || bits(shape.across[usize::from(entry)]).filter(|&exit| leads_to(End::Side(exit))).any(|exit| {
                self.path.push(Waypoint { hex: next, stop: None });
                let finished = self.cross(next, End::Side(entry), exit, rails, visit);
                self.path.pop();
                finished
            });
        self.crossings[crossing] -= 1;
        finished
    }

    fn arrive(&mut self, hex: HexId, stop: u8, visit: Visitor) -> bool {
        let point = Waypoint { hex, stop: Some(stop) };
        if self.path.contains(&point) {
            return false;
        }
        self.path.push(point);
        let finished = match visit(&self.path) {
            Onward::Extend => self.leave_stop(hex, stop, visit),
            onward => onward == Onward::Finish,
        };
        self.path.pop();
        finished
    }
}

/// Enough for any real map. A question that takes more is answered with no.
const STEPS: u32 = 2_000_000;

impl View<'_> {
    /// Whether track joins one of the company's stations to another stop.
    pub fn has_route(&self, company: CompanyId) -> bool {
        let mut walk = Walk::new(*self, STEPS);
        let mut stations = self.state.stations.iter().filter(|station| station.is_of(company));
        stations.any(|station| station.stop.is_some_and(|stop| walk.from(station.hex, stop, &mut |_| Onward::Finish)))
    }

    /// Whether track joins a stop of a hex to any other stop.
    pub(crate) fn is_linked(&self, hex: HexId) -> bool {
        let mut walk = Walk::new(*self, STEPS);
        (0..self.stops(hex).len() as u8).any(|stop| walk.from(hex, stop, &mut |_| Onward::Finish))
    }

    /// The hexes of the first stops on all ways from a company's stations, in the order of the map.
    pub(crate) fn next_stops(&self, company: CompanyId) -> Vec<HexId> {
        let (mut walk, mut found) = (Walk::new(*self, STEPS), Vec::new());
        for (hex, stop) in self.stations(company) {
            walk.from(hex, stop, &mut |path| {
                found.extend(path.last().map(|point| point.hex));
                Onward::TurnBack
            });
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Whether one of the company's trains has a legal route with its ends in two hexes.
    pub(crate) fn can_run(&self, company: CompanyId, from: HexId, to: HexId) -> bool {
        let board = Board::new(*self, company);
        let mut trains = self.runnable_trains(company);
        trains.sort();
        let Some(longest) = trains.iter().map(|&train| self.most_stops(train)).max() else { return false };
        let stops_to_go = self.stops_from_hex(board, to, longest);
        let to_go = |point: &Waypoint| stops_to_go.iter().find(|(stop, _)| stop == point).map(|&(_, count)| count);
        let mut starts = (0..self.stops(from).len() as u8).map(|stop| Waypoint { hex: from, stop: Some(stop) });
        if !starts.clone().any(|start| to_go(&start).is_some()) {
            return false;
        }
        starts.any(|start| {
            trains.chunk_by(|a, b| a == b).any(|same| {
                let (train, most) = (same[0], self.most_stops(same[0]));
                Walk::new(*self, STEPS).from(from, start.stop.unwrap_or(0), &mut |path| {
                    let (last, stops) = (path[path.len() - 1], path.iter().filter(|point| point.stop.is_some()));
                    if to_go(&last).is_none_or(|to_go| stops.count() + to_go > most) {
                        Onward::TurnBack
                    } else if last.hex == to
                        && self.check_routes(company, &[Route { train, path: path.into() }]).is_ok()
                    {
                        Onward::Finish
                    } else if board.can_pass(last.hex, last.stop.unwrap_or(0)) {
                        Onward::Extend
                    } else {
                        Onward::TurnBack
                    }
                })
            })
        })
    }

    /// Each stop on a path of at most `most` stops from `hex`, with the fewest further stops on the way back.
    fn stops_from_hex(&self, board: Board, hex: HexId, most: usize) -> Vec<(Waypoint, usize)> {
        let mut found: Vec<_> =
            (0..self.stops(hex).len() as u8).map(|stop| (Waypoint { hex, stop: Some(stop) }, 0)).collect();
        let mut walk = Walk::new(*self, STEPS);
        let mut next = 0;
        while let Some(&(Waypoint { hex, stop: Some(stop) }, count)) = found.get(next) {
            if count + 1 < most && (count == 0 || board.can_pass(hex, stop)) {
                walk.from(hex, stop, &mut |path| {
                    let last = path[path.len() - 1];
                    if !found.iter().any(|&(known, _)| known == last) {
                        found.push((last, count + 1));
                    }
                    Onward::TurnBack
                });
            }
            next += 1;
        }
        found
    }
}
