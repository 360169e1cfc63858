//! Running trains: whether routes are legal, and what they earn.

use std::sync::Arc;

use tinyvec::TinyVec;

use crate::core::Refusal;
use crate::eighteen::breach::{Breach, Verdict};
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::play::Play;
use crate::eighteen::state::{Deed, Trains};
use crate::eighteen::track::{Board, Used, opposite};
use crate::eighteen::trains::counting::Work;
use crate::eighteen::{Event, Move, Offer, View};
use crate::formula::{Context, Money, Scope, UNLIMITED, Value, Var};
use crate::ids::*;
use crate::model::{Moment, Per, StopKind};
use crate::vocabulary::{
    Actor, Bounds, Holder, Looks, MoveKind, Network, Places, Route, RouteRef, Rule, RunInQuestion, Waypoint,
};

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
    /// What a company's routes would earn, or why they are not legal. It need not be the company's turn. Routes that
    /// the title prohibits, whichever stops they count, are priced as if it did not: they may be part of a run.
    #[doc(hidden)]
    pub fn price_routes(&self, company: CompanyId, routes: &[Route]) -> Result<Vec<RouteValue>, Refusal> {
        let price = |mover: Option<&Scope>, work: &mut Work| {
            self.verdict_of(|view| {
                view.check_routes(company, routes)?;
                view.count_and_price(company, mover, routes, work)
            })
        };
        let mut work = Work::in_full();
        let values = if routes.iter().any(|route| self.may_leave_out(route.train)) {
            let allowed = price(Some(&self.company_scope(company)), &mut work);
            if allowed.is_ok() || work.has_run_out() { allowed } else { price(None, &mut Work::in_full()) }
        } else {
            price(None, &mut work)
        };
        values.map_err(|breach| breach.explain(self.rules))
    }

    /// Whether routes keep the built-in rules. An exhaustive search is made of this and the next.
    #[doc(hidden)]
    pub fn check_track_and_stops(&self, company: CompanyId, routes: &[Route]) -> Result<(), Refusal> {
        self.verdict_of(|view| view.check_routes(company, routes)).map_err(|breach| breach.explain(self.rules))
    }

    /// What routes that keep them would earn if they left out just these stops, unless the title prohibits that.
    #[doc(hidden)]
    pub fn price_counting(
        &self,
        company: CompanyId,
        routes: &[Route],
        uncounted: &[Vec<u16>],
    ) -> Result<Vec<RouteValue>, Refusal> {
        let scope = self.company_scope(company);
        let uncounted: Vec<Places> = uncounted.iter().map(|places| places.iter().copied().collect()).collect();
        let (scope, uncounted) = (&scope, uncounted.as_slice());
        self.verdict_of(|view| CountedRun { view, scope, mover: Some(scope), routes, uncounted, looks: None }.judge())
            .map_err(|breach| breach.explain(self.rules))
    }

    /// The trains that a company may run now.
    #[doc(hidden)]
    pub fn running_trains(&self, company: CompanyId) -> Vec<TrainId> {
        self.runnable_trains(company).to_vec()
    }

    pub(crate) fn runnable_trains(&self, company: CompanyId) -> Trains {
        let leased = self.rules.settings.leased_train.get(*self, &self.company_scope(company));
        let mut trains = leased.map_or(self.company(company).trains, |train| [train].into_iter().collect());
        for &(_, spent) in self.state.spent.iter().filter(|it| it.0 == company && self.operating() == Some(company)) {
            if let Some(place) = trains.iter().rposition(|&train| train == spent) {
                trains.remove(place);
            }
        }
        trains
    }

    pub(crate) fn has_run_to_make(&self, company: CompanyId) -> bool {
        !self.runnable_trains(company).is_empty() && self.has_route(company)
    }

    /// The one offer that stands for all of a company's runs, if it has any.
    pub(crate) fn run_offer(&self, company: CompanyId) -> Option<Offer> {
        let action = Move::Run { routes: Vec::new() }.by(Actor::Company(company));
        let bounds = || Some(Bounds::Routes { trains: self.runnable_trains(company).to_vec() });
        self.has_run_to_make(company).then(|| Offer { action, bounds: bounds() })
    }

    /// How many cities and off-board areas a train can visit, and how many stops of any kind.
    pub(crate) fn reach(&self, id: TrainId) -> (Value, Value) {
        let (train, scope) = (&self.rules.trains[id], Scope::of(Var::Train, id));
        let reach = train.reach.get(*self, &scope);
        (reach, if train.skips_towns { Value::MAX } else { reach.saturating_add(train.extra_towns.get(*self, &scope)) })
    }

    pub(crate) fn most_stops(&self, train: TrainId) -> usize {
        let most = self.reach(train).1.saturating_add(self.rules.map.free_stops);
        usize::try_from(most.clamp(0, Value::from(u16::MAX))).unwrap_or(0)
    }

    fn check_routes(&self, company: CompanyId, routes: &[Route]) -> Verdict {
        let mut trains = self.runnable_trains(company);
        let group = |route: &Route| self.rules.trains[route.train].track_group;
        let (mut edges, mut links, mut last_group) = (Used::new(self.rules), Vec::new(), None);
        for (index, route) in routes.iter().enumerate() {
            let place = trains.iter().position(|&train| train == route.train).ok_or(Rule::NotYourTrain)?;
            trains.swap_remove(place);
            if self.rules.trains[route.train].attached {
                self.check_attachment(&route.path, routes)?;
                continue;
            }
            if last_group.replace(group(route)).is_some_and(|last| last != group(route)) {
                // Only the track of the earlier routes of its own group is taken.
                (edges, links) = (Used::new(self.rules), Vec::new());
                let takes_track = |earlier: &&Route| group(earlier) == group(route) && earlier.path.len() > 1;
                for earlier in routes[..index].iter().filter(takes_track) {
                    self.check_track(&earlier.path, &mut edges, &mut links)?;
                }
            }
            self.check_track(&route.path, &mut edges, &mut links)?;
            self.check_stops(Board::new(*self, company), route.train, &route.path)?;
        }
        Ok(())
    }

    fn check_attachment(&self, path: &[Waypoint], routes: &[Route]) -> Verdict {
        let &[point @ Waypoint { hex, stop: Some(stop) }] = path else { return Err(Rule::NotAttached.into()) };
        let is_major = self.stops(hex).get(usize::from(stop)).is_some_and(|it| it.kind != StopKind::Town);
        let visits = |route: &Route| !self.rules.trains[route.train].attached && route.path.contains(&point);
        Rule::NotAttached.unless(is_major && routes.iter().any(visits))
    }

    /// Whether track joins each waypoint to the next, using no edge or link that has been used.
    fn check_track(&self, path: &[Waypoint], edges: &mut Used, links: &mut Vec<(HexId, u16)>) -> Verdict {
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
            Rule::TrackTwice.unless(edges.take_lane(self.rules, from.hex, side, || self.is_double(from.hex, side)))?;
            if self.is_double(from.hex, side) {
                self.take_branch(*from, side, links)?;
                self.take_branch(*to, opposite(side), links)?;
            }
        }
        Ok(())
    }

    /// Where two lanes fork, the branch to a stop has only one. It is noted among the links, by its stop and its side.
    fn take_branch(&self, point: Waypoint, side: u8, links: &mut Vec<(HexId, u16)>) -> Verdict {
        let Some(stop) = point.stop.filter(|_| self.shape(point.hex).forks_at(side)) else { return Ok(()) };
        let branch = (point.hex, 1 << stop | 0x100 << side);
        Rule::TrackTwice.unless(!links.contains(&branch))?;
        links.push(branch);
        Ok(())
    }

    /// The rules about the stops of a path whose track is sound.
    pub(crate) fn check_stops(&self, board: Board, train: TrainId, path: &[Waypoint]) -> Verdict {
        let stops: TinyVec<[(HexId, u8); 16]> =
            path.iter().filter_map(|point| Some((point.hex, point.stop?))).collect();
        let areas = &self.rules.map.areas;
        for (place, &(hex, stop)) in stops.iter().enumerate() {
            let same_place = |&(other, its): &(HexId, u8)| {
                let same_area = areas[hex].is_some() && areas[hex] == areas[other];
                same_area || (other, its) == (hex, stop)
            };
            Rule::StopTwice.unless(!stops[..place].iter().any(same_place))?;
            Rule::Blocked.unless(place == 0 || place == stops.len() - 1 || board.can_pass(hex, stop))?;
        }
        let (major, all) = self.reach(train);
        let in_reach = || stops.iter().filter(|&&(hex, _)| !self.rules.hexes[hex].free_stop);
        let (length, towns) =
            (in_reach().count(), in_reach().filter(|&&it| self.stop_kind(it) == StopKind::Town).count());
        if (length - towns) as Value > major {
            return Err(Breach::Limit(Rule::TooLong, major));
        } else if length as Value > all {
            return Err(Breach::Limit(Rule::TooLong, all));
        }
        Rule::NoStation.unless(stops.iter().any(|&(hex, stop)| board.has_station(hex, stop)))
    }

    pub(crate) fn stop_kind(&self, (hex, stop): (HexId, u8)) -> StopKind {
        self.stops(hex)[usize::from(stop)].kind
    }

    pub(crate) fn passes_by(&self, train: TrainId, stop: (HexId, u8)) -> bool {
        self.rules.trains[train].skips_towns && self.stop_kind(stop) == StopKind::Town
    }

    /// Whether a train can have more stops than it counts, towns that it passes aside.
    pub(crate) fn may_leave_out(&self, train: TrainId) -> bool {
        let counts = &self.rules.trains[train].counted_stops;
        counts.constant().is_none_or(|counts| counts < UNLIMITED)
            && self.stops_counted(train) < self.reach(train).1.saturating_add(self.rules.map.free_stops)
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

    pub(crate) fn has_subsidy(&self) -> bool {
        self.rules.bonuses.in_play().any(|(_, bonus)| bonus.subsidy)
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

    /// What routes earn in all, subsidies included. It may be below 0, but a subsidy is paid whatever the rest earns.
    #[doc(hidden)]
    pub fn earnings(&self, values: &[RouteValue]) -> Money {
        match self.subsidy(values) {
            0 => total(values),
            subsidy => total(values).max(subsidy),
        }
    }

    /// What each route earns, if the run is legal and the title does not prohibit it.
    pub(crate) fn judge_run(
        &self,
        company: CompanyId,
        scope: &Scope,
        routes: &[Route],
        work: &mut Work,
    ) -> Verdict<Vec<RouteValue>> {
        self.check_routes(company, routes)?;
        self.count_and_price(company, Some(scope), routes, work)
    }
}

/// The sum of what routes earn, which may be below 0.
fn total(values: &[RouteValue]) -> Money {
    values.iter().map(RouteValue::total).fold(0, Money::saturating_add)
}

/// Legal routes, with the stops that each leaves out.
#[derive(Clone, Copy)]
pub(crate) struct CountedRun<'a> {
    pub(crate) view: View<'a>,
    /// The variables of bonuses.
    pub(crate) scope: &'a Scope,
    /// The variables of prohibitions, if those are to be tested.
    pub(crate) mover: Option<&'a Scope>,
    pub(crate) routes: &'a [Route],
    pub(crate) uncounted: &'a [Places],
    pub(crate) looks: Option<&'a Looks>,
}

