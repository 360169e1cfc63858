//! What railspec's snapshot tests share. The tests are all under `tests/`.

mod player;

pub use player::{Player, whole_game};
