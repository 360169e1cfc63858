//! The part of the map that a company's trains can use, as stops and the legs between them.

use std::ops::Range;

use super::Budget;
use crate::eighteen::View;
use crate::eighteen::track::{Board, Onward, Walk, edge, opposite};
use crate::ids::*;
use crate::model::{Id, StopKind};
use crate::vocabulary::Waypoint;

/// A place among a graph's stops.
pub(super) type StopId = u16;
/// A piece of track that only one train can use.
pub(super) type Piece = u32;

/// The steps that one leg costs.
const LEG: u64 = 20;

pub(super) struct Stop {
    pub(super) hex: HexId,
    pub(super) index: u8,
    pub(super) kind: StopKind,
    pub(super) passable: bool,
    /// The first stop of its area, or itself. A route visits each place once.
    pub(super) place: StopId,
    /// The first stop of its hex.
    pub(super) first_of_hex: StopId,
    /// The legs that leave it.
    pub(super) legs: Range<usize>,
    /// The fewest stops on a route from a station to here.
    depth: usize,
}

impl Stop {
    pub(super) fn waypoint(&self) -> Waypoint {
        Waypoint { hex: self.hex, stop: Some(self.index) }
    }
}

/// A way from one stop to the next.
#[derive(Clone)]
pub(super) struct Leg {
    pub(super) from: StopId,
    pub(super) to: StopId,
    /// Whether no train can come to it through its first stop, and whether none can go on through its last.
    pub(super) begins_route: bool,
    pub(super) ends_route: bool,
    pieces: Range<usize>,
    path: Range<usize>,
}

#[derive(Default)]
pub(super) struct Graph {
    /// The stops with the company's stations come first.
    pub(super) stops: Vec<Stop>,
    pub(super) stations: usize,
    pub(super) legs: Vec<Leg>,
    /// The legs that stay at one stop, in the order of their stops.
    pub(super) standing: Range<usize>,
    pub(super) piece_count: usize,
    pieces: Vec<Piece>,
    paths: Vec<Waypoint>,
}

impl Graph {
    /// Everything that a route of `most_stops` stops could reach. With `both_ways`, even a stop that no train can pass has
    /// legs back to the others.
    pub(super) fn new(
        view: View,
        company: CompanyId,
        most_stops: usize,
        both_ways: bool,
        budget: &mut Budget,
    ) -> Graph {
        let mut builder = Builder {
            board: Board::new(view, company),
            graph: Graph::default(),
            edges: vec![None; 6 * view.rules.hexes.rows().len()],
            links: Vec::new(),
        };
        for (hex, stop) in view.stations(company) {
            builder.stop(hex, stop, 1);
        }
        builder.graph.stations = builder.graph.stops.len();
        let mut walk = Walk::new(view, u32::try_from(budget.left).unwrap_or(u32::MAX).max(1));
        let mut next = 0;
        while let Some(&Stop { hex, index, passable, depth, .. }) = builder.graph.stops.get(next) {
            let first = builder.graph.legs.len();
            if depth < most_stops && (passable || depth == 1) {
                walk.from(hex, index, &mut |path| {
                    builder.leg(next as StopId, path, depth + 1);
                    if budget.spend(LEG) { Onward::TurnBack } else { Onward::Finish }
                });
            }
            builder.graph.stops[next].legs = first..builder.graph.legs.len();
            next += 1;
        }
        for end in (builder.graph.stations..builder.graph.stops.len()).filter(|_| both_ways) {
            let (first, &Stop { hex, index, passable, .. }) = (builder.graph.legs.len(), &builder.graph.stops[end]);
            if !passable {
                walk.from(hex, index, &mut |path| {
                    if builder.graph.stops.iter().any(|stop| Some(&stop.waypoint()) == path.last()) {
                        builder.leg(end as StopId, path, 0);
                    }
                    if budget.spend(LEG) { Onward::TurnBack } else { Onward::Finish }
                });
                builder.graph.stops[end].legs = first..builder.graph.legs.len();
            }
        }
        budget.ran_short |= walk.gave_up();
        builder.graph
    }

    /// Adds a leg that stays at each stop, for attached and local trains.
    pub(super) fn add_standing_legs(&mut self) {
        let first = self.legs.len();
        for stop in 0..self.stops.len() as StopId {
            self.add_trackless_leg(stop, stop, &[self.stop(stop).waypoint()]);
        }
        self.standing = first..self.legs.len();
    }

