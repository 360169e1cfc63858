//! No train is rusted by itself, or by an earlier one of its line.

use super::same_line;
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// The bank sells trains in the order of their table. A train that rusts on itself, or on one that is sold before
    /// it, leaves the game before anybody can run it. `rusts_on` names the later train that ends this one, not the
    /// earlier one that this one ends.
    EarlyRust,
    bad "train 3 { rusts_on 2 }",
    good "train 3 { rusts_on 5 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, train) in game.trains.in_play() {
        let Some(by) = train.rusts_on else { continue };
        if by == id || by < id && same_line(train, &game.trains[by]) && train.on_sale_from.is_none() {
            let message =
                format!("the {}-train is rusted by the {}-train, before it can be run", train.id, game.trains[by].id);
            let help = "`rusts_on` names the later train whose first copy takes this one out of the game";
            let (here, there) = (check.field(id, "rusts_on"), check.declared(by));
            check.flag(row(id), here, message, help).beside("rusts on this", there, "which is on sale no later");
        }
    }
}
