//! What players can do.

use serde::{Deserialize, Serialize};

use crate::core::PlayerId;
use crate::formula::{Thing, Value, Var};
use crate::game::{ActionOf, OfferOf};
use crate::ids::*;
use crate::vocabulary::{Actor, MoveKind};

/// A move, and the player who makes it.
pub type Action = ActionOf<Move>;

/// A legal action. Each is whole, and has no bounds.
pub type Offer = OfferOf<Move>;

/// A move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Move {
    /// Ends the turn. In an auction it locks the player's bid.
    Pass,
    /// Moves the player's disc to a higher space of the bidding track.
    Bid { price: Value },
    /// Chooses a row of cards, counted from 0.
    ChooseRow { deck: DeckId, row: u8 },
    /// Takes a card that is on show, and pays for it unless it is free.
    Take { card: CardId },
    /// Places a station on a marked city.
    Station { hex: HexId },
    /// Lays a token. What the station's power does not cover is bought.
    Lay { hex: HexId },
    /// Puts resource tiles on a locomotive or carriage for good. Offers name one tile at a time.
    Load { card: CardId, tiles: Vec<ResourceId> },
    /// Runs a locomotive, which begins a new train, or a carriage behind the cards that have just run.
    Run { card: CardId },
    /// Activates a development, as a free action.
    Activate { card: CardId },
    /// Uses one of the title's own actions, with a value for each of its choices.
    Use { action: ActionId, choices: Vec<Thing> },
}

impl Move {
    /// Its kind, as prohibitions name it.
    pub fn kind(&self) -> MoveKind {
        match self {
            Move::Pass => MoveKind::Pass,
            Move::Bid { .. } => MoveKind::Bid,
            Move::ChooseRow { .. } | Move::Take { .. } => MoveKind::Buy,
            Move::Station { .. } => MoveKind::Station,
            Move::Lay { .. } => MoveKind::Lay,
            Move::Load { .. } | Move::Run { .. } => MoveKind::Run,
            Move::Activate { .. } | Move::Use { .. } => MoveKind::Use,
        }
    }

    /// This move, made by `player`.
    pub fn by(self, player: PlayerId) -> Action {
        Action { by: Actor::Player(player), play: self }
    }
}

/// The variables that a prohibition of this move can use.
#[doc(hidden)]
pub fn move_vars(kind: MoveKind) -> &'static [Var] {
    match kind {
        MoveKind::Bid => &[Var::Player, Var::Price],
        MoveKind::Buy | MoveKind::Run => &[Var::Player, Var::Card],
        MoveKind::Station | MoveKind::Lay => &[Var::Player, Var::Hex],
        MoveKind::Use => &[Var::Player, Var::Card, Var::Action],
        _ => &[Var::Player],
    }
}
