//! Bounds for the formulas that look at a whole run: prohibitions, and bonuses that routes earn together.
//!
//! Routes that answer all their questions alike form a class, and a plan gives each train a class or leaves it idle.
//! The formulas run once for each plan, on the best route of each class. If they ask something new, the classes are
//! split and the plans are made again.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::listing::RouteId;
use super::pricing::RouteRule;
use super::{Budget, Search, any_order};
use crate::eighteen::trains::best_split;
use crate::formula::{Context, Money, Scope, Var};
use crate::ids::*;
use crate::model::Per;
use crate::vocabulary::{MoveKind, Network, Question, Questions, Route, RouteRef, RunInQuestion};

/// The bound of a bonus that asks too much to have one.
const UNBOUNDED: Money = Money::MAX;

/// How many routes the first rounds look at.
const SAMPLE: usize = 8192;

/// Routes of one fleet that give the same answers.
#[derive(Clone, Copy)]
pub(super) struct Class {
    pub(super) fleet: usize,
    pub(super) answers: u64,
    /// Its best route, and what that earns by itself.
    pub(super) best: RouteId,
    pub(super) value: Money,
}

pub(super) struct Classes {
    /// The bits of the questions that tell them apart.
    pub(super) asked: u64,
    pub(super) all: Vec<Class>,
}

pub(super) struct Plan {
    /// The class of each train that runs. Equal ones are next to each other.
    pub(super) classes: Vec<usize>,
    /// The most that its routes can earn together, on top of what each earns by itself.
    pub(super) extra: Money,
    /// The most that it can earn in all.
    pub(super) bound: Money,
    /// What each set of its routes earns if it is a network, where that is all of `extra` and any earns something.
    pub(super) networks: Option<Vec<Money>>,
    pub(super) reads: Reads,
}

/// What formulas have looked at beyond the answers of a class.
#[derive(Clone, Copy, Default)]
pub(super) struct Reads {
    /// The list of routes, so that their order may matter.
    pub(super) order: bool,
    /// Something that differs within a class, and may differ with a route's direction.
    pub(super) details: bool,
}

impl Search<'_> {
    /// The plans that no prohibition rules out, the most promising first.
    pub(super) fn plans(&mut self) -> (Classes, Vec<Plan>) {
        // Most questions come up with a sample of the routes, which is quicker to sort into classes again and again.
        let (mut asked, mut stride) = (0, 1 + self.listing.routes.len() / SAMPLE);
        loop {
            let classes = Classes { asked, all: self.classes(asked, stride) };
            let scope = self.view.company_scope(self.company);
            let mut planner = Planner {
                samples: classes.all.iter().map(|class| self.sample(class)).collect(),
                search: self,
                classes: &classes.all,
                scope,
                asked,
                chosen: Vec::new(),
                run: Vec::new(),
                networks: BTreeMap::new(),
                plans: Vec::new(),
            };
            planner.choose(0, 0);
            let Planner { mut plans, asked: now_asked, .. } = planner;
            let has_seen_all = now_asked == asked && stride == 1;
            if has_seen_all || self.budget.left == 0 {
                self.budget.ran_short |= self.budget.left == 0;
                plans.sort_by_key(|plan| (Reverse(plan.bound), plan.classes.len()));
                return (classes, plans);
            }
            (asked, stride) = (now_asked, if now_asked == asked { 1 } else { stride });
        }
    }

    pub(super) fn sample(&self, class: &Class) -> Route {
        self.listing.route(self.graph, self.listing.fleets[class.fleet].train, class.best)
    }

    /// The classes of each fleet in turn, the best first, from every `stride`th route.
    fn classes(&mut self, asked: u64, stride: usize) -> Vec<Class> {
        let mut classes = Vec::new();
        for (fleet, routes) in self.listing.fleets.iter().map(|fleet| fleet.routes.clone()).enumerate() {
            let mut own: Vec<Class> = Vec::new();
            let mut place = 0;
            for route in routes.step_by(stride).filter(|&route| self.listing.routes[route].priced) {
                let answers = if asked == 0 { 0 } else { self.marks.of(&self.listing, route) & asked };
                let class = Class { fleet, answers, best: route as RouteId, value: self.listing.routes[route].value };
                if own.get(place).is_none_or(|last| last.answers != answers) {
                    place = own.partition_point(|known| known.answers < answers);
                }
                match own.get_mut(place).filter(|known| known.answers == answers) {
                    Some(known) if known.value < class.value => *known = class,
                    Some(_) => {}
                    None => own.insert(place, class),
                }
            }
            own.sort_by_key(|class| Reverse(class.value));
            classes.append(&mut own);
        }
        classes
    }
}

