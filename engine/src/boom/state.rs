//! Everything that changes in a game. It is small and flat: no strings, maps or history.

use tinyvec::ArrayVec;

use crate::boom::limits;
use crate::core::{Dice, PlayerId};
use crate::formula::{Memory, Value};
use crate::ids::*;
use crate::model::Table;
use crate::vocabulary::keywords;

/// A position. It means something only together with the [`Rules`](super::Rules) that made it, and is read through a
/// [`View`](super::View).
///
/// A deck has no order: each card is drawn by `dice` when it is revealed. So nothing else here is secret.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Counted from 1.
    pub(super) round: u32,
    pub(super) phase: PhaseId,
    pub(super) stage: Stage,
    pub(super) dice: Dice,
    /// The order of play, first place first. It is also that of the discs on the 0 spaces, from right to left.
    pub(super) order: Order,
    /// What the phase's auction is bid with.
    pub(super) bid_with: Option<ResourceId>,
    pub(super) players: Vec<PlayerState>,
    pub(super) cards: Table<CardId, CardState>,
    /// The cards on show, in the order in which they lie.
    pub(super) shown: Vec<CardId>,
    /// The rows that have been chosen in this phase.
    pub(super) rows: Vec<(DeckId, u8, PlayerId)>,
    /// Each resource tile that is on a card.
    pub(super) loads: Vec<(CardId, ResourceId)>,
    /// The cubes on route cards and objectives, in the order in which they were put there.
    pub(super) cubes: Vec<(CardId, PlayerId)>,
    pub(super) pieces: Table<HexId, Pieces>,
    pub(super) turn: Turn,
    /// Actions that effects have required, which come before everything else.
    pub(super) due: Vec<(PlayerId, ActionId)>,
    /// The title's `state`.
    pub(crate) variables: Vec<Value>,
    /// Whether the move comes from a save of format 1, and so is played by the rules of that release.
    pub(crate) follows_format_1: bool,
}

impl Memory for State {
    fn variables(&self) -> &[Value] {
        &self.variables
    }

    fn follows_format_1(&self) -> bool {
        self.follows_format_1
    }
}

pub(super) type Order = ArrayVec<[PlayerId; limits::PLAYERS]>;

keywords! {
    /// What the game is waiting for.
    Stage "stage" {
        /// The phase's auction.
        Bidding "bidding",
        /// The phase's turns.
        Turns "turns",
        /// The last round has ended, and each player has one more chance of free actions.
        LastCall "last_call",
        /// Nothing: the game has been scored.
        Over "over",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct PlayerState {
    /// By the index of the resource.
    pub(super) stocks: [Stock; limits::RESOURCES],
    pub(super) bid: Value,
    pub(super) locked: bool,
}

/// What a player has of one resource.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Stock {
    pub(super) amount: Value,
    /// The tiles that are on no card.
    pub(super) tiles: u32,
    /// How far his income track has risen from its first level.
    pub(super) raised: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct CardState {
    pub(super) place: Whereabouts,
    /// It has run in this phase, has been activated in this round, or has had its one effect.
    pub(super) used: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Whereabouts {
    Deck,
    /// In this row, which is 0 for a deck that has none.
    Shown(u8),
    Held(PlayerId),
    Gone,
}

/// The players who have pieces on a hex, one bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Pieces {
    pub(super) tokens: u16,
    pub(super) stations: u16,
}

pub(super) fn bit(player: PlayerId) -> u16 {
    1 << player.0
}

/// A turn, or one decision of an auction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Turn {
    pub(super) player: PlayerId,
    pub(super) over: bool,
    pub(super) station: Option<HexId>,
    /// What is left of that station's power.
    pub(super) power: Value,
    /// The cards that have been taken, or those of the train that is running, from front to back.
    pub(super) cards: Vec<CardId>,
}
