//! Where hexes lie, and what lies between them.

use std::collections::BTreeMap;

use super::{Shape, opposite};
use crate::ids::*;
use crate::model::{Grid, Orientation, Table, Title};

/// What is worked out once about a variant's map and tiles.
#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub(crate) places: Table<HexId, (i32, i32)>,
    pub(crate) neighbours: Table<HexId, [Option<HexId>; 6]>,
    pub(crate) borders: Table<HexId, [Option<BorderId>; 6]>,
    pub(crate) printed: Table<HexId, Shape>,
    /// Each tile at each rotation.
    pub(crate) tiles: Table<TileId, [Shape; 6]>,
    /// The first hex of the group, or else of the place, that each hex is part of.
    pub(crate) areas: Table<HexId, Option<HexId>>,
}

impl Map {
    pub(crate) fn new(title: &Title) -> Map {
        let Grid { places, neighbours } = Grid::new(title);
        let mut borders = title.hexes.map(|_| [None; 6]);
        for edge in title.edges.iter().filter(|edge| title.hexes[edge.hex].in_play) {
            borders[edge.hex][usize::from(edge.side)] = edge.border;
            if let Some(neighbour) = neighbours[edge.hex][usize::from(edge.side)] {
                borders[neighbour][usize::from(opposite(edge.side))] = edge.border;
            }
        }
        let mut firsts = BTreeMap::new();
        let areas = title.hexes.iter().map(|(id, hex)| {
            let place = if hex.group.is_empty() { (false, &hex.area) } else { (true, &hex.group) };
            (!place.1.is_empty()).then(|| *firsts.entry(place).or_insert(id))
        });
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
