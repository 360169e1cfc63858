//! The largest title and game that the engine holds. A compiler refuses a title that goes beyond them.

/// Players in one game.
pub const PLAYERS: usize = 12;
/// Bytes in one call.
pub const CALL: usize = 16 << 20;
/// Bytes in one call from a seat, which cannot hold a saved game.
pub const CALL_FROM_SEAT: usize = 1 << 18;
/// Rows in any one table, hexes included.
pub const ROWS: usize = 4000;
// @Boom
/// Resources in a title, points included.
pub const RESOURCES: usize = 8;
/// Stations and tokens that one player has together, in a title with a longest railway.
pub const PIECES: usize = 48;
/// Levels of an income track, rounds of a game, spaces of the bidding track, cards that a deck reveals at a time, and
/// a player's loose tiles of one resource.
pub const TRACK: usize = 200;
// @Eighteen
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
/// Rows, and columns, of the market.
pub const MARKET: usize = 200;
// @Both
/// Names that `choose` and `each` have given at one time.
pub const LOCALS: usize = 6;
/// Any number written in a title, and any one payment.
pub const NUMBER: i64 = 1_000_000_000;
// @Eighteen
/// Steps that the search for the best routes takes before it settles for the best so far.
pub const SEARCH_STEPS: u64 = 200_000_000;
/// Steps that the judge takes to choose the stops that a run's trains count, before it refuses the run.
pub(crate) const COUNTING_STEPS: u64 = 20_000_000;
/// Actions that effects have offered at one time.
pub(crate) const OFFERS: usize = 6;
// @Both
/// Steps and effects between two decisions. Rules that take more are going round in a circle.
pub const WORK: u32 = 200_000;
/// Formulas that call on formulas, and triggers that fire triggers.
pub const DEPTH: u8 = 24;
