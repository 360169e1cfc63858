//! Buying trains and running them.

mod buying;
pub(super) mod counting;
mod faults;
mod legality;
mod length;
mod networks;
mod routes;
mod supply;

pub(crate) use length::Length;
pub(super) use networks::{best_split, is_network};
pub use routes::RouteValue;
