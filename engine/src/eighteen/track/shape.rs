//! Track as bit masks, so that following it takes no searching.

use super::rails::rails_of;
use crate::eighteen::state::Laid;
use crate::eighteen::{Rules, View};
use crate::formula::Money;
use crate::ids::*;
use crate::model::{Color, Layout, Stop, StopKind, TerrainCost, Title, Train};
use crate::vocabulary::Gauge;
use crate::vocabulary::eighteen::limits::STOPS;

/// The track of a layout at one rotation. Each mask has a bit for each side, or for each stop.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    /// The sides that have any track.
    pub(crate) exits: u8,
    /// Those of them that have only a stub.
    pub(crate) stubs: u8,
    /// The sides that have standard rails, and above them those that have narrow ones.
    pub(super) rails: u16,
    /// The sides by which no train passes through a stop.
    pub(crate) terminals: u8,
    /// For each side, how many lanes cross it besides the first.
    pub(super) further_lanes: [u8; 6],
    /// For each side, the sides that plain track leads to.
    pub(crate) across: [u8; 6],
    /// For each side, the stops that track leads to.
    pub(crate) stops_from: [u8; 6],
    /// For each stop, the sides that track leads to.
    pub(crate) sides_of: [u8; STOPS],
    /// For each stop, the stops that track leads to within the hex.
    pub(crate) links: [u8; STOPS],
}

impl Shape {
    pub(crate) fn new(layout: &Layout, rotation: u8) -> Shape {
        let turned = |side: u8| usize::from((side + rotation) % 6);
        let mut shape = Shape::default();
        for (a, b) in layout.track.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            shape.across[turned(a)] |= 1 << turned(b);
            shape.exits |= 1 << turned(a);
        }
        for (index, stop) in layout.stops.iter().enumerate() {
            for &side in &stop.sides {
                shape.stops_from[turned(side)] |= 1 << index;
                shape.sides_of[index] |= 1 << turned(side);
            }
            shape.exits |= shape.sides_of[index];
        }
        for (a, b) in layout.links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            shape.links[usize::from(a)] |= 1 << b;
        }
        let mask = |sides: &[u8]| sides.iter().fold(0u8, |mask, &side| mask | 1 << turned(side));
        (shape.stubs, shape.terminals) = (mask(&layout.stubs) & !shape.exits, mask(&layout.terminals));
        shape.exits |= shape.stubs;
        for side in (0..6).filter(|&side| layout.has_exit(side)) {
            shape.rails |= rails_of(layout.gauge(side)) << turned(side);
            shape.further_lanes[turned(side)] = layout.lanes_at(side).saturating_sub(1);
        }
        shape
    }

    /// The same, as if no stub were printed.
    pub(crate) fn without_stubs(mut self) -> Shape {
        self.exits &= !self.stubs;
        self.rails &= !(rails_of(Gauge::Dual) * u16::from(self.stubs));
        self
    }

    /// Some stops, and all that links join them to.
    pub(crate) fn with_linked(&self, stops: u8) -> u8 {
        let more = bits(stops).fold(stops, |all, stop| all | self.links[usize::from(stop)]);
        if more == stops { stops } else { self.with_linked(more) }
    }

    /// The side by which a stop was entered, as a mask, unless a second lane leads back out.
    pub(crate) fn way_in(&self, side: u8) -> u8 {
        if self.lanes(side) > 1 && !self.parts_lanes_at(side) { 0 } else { 1 << side }
    }

    pub(crate) fn has_exit(&self, side: u8) -> bool {
        self.exits & (1 << side) != 0
    }
}

/// The places of the bits that are set.
pub(crate) fn bits(mut mask: u8) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as u8);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}

/// The side of a neighbour that meets this side.
pub(crate) fn opposite(side: u8) -> u8 {
    (side + 3) % 6
}

/// What shows on a hex: the tile that lies there, or what is printed.
#[derive(Clone, Copy)]
pub(crate) struct Face<'a> {
    pub(crate) color: Color,
    pub(crate) label: &'a str,
    pub(crate) other_labels: &'a str,
    pub(crate) stops: &'a [Stop],
    pub(crate) terrain: &'a TerrainCost,
    pub(crate) shape: &'a Shape,
    pub(crate) printed: bool,
}

