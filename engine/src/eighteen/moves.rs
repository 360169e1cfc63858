//! What players and companies can do.

use serde::{Deserialize, Serialize};

use crate::formula::{Money, Thing};
use crate::game::{ActionOf, OfferOf};
use crate::ids::*;
use crate::vocabulary::{Actor, Cell, Holder, MoveKind, Route};

/// A move of an 18xx game, and who makes it.
pub type Action = ActionOf<Move>;

/// A legal action of an 18xx game, or a range of them.
pub type Offer = OfferOf<Move>;

/// A card of a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DraftCard {
    Private(PrivateId),
    /// It is nothing and costs nothing. Blanks are numbered from 1.
    Blank(u8),
}

impl DraftCard {
    pub fn private(self) -> Option<PrivateId> {
        if let DraftCard::Private(private) = self { Some(private) } else { None }
    }
}

/// A move.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Move {
    /// Ends the step, or declines what is offered.
    Pass,
    /// Bids on a private. For the one that can be bought outright, `price` is its asking price.
    Bid { private: PrivateId, price: Money },
    /// Keeps a card of the hand in a draft.
    Keep { card: DraftCard },
    /// Starts a company at a par cell, taking its president's certificate.
    Start { company: CompanyId, cell: Cell },
    /// Buys one share from the initial offer or the pool.
    Buy { company: CompanyId, source: Holder },
    /// Sells shares to the pool.
    Sell { company: CompanyId, shares: u8 },
    /// Buys an odd certificate of `percent`. With `as_change`, buys one share and gives that certificate in part payment.
    BuyOdd { company: CompanyId, source: Holder, percent: u8, as_change: bool },
    /// Sells some shares, or none, and an odd certificate. With `as_change`, takes that one from the pool in part payment.
    SellOdd { company: CompanyId, shares: u8, percent: u8, as_change: bool },
    /// Buys the whole of a sale, so that the price stays.
    Protect { company: CompanyId },
    /// Buys a private from the player who holds it.
    BuyPrivate { private: PrivateId, price: Money },
    /// Lays a tile, turned clockwise by `rotation` sides, perhaps with one of the title's own actions.
    Lay { hex: HexId, tile: TileId, rotation: u8, using: Option<ActionId> },
    /// Places a station in a stop of a hex, counted from 0, or chooses the city of one that is waiting.
    Station { hex: HexId, stop: u8, using: Option<ActionId> },
    /// Runs trains. Those that are left out stay idle.
    Run { routes: Vec<Route> },
    /// Shares out the revenue.
    Dividend { dividend: DividendId },
    /// Buys a train from the bank, the pool or a company. `price` is net of the train that is traded in.
    BuyTrain { train: TrainId, source: Holder, price: Money, trade_in: Option<TrainId> },
    /// Gives up a train, when over the limit.
    Discard { train: TrainId },
    /// Declares that a player cannot pay his debt, or that a company's president cannot pay for the train that it must buy.
    Bankrupt,
    /// Uses one of the title's own actions, with a value for each of its choices.
    Use { action: ActionId, choices: Vec<Thing> },
    /// Stops the game by agreement. It is always accepted, and never offered.
    EndGame,
    /// Agrees to the deal that is proposed. A game's history holds the deal, and not this.
    Accept,
    /// Turns that deal down, or takes it back.
    Decline,
}

impl Move {
    /// Its kind. Ending the game and answering a proposal count as passes.
    pub fn kind(&self) -> MoveKind {
        match self {
            Move::Pass | Move::EndGame | Move::Accept | Move::Decline => MoveKind::Pass,
            Move::Bid { .. } => MoveKind::Bid,
            Move::Keep { .. } => MoveKind::Keep,
            Move::Start { .. } => MoveKind::Start,
            Move::Buy { .. } | Move::BuyOdd { .. } => MoveKind::Buy,
            Move::Sell { .. } | Move::SellOdd { .. } => MoveKind::Sell,
            Move::Protect { .. } => MoveKind::Protect,
            Move::BuyPrivate { .. } => MoveKind::BuyPrivate,
            Move::Lay { .. } => MoveKind::Lay,
            Move::Station { .. } => MoveKind::Station,
            Move::Run { .. } => MoveKind::Run,
            Move::Dividend { .. } => MoveKind::Dividend,
            Move::BuyTrain { .. } => MoveKind::BuyTrain,
            Move::Discard { .. } => MoveKind::Discard,
            Move::Bankrupt => MoveKind::Bankrupt,
            Move::Use { .. } => MoveKind::Use,
        }
    }

    /// The title's own action that it uses, if any.
    pub fn using(&self) -> Option<ActionId> {
        match *self {
            Move::Lay { using, .. } | Move::Station { using, .. } => using,
            Move::Use { action, .. } => Some(action),
            _ => None,
        }
    }

    /// The price that it names, if any. That of one of the title's own actions is its last choice, if that is a number.
    #[doc(hidden)]
    pub fn price_mut(&mut self) -> Option<&mut Money> {
        match self {
            Move::Bid { price, .. } | Move::BuyPrivate { price, .. } | Move::BuyTrain { price, .. } => Some(price),
            Move::Use { choices, .. } => match choices.last_mut() {
                Some(Thing::Number(number)) => Some(number),
                _ => None,
            },
            _ => None,
        }
    }

    /// This move, made by `actor`.
    pub fn by(self, actor: Actor) -> Action {
        Action { by: actor, play: self }
    }
}
