//! Grouping the routes of a run into networks. A set of routes has one bit for each.

use crate::eighteen::View;
use crate::formula::{Money, Scope};
use crate::model::StopKind;
use crate::vocabulary::Route;

impl View<'_> {
    /// The networks of the grouping that earns most.
    pub(crate) fn best_networks(&self, routes: &[Route], earns: impl Fn(u32) -> Money) -> Vec<u32> {
        let meet = |a: &Route, b: &Route| {
            a.stops().any(|stop| self.stop_kind(stop) != StopKind::Offboard && b.stops().any(|other| other == stop))
        };
        let met_by =
            |route| routes.iter().zip(0..).fold(0, |mask, (other, bit)| mask | u32::from(meet(route, other)) << bit);
        let meets: Vec<u32> = routes.iter().map(met_by).collect();
        let in_order = self.rules.settings.networks_in_order.get(*self, &Scope::EMPTY);
        best_split(routes.len(), |set| is_network(set, &meets, in_order).then(|| earns(set))).1
    }
}

/// Whether a set of routes hangs together, given the set that each meets. `in_order`, each must meet an earlier one.
pub(crate) fn is_network(set: u32, meets: &[u32], in_order: bool) -> bool {
    let passes = if in_order { 1 } else { meets.len() };
    let joining = (0..passes).flat_map(|_| meets.iter().zip(0..)).filter(|&(_, bit)| set & 1 << bit != 0);
    set == joining.fold(1 << set.trailing_zeros(), |joined, (met, bit)| joined | u32::from(met & joined != 0) << bit)
}

/// The way of splitting routes into networks that earns most, and of those, the one with most networks. `earns` gives
/// nothing for a set that is no network.
pub(crate) fn best_split(routes: usize, earns: impl Fn(u32) -> Option<Money>) -> (Money, Vec<u32>) {
    let all = (1u32 << routes) - 1;
    let earned: Vec<_> = (0..=all).map(|set| if set == 0 { None } else { earns(set) }).collect();
    // For each set of routes: the most it earns, its number of networks, and the network of its first route.
    let mut best: Vec<(Money, u32, u32)> = vec![(0, 0, 0)];
    for set in 1..=all {
        let first = 1 << set.trailing_zeros();
        let subsets = std::iter::successors(Some(set), |part| Some((part - 1) & set).filter(|&part| part != 0));
        let splits = subsets.filter(|part| part & first != 0).filter_map(|part| {
            let (rest, count, _) = best[(set & !part) as usize];
            Some((earned[part as usize]?.saturating_add(rest), count + 1, part))
        });
        best.push(splits.max().unwrap_or_default());
    }
    let (mut left, mut networks) = (all, Vec::new());
    while left != 0 {
        let (_, _, network) = best[left as usize];
        networks.push(network);
        left &= !network;
    }
    (best[all as usize].0, networks)
}
