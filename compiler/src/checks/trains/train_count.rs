//! Later trains are fewer.

use railspec_engine::formula::Var;

use super::{roster, same_line};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// Within one line of trains, a kind has at most one copy more than the kind before it. The last two kinds are left
    /// out, since a game often ends with many of one.
    TrainCount,
    bad "train 3 { count 8 }",
    good "train 3 { count 3 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let Some((_, first)) = roster(game).next() else { return };
    let line = roster(game).filter(|(_, it)| same_line(first, it) && it.side_of.is_none());
    let line: Vec<_> = line.map(|(id, it)| (id, it, game.number(&it.count, Var::Train, id))).collect();
    let early = &line[..line.len().saturating_sub(2)];
    if let Some([(earlier, was, before), (id, is, count)]) =
        early.windows(2).find(|pair| pair[1].2 > pair[0].2.saturating_add(1))
    {
        let message =
            format!("there are {count} {}-trains, but only {before} of the {}-trains before them", is.id, was.id);
        let (here, there) = (check.field(*id, "count"), check.field(*earlier, "count"));
        check.flag(row(*id), here, message, "compare both counts with the rule book").beside(
            "more",
            there,
            "than these",
        );
    }
}
