//! What only a title of the family `boom` is made of.

mod components;
mod settings;
mod verbs;

pub use components::*;
pub(super) use settings::boom_settings;
pub use verbs::*;
