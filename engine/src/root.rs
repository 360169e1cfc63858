//! The engine's folders, and the paths by which users know what is in them.
//!
//! A folder uses only those that come before it here. The two families do not use each other.

#[cfg(not(any(feature = "eighteen", feature = "boom")))]
compile_error!("the engine needs the feature of a family of games: `eighteen` or `boom`");

pub(crate) mod core;

pub(crate) mod vocabulary;

#[doc(hidden)]
pub mod formula;

pub mod model;

pub(crate) mod game;

// Users know it as `frontend`, together with the families' parts of that.
#[path = "frontend/mod.rs"]
mod shared_frontend;

#[cfg(feature = "boom")]
pub mod boom;
#[cfg(feature = "eighteen")]
pub(crate) mod eighteen;

mod families;

#[doc(hidden)]
pub use self::core::Dice;
pub use self::core::{PlayerId, Refusal};
#[cfg(all(feature = "boom", not(feature = "eighteen")))]
pub use boom::*;
#[cfg(feature = "eighteen")]
pub use eighteen::*;
pub use formula::Formula;
pub use game::{ActionOf, GameOf, Mechanics, OfferOf, PlayedOf, Proposal, SaveOf, SetupOf};
#[doc(hidden)]
pub use game::{DealMoves, LoadFailure, OnChange, Scribe};
pub use model::edition::{Edition, StateSnapshot, Variant};
#[doc(hidden)]
pub use model::grid::{locate, step_toward};
#[cfg(feature = "eighteen")]
#[doc(hidden)]
pub use vocabulary::RunInQuestion;
pub use vocabulary::{Actor, Bounds, Family, Money, MoveKind, Percent, Rule, Section, Thing, UNLIMITED, Value};
#[cfg(feature = "eighteen")]
pub use vocabulary::{Cell, Gauge, Holder, Round, Route, Waypoint};

/// All that a frontend needs, so that it need not know the rules.
///
/// A game tells its `Status`, offers labelled `Choice`s, words its log as `Line`s, lays out its holdings as `Panel`s and
/// draws its pictures. Each call takes the player who is looking, or `None` for an onlooker, and leaves out what that
/// one may not see. A `Session` offers the same calls as JSON, and a `Seat` those of one player.
pub mod frontend {
    #[cfg(feature = "eighteen")]
    pub use super::eighteen::screen::{board::*, routes::*, sketch::*};
    pub use super::shared_frontend::*;
}

/// Playtesting: bots that know no title, and the invariants that their games are held to.
pub mod playtest {
    #[cfg(feature = "eighteen")]
    pub use super::eighteen::bots::{Audit, Violation};
    pub use super::game::playtest::*;
}

/// Pictures as SVG text.
#[doc(hidden)]
pub mod draw {
    #[cfg(feature = "boom")]
    pub use super::boom::screen::network_map;
    #[cfg(feature = "eighteen")]
    pub use super::eighteen::screen::pictures::{MapPicture, market, printed_hex, tile, tile_sheet};
    pub use super::frontend::draw::Escaped;
}

/// The largest title and game that the engine holds.
#[doc(hidden)]
pub mod limits {
    #[cfg(feature = "boom")]
    pub use super::boom::limits::*;
    #[cfg(feature = "eighteen")]
    pub use super::vocabulary::eighteen::limits::*;
}
