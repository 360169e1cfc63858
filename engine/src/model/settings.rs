//! The settings of a title. Those of each family are in its own folder.
//!
//! They must be one struct, so each file has a macro that adds its fields to a list and hands that on to the next.

use super::*;
#[cfg(feature = "eighteen")]
use crate::core::PlayerId;
use crate::formula::*;
use crate::ids::*;
use crate::vocabulary::*;

/// Stands in for the macro of a family that is not compiled.
#[cfg(not(all(feature = "eighteen", feature = "boom")))]
macro_rules! no_settings {
    ([$next:ident $($later:ident)*] $($earlier:tt)*) => { $next! { [$($later)*] $($earlier)* } };
}
#[cfg(not(feature = "boom"))]
use no_settings as boom_settings;
#[cfg(not(feature = "eighteen"))]
use {no_settings as eighteen_settings, no_settings as site_settings};

macro_rules! declare {
    ([] $($fields:tt)*) => {
        record! { @with {}
            /// The settings, written in a `title` or `rules` block.
            Settings, SettingField { $($fields)* }
        }
    };
}

boom_settings! {
    [eighteen_settings site_settings declare]
    #[cfg(true)] {
        /// Which mechanisms the game is made of. It stands in the `title` block, and `extends` inherits it.
        family: Family = "18xx",
        /// Who designed the game.
        designer: String = "none",
        /// Which way up the hexes are. `map flat { … }` sets it too.
        orientation: Orientation = "pointy",
        /// What the letter of a hex's id stands for.
        letters: Letters = "usual",
    }
}
