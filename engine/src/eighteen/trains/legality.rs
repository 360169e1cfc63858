//! Whether routes keep the built-in rules.

use tinyvec::TinyVec;

use super::Length;
use crate::eighteen::View;
use crate::eighteen::breach::{Breach, Verdict};
use crate::eighteen::track::{Board, End, Rails, Used, edge, opposite};
use crate::ids::*;
use crate::model::StopKind;
use crate::vocabulary::{Gauge, Route, Rule, Waypoint};

/// The track that the routes of one `track_group` have taken.
struct Taken {
    edges: Used,
    /// The rest, of which there is seldom any.
    others: Vec<Piece>,
}

#[derive(Clone, Copy, PartialEq)]
enum Piece {
    /// The link between two stops of a hex, which have one bit each.
    Link(HexId, u8),
    /// Any one lane across an edge that has several.
    AnyLane((HexId, u8)),
    /// One lane of a side at which each goes its own way.
    Lane(HexId, u8, u8),
}

impl Taken {
    fn new(view: &View) -> Taken {
        Taken { edges: Used::new(view.rules), others: Vec::new() }
    }

    /// Takes one of a piece of which there are `count`.
    fn take(&mut self, piece: Piece, count: u8) -> Verdict {
        self.others.push(piece);
        Rule::TrackTwice.unless(self.others.iter().filter(|&&other| other == piece).count() <= usize::from(count))
    }
}

