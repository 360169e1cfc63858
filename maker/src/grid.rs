//! Coordinates, and their relabelling.

use railspec_engine::model::{Letters, Orientation};
use railspec_engine::{locate, step_toward};

use super::json::Node;
use super::text::word;

/// How the coordinates of a file answer to the ids of a title's hexes.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) orientation: Orientation,
    /// What the letters stand for in the title, and in the file.
    pub(super) letters: [Letters; 2],
    /// The columns and rows by which the file's places lie beyond the title's.
    pub(super) shift: (i32, i32),
}

impl Grid {
    pub(super) fn read(game: Node) -> Grid {
        let (info, own) = (game.get("info"), game.get("stock").get("railspec"));
        let is_flat = info.get("orientation").text().as_deref() == Some("horizontal");
        let (orientation, other) =
            if is_flat { (Orientation::Flat, Letters::Rows) } else { (Orientation::Pointy, Letters::Columns) };
        let in_file =
            if info.get("mapCoordinates").text().as_deref() == Some("reversed") { other } else { Letters::Usual };
        let shift = |key| own.get(key).number().unwrap_or(0).min(26) as i32;
        let in_title = if own.get("swapAxes").flag() { other } else { in_file };
        Grid { orientation, letters: [in_title, in_file], shift: (shift("shiftColumns"), shift("shiftRows")) }
    }

    pub(super) fn place(self, id: &str) -> Option<(i32, i32)> {
        locate(id, self.orientation, self.letters[0])
    }

    /// The id of the hex at a coordinate. What is no coordinate stays as it is, for `check` to point at.
    pub(super) fn id(self, coordinate: &str) -> String {
        let place = locate(coordinate, self.orientation, self.letters[1]);
        let id =
            place.and_then(|(column, row)| self.label((column - self.shift.0, row - self.shift.1), self.letters[0]));
        id.unwrap_or_else(|| word(coordinate))
    }

    pub(super) fn coordinate(self, id: &str) -> String {
        let shifted = self.place(id).map(|(column, row)| (column + self.shift.0, row + self.shift.1));
        shifted.and_then(|place| self.label(place, self.letters[1])).unwrap_or(id.into())
    }

    pub(super) fn beyond(self, id: &str, side: u8) -> Option<String> {
        self.label(step_toward(self.place(id)?, side.into(), self.orientation), self.letters[0])
    }

    fn label(self, (column, row): (i32, i32), letters: Letters) -> Option<String> {
        let is_row = letters == Letters::Rows || letters == Letters::Usual && self.orientation == Orientation::Pointy;
        let (letter, number) = if is_row { (row, column) } else { (column, row) };
        let nth = |first: u8, place: i32| char::from(first + (place % 26) as u8);
        let letters = match letter {
            -26..0 => nth(b'a', -1 - letter).to_string(),
            0..26 => nth(b'A', letter).to_string(),
            26..702 => format!("{}{}", nth(b'A', letter / 26 - 1), nth(b'A', letter)),
            _ => return None,
        };
        (number >= 0).then(|| format!("{letters}{number}"))
    }
}
