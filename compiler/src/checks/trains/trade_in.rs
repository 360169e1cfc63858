//! A trade-in leaves something to pay.

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// `trade_in` gives what an old train takes off the price, not the price that is left to pay. It cannot be the
    /// whole price or more.
    TradeIn,
    bad "train 5 { trade_in (4: 450) }",
    good "train 5 { trade_in (4: 150) }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    for (id, train) in game.trains.in_play() {
        let cost = game.view.train_cost(id);
        if let Some(&(old, off)) = train.trade_in.iter().find(|&&(_, off)| off >= cost) {
            let (old, off, cost) = (&game.trains[old].id, game.money(off), game.money(cost));
            let message = format!("trading in a {old}-train takes {off} off a {}-train, which costs {cost}", train.id);
            let (here, there) = (check.field(id, "trade_in"), check.field(id, "cost"));
            check.flag(row(id), here, message, "give the amount that is saved, which is less than the price").beside(
                "the saving",
                there,
                "the price",
            );
        }
    }
}
