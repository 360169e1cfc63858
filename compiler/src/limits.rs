//! The largest title that the compiler reads. `docs/limits.md` lists these with the engine's.

/// Bytes in any one file that is read.
pub(crate) const FILE: u64 = 16_000_000;
/// Bytes of text in a title, with the library and the titles that it extends.
pub const TITLE_TEXT: usize = 1_000_000;
/// The size of a title once each shared block is written out for each of its rows, in about as many bytes.
pub(crate) const DRAFT: usize = 2 * TITLE_TEXT;
/// Rows of one kind, other than hexes. Like the options, they do not count the library's.
pub(crate) const ROWS: usize = 1000;
/// Every pair of options is checked, so their number is capped.
pub(crate) const OPTIONS: usize = 40;
/// Tries of one tile on another that the checks make for one board, and for all the boards of a title's variants.
pub(crate) const BOARD_TRIALS: usize = 2_000_000;
pub(crate) const TRIALS: usize = 50_000_000;
/// With this many reports, echoes included, reading stops.
pub(crate) const SWAMPED: usize = 1000;
/// Problems that are reported for one title.
pub(crate) const PROBLEMS: usize = 200;
/// Characters in a report's message or help.
pub(crate) const WORDING: usize = 1000;
