//! The largest 18xx title and game that the engine holds, together with the limits of every family.

pub use crate::core::limits::*;

/// Companies in a title.
pub const COMPANIES: usize = 64;
/// Shares of one company.
pub const SHARES: usize = 100;
/// Trains that one company owns.
pub const TRAINS: usize = 12;
/// Stations on one company's charter.
pub const STATIONS: usize = 12;
/// Stops on one tile.
pub const STOPS: usize = 6;
/// Lanes across one side of a hex.
pub const LANES: usize = 4;
/// Rows, and columns, of the market.
pub const MARKET: usize = 200;
/// Steps that the search for the best routes takes before it settles for the best so far.
pub const SEARCH_STEPS: u64 = 200_000_000;
/// Steps that the judge takes to choose the stops that a run's trains count, before it refuses the run.
pub(crate) const COUNTING_STEPS: u64 = 20_000_000;
/// Actions that effects have offered at one time.
pub(crate) const OFFERS: usize = 6;

/// Lists of effects that wait for an answer at one time.
pub(crate) const PAUSED: usize = 64;
/// Values in one text.
pub const VALUES_IN_TEXT: usize = 4;
