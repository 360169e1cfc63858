//! Single tiles, and the sheet of them all.

use super::face::Face;
use crate::eighteen::View;
use crate::frontend::draw::Escaped;
use crate::frontend::draw::svg::{Font, Layer, at};
use crate::ids::*;
use crate::model::Title;

const COLUMNS: usize = 10;

fn drawn(title: &Title, tile: TileId, rotation: u8) -> Layer {
    let tile = &title.tiles[tile];
    let mut face = Face::new(title, tile.color, &tile.layout, rotation);
    face.values();
    face.label(&tile.label, &tile.other_labels);
    face.terrain(&tile.terrain);
    face.flatten()
}

fn alone(layer: &Layer, name: &str) -> String {
    layer.picture(name, [at(-62.0, -62.0), at(62.0, 62.0)])
}

/// One tile, turned clockwise by `rotation` sides.
pub fn tile(title: &Title, tile: TileId, rotation: u8) -> String {
    alone(&drawn(title, tile, rotation), &format!("Tile {}", title.tiles[tile].id))
}

/// The stops, track and label that are printed on one hex.
pub fn printed_hex(title: &Title, hex: HexId) -> String {
    let hex = &title.hexes[hex];
    let mut face = Face::new(title, hex.color, &hex.layout, 0);
    face.values();
    face.label(&hex.label, &hex.other_labels);
    hex.later_labels.iter().for_each(|(color, label)| face.later_label(*color, label));
    alone(&face.flatten(), &format!("Hex {}", hex.id))
}

/// Every tile by colour, with how many the box has or, in a position, how many are left.
pub fn tile_sheet(title: &Title, position: Option<View>) -> String {
    let mut tiles: Vec<_> = title.tiles.in_play().collect();
    tiles.sort_by_key(|(_, tile)| (tile.color, !tile.label.is_empty(), tile.id.len(), &tile.id));
    let (mut sheet, cell) = (Layer::default(), at(128.0, 152.0));
    let lines = tiles.chunk_by(|a, b| a.1.color == b.1.color).flat_map(|alike| alike.chunks(COLUMNS));
    let (mut rows, mut columns) = (0, 1);
    for line in lines {
        for (column, &(id, tile)) in line.iter().enumerate() {
            let count = match position.map(|view| view.tiles_left(id)) {
                Some(left) => left.map_or("∞".into(), |left| left.to_string()),
                None => tile.count.text().replace("unlimited", "∞"),
            };
            let (center, caption) =
                (at(cell.x * column as f32, cell.y * rows as f32), format!("{}  ×{count}", tile.id));
            sheet.put(if count == "0" { r#"<g opacity=".35">"# } else { "<g>" });
            sheet.add(center, &drawn(title, id, 0));
            sheet.text(center + at(0.0, 73.0), &caption, Font::new(15.0).fitted(&caption, 120.0));
            let target = format!(r#"data-tile="{}""#, Escaped(&tile.id));
            sheet.rectangle(center + at(0.0, 10.0), cell - at(6.0, 6.0), "none", &target);
            sheet.put("</g>");
        }
        (rows, columns) = (rows + 1, columns.max(line.len()));
    }
    let corner = at(-66.0, -66.0);
    let size = at(cell.x * columns as f32 + 4.0, cell.y * rows.max(1) as f32 + 4.0);
    sheet.picture(&format!("The tiles of {}", title.name), [corner, corner + size])
}