impl<'a> CountedRun<'a> {
    /// The same routes under another counting, noting what formulas see of it.
    pub(crate) fn counting(self, uncounted: &'a [Places], looks: &'a Looks) -> Self {
        CountedRun { uncounted, looks: Some(looks), ..self }
    }

    /// What each route earns, unless the title prohibits the run.
    pub(crate) fn judge(&self) -> Verdict<Vec<RouteValue>> {
        self.test_prohibitions()?;
        let mut values: Vec<_> = (0..self.routes.len()).map(|route| self.route_value(route)).collect();
        for (route, bonuses) in self.network_bonuses() {
            values[route].bonuses.extend(bonuses);
        }
        Ok(values)
    }

    /// About how many steps that takes.
    pub(crate) fn steps(&self) -> u64 {
        let routes = self.routes.len() as u32;
        let networks = if self.view.has_network_bonus() { (Work::FORMULAS << routes) + 3u64.pow(routes) } else { 0 };
        networks + self.routes.iter().map(|route| route.path.len() as u64).sum::<u64>()
    }

    pub(crate) fn test_prohibitions(&self) -> Verdict {
        let Some(mover) = self.mover else { return Ok(()) };
        let (rules, run) = (self.view.rules, self.whole_run());
        let context = self.view.context(mover, &run);
        let mut forbids = rules.forbids_on[MoveKind::Run as usize].iter();
        let broken = forbids.find(|&&forbid| rules.forbids[forbid].when.run(&context) != 0);
        broken.map_or(Ok(()), |&forbid| Err(Breach::Forbid(forbid)))
    }

