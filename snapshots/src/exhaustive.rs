//! The best run, found by trying every run. It is the measure of the engine's search, and shares no code with it.

use railspec_engine::formula::Money;
use railspec_engine::{Actor, CompanyId, Move, Onward, Route, RouteValue, Rule, TrainId, View, Walk};

/// The most that the operating company can run for, unless finding that takes more than `tries` tries.
pub fn best_revenue(view: View, company: CompanyId, trains: &[TrainId], tries: u64) -> Option<Money> {
    let mut search = Exhaustive { view, company, tries_left: tries, routes: Vec::new(), best: 0 };
    for (train, _) in view.rules().trains.iter().filter(|(train, _)| trains.contains(train)) {
        search.list(train);
    }
    search.extend(&mut Vec::new());
    (search.tries_left > 0).then_some(search.best)
}

struct Exhaustive<'a> {
    view: View<'a>,
    company: CompanyId,
    tries_left: u64,
    /// Every legal route, in both directions.
    routes: Vec<Route>,
    best: Money,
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
                Walk::new(view, u32::MAX).from(hex, stop, &mut |path| {
                    let route = Route { train, path: path.to_vec() };
                    match view.price_routes(self.company, std::slice::from_ref(&route)) {
                        _ if !self.may_try() => return Onward::Finish,
                        Ok(_) => self.routes.push(route),
                        Err(refusal) if refusal.code == Rule::BadArithmetic.word() => self.routes.push(route),
                        Err(refusal) if refusal.code == Rule::NoStation.word() => {}
                        Err(_) => return Onward::TurnBack,
                    }
                    Onward::Extend
                });
            }
        }
    }

    /// Tries a run, and each that has further routes after its own.
    fn extend(&mut self, run: &mut Vec<Route>) {
        let revenue = match self.view.price_routes(self.company, run) {
            Ok(values) => values.iter().map(RouteValue::total).sum(),
            Err(refusal) if refusal.code == Rule::BadArithmetic.word() => 0,
            Err(_) => return,
        };
        let action = || Move::Run { routes: run.clone() }.by(Actor::Company(self.company));
        if revenue > self.best && self.view.check(&action()).is_ok() {
            self.best = revenue;
        }
        if run.len() < self.view.trains(self.company).len().max(1) {
            for next in 0..self.routes.len() {
                if !self.may_try() {
                    return;
                }
                run.push(self.routes[next].clone());
                self.extend(run);
                run.pop();
            }
        }
    }
}
