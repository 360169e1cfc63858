//! Texts use the currency of the title.

use super::card::cards;
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// An amount in the text of a private has the sign that the title gives as its `currency`. Another sign is left
    /// over from the game that the text was copied from, and so may the amount be.
    ForeignCurrency,
    bad r#"private MINE { text "It pays £15." }"#,
    good r#"private MINE { text "It pays $15." }"#,
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let currency = &game.settings.currency;
    for card in cards(check, game) {
        for (_, amount, written) in card.amounts(currency).into_iter().filter(|(sign, ..)| sign != currency) {
            let message =
                format!("the text of {} says {written}, but the title's currency is {currency}", card.private.id);
            let help = format!("write {}, or set the title's `currency`", game.money(amount));
            check.flag(row(card.id), card.find(check, written), message, help);
        }
    }
}