    /// What a route earns, its networks aside.
    pub(crate) fn route_value(&self, route: usize) -> RouteValue {
        let uncounted = self.uncounted.get(route).map_or_else(Vec::new, |places| places.to_vec());
        let stops = self.view.stops_value(&self.routes[route], &uncounted);
        RouteValue { stops, uncounted, bonuses: self.route_bonuses(route) }
    }

    pub(crate) fn route_bonuses(&self, route: usize) -> Vec<(BonusId, Money)> {
        let scope = self.scope.with(Var::Route, RouteRef(route)).with(Var::Train, self.routes[route].train);
        self.view.bonuses(Per::Route, &self.view.context(&scope, &self.in_question())).collect()
    }

    /// The first route of each network, with the bonuses that the network earns.
    pub(crate) fn network_bonuses(&self) -> Vec<(usize, Vec<(BonusId, Money)>)> {
        let view = self.view;
        if !view.has_network_bonus() {
            return Vec::new();
        }
        let run = self.whole_run();
        let scope_of = |network| self.scope.with(Var::Network, Network(network));
        let earns = |network| view.bonus_total(Per::Network, &view.context(&scope_of(network), &run));
        let bonuses = |network| view.bonuses(Per::Network, &view.context(&scope_of(network), &run)).collect();
        let networks = view.best_networks(self.routes, earns);
        networks.into_iter().map(|network| (network.trailing_zeros() as usize, bonuses(network))).collect()
    }

