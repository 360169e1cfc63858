//! Reading a position.

use super::state::{Stock, Whereabouts, bit};
use super::{Rules, Stage, State};
use crate::core::PlayerId;
use crate::formula::{Evaluation, GameView, Scope, Value, Var};
use crate::ids::*;
use crate::model::{Activity, Id, Role};

/// A position together with its rules: everything that can be asked about a game.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) state: &'a State,
    pub(crate) evaluation: Evaluation<'a>,
}

impl<'a> From<View<'a>> for GameView<'a> {
    #[inline]
    fn from(View { rules, state, evaluation }: View<'a>) -> Self {
        GameView { rules, state, evaluation }
    }
}

pub(super) fn scope_of(player: PlayerId) -> Scope {
    Scope::of(Var::Player, player)
}

impl<'a> View<'a> {
    pub fn rules(&self) -> &'a Rules {
        self.rules
    }

    /// The round, counted from 1.
    pub fn round(&self) -> u32 {
        self.state.round
    }

    pub fn phase(&self) -> PhaseId {
        self.state.phase
    }

    pub fn stage(&self) -> Stage {
        self.state.stage
    }

    /// What the turn that is being taken is for.
    pub fn activity(&self) -> Option<Activity> {
        self.rules.phases[self.state.phase].turn.filter(|_| self.state.stage == Stage::Turns)
    }

    /// Who is to move.
    pub fn acting(&self) -> Option<PlayerId> {
        let owing = self.state.due.first().map(|&(player, _)| player);
        (self.state.stage != Stage::Over).then(|| owing.unwrap_or(self.state.turn.player))
    }

    /// The variables that every formula starts from: the player who is to move.
    #[doc(hidden)]
    pub fn scope(&self) -> Scope {
        Scope::of(Var::Player, self.acting())
    }

    /// The order of play, first place first.
    pub fn order(&self) -> &'a [PlayerId] {
        &self.state.order
    }

    pub(super) fn stock(&self, player: PlayerId, resource: ResourceId) -> Stock {
        self.state.players.get(player.index()).map(|player| player.stocks[resource.index()]).unwrap_or_default()
    }

    /// How much of a resource a player has.
    pub fn holds(&self, player: PlayerId, resource: ResourceId) -> Value {
        self.stock(player, resource).amount
    }

    pub fn points(&self, player: PlayerId) -> Value {
        self.holds(player, self.rules.settings.points)
    }

    /// The level of a player's income track, counted from 1.
    pub fn level(&self, player: PlayerId, resource: ResourceId) -> u8 {
        self.stock(player, resource).raised + 1
    }

    /// What that level yields.
    pub fn income(&self, player: PlayerId, resource: ResourceId) -> Value {
        self.rules.resources[resource]
            .income
            .get(usize::from(self.stock(player, resource).raised))
            .copied()
            .unwrap_or(0)
    }

    /// What a player would score if the game ended now.
    pub(super) fn worth(&self, player: PlayerId) -> Value {
        let to_come = self.rules.scores.in_play().filter(|_| self.stage() != Stage::Over);
        to_come.map(|(score, _)| self.score(player, score)).fold(self.points(player), Value::saturating_add)
    }

    /// The resource tiles that a player has yet to load.
    pub fn tiles(&self, player: PlayerId) -> impl Iterator<Item = ResourceId> + use<'a> {
        let view = *self;
        let copies = move |(resource, _)| std::iter::repeat_n(resource, view.stock(player, resource).tiles as usize);
        self.rules.resources.iter().flat_map(copies)
    }

    /// The resource tiles on a card.
    pub fn load(&self, card: CardId) -> impl Iterator<Item = ResourceId> + use<'a> {
        self.state.loads.iter().filter(move |load| load.0 == card).map(|load| load.1)
    }

    pub(super) fn cards_at(&self, place: Whereabouts) -> impl Iterator<Item = CardId> + use<'a> {
        self.state.cards.iter().filter(move |(_, card)| card.place == place).map(|(id, _)| id)
    }

    /// The cards that a player holds.
    pub fn hand(&self, player: PlayerId) -> impl Iterator<Item = CardId> + use<'a> {
        self.cards_at(Whereabouts::Held(player))
    }

    /// The cards of a deck that are on show, in the order in which they lie.
    pub fn shown(&self, deck: DeckId) -> impl Iterator<Item = CardId> + use<'a> {
        let cards = &self.rules.cards;
        self.state.shown.iter().copied().filter(move |&card| cards[card].deck == deck)
    }

    pub(super) fn shown_as(&self, role: Role) -> impl Iterator<Item = CardId> + use<'a> {
        let rules = self.rules;
        self.state.shown.iter().copied().filter(move |&card| rules.role(card) == role)
    }

    /// The cards of a deck that are still face down, in the title's order.
    pub(super) fn hidden(&self, deck: DeckId) -> impl Iterator<Item = CardId> + use<'a> {
        let cards = &self.rules.cards;
        self.cards_at(Whereabouts::Deck).filter(move |&card| cards[card].deck == deck)
    }

    /// The players with a cube on a route card or an objective, from the first.
    pub fn cubes(&self, card: CardId) -> impl Iterator<Item = PlayerId> + use<'a> {
        self.state.cubes.iter().filter(move |cube| cube.0 == card).map(|cube| cube.1)
    }

    /// The hexes of a player's tokens.
    pub fn tokens(&self, player: PlayerId) -> impl Iterator<Item = HexId> + use<'a> {
        self.state.pieces.iter().filter(move |(_, pieces)| pieces.tokens & bit(player) != 0).map(|(hex, _)| hex)
    }

    /// The hexes of his stations.
    pub fn stations(&self, player: PlayerId) -> impl Iterator<Item = HexId> + use<'a> {
        self.state.pieces.iter().filter(move |(_, pieces)| pieces.stations & bit(player) != 0).map(|(hex, _)| hex)
    }

    pub(super) fn has_piece(&self, player: PlayerId, hex: HexId) -> bool {
        let pieces = self.state.pieces[hex];
        (pieces.tokens | pieces.stations) & bit(player) != 0
    }

    /// The players from the most points down. A tie goes to whoever placed higher in the last auction.
    pub fn ranking(&self) -> Vec<PlayerId> {
        let mut players = self.state.order.to_vec();
        players.sort_by_key(|&player| -self.points(player));
        players
    }
}
