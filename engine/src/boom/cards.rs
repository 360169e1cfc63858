//! Revealing and taking cards, developments, and objectives.

use super::judge::{Breach, Verdict, require};
use super::play::Play;
use super::state::Whereabouts;
use super::view::scope_of;
use super::{Event, Move, View};
use crate::core::PlayerId;
use crate::formula::{Scope, Value, Var};
use crate::ids::*;
use crate::model::{CardTiming, Moment, Role};
use crate::vocabulary::Rule;

impl<'a> View<'a> {
    /// The decks whose cards can be taken in this phase.
    pub(super) fn open_decks(&self) -> impl Iterator<Item = DeckId> + use<'a> {
        let phase = self.state.phase;
        self.rules.decks.in_play().filter(move |(_, deck)| deck.revealed_in == Some(phase)).map(|(id, _)| id)
    }

    /// The row in which a card is on show, counted from 0.
    pub(crate) fn row_of(&self, card: CardId) -> Option<u8> {
        if let Whereabouts::Shown(row) = self.state.cards[card].place { Some(row) } else { None }
    }

    /// The rows of a deck that have a card on show.
    pub(super) fn rows(&self, deck: DeckId) -> Vec<u8> {
        let mut rows: Vec<_> = self.shown(deck).filter_map(|card| self.row_of(card)).collect();
        rows.dedup();
        rows
    }

    /// The row from which a player takes, once he has one.
    fn own_row(&self, player: PlayerId, deck: DeckId) -> Option<u8> {
        let chosen = self.state.rows.iter().find(|it| (it.0, it.2) == (deck, player)).map(|it| it.1);
        if self.rules.decks[deck].row.is_some() { chosen } else { Some(0) }
    }

    fn taken(&self, deck: DeckId) -> impl Iterator<Item = CardId> + use<'a> {
        let cards = &self.rules.cards;
        self.state.turn.cards.iter().copied().filter(move |&card| cards[card].deck == deck)
    }

    /// What a card on show would cost the player whose turn it is, in its deck's resource.
    pub fn price(&self, card: CardId) -> Value {
        let (cost_of, deck) = (|card| self.rules.cards[card].cost, self.rules.cards[card].deck);
        let beside = self.shown(deck).filter(|&other| self.row_of(other) == self.row_of(card));
        let cheaper = beside.chain(self.taken(deck)).filter(|&other| cost_of(other) < cost_of(card)).count();
        // Of equally cheap cards, those that are taken first are the free ones.
        let alike = self.taken(deck).filter(|&other| cost_of(other) == cost_of(card)).count();
        if ((cheaper + alike) as Value) < self.rules.decks[deck].free { 0 } else { cost_of(card) }
    }

    /// The rows that a player might choose or, once he has one, the cards that he might take.
    pub(super) fn takes(&self, player: PlayerId, deck: DeckId) -> Vec<Move> {
        match self.own_row(player, deck) {
            None => self.rows(deck).into_iter().map(|row| Move::ChooseRow { deck, row }).collect(),
            row => self.shown(deck).filter(|&card| self.row_of(card) == row).map(|card| Move::Take { card }).collect(),
        }
    }

    pub(super) fn compulsory_takes(&self, player: PlayerId) -> Vec<Move> {
        let is_owed = |&deck: &DeckId| {
            let least = self.rules.decks[deck].must_take.get(*self, &scope_of(player));
            self.own_row(player, deck).is_none() || (self.taken(deck).count() as Value) < least
        };
        self.open_decks().filter(is_owed).flat_map(|deck| self.takes(player, deck)).collect()
    }

    pub(super) fn test_row(&self, player: PlayerId, deck: DeckId, row: u8) -> Verdict {
        require(self.open_decks().any(|open| open == deck) && self.rows(deck).contains(&row), Rule::NotOnShow)?;
        let is_free = self.state.rows.iter().all(|it| (it.0, it.1) != (deck, row));
        require(is_free && self.own_row(player, deck).is_none(), Rule::WrongRow)
    }

    pub(super) fn test_take(&self, player: PlayerId, card: CardId) -> Verdict {
        let id = self.rules.cards[card].deck;
        let (deck, row) = (&self.rules.decks[id], self.row_of(card).ok_or(Breach::Rule(Rule::NotOnShow))?);
        require(deck.revealed_in == Some(self.state.phase), Rule::NotOnShow)?;
        require(self.own_row(player, id) == Some(row), Rule::WrongRow)?;
        require((self.taken(id).count() as Value) < deck.may_take.get(*self, &scope_of(player)), Rule::CardLimit)
    }

    /// Whether a card is one that its holder activates.
    pub(super) fn is_activated(&self, card: CardId) -> bool {
        self.rules.cards[card].timing == CardTiming::EachRound && self.rules.role(card) == Role::Development
    }

    /// Whether a card has run in this phase, has been activated in this round, or has had its one effect.
    pub fn is_used(&self, card: CardId) -> bool {
        self.state.cards[card].used
    }

    pub(super) fn test_activation(&self, player: PlayerId, card: CardId) -> Verdict {
        let is_held = self.state.cards[card].place == Whereabouts::Held(player);
        require(is_held && self.rules.role(card) == Role::Development, Rule::NotYourCard)?;
        require(self.is_activated(card) && !self.is_used(card), Rule::CardUsed)?;
        require(
            self.rules.cards[card].when.get(*self, &scope_of(player).with(Var::Card, card)),
            Rule::ActionUnavailable,
        )
    }

    /// The objective of this round.
    pub fn objective(&self) -> Option<CardId> {
        self.shown_as(Role::Objective).nth(self.state.round as usize - 1)
    }

    /// The multipliers on an objective's spaces, from the highest.
    pub fn multipliers(&self, card: CardId) -> Vec<Value> {
        let listed = self.rules.cards[card].multipliers.iter();
        let mut multipliers: Vec<_> = listed.flat_map(|list| list.list(*self, &Scope::EMPTY)).collect();
        multipliers.sort_unstable_by(|a, b| b.cmp(a));
        multipliers
    }

    /// The one under a player's cube.
    pub fn multiplier(&self, player: PlayerId, card: CardId) -> Option<Value> {
        self.cubes(card)
            .zip(self.multipliers(card))
            .find(|&(owner, _)| owner == player)
            .map(|(_, multiplier)| multiplier)
    }
}

