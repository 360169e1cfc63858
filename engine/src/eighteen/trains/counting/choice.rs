//! The ways in which one route's train can count its stops, and which of them pays most, bonuses aside.

use std::cmp::Reverse;

use tinyvec::TinyVec;

use super::{TooMuchWork, Work};
use crate::eighteen::View;
use crate::eighteen::track::Board;
use crate::formula::{Money, Scope, Value};
use crate::ids::*;
use crate::vocabulary::{Look, Places, Route};

/// A route that has more stops than its train counts.
pub(crate) struct Choice {
    /// Its place in the run.
    pub(super) route: usize,
    /// The dearest first.
    calls: TinyVec<[Call; 12]>,
    /// How many of them are counted.
    counts: usize,
    /// Whether one of those must have a station. A station in a town that the train passes is not asked for.
    needs_station: bool,
    /// Whether two of them are in a hex that pays only once.
    shares_payments: bool,
}

/// A stop that could be counted.
#[derive(Clone, Copy, Default)]
struct Call {
    place: u16,
    hex: HexId,
    pays: Money,
    has_station: bool,
}

/// A way of counting a route's stops. It stands for all that agree in what it has fixed, none of which pays more.
#[derive(Clone, Default)]
pub(super) struct Way {
    /// One for each call.
    marks: TinyVec<[Mark; 12]>,
    pub(super) pays: Money,
    is_pay_fixed: bool,
}

#[derive(Clone, Copy, Default)]
struct Mark {
    is_counted: bool,
    is_fixed: bool,
}

impl Choice {
    /// The choice that a route of a run has, if any.
    pub(crate) fn new(view: View, company: CompanyId, run: &[Route], route: usize) -> Option<Choice> {
        let Route { train, ref path } = run[route];
        let counts = view.stops_counted(train);
        if path.len() as Value <= counts {
            return None;
        }
        let board = Board::new(view, company);
        let stops =
            run[route].stops().zip(0..=u16::MAX).filter(|&(stop, _)| !view.passes_by(Some(company), train, stop));
        let calls = stops.map(|((hex, stop), place)| {
            let pays = view.stop_value(&view.stops(hex)[usize::from(stop)], Some(train));
            Call { place, hex, pays, has_station: board.has_station(hex, stop) }
        });
        let mut calls: TinyVec<[Call; 12]> = calls.collect();
        if calls.len() as Value <= counts {
            return None;
        }
        calls.sort_by_key(|call| Reverse(call.pays));
        let has_a_hex_twice = || (1..calls.len()).any(|at| calls[..at].iter().any(|it| it.hex == calls[at].hex));
        Some(Choice {
            route,
            counts: counts as usize,
            needs_station: calls.iter().any(|call| call.has_station),
            shares_payments: view.rules.settings.one_payment_per_hex.get(view, &Scope::EMPTY) && has_a_hex_twice(),
            calls,
        })
    }

    /// What it costs to go through its stops once.
    pub(super) fn steps(&self) -> u64 {
        self.calls.len() as u64
    }

    /// The places of the stops that a way leaves out, in order.
    pub(super) fn uncounted(&self, way: &Way) -> Places {
        let left_out = self.calls.iter().zip(&way.marks).filter(|(_, mark)| !mark.is_counted);
        let mut places: Places = left_out.map(|(call, _)| call.place).collect();
        places.sort_unstable();
        places
    }

    /// The way that pays most of all.
    pub(super) fn dearest(&self, work: &mut Work) -> Result<Way, TooMuchWork> {
        let open = Way { marks: self.calls.iter().map(|_| Mark::default()).collect(), ..Way::default() };
        Ok(self.best_like(open, work)?.expect("with nothing fixed, there is a way"))
    }

    /// The calls whose being counted or not settles what a look sees, in the order in which it learns of them.
    pub(super) fn calls_seen(&self, way: &Way, look: Look) -> Places {
        let mut calls: Places = (0..=u16::MAX).take(self.calls.len()).collect();
        let call = |index: u16| self.calls[usize::from(index)];
        match look {
            Look::All => return calls,
            Look::Value => return Places::new(),
            Look::Hex(hex) => calls.retain(|&index| call(index).hex == hex),
            Look::First => calls.sort_unstable_by_key(|&index| call(index).place),
            Look::Last => calls.sort_unstable_by_key(|&index| Reverse(call(index).place)),
        }
        if let Some(found) = calls.iter().position(|&index| way.marks[usize::from(index)].is_counted) {
            calls.truncate(found + 1);
        }
        calls
    }

    /// Fixes whether a way counts a call, and gives the best of the ways that it stands for no longer.
    pub(super) fn fix_call(&self, way: &mut Way, call: usize, work: &mut Work) -> Result<Option<Way>, TooMuchWork> {
        if way.marks[call].is_fixed {
            return Ok(None);
        }
        way.marks[call].is_fixed = true;
        let mut other = way.clone();
        other.marks[call].is_counted = !way.marks[call].is_counted;
        self.best_like(other, work)
    }

    /// Fixes what a way pays, and gives one way for each lesser amount that it stands for no longer, the dearest first.
    pub(super) fn fix_value(&self, way: &mut Way, work: &mut Work) -> Result<Vec<Way>, TooMuchWork> {
        if way.is_pay_fixed {
            return Ok(Vec::new());
        }
        way.is_pay_fixed = true;
        let mut others = self.ways_by_pay(way, work)?;
        others.retain(|other| other.pays != way.pays);
        Ok(others)
    }

