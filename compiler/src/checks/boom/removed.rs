//! Nothing that is in play depends on something that is not.

use railspec_engine::Edition;
use railspec_engine::model::Kind;

use crate::checks::Check;
use crate::checks::context::row;
use crate::checks::removed::{Needs, check_leftovers};

pub(super) fn check(check: &mut Check, rules: &Edition) {
    let (mut needs, settings) = (Needs { check, rules }, &rules.settings);
    needs.all(None, "points", [settings.points]);
    needs.all(None, "fuel", [settings.fuel]);
    needs.all(None, "power_from", settings.power_from);
    needs.all(None, "order_from", settings.order_from);
    for (id, deck) in rules.decks.in_play() {
        needs.all(row(id), "revealed_in", deck.revealed_in);
        needs.all(row(id), "priced_in", deck.priced_in);
    }
    for (id, card) in rules.cards.in_play() {
        needs.all(row(id), "deck", [card.deck]);
        needs.all(row(id), "cities", card.cities.iter().copied());
        needs.all(row(id), "resource", card.resource);
    }
    for (id, hex) in rules.hexes.in_play() {
        needs.all(row(id), "symbols", hex.symbols.iter().copied());
    }
    check_leftovers(check, rules, &[Kind::Phase]);
}