    /// The run as formulas are asked about it.
    fn in_question(&self) -> RunInQuestion<'a> {
        RunInQuestion { looks: self.looks, ..RunInQuestion::proposed(self.routes, self.uncounted) }
    }

    /// The same for a formula that is about no one route. In a save of format 1 that works out its own counting.
    fn whole_run(&self) -> RunInQuestion<'a> {
        if self.view.state.follows_format_1 { RunInQuestion::made(self.routes) } else { self.in_question() }
    }

    /// The result of `work` on this run, unless a formula fails on the way to it.
    pub(crate) fn verdict_of<T>(&self, work: impl FnOnce(CountedRun) -> Verdict<T>) -> Verdict<T> {
        self.view.verdict_of(|view| work(CountedRun { view, ..*self }))
    }
}

impl Test<'_> {
    pub(crate) fn run(&self, company: CompanyId, routes: &[Route]) -> Verdict<Terms> {
        Rule::NothingToRun.unless(!routes.is_empty() || self.view.has_run_to_make(company))?;
        let values = self.view.judge_run(company, self.scope, routes, &mut Work::in_full())?;
        let amount = total(&values).saturating_sub(self.view.subsidy(&values)).max(0);
        let deed = (!routes.is_empty()).then(|| Deed { company: Some(company), amount, ..Deed::default() });
        Ok(Terms { routes: values, ..self.terms(0, deed) })
    }
}

impl Play<'_> {
    pub(crate) fn run(&mut self, company: CompanyId, routes: &[Route], values: &[RouteValue]) {
        for (route, value) in routes.iter().zip(values) {
            for &(bonus, amount) in &value.bonuses {
                self.log(Event::BonusEarned { bonus, amount });
            }
            self.log(Event::Ran { company, train: route.train, revenue: value.total() });
        }
        self.pay(Holder::Bank, Holder::Company(company), self.view().subsidy(values));
        let leaves_out = values.iter().any(|value| !value.uncounted.is_empty());
        let uncounted: Option<Arc<[Places]>> =
            leaves_out.then(|| values.iter().map(|value| value.uncounted.iter().copied().collect()).collect());
        self.state.last_uncounted.clone_from(&uncounted);
        let turn = &mut self.state.turn;
        turn.uncounted = uncounted;
        turn.revenue = turn.deeds.last().filter(|_| !routes.is_empty()).map_or(0, |run| run.amount);
        (turn.run, turn.shared_out, turn.step_over) = (Some(routes.into()), false, true);
        if !routes.is_empty() {
            self.fire(Moment::TrainsRan, &self.view().scope().with(Var::Revenue, self.state.turn.revenue));
        }
    }
}