    /// At least how many ways one stands for.
    pub(super) fn fewest_ways(&self, way: &Way) -> u64 {
        if way.is_pay_fixed {
            return 1;
        }
        let open = way.marks.iter().filter(|mark| !mark.is_fixed);
        let (mut open, mut room) = (open.clone().count() as u64, open.filter(|mark| mark.is_counted).count() as u64);
        let is_fixed_station = |(call, mark): (&Call, &Mark)| call.has_station && mark.is_fixed && mark.is_counted;
        if self.needs_station && !self.calls.iter().zip(&way.marks).any(is_fixed_station) {
            (open, room) = (open - 1, room - 1);
        }
        // The number of ways to take `room` from `open`, as far as it fits.
        (0..room.min(open - room))
            .try_fold(1u64, |ways, taken| Some(ways.checked_mul(open - taken)? / (taken + 1)))
            .unwrap_or(u64::MAX)
    }

    /// The way that pays most among those that have what `pattern` has fixed.
    fn best_like(&self, pattern: Way, work: &mut Work) -> Result<Option<Way>, TooMuchWork> {
        work.spend(self.steps())?;
        if !pattern.is_pay_fixed && !self.shares_payments {
            return Ok(self.fill_with_dearest(pattern));
        }
        let ways = self.ways_by_pay(&pattern, work)?;
        Ok(ways.into_iter().find(|way| !pattern.is_pay_fixed || way.pays == pattern.pays))
    }

    /// Fills the room that is left with the dearest open calls, the last of which gives way to a station if need be.
    fn fill_with_dearest(&self, mut way: Way) -> Option<Way> {
        let taken = way.marks.iter().filter(|mark| mark.is_fixed && mark.is_counted).count();
        let mut room = self.counts.checked_sub(taken)?;
        let mut has_station = !self.needs_station
            || self
                .calls
                .iter()
                .zip(&way.marks)
                .any(|(call, mark)| call.has_station && mark.is_fixed && mark.is_counted);
        way.pays = 0;
        for (call, mark) in self.calls.iter().zip(&mut way.marks) {
            if !mark.is_fixed {
                let may_be_last = has_station || call.has_station;
                mark.is_counted = room > 1 || (room == 1 && may_be_last);
                room -= usize::from(mark.is_counted);
            }
            if mark.is_counted {
                has_station |= call.has_station;
                way.pays += call.pays;
            }
        }
        (room == 0 && has_station).then_some(way)
    }

    /// One way for each amount that can be paid with the marks that `pattern` has fixed, the dearest first. Unless the
    /// pattern's pay is fixed, only the dearest is wanted.
    ///
    /// The calls are taken hex by hex. Of the partial ways that would go on alike, only one is kept.
    fn ways_by_pay(&self, pattern: &Way, work: &mut Work) -> Result<Vec<Way>, TooMuchWork> {
        let mut order: Vec<usize> = (0..self.calls.len()).collect();
        order.sort_unstable_by_key(|&index| (self.calls[index].hex, self.calls[index].place));
        let mut partials = vec![Partial { has_station: !self.needs_station, ..Partial::default() }];
        // Each call that a partial way has counted, with the entry of the one that it counted before.
        let mut trail: Vec<(usize, Option<usize>)> = Vec::new();
        for (step, &index) in order.iter().enumerate() {
            work.spend(Partial::STEPS * partials.len() as u64)?;
            let (call, mark) = (self.calls[index], pattern.marks[index]);
            let hex_goes_on = order.get(step + 1).is_some_and(|&next| self.calls[next].hex == call.hex);
            let may_pay_for_next = self.shares_payments && hex_goes_on;
            let mut longer = Vec::with_capacity(2 * partials.len());
            if !mark.is_fixed || !mark.is_counted {
                let without = |it: &Partial| Partial { hex_has_paid: it.hex_has_paid && may_pay_for_next, ..*it };
                longer.extend(partials.iter().map(without));
            }
            if !mark.is_fixed || mark.is_counted {
                for partial in partials.iter().filter(|partial| partial.counted < self.counts) {
                    trail.push((index, partial.last));
                    longer.push(Partial {
                        counted: partial.counted + 1,
                        has_station: partial.has_station || call.has_station,
                        hex_has_paid: may_pay_for_next,
                        pays: partial.pays + if partial.hex_has_paid { 0 } else { call.pays },
                        last: Some(trail.len() - 1),
                    });
                }
            }
            longer.sort_by_key(|partial| (partial.outlook(), Reverse(partial.pays)));
            longer.dedup_by_key(|partial| (partial.outlook(), pattern.is_pay_fixed.then_some(partial.pays)));
            partials = longer;
        }
        partials.retain(|partial| partial.counted == self.counts && partial.has_station);
        work.spend(self.steps() * partials.len() as u64)?;
        let in_full = |partial: &Partial| {
            let mut way = Way { pays: partial.pays, ..pattern.clone() };
            way.marks.iter_mut().for_each(|mark| mark.is_counted = false);
            for entry in std::iter::successors(partial.last, |&entry| trail[entry].1) {
                way.marks[trail[entry].0].is_counted = true;
            }
            way
        };
        Ok(partials.iter().map(in_full).collect())
    }
}

/// A way as far as some call.
#[derive(Clone, Copy, Default)]
struct Partial {
    counted: usize,
    has_station: bool,
    /// Whether the next call would be paid nothing, because its hex has paid.
    hex_has_paid: bool,
    pays: Money,
    /// The entry in the trail of the last call that it counted.
    last: Option<usize>,
}

impl Partial {
    /// What it costs to take one a call further.
    const STEPS: u64 = 4;

    /// All that decides how it can go on.
    fn outlook(&self) -> (usize, bool, bool) {
        (self.counted, self.has_station, self.hex_has_paid)
    }
}
