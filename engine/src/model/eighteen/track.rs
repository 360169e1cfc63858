//! Tiles, track, terrain and borders.

use serde::Serialize;

use crate::formula::*;
use crate::ids::*;
use crate::model::*;
use crate::vocabulary::*;

record! { rows
    /// A tile. One from the standard library needs only its count.
    Tile, TileField {
        /// Its colour.
        color: Color,
        /// The letters that tie it to certain hexes.
        label: String = "none",
        /// Further labels, with spaces between them. It fits a hex that has any of them.
        other_labels: String = "none",
        /// Its stops and track.
        layout: Layout = "none",
        /// What it costs to replace it.
        terrain: TerrainCost = "none",
        /// How many there are, or `unlimited`.
        count: Formula<Value>,
        /// Whether only an action that lists it can lay it.
        power_only: bool = "no",
    }
}

record! { rows
    /// A kind of ground. Its cost is given hex by hex.
    Terrain, TerrainField {}
}

record! { rows
    /// A kind of border between hexes. On the map, its id followed by a hex and sides places it.
    Border, BorderField {
        /// Whether track may cross it.
        passable: bool = "yes",
        /// What it costs to build across it.
        cost: Formula<Money> [Company Hex Tile Rotation] = "0",
        /// Whether each side pays when it is first built to. Otherwise the tile that joins the two sides pays, once.
        each_side: bool = "no",
    }
}

record! { rows
    /// Something that runs through hexes and splits each into two banks, such as a river.
    Barrier, BarrierField {
        /// While this holds, no track may join its banks.
        shut: Formula<bool> [Company],
    }
}

keywords! {
    /// The colour of a tile or hex.
    Color "colour" {
        /// An empty hex.
        White "white",
        /// Goes on white.
        Yellow "yellow",
        /// Replaces yellow.
        Green "green",
        /// Replaces green.
        Brown "brown",
        /// Replaces brown. A hex that is printed gray never changes.
        Gray "gray",
        /// Water. A blue tile goes on a blue hex, once.
        Blue "blue",
        /// Off-board. A red tile goes on a red hex, once.
        Red "red",
        /// A purple tile goes on a purple hex, once.
        Purple "purple",
        /// An orange tile goes on an orange hex, once.
        Orange "orange",
    }

    /// What a stop is.
    StopKind "kind of stop" {
        /// It has slots for stations.
        City "city",
        /// It has none, and blocks nobody.
        Town "town",
        /// A route can only begin or end there.
        Offboard "offboard",
    }
}

/// The stops and track of a tile at rotation 0, or of a printed hex.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Layout {
    /// Its cities, towns and off-board areas. Moves name a stop by its place here, from 0.
    pub stops: Vec<Stop>,
    /// Pairs of sides that track joins with no stop between them.
    pub track: Vec<(u8, u8)>,
    /// Pairs of stops that track joins.
    pub links: Vec<(u8, u8)>,
    /// Sides with track that leads nowhere.
    pub stubs: Vec<u8>,
    /// The sides whose track is not of the standard gauge.
    pub gauges: Vec<(u8, Gauge)>,
    /// The sides that several lanes of track cross, with how many. If as many pieces of track begin at such a side,
    /// each has one of the lanes, and they do not cross. Otherwise each has all.
    pub lanes: Vec<(u8, u8)>,
    /// The sides by which no train can pass through a stop, and through which a station there reaches nothing.
    pub terminals: Vec<u8>,
}

impl Layout {
    /// The gauge of the track at a side.
    pub fn gauge(&self, side: u8) -> Gauge {
        self.gauges.iter().find(|&&(its, _)| its == side).map_or(Gauge::Standard, |&(_, gauge)| gauge)
    }

    /// How many lanes cross a side.
    pub fn lanes_at(&self, side: u8) -> u8 {
        self.lanes.iter().find(|&&(its, _)| its == side).map_or(1, |&(_, lanes)| lanes)
    }

    /// Whether track leads to a side, or a stub does.
    pub fn has_exit(&self, side: u8) -> bool {
        self.stops.iter().any(|stop| stop.sides.contains(&side))
            || self.track.iter().any(|&(a, b)| a == side || b == side)
            || self.stubs.contains(&side)
    }
}

/// A city, town or off-board area.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Stop {
    pub kind: StopKind,
    /// Its own name, where a hex has several places; otherwise empty.
    pub name: String,
    /// What it pays, unless `by_color`, `by_phase` or `by_train` says otherwise.
    pub value: Money,
    /// What it pays from each colour on.
    pub by_color: Vec<(Color, Money)>,
    /// What it pays from each phase on.
    pub by_phase: Vec<(PhaseId, Money)>,
    /// What it pays to certain trains, in any phase.
    pub by_train: Vec<(TrainId, Money)>,
    /// How many stations it holds.
    pub slots: u8,
    /// The sides that its track leads to.
    pub sides: Vec<u8>,
}

impl Stop {
    /// One that pays nothing and has no track. A city has one slot.
    #[doc(hidden)]
    pub fn new(kind: StopKind) -> Stop {
        Stop { kind, slots: (kind == StopKind::City).into(), ..Stop::default() }
    }

    /// What it pays from each colour or phase on, or else its one value.
    #[doc(hidden)]
    pub fn values(&self) -> impl Iterator<Item = Money> {
        let changes = !self.by_color.is_empty() || !self.by_phase.is_empty();
        let changing = self.by_color.iter().map(|it| it.1).chain(self.by_phase.iter().map(|it| it.1));
        changing.chain((!changes).then_some(self.value))
    }
}

/// The cost of building on something.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct TerrainCost {
    pub kinds: Vec<TerrainId>,
    pub cost: Money,
}

/// How a barrier splits one hex.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Banks {
    pub id: BarrierId,
    /// The sides on one bank. The others are on the other.
    pub bank: Vec<u8>,
    /// A side on the same bank as the hex's stops. While the barrier is shut, all track keeps to that bank.
    pub stops_with: Option<u8>,
}

/// A border on one side of a hex, and so on the facing side of its neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Edge {
    pub hex: HexId,
    pub side: u8,
    pub border: Option<BorderId>,
}