    /// Adds a leg that takes no track from other trains, and that is not among those of its first stop.
    pub(super) fn add_trackless_leg(&mut self, from: StopId, to: StopId, path: &[Waypoint]) {
        let places = self.paths.len()..self.paths.len() + path.len();
        self.legs.push(Leg { from, to, begins_route: false, ends_route: false, pieces: 0..0, path: places });
        self.paths.extend(path);
    }

    pub(super) fn stop(&self, stop: StopId) -> &Stop {
        &self.stops[usize::from(stop)]
    }

    pub(super) fn pieces(&self, leg: &Leg) -> &[Piece] {
        &self.pieces[leg.pieces.clone()]
    }

    /// The waypoints of a leg, both its stops included.
    pub(super) fn path(&self, leg: &Leg) -> &[Waypoint] {
        &self.paths[leg.path.clone()]
    }
}

struct Builder<'a> {
    board: Board<'a>,
    graph: Graph,
    /// The piece of each side of each hex, and of each pair of stops that are linked within a hex.
    edges: Vec<Option<Piece>>,
    links: Vec<([StopId; 2], Piece)>,
}

impl Builder<'_> {
    fn stop(&mut self, hex: HexId, index: u8, depth: usize) -> StopId {
        let (view, stops) = (self.board.view, &mut self.graph.stops);
        let known = stops.iter().position(|stop| (stop.hex, stop.index) == (hex, index));
        known.unwrap_or_else(|| {
            let (id, areas) = (stops.len(), &view.rules.map.areas);
            let place = areas[hex].and_then(|area| stops.iter().position(|stop| areas[stop.hex] == Some(area)));
            stops.push(Stop {
                hex,
                index,
                kind: view.stop_kind((hex, index)),
                passable: self.board.can_pass(hex, index),
                place: place.unwrap_or(id) as StopId,
                first_of_hex: stops.iter().position(|stop| stop.hex == hex).unwrap_or(id) as StopId,
                legs: 0..0,
                depth,
            });
            id
        }) as StopId
    }

    fn leg(&mut self, from: StopId, path: &[Waypoint], depth: usize) {
        let Some(&Waypoint { hex, stop: Some(index) }) = path.last() else { return };
        let to = self.stop(hex, index, depth);
        let (pieces, paths) = (self.graph.pieces.len(), self.graph.paths.len());
        for pair in path.windows(2) {
            let piece = match self.board.view.rules.map.side_toward(pair[0].hex, pair[1].hex) {
                Some(side) => self.edge(pair[0].hex, side, pair[1].hex),
                None => Some(self.link([from.min(to), from.max(to)])),
            };
            self.graph.pieces.extend(piece);
        }
        let view = self.board.view;
        let is_terminal = |at: &Waypoint, toward: &Waypoint| {
            let terminals = view.shape(at.hex).terminals;
            terminals != 0
                && view.rules.map.side_toward(at.hex, toward.hex).is_some_and(|side| terminals & 1 << side != 0)
        };
        let begins_route = is_terminal(&path[0], &path[1]);
        let ends_route = is_terminal(&path[path.len() - 1], &path[path.len() - 2]);
        self.graph.paths.extend(path);
        let (pieces, path) = (pieces..self.graph.pieces.len(), paths..self.graph.paths.len());
        self.graph.legs.push(Leg { from, to, begins_route, ends_route, pieces, path });
    }

    /// Legs that share track share it as far as a stop or a fork, so an edge that has neither needs no piece.
    /// An edge with several lanes has none either, and is left to the judge.
    fn edge(&mut self, hex: HexId, side: u8, beyond: HexId) -> Option<Piece> {
        let view = self.board.view;
        let is_plain = |hex, side: u8| {
            let shape = view.shape(hex);
            shape.stops_from[usize::from(side)] == 0
                && shape.across[usize::from(side)].is_power_of_two()
                && !shape.has_lanes()
        };
        if view.lanes(hex, side) > 1 || (is_plain(hex, side) && is_plain(beyond, opposite(side))) {
            return None;
        }
        let (hex, side) = edge(view.rules, hex, side);
        let count = &mut self.graph.piece_count;
        Some(*self.edges[6 * hex.index() + usize::from(side)].get_or_insert_with(|| new_piece(count)))
    }

    fn link(&mut self, stops: [StopId; 2]) -> Piece {
        self.links.iter().find(|link| link.0 == stops).map(|link| link.1).unwrap_or_else(|| {
            let piece = new_piece(&mut self.graph.piece_count);
            self.links.push((stops, piece));
            piece
        })
    }
}

fn new_piece(count: &mut usize) -> Piece {
    *count += 1;
    (*count - 1) as Piece
}
