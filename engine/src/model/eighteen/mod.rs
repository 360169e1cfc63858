//! What only an 18xx title is made of.

mod components;
mod course;
mod logic;
mod settings;
mod site;
mod track;
mod verbs;

pub use components::*;
pub use course::*;
pub use logic::*;
pub use settings::*;
pub(super) use site::site_settings;
pub use track::*;
pub use verbs::*;
