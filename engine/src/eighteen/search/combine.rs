//! Branch and bound over the routes of a plan's classes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::graph::Piece;
use super::listing::{Fleet, RouteId};
use super::perks::Perks;
use super::plans::{Class, Classes, Plan};
use super::{Budget, Search, any_order};
use crate::eighteen::trains::counting::Work;
use crate::eighteen::trains::{best_split, is_network};
use crate::formula::{Money, Scope, Value};
use crate::model::{StopKind, Train};
use crate::vocabulary::Route;

/// The steps that the judge may spend on the counted stops of a run, even when the search has none left.
const LEAST_COUNTING: u64 = 200_000;

/// The routes of a class. They are put in order only as far as the search gets.
#[derive(Default)]
struct Members {
    waiting: BinaryHeap<(Money, Reverse<RouteId>)>,
    /// The best first.
    sorted: Vec<(Money, RouteId)>,
    /// For each block of 64 sorted routes and each piece of track, the routes that use it.
    users: Vec<u64>,
}

impl Search<'_> {
    /// The best legal run, with what it earns.
    pub(super) fn combine(&mut self, classes: Classes, plans: &[Plan]) -> Option<(Money, Vec<Route>)> {
        let mut combiner = Combiner::new(self, classes);
        let (has_perks, most_from_perks) = (!combiner.search.perks.is_empty(), combiner.search.most_from_perks());
        for plan in plans {
            if !combiner.may_go_on(plan.bound.saturating_add(most_from_perks)) {
                break;
            } else if !has_perks {
                combiner.follow(plan);
                continue;
            }
            for part in combiner.search.split_plan(plan, &combiner.splits, &combiner.classes) {
                if !combiner.may_go_on(part.bound) {
                    break;
                }
                combiner.follow(&part);
            }
        }
        combiner.best
    }
}

struct Combiner<'a, 's> {
    search: &'a mut Search<'s>,
    /// The classes of the plans, and the routes of each, which are gathered when they are first needed.
    wholes: Classes,
    gathered: Vec<Vec<RouteId>>,
    /// Those classes as perks split them, the places here of the parts of each, and the class that each is a part of.
    classes: Vec<(Class, Perks)>,
    splits: Vec<Vec<usize>>,
    part_of: Vec<usize>,
    members: Vec<Option<Members>>,
    /// The legal route that has been looked for for each sketch.
    threaded: BTreeMap<RouteId, Option<Route>>,
    /// The routes so far, and their track with the `track_group` of the train that takes it.
    chosen: Vec<RouteId>,
    taken: Vec<(Value, Piece)>,
    best: Option<(Money, Vec<Route>)>,
}

impl<'a, 's> Combiner<'a, 's> {
    fn new(search: &'a mut Search<'s>, wholes: Classes) -> Self {
        let gathered = if search.perks.is_empty() { Vec::new() } else { gather(search, &wholes) };
        let (mut classes, mut splits, mut part_of) = (Vec::new(), Vec::new(), Vec::new());
        for (whole, class) in wholes.all.iter().enumerate() {
            match gathered.get(whole) {
                Some(members) => {
                    classes.extend(search.split_class(class, members));
                    splits.push((part_of.len()..classes.len()).collect());
                }
                None => classes.push((*class, 0)),
            }
            part_of.resize(classes.len(), whole);
        }
        Combiner {
            search,
            wholes,
            gathered,
            members: classes.iter().map(|_| None).collect(),
            classes,
            splits,
            part_of,
            threaded: BTreeMap::new(),
            chosen: Vec::new(),
            taken: Vec::new(),
            best: None,
        }
    }
}

/// The routes of each class.
fn gather(Search { listing, marks, .. }: &mut Search, classes: &Classes) -> Vec<Vec<RouteId>> {
    let mut keys: Vec<_> = classes.all.iter().zip(0..).map(|(it, place)| (it.fleet, it.answers, place)).collect();
    keys.sort_unstable();
    let mut lists = vec![Vec::new(); keys.len()];
    for keys in keys.chunk_by(|a, b| a.0 == b.0) {
        for route in listing.fleets[keys[0].0].routes.clone().filter(|&route| listing.routes[route].priced) {
            let answers = marks.of(listing, route) & classes.asked;
            // Classes can be missing if the plans ran out of steps.
            if let Ok(found) = keys.binary_search_by_key(&answers, |key| key.1) {
                let class: usize = keys[found].2;
                lists[class].push(route as RouteId);
            }
        }
    }
    lists
}

