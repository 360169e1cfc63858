//! The largest title and game that the engine holds. A compiler refuses a title that goes beyond them.

/// Players in one game.
pub const PLAYERS: usize = 12;
/// Bytes in one call.
pub const CALL: usize = 16 << 20;
/// Bytes in one call from a seat, which cannot hold a saved game.
pub const CALL_FROM_SEAT: usize = 1 << 18;
/// Rows in any one table, hexes included.
pub const ROWS: usize = 4000;
/// Names that `choose` and `each` have given at one time.
pub const LOCALS: usize = 6;
/// Any number written in a title, and any one payment.
pub const NUMBER: i64 = 1_000_000_000;
/// Steps and effects between two decisions. Rules that take more are going round in a circle.
pub const WORK: u32 = 200_000;
/// Formulas that call on formulas, and triggers that fire triggers.
pub const DEPTH: u8 = 24;
/// Events in the log of one game.
pub const LOG: usize = 1_000_000;
