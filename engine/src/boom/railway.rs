//! A player's longest railway.

use std::collections::BTreeMap;

use super::View;
use crate::core::PlayerId;
use crate::formula::Value;
use crate::model::Railway;

impl View<'_> {
    /// How many pieces a player's longest railway has, as the title's `railway` measures it.
    pub fn railway(&self, player: PlayerId) -> Value {
        let pieces: Vec<_> = self.tokens(player).chain(self.stations(player)).collect();
        if self.rules.settings.railway == Railway::Group {
            return pieces.iter().map(|&hex| self.group(player, hex).len()).max().unwrap_or(0) as Value;
        }
        let place = |hex| pieces.iter().take(u64::BITS as usize).position(|&other| other == hex);
        let links = pieces.iter().map(|&hex| self.rules.neighbours(hex).filter_map(place).map(|at| 1 << at).sum());
        longest_path(&links.take(u64::BITS as usize).collect::<Vec<u64>>()).into()
    }
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The most nodes on a path that visits none twice. `links` has the neighbours of each node, one bit for each.
fn longest_path(links: &[u64]) -> u32 {
    let all = (0..links.len()).map(|node| 1 << node).sum();
    let mut search = Search { links, best: 0, seen: BTreeMap::new() };
    search.go_on_to(all, all, 0);
    search.best
}

/// An exact search. It tries cramped nodes first, and drops a path that cannot beat the best.
struct Search<'a> {
    links: &'a [u64],
    best: u32,
    /// The longest path so far that has ended at a node with these nodes still in reach.
    seen: BTreeMap<(usize, u64), u32>,
}

impl Search<'_> {
    /// Extends a path of `length` by each of the nodes `next`, which are among those that are `free`.
    fn go_on_to(&mut self, next: u64, free: u64, length: u32) {
        let mut next: Vec<_> = members(next).collect();
        next.sort_by_key(|&node| (self.links[node] & free).count_ones());
        let length = length + 1;
        for node in next {
            self.best = self.best.max(length);
            let mut blocks = Blocks { links: self.links, free, reached: 0, depths: [0; _] };
            let most = blocks.visit(node, 0).tail;
            let reach = blocks.reached & !(1 << node);
            if length + most > self.best && self.seen.get(&(node, reach)).is_none_or(|&known| known < length) {
                self.seen.insert((node, reach), length);
                self.go_on_to(self.links[node] & reach, reach, length);
            }
        }
    }
}

/// Finds how far a path could go at most. Once it has passed a node that cuts the rest in two it cannot come back,
/// so it covers no more than one chain of the blocks between such nodes.
struct Blocks<'a> {
    links: &'a [u64],
    free: u64,
    reached: u64,
    depths: [u8; u64::BITS as usize],
}

/// A node with those below it that are in the same block as the node above it.
struct Open {
    /// The least depth that they link back to.
    low: u8,
    size: u32,
    /// The longest chain of blocks that hangs from one of them.
    tail: u32,
}

impl Blocks<'_> {
    fn visit(&mut self, node: usize, depth: u8) -> Open {
        (self.depths[node], self.reached) = (depth, self.reached | 1 << node);
        let mut open = Open { low: depth, size: 1, tail: 0 };
        for other in members(self.links[node] & self.free) {
            if self.reached & 1 << other != 0 {
                open.low = open.low.min(self.depths[other]);
                continue;
            }
            let below = self.visit(other, depth + 1);
            open = match below.low >= depth {
                true => Open { tail: open.tail.max(below.size + below.tail), ..open },
                false => {
                    Open { low: open.low.min(below.low), size: open.size + below.size, tail: open.tail.max(below.tail) }
                }
            };
        }
        open
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::boom::limits;
    use crate::core::Dice;
    use crate::model::Orientation;

    /// A connected shape on the grid, grown by chance.
    fn shape(size: usize, dice: &mut Dice) -> Vec<u64> {
        let step = |place, side| crate::model::grid::step_toward(place, side, Orientation::Pointy);
        let (mut places, spread) = (vec![(0, 0)], 1 + dice.below(size as i64));
        while places.len() < size {
            let back = if dice.one_in(8) { places.len() as i64 } else { spread.min(places.len() as i64) };
            let new = step(places[places.len() - 1 - dice.below(back) as usize], dice.below(6) as usize);
            places.extend(Some(new).filter(|new| !places.contains(new)));
        }
        let node = |place| places.iter().position(|&other| other == place);
        places.iter().map(|&at| (0..6).filter_map(|side| node(step(at, side))).map(|node| 1 << node).sum()).collect()
    }

    fn every_path(links: &[u64], next: u64, free: u64) -> u32 {
        members(next & free).map(|node| 1 + every_path(links, links[node], free & !(1 << node))).max().unwrap_or(0)
    }

    #[test]
    fn the_search_finds_what_trying_every_path_does() {
        let mut dice = Dice::new(1);
        for size in (1..=14).cycle().take(400) {
            let (links, all) = (shape(size, &mut dice), (1 << size) - 1);
            assert_eq!(longest_path(&links), every_path(&links, all, all), "{links:?}");
        }
    }

    #[test]
    fn the_largest_railways_take_few_steps() {
        let (mut dice, all) = (Dice::new(2), (1 << limits::PIECES) - 1);
        for _ in 0..100 {
            let links = shape(limits::PIECES, &mut dice);
            let mut search = Search { links: &links, best: 0, seen: BTreeMap::new() };
            search.go_on_to(all, all, 0);
            assert!(search.seen.len() < 500_000, "{} steps for {links:?}", search.seen.len());
        }
    }
}
