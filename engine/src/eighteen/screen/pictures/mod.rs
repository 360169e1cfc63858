//! Pictures of tiles, the map and the market, as SVG text.
//!
//! They need only a title, which may be half-written, and show a position when they are given one.

mod face;
mod geometry;
mod map;
mod market;
mod pieces;
mod space;
mod tiles;
mod track;

pub use map::MapPicture;
pub use market::market;
pub(super) use pieces::company_color;
pub use tiles::{printed_hex, tile, tile_sheet};
