//! Every deck lasts the whole game.

use railspec_engine::boom::View;
use railspec_engine::formula::{Scope, Value};
use railspec_engine::model::{Activity, Role};

use crate::checks::Check;
use crate::checks::context::row;
use crate::report::list;

lesson! {
    /// In the family `boom`, a deck must hold the cards that are dealt, those that are drawn for the first order of
    /// play, and those that are revealed in every round. Nothing is shuffled back in. Each round needs an objective.
    ShortDeck,
    bad "title \"Example\" extends \"../boom\"\nremove cards SLOW FAST",
    good "title \"Example\" extends \"../boom\"\nremove cards SLOW",
}

pub(super) fn check(check: &mut Check, view: View) {
    let rules = view.rules();
    let (players, rounds) = (rules.variant().players as Value, rules.settings.rounds);
    let mut objectives = None;
    for (id, deck) in rules.decks.in_play() {
        let (reveal, times) =
            (deck.reveal.get(view, &Scope::EMPTY), if deck.revealed_in.is_some() { rounds } else { 1 });
        let uses = [
            (deck.dealt * players, "dealt"),
            (if rules.settings.order_from == Some(id) { players } else { 0 }, "drawn for the order of play"),
            (reveal.max(0).saturating_mul(times), "revealed"),
        ];
        let needed = uses.iter().fold(0, |sum: Value, (count, _)| sum.saturating_add(*count));
        let found = rules.cards_of(id).count() as Value;
        if needed > found {
            let parts: Vec<_> =
                uses.iter().filter(|it| it.0 > 0).map(|(count, how)| format!("{count} {how}")).collect();
            let message = format!("the deck `{}` needs {needed} cards, and has {found}", deck.id);
            let help = format!("a game takes {}; add cards, or reveal fewer", list(&parts, "and"));
            check.flag(row(id), check.field(id, "reveal"), message, help);
        }
        if deck.role == Role::Objective && deck.revealed_in.is_none() {
            objectives = Some((id, reveal.saturating_add(objectives.map_or(0, |(_, others)| others))));
        }
    }
    let is_claimed = rules.phases.in_play().any(|(_, phase)| phase.turn == Some(Activity::Claim));
    if let Some((id, count)) = objectives.filter(|&(_, count)| is_claimed && count < rounds) {
        let message = format!("{count} objectives are revealed for {rounds} rounds");
        check.flag(row(id), check.field(id, "reveal"), message, "reveal one for each round");
    }
}
