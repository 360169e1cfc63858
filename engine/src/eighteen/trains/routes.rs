//! Running trains, and what their routes earn.

use std::sync::Arc;

use crate::core::Refusal;
use crate::eighteen::breach::{Breach, Verdict};
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::play::Play;
use crate::eighteen::state::{Deed, Trains};
use crate::eighteen::trains::counting::Work;
use crate::eighteen::{Event, Move, Offer, View};
use crate::formula::{Context, Money, Scope, UNLIMITED, Value, Var};
use crate::ids::*;
use crate::model::{Forbid, Moment, Per, StopKind};
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{
    Actor, Bounds, Holder, Looks, MoveKind, Network, Places, Route, RouteRef, Rule, RunInQuestion,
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
        values.map_err(|breach| self.located(company, routes, breach.explain(self.rules)))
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
        let mut trains = self.trains_in_service(company);
        trains.retain(|&train| self.rules.trains[train].couples_to.is_empty());
        trains
    }

    /// The same, with its carriages.
    pub(super) fn trains_in_service(&self, company: CompanyId) -> Trains {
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
        let trains = self.runnable_trains(company);
        let has_local = trains.iter().any(|&train| self.rules.trains[train].local);
        (has_local && self.stations(company).next().is_some()) || (!trains.is_empty() && self.has_route(company))
    }

    /// The one offer that stands for all of a company's runs, if it has any.
    pub(crate) fn run_offer(&self, company: CompanyId) -> Option<Offer> {
        let action = Move::Run { routes: Vec::new() }.by(Actor::Company(company));
        let bounds = || Some(Bounds::Routes { trains: self.runnable_trains(company).to_vec() });
        self.has_run_to_make(company).then(|| Offer { action, bounds: bounds() })
    }

    pub(crate) fn stop_kind(&self, (hex, stop): (HexId, u8)) -> StopKind {
        self.stops(hex)[usize::from(stop)].kind
    }

    /// Whether a train can have more stops than it counts, those that it passes aside.
    pub(crate) fn may_leave_out(&self, train: TrainId) -> bool {
        let counts = &self.rules.trains[train].counted_stops;
        counts.constant().is_none_or(|counts| counts < UNLIMITED)
            && self.stops_counted(train) < self.most_stops(train) as Value
    }

    /// The stops that a company's route counts, given [`RouteValue::uncounted`].
    #[doc(hidden)]
    pub fn counted_stops(
        &self,
        company: Option<CompanyId>,
        route: &Route,
        uncounted: &[u16],
    ) -> impl Iterator<Item = (HexId, u8)> + Clone {
        let stops = route.stops().zip(0..=u16::MAX).filter(|(_, place)| !uncounted.contains(place));
        stops.map(|(stop, _)| stop).filter(move |&stop| !self.passes_by(company, route.train, stop))
    }

    pub(crate) fn stops_value(&self, company: Option<CompanyId>, route: &Route, uncounted: &[u16]) -> Money {
        let once_per_hex = self.rules.settings.one_payment_per_hex.get(*self, &Scope::EMPTY);
        let stops = self.counted_stops(company, route, uncounted);
        let earlier = stops.clone();
        let paid = stops
            .enumerate()
            .filter(|&(place, (hex, _))| !once_per_hex || earlier.clone().take(place).all(|(other, _)| other != hex));
        paid.map(|(_, (hex, stop))| self.stop_value(&self.stops(hex)[usize::from(stop)], Some(route.train))).sum()
    }

    pub(crate) fn has_subsidy(&self) -> bool {
        self.rules.bonuses.in_play().any(|(_, bonus)| bonus.subsidy)
    }

    /// How many routes of a company's run can earn a bonus, unless any number can.
    pub(crate) fn most_routes(&self, bonus: BonusId, scope: &Scope) -> Option<usize> {
        let bonus = &self.rules.bonuses[bonus];
        let most = (bonus.per == Per::Route).then(|| bonus.most_routes.get(*self, scope))?;
        (most < limits::TRAINS as Value).then(|| most.max(0) as usize)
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
        self.keep_best_earners(&mut values);
        for (route, bonuses) in self.network_bonuses() {
            values[route].bonuses.extend(bonuses);
        }
        Ok(values)
    }

    /// The bonuses that not all its routes can earn, each with how many can.
    pub(crate) fn scarce_bonuses(&self) -> impl Iterator<Item = (BonusId, usize)> {
        let all = self.view.rules.bonuses.in_play().map(|(bonus, _)| bonus);
        let limited = all.filter_map(|bonus| Some((bonus, self.view.most_routes(bonus, self.scope)?)));
        limited.filter(|&(_, most)| most < self.routes.len())
    }

    /// Takes each of those away from the routes to which it pays least. A bonus below 0 stays with all.
    fn keep_best_earners(&self, values: &mut [RouteValue]) {
        for (bonus, most) in self.scarce_bonuses() {
            let amount = |value: &RouteValue| value.bonuses.iter().find(|it| it.0 == bonus && it.1 > 0).map(|it| it.1);
            let mut earners: Vec<_> =
                (0..values.len()).filter_map(|route| Some((amount(&values[route])?, route))).collect();
            earners.sort_unstable();
            for &(_, route) in earners.iter().rev().skip(most) {
                values[route].bonuses.retain(|it| it.0 != bonus);
            }
        }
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
        let holds = |forbid: &Forbid, scope: &Scope| forbid.when.run(&self.view.context(scope, &run)) != 0;
        let scope_of =
            |route: usize| mover.with(Var::Route, RouteRef(route)).with(Var::Train, self.routes[route].train);
        let is_broken = |forbid: &Forbid| match forbid.each_route {
            true => (0..self.routes.len()).any(|route| holds(forbid, &scope_of(route))),
            false => holds(forbid, mover),
        };
        let broken = rules.forbids_on[MoveKind::Run as usize].iter().find(|&&it| is_broken(&rules.forbids[it]));
        broken.map_or(Ok(()), |&forbid| Err(Breach::Forbid(forbid)))
    }

    /// What a route earns, its networks aside.
    pub(crate) fn route_value(&self, route: usize) -> RouteValue {
        let uncounted = self.uncounted.get(route).map_or_else(Vec::new, |places| places.to_vec());
        let stops = self.view.stops_value(self.scope.get(Var::Company), &self.routes[route], &uncounted);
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
    pub(crate) fn pay_waiting_subsidy(&mut self, company: CompanyId) {
        let subsidy = std::mem::take(&mut self.state.turn.subsidy);
        self.pay(Holder::Bank, Holder::Company(company), subsidy);
    }

    pub(crate) fn run(&mut self, company: CompanyId, routes: &[Route], values: &[RouteValue]) {
        for (route, value) in routes.iter().zip(values) {
            for &(bonus, amount) in &value.bonuses {
                self.log(Event::BonusEarned { bonus, amount });
            }
            self.log(Event::Ran { company, train: route.train, revenue: value.total() });
        }
        self.state.turn.subsidy = self.state.turn.subsidy.saturating_add(self.view().subsidy(values));
        if !self.rules.settings.subsidy_waits {
            self.pay_waiting_subsidy(company);
        }
        let earned =
            |value: &RouteValue| value.total().saturating_sub(self.view().subsidy(std::slice::from_ref(value)));
        self.state.turn.earned = Some(values.iter().map(earned).collect());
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
