//! Running trains: whether routes are legal, and what they earn.

use tinyvec::TinyVec;

use super::judge::{Terms, Test};
use super::{Places, Play};
use crate::board::{Board, Used, opposite};
use crate::formula::{Context, Money, Network, RouteRef, Scope, UNLIMITED, Value, Var};
use crate::ids::*;
use crate::model::{Moment, Per, StopKind};
use crate::refusal::{Breach, Verdict};
use crate::state::{Deed, Trains};
use crate::{Event, Holder, MoveKind, Refusal, Route, Rule, View, Waypoint};

/// What one route earns.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RouteValue {
    /// From its stops.
    pub stops: Money,
    /// The places among its stops, from 0, that a train with a limit of `counted_stops` has left out.
    pub uncounted: Vec<u16>,
    /// From bonuses. One that a network earns goes to the network's first route.
    pub bonuses: Vec<(BonusId, Money)>,
}

impl RouteValue {
    pub fn total(&self) -> Money {
        self.bonuses.iter().fold(self.stops, |total, &(_, amount)| total.saturating_add(amount))
    }
}

impl View<'_> {
    /// What a company's routes would earn, or why they are not legal. It need not be the company's turn.
    #[doc(hidden)]
    pub fn price_routes(&self, company: CompanyId, routes: &[Route]) -> Result<Vec<RouteValue>, Refusal> {
        self.state.fault.take();
        let values = self.check_routes(company, routes).map(|()| self.route_values(company, routes));
        self.state.fault.take().map_or(values, |rule| Err(rule.into())).map_err(|breach| breach.explain(self.rules))
    }

    /// The trains that a company may run now.
    #[doc(hidden)]
    pub fn running_trains(&self, company: CompanyId) -> Vec<TrainId> {
        self.runnable_trains(company).to_vec()
    }

    pub(crate) fn runnable_trains(&self, company: CompanyId) -> Trains {
        let leased = self.rules.settings.leased_train.get(*self, &self.company_scope(company));
        let mut trains = leased.map_or(self.company(company).trains, |train| [train].into_iter().collect());
        for spent in self.state.turn.spent.into_iter().filter(|_| self.operating() == Some(company)) {
            trains.iter().rposition(|&train| train == spent).map(|place| trains.remove(place));
        }
        trains
    }

    pub(super) fn has_run_to_make(&self, company: CompanyId) -> bool {
        !self.runnable_trains(company).is_empty() && self.has_route(company)
    }

    /// How many cities and off-board areas a train can visit, and how many stops of any kind.
    pub(crate) fn reach(&self, id: TrainId) -> (Value, Value) {
        let (train, scope) = (&self.rules.trains[id], Scope::of(Var::Train, id));
        let reach = train.reach.get(*self, &scope);
        (reach, if train.skips_towns { Value::MAX } else { reach.saturating_add(train.extra_towns.get(*self, &scope)) })
    }

    pub(crate) fn most_stops(&self, train: TrainId) -> usize {
        usize::try_from(self.reach(train).1.clamp(0, Value::from(u16::MAX))).unwrap_or(0)
    }

    fn check_routes(&self, company: CompanyId, routes: &[Route]) -> Verdict {
        let mut trains = self.runnable_trains(company);
        let (mut edges, mut links) = (Used::new(self.rules), Vec::new());
        for route in routes {
            let place = trains.iter().position(|&train| train == route.train).ok_or(Rule::NotYourTrain)?;
            trains.swap_remove(place);
            self.check_track(&route.path, &mut edges, &mut links)?;
            self.check_stops(Board::new(*self, company), route.train, &route.path)?;
        }
        Ok(())
    }

    /// Whether track joins each waypoint to the next, using no edge or link that has been used.
    fn check_track(&self, path: &[Waypoint], edges: &mut Used, links: &mut Vec<(HexId, u8)>) -> Verdict {
        let exists = |point: &Waypoint| point.stop.is_none_or(|stop| usize::from(stop) < self.stops(point.hex).len());
        let ends_at_stops = matches!(path, [first, .., last] if first.stop.is_some() && last.stop.is_some());
        Rule::BrokenRoute.unless(ends_at_stops && path.iter().all(exists))?;
        let mut entry = 0;
        for (from, to) in path.iter().zip(&path[1..]) {
            let shape = self.shape(from.hex);
            if let (true, Some(a), Some(b)) = (from.hex == to.hex, from.stop, to.stop) {
                let link = (from.hex, 1 << a | 1 << b);
                Rule::BrokenRoute.unless(shape.links[usize::from(a)] & 1 << b != 0)?;
                Rule::TrackTwice.unless(!links.contains(&link))?;
                links.push(link);
                continue;
            }
            let side = self.rules.map.side_toward(from.hex, to.hex).ok_or(Rule::BrokenRoute)?;
            let ways_out = from.stop.map_or(shape.across[entry], |stop| shape.sides_of[usize::from(stop)]);
            entry = usize::from(opposite(side));
            let arrives = to.stop.is_none_or(|stop| self.shape(to.hex).stops_from[entry] & 1 << stop != 0);
            Rule::BrokenRoute.unless(ways_out & 1 << side != 0 && arrives)?;
            Rule::TrackTwice.unless(edges.take_edge(self.rules, from.hex, side))?;
        }
        Ok(())
    }

    /// The rules about the stops of a path whose track is sound.
    pub(crate) fn check_stops(&self, board: Board, train: TrainId, path: &[Waypoint]) -> Verdict {
        let stops: TinyVec<[(HexId, u8); 16]> =
            path.iter().filter_map(|point| Some((point.hex, point.stop?))).collect();
        let areas = &self.rules.map.areas;
        for (place, &(hex, stop)) in stops.iter().enumerate() {
            let same_place = |&(other, its): &(HexId, u8)| {
                (other, its) == (hex, stop) || areas[hex].is_some() && areas[hex] == areas[other]
            };
            Rule::StopTwice.unless(!stops[..place].iter().any(same_place))?;
            Rule::Blocked.unless(place == 0 || place == stops.len() - 1 || board.can_pass(hex, stop))?;
        }
        let (major, all) = self.reach(train);
        let towns = stops.iter().filter(|&&stop| self.stop_kind(stop) == StopKind::Town).count();
        if (stops.len() - towns) as Value > major {
            return Err(Breach::Limit(Rule::TooLong, major));
        } else if stops.len() as Value > all {
            return Err(Breach::Limit(Rule::TooLong, all));
        }
        Rule::NoStation.unless(stops.iter().any(|&(hex, stop)| board.has_station(hex, stop)))
    }

    pub(crate) fn stop_kind(&self, (hex, stop): (HexId, u8)) -> StopKind {
        self.stops(hex)[usize::from(stop)].kind
    }

    pub(super) fn passes_by(&self, train: TrainId, stop: (HexId, u8)) -> bool {
        self.rules.trains[train].skips_towns && self.stop_kind(stop) == StopKind::Town
    }

    /// Whether a train can have more stops than it counts, towns that it passes aside.
    pub(crate) fn may_leave_out(&self, train: TrainId) -> bool {
        let counts = &self.rules.trains[train].counted_stops;
        counts.constant().is_none_or(|counts| counts < UNLIMITED) && self.stops_counted(train) < self.reach(train).1
    }

    /// The stops that a route's train counts, given [`RouteValue::uncounted`].
    #[doc(hidden)]
    pub fn counted_stops(&self, route: &Route, uncounted: &[u16]) -> impl Iterator<Item = (HexId, u8)> + Clone {
        let stops = route.stops().zip(0..=u16::MAX).filter(|(_, place)| !uncounted.contains(place));
        stops.map(|(stop, _)| stop).filter(|&stop| !self.passes_by(route.train, stop))
    }

    pub(crate) fn stops_value(&self, route: &Route, uncounted: &[u16]) -> Money {
        let once_per_hex = self.rules.settings.one_payment_per_hex.get(*self, &Scope::EMPTY);
        let stops = self.counted_stops(route, uncounted);
        let earlier = stops.clone();
        let paid = stops
            .enumerate()
            .filter(|&(place, (hex, _))| !once_per_hex || earlier.clone().take(place).all(|(other, _)| other != hex));
        paid.map(|(_, (hex, stop))| self.stop_value(&self.stops(hex)[usize::from(stop)], Some(route.train))).sum()
    }

    fn route_values(&self, company: CompanyId, routes: &[Route]) -> Vec<RouteValue> {
        let scope = self.company_scope(company);
        let uncounted: Vec<Places> = routes.iter().map(|route| self.uncounted(company, route)).collect();
        let value = |(index, route): (usize, &Route)| {
            let scope = scope.with(Var::Route, RouteRef(index)).with(Var::Train, route.train);
            let bonuses =
                self.bonuses(Per::Route, &Context::new(*self, &scope, routes).leaving_out(&uncounted)).collect();
            RouteValue {
                stops: self.stops_value(route, &uncounted[index]),
                uncounted: uncounted[index].to_vec(),
                bonuses,
            }
        };
        let mut values: Vec<_> = routes.iter().enumerate().map(value).collect();
        if self.has_network_bonus() {
            let scope_of = |network| scope.with(Var::Network, Network(network));
            let earns = |network| self.bonus_total(Per::Network, &Context::new(*self, &scope_of(network), routes));
            for network in self.best_networks(routes, earns) {
                let first = &mut values[network.trailing_zeros() as usize];
                first.bonuses.extend(self.bonuses(Per::Network, &Context::new(*self, &scope_of(network), routes)));
            }
        }
        values
    }

    pub(crate) fn has_network_bonus(&self) -> bool {
        self.rules.bonuses.in_play().any(|(_, bonus)| bonus.per == Per::Network)
    }

    /// What the route or network of a context earns from bonuses.
    pub(crate) fn bonus_total(&self, per: Per, context: &Context) -> Money {
        self.bonuses(per, context).map(|(_, amount)| amount).fold(0, Money::saturating_add)
    }

    /// What one bonus pays the route or network of a context.
    pub(crate) fn bonus(&self, bonus: BonusId, context: &Context) -> Money {
        let bonus = &self.rules.bonuses[bonus];
        if bonus.when.run(context) != 0 { bonus.amount.run(context) } else { 0 }
    }

    fn bonuses(&self, per: Per, context: &Context) -> impl Iterator<Item = (BonusId, Money)> {
        let bonuses = self.rules.bonuses.in_play().filter(move |(_, bonus)| bonus.per == per);
        bonuses.map(|(id, _)| (id, self.bonus(id, context))).filter(|&(_, amount)| amount != 0)
    }

    /// The part of what routes earn that goes straight to the company.
    fn subsidy(&self, values: &[RouteValue]) -> Money {
        let bonuses = values.iter().flat_map(|value| &value.bonuses).filter(|it| self.rules.bonuses[it.0].subsidy);
        bonuses.map(|&(_, amount)| amount).fold(0, Money::saturating_add).max(0)
    }

    /// What each route earns, if the run is legal and the title does not prohibit it.
    pub(crate) fn judge_run(&self, company: CompanyId, scope: &Scope, routes: &[Route]) -> Verdict<Vec<RouteValue>> {
        self.check_routes(company, routes)?;
        let context = Context::new(*self, scope, routes);
        let mut forbids = self.rules.forbids_on[MoveKind::Run as usize].iter();
        match forbids.find(|&&forbid| self.rules.forbids[forbid].when.run(&context) != 0) {
            Some(&forbid) => Err(Breach::Forbid(forbid)),
            None => Ok(self.route_values(company, routes)),
        }
    }
}

