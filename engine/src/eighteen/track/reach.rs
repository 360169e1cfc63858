//! What a company can reach from its stations.
//!
//! Track is reached if a train could run to it without using any track twice. Each question is answered by searching
//! outward from the place in question, which usually meets a station within a few hexes.

use super::{End, Face, Rails, Shape, StopMap, Used, bits, opposite};
use crate::eighteen::View;
use crate::eighteen::state::{Laid, Station};
use crate::formula::Value;
use crate::ids::*;
use crate::model::StopKind;

/// How many sides the exhaustive search may cross. Beyond that, a way that uses some track twice is taken as good.
const PATIENCE: u32 = 500_000;

/// The same for saves of format 1, whose search did not look ahead.
const FORMAT_1_PATIENCE: u32 = 50_000;

/// The map as one company sees it, perhaps with a tile that has not been laid yet.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub(crate) view: View<'a>,
    company: CompanyId,
    trial: Option<(HexId, Laid, StopMap)>,
    /// The one station from which track is traced, if not from all of the company's.
    origin: Option<(HexId, u8)>,
}

impl<'a> Board<'a> {
    pub(crate) fn new(view: View<'a>, company: CompanyId) -> Self {
        Board { view, company, trial: None, origin: None }
    }

    pub(crate) fn traced_from(self, station: (HexId, u8)) -> Self {
        Board { origin: Some(station), ..self }
    }

    pub(crate) fn with_tile(self, hex: HexId, laid: Laid, stops: StopMap) -> Self {
        Board { trial: Some((hex, laid, stops)), ..self }
    }

