//! The values that can be chosen with an action, or remembered by a game.

use serde::{Deserialize, Serialize};

#[cfg(feature = "eighteen")]
use super::Holder;
use super::{Scalar, Type, Value, keywords};
use crate::core::PlayerId;
use crate::ids::*;

/// A value that is chosen with an action or remembered by the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Thing {
    Number(Value),
    Flag(bool),
    Player(PlayerId),
    Hex(HexId),
    #[cfg(feature = "boom")]
    Resource(ResourceId),
    #[cfg(feature = "boom")]
    Card(CardId),
    #[cfg(feature = "eighteen")]
    Company(CompanyId),
    #[cfg(feature = "eighteen")]
    Holder(Holder),
    #[cfg(feature = "eighteen")]
    Private(PrivateId),
    #[cfg(feature = "eighteen")]
    Train(TrainId),
    #[cfg(feature = "eighteen")]
    Tile(TileId),
}

keywords! {
    /// The types of value that can be chosen or remembered.
    Sort "sort of value" {
        #[cfg(true)] {
            /// A whole number.
            Number "number",
            /// Yes or no.
            Flag "flag",
            /// A player.
            Player "player",
            /// A hex.
            Hex "hex",
        }
        #[cfg(feature = "boom")] {
            /// A resource.
            Resource "resource",
            /// A card.
            Card "card",
        }
        #[cfg(feature = "eighteen")] {
            /// A company.
            Company "company",
            /// A player, a company, the bank, the initial offer, the pool, or one of the title's own holders.
            Holder "holder",
            /// A private.
            Private "private",
            /// A kind of train.
            Train "train",
            /// A tile.
            Tile "tile",
        }
    }
}

/// Joins each sort to the Rust type of its values.
macro_rules! things {
    ($(#[cfg $family:tt] { $($sort:ident $ty:ty),* })*) => {
        impl Sort {
            #[doc(hidden)]
            pub fn of(wanted: Type) -> Option<Sort> {
                Sort::ALL.iter().copied().find(|sort| sort.ty() == wanted)
            }

            #[doc(hidden)]
            pub fn ty(self) -> Type {
                match self {
                    $($(#[cfg $family] Sort::$sort => <$ty>::TYPE,)*)*
                }
            }

            /// The thing that a value of this sort stands for, unless it is `none`.
            #[doc(hidden)]
            pub fn thing(self, value: Value) -> Option<Thing> {
                match self {
                    $($(#[cfg $family] Sort::$sort => <$ty>::from_value(value).map(Thing::$sort),)*)*
                }
            }
        }

        impl Thing {
            /// What a formula sees.
            #[doc(hidden)]
            pub fn value(self) -> Value {
                match self {
                    $($(#[cfg $family] Thing::$sort(inner) => inner.value(),)*)*
                }
            }
        }
    };
}

things! {
    #[cfg(true)] { Number Value, Flag bool, Player PlayerId, Hex HexId }
    #[cfg(feature = "boom")] { Resource ResourceId, Card CardId }
    #[cfg(feature = "eighteen")] { Company CompanyId, Holder Holder, Private PrivateId, Train TrainId, Tile TileId }
}