struct Planner<'a, 's> {
    search: &'a mut Search<'s>,
    classes: &'a [Class],
    samples: Vec<Route>,
    scope: Scope,
    asked: u64,
    /// The classes so far, and a route of each.
    chosen: Vec<usize>,
    run: Vec<Route>,
    /// What a network earns, by the answers of its routes taken together.
    networks: BTreeMap<u64, Money>,
    plans: Vec<Plan>,
}

impl Planner<'_, '_> {
    /// Makes every plan that adds classes from `first` on. `taken` trains of that one's fleet have a class already.
    fn choose(&mut self, first: usize, taken: usize) {
        for (class, next) in self.classes[first..].iter().zip(first..) {
            let taken = if class.fleet == self.classes[first].fleet { taken } else { 0 };
            if !self.search.budget.spend(1) {
                break;
            } else if taken < self.search.listing.fleets[class.fleet].count {
                self.chosen.push(next);
                self.run.push(self.samples[next].clone());
                self.choose(next, taken + 1);
                self.chosen.pop();
                self.run.pop();
            }
        }
        let plan = self.plan();
        self.plans.extend(plan);
    }

    fn plan(&mut self) -> Option<Plan> {
        let (mut reads, mut extra, mut networks) = (Reads::default(), None, None);
        let mut run = std::mem::take(&mut self.run);
        any_order(&mut run, 0, &mut |run| {
            if !self.is_banned(run, &mut reads) {
                let (together, table) = self.network_bound(run, &mut reads);
                let spanning = self.spanning_bound(run, &mut reads);
                let bound = together.zip(spanning).map_or(UNBOUNDED, |(a, b)| a.saturating_add(b));
                (extra, networks) = (extra.max(Some(bound)), table);
            }
            !self.search.budget.spend(Budget::FORMULA) || !reads.order
        });
        self.run = run;
        let extra = extra?;
        let bound = self.chosen.iter().map(|&class| self.classes[class].value).fold(extra, Money::saturating_add);
        let networks = networks.filter(|_| !reads.order && !reads.details);
        Some(Plan { classes: self.chosen.clone(), extra, bound, networks, reads })
    }

    /// Runs formulas, and notes what they ask. Their result is given if it holds for all routes of the same classes.
    ///
    /// No stop is left out here: a formula that could tell asks a question that no class answers.
    fn watch<T>(
        &mut self,
        scope: &Scope,
        run: &[Route],
        formulas: impl FnOnce(&Search, &Context) -> T,
    ) -> (Option<T>, Reads) {
        let (search, questions) = (&mut *self.search, Questions::default());
        let run = RunInQuestion { questions: Some(&questions), ..RunInQuestion::proposed(run, &[]) };
        let (result, fault) = search.view.attempt(|view| formulas(search, &view.context(scope, &run)));
        let mut reads = Reads { order: false, details: fault.is_some() };
        let has_sketch = search.express.is_some_and(|it| run.routes.iter().any(|route| route.train == it.train));
        for question in questions.into_inner() {
            search.sketches_fail |= has_sketch && matches!(question, Question::Longer(_));
            match search.marks.bit(search.graph, question) {
                Some(bit) => self.asked |= bit,
                None if question == Question::Routes => reads.order = true,
                None => reads.details = true,
            }
        }
        search.sketches_fail |= has_sketch && reads.details;
        ((!reads.details).then_some(result), reads)
    }

