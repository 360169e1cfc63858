//! The search for a company's best run.
//!
//! It knows nothing about a title's bonuses and prohibitions beforehand. It watches which questions their formulas ask
//! about routes: routes that give the same answers must fare the same, so one evaluation stands for them all.
//!
//! 1. [`graph`] reduces the map to stops and the legs between them.
//! 2. [`listing`] lists every legal route of each kind of train.
//! 3. [`pricing`] works out what each earns by itself, or [`estimates`] bounds that.
//! 4. [`plans`] sorts them into classes, and bounds what each choice of one class for each train can earn.
//! 5. [`combine`] looks through the plans for routes that share no track, and puts them before the judge.
//!
//! [`perks`] shares out what only some routes can have. [`express`] and [`threading`] stand in for the listing of a train
//! that calls at few stops.

mod combine;
mod estimates;
mod express;
mod graph;
mod listing;
mod marks;
mod perks;
mod plans;
mod pricing;
mod threading;

use std::cell::Cell;
use std::cmp::Reverse;

use serde::Serialize;

use crate::eighteen::View;
use crate::formula::{Context, Money};
use crate::ids::*;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Question, Route};
use express::{Express, MOST_QUESTIONS};
use graph::Graph;
use listing::Listing;
use marks::Marks;
use perks::{MOST_PERKS, Perk};
use pricing::RouteRule;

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
        let ranked = |train: TrainId| (self.rules.trains[train].attached, Reverse(self.most_stops(train)), train);
        let mut ranked: Vec<_> = self.runnable_trains(company).into_iter().map(ranked).collect();
        ranked.sort_unstable();
        let trains: Vec<_> = ranked.iter().map(|&(.., train)| train).collect();
        let most_stops = ranked.first().map_or(0, |&(_, Reverse(most), _)| most);
        let mut task =
            Task { view: *self, company, most_stops, budget: Budget { left: steps, kept: 0, ran_short: false } };
        let mut sketching = Express::candidate(*self, company, &trains).map(|train| (train, Vec::new()));
        // The questions about an express are learnt soonest from it alone.
        let mut is_rehearsal = sketching.is_some() && trains.len() > 1;
        loop {
            let alone = sketching.as_ref().map(|(train, _)| std::slice::from_ref(train)).filter(|_| is_rehearsal);
            match task.try_once(alone.unwrap_or(&trains), sketching.as_ref(), alone.is_some()) {
                Outcome::Found(best) => return best,
                Outcome::Rehearsed => is_rehearsal = false,
                Outcome::SketchAgain(again) => sketching = again,
            }
        }
    }
}

/// What stays the same if the search has to begin again.
struct Task<'a> {
    view: View<'a>,
    company: CompanyId,
    most_stops: usize,
    budget: Budget,
}

/// The train whose routes are sketched, and the questions that tell its sketches apart.
type Sketching = (TrainId, Vec<Question>);

enum Outcome {
    Found(BestRun),
    /// The formulas have asked nothing new.
    Rehearsed,
    /// They have asked something that the sketches did not tell apart. Perhaps no sketches can.
    SketchAgain(Option<Sketching>),
}

impl Task<'_> {
    fn try_once(&mut self, trains: &[TrainId], sketching: Option<&Sketching>, is_rehearsal: bool) -> Outcome {
        let Task { view, company, most_stops, mut budget } = *self;
        budget.allow_one_part_in(4);
        let mut graph = Graph::new(view, company, most_stops, sketching.is_some(), &mut budget);
        if trains.iter().any(|&train| view.rules.trains[train].attached || view.rules.trains[train].local) {
            graph.add_standing_legs();
        }
        let express =
            sketching.and_then(|(train, asked)| Express::new(view, company, *train, &mut graph, asked, &mut budget));
        if sketching.is_some() && express.is_none() {
            return Outcome::SketchAgain(None);
        }
        let listing = Listing::new(view, company, &graph, trains, express.as_ref(), &mut budget);
        let mut search = Search {
            view,
            company,
            graph: &graph,
            express: express.as_ref(),
            sketches_fail: false,
            perks: self.perks(trains, &listing),
            listing,
            marks: Marks::new(&graph),
            budget,
            spanning: Vec::new(),
            has_subsidy: view.has_subsidy(),
            overrates: Cell::new(false),
        };
        search.budget.allow_one_part_in(2);
        search.price();
        search.budget.allow_one_part_in(2);
        let (classes, plans) = search.plans();
        search.budget.allow_one_part_in(1);
        if let Some((train, known)) = sketching {
            self.budget = Budget { ran_short: false, ..search.budget };
            let asked: Vec<_> =
                known.iter().copied().chain(search.marks.about_legs().filter(|it| !known.contains(it))).collect();
            if search.sketches_fail || asked.len() > MOST_QUESTIONS {
                return Outcome::SketchAgain(None);
            } else if asked.len() > known.len() {
                return Outcome::SketchAgain(Some((*train, asked)));
            } else if is_rehearsal {
                return Outcome::Rehearsed;
            }
        }
        let (revenue, routes) = search.combine(classes, &plans).unwrap_or_default();
        Outcome::Found(BestRun { routes, revenue: revenue.max(0), proved: !search.budget.ran_short })
    }

    /// The carriages, and the bonuses that not all of some trains can earn.
    fn perks(&self, trains: &[TrainId], listing: &Listing) -> Vec<Perk> {
        let (view, scope) = (self.view, self.view.company_scope(self.company));
        let carriages = Perk { bonus: None, count: view.carriage_count(self.company), pays: Vec::new() };
        let scarce = view.rules.bonuses.in_play().filter_map(|(bonus, _)| {
            let count = view.most_routes(bonus, &scope).filter(|&most| most < trains.len())?;
            Some(Perk { bonus: Some(bonus), count, pays: vec![0; listing.routes.len()] })
        });
        (carriages.count > 0).then_some(carriages).into_iter().chain(scarce).take(MOST_PERKS).collect()
    }
}

/// What the stages after the listing share.
struct Search<'a> {
    view: View<'a>,
    company: CompanyId,
    graph: &'a Graph,
    express: Option<&'a Express>,
    /// Whether a formula has asked something about a sketch that differs between the routes that it stands for.
    sketches_fail: bool,
    listing: Listing,
    perks: Vec<Perk>,
    marks: Marks,
    budget: Budget,
    /// The rules for single routes that have been seen to look at the rest of the run.
    spanning: Vec<RouteRule>,
    has_subsidy: bool,
    /// Whether a route may have been given more than it earns, so that it may be listed the wrong way round.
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
#[derive(Clone, Copy)]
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
