//! Coordinates, and their relabelling.

use railspec_engine::model::{Letters, Orientation};
use railspec_engine::{locate, step_toward};

use super::json::Node;
use super::text::word;

/// How the coordinates of a file answer to the ids of a title's hexes.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub(super) orientation: Orientation,
    /// What the letters stand for in the title.
    pub(super) letters: Letters,
    /// The columns and rows by which the file's places lie beyond the title's.
    pub(super) shift: (i32, i32),
    /// Whether the map is printed with other coordinates than the title has.
    pub(super) is_relabelled: bool,
}

impl Grid {
    pub(super) fn read(game: Node) -> Grid {
        let (info, own) = (game.get("info"), game.get("stock").get("railspec"));
        let is_flat = info.get("orientation").text().as_deref() == Some("horizontal");
        let (orientation, other) =
            if is_flat { (Orientation::Flat, Letters::Rows) } else { (Orientation::Pointy, Letters::Columns) };
        // That changes only the labels round the map. The file goes on naming its hexes in the usual way.
        let is_printed_reversed = info.get("mapCoordinates").text().as_deref() == Some("reversed");
        let shift = |key| own.get(key).number().unwrap_or(0).min(26) as i32;
        let (is_swapped, shift) = (own.get("swapAxes").flag(), (shift("shiftColumns"), shift("shiftRows")));
        let letters = if is_swapped || is_printed_reversed { other } else { Letters::Usual };
        Grid { orientation, letters, shift, is_relabelled: is_swapped || shift != (0, 0) }
    }

    pub(super) fn place(self, id: &str) -> Option<(i32, i32)> {
        locate(id, self.orientation, self.letters)
    }

    /// The id of the hex at a coordinate. What is no coordinate stays as it is, for `check` to point at.
    pub(super) fn id(self, coordinate: &str) -> String {
        let place = locate(coordinate, self.orientation, Letters::Usual);
        let id = place.and_then(|(column, row)| self.label((column - self.shift.0, row - self.shift.1), self.letters));
        id.unwrap_or_else(|| word(coordinate))
    }

    pub(super) fn coordinate(self, id: &str) -> String {
        let shifted = self.place(id).map(|(column, row)| (column + self.shift.0, row + self.shift.1));
        shifted.and_then(|place| self.label(place, Letters::Usual)).unwrap_or(id.into())
    }

    /// A text in which each word that `renamed` knows as a hex has its other name.
    pub(super) fn in_text(self, text: &str, renamed: impl Fn(&str) -> Option<String>) -> String {
        let parts = text.split_inclusive(|c: char| !c.is_alphanumeric()).map(|part| {
            let (word, gap) = part.split_at(part.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
            renamed(word).filter(|_| self.is_relabelled).unwrap_or(word.into()) + gap
        });
        parts.collect()
    }

    pub(super) fn beyond(self, id: &str, side: u8) -> Option<String> {
        self.label(step_toward(self.place(id)?, side.into(), self.orientation), self.letters)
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