    pub(crate) fn face(&self, hex: HexId) -> Face<'a> {
        match self.trial {
            Some((at, laid, _)) if at == hex => self.view.rules.face(hex, Some(laid)),
            _ => self.view.face(hex),
        }
    }

    #[inline]
    fn shape(&self, hex: HexId) -> &'a Shape {
        if self.trial.is_some_and(|trial| trial.0 == hex) { self.face(hex).shape } else { self.view.shape(hex) }
    }

    fn stations(&self, hex: HexId, stop: u8) -> impl Iterator<Item = &'a Station> {
        let moved = self.trial.filter(|trial| trial.0 == hex).map(|trial| trial.2);
        let now = move |station: &Station| station.stop.map(|old| moved.map_or(old, |map| map[usize::from(old)]));
        self.view.state.stations.iter().filter(move |station| station.hex == hex && now(station) == Some(stop))
    }

    pub(crate) fn has_station(&self, hex: HexId, stop: u8) -> bool {
        self.stations(hex, stop).any(|station| station.is_of(self.company))
    }

    /// Whether the company's trains can go on beyond a stop.
    pub(crate) fn can_pass(&self, hex: HexId, stop: u8) -> bool {
        let place = &self.face(hex).stops[usize::from(stop)];
        match place.kind {
            StopKind::Town => true,
            StopKind::Offboard => false,
            StopKind::City => {
                let filled: Value = self.stations(hex, stop).filter(|it| !it.neutral).map(|it| it.slot.taken()).sum();
                filled < Value::from(place.slots.max(1)) || self.has_station(hex, stop)
            }
        }
    }

    /// Whether reached track arrives from beyond at a side of a shape, if that were on `hex`.
    pub(crate) fn reaches_side(&self, hex: HexId, shape: &Shape, side: u8) -> bool {
        self.view.rules.neighbour(hex, side).is_some_and(|next| shape.meets(side, self.shape(next)))
            && self.search(None, |search| search.leave(hex, shape, End::Side(side), side, Rails::ANY))
    }

    pub(crate) fn reaches_stop(&self, hex: HexId, stop: u8) -> bool {
        self.search(None, |search| search.leave_stop(hex, stop, 0, 0))
    }

    /// Whether the track between two sides of `hex` is reached.
    pub(crate) fn reaches_track(&self, hex: HexId, a: u8, b: u8) -> bool {
        [(a, b), (b, a)].into_iter().any(|(from, to)| {
            self.search(Some((hex, to)), |search| search.leave(hex, self.shape(hex), End::Side(to), from, Rails::ANY))
        })
    }

    /// Whether the track between a stop and a side of its hex is reached.
    pub(crate) fn reaches_spoke(&self, hex: HexId, stop: u8, side: u8) -> bool {
        let shape = self.shape(hex);
        let from_outside = |search: &mut Search| search.leave(hex, shape, End::Stop(stop), side, Rails::ANY);
        let from_inside = |search: &mut Search| search.leave_stop(hex, stop, 1 << side | shape.terminals, 0);
        let through_the_stop = || self.can_pass(hex, stop) && self.search(Some((hex, side)), from_inside);
        self.has_station(hex, stop) || self.search(None, from_outside) || through_the_stop()
    }

    /// Whether any track in `hex` is reached.
    pub(crate) fn reaches_hex(&self, hex: HexId) -> bool {
        let Face { shape, stops, .. } = self.face(hex);
        (0..stops.len()).any(|stop| shape.sides_of[stop] != 0 && self.has_station(hex, stop as u8))
            || bits(shape.exits).any(|side| self.reaches_side(hex, shape, side))
    }

    /// Runs a search that may not cross the side `spent`.
    ///
    /// Crossing each side once in each direction is quick, but can miss a way if it had to turn back from track that
    /// it was already on, or that its gauge or lane did not fit. Only then, and only if using track twice would find a station, are all ways tried.
    fn search(&self, spent: Option<(HexId, u8)>, start: impl Fn(&mut Search) -> bool) -> bool {
        let run = |method| {
            let used = || Used::new(self.view.rules);
            let mut search = Search { board: self, method, seen: used(), on_way: used(), turned_back: false, steps: 0 };
            if let Some((hex, side)) = spent {
                search.on_way.take_edge(self.view.rules, hex, side);
            }
            (start(&mut search), search.turned_back)
        };
        match run(Method::Quick) {
            (false, true) => run(Method::Lenient).0 && run(Method::Exhaustive).0,
            (found, _) => found,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Method {
    Quick,
    Lenient,
    Exhaustive,
    /// The exhaustive search's look ahead.
    Ahead,
}

struct Search<'a> {
    board: &'a Board<'a>,
    method: Method,
    seen: Used,
    on_way: Used,
    turned_back: bool,
    steps: u32,
}

impl Search<'_> {
    /// Leaves a hex, which has the shape `here`, by a side and on the track from `end`.
    fn leave(&mut self, hex: HexId, here: &Shape, end: End, side: u8, rails: Rails) -> bool {
        let rules = self.board.view.rules;
        let Some(next) = rules.neighbour(hex, side) else { return false };
        let (shape, entry) = (self.board.shape(next), opposite(side));
        let was_tried = self.method != Method::Exhaustive && self.seen.has_exit(hex, side);
        if !here.meets(side, shape) || was_tried {
            return false;
        }
        let rails = match self.method {
            Method::Quick | Method::Exhaustive => rails.across(here, end, side, shape),
            Method::Lenient | Method::Ahead => Some(Rails::ANY),
        };
        let Some(rails) = rails else { return self.turn_back() };
        let is_double = || here.lanes(side) > 1 && shape.lanes(entry) > 1;
        let is_free = match self.method {
            Method::Quick | Method::Exhaustive => self.on_way.take_lane(rules, hex, side, is_double),
            Method::Lenient => true,
            Method::Ahead => !self.on_way.has_edge(rules, hex, side) || is_double(),
        };
        if !is_free {
            return self.turn_back();
        }
        self.seen.take_exit(hex, side);
        self.steps += 1;
        let found = self.finds_station_beyond(next, entry, rails);
        if self.method != Method::Ahead {
            self.on_way.free_lane(rules, hex, side);
        }
        found
    }

    fn turn_back(&mut self) -> bool {
        self.turned_back = true;
        false
    }

    fn finds_station_beyond(&mut self, hex: HexId, entry: u8, rails: Rails) -> bool {
        let follows_format_1 = self.board.view.state.follows_format_1;
        let patience = if follows_format_1 { FORMAT_1_PATIENCE } else { PATIENCE };
        if self.steps > patience {
            return true;
        }
        let looks_ahead = self.method == Method::Exhaustive && !follows_format_1;
        let is_hopeless = looks_ahead && !self.has_hope(hex, entry);
        !is_hopeless && self.cross(hex, entry, rails)
    }

    /// Goes on from the side by which a hex is entered.
    fn cross(&mut self, hex: HexId, entry: u8, rails: Rails) -> bool {
        let shape = self.board.shape(hex);
        let stops = if shape.terminals & 1 << entry == 0 { shape.stops_from[usize::from(entry)] } else { 0 };
        let leads_to = |search: &mut Self, end| rails.lead_to(shape, entry, end) || search.turn_back();
        bits(stops).any(|stop| leads_to(self, End::Stop(stop)) && self.arrive(hex, stop, shape.way_in(entry), 0))
            || bits(shape.across[usize::from(entry)])
                .any(|exit| leads_to(self, End::Side(exit)) && self.leave(hex, shape, End::Side(entry), exit, rails))
    }

    /// Whether a station lies ahead, if any track may be used twice but that of the way so far.
    fn has_hope(&mut self, hex: HexId, entry: u8) -> bool {
        let (seen, on_way) = (Used::new(self.board.view.rules), self.on_way.clone());
        let mut ahead = Search { method: Method::Ahead, seen, on_way, ..*self };
        let found = ahead.cross(hex, entry, Rails::ANY);
        self.steps = ahead.steps;
        found
    }

    fn arrive(&mut self, hex: HexId, stop: u8, entered_by: u8, stops_behind: u8) -> bool {
        if self.board.origin.is_none_or(|origin| origin == (hex, stop)) && self.board.has_station(hex, stop) {
            return true;
        }
        let closed_sides = entered_by | self.board.shape(hex).terminals;
        self.board.can_pass(hex, stop) && self.leave_stop(hex, stop, closed_sides, stops_behind)
    }

    fn leave_stop(&mut self, hex: HexId, stop: u8, closed_sides: u8, stops_behind: u8) -> bool {
        let shape = self.board.shape(hex);
        bits(shape.sides_of[usize::from(stop)] & !closed_sides)
            .any(|side| self.leave(hex, shape, End::Stop(stop), side, Rails::ANY))
            || bits(shape.links[usize::from(stop)] & !stops_behind)
                .any(|next| self.arrive(hex, next, 0, stops_behind | 1 << stop))
    }
}
