//! The values that only the formulas and moves of 18xx speak of.

mod holders;
pub mod limits;
mod market;
mod questions;
mod rounds;
mod routes;
mod turn;

pub(super) use holders::FIRST_OWN;
pub use holders::Holder;
pub(crate) use market::Direction;
pub use market::{Cell, PriceMove};
pub use questions::RunInQuestion;
pub(crate) use questions::{Asked, Look, Looks, Question, Questions};
pub use rounds::Round;
pub use routes::{Gauge, Route, Waypoint};
pub(crate) use routes::{Network, Places, RouteRef, joins, passes};
pub(crate) use turn::DeedRef;
