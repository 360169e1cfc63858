//! Pictures of tiles, maps and markets, as SVG.