impl Title {
    /// The sides that a tile has track to, at a rotation.
    pub fn exits(&self, tile: TileId, rotation: u8) -> impl Iterator<Item = u8> + use<> {
        bits(Shape::new(&self.tiles[tile].layout, rotation % 6).exits)
    }

    /// The rotations of a tile, leaving out each that looks the same as an earlier one.
    pub fn distinct_rotations(&self, tile: TileId) -> impl Iterator<Item = u8> {
        let shape = move |rotation| Shape::new(&self.tiles[tile].layout, rotation);
        (0..6).filter(move |&rotation| (0..rotation).all(|earlier| shape(earlier) != shape(rotation)))
    }
}

impl Rules {
    #[inline(always)]
    pub(crate) fn face(&self, hex: HexId, laid: Option<Laid>) -> Face<'_> {
        let (color, (label, other_labels), layout, terrain, shape) = match laid {
            Some(Laid { tile: id, rotation }) => {
                let tile = &self.tiles[id];
                let shape = &self.map.tiles[id][usize::from(rotation)];
                (tile.color, (&tile.label, &tile.other_labels), &tile.layout, &tile.terrain, shape)
            }
            None => {
                let printed = &self.hexes[hex];
                (
                    printed.color,
                    (&printed.label, &printed.other_labels),
                    &printed.layout,
                    &printed.terrain,
                    &self.map.printed[hex],
                )
            }
        };
        Face { color, label, other_labels, stops: &layout.stops, terrain, shape, printed: laid.is_none() }
    }
}

impl<'a> View<'a> {
    #[inline]
    pub(crate) fn face(&self, hex: HexId) -> Face<'a> {
        self.rules.face(hex, self.state.hexes[hex])
    }

    /// The track of that face.
    #[inline]
    pub(crate) fn shape(&self, hex: HexId) -> &'a Shape {
        let map = &self.rules.map;
        self.state.hexes[hex]
            .map_or_else(|| &map.printed[hex], |laid| &map.tiles[laid.tile][usize::from(laid.rotation)])
    }

    /// How many trains can cross from a hex to its neighbour.
    #[inline]
    pub(crate) fn lanes(&self, hex: HexId, side: u8) -> u8 {
        let beyond = || self.rules.neighbour(hex, side).map_or(1, |next| self.shape(next).lanes(opposite(side)));
        match self.shape(hex).lanes(side) {
            1 => 1,
            lanes => lanes.min(beyond()),
        }
    }

    /// The stops that a hex has now.
    pub fn stops(&self, hex: HexId) -> &'a [Stop] {
        self.face(hex).stops
    }

    /// The stops of a hex that track leads to from one of its sides.
    #[doc(hidden)]
    pub fn stops_from(&self, hex: HexId, side: u8) -> impl Iterator<Item = u8> + use<> {
        bits(self.face(hex).shape.stops_from.get(usize::from(side)).copied().unwrap_or(0))
    }

    /// What a stop pays in this phase, to `train` if one is given.
    #[doc(hidden)]
    pub fn stop_value(&self, stop: &Stop, train: Option<TrainId>) -> Money {
        if let Some(&(_, value)) = stop.by_train.iter().find(|&&(listed, _)| Some(listed) == train) {
            return value;
        }
        let factor = |train: &Train| if stop.kind == StopKind::Town { train.town_factor } else { train.city_factor };
        let factor = train.map_or(1, |train| factor(&self.rules.trains[train]));
        if let Some(&(_, value)) = stop.by_phase.iter().filter(|it| it.0 <= self.state.phase).max() {
            return factor * value;
        }
        let rank = |color| self.rules.color_rank(color);
        let reached = stop.by_color.iter().filter(|&&(color, _)| rank(color) <= rank(self.color()));
        factor * reached.max_by_key(|&&(color, _)| rank(color)).map_or(stop.value, |&(_, value)| value)
    }
}