impl View<'_> {
    pub(crate) fn check_routes(&self, company: CompanyId, routes: &[Route]) -> Verdict {
        let mut trains = self.runnable_trains(company);
        let group = |route: &Route| self.rules.trains[route.train].track_group;
        let (mut taken, mut last_group, mut overlong) = (Taken::new(self), None, Vec::new());
        for (index, route) in routes.iter().enumerate() {
            let place = trains.iter().position(|&train| train == route.train).ok_or(Rule::NotYourTrain)?;
            trains.swap_remove(place);
            if self.rules.trains[route.train].attached {
                self.check_attachment(&route.path, routes)?;
                continue;
            }
            if last_group.replace(group(route)).is_some_and(|last| last != group(route)) {
                // Only the track of the earlier routes of its own group is taken.
                taken = Taken::new(self);
                let takes_track = |earlier: &&Route| group(earlier) == group(route) && earlier.path.len() > 1;
                for earlier in routes[..index].iter().filter(takes_track) {
                    self.check_track(earlier, &mut taken)?;
                }
            }
            self.check_track(route, &mut taken)?;
            let board = Board::new(*self, company);
            self.check_stops(board, route)?;
            let length = self.route_length(company, route);
            if self.reach(route.train).less(length).is_none() {
                overlong.push((route.train, length));
                self.check_carriages(company, &overlong)?;
            }
            Rule::NoStation.unless(route.stops().any(|(hex, stop)| board.has_station(hex, stop)))?;
            let mut ends = route.stops().take(1).chain(route.stops().next_back());
            Rule::PassedEnd.unless(ends.all(|end| self.calls_at(Some(company), route.train, end)))?;
            Rule::SharedCity.unless(!routes[..index].iter().any(|earlier| self.locals_meet(earlier, route)))?;
        }
        Ok(())
    }

    fn check_attachment(&self, path: &[Waypoint], routes: &[Route]) -> Verdict {
        let &[point @ Waypoint { hex, stop: Some(stop) }] = path else { return Err(Rule::NotAttached.into()) };
        let is_major = self.stops(hex).get(usize::from(stop)).is_some_and(|it| it.kind != StopKind::Town);
        let visits = |route: &Route| !self.rules.trains[route.train].attached && route.path.contains(&point);
        Rule::NotAttached.unless(is_major && routes.iter().any(visits))
    }

    fn locals_meet(&self, a: &Route, b: &Route) -> bool {
        let is_shared = |stop| self.stop_kind(stop) != StopKind::Town && b.stops().any(|other| other == stop);
        self.rules.trains[a.train].local && self.rules.trains[b.train].local && a.stops().any(is_shared)
    }

    /// Whether track joins each waypoint to the next, and none of it has been taken.
    fn check_track(&self, route: &Route, taken: &mut Taken) -> Verdict {
        let path = route.path.as_slice();
        let exists = |point: &Waypoint| point.stop.is_none_or(|stop| usize::from(stop) < self.stops(point.hex).len());
        let ends_at_stops = match path {
            [] => false,
            [only] => only.stop.is_some() && self.rules.trains[route.train].local,
            [first, .., last] => first.stop.is_some() && last.stop.is_some(),
        };
        Rule::BrokenRoute.unless(ends_at_stops && path.iter().all(exists))?;
        let (mut entry, mut rails) = (0, Rails::ANY);
        for (place, (from, to)) in path.iter().zip(&path[1..]).enumerate() {
            let (here, beyond) = (self.shape(from.hex), self.shape(to.hex));
            if let (true, Some(a), Some(b)) = (from.hex == to.hex, from.stop, to.stop) {
                Rule::BrokenRoute.unless(here.links[usize::from(a)] & 1 << b != 0)?;
                taken.take(Piece::Link(from.hex, 1 << a | 1 << b), 1)?;
                continue;
            }
            let side = self.rules.map.side_toward(from.hex, to.hex).ok_or(Rule::BrokenRoute)?;
            let ways_out = from.stop.map_or(here.across[usize::from(entry)], |stop| here.sides_of[usize::from(stop)]);
            let arrives = |stop: u8| beyond.stops_from[usize::from(opposite(side))] & 1 << stop != 0;
            Rule::BrokenRoute
                .unless(ways_out & 1 << side != 0 && to.stop.map_or(beyond.has_exit(opposite(side)), arrives))?;
            let came_from = from.stop.map_or(End::Side(entry), End::Stop);
            if from.stop.is_some() {
                rails = Rails::ANY;
            } else {
                self.take_branch(from.hex, entry, End::Side(side), rails, taken)?;
            }
            self.take_branch(from.hex, side, came_from, Rails::ANY, taken)?;
            (entry, rails) = (opposite(side), rails.across(here, came_from, side, beyond).ok_or(Rule::BreakOfGauge)?);
            if let Some(stop) = to.stop {
                self.take_branch(to.hex, entry, End::Stop(stop), rails, taken)?;
            }
            match self.lanes(from.hex, side) {
                1 => Rule::TrackTwice.unless(taken.edges.take_edge(self.rules, from.hex, side))?,
                lanes => taken.take(Piece::AnyLane(edge(self.rules, from.hex, side)), lanes)?,
            }
            let leaves_by_a_terminal = place > 0 && from.stop.is_some() && here.terminals & 1 << side != 0;
            let passes_a_terminal = place + 2 < path.len() && to.stop.is_some() && beyond.terminals & 1 << entry != 0;
            Rule::Blocked.unless(!leaves_by_a_terminal && !passes_a_terminal)?;
        }
        Ok(())
    }

    /// Takes the one lane that leads from a side to `end`, if the lanes part there. The train's `rails` must lead to it.
    #[inline]
    fn take_branch(&self, hex: HexId, side: u8, end: End, rails: Rails, taken: &mut Taken) -> Verdict {
        let shape = self.shape(hex);
        let Some(lane) = (shape.lanes(side) > 1).then(|| shape.lane_to(side, end)).flatten() else { return Ok(()) };
        Rule::BrokenRoute.unless(rails.lead_to(shape, side, end))?;
        taken.take(Piece::Lane(hex, side, lane), 1)
    }

    /// Whether a route whose track is sound stops in no place twice, and can pass the stops between its ends.
    fn check_stops(&self, board: Board, route: &Route) -> Verdict {
        let stops: TinyVec<[(HexId, u8); 16]> = route.stops().collect();
        let areas = &self.rules.map.areas;
        for (place, &(hex, stop)) in stops.iter().enumerate() {
            let same_place = |&(other, its): &(HexId, u8)| {
                let same_area = areas[hex].is_some() && areas[hex] == areas[other];
                same_area || (other, its) == (hex, stop)
            };
            Rule::StopTwice.unless(!stops[..place].iter().any(same_place))?;
            Rule::Blocked.unless(place == 0 || place == stops.len() - 1 || board.can_pass(hex, stop))?;
        }
        Ok(())
    }

    /// The gauge of a sound path from one stop to the next, and how many edges it crosses.
    pub(crate) fn gauge_and_edges(&self, leg: &[Waypoint]) -> (Gauge, usize) {
        let crossings = leg.windows(2).filter_map(|it| Some((it, self.rules.map.side_toward(it[0].hex, it[1].hex)?)));
        let gauges_at = |(pair, side): (&[Waypoint], u8)| {
            [self.shape(pair[0].hex).gauge(side), self.shape(pair[1].hex).gauge(opposite(side))]
        };
        let gauge = crossings.clone().flat_map(gauges_at).find(|&gauge| gauge != Gauge::Dual);
        (gauge.unwrap_or(Gauge::Dual), crossings.count())
    }

    fn route_length(&self, company: CompanyId, route: &Route) -> Length {
        let stops = route.stops().map(|stop| self.stop_length(company, route.train, stop));
        let counts_edges = self.rules.trains[route.train].edge_length.constant() != Some(0);
        let legs = counts_edges.then(|| route.legs()).into_iter().flatten().map(|leg| self.gauge_and_edges(leg));
        let edges = legs.map(|(gauge, edges)| self.edges_length(route.train, gauge, edges));
        stops.chain(edges).fold(Length::default(), Length::plus)
    }

    /// Whether a route is too long for its train without a carriage.
    #[doc(hidden)]
    pub fn needs_carriage(&self, company: CompanyId, route: &Route) -> bool {
        self.reach(route.train).less(self.route_length(company, route)).is_none()
    }

    /// Whether there is a carriage for each route that is too long without one. All but the last are known to have one.
    fn check_carriages(&self, company: CompanyId, overlong: &[(TrainId, Length)]) -> Verdict {
        let mut carriages = self.trains_in_service(company).to_vec();
        carriages.retain(|&train| !self.rules.trains[train].couples_to.is_empty());
        carriages.sort_unstable();
        match overlong.last() {
            Some(&(train, length)) if !self.can_couple(overlong, &carriages) => {
                let reach = self.reach(train);
                Err(Breach::Limit(Rule::TooLong, if length.major > reach.major { reach.major } else { reach.all }))
            }
            _ => Ok(()),
        }
    }

    /// Carriages of one kind must be next to each other.
    fn can_couple(&self, overlong: &[(TrainId, Length)], carriages: &[TrainId]) -> bool {
        let Some((&(train, length), others)) = overlong.split_last() else { return true };
        let suffices = |carriage: TrainId| {
            self.rules.trains[carriage].couples_to.contains(&train)
                && self.reach(train).plus(self.reach(carriage)).less(length).is_some()
        };
        let mut first_of_each_kind = (0..carriages.len()).filter(|&it| it == 0 || carriages[it - 1] != carriages[it]);
        first_of_each_kind.any(|place| {
            suffices(carriages[place])
                && self.can_couple(others, &[&carriages[..place], &carriages[place + 1..]].concat())
        })
    }
}
