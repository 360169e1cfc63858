//! Checks of privates, their powers and their texts.

pub(super) mod absent_terrain;
pub(super) mod doubtful_name;
pub(super) mod foreign_currency;
pub(super) mod idle_debt;
pub(super) mod lasting_privates;
pub(super) mod power_misfit;
pub(super) mod private_price;
pub(super) mod text_amount;
pub(super) mod text_hex;
pub(super) mod text_piece;
pub(super) mod untold_rule;

mod card;
