//! What the families' pictures are made of: SVG text, and a grid of hexes.
//!
//! Every hex of a map has a `polygon` with its id in `data-hex`, for a page to style and to take clicks on.

pub(crate) mod grid;
pub(crate) mod svg;

pub use svg::Escaped;
