//! A private's text gives the amounts that its rules do.

use railspec_engine::formula::{Money, Var};

use super::card::cards;
use crate::checks::context::row;
use crate::checks::words::mentioned;
use crate::checks::{Check, Game};

lesson! {
    /// Each amount in the text of a private is its price or income, a figure in one of its rules, or a cost on the map.
    /// If the text gives any amount, it gives those of its bonuses and of the costs of its powers. Either side can be
    /// the wrong one.
    TextAmount,
    bad r#"private MINE { text "Routes of its company to Midway earn $20 more." }
bonus mine { when MINE.owner == company and route.visits(A3); amount 30 }"#,
    good r#"private MINE { text "Routes of its company to Midway earn $30 more." }
bonus mine { when MINE.owner == company and route.visits(A3); amount 30 }"#,
}

/// Smaller numbers in a formula are counts and factors.
const LEAST_AMOUNT: Money = 5;

fn numbers(words: &[&str]) -> Vec<Money> {
    words.iter().filter_map(|word| word.parse().ok()).collect()
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let mut costs: Vec<_> = game.hexes.in_play().map(|(_, hex)| hex.terrain.cost).collect();
    costs.extend(game.borders.in_play().filter_map(|(_, border)| border.cost.constant()));
    for card in cards(check, game) {
        let (private, said) = (card.private, card.amounts(&game.settings.currency));
        let own = [&private.cost, &private.income, &private.min_price, &private.max_price]
            .map(|it| game.number(it, Var::Private, card.id));
        let mut known = [numbers(&card.rules), own.to_vec(), costs.clone(), vec![0]].concat();
        if card.powers.iter().any(|(_, power)| power.station_on.is_some()) {
            known.extend(game.companies.in_play().flat_map(|(_, company)| &company.stations));
        }
        let bonuses = card
            .bonuses
            .iter()
            .map(|&(id, it)| (format!("bonus `{}`", it.id), check.field(id, "amount"), it.amount.text()));
        let powers =
            card.powers.iter().map(|&(id, it)| (format!("power `{}`", it.id), check.field(id, "cost"), it.cost.text()));
        let unsaid = bonuses.chain(powers).find_map(|(what, place, formula)| {
            let is_unsaid = |amount: &Money| *amount >= LEAST_AMOUNT && said.iter().all(|said| said.1 != *amount);
            Some((what, place, numbers(&mentioned(game, [formula])).into_iter().find(is_unsaid)?))
        });
        let stray = said.iter().find(|(_, amount, _)| !known.contains(amount));
        let Some(&(.., written)) = stray.or(said.last().filter(|_| unsaid.is_some())) else { continue };
        let here = card.find(check, written);
        let Some((what, place, amount)) = unsaid else {
            let message = format!("the text of {} says {written}, which is no amount of its rules", private.id);
            check.flag(row(card.id), here, message, "compare the text with its price, income, powers and bonuses");
            continue;
        };
        let message = format!("the text of {} says {written}, but its {what} has {}", private.id, game.money(amount));
        let there = check.word(place, &amount.to_string());
        check.flag(row(card.id), here, message, "one of them is wrong: compare both with the card").beside(
            "in the text",
            there,
            "in the rules",
        );
    }
}
