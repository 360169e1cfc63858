//! What happens in a game, as data. No event tells which cards are still to come.

use serde::Serialize;

use crate::core::PlayerId;
use crate::formula::Value;
use crate::ids::*;

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A player drew a card for the first order of play. It leaves the game.
    #[non_exhaustive]
    Drew { player: PlayerId, card: CardId },
    /// A round began, counted from 1.
    #[non_exhaustive]
    RoundBegan { number: u32 },
    /// A phase began.
    #[non_exhaustive]
    PhaseBegan { phase: PhaseId },
    /// A card was turned face up.
    #[non_exhaustive]
    Revealed { card: CardId },
    /// A card that was on show left the game.
    #[non_exhaustive]
    Discarded { card: CardId },
    /// An auction for the order of play began.
    #[non_exhaustive]
    AuctionBegan { resource: ResourceId },
    /// A player raised his bid.
    #[non_exhaustive]
    Bid { player: PlayerId, price: Value },
    /// A player made his bid final.
    #[non_exhaustive]
    Locked { player: PlayerId },
    /// The auction gave a player his place, counted from 1. His payment follows.
    #[non_exhaustive]
    Placed { player: PlayerId, place: u8, bid: Value },
    /// A player's turn began, or his last chance of free actions.
    #[non_exhaustive]
    TurnBegan { player: PlayerId },
    /// A player gained resources or points.
    #[non_exhaustive]
    Gained { player: PlayerId, resource: ResourceId, amount: Value },
    /// A player gave some up.
    #[non_exhaustive]
    Spent { player: PlayerId, resource: ResourceId, amount: Value },
    /// An income track rose to a level, counted from 1.
    #[non_exhaustive]
    IncomeRaised { player: PlayerId, resource: ResourceId, level: u8 },
    /// A player got a resource tile.
    #[non_exhaustive]
    TileTaken { player: PlayerId, resource: ResourceId },
    /// A player chose a row of cards, counted from 0.
    #[non_exhaustive]
    RowChosen { player: PlayerId, deck: DeckId, row: u8 },
    /// A player took a card, or was dealt it.
    #[non_exhaustive]
    CardTaken { player: PlayerId, card: CardId },
    /// A player placed a station, which gives him power for this turn.
    #[non_exhaustive]
    StationPlaced { player: PlayerId, hex: HexId, power: Value },
    /// A player laid a token, at a cost in power.
    #[non_exhaustive]
    TokenLaid { player: PlayerId, hex: HexId, cost: Value },
    /// A token made way for its player's station, and went back to his supply.
    #[non_exhaustive]
    TokenReturned { player: PlayerId, hex: HexId },
    /// A player joined the cities of a route card. His gain follows.
    #[non_exhaustive]
    RouteJoined { player: PlayerId, card: CardId, points: Value },
    /// A player put a resource tile on a card.
    #[non_exhaustive]
    Loaded { player: PlayerId, card: CardId, resource: ResourceId },
    /// A locomotive or carriage ran.
    #[non_exhaustive]
    Ran { player: PlayerId, card: CardId },
    /// A development took effect.
    #[non_exhaustive]
    Activated { player: PlayerId, card: CardId },
    /// One of the title's own actions was used.
    #[non_exhaustive]
    Used { player: PlayerId, action: ActionId },
    /// One of the title's triggers ran.
    #[non_exhaustive]
    Triggered { trigger: TriggerId },
    /// A player took a space on an objective.
    #[non_exhaustive]
    Claimed { player: PlayerId, card: CardId, multiplier: Value },
    /// One item of the final scoring. The gain follows.
    #[non_exhaustive]
    Scored { player: PlayerId, score: ScoreId, points: Value },
    /// The game ended. A tie goes to whoever placed higher in the last auction.
    #[non_exhaustive]
    GameEnded { winner: PlayerId },
}
