//! The map as data.

use crate::core::shown;
use crate::eighteen::state::Slot;
use crate::eighteen::track::bits;
use crate::eighteen::{Game, View};
use crate::formula::{Money, Var};
use crate::ids::*;
use crate::model::{Color, Orientation, Stop, StopKind};
use crate::vocabulary::Gauge;

shown! {
    /// The map as it stands. Sides are numbered clockwise from 0, which faces south if flat and south-west if pointy.
    MapData {
        orientation: Orientation,
        hexes: Vec<HexData>,
    }

    /// One hex as it stands. Its stops and track are as its tile is turned.
    HexData {
        id: HexId,
        name: String,
        /// On a pointy map, neighbours in a row are two columns apart.
        column: i32,
        /// On a flat map, neighbours in a column are two rows apart.
        row: i32,
        /// Its six sides.
        sides: Vec<SideData>,
        color: Color,
        label: String,
        tile: Option<TileId>,
        rotation: u8,
        stops: Vec<StopData>,
        /// Pairs of sides that track joins with no stop between them.
        track: Vec<(u8, u8)>,
        /// Pairs of stops that track joins.
        links: Vec<(u8, u8)>,
        terrain: Vec<TerrainId>,
        /// What its terrain adds to the next tile, before any rule of the title changes that.
        terrain_cost: Money,
        /// Whether a private keeps tiles off it.
        blocked: bool,
        /// The tiles that fit on it next, whatever the phase and the supply.
        upgrades: Vec<TileId>,
    }

    /// One side of a hex.
    SideData {
        neighbour: Option<HexId>,
        /// The gauge of the track that leads there, if any does.
        gauge: Option<Gauge>,
        lanes: u8,
        border: Option<BorderId>,
        /// Whether track may cross that border.
        passable: bool,
        /// What it costs to build across it now.
        cost: Money,
    }

    /// A city, town or off-board area as it stands.
    StopData {
        kind: StopKind,
        name: String,
        /// What it pays in this phase.
        value: Money,
        slots: usize,
        /// The sides that its track leads to.
        sides: Vec<u8>,
        /// The company of each station in its slots. One that is nobody's is `null`.
        stations: Vec<Option<CompanyId>>,
    }
}

impl Game {
    /// The map as it stands, with every formula worked out.
    pub fn map(&self) -> MapData {
        let hexes = self.rules().hexes.in_play().map(|(hex, _)| self.view().hex_data(hex)).collect();
        MapData { orientation: self.rules().settings.orientation, hexes }
    }
}

impl View<'_> {
    pub(super) fn hex_data(&self, id: HexId) -> HexData {
        let (face, laid, (column, row)) = (self.face(id), self.tile(id), self.rules.map.places[id]);
        let pairs = |masks: &[u8]| {
            let both_ways = masks.iter().zip(0..).flat_map(|(&mask, one)| bits(mask).map(move |other| (one, other)));
            both_ways.filter(|(one, other)| one < other).collect()
        };
        HexData {
            id,
            name: self.rules.hexes[id].name.clone(),
            column,
            row,
            sides: (0..6).map(|side| self.side_data(id, side)).collect(),
            color: face.color,
            label: face.label.into(),
            tile: laid.map(|(tile, _)| tile),
            rotation: laid.map_or(0, |(_, rotation)| rotation),
            stops: face.stops.iter().zip(0..).map(|(stop, place)| self.stop_data(id, place, stop)).collect(),
            track: pairs(&face.shape.across),
            links: pairs(&face.shape.links),
            terrain: face.terrain.kinds.clone(),
            terrain_cost: face.terrain.cost,
            blocked: self.is_blocked(id),
            upgrades: self.upgrades_of(id, laid.map(|(tile, _)| tile)).collect(),
        }
    }

    /// The tiles of the box that can replace `old` on a hex, or else what is printed there.
    pub(super) fn upgrades_of(&self, hex: HexId, old: Option<TileId>) -> impl Iterator<Item = TileId> {
        let is_fixed = old.is_none() && self.rules.hexes[hex].color == Color::Gray;
        let in_box = self.rules.tiles.in_play().filter(move |(_, tile)| !is_fixed && tile.count.constant() != Some(0));
        in_box.map(|(id, _)| id).filter(move |&new| !self.rules.upgrades(hex, old, new).is_empty())
    }

    fn side_data(&self, hex: HexId, side: u8) -> SideData {
        let (shape, id) = (self.shape(hex), self.rules.map.borders[hex][usize::from(side)]);
        let border = id.map(|id| &self.rules.borders[id]);
        SideData {
            neighbour: self.rules.neighbour(hex, side),
            gauge: shape.has_exit(side).then(|| shape.gauge(side)),
            lanes: if shape.has_exit(side) { shape.lanes(side) } else { 0 },
            border: id,
            passable: border.is_none_or(|border| border.passable),
            cost: border.map_or(0, |border| border.cost.get(*self, &self.scope().with(Var::Hex, hex))),
        }
    }

    fn stop_data(&self, hex: HexId, place: u8, stop: &Stop) -> StopData {
        let here =
            self.state.stations.iter().filter(|it| (it.hex, it.stop, it.slot) == (hex, Some(place), Slot::Fills));
        StopData {
            kind: stop.kind,
            name: stop.name.clone(),
            value: self.stop_value(stop, None),
            slots: self.slots(hex, place),
            sides: bits(self.shape(hex).sides_of[usize::from(place)]).collect(),
            stations: here.map(|station| station.company).collect(),
        }
    }
}
