//! The search for a company's best run.
//!
//! It knows nothing about a title's bonuses and prohibitions beforehand. It watches which questions their formulas ask
//! about routes: routes that give the same answers must fare the same, so one evaluation stands for them all.
//!
//! 1. [`graph`] reduces the map to stops and the legs between them.
//! 2. [`listing`] lists every legal route of each kind of train.
//! 3. [`pricing`] works out what each earns by itself.
//! 4. [`plans`] sorts them into classes, and bounds what each choice of one class for each train can earn.
//! 5. [`combine`] looks through the plans for routes that share no track, and puts them before the judge.

mod combine;
mod graph;
mod listing;
mod marks;
mod plans;
mod pricing;

use std::cell::Cell;

use serde::Serialize;

use crate::eighteen::View;
use crate::formula::{Context, Money};
use crate::ids::*;
use crate::vocabulary::Route;
use crate::vocabulary::eighteen::limits;
use graph::Graph;
use listing::Listing;
use marks::Marks;

/// The best run that a search has found.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct BestRun {
    /// The routes, in an order that earns the revenue. There are none if no run earns anything, or none is legal.
    pub routes: Vec<Route>,
    /// What they earn, bonuses included.
    pub revenue: Money,
    /// Whether the search finished, so that no legal run earns more.
    pub proved: bool,
}

impl View<'_> {
    /// The legal run that earns a company most. It need not be the company's turn.
    pub fn best_routes(&self, company: CompanyId) -> BestRun {
        self.best_routes_within(company, limits::SEARCH_STEPS)
    }

    /// The same, giving up after about `steps` steps with the best run so far. A step takes a few nanoseconds.
    pub fn best_routes_within(&self, company: CompanyId, steps: u64) -> BestRun {
        self.attempt(|view| view.search(company, steps)).0
    }

    fn search(&self, company: CompanyId, steps: u64) -> BestRun {
        let mut trains = self.runnable_trains(company);
        let is_attached = |&train: &TrainId| self.rules.trains[train].attached;
        trains.sort_by_key(|train| (is_attached(train), std::cmp::Reverse(self.most_stops(*train)), *train));
        let mut budget = Budget { left: steps, kept: 0, ran_short: false };

        budget.allow_one_part_in(4);
        let mut graph =
            Graph::new(*self, company, trains.first().map_or(0, |&train| self.most_stops(train)), &mut budget);
        if trains.iter().any(is_attached) {
            graph.add_attachments();
        }
        let listing = Listing::new(*self, &graph, &trains, &mut budget);
        let marks = Marks::new(&graph);
        let mut search = Search {
            view: *self,
            company,
            graph: &graph,
            listing,
            marks,
            budget,
            spanning: Vec::new(),
            has_subsidy: self.has_subsidy(),
            overrates: Cell::new(false),
        };
        search.budget.allow_one_part_in(2);
        search.price();
        search.budget.allow_one_part_in(2);
        let (classes, plans) = search.plans();
        search.budget.allow_one_part_in(1);
        let (revenue, routes) = search.combine(classes, &plans).unwrap_or_default();
        BestRun { routes, revenue: revenue.max(0), proved: !search.budget.ran_short }
    }
}

/// What the stages after the listing share.
struct Search<'a> {
    view: View<'a>,
    company: CompanyId,
    graph: &'a Graph,
    listing: Listing,
    marks: Marks,
    budget: Budget,
    /// The bonuses for single routes that have been seen to look at the rest of the run.
    spanning: Vec<BonusId>,
    has_subsidy: bool,
    /// Whether [`Search::bonus`] has given more than a bonus pays, so that a route may be listed the wrong way round.
    overrates: Cell<bool>,
}

impl Search<'_> {
    /// The most that a bonus adds to what a run earns. A subsidy is paid even if tolls take more than the rest earns,
    /// so in a title that has one, a toll may cost nothing.
    fn bonus(&self, bonus: BonusId, context: &Context) -> Money {
        let amount = self.view.bonus(bonus, context);
        if amount < 0 && self.has_subsidy {
            self.overrates.set(true);
            return 0;
        }
        amount
    }
}

/// The steps that are left. Each stage may use only a part, so that the later ones can still make a run of its work.
struct Budget {
    left: u64,
    kept: u64,
    ran_short: bool,
}

impl Budget {
    /// What it costs to run a title's formulas once.
    const FORMULA: u64 = 50;

    fn allow_one_part_in(&mut self, parts: u64) {
        let all = self.left + self.kept;
        (self.left, self.kept) = (all / parts, all - all / parts);
    }

    /// False if the stage has to stop.
    #[inline]
    fn spend(&mut self, steps: u64) -> bool {
        let enough = steps <= self.left;
        self.left = self.left.saturating_sub(steps);
        self.ran_short |= !enough;
        enough
    }
}

/// Shows `visit` the items in each order, starting with their own, until it says to stop. True if it did.
fn any_order<T>(items: &mut [T], settled: usize, visit: &mut impl FnMut(&mut [T]) -> bool) -> bool {
    if settled + 1 >= items.len() {
        return visit(items);
    }
    (settled..items.len()).any(|next| {
        items.swap(settled, next);
        let stopped = any_order(items, settled + 1, visit);
        items.swap(settled, next);
        stopped
    })
}
