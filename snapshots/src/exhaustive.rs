//! The best run, found by trying every run with every choice of counted stops. It is the measure of the engine's search
//! and of its judge, and shares no code with either's way of choosing.

use railspec_engine::formula::{Money, Scope, Var};
use railspec_engine::model::StopKind;
use railspec_engine::{CompanyId, Onward, Route, RouteValue, Rule, TrainId, View, Walk, Waypoint};

/// The most that a company can run for, unless finding that takes more than `tries` tries.
pub fn best_revenue(view: View, company: CompanyId, trains: &[TrainId], tries: u64) -> Option<Money> {
    let mut best = 0;
    every_run(view, company, trains, tries, &mut |_, earned| best = best.max(earned.unwrap_or(0))).then_some(best)
}

/// Shows `visit` every run that the built-in rules allow, in every order and direction, with the most that it earns
/// under any counting that the title allows. False if that takes more than `tries` tries.
pub fn every_run(view: View, company: CompanyId, trains: &[TrainId], tries: u64, visit: Visitor) -> bool {
    let mut search = Exhaustive { view, company, tries_left: tries, routes: Vec::new() };
    for (train, _) in view.rules().trains.iter().filter(|(train, _)| trains.contains(train)) {
        search.list(train);
    }
    search.extend(&mut Vec::new(), visit);
    search.tries_left > 0
}

type Visitor<'a> = &'a mut dyn FnMut(&[Route], Option<Money>);

/// What a company gets for a run: its subsidies, and the rest unless that is below 0.
pub fn takings(view: View, values: &[RouteValue]) -> Money {
    let bonuses = values.iter().flat_map(|value| &value.bonuses);
    let subsidies = bonuses.filter(|(bonus, _)| view.rules().bonuses[*bonus].subsidy);
    let subsidy = subsidies.map(|(_, amount)| amount).sum::<Money>().max(0);
    subsidy + (values.iter().map(RouteValue::total).sum::<Money>() - subsidy).max(0)
}

/// Every set of places that a route may leave out: its train counts as many stops as it can, one with a station.
pub fn countings(view: View, company: CompanyId, route: &Route) -> Vec<Vec<u16>> {
    let train = &view.rules().trains[route.train];
    let counts = train.counted_stops.get(view, &Scope::of(Var::Train, route.train)).max(1) as usize;
    let is_passed = |(hex, stop): (_, u8)| {
        let scope = Scope::of(Var::Train, route.train).with(Var::Company, company).with(Var::Hex, hex);
        let is_town = view.stops(hex)[usize::from(stop)].kind == StopKind::Town;
        (train.skips_towns && is_town) || !train.calls_at.get(view, &scope.with(Var::City, i64::from(stop) + 1))
    };
    let stops: Vec<_> = route.stops().zip(0..).filter(|&(stop, _)| !is_passed(stop)).collect();
    if stops.len() <= counts || train.attached {
        return vec![Vec::new()];
    }
    let sets = (0..1u32 << stops.len()).filter(|set| set.count_ones() as usize == counts);
    let members = |set: u32| stops.iter().zip(0..).filter(move |(_, bit)| set & 1 << bit != 0).map(|(stop, _)| *stop);
    let has_station = |set| members(set).any(|(stop, _)| view.stations(company).any(|station| station == stop));
    let allowed = sets.filter(|&set| has_station(set) || !has_station(u32::MAX));
    allowed.map(|set| members(!set).map(|(_, place)| place).collect()).collect()
}

struct Exhaustive<'a> {
    view: View<'a>,
    company: CompanyId,
    tries_left: u64,
    /// Every legal route, in both directions.
    routes: Vec<Route>,
}

impl Exhaustive<'_> {
    fn may_try(&mut self) -> bool {
        self.tries_left = self.tries_left.saturating_sub(1);
        self.tries_left > 0
    }

    fn list(&mut self, train: TrainId) {
        let view = self.view;
        for (hex, _) in view.rules().hexes.in_play() {
            for stop in 0..view.stops(hex).len() as u8 {
                let standing = Route { train, path: vec![Waypoint { hex, stop: Some(stop) }] };
                let is_attached = view.rules().trains[train].attached;
                if is_attached || view.check_track_and_stops(self.company, std::slice::from_ref(&standing)).is_ok() {
                    self.routes.push(standing);
                }
                Walk::new(view, u32::MAX).from(hex, stop, &mut |path| {
                    let route = Route { train, path: path.to_vec() };
                    match view.check_track_and_stops(self.company, std::slice::from_ref(&route)) {
                        _ if !self.may_try() => return Onward::Finish,
                        Ok(()) => self.routes.push(route),
                        Err(refusal)
                            if [Rule::NoStation, Rule::PassedEnd].map(Rule::word).contains(&&*refusal.code) => {}
                        Err(_) => return Onward::TurnBack,
                    }
                    Onward::Extend
                });
            }
        }
    }

    /// Tries a run, and each that has further routes after its own.
    fn extend(&mut self, run: &mut Vec<Route>, visit: Visitor) {
        match self.view.check_track_and_stops(self.company, run) {
            Ok(()) => {
                let earned = self.best_counting(run, &mut Vec::new());
                visit(run, earned);
            }
            // The route that it is attached to may come later.
            Err(refusal) if refusal.code == Rule::NotAttached.word() => {}
            Err(_) => return,
        }
        if run.len() < self.view.trains(self.company).len().max(1) {
            for next in 0..self.routes.len() {
                if !self.may_try() {
                    return;
                }
                run.push(self.routes[next].clone());
                self.extend(run, visit);
                run.pop();
            }
        }
    }

    /// The most that a run earns, given the stops that its first few routes leave out.
    fn best_counting(&mut self, run: &[Route], uncounted: &mut Vec<Vec<u16>>) -> Option<Money> {
        let Some(route) = run.get(uncounted.len()) else {
            return self
                .view
                .price_counting(self.company, run, uncounted)
                .ok()
                .map(|values| takings(self.view, &values));
        };
        let countings = countings(self.view, self.company, route);
        self.tries_left = self.tries_left.saturating_sub(countings.len() as u64 - 1);
        let mut best = None;
        for places in countings {
            uncounted.push(places);
            best = best.max(self.best_counting(run, uncounted));
            uncounted.pop();
        }
        best
    }
}