impl Combiner<'_, '_> {
    fn would_win(&self, revenue: Money) -> bool {
        self.best.as_ref().is_none_or(|&(best, _)| revenue > best)
    }

    /// Whether a plan with some bound is worth following. Even with no steps left, it is until there is some run.
    fn may_go_on(&mut self, bound: Money) -> bool {
        self.would_win(bound) && (self.search.budget.spend(1) || self.best.is_none())
    }

    fn follow(&mut self, plan: &Plan) {
        if let [] | [_] = plan.classes[..] {
            // With no track to share, the best of a class nearly always settles it.
            self.chosen.extend(plan.classes.iter().map(|&class| self.classes[class].0.best));
            self.judge(plan, plan.bound);
            self.chosen.clear();
        }
        if !plan.classes.is_empty() && self.would_win(plan.bound) {
            self.choose(plan, plan.extra, 0);
        }
    }

    fn fleet(&self, class: usize) -> &Fleet {
        &self.search.listing.fleets[self.classes[class].0.fleet]
    }

    /// A route of a class in full. For a sketch that is a legal route that it stands for, if there is one.
    fn route(&mut self, class: usize, id: RouteId) -> Option<Route> {
        let &Fleet { train, is_sketched, .. } = self.fleet(class);
        let search = &mut *self.search;
        match search.express.filter(|_| is_sketched) {
            Some(express) => self.threaded.entry(id).or_insert_with(|| search.thread(express, id)).clone(),
            None => Some(search.listing.route(search.graph, train, id)),
        }
    }

    fn members(&self, class: usize) -> &Members {
        self.members[class].as_ref().expect("`has_block` has gathered them")
    }

    /// Whether a class has a block, which is put in order if it is the next.
    fn has_block(&mut self, class: usize, block: usize) -> bool {
        if self.gathered.is_empty() {
            self.gathered = gather(self.search, &self.wholes);
        }
        let (train, graph) = (self.fleet(class).train, self.search.graph);
        let (search, perks) = (&mut *self.search, self.classes[class].1);
        let members = self.members[class].get_or_insert_with(|| {
            let routes = self.gathered[self.part_of[class]].iter();
            let waiting = routes.filter_map(|&route| Some((search.value_with(route, perks)?, Reverse(route))));
            Members { waiting: waiting.collect(), ..Members::default() }
        });
        if members.sorted.len() == 64 * block && !members.waiting.is_empty() {
            members.users.resize((block + 1) * graph.piece_count, 0);
            let users = &mut members.users[block * graph.piece_count..];
            while members.sorted.len() < 64 * (block + 1)
                && let Some((value, Reverse(route))) = members.waiting.pop()
            {
                if search.listing.routes[route as usize].is_estimate {
                    search.price_choosy(train, route as usize);
                    let listed = &search.listing.routes[route as usize];
                    members.waiting.extend(listed.priced.then_some((listed.value, Reverse(route))));
                    continue;
                }
                for leg in search.listing.legs(graph, route) {
                    graph
                        .pieces(leg)
                        .iter()
                        .for_each(|&piece| users[piece as usize] |= 1 << (members.sorted.len() % 64));
                }
                members.sorted.push((value, route));
            }
        }
        members.sorted.len() > 64 * block
    }

    /// Tries routes for the next train of a plan, from place `first` in its class. The run has `so_far` at most.
    fn choose(&mut self, plan: &Plan, so_far: Money, first: usize) {
        let Some((&class, later)) = plan.classes[self.chosen.len()..].split_first() else {
            return self.judge(plan, so_far);
        };
        // Later trains of the same class take later routes, which earn no more, or this one on other lanes.
        let alike = later.iter().take_while(|&&other| other == class).count();
        let others =
            later[alike..].iter().map(|&other| self.classes[other].0.value).fold(so_far, Money::saturating_add);
        let bound = |value: Money| others.saturating_add(value.saturating_mul(alike as Money + 1));
        let (graph, taken) = (self.search.graph, self.taken.len());
        let &Fleet { train, is_sketched, .. } = self.fleet(class);
        let &Train { track_group: group, attached: is_attached, .. } = &self.search.view.rules.trains[train];
        let mut block = first / 64;
        while self.has_block(class, block) && self.search.budget.spend(1 + taken as u64 / 8) {
            let members = self.members(class);
            if !self.would_win(bound(members.sorted[64 * block].0)) {
                return;
            }
            let users = &members.users[block * graph.piece_count..];
            let in_the_way = self.taken.iter().filter(|&&(taker, _)| taker == group);
            let mut free = !in_the_way.fold(0, |clashing, &(_, piece)| clashing | users[piece as usize]);
            free &= u64::MAX << first.saturating_sub(64 * block);
            while free != 0 {
                let place = 64 * block + free.trailing_zeros() as usize;
                free &= free - 1;
                let Some(&(value, route)) = self.members(class).sorted.get(place) else { return };
                if !self.would_win(bound(value)) || !self.search.budget.spend(10) {
                    return;
                }
                let is_only_a_sketch = is_sketched && self.route(class, route).is_none();
                if is_only_a_sketch || (is_attached && !self.visits_stop_of(route)) {
                    continue;
                }
                self.chosen.push(route);
                for leg in self.search.listing.legs(graph, route) {
                    self.taken.extend(graph.pieces(leg).iter().map(|&piece| (group, piece)));
                }
                self.choose(plan, so_far.saturating_add(value), if alike > 0 { place } else { 0 });
                self.taken.truncate(taken);
                self.chosen.pop();
            }
            block += 1;
        }
    }

