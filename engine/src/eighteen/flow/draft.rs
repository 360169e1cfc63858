//! A deck of privates, from whose top cards a player keeps one in secret. What he keeps stands as a bid.

use crate::core::PlayerId;
use crate::eighteen::breach::{Verdict, afford};
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::Sink;
use crate::eighteen::play::Play;
use crate::eighteen::state::Bid;
use crate::eighteen::{DraftCard, Event, Move, View};
use crate::formula::{Money, Scope, Value, Var};
use crate::game::Performer;
use crate::ids::*;
use crate::vocabulary::Round;
use crate::vocabulary::Rule;

impl<'a> View<'a> {
    pub(crate) fn is_draft(&self) -> bool {
        self.state.is_drafting && self.state.round != Round::Over
    }

    /// The cards that the drafting player is looking at.
    pub fn hand(&self) -> &'a [DraftCard] {
        let size = self.rules.settings.draft_hand.get(*self, &Scope::EMPTY).max(1);
        &self.state.deck[..size.min(self.state.deck.len() as Value) as usize]
    }

    /// What keeping a private costs: its asking price and its debt.
    pub fn draft_price(&self, private: PrivateId) -> Money {
        self.asking_price(private) + self.rules.privates[private].debt.max(0)
    }

    pub(crate) fn keep_candidates(&self, sink: Sink<Move>) -> bool {
        self.hand().iter().any(|&card| sink(Move::Keep { card }))
    }
}

impl Test<'_> {
    pub(crate) fn keep(&mut self, player: PlayerId, card: DraftCard) -> Verdict<Terms> {
        let view = self.view;
        Rule::NotInHand.unless(view.hand().contains(&card))?;
        let price = card.private().map_or(0, |private| view.draft_price(private));
        card.private().map_or(Ok(()), |private| afford(price, view.uncommitted_cash(player, private)))?;
        self.scope.set(Var::Private, card.private()).set(Var::Price, price);
        self.accept(price, None)
    }
}

impl Play<'_> {
    /// Shuffles the privates together with the blanks.
    pub(crate) fn deal(&mut self) {
        let blanks = self.rules.settings.draft_blanks.get(self.view(), &Scope::EMPTY).clamp(0, u8::MAX.into());
        let cards =
            self.view().lots().map(DraftCard::Private).chain((1..=blanks as u8).map(DraftCard::Blank)).collect();
        (self.state.deck, self.state.is_drafting) = (self.shuffled(cards), true);
    }

    pub(super) fn end_draft(&mut self) {
        self.state.deck.clear();
        self.state.is_drafting = false;
    }

    pub(crate) fn keep(&mut self, player: PlayerId, card: DraftCard) {
        let size = self.view().hand().len();
        let hand = self.state.deck.drain(..size).collect();
        let hand = self.shuffled(hand);
        self.state.deck.extend(hand.into_iter().filter(|&other| other != card));
        if let Some(private) = card.private() {
            self.state.bids.push(Bid { private, player, price: self.view().draft_price(private) });
        }
        self.log(Event::Kept { player, card: Some(card) });
    }

    /// Has a player keep a private, even if he cannot pay all of its price.
    pub(crate) fn force_draft(&mut self, player: PlayerId, private: PrivateId) {
        self.state.deck.retain(|&card| card != DraftCard::Private(private));
        let price = self.view().draft_price(private).min(self.view().uncommitted_cash(player, private));
        self.state.bids.push(Bid { private, player, price });
        self.log(Event::Kept { player, card: Some(DraftCard::Private(private)) });
    }
}
