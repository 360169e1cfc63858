//! The grid of hexes: where each lies, and which are next to it.

use super::{Letters, Orientation, Table, Title};
use crate::ids::*;

#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// The column and row of each hex.
    pub(crate) places: Table<HexId, (i32, i32)>,
    /// The hex in play beyond each side.
    pub(crate) neighbours: Table<HexId, [Option<HexId>; 6]>,
}

impl Grid {
    pub(crate) fn new(title: &Title) -> Grid {
        let (orientation, letters) = (title.settings.orientation, title.settings.letters);
        let places = title.hexes.map(|hex| locate(&hex.id, orientation, letters).unwrap_or_default());
        let key = |(column, row): (i32, i32)| (i64::from(column) << 32) + i64::from(row);
        let mut sorted: Vec<_> = title.hexes.in_play().map(|(id, _)| (key(places[id]), id)).collect();
        sorted.sort_unstable();
        let at = |place| sorted.binary_search_by_key(&key(place), |it| it.0).ok().map(|found| sorted[found].1);
        let neighbours: Table<_, [_; 6]> =
            places.map(|&place| std::array::from_fn(|side| at(step_toward(place, side, orientation))));
        Grid { places, neighbours }
    }
}

/// The column and row that a hex's id stands for, if it is one or two letters and then a number.
///
/// `A` is 0 and `AA` follows `Z`. A small letter counts backwards, so `a` is -1.
pub fn locate(id: &str, orientation: Orientation, letters: Letters) -> Option<(i32, i32)> {
    let (letter, number) = id.split_at(id.find(|c: char| c.is_ascii_digit())?);
    let number = number.parse::<u16>().ok().filter(|_| number == "0" || !number.starts_with('0'))?.into();
    let letter = match *letter.as_bytes() {
        [c @ b'A'..=b'Z'] => i32::from(c - b'A'),
        [c @ b'a'..=b'z'] => -1 - i32::from(c - b'a'),
        [high @ b'A'..=b'Z', low @ b'A'..=b'Z'] => 26 * i32::from(high - b'A' + 1) + i32::from(low - b'A'),
        _ => return None,
    };
    let letters_are_rows = match letters {
        Letters::Rows => true,
        Letters::Columns => false,
        Letters::Usual => orientation == Orientation::Pointy,
    };
    Some(if letters_are_rows { (number, letter) } else { (letter, number) })
}

/// The column and row beyond one side of a place.
pub fn step_toward((column, row): (i32, i32), side: usize, orientation: Orientation) -> (i32, i32) {
    let (across, down) = match orientation {
        Orientation::Pointy => [(-1, 1), (-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1)],
        Orientation::Flat => [(0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1)],
    }[side];
    (column + across, row + down)
}
