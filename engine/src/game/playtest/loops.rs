//! Telling early that a game is not going to end.

use std::collections::BTreeMap;

use super::{Flaw, Playtest, ViolationOf};
use crate::game::GameOf;

/// A round in which so many decisions have been made goes round in a circle. Real ones have a few hundred at most.
const LONGEST_ROUND: usize = 3_000;

/// A game is tested after every so many decisions.
pub(super) const LOOKED_FOR_EVERY: usize = 500;

/// The actions that a game repeats, if its round has gone on for too long.
pub(super) fn found_in<R: Playtest>(game: &GameOf<R>) -> Option<ViolationOf<R::Move>> {
    let began = game.log().iter().rposition(R::begins_round).unwrap_or(0);
    // The first part of the log is the set-up's.
    let actions = game.history().iter().zip(game.log_by_action().skip(1));
    let of_round = actions.filter(|(played, (part, _))| !played.automatic && part.start > began);
    let plays: Vec<_> = of_round.map(|(played, _)| &played.action.play).collect();
    let latest = &plays[plays.len().checked_sub(LONGEST_ROUND)?..];
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    for play in latest {
        let name = R::own_action(play).map_or(R::kind(play).word(), |action| &game.rules().actions[action].id);
        *counts.entry(name).or_default() += 1;
    }
    let mut frequent: Vec<_> = counts.into_iter().filter(|&(_, count)| count >= LONGEST_ROUND / 50).collect();
    frequent.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let repeated: Vec<_> = frequent.iter().map(|(name, count)| format!("`{name}` {count} times")).collect();
    let message = format!("A round has not ended after {LONGEST_ROUND} decisions. It repeats {}.", repeated.join(", "));
    Some(ViolationOf::new(Flaw::Endless, message))
}
