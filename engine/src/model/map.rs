//! Hexes, and what is printed on them.
//!
//! The sides of a hex are numbered 0 to 5 clockwise. Side 0 faces south on a flat-topped map and south-west on a
//! pointy one.

use super::*;
#[cfg(feature = "boom")]
use crate::ids::*;
use crate::vocabulary::*;

record! { rows
    /// A hex of the map. Its id is its letter and number; `a` is the letter before `A`.
    Hex, HexField {
        #[cfg(feature = "boom")] {
            /// The power that is printed on it as the cost of a token.
            cost: Value,
            /// What stands on it.
            site: Site = "plain",
            /// The power that a station there gives.
            power: Value = "0",
            /// Its resource symbols. They have no effect until a trigger gives them one.
            symbols: Vec<ResourceId> = "none",
            /// What happens to each player who lays a token there.
            effects: Vec<Effect> [Player Hex] = "none",
        }
        #[cfg(feature = "eighteen")] {
            /// The colour that is printed there.
            color: Color = "white",
            /// The label that its tiles must have.
            label: String = "none",
            /// Further labels, with spaces between them. Its tiles may have any of these instead.
            other_labels: String = "none",
            /// The labels that its tiles of certain colours must have instead.
            later_labels: Vec<(Color, String)> = "none",
            /// Its printed stops and track.
            layout: Layout = "none",
            /// What the first tile there costs.
            terrain: TerrainCost = "none",
            /// The barrier that runs through it.
            barrier: Option<Banks> = "none",
            /// The place that it is part of. A route may stop only once in a place.
            area: String = "none",
            /// Places in only one of which a route may stop, such as all those in the east. Give it to all hexes of an area.
            group: String = "none",
            /// For `site`: the ids that an 18xx.games record gives its printed stops, in order and with spaces between them.
            /// Without this they are `HEX-0-0`, `HEX-0-1` and so on.
            recorded_as: String = "none",
        }
    }
}

keywords! {
    /// Which way up the hexes are.
    Orientation "orientation" {
        /// A corner is at the top, and the sides are `sw w nw ne e se`.
        Pointy "pointy",
        /// A side is at the top, and the sides are `s sw nw n ne se`.
        Flat "flat",
    }

    /// What the letter of a hex's id stands for.
    Letters "use of letters" {
        /// Rows on a pointy map, columns on a flat one.
        Usual "usual",
        /// Rows.
        Rows "rows",
        /// Columns.
        Columns "columns",
    }
}

impl Orientation {
    /// The compass names of sides 0 to 5.
    pub fn sides(self) -> [&'static str; 6] {
        match self {
            Orientation::Pointy => ["sw", "w", "nw", "ne", "e", "se"],
            Orientation::Flat => ["s", "sw", "nw", "n", "ne", "se"],
        }
    }
}
