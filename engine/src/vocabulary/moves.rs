//! Who makes moves, and the kinds of move.

use serde::{Deserialize, Serialize};

use super::{Money, keywords};
use crate::core::PlayerId;

/// Somebody who makes moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Player(PlayerId),
    #[cfg(feature = "eighteen")]
    Company(crate::ids::CompanyId),
}

impl Default for Actor {
    fn default() -> Actor {
        Actor::Player(PlayerId::default())
    }
}

impl Actor {
    /// The company, if it is one.
    #[cfg(feature = "eighteen")]
    pub(crate) fn company(self) -> Option<crate::ids::CompanyId> {
        if let Actor::Company(company) = self { Some(company) } else { None }
    }

    /// The player, if it is one.
    pub(crate) fn player(self) -> Option<PlayerId> {
        match self {
            Actor::Player(player) => Some(player),
            #[cfg(feature = "eighteen")]
            Actor::Company(_) => None,
        }
    }
}

/// The freedom that an offer leaves.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Bounds {
    /// Any price from `min` to `max`, in steps of `step`.
    Price { min: Money, max: Money, step: Money },
    /// Any legal routes for these trains.
    #[cfg(feature = "eighteen")]
    Routes { trains: Vec<crate::ids::TrainId> },
}

keywords! {
    /// The kinds of move, as steps and prohibitions name them.
    MoveKind "kind of move" {
        #[cfg(true)] {
            /// Passing.
            Pass "pass",
            /// Bidding. In 18xx also buying a private in the auction.
            Bid "bid",
        }
        #[cfg(feature = "eighteen")] {
            /// Keeping a card in a draft. For a blank, `private` is `none`.
            Keep "keep",
            /// Starting a company.
            Start "start",
        }
        #[cfg(true)] {
            /// Buying a share, or taking a card.
            Buy "buy",
        }
        #[cfg(feature = "eighteen")] {
            /// Selling shares. In a company's turn, by its president to pay for a train.
            Sell "sell",
            /// Protecting a price. Sales wait for a step that allows this.
            Protect "protect",
            /// Buying a private from a player.
            BuyPrivate "buy_private",
        }
        #[cfg(true)] {
            /// Laying a tile or a token.
            Lay "lay",
            /// Placing a station.
            Station "station",
            /// Running trains, or loading them.
            Run "run",
        }
        #[cfg(feature = "eighteen")] {
            /// Sharing out revenue.
            Dividend "dividend",
            /// Buying a train.
            BuyTrain "buy_train",
            /// Discarding a train.
            Discard "discard",
            /// Going bankrupt.
            Bankrupt "bankrupt",
        }
        #[cfg(true)] {
            /// Using an action that neither lays a tile nor places a station.
            Use "use",
        }
    }
}
