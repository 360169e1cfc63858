//! What each route earns by itself.
//!
//! For each bonus a tree grows of the questions that its formulas ask, with what it pays at the leaves. The formulas
//! run only for a route that gives answers that no earlier route gave.

use std::cmp::Reverse;

use super::listing::{NO_STOP, RouteId};
use super::{Budget, Search};
use crate::eighteen::trains::counting::{Choice, Work, explore};
use crate::formula::{Money, Var};
use crate::ids::*;
use crate::model::Per;
use crate::vocabulary::{Asked, Looks, Places, Question, Questions, Route, RouteRef, RunInQuestion};

/// The steps that it costs to price a route whose train chooses its stops, unless there are many ways to try.
const CHOOSY: u64 = 8 * Budget::FORMULA;

/// A fork names the first of its branches, which lie side by side.
#[derive(Clone, Copy)]
enum Node {
    Unexplored,
    Pays(Money),
    /// A formula fails, so the judge would refuse the route.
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

struct Tree {
    bonus: BonusId,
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

impl Search<'_> {
    /// Adds bonuses to the value of each listed route, and turns it the way that earns more.
    pub(super) fn price(&mut self) {
        let bonuses = self.view.rules.bonuses.in_play().filter(|(_, bonus)| bonus.per == Per::Route);
        for fleet in 0..self.listing.fleets.len() {
            let (train, routes) = (self.listing.fleets[fleet].train, self.listing.fleets[fleet].routes.clone());
            if self.view.may_leave_out(train) {
                routes.for_each(|route| self.price_choosy(train, route));
                continue;
            }
            let mut trees: Vec<_> =
                bonuses.clone().map(|(bonus, _)| Tree { bonus, nodes: vec![Node::Unexplored] }).collect();
            // What the bonuses gave for recent answers. On a large map most routes find theirs here.
            let mut recent = vec![None; (routes.len() / 16).next_power_of_two().min(1 << 13)];
            for route in routes.clone() {
                let answers = self.answers(route, false);
                let slot = answers.hash() & (recent.len() - 1);
                let (forward, backward) = match recent[slot] {
                    Some((known, bits, extras)) if (known, bits) == (answers, self.marks.count()) => extras,
                    _ => {
                        let (bits, mut reads) = (self.marks.count(), Reads::default());
                        let forward = self.bonuses(&mut trees, train, route, false, &mut reads);
                        let backward = if reads.direction {
                            self.bonuses(&mut trees, train, route, true, &mut reads)
                        } else {
                            forward
                        };
                        recent[slot] = (!reads.details).then_some((answers, bits, (forward, backward)));
                        (forward, backward)
                    }
                };
                let listed = &self.listing.routes[route];
                let earns = |bonuses: Option<Money>, reversed| {
                    let turned = || self.view.stops_value(&self.directed(train, route, reversed), &[]);
                    Some(bonuses?.saturating_add(if listed.uneven { turned() } else { listed.value }))
                };
                let (forward, backward) = (earns(forward, false), earns(backward, true));
                let listed = &mut self.listing.routes[route];
                (listed.priced, listed.reversed) = (forward.is_some() || backward.is_some(), backward > forward);
                listed.value = forward.max(backward).unwrap_or(0);
                if route == routes.start {
                    trees.retain(|tree| !matches!(tree.nodes[0], Node::Pays(0)));
                }
            }
        }
    }

    /// Prices a route whose train chooses the stops that it counts. No other route stands for it.
    fn price_choosy(&mut self, train: TrainId, route: usize) {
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
            let for_the_rest = CHOOSY * (self.listing.routes.len() - route) as u64;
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
        listed.priced = best.is_some();
    }

    /// The most that a route earns by itself with any stops counted, unless a formula fails with all of them.
    fn best_counting(&mut self, run: &[Route; 1], work: &mut Work, has_direction: &mut bool) -> Option<Money> {
        let view = self.view;
        let choice = Choice::new(view, self.company, run, 0);
        let mut best = None;
        // `work` remembers if it runs out.
        let _ = explore(choice.as_slice(), &mut [Places::new()], true, work, |trial| {
            let mut total = Some(if choice.is_some() { trial.stops } else { view.stops_value(&run[0], &[]) });
            for (bonus, _) in view.rules.bonuses.in_play().filter(|(_, bonus)| bonus.per == Per::Route) {
                let (amount, questions) = self.watch_bonus(bonus, run, trial.uncounted, Some(trial.looks));
                *has_direction |= questions.contains(&Question::Anything);
                total = total.zip(amount).map(|(total, amount)| total.saturating_add(amount));
            }
            best = best.max(total);
        });
        best
    }

    /// What a bonus pays a route by itself, unless its formulas fail, and what they ask.
    fn watch_bonus(
        &mut self,
        bonus: BonusId,
        run: &[Route; 1],
        uncounted: &[Places],
        looks: Option<&Looks>,
    ) -> (Option<Money>, Asked) {
        let scope = self.view.company_scope(self.company).with(Var::Route, RouteRef(0)).with(Var::Train, run[0].train);
        let questions = Questions::default();
        let run = RunInQuestion { looks, questions: Some(&questions), ..RunInQuestion::proposed(run, uncounted) };
        let (amount, fault) = self.view.attempt(|view| self.bonus(bonus, &view.context(&scope, &run)));
        let mut amount = fault.is_none().then_some(amount);
        let questions = questions.into_inner();
        if questions.contains(&Question::Routes) {
            // From there on it depends on the other routes, so it is left to the plans.
            amount = Some(0);
            if !self.spanning.contains(&bonus) {
                self.spanning.push(bonus);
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

    /// Runs a bonus's formulas for a route, and adds what they asked and gave to its tree.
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
        let (amount, questions) = self.watch_bonus(tree.bonus, &[self.directed(train, route, reversed)], &[], None);
        let mut at = 0;
        for question in questions.into_iter().take_while(|&question| question != Question::Routes) {
            let branches = tree.nodes.len() as u32;
            let (fork, width) = match (question, self.marks.bit(self.graph, question)) {
                (_, Some(0)) => continue,
                (_, Some(bit)) => (Node::Mark { bit, branches }, 2),
                (Question::FirstStop | Question::LastStop, _) => {
                    reads.direction = true;
                    (Node::End { last: question == Question::LastStop, branches }, self.graph.stops.len() + 1)
                }
                _ => {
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
