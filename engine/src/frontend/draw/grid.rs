//! The shape of a hex, and where the hexes of a map lie.

use std::collections::BTreeMap;

use super::svg::{Font, Layer, Point, at};
use crate::model::{Letters, Orientation, locate};

/// From the middle of a hex to a corner, and to a side.
pub(crate) const RADIUS: f32 = 60.0;
pub(crate) const APOTHEM: f32 = 51.96;

impl Orientation {
    /// The corner at which a side begins, going clockwise.
    pub(crate) fn corner(self, side: u8) -> Point {
        Point::polar(self.bearing(side) - 30.0, RADIUS)
    }

    pub(crate) fn corners(self, scale: f32) -> impl Iterator<Item = Point> {
        (0..6).map(move |side| self.corner(side) * scale)
    }

    pub(crate) fn bearing(self, side: u8) -> f32 {
        60.0 * f32::from(side) + if self == Orientation::Flat { 90.0 } else { 120.0 }
    }
}

/// The hexes of one map.
pub(crate) struct Grid {
    orientation: Orientation,
    letters: Letters,
    /// What each column and row is called.
    columns: BTreeMap<i32, String>,
    rows: BTreeMap<i32, String>,
}

impl Grid {
    pub(crate) fn new<'a>(orientation: Orientation, letters: Letters, ids: impl Iterator<Item = &'a str>) -> Grid {
        let mut grid = Grid { orientation, letters, columns: BTreeMap::new(), rows: BTreeMap::new() };
        let letters_are_rows = locate("A1", orientation, letters) == Some((1, 0));
        for (id, (column, row)) in ids.filter_map(|id| Some((id, locate(id, orientation, letters)?))) {
            let (letter, number) = id.split_at(id.find(|c: char| c.is_ascii_digit()).unwrap_or(0));
            let (across, down) = if letters_are_rows { (number, letter) } else { (letter, number) };
            grid.columns.insert(column, across.into());
            grid.rows.insert(row, down.into());
        }
        grid
    }

    /// The middle of a hex, unless its id is no place.
    pub(crate) fn center(&self, id: &str) -> Option<Point> {
        locate(id, self.orientation, self.letters).map(|(column, row)| self.place(column, row))
    }

    fn place(&self, column: i32, row: i32) -> Point {
        let (column, row) = (column as f32, row as f32);
        match self.orientation {
            Orientation::Pointy => at(column * APOTHEM, row * RADIUS * 1.5),
            Orientation::Flat => at(column * RADIUS * 1.5, row * APOTHEM),
        }
    }

    /// The whole picture: what has been drawn, with the coordinates round it.
    pub(crate) fn picture(&self, name: &str, mut layer: Layer) -> String {
        let ends = |line: &BTreeMap<i32, String>| [line.keys().next(), line.keys().last()].map(|it| *it.unwrap_or(&0));
        let ([left, right], [top, bottom]) = (ends(&self.columns), ends(&self.rows));
        let margin = at(RADIUS + 16.0, RADIUS + 16.0);
        let (from, to) = (self.place(left, top) - margin, self.place(right, bottom) + margin);
        let font = Font::new(17.0).color("#77736a");
        for (&column, name) in &self.columns {
            [from.y, to.y].into_iter().for_each(|y| layer.text(at(self.place(column, 0).x, y), name, font));
        }
        for (&row, name) in &self.rows {
            [from.x, to.x].into_iter().for_each(|x| layer.text(at(x, self.place(0, row).y), name, font));
        }
        layer.picture(name, [from - at(16.0, 16.0), to + at(16.0, 16.0)])
    }

    /// What a page styles and takes clicks on, with a note that shows under the pointer. A hex with problems is marked.
    pub(crate) fn target<'p>(&self, layer: &mut Layer, id: &str, note: &str, problems: impl Iterator<Item = &'p str>) {
        let Some(center) = self.center(id) else { return };
        let problems: String = problems.map(|problem| format!("\n{problem}")).collect();
        if !problems.is_empty() {
            let style = r##"class="problem" fill-opacity=".18" stroke="#e0001b" stroke-width="6""##;
            layer.polygon(self.orientation.corners(0.93).map(|corner| center + corner), "#e0001b", style);
        }
        let note = format!("{note}{problems}");
        let (id, note) = (super::Escaped(id), super::Escaped(&note));
        layer.put(format_args!("<g><title>{note}</title>"));
        let corners = self.orientation.corners(0.96).map(|corner| center + corner);
        layer.polygon(corners, "none", &format!(r#"data-hex="{id}" pointer-events="all""#));
        layer.put("</g>\n");
    }
}
