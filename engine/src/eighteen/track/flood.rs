//! Everything that track leads to, if it may be used any number of times.

use tinyvec::TinyVec;

use super::{Board, Used, bits, opposite};
use crate::eighteen::View;
use crate::formula::Value;
use crate::ids::*;
use crate::model::StopKind;

/// Hexes, each with sides to leave it by.
type Exits = TinyVec<[(HexId, u8); 32]>;

impl View<'_> {
    /// The sides by which hexes are entered, going on beyond the stops that are `passable`.
    fn flood(&self, mut waiting: Exits, passable: impl Fn(HexId, u8) -> bool) -> Used {
        let mut entered = Used::new(self.rules);
        while let Some((hex, sides)) = waiting.pop() {
            for side in bits(sides) {
                let entry = opposite(side);
                let Some(next) = self.rules.neighbour(hex, side).filter(|&next| entered.take_exit(next, entry)) else {
                    continue;
                };
                let breaks_gauge = self.shape(hex).has_exit(side) && !self.shape(hex).meets(side, self.shape(next));
                if !breaks_gauge {
                    waiting.push((next, self.ways_on(next, entry, |stop| passable(next, stop))));
                }
            }
        }
        entered
    }

    /// Whether track that leaves a hex by one of some sides leads to a stop in another, whatever stations there are.
    pub(crate) fn leads_to(&self, from: HexId, sides: u8, to: HexId) -> bool {
        let passable = |hex, stop| hex != from && self.stop_kind((hex, stop)) != StopKind::Offboard;
        let entered = self.flood([(from, sides)].into_iter().collect(), passable);
        let shape = self.shape(to);
        let is_met = |side| self.rules.neighbour(to, side).is_some_and(|last| shape.meets(side, self.shape(last)));
        bits(entered.sides(to)).any(|side| shape.stops_from[usize::from(side)] != 0 && is_met(side))
    }

    /// The fewest sides that track crosses from one hex to another, whatever stations there are.
    pub(crate) fn track_distance(&self, from: HexId, to: HexId) -> Option<Value> {
        let (mut entered, mut front) = (Used::new(self.rules), vec![(from, self.shape(from).exits)]);
        let mut distance = 0;
        while front.iter().all(|&(hex, _)| hex != to) {
            let sides = front.iter().flat_map(|&(hex, sides)| bits(sides).map(move |side| (hex, side)));
            let onward = sides.filter_map(|(hex, side)| {
                let (next, entry) = (self.rules.neighbour(hex, side)?, opposite(side));
                let is_new = self.shape(hex).meets(side, self.shape(next)) && entered.take_exit(next, entry);
                let passable = |stop| self.stop_kind((next, stop)) != StopKind::Offboard;
                is_new.then(|| (next, self.ways_on(next, entry, passable)))
            });
            front = Some(onward.collect::<Vec<_>>()).filter(|front| !front.is_empty())?;
            distance += 1;
        }
        Some(distance)
    }

    /// The sides by which track leaves a hex that it has entered by another.
    #[inline]
    fn ways_on(&self, hex: HexId, entry: u8, passable: impl Fn(u8) -> bool) -> u8 {
        let shape = self.shape(hex);
        let stops = bits(shape.with_linked(shape.stops_from[usize::from(entry)]));
        let beyond = stops.filter(|&stop| passable(stop)).map(|stop| shape.sides_of[usize::from(stop)]);
        beyond.fold(shape.across[usize::from(entry)], |all, sides| all | sides) & !shape.way_in(entry)
    }

    /// A quick test that holds for every hex in which a company has a station or to which it reaches, and for few others.
    pub(crate) fn near(&self, company: CompanyId) -> impl Fn(HexId) -> bool + use<> {
        let board = Board::new(*self, company);
        let homes: Exits = self.stations(company).map(|(hex, _)| (hex, self.shape(hex).exits)).collect();
        let mut entered = self.flood(homes.clone(), |hex, stop| board.can_pass(hex, stop));
        for (hex, _) in homes {
            entered.take_exit(hex, 0);
        }
        move |hex| entered.sides(hex) != 0
    }
}
