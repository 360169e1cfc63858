//! A quick bound for each route of a train that chooses the stops that it counts.
//!
//! To find the best choice is slow, and few routes are worth it. So each first gets its dearest stops, and the most that
//! the bonuses could pay with any of its stops left out. It is priced exactly when the search comes to it.

use std::collections::BTreeMap;

use super::listing::RouteId;
use super::{Budget, Search};
use crate::formula::Money;
use crate::ids::*;
use crate::vocabulary::{Places, Question};

/// The bonuses are tried with every set of the hexes that they ask about left out, if those are at most so many.
const MOST_HEXES: usize = 6;

impl Search<'_> {
    /// Gives each route of a fleet an estimate or, where there is none, its price.
    pub(super) fn estimate_choosy(&mut self, fleet: usize) {
        let (view, graph) = (self.view, self.graph);
        let (train, routes) = (self.listing.fleets[fleet].train, self.listing.fleets[fleet].routes.clone());
        let pays =
            graph.stops.iter().map(|stop| match view.passes_by(Some(self.company), train, (stop.hex, stop.index)) {
                true => 0,
                false => view.stop_value(&view.stops(stop.hex)[usize::from(stop.index)], Some(train)).max(0),
            });
        let (pays, counted): (Vec<_>, _) = (pays.collect(), view.stops_counted(train).max(1) as usize);
        // Perks are shared out by exact prices.
        let may_estimate = self.perks.is_empty();
        let (mut known, mut values) = (BTreeMap::new(), Vec::new());
        for route in routes {
            if self.listing.routes[route].is_partial {
                continue;
            }
            let answers = (self.marks.count(), self.marks.of(&self.listing, route));
            let bonuses =
                *known.entry(answers).or_insert_with(|| may_estimate.then(|| self.most_from_bonuses(train, route))?);
            if self.marks.count() != answers.0 {
                known.clear();
            }
            let Some(bonuses) = bonuses.filter(|_| self.budget.spend(1)) else {
                self.price_choosy(train, route);
                continue;
            };
            values.clear();
            let legs = self.listing.legs(graph, route as RouteId);
            let station = legs.clone().last().filter(|leg| leg.from != leg.to).map(|leg| leg.from);
            values.extend(legs.map(|leg| leg.to).chain(station).map(|stop| pays[usize::from(stop)]));
            values.sort_unstable();
            let listed = &mut self.listing.routes[route];
            listed.value = values.iter().rev().take(counted).copied().fold(bonuses, Money::saturating_add);
            (listed.priced, listed.is_estimate) = (true, true);
        }
    }

    /// The most that the bonuses pay any route with the same marks as this one, unless they ask what marks cannot tell.
    fn most_from_bonuses(&mut self, train: TrainId, route: usize) -> Option<Money> {
        let run = [self.listing.route(self.graph, train, route as RouteId)];
        let (mut hexes, mut most, mut left_out) = (Vec::new(), Money::MIN, 0);
        while left_out < 1 << hexes.len() {
            let is_left_out = |hex| hexes.iter().position(|&it| it == hex).is_some_and(|bit| left_out & 1 << bit != 0);
            let places = run[0].stops().zip(0..).filter(|&((hex, _), _)| is_left_out(hex));
            let uncounted: [Places; 1] = [places.map(|(_, place)| place).collect()];
            let mut total: Money = 0;
            for rule in self.route_rules() {
                self.budget.spend(Budget::FORMULA).then_some(())?;
                let (amount, questions) = self.watch_rule(rule, &run, &uncounted, None);
                total = total.saturating_add(amount.unwrap_or(0));
                for question in questions {
                    let Question::Counts(hex) = question else {
                        self.marks.bit(self.graph, question)?;
                        continue;
                    };
                    self.marks.bit(self.graph, Question::Visits(hex))?;
                    if !hexes.contains(&hex) && run[0].stops().any(|(its, _)| its == hex) {
                        hexes.push(hex);
                    }
                }
            }
            (hexes.len() <= MOST_HEXES).then_some(())?;
            (most, left_out) = (most.max(total), left_out + 1);
        }
        Some(most)
    }
}
