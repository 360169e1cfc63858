//! Whatever is bid for or bought names its resource.

use railspec_engine::boom::View;
use railspec_engine::model::Role;

use crate::checks::Check;
use crate::checks::context::row;

lesson! {
    /// In the family `boom`, an objective names the `resource` that is bid for it, and a card with a `cost` needs a
    /// deck that says what it is `priced_in`. Without that the auction would be skipped, or the card would be free.
    NoResource,
    bad "title \"Example\" extends \"../boom\"\ncard BUSY { resource none }",
    good "title \"Example\" extends \"../boom\"\ncard BUSY { resource coal }",
}

pub(super) fn check(check: &mut Check, view: View) {
    let rules = view.rules();
    for (id, deck) in rules.decks.in_play() {
        let priced = rules.cards_of(id).find(|&card| rules.cards[card].cost > 0);
        if let (Some(card), None) = (priced, deck.priced_in) {
            let message = format!("card `{}` has a cost, and its deck names no resource", rules.cards[card].id);
            let (cost, place) = (check.field(card, "cost"), check.field(id, "priced_in"));
            check.flag(row(id), cost, message, "give the deck a `priced_in`").beside("of what?", place, "its deck");
        }
        for card in
            rules.cards_of(id).filter(|&card| deck.role == Role::Objective && rules.cards[card].resource.is_none())
        {
            let message = format!("the objective `{}` names no resource", rules.cards[card].id);
            check.flag(
                row(card),
                check.field(card, "resource"),
                message,
                "give the `resource` with which players bid for it",
            );
        }
    }
}
