//! What each route earns by itself.
//!
//! For each bonus, and each prohibition of single routes, a tree grows of the questions that its formulas ask, with what it pays at the leaves. The formulas
//! run only for a route that gives answers that no earlier route gave.

use std::cmp::Reverse;

use super::listing::{NO_STOP, RouteId};
use super::{Budget, Search};
use crate::eighteen::trains::counting::{Choice, Work, explore};
use crate::formula::{Money, Var};
use crate::ids::*;
use crate::model::Per;
use crate::vocabulary::{Asked, Looks, MoveKind, Places, Question, Questions, Route, RouteRef, RunInQuestion};

/// The steps that it costs to price a route whose train chooses its stops, unless there are many ways to try.
const CHOOSY: u64 = 8 * Budget::FORMULA;

/// A fork names the first of its branches, which lie side by side.
#[derive(Clone, Copy)]
enum Node {
    Unexplored,
    Pays(Money),
    /// It is prohibited or a formula fails, so the judge would refuse the route.
    Fails,
    /// The formulas ask too much for their result to hold for another route.
    EachTime,
    /// No, then yes.
    Mark {
        bit: u64,
        branches: u32,
    },
    /// One branch for no counted stop, then one for each stop.
    End {
        last: bool,
        branches: u32,
    },
}

/// A rule of the title's that is about one route.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RouteRule {
    Bonus(BonusId),
    Forbid(ForbidId),
}

struct Tree {
    rule: RouteRule,
    nodes: Vec<Node>,
}

/// A route in one direction, as the trees see it.
#[derive(Clone, Copy, PartialEq)]
struct Answers {
    marks: u64,
    counted_ends: [u16; 2],
}

/// What bonuses have looked at: something that depends on a route's direction, and something beyond its answers.
#[derive(Default)]
struct Reads {
    direction: bool,
    details: bool,
}

impl Answers {
    fn hash(self) -> usize {
        let key = self.marks.rotate_left(32) ^ u64::from(self.counted_ends[0]) << 16 ^ u64::from(self.counted_ends[1]);
        (key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 51) as usize
    }

    /// The branch that the route takes at a fork.
    #[inline]
    fn branch(self, node: Node) -> Option<usize> {
        match node {
            Node::Mark { bit, branches } => Some(branches as usize + usize::from(self.marks & bit != 0)),
            Node::End { last, branches } => {
                let stop = self.counted_ends[usize::from(last)];
                Some(branches as usize + if stop == NO_STOP { 0 } else { usize::from(stop) + 1 })
            }
            _ => None,
        }
    }
}

impl<'s> Search<'s> {
    /// Adds bonuses to the value of each listed route, and turns it the way that earns more.
    pub(super) fn price(&mut self) {
        for fleet in 0..self.listing.fleets.len() {
            let train = self.listing.fleets[fleet].train;
            if self.view.may_leave_out(train) {
                self.estimate_choosy(fleet);
                continue;
            }
            let is_perk =
                |rule: &RouteRule| self.perks.iter().any(|perk| perk.bonus.map(RouteRule::Bonus) == Some(*rule));
            let rules = self.route_rules().filter(|rule| !is_perk(rule)).collect();
            self.run_rules(fleet, rules, |search, route, [forward, backward]| {
                let listed = &search.listing.routes[route];
                let earns = |bonuses: Option<Money>, reversed| {
                    let turned =
                        || search.view.stops_value(Some(search.company), &search.directed(train, route, reversed), &[]);
                    Some(bonuses?.saturating_add(if listed.uneven { turned() } else { listed.value }))
                };
                let (forward, backward) = (earns(forward, false), earns(backward, true));
                let listed = &mut search.listing.routes[route];
                (listed.priced, listed.reversed) = (forward.is_some() || backward.is_some(), backward > forward);
                listed.value = forward.max(backward).unwrap_or(0);
            });
            for perk in 0..self.perks.len() {
                let Some(bonus) = self.perks[perk].bonus.filter(|_| self.perks[perk].count > 0) else { continue };
                self.run_rules(fleet, vec![RouteRule::Bonus(bonus)], |search, route, [forward, backward]| {
                    let is_exact = forward == backward && forward >= Some(0);
                    search.overrates.set(search.overrates.get() || !is_exact);
                    search.perks[perk].pays[route] = forward.max(backward).unwrap_or(0).max(0);
                });
            }
        }
        self.perks.retain(|perk| perk.bonus.is_none() || perk.pays.iter().any(|&pays| pays > 0));
    }

