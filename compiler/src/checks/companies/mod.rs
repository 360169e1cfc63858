//! Checks of companies and players.

pub(super) mod bad_minor;
pub(super) mod idle_variant;
pub(super) mod odd_charter;
pub(super) mod odd_destination;
pub(super) mod player_table;
pub(super) mod station_prices;
pub(super) mod unknown_paint;
