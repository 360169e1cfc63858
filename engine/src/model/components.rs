//! The options, the numbers of players and the phases.

use serde::Serialize;

use super::*;
use crate::formula::*;
use crate::ids::*;

record! { rows
    /// An optional rule. Its block holds what it changes.
    GameOption, OptionField {
        /// Other options that this one switches on.
        includes: Vec<OptionId> = "none",
        /// Options that cannot be played with this one.
        excludes: Vec<OptionId> = "none",
        /// The numbers of players that it is for; `none` if it is for all.
        only_for: Vec<Value> = "none",
        /// What players are told of it. Without one, they are told what it changes.
        text: String = "none",
    }
}

record! { rows
    /// One number of players that can play. Its id is that number.
    Players, PlayersField {
        #[cfg(feature = "boom")] {
            /// The part of his own bid that the player in each place pays, from the first place on.
            pays: Vec<Percent>,
        }
        #[cfg(feature = "eighteen")] {
            /// What each player starts with, out of the bank.
            cash: Formula<Money>,
            /// How many certificates a player may hold.
            certificate_limit: Formula<Value> [Player],
        }
    }
}

record! { rows
    /// A phase. The game starts in the first. In the family `boom`, every round goes through them all.
    Phase, PhaseField {
        #[cfg(feature = "boom")] {
            /// What its auction for the order of play is bid with. With `none` it has no auction, and the order stays.
            bid_with: Formula<Option<ResourceId>> = "none",
            /// What each player then does, in that order.
            turn: Option<Activity> = "none",
            /// What happens to each player when it begins.
            effects: Vec<Effect> [Player] = "none",
        }
        #[cfg(feature = "eighteen")] {
            /// The train whose first copy starts it.
            starts_on: Option<TrainId> = "none",
            /// How many trains a company may own.
            train_limit: Formula<Value> [Company],
            /// The latest of the title's `colors` that may be laid. It also selects the values of off-board areas.
            tiles: Color,
            /// The operating rounds in a set that begins in this phase.
            rounds: Formula<Value>,
            /// For `site`: what 18xx.games calls it, if not its id.
            recorded_as: String = "none",
        }
    }
}

/// A colour for drawing: a code such as `#0a70b3`, a name of letters only, or empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Paint(pub String);
