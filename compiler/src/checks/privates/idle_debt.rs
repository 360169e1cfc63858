//! Only a draft charges a debt.

use railspec_engine::model::AuctionStyle;

use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A private's `debt` is paid when it is kept in a draft. If no variant has `auction draft`, nobody ever pays it.
    IdleDebt,
    bad "private MINE { debt 40 }",
    good "private MINE { debt 40 }
rules { auction draft }",
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let mut indebted = game.privates.in_play().filter(|(_, private)| private.debt > 0);
    if game.settings.auction == AuctionStyle::Draft {
        check.cleared.extend(indebted.map(|(id, _)| row(id)));
    } else if let Some((id, private)) = indebted.next() {
        let message = format!("{} has a debt, but the privates are not sold in a draft", private.id);
        check.flag(row(id), check.field(id, "debt"), message, "add it to the `cost`, or set `auction draft`");
    }
}
