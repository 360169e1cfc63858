//! Every deck has a way into play, and every kind of turn has its cards.

use railspec_engine::boom::View;
use railspec_engine::formula::Scope;
use railspec_engine::model::{Activity, Deck, Role};

use crate::checks::Check;
use crate::checks::context::row;

lesson! {
    /// In the family `boom`, station cards are revealed in a phase whose turn is `build`, and locomotives, carriages
    /// and developments in one whose turn is `take_cards`, unless they are only dealt. Routes and objectives are
    /// revealed at the start. A deck that is revealed at any other time can never be used.
    IdleDeck,
    bad "title \"Example\" extends \"../boom\"\ndeck engines { revealed_in laying }",
    good "title \"Example\" extends \"../boom\"\ndeck engines { revealed_in buying }",
}

/// The turn of the phase that must reveal such cards, if it is not the set-up that must.
fn turn_for(role: Role) -> Option<Activity> {
    match role {
        Role::Station => Some(Activity::Build),
        Role::Locomotive | Role::Carriage | Role::Development => Some(Activity::TakeCards),
        _ => None,
    }
}

pub(super) fn check(check: &mut Check, view: View) {
    let (rules, known) = (view.rules(), check.found.len());
    let reveals = |deck: &Deck| deck.reveal.get(view, &Scope::EMPTY) > 0;
    for (id, deck) in rules.decks.in_play() {
        let (wanted, turn) = (turn_for(deck.role), deck.revealed_in.map(|phase| rules.phases[phase].turn));
        if !reveals(deck) && deck.dealt == 0 && rules.settings.order_from != Some(id) {
            let message = format!("no card of the deck `{}` ever comes into play", deck.id);
            check.flag(row(id), check.field(id, "reveal"), message, "say how many cards it has `dealt`, or `reveal`s");
        } else if reveals(deck) && turn != wanted.map(Some) {
            let help = wanted.map_or("leave `revealed_in` out, so that they are on show all game".into(), |turn| {
                format!("reveal them in a phase whose `turn` is `{}`", turn.word())
            });
            let message =
                format!("the {} cards of `{}` are on show when nobody can use them", deck.role.word(), deck.id);
            check.flag(row(id), check.field(id, "revealed_in"), message, help);
        }
    }
    // A deck that is in the wrong phase is also missing from the right one.
    for (id, phase) in rules.phases.in_play().filter(|_| check.found.len() == known).collect::<Vec<_>>() {
        let serves = |deck: &Deck| match phase.turn {
            Some(Activity::Build | Activity::TakeCards) => deck.revealed_in == Some(id) && reveals(deck),
            Some(Activity::Claim) => deck.role == Role::Objective,
            _ => deck.role == Role::Locomotive,
        };
        if let Some(turn) = phase.turn.filter(|_| !rules.decks.in_play().any(|(_, deck)| serves(deck))) {
            let message = format!("the phase `{}` has no cards for its `{}` turns", phase.id, turn.word());
            check.flag(row(id), check.field(id, "turn"), message, "add the deck that it needs, or change its `turn`");
        }
    }
}