    fn is_banned(&mut self, run: &[Route], reads: &mut Reads) -> bool {
        let (rules, scope) = (self.search.view.rules, self.scope);
        let mut holds = |planner: &mut Self, forbid: ForbidId, scope: &Scope| {
            let (holds, read) = planner.watch(scope, run, |_, context| rules.forbids[forbid].when.run(context) != 0);
            reads.add(read);
            holds == Some(true)
        };
        let scope_of = |place: usize| scope.with(Var::Route, RouteRef(place)).with(Var::Train, run[place].train);
        rules.forbids_on[MoveKind::Run as usize].iter().any(|&forbid| match rules.forbids[forbid].each_route {
            false => holds(self, forbid, &scope),
            true if self.search.spanning.contains(&RouteRule::Forbid(forbid)) => {
                (0..run.len()).any(|place| holds(self, forbid, &scope_of(place)))
            }
            true => false,
        })
    }

    /// The most that the routes could earn as networks if they all met, and what each set of them would earn.
    fn network_bound(&mut self, run: &[Route], reads: &mut Reads) -> (Option<Money>, Option<Vec<Money>>) {
        let view = self.search.view;
        if !view.has_network_bonus() {
            return (Some(0), None);
        }
        self.search.budget.spend(3u64.pow(run.len() as u32));
        let mut table = vec![Some(0)];
        for set in 1..1u32 << run.len() {
            let members = self.chosen.iter().zip(0..).filter(|&(_, bit)| set & 1 << bit != 0);
            let answers = members.fold(0, |answers, (&class, _)| answers | self.classes[class].answers);
            // The routes are in the order of their classes only until a formula has read the list.
            let known = self.networks.get(&answers).copied().filter(|_| !reads.order);
            table.push(known.or_else(|| {
                self.search.budget.spend(Budget::FORMULA);
                let scope = self.scope.with(Var::Network, Network(set));
                let (amount, read) = self.watch(&scope, run, |search, context| {
                    let bonuses = view.rules.bonuses.in_play().filter(|(_, bonus)| bonus.per == Per::Network);
                    bonuses.map(|(bonus, _)| search.bonus(bonus, context)).fold(0, Money::saturating_add)
                });
                reads.add(read);
                self.networks.extend(amount.filter(|_| !reads.order).map(|amount| (answers, amount)));
                amount
            }));
        }
        match table.into_iter().collect::<Option<Vec<_>>>() {
            None => (None, None),
            Some(table) if table.iter().all(|&amount| amount == 0) => (Some(0), None),
            Some(table) => (Some(best_split(run.len(), |set| Some(table[set as usize])).0), Some(table)),
        }
    }

    /// What the routes earn from their own bonuses where those look at the rest of the run.
    fn spanning_bound(&mut self, run: &[Route], reads: &mut Reads) -> Option<Money> {
        let mut total = Some(0);
        for rule in self.search.spanning.clone() {
            let RouteRule::Bonus(bonus) = rule else { continue };
            for (place, route) in run.iter().enumerate() {
                self.search.budget.spend(Budget::FORMULA);
                let scope = self.scope.with(Var::Route, RouteRef(place)).with(Var::Train, route.train);
                let (amount, read) = self.watch(&scope, run, |search, context| search.bonus(bonus, context));
                reads.add(read);
                let amount = amount.map(|amount| if read.order { amount } else { 0 });
                total = total.zip(amount).map(|(total, amount): (Money, _)| total.saturating_add(amount));
            }
        }
        total
    }
}

impl Reads {
    fn add(&mut self, other: Reads) {
        self.order |= other.order;
        self.details |= other.details;
    }
}
