//! Where hexes lie, and what lies between them.

use std::collections::BTreeMap;

use super::{Shape, opposite};
use crate::ids::*;
use crate::model::{Letters, Orientation, Table, Title};

/// What is worked out once about a variant's map and tiles.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) places: Table<HexId, (i32, i32)>,
    pub(crate) neighbours: Table<HexId, [Option<HexId>; 6]>,
    pub(crate) borders: Table<HexId, [Option<BorderId>; 6]>,
    pub(crate) printed: Table<HexId, Shape>,
    /// Each tile at each rotation.
    pub(crate) tiles: Table<TileId, [Shape; 6]>,
    /// The first hex of the place that each hex is part of.
    pub(crate) areas: Table<HexId, Option<HexId>>,
}

impl Map {
    pub(crate) fn new(title: &Title) -> Map {
        let (orientation, letters) = (title.settings.orientation, title.settings.letters);
        let places = title.hexes.map(|hex| locate(&hex.id, orientation, letters).unwrap_or_default());
        let key = |(column, row): (i32, i32)| (i64::from(column) << 32) + i64::from(row);
        let mut sorted: Vec<_> = title.hexes.in_play().map(|(id, _)| (key(places[id]), id)).collect();
        sorted.sort_unstable();
        let at = |place| sorted.binary_search_by_key(&key(place), |it| it.0).ok().map(|found| sorted[found].1);
        let neighbours: Table<_, [_; 6]> =
            places.map(|&place| std::array::from_fn(|side| at(step_toward(place, side, orientation))));
        let mut borders = title.hexes.map(|_| [None; 6]);
        for edge in title.edges.iter().filter(|edge| title.hexes[edge.hex].in_play) {
            borders[edge.hex][usize::from(edge.side)] = edge.border;
            if let Some(neighbour) = neighbours[edge.hex][usize::from(edge.side)] {
                borders[neighbour][usize::from(opposite(edge.side))] = edge.border;
            }
        }
        let mut firsts = BTreeMap::new();
        let areas = title
            .hexes
            .iter()
            .map(|(id, hex)| (!hex.area.is_empty()).then(|| *firsts.entry(hex.area.as_str()).or_insert(id)));
        Map {
            areas: areas.collect(),
            printed: title.hexes.map(|hex| Shape::new(&hex.layout, 0)),
            tiles: title.tiles.map(|tile| std::array::from_fn(|rotation| Shape::new(&tile.layout, rotation as u8))),
            places,
            neighbours,
            borders,
        }
    }

    /// The side of `from` that faces `to`.
    pub(crate) fn side_toward(&self, from: HexId, to: HexId) -> Option<u8> {
        self.neighbours[from].iter().position(|&neighbour| neighbour == Some(to)).map(|side| side as u8)
    }

    /// How many hexes apart two hexes are, as the crow flies.
    pub(crate) fn distance(&self, a: HexId, b: HexId, orientation: Orientation) -> i32 {
        let ((ax, ay), (bx, by)) = (self.places[a], self.places[b]);
        let (across, down) = ((ax - bx).abs(), (ay - by).abs());
        let (single, doubled) = if orientation == Orientation::Flat { (across, down) } else { (down, across) };
        single + ((doubled - single) / 2).max(0)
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
    let rows = letters == Letters::Rows || letters == Letters::Usual && orientation == Orientation::Pointy;
    Some(if rows { (number, letter) } else { (letter, number) })
}

/// The column and row beyond one side of a place.
pub fn step_toward((column, row): (i32, i32), side: usize, orientation: Orientation) -> (i32, i32) {
    let (across, down) = match orientation {
        Orientation::Pointy => [(-1, 1), (-2, 0), (-1, -1), (1, -1), (2, 0), (1, 1)],
        Orientation::Flat => [(0, 2), (-1, 1), (-1, -1), (0, -2), (1, -1), (1, 1)],
    }[side];
    (column + across, row + down)
}
