//! The draft: players take turns to keep one card of a hand, in secret, and pay when no private is left.

use crate::core::PlayerId;
use crate::eighteen::breach::{Verdict, afford};
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::Sink;
use crate::eighteen::play::Play;
use crate::eighteen::state::Bid;
use crate::eighteen::{DraftCard, Event, Move, Round, View};
use crate::formula::{Money, Scope, Value, Var};
use crate::game::Performer;
use crate::ids::*;
use crate::model::AuctionStyle;
use crate::vocabulary::{Actor, MoveKind, Rule};

impl<'a> View<'a> {
    pub(crate) fn is_draft(&self) -> bool {
        self.state.round == Round::Auction && self.rules.settings.auction == AuctionStyle::Draft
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

    fn may_pass_in_draft(&self) -> bool {
        self.state.deck.len() == 1 || !self.can(MoveKind::Keep)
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

    pub(crate) fn passing_in_draft(&self) -> Verdict {
        Rule::CannotPass.unless(!self.view.is_draft() || self.view.may_pass_in_draft())
    }
}

impl Play<'_> {
    /// Shuffles the privates together with the blanks. The last seat will draw first.
    pub(crate) fn deal(&mut self) {
        if self.view().is_draft() {
            let blanks = self.rules.settings.draft_blanks.get(self.view(), &Scope::EMPTY).clamp(0, u8::MAX.into());
            let cards =
                self.view().lots().map(DraftCard::Private).chain((1..=blanks as u8).map(DraftCard::Blank)).collect();
            self.state.deck = self.shuffled(cards);
            self.state.turn.actor = Actor::Player(self.view().right_of(self.state.priority));
        }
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
        self.state.turn.actor = Actor::Player(self.view().right_of(player));
    }

    /// The top private gets cheaper. Once only its debt is left, the next player takes it.
    pub(crate) fn pass_in_draft(&mut self, player: PlayerId) {
        self.log(Event::Passed { player });
        let next = self.view().right_of(player);
        self.state.turn.actor = Actor::Player(next);
        let Some(private) = self.state.deck.iter().find_map(|card| card.private()) else { return };
        self.lower_price(private);
        if self.view().asking_price(private) == 0 {
            self.state.deck.retain(|&card| card != DraftCard::Private(private));
            let price = self.view().draft_price(private).min(self.view().uncommitted_cash(next, private));
            self.state.bids.push(Bid { private, player: next, price });
            self.log(Event::Kept { player: next, card: Some(DraftCard::Private(private)) });
        }
    }

    /// The first private in the title's order that has been kept, once no other is left in the deck.
    pub(crate) fn drafted(&self) -> Option<Bid> {
        let is_over = self.state.deck.iter().all(|card| card.private().is_none());
        self.state.bids.iter().filter(|_| is_over).min_by_key(|bid| bid.private).copied()
    }
}
