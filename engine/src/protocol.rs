//! Who moves, and how moves and positions are sent, in every family.

use serde::{Deserialize, Serialize};

use crate::formula::{Money, Thing};
use crate::model::keywords;

/// A player, by his place in the set-up's list, from 0. It stays the same when seats change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct PlayerId(pub u8);

impl PlayerId {
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Somebody who makes moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Player(PlayerId),
    // @Eighteen
    Company(crate::CompanyId),
}

/// A move, and who makes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Action", deny_unknown_fields)]
pub struct ActionOf<M> {
    pub by: Actor,
    pub play: M,
}

/// A legal action, or a range of them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Offer")]
#[non_exhaustive]
pub struct OfferOf<M> {
    /// The action at its lowest price, or a run with no routes.
    pub action: ActionOf<M>,
    /// What else the action could say.
    pub bounds: Option<Bounds>,
}

/// The freedom that an offer leaves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Bounds {
    /// Any price from `min` to `max`, in steps of `step`.
    Price { min: Money, max: Money, step: Money },
    // @Eighteen
    /// Any legal routes for these trains.
    Routes { trains: Vec<crate::TrainId> },
}

keywords! {
    /// The kinds of move, as steps and prohibitions name them.
    MoveKind "kind of move" {
        /// Passing.
        Pass "pass",
        /// Bidding. In 18xx also buying a private in the auction.
        Bid "bid",
        @Eighteen
        /// Keeping a card in a draft. For a blank, `private` is `none`.
        Keep "keep",
        /// Starting a company.
        Start "start",
        @Both
        /// Buying a share, or taking a card.
        Buy "buy",
        @Eighteen
        /// Selling shares. In a company's turn, by its president to pay for a train.
        Sell "sell",
        /// Protecting a price. Sales wait for a step that allows this.
        Protect "protect",
        /// Buying a private from a player.
        BuyPrivate "buy_private",
        @Both
        /// Laying a tile or a token.
        Lay "lay",
        /// Placing a station.
        Station "station",
        /// Running trains, or loading them.
        Run "run",
        @Eighteen
        /// Sharing out revenue.
        Dividend "dividend",
        /// Buying a train.
        BuyTrain "buy_train",
        /// Discarding a train.
        Discard "discard",
        /// Going bankrupt.
        Bankrupt "bankrupt",
        @Both
        /// Using an action that neither lays a tile nor places a station.
        Use "use",
    }
}

/// Declares the structs of a snapshot.
macro_rules! shown {
    ($($(#[doc = $doc:literal])* $name:ident { $($(#[doc = $field_doc:literal])* $field:ident: $ty:ty,)* })*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $ty,)*
        }
    )*};
}
pub(crate) use shown;

shown! {
    /// One thing that the title remembers.
    StateSnapshot {
        id: crate::VariableId,
        /// What it belongs to, unless that is the game.
        owner: Option<Thing>,
        value: Option<Thing>,
    }
}
