//! Pictures of tiles, the map and the market, as SVG text.
//!
//! They need only a [`Title`](crate::model::Title), which may be half-written, and show a position when they are given
//! one. Every hex of a map has a `polygon` with its id in `data-hex`, for a page to style and to take clicks on.

mod grid;
mod svg;

pub use svg::Escaped;

// @Boom

mod network;

pub use network::network_map;
pub(crate) use network::player_color;

// @Eighteen

mod face;
mod map;
mod market;
mod pieces;
mod space;
mod tiles;
mod track;

pub use map::MapPicture;
pub use market::market;
pub(crate) use pieces::company_color;
pub use tiles::{printed_hex, tile, tile_sheet};
