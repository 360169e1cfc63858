//! Small things that everything else uses. Nothing here knows a title or a family of games.

mod dice;
pub mod limits;
mod player;
mod refusal;
mod shown;
pub(crate) mod strict;

pub use dice::Dice;
pub use player::PlayerId;
pub use refusal::Refusal;
pub(crate) use shown::shown;