/// What routes earn in all, which may be below 0.
pub(crate) fn total(values: &[RouteValue]) -> Money {
    values.iter().map(RouteValue::total).fold(0, Money::saturating_add)
}

impl Test<'_> {
    pub(super) fn run(&self, company: CompanyId, routes: &[Route]) -> Verdict<Terms> {
        Rule::NothingToRun.unless(!routes.is_empty() || self.view.has_run_to_make(company))?;
        let values = self.view.judge_run(company, self.scope, routes)?;
        let amount = total(&values).saturating_sub(self.view.subsidy(&values)).max(0);
        let deed = (!routes.is_empty()).then(|| Deed { company: Some(company), amount, ..Deed::default() });
        Ok(Terms { routes: values, ..self.terms(0, deed) })
    }
}

impl Play<'_> {
    pub(super) fn run(&mut self, company: CompanyId, routes: &[Route], values: &[RouteValue]) {
        for (route, value) in routes.iter().zip(values) {
            for &(bonus, amount) in &value.bonuses {
                self.log(Event::BonusEarned { bonus, amount });
            }
            self.log(Event::Ran { company, train: route.train, revenue: value.total() });
        }
        self.pay(Holder::Bank, Holder::Company(company), self.view().subsidy(values));
        let turn = &mut self.state.turn;
        turn.revenue = turn.deeds.last().filter(|_| !routes.is_empty()).map_or(0, |run| run.amount);
        (turn.run, turn.shared_out, turn.step_over) = (Some(routes.into()), false, true);
        if !routes.is_empty() {
            self.fire(Moment::TrainsRan, &self.view().scope().with(Var::Revenue, self.state.turn.revenue));
        }
    }
}
