//! What some players may not see, and positions in which all of that has been dealt afresh.

use crate::core::{Dice, PlayerId};
use crate::eighteen::state::Bid;
use crate::eighteen::{DraftCard, State, View};
use crate::formula::{Scope, Sort, Thing, Value};
use crate::vocabulary::{Actor, Holder};

impl View<'_> {
    /// Whether anything is hidden, besides the chance that is to come.
    pub(crate) fn has_secrets(&self) -> bool {
        self.is_draft() || self.rules.variables.in_play().any(|(_, variable)| variable.secret)
    }

    /// See [`Mechanics::redeal`](crate::game::Mechanics::redeal).
    pub(crate) fn redealt(&self, viewer: Option<PlayerId>, seed: u64) -> State {
        let (mut state, mut dice) = (self.state.clone(), Dice::new(seed));
        if self.is_draft() {
            self.redeal_draft(&mut state, viewer, &mut dice);
        }
        self.guess_secret_states(&mut state, viewer, (seed % 2 == 1).then_some(&mut dice));
        State { dice, ..state }
    }

    fn redeal_draft(&self, state: &mut State, viewer: Option<PlayerId>, dice: &mut Dice) {
        let sees_hand = state.deck.len() <= 1 || self.acting() == viewer.map(Actor::Player);
        let hand = if sees_hand { self.hand() } else { &[] };
        state.bids.retain(|kept| Some(kept.player) == viewer);
        let privates = self.lots().filter(|&private| state.bids.iter().all(|kept| kept.private != private));
        let blanks = self.rules.settings.draft_blanks.get(*self, &Scope::EMPTY).clamp(0, u8::MAX.into()) as u8;
        let cards = privates.map(DraftCard::Private).chain((1..=blanks).map(DraftCard::Blank));
        let mut unseen: Vec<_> = cards.filter(|card| !hand.contains(card)).collect();
        unseen.sort_by_cached_key(|_| dice.roll());
        let taken = unseen.split_off((state.deck.len() - hand.len()).min(unseen.len()));
        state.deck = [hand, &unseen].concat();
        let others = self.rules.player_ids().filter(|&player| Some(player) != viewer).cycle();
        for (private, player) in taken.into_iter().filter_map(DraftCard::private).zip(others) {
            let price = self.draft_price(private).min(self.rules.view(state).uncommitted_cash(player, private));
            state.bids.push(Bid { private, player, price });
        }
    }

    /// Without dice, the secret `state`s of others are as they were at the start. With them, a yes or no is drawn, and
    /// so is a number up to its player's cash.
    fn guess_secret_states(&self, state: &mut State, viewer: Option<PlayerId>, mut dice: Option<&mut Dice>) {
        for (id, variable) in self.rules.variables.in_play().filter(|(_, variable)| variable.secret) {
            for owner in self.rules.owners(id) {
                let player = if let Some(Thing::Player(it)) = variable.owner.thing(owner) { Some(it) } else { None };
                let is_hidden = viewer.is_none() || player != viewer;
                let Some(place) = self.rules.variable_place(id, owner).filter(|_| is_hidden) else { continue };
                let most: Value = player.map_or(100, |player| self.cash(Holder::Player(player)));
                state.variables[place] = match (&mut dice, variable.sort) {
                    (Some(dice), Sort::Number) => dice.below(most + 1),
                    (Some(dice), Sort::Flag) => dice.below(2),
                    // A first value that is worked out may itself have been drawn in secret.
                    (_, sort) => variable.value.constant().unwrap_or(sort.ty().nothing()),
                };
            }
        }
    }
}