impl Play<'_> {
    /// A card from a deck by chance, unless it has none left.
    pub(super) fn draw_card(&mut self, deck: DeckId, to: Whereabouts) -> Option<CardId> {
        let left = self.view().hidden(deck).count();
        let drawn = self.state.dice.below(left as Value) as usize;
        let card = self.view().hidden(deck).nth(drawn)?;
        self.state.cards[card].place = to;
        Some(card)
    }

    /// Reveals the cards of a phase, or with none those of the set-up. A given position may have done so already.
    pub(super) fn reveal(&mut self, phase: Option<PhaseId>) {
        for (id, deck) in self.rules.decks.in_play().filter(|(_, deck)| deck.revealed_in == phase) {
            if self.view().shown(id).next().is_none() {
                let count = deck.reveal.get(self.view(), &Scope::EMPTY);
                let cards = (0..count).map_while(|_| self.draw_card(id, Whereabouts::Gone)).collect();
                self.lay_out(id, cards);
            }
        }
    }

    /// Puts cards on show. A row goes from cheap to dear.
    pub(super) fn lay_out(&mut self, deck: DeckId, mut cards: Vec<CardId>) {
        let length = self.rules.decks[deck].row.map(|length| length.max(1) as usize);
        for (cards, row) in cards.chunks_mut(length.unwrap_or(usize::MAX)).zip(0..=u8::MAX) {
            cards.sort_by_key(|&card| length.map(|_| self.rules.cards[card].cost));
            for &mut card in cards {
                self.state.cards[card].place = Whereabouts::Shown(row);
                self.state.shown.push(card);
                self.log(Event::Revealed { card });
            }
        }
    }

    pub(super) fn discard(&mut self, card: CardId) {
        self.state.cards[card].place = Whereabouts::Gone;
        self.state.shown.retain(|&other| other != card);
        self.log(Event::Discarded { card });
    }

    pub(super) fn choose_row(&mut self, player: PlayerId, deck: DeckId, row: u8) {
        self.state.rows.push((deck, row, player));
        self.log(Event::RowChosen { player, deck, row });
    }

    pub(super) fn take(&mut self, player: PlayerId, card: CardId, scope: &Scope) {
        if let Some(resource) = self.rules.decks[self.rules.cards[card].deck].priced_in {
            self.spend(player, resource, self.view().price(card));
        }
        self.state.shown.retain(|&other| other != card);
        self.state.turn.cards.push(card);
        self.receive(player, card, scope);
    }

    /// Gives a card to a player, and does what it does at once.
    pub(super) fn receive(&mut self, player: PlayerId, card: CardId, scope: &Scope) {
        self.state.cards[card].place = Whereabouts::Held(player);
        self.log(Event::CardTaken { player, card });
        self.fire(Moment::CardTaken, scope);
        if self.rules.role(card) == Role::Development && !self.view().is_activated(card) {
            self.activate(player, card, scope);
        }
    }

    pub(super) fn activate(&mut self, player: PlayerId, card: CardId, scope: &Scope) {
        self.state.cards[card].used = true;
        self.log(Event::Activated { player, card });
        self.do_effects(&self.rules.cards[card].effects, scope);
    }

    /// Puts a player's cube on the best free space of the round's objective, if it has one and he has none there.
    pub(super) fn claim(&mut self, player: PlayerId) {
        let view = self.view();
        if let Some(card) = view.objective().filter(|&card| view.cubes(card).all(|other| other != player))
            && let Some(&multiplier) = view.multipliers(card).get(view.cubes(card).count())
        {
            self.state.cubes.push((card, player));
            self.log(Event::Claimed { player, card, multiplier });
        }
    }
}