    pub(super) fn route_rules(&self) -> impl Iterator<Item = RouteRule> + use<'s> {
        let rules = self.view.rules;
        let forbids = rules.forbids_on[MoveKind::Run as usize].iter().filter(|&&it| rules.forbids[it].each_route);
        let bonuses = rules.bonuses.in_play().filter(|(_, bonus)| bonus.per == Per::Route);
        forbids.map(|&forbid| RouteRule::Forbid(forbid)).chain(bonuses.map(|(bonus, _)| RouteRule::Bonus(bonus)))
    }

    /// Shows `note` each route of a fleet, with what some rules give it forward and backward.
    fn run_rules(&mut self, fleet: usize, rules: Vec<RouteRule>, note: impl Fn(&mut Self, usize, [Option<Money>; 2])) {
        let (train, routes) = (self.listing.fleets[fleet].train, self.listing.fleets[fleet].routes.clone());
        let mut trees: Vec<_> = rules.into_iter().map(|rule| Tree { rule, nodes: vec![Node::Unexplored] }).collect();
        // What the rules gave for recent answers. On a large map most routes find theirs here.
        let mut recent = vec![None; (routes.len() / 16).next_power_of_two().min(1 << 13)];
        let mut is_first = true;
        for route in routes {
            if self.listing.routes[route].is_partial {
                continue;
            }
            let answers = self.answers(route, false);
            let slot = answers.hash() & (recent.len() - 1);
            let amounts = match recent[slot] {
                Some((known, bits, amounts)) if (known, bits) == (answers, self.marks.count()) => amounts,
                _ => {
                    let (bits, mut reads) = (self.marks.count(), Reads::default());
                    let forward = self.bonuses(&mut trees, train, route, false, &mut reads);
                    let backward = if reads.direction {
                        self.bonuses(&mut trees, train, route, true, &mut reads)
                    } else {
                        forward
                    };
                    recent[slot] = (!reads.details).then_some((answers, bits, [forward, backward]));
                    [forward, backward]
                }
            };
            note(self, route, amounts);
            if std::mem::take(&mut is_first) {
                trees.retain(|tree| !matches!(tree.nodes[0], Node::Pays(0)));
            }
        }
    }

    /// Prices a route whose train chooses the stops that it counts. No other route stands for it.
    pub(super) fn price_choosy(&mut self, train: TrainId, route: usize) {
        // Its value has even the bonuses that only some routes can earn.
        self.overrates.set(self.overrates.get() || self.perks.iter().any(|perk| perk.bonus.is_some()));
        let mut has_direction = self.listing.routes[route].uneven;
        let mut best = None;
        for reversed in [false, true] {
            if reversed && !has_direction {
                break;
            }
            let had_steps = self.budget.spend(CHOOSY);
            if !had_steps {
                break;
            }
            // One route must not take the steps of all those after it.
            let rest = if self.listing.routes[route].is_estimate { 0 } else { self.listing.routes.len() - route };
            let for_the_rest = CHOOSY * rest as u64;
            let mut work = Work::of(self.budget.left.saturating_sub(for_the_rest).max(10 * CHOOSY));
            let run = [self.directed(train, route, reversed)];
            let value = self.best_counting(&run, &mut work, &mut has_direction);
            self.budget.spend(work.spent().saturating_sub(CHOOSY));
            // The best so far is still a fair guess, unless the judge could not price the route either.
            self.budget.ran_short |= work.has_run_out();
            best = best.max(value.filter(|_| !work.is_hopeless()).map(|value| (value, Reverse(reversed))));
        }
        let listed = &mut self.listing.routes[route];
        (listed.value, Reverse(listed.reversed)) = best.unwrap_or_default();
        (listed.priced, listed.is_estimate) = (best.is_some(), false);
    }

    /// The most that a route earns by itself with any stops counted, unless a formula fails with all of them.
    fn best_counting(&mut self, run: &[Route; 1], work: &mut Work, has_direction: &mut bool) -> Option<Money> {
        let view = self.view;
        let choice = Choice::new(view, self.company, run, 0);
        let mut best = None;
        // `work` remembers if it runs out.
        let _ = explore(choice.as_slice(), &mut [Places::new()], true, work, |trial| {
            let mut total =
                Some(if choice.is_some() { trial.stops } else { view.stops_value(Some(self.company), &run[0], &[]) });
            for rule in self.route_rules() {
                let (amount, questions) = self.watch_rule(rule, run, trial.uncounted, Some(trial.looks));
                *has_direction |= questions.contains(&Question::Anything);
                total = total.zip(amount).map(|(total, amount)| total.saturating_add(amount));
            }
            best = best.max(total);
        });
        best
    }

    /// What a rule pays a route by itself, unless it prohibits the route or its formulas fail, and what they ask.
    pub(super) fn watch_rule(
        &mut self,
        rule: RouteRule,
        run: &[Route; 1],
        uncounted: &[Places],
        looks: Option<&Looks>,
    ) -> (Option<Money>, Asked) {
        let scope = self.view.company_scope(self.company).with(Var::Route, RouteRef(0)).with(Var::Train, run[0].train);
        let questions = Questions::default();
        let run = RunInQuestion { looks, questions: Some(&questions), ..RunInQuestion::proposed(run, uncounted) };
        let (amount, fault) = self.view.attempt(|view| {
            let context = view.context(&scope, &run);
            match rule {
                RouteRule::Bonus(bonus) => Some(self.bonus(bonus, &context)),
                RouteRule::Forbid(forbid) => (view.rules.forbids[forbid].when.run(&context) == 0).then_some(0),
            }
        });
        let mut amount = amount.filter(|_| fault.is_none());
        let questions = questions.into_inner();
        if questions.contains(&Question::Routes) {
            // From there on it depends on the other routes, so it is left to the plans.
            amount = Some(0);
            if !self.spanning.contains(&rule) {
                self.spanning.push(rule);
            }
        }
        (amount, questions)
    }

    /// What the bonuses pay a route in one direction, if that can be worked out.
    fn bonuses(
        &mut self,
        trees: &mut [Tree],
        train: TrainId,
        route: usize,
        reversed: bool,
        reads: &mut Reads,
    ) -> Option<Money> {
        let (mut total, mut answers) = (Some(0), self.answers(route, reversed));
        for tree in trees {
            let mut node = tree.nodes[0];
            while let Some(branch) = answers.branch(node) {
                reads.direction |= matches!(node, Node::End { .. });
                node = tree.nodes[branch];
            }
            let amount = match node {
                Node::Pays(amount) => Some(amount),
                Node::Fails => None,
                _ => {
                    let amount = self.explore(tree, train, route, reversed, reads);
                    answers = self.answers(route, reversed);
                    amount
                }
            };
            total = total.zip(amount).map(|(total, amount): (Money, _)| total.saturating_add(amount));
        }
        total
    }

    #[inline]
    fn answers(&mut self, route: usize, reversed: bool) -> Answers {
        let [first, last] = self.listing.routes[route].counted_ends;
        let counted_ends = if reversed { [last, first] } else { [first, last] };
        Answers { marks: self.marks.of(&self.listing, route), counted_ends }
    }

    fn directed(&self, train: TrainId, route: usize, reversed: bool) -> Route {
        let mut route = self.listing.route(self.graph, train, route as RouteId);
        if reversed {
            route.path.reverse();
        }
        route
    }

    /// Runs a rule's formulas for a route, and adds what they asked and gave to its tree.
    #[cold]
    fn explore(
        &mut self,
        tree: &mut Tree,
        train: TrainId,
        route: usize,
        reversed: bool,
        reads: &mut Reads,
    ) -> Option<Money> {
        if !self.budget.spend(Budget::FORMULA) {
            return None;
        }
        let (amount, questions) = self.watch_rule(tree.rule, &[self.directed(train, route, reversed)], &[], None);
        let (mut at, is_sketch) = (0, self.express.is_some_and(|express| express.train == train));
        for question in questions.into_iter().take_while(|&question| question != Question::Routes) {
            self.sketches_fail |= is_sketch && matches!(question, Question::Longer(_));
            let branches = tree.nodes.len() as u32;
            let (fork, width) = match (question, self.marks.bit(self.graph, question)) {
                (_, Some(0)) => continue,
                (_, Some(bit)) => (Node::Mark { bit, branches }, 2),
                (Question::FirstStop | Question::LastStop, _) => {
                    reads.direction = true;
                    (Node::End { last: question == Question::LastStop, branches }, self.graph.stops.len() + 1)
                }
                _ => {
                    self.sketches_fail |= is_sketch;
                    (tree.nodes[at], *reads) = (Node::EachTime, Reads { direction: true, details: true });
                    return amount;
                }
            };
            if matches!(tree.nodes[at], Node::Unexplored) {
                self.budget.spend(width as u64);
                tree.nodes[at] = fork;
                tree.nodes.resize(tree.nodes.len() + width, Node::Unexplored);
            }
            at = self.answers(route, reversed).branch(tree.nodes[at]).unwrap_or(at);
        }
        tree.nodes[at] = amount.map_or(Node::Fails, Node::Pays);
        amount
    }
}
