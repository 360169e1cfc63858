//! No train is rusted by itself, or by an earlier one of its line.

use railspec_engine::TrainId;

use super::same_line;
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// The bank sells trains in the order of their table. A train that rusts on itself, or on one that is sold before
    /// it, leaves the game before anybody can run it. `rusts_on` names the later train that ends this one, not the
    /// earlier one that this one ends. The same goes for `obsolete_on`, whose train comes before that of `rusts_on`.
    EarlyRust,
    bad "train 3 { rusts_on 2 }",
    good "train 3 { rusts_on 5 }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, train) in game.trains.in_play() {
        let is_early = |&by: &TrainId| {
            let (own, other) = (game.card(id), game.card(by));
            other == own
                || other < own
                    && same_line(&game.trains[own], &game.trains[other])
                    && game.trains[own].on_sale_from.is_none()
        };
        let ends = [
            ("rusts_on", "rusted", "rusts on this", train.rusts_on),
            ("obsolete_on", "made obsolete", "obsolete on this", train.obsolete_on),
        ];
        if let Some((field, fate, label, by)) =
            ends.into_iter().find_map(|(a, b, c, by)| Some((a, b, c, by.filter(is_early)?)))
        {
            let message =
                format!("the {}-train is {fate} by the {}-train, before it can be run", train.id, game.trains[by].id);
            let help = format!("`{field}` names the later train whose first copy takes this one out of the game");
            let (here, there) = (check.field(id, field), check.declared(by));
            check.flag(row(id), here, message, help).beside(label, there, "which is on sale no later");
        } else if train.obsolete_on.zip(train.rusts_on).is_some_and(|(old, gone)| game.card(old) >= game.card(gone)) {
            let message = format!("the {}-train rusts before it can be obsolete", train.id);
            let (here, there) = (check.field(id, "obsolete_on"), check.field(id, "rusts_on"));
            check.flag(row(id), here, message, "have the two changed places?").beside(
                "obsolete on this",
                there,
                "rusts on this",
            );
        }
    }
}
