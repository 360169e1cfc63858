//! Buying trains and running them.

mod buying;
pub(super) mod counting;
mod networks;
mod routes;
mod supply;

pub(super) use networks::{best_split, is_network};
pub use routes::RouteValue;
