//! Loading and running locomotives and carriages.

use super::judge::{Verdict, require};
use super::play::Play;
use super::state::Whereabouts;
use super::{Event, Move, View};
use crate::core::PlayerId;
use crate::formula::{Scope, Value};
use crate::ids::*;
use crate::model::{Activity, Moment, Role, TilesInView};
use crate::vocabulary::Rule;

impl<'a> View<'a> {
    pub(super) fn is_rolling_stock(&self, card: CardId) -> bool {
        matches!(self.rules.role(card), Role::Locomotive | Role::Carriage)
    }

    /// The train that is running, from its locomotive back.
    pub fn train(&self) -> &'a [CardId] {
        if self.activity() == Some(Activity::Operate) { &self.state.turn.cards } else { &[] }
    }

    /// The resource tiles that the last card of that train sees.
    pub(super) fn in_view(&self) -> impl Iterator<Item = ResourceId> + use<'a> {
        let (view, only_first) = (*self, self.rules.settings.tiles_in_view == TilesInView::Locomotive);
        self.train().iter().take(if only_first { 1 } else { usize::MAX }).flat_map(move |&card| view.load(card))
    }

    /// The loads and runs that are worth testing.
    pub(super) fn operations(&self, player: PlayerId) -> Vec<Move> {
        let mut moves = Vec::new();
        for card in self.hand(player).filter(|&card| self.is_rolling_stock(card) && !self.is_used(card)) {
            moves.extend(self.rules.resources.in_play().map(|(tile, _)| Move::Load { card, tiles: vec![tile] }));
            moves.push(Move::Run { card });
        }
        moves
    }

    fn test_ready(&self, player: PlayerId, card: CardId) -> Verdict {
        require(
            self.state.cards[card].place == Whereabouts::Held(player) && self.is_rolling_stock(card),
            Rule::NotYourCard,
        )?;
        require(!self.is_used(card), Rule::CardUsed)
    }

    pub(super) fn test_load(&self, player: PlayerId, card: CardId, tiles: &[ResourceId]) -> Verdict {
        self.test_ready(player, card)?;
        require((self.load(card).count() + tiles.len()) as Value <= self.rules.cards[card].room, Rule::NoRoom)?;
        let wanted = |tile: ResourceId| tiles.iter().filter(|&&other| other == tile).count();
        let is_held = |&tile: &ResourceId| wanted(tile) <= self.stock(player, tile).tiles as usize;
        require(!tiles.is_empty() && tiles.iter().all(is_held), Rule::NotYourTiles)
    }

    pub(super) fn test_run(&self, player: PlayerId, card: CardId) -> Verdict {
        self.test_ready(player, card)?;
        require(self.rules.role(card) == Role::Locomotive || !self.train().is_empty(), Rule::LocomotiveFirst)
    }
}

impl Play<'_> {
    pub(super) fn load(&mut self, player: PlayerId, card: CardId, tiles: &[ResourceId]) {
        for &resource in tiles {
            self.stock(player, resource).tiles -= 1;
            self.state.loads.push((card, resource));
            self.log(Event::Loaded { player, card, resource });
        }
    }

    /// A card is paid for before it yields.
    pub(super) fn run(&mut self, player: PlayerId, card: CardId, scope: &Scope) {
        if self.rules.role(card) == Role::Locomotive {
            self.state.turn.cards.clear();
        }
        self.state.turn.cards.push(card);
        self.state.cards[card].used = true;
        self.log(Event::Ran { player, card });
        self.spend(player, self.rules.settings.fuel, self.rules.cards[card].fuel);
        self.fire(Moment::CardRan, scope);
        self.do_effects(&self.rules.cards[card].effects, scope);
    }
}
