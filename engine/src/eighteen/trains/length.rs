//! How far a train can go, and at which stops it calls.

use crate::eighteen::View;
use crate::formula::{Scope, UNLIMITED, Value, Var};
use crate::ids::*;
use crate::model::StopKind;
use crate::vocabulary::Gauge;

/// A length of route, or the room for one: leaving towns out, and in all.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Length {
    pub(crate) major: Value,
    pub(crate) all: Value,
}

impl Length {
    /// Longer than any train's reach.
    const BARRED: Value = Value::MAX / 2;

    pub(crate) fn plus(self, other: Length) -> Length {
        Length { major: self.major.saturating_add(other.major), all: self.all.saturating_add(other.all) }
    }

    /// The greater of each of their measures.
    pub(crate) fn max(self, other: Length) -> Length {
        Length { major: self.major.max(other.major), all: self.all.max(other.all) }
    }

    /// The room that is left after `taken`, unless that does not fit.
    #[inline]
    pub(crate) fn less(self, taken: Length) -> Option<Length> {
        (self.major >= taken.major && self.all >= taken.all)
            .then(|| Length { major: self.major - taken.major, all: self.all - taken.all })
    }

    /// What a title's formula stands for. No part of a route makes it shorter.
    fn of(written: Value) -> Value {
        if written >= UNLIMITED { Length::BARRED } else { written.max(0) }
    }
}

impl View<'_> {
    /// How long a train's route may be, or how much a carriage adds to that.
    pub(crate) fn reach(&self, id: TrainId) -> Length {
        let (train, scope) = (&self.rules.trains[id], Scope::of(Var::Train, id));
        let major = train.reach.get(*self, &scope).min(UNLIMITED);
        let towns = if train.skips_towns { UNLIMITED } else { train.extra_towns.get(*self, &scope).min(UNLIMITED) };
        Length { major, all: major.saturating_add(towns) }
    }

    /// The company's carriages that can be coupled to a train.
    pub(crate) fn carriages(&self, company: CompanyId, train: TrainId) -> impl Iterator<Item = TrainId> {
        self.trains_in_service(company).into_iter().filter(move |&it| self.rules.trains[it].couples_to.contains(&train))
    }

    pub(crate) fn carriage_count(&self, company: CompanyId) -> usize {
        self.trains_in_service(company).iter().filter(|&&it| !self.rules.trains[it].couples_to.is_empty()).count()
    }

    fn stop_scope(train: TrainId, (hex, stop): (HexId, u8)) -> Scope {
        let mut scope = Scope::of(Var::Train, train);
        scope.set(Var::Hex, hex).set(Var::City, Value::from(stop) + 1);
        scope
    }

    /// Whether the train's `calls_at` holds for a stop.
    #[inline]
    pub(crate) fn calls_at(&self, company: Option<CompanyId>, train: TrainId, stop: (HexId, u8)) -> bool {
        !self.is_express(train)
            || self.rules.trains[train].calls_at.get(*self, &View::stop_scope(train, stop).with(Var::Company, company))
    }

    /// Whether the train's `calls_at` may leave any stop out.
    #[inline]
    pub(crate) fn is_express(&self, train: TrainId) -> bool {
        self.rules.trains[train].calls_at.constant() != Some(1)
    }

    /// Whether a train runs through a stop, which then neither counts nor pays.
    #[inline]
    pub(crate) fn passes_by(&self, company: Option<CompanyId>, train: TrainId, stop: (HexId, u8)) -> bool {
        (self.rules.trains[train].skips_towns && self.stop_kind(stop) == StopKind::Town)
            || !self.calls_at(company, train, stop)
    }

    /// What a stop adds to the length of a train's route.
    pub(crate) fn stop_length(&self, company: CompanyId, train: TrainId, stop: (HexId, u8)) -> Length {
        let formula = &self.rules.trains[train].stop_length;
        let written = || formula.constant().unwrap_or_else(|| formula.get(*self, &View::stop_scope(train, stop)));
        let all = if self.calls_at(Some(company), train, stop) { Length::of(written()) } else { 0 };
        Length { major: if self.stop_kind(stop) == StopKind::Town { 0 } else { all }, all }
    }

    /// What some edges of one gauge add to it.
    pub(crate) fn edges_length(&self, train: TrainId, gauge: Gauge, edges: usize) -> Length {
        let formula = &self.rules.trains[train].edge_length;
        let written = || formula.get(*self, &Scope::of(Var::Train, train).with(Var::Gauge, gauge));
        let all = Length::of(formula.constant().unwrap_or_else(written)).saturating_mul(edges as Value);
        Length { major: all, all }
    }

    /// A number of stops that no route of a train exceeds, with any carriage.
    pub(crate) fn most_stops(&self, id: TrainId) -> usize {
        let train = &self.rules.trains[id];
        let carriages = self.rules.trains.in_play().filter(|(_, it)| it.couples_to.contains(&id));
        let further = carriages.map(|(carriage, _)| self.reach(carriage).all).max().unwrap_or(0);
        let free_stops = match train.stop_length.constant() {
            _ if self.is_express(id) => UNLIMITED,
            Some(length) => {
                if length > 0 {
                    0
                } else {
                    UNLIMITED
                }
            }
            None => {
                let stops_of = |(hex, _)| (0..self.stops(hex).len() as u8).map(move |stop| (hex, stop));
                let is_free = |&stop: &_| train.stop_length.get(*self, &View::stop_scope(id, stop)) <= 0;
                self.rules.hexes.in_play().flat_map(stops_of).filter(is_free).count() as Value
            }
        };
        (self.reach(id).all + further + free_stops).clamp(0, Value::from(u16::MAX)) as usize
    }
}