    /// Whether one of the chosen routes has the stop of an attached train's route.
    fn visits_stop_of(&self, attached: RouteId) -> bool {
        let Search { listing, graph, .. } = &*self.search;
        let stop = listing.routes[attached as usize].ends[0];
        self.chosen.iter().flat_map(|&route| listing.legs(graph, route)).any(|leg| leg.from == stop || leg.to == stop)
    }

    /// What the chosen routes can earn as networks, given which of them meet.
    fn network_bound(&self, earns: &[Money]) -> Money {
        let Search { listing, graph, .. } = &*self.search;
        let mut visitors = vec![0u32; graph.stops.len()];
        for (&route, bit) in self.chosen.iter().zip(0..) {
            for stop in listing.legs(graph, route).flat_map(|leg| [leg.from, leg.to]) {
                visitors[usize::from(stop)] |= u32::from(graph.stop(stop).kind != StopKind::Offboard) << bit;
            }
        }
        let met_by = |bit: usize| visitors.iter().filter(|&&set| set & 1 << bit != 0).fold(0, |met, set| met | set);
        let meets: Vec<u32> = (0..self.chosen.len()).map(met_by).collect();
        best_split(meets.len(), |set| is_network(set, &meets, false).then(|| earns[set as usize])).0
    }

    /// Puts the chosen routes before the judge, in each order and direction that could matter, until one earns `bound`.
    fn judge(&mut self, plan: &Plan, mut bound: Money) {
        let view = self.search.view;
        let has_networks = plan.networks.is_some() || plan.reads.details;
        let splits = if has_networks { 3u64.pow(self.chosen.len() as u32) } else { 0 };
        if let Some(earns) = &plan.networks {
            self.search.budget.spend(Budget::FORMULA + splits);
            bound = bound.saturating_sub(plan.extra).saturating_add(self.network_bound(earns));
            if !self.would_win(bound) {
                return;
            }
        }
        let routes = (0..self.chosen.len()).map(|place| self.route(plan.classes[place], self.chosen[place]));
        let Some(mut run) = routes.collect::<Option<Vec<_>>>() else { return };
        let (company, scope) = (self.search.company, view.company_scope(self.search.company));
        let may_form_networks = has_networks || self.search.overrates.get();
        let networks_have_order = may_form_networks && view.rules.settings.networks_in_order.get(view, &Scope::EMPTY);
        let order_matters = plan.reads.order || plan.reads.details || networks_have_order;
        let direction_matters = plan.reads.details || self.search.overrates.get();
        for turn in 1..=if direction_matters { 1u32 << run.len() } else { 1 } {
            let mut is_settled = false;
            any_order(&mut run, 0, &mut |run| {
                let mut work = Work::of(self.search.budget.left.max(LEAST_COUNTING));
                let verdict = view.verdict_of(|view| view.judge_run(company, &scope, run, &mut work));
                self.search.budget.ran_short |= work.has_run_out();
                if let Ok(revenue) = verdict.map(|values| view.earnings(&values))
                    && self.would_win(revenue)
                {
                    self.best = Some((revenue, run.to_vec()));
                }
                let steps = work.spent().max(4 * Budget::FORMULA) + splits;
                is_settled = !self.would_win(bound) || !self.search.budget.spend(steps);
                is_settled || !order_matters
            });
            // Turning one route at a time in this order goes through all their directions.
            match run.get_mut(turn.trailing_zeros() as usize) {
                Some(route) if !is_settled => route.path.reverse(),
                _ => return,
            }
        }
    }
}
