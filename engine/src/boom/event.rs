//! What happens in a game, as data. No event tells which cards are still to come.

use serde::Serialize;

use crate::PlayerId;
use crate::formula::Value;
use crate::ids::*;

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Event {
    /// A player drew a card for the first order of play. It leaves the game.
    Drew { player: PlayerId, card: CardId },
    /// A round began, counted from 1.
    RoundBegan { number: u32 },
    /// A phase began.
    PhaseBegan { phase: PhaseId },
    /// A card was turned face up.
    Revealed { card: CardId },
    /// A card that was on show left the game.
    Discarded { card: CardId },
    /// An auction for the order of play began.
    AuctionBegan { resource: ResourceId },
    /// A player raised his bid.
    Bid { player: PlayerId, amount: Value },
    /// A player made his bid final.
    Locked { player: PlayerId },
    /// The auction gave a player his place, counted from 1. His payment follows.
    Placed { player: PlayerId, place: u8, bid: Value },
    /// A player's turn began, or his last chance of free actions.
    TurnBegan { player: PlayerId },
    /// A player gained resources or points.
    Gained { player: PlayerId, resource: ResourceId, amount: Value },
    /// A player gave some up.
    Spent { player: PlayerId, resource: ResourceId, amount: Value },
    /// An income track rose to a level, counted from 1.
    IncomeRaised { player: PlayerId, resource: ResourceId, level: u8 },
    /// A player got a resource tile.
    TileTaken { player: PlayerId, resource: ResourceId },
    /// A player chose a row of cards, counted from 0.
    RowChosen { player: PlayerId, deck: DeckId, row: u8 },
    /// A player took a card, or was dealt it.
    CardTaken { player: PlayerId, card: CardId },
    /// A player placed a station, which gives him power for this turn.
    StationPlaced { player: PlayerId, hex: HexId, power: Value },
    /// A player laid a token, at a cost in power.
    TokenLaid { player: PlayerId, hex: HexId, cost: Value },
    /// A token made way for its player's station, and went back to his supply.
    TokenReturned { player: PlayerId, hex: HexId },
    /// A player joined the cities of a route card. His gain follows.
    RouteJoined { player: PlayerId, card: CardId, points: Value },
    /// A player put a resource tile on a card.
    Loaded { player: PlayerId, card: CardId, resource: ResourceId },
    /// A locomotive or carriage ran.
    Ran { player: PlayerId, card: CardId },
    /// A development took effect.
    Activated { player: PlayerId, card: CardId },
    /// One of the title's own actions was used.
    Used { player: PlayerId, action: ActionId },
    /// One of the title's triggers ran.
    Triggered { trigger: TriggerId },
    /// A player took a space on an objective.
    Claimed { player: PlayerId, card: CardId, multiplier: Value },
    /// One item of the final scoring. The gain follows.
    Scored { player: PlayerId, score: ScoreId, points: Value },
    /// The game ended. A tie goes to whoever placed higher in the last auction.
    GameEnded { winner: PlayerId },
}
