//! The variables that a field gives to its formula, such as `company` and `price`.

use super::{Family, Kind, Type, keywords};
use crate::core::limits;

keywords! {
    /// The variables that a field can give to its formula.
    Var "variable" {
        #[cfg(true)] {
            /// The player in question. Unless the field says otherwise, the one whose turn it is, or who presides.
            Player "player",
            /// The hex in question.
            Hex "hex",
            /// The action with which the move is made, or `none`.
            Action "action",
            /// The price or bid that is named in the move.
            Price "price",
            /// Inside `each` and `shuffle`, which member this is, counted from 1. After an auction, the player's place.
            Place "place",
        }
        #[cfg(feature = "boom")] {
            /// The card in question.
            Card "card",
        }
        #[cfg(feature = "eighteen")] {
            /// The company in question. Unless the field says otherwise, the one that is operating.
            Company "company",
            /// The private in question.
            Private "private",
            /// Which stop of the hex, counted from 1.
            City "city",
            /// The tile that is being laid.
            Tile "tile",
            /// Its rotation, from 0 to 5.
            Rotation "rotation",
            /// Whether it replaces a tile or a coloured hex.
            Upgrade "upgrade",
            /// Whether the move comes on top of the turn's own.
            Extra "extra",
            /// The kind of train in question.
            Train "train",
            /// Where the share, train or private comes from.
            Source "source",
            /// How many shares.
            Shares "shares",
            /// What it would usually cost.
            Cost "cost",
            /// The revenue of the run.
            Revenue "revenue",
            /// How much of it is paid out.
            Paid "paid",
            /// The dividend that is chosen.
            Dividend "dividend",
            /// The route that is being priced.
            Route "route",
            /// The network that is being priced.
            Network "network",
            /// The company that owns the station.
            Owner "owner",
            /// The president before the move.
            President "president",
            /// A second company, such as the other party to a merger.
            Partner "partner",
            /// What part of its company a certificate is.
            Part "part",
            /// The gauge of the track.
            Gauge "gauge",
        }
    }
}

impl Var {
    /// Each variable's place in a scope. The families use the same places, so that none pays for another's variables.
    const SLOTS: [u8; Var::ALL.len()] = {
        let mut slots = [0; _];
        let (mut next_eighteen, mut next_boom) = (limits::LOCALS as u8, limits::LOCALS as u8);
        let mut at = 0;
        while at < slots.len() {
            let section = Var::KEYWORDS.sections[at];
            let (is_eighteen, is_boom) = (Family::Eighteen.has(section), Family::Boom.has(section));
            slots[at] = if is_eighteen { next_eighteen } else { next_boom };
            next_eighteen += is_eighteen as u8;
            next_boom += is_boom as u8;
            at += 1;
        }
        slots
    };

    /// How many places a scope has. The family with the most variables is listed last.
    pub(crate) const SLOT_COUNT: usize = Var::SLOTS[Var::ALL.len() - 1] as usize + 1;

    #[doc(hidden)]
    #[inline]
    pub const fn slot(self) -> u8 {
        Self::SLOTS[self as usize]
    }

    #[doc(hidden)]
    pub fn ty(self) -> Type {
        match self {
            Var::Player => Type::Player,
            Var::Hex => Type::Row(Kind::Hex),
            Var::Action => Type::Row(Kind::Action),
            Var::Price | Var::Place => Type::Number,
            #[cfg(feature = "boom")]
            Var::Card => Type::Row(Kind::Card),
            #[cfg(feature = "eighteen")]
            Var::Company | Var::Owner | Var::Partner => Type::Row(Kind::Company),
            #[cfg(feature = "eighteen")]
            Var::Part => Type::Percent,
            #[cfg(feature = "eighteen")]
            Var::Gauge => Type::Keyword(super::Gauge::KEYWORDS),
            #[cfg(feature = "eighteen")]
            Var::President => Type::Player,
            #[cfg(feature = "eighteen")]
            Var::Private => Type::Row(Kind::Private),
            #[cfg(feature = "eighteen")]
            Var::Tile => Type::Row(Kind::Tile),
            #[cfg(feature = "eighteen")]
            Var::Upgrade | Var::Extra => Type::Flag,
            #[cfg(feature = "eighteen")]
            Var::Train => Type::Row(Kind::Train),
            #[cfg(feature = "eighteen")]
            Var::Source => Type::Holder,
            #[cfg(feature = "eighteen")]
            Var::Dividend => Type::Row(Kind::Dividend),
            #[cfg(feature = "eighteen")]
            Var::Route => Type::Route,
            #[cfg(feature = "eighteen")]
            Var::Network => Type::Network,
            #[cfg(feature = "eighteen")]
            Var::City | Var::Rotation | Var::Shares | Var::Cost | Var::Revenue | Var::Paid => Type::Number,
        }
    }
}
