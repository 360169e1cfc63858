//! Each train of a line costs more than the one before, within reason.

use super::{roster, same_line};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// Within one line of trains, each costs more than the one before it, but not five times as much. Trains are of one
    /// line if their names differ only in their numbers.
    TrainPrice,
    bad "train 2 { cost 800 }",
    good "train 2 { cost 80 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let cost = |train| game.view.train_cost(train);
    let in_step = |before, after| cost(before) == 0 || cost(before) < cost(after) && cost(after) / 5 < cost(before);
    for (first, head) in roster(game) {
        let line: Vec<_> = roster(game).filter(|(_, it)| same_line(head, it)).map(|(id, _)| id).collect();
        let Some(at) = (1..line.len()).find(|&at| line[0] == first && !in_step(line[at - 1], line[at])) else {
            continue;
        };
        // The earlier one is at fault if the line would be in step without it, and not without the later one.
        let earlier = (at < 2 || in_step(line[at - 2], line[at]))
            && line.get(at + 1).is_some_and(|&next| !in_step(line[at - 1], next));
        let (odd, other) = if earlier { (line[at - 1], line[at]) } else { (line[at], line[at - 1]) };
        let message = format!(
            "the {}-train costs {}, and the {}-train {} it {}",
            game.trains[odd].id,
            game.money(cost(odd)),
            game.trains[other].id,
            if earlier { "after" } else { "before" },
            game.money(cost(other))
        );
        let help = "each train costs somewhat more than the one before; compare both prices with the cards";
        let (here, there) = (check.field(odd, "cost"), check.field(other, "cost"));
        check.flag(row(odd), here, message, help).beside("out of line", there, "its neighbour");
    }
}
