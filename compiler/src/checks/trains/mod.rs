//! Checks of trains and phases.

pub(super) mod bad_side;
pub(super) mod early_rust;
pub(super) mod idle_phase;
pub(super) mod phase_order;
pub(super) mod rust_order;
pub(super) mod trade_in;
pub(super) mod train_count;
pub(super) mod train_price;
pub(super) mod train_reach;
pub(super) mod unsold_train;

use railspec_engine::TrainId;
use railspec_engine::formula::Var;
use railspec_engine::model::Train;

use super::Game;

/// The trains that the bank sells. It has none of the others, which only effects bring into the game.
fn roster<'g>(game: &'g Game) -> impl Iterator<Item = (TrainId, &'g Train)> + Clone {
    let is_stocked = |card: TrainId| game.number(&game.trains[card].count, Var::Train, card) > 0;
    game.trains.in_play().filter(move |&(id, _)| is_stocked(game.card(id)))
}

/// Whether two trains are of one line, as their ids show: `2` and `3`, or `2+1` and `4+2`, but not `4` and `4X`.
fn same_line(a: &Train, b: &Train) -> bool {
    a.side_of.is_some() == b.side_of.is_some()
        && a.id.chars().filter(|c| !c.is_ascii_digit()).eq(b.id.chars().filter(|c| !c.is_ascii_digit()))
}
