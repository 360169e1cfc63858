//! The routes of trains.

use serde::{Deserialize, Serialize};
use tinyvec::TinyVec;

use crate::ids::*;
use crate::vocabulary::{Scalar, Type, Value, keywords};

keywords! {
    /// Which rails a piece of track has. Standard and narrow track do not join, and a train changes between them only
    /// at a stop.
    Gauge "gauge" {
        /// The usual track.
        Standard "standard",
        /// Narrow gauge.
        Narrow "narrow",
        /// Both. It joins either, and can replace either in an upgrade.
        Dual "dual",
    }
}

/// The way that one train goes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Route {
    pub train: TrainId,
    /// Every hex that it goes through, in order. The first and last are stops.
    pub path: Vec<Waypoint>,
}

/// One hex of a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Waypoint {
    pub hex: HexId,
    /// The stop that it passes there, counted from 0, unless it is on plain track.
    pub stop: Option<u8>,
}

impl Route {
    /// Its stops in order, each as a hex and a stop of that hex.
    pub fn stops(&self) -> impl DoubleEndedIterator<Item = (HexId, u8)> + Clone {
        self.path.iter().filter_map(|point| Some((point.hex, point.stop?)))
    }

    /// Its parts from each stop to the next, both included.
    pub fn legs(&self) -> impl Iterator<Item = &[Waypoint]> {
        let stops = (0..self.path.len()).filter(|&place| self.path[place].stop.is_some());
        stops.clone().zip(stops.skip(1)).map(|(from, to)| &self.path[from..=to])
    }
}

/// Whether a path goes straight through three hexes, either way.
pub(crate) fn passes(path: &[Waypoint], [from, through, to]: [HexId; 3]) -> bool {
    path.windows(3).any(|it| it[1].hex == through && [(from, to), (to, from)].contains(&(it[0].hex, it[2].hex)))
}

/// Whether a path goes straight from one of two hexes to the other.
pub(crate) fn joins(path: &[Waypoint], [a, b]: [HexId; 2]) -> bool {
    path.windows(2).any(|it| [(a, b), (b, a)].contains(&(it[0].hex, it[1].hex)))
}

/// Places among a route's stops, counted from 0.
pub(crate) type Places = TinyVec<[u16; 12]>;

/// A place in the run that is being priced.
#[derive(Clone, Copy)]
pub(crate) struct RouteRef(pub(crate) usize);

impl Scalar for RouteRef {
    const TYPE: Type = Type::Route;

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        usize::try_from(value).ok().map(RouteRef)
    }

    #[inline]
    fn value(self) -> Value {
        self.0 as Value
    }
}

/// Routes of the run that is being priced, one bit for each.
#[derive(Clone, Copy)]
pub(crate) struct Network(pub(crate) u32);

impl Scalar for Network {
    const TYPE: Type = Type::Network;

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        u32::try_from(value).ok().map(Network)
    }

    #[inline]
    fn value(self) -> Value {
        self.0.into()
    }
}
