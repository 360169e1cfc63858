//! Pictures of tiles, the map and the market, as SVG text.
//!
//! They need only a [`Title`](crate::model::Title), which may be half-written, and show a position when they are given
//! one. Every hex of a map has a `polygon` with its id in `data-hex`, for a page to style and to take clicks on.

mod face;
mod grid;
mod map;
mod market;
mod pieces;
mod space;
mod svg;
mod tiles;
mod track;

pub use map::MapPicture;
pub use market::market;
pub use svg::Escaped;
pub use tiles::{printed_hex, tile, tile_sheet};
