//! What only some routes of a run can have: a carriage, or a bonus with `most_routes`.
//!
//! Each class is split by the perks that its route is given, and each plan by who is given what. So a plan's bound has
//! each perk only as often as the run can.

use std::cmp::Reverse;

use super::Search;
use super::listing::RouteId;
use super::plans::{Class, Plan};
use crate::formula::Money;
use crate::ids::*;

/// Any further bonuses are taken to be earned by all routes, until the judge says otherwise.
pub(super) const MOST_PERKS: usize = 4;

pub(super) struct Perk {
    /// Without one, it is a carriage.
    pub(super) bonus: Option<BonusId>,
    /// How many routes can have it.
    pub(super) count: usize,
    /// What the bonus would pay each listed route.
    pub(super) pays: Vec<Money>,
}

/// A set of perks, one bit for each.
pub(super) type Perks = u8;

impl Search<'_> {
    /// What a route earns with just these perks, unless it needs another or gains nothing from one of them.
    #[inline]
    pub(super) fn value_with(&self, route: RouteId, perks: Perks) -> Option<Money> {
        let listed = &self.listing.routes[route as usize];
        self.perks.iter().zip(0..).try_fold(listed.value, |value, (perk, bit)| {
            match (perk.bonus, perks & 1 << bit != 0) {
                (None, is_given) => (is_given == listed.needs_carriage).then_some(value),
                (Some(_), false) => Some(value),
                (Some(_), true) => {
                    Some(perk.pays[route as usize]).filter(|&pays| pays > 0).map(|pays| value.saturating_add(pays))
                }
            }
        })
    }

    /// The classes into which perks split one with these members, each with its perks.
    pub(super) fn split_class(&self, class: &Class, members: &[RouteId]) -> Vec<(Class, Perks)> {
        let with_perks = |perks: Perks| {
            let earners = members.iter().filter_map(|&route| Some((self.value_with(route, perks)?, Reverse(route))));
            earners.max().map(|(value, Reverse(best))| (Class { best, value, ..*class }, perks))
        };
        (0..1 << self.perks.len()).filter_map(with_perks).collect()
    }

    /// The most that the perks can add to any run.
    pub(super) fn most_from_perks(&self) -> Money {
        let most = |perk: &Perk| perk.pays.iter().max().map_or(0, |&pays| pays.saturating_mul(perk.count as Money));
        self.perks.iter().map(most).fold(0, Money::saturating_add)
    }

    /// A plan with its perks given out in every way, the most promising first. `splits` has the places in `classes` of
    /// the parts of each of its classes.
    pub(super) fn split_plan(&mut self, plan: &Plan, splits: &[Vec<usize>], classes: &[(Class, Perks)]) -> Vec<Plan> {
        let mut ways: Vec<Vec<usize>> = vec![Vec::new()];
        for (place, &class) in plan.classes.iter().enumerate() {
            let is_repeat = place > 0 && plan.classes[place - 1] == class;
            let fits = |way: &Vec<usize>| {
                let takers = |bit: usize| way.iter().filter(|&&part| classes[part].1 & 1 << bit != 0).count();
                let is_in_order = !is_repeat || way[place - 1] <= way[place];
                is_in_order && self.perks.iter().enumerate().all(|(bit, perk)| takers(bit) <= perk.count)
            };
            let longer = ways.iter().flat_map(|way| splits[class].iter().map(move |&part| [way, &[part][..]].concat()));
            ways = longer.filter(fits).collect();
            if !self.budget.spend(10 * ways.len() as u64) {
                ways.truncate(1);
            }
        }
        let with_bound = |way: Vec<usize>| {
            let bound = way.iter().map(|&part| classes[part].0.value).fold(plan.extra, Money::saturating_add);
            Plan { classes: way, bound, networks: plan.networks.clone(), ..*plan }
        };
        let mut plans: Vec<_> = ways.into_iter().map(with_bound).collect();
        plans.sort_by_key(|plan| Reverse(plan.bound));
        plans
    }
}
