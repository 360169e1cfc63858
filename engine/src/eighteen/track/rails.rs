//! Gauges and lanes: which rails a train is on, and which it can go on to.
//!
//! The lanes of a side are counted from 0, beginning with the one nearest the next side clockwise. So a lane has the
//! mirrored number in the hex beyond, and at the far side of the same hex.

use super::{Shape, bits, opposite};
use crate::vocabulary::Gauge;

const STANDARD: u16 = 1;
const NARROW: u16 = 1 << 8;
const EVERY_LANE: u8 = u8::MAX;

/// The bits that a gauge has in a shape's `rails`, at side 0.
pub(super) fn rails_of(gauge: Gauge) -> u16 {
    match gauge {
        Gauge::Standard => STANDARD,
        Gauge::Narrow => NARROW,
        Gauge::Dual => STANDARD | NARROW,
    }
}

/// Where a piece of track that begins at a side ends.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum End {
    Side(u8),
    Stop(u8),
}

/// The rails that a train can be on as it enters a hex, given its way since its last stop.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Rails {
    gauges: u16,
    /// One bit for each lane of the side by which it enters.
    lanes: u8,
}

impl Rails {
    /// Those of a train that stands at a stop.
    pub(crate) const ANY: Rails = Rails { gauges: STANDARD | NARROW, lanes: EVERY_LANE };

    /// The rails beyond a side, for a train that comes to that side from `end`. There are none if no track of its gauge
    /// meets it there.
    #[inline]
    pub(crate) fn across(self, here: &Shape, end: End, side: u8, beyond: &Shape) -> Option<Rails> {
        let gauges = self.gauges & here.rails >> side & beyond.rails >> opposite(side);
        let has_lanes = here.lanes(side) > 1 && here.lanes(side) == beyond.lanes(opposite(side));
        let lanes = if has_lanes { mirrored(self.lanes_out(here, end, side), here.lanes(side)) } else { EVERY_LANE };
        (gauges != 0).then_some(Rails { gauges, lanes })
    }

    /// The lanes on which a train that comes from `end` can leave by a side.
    #[cold]
    fn lanes_out(self, here: &Shape, end: End, side: u8) -> u8 {
        match (here.lane_to(side, end), end) {
            (Some(lane), _) => 1 << lane,
            (None, End::Side(entry)) if here.lanes(entry) == here.lanes(side) && !here.parts_lanes_at(entry) => {
                mirrored(self.lanes, here.lanes(side))
            }
            (None, _) => EVERY_LANE,
        }
    }

    /// Whether a train that enters by a side can take the track to `end`.
    #[inline]
    pub(crate) fn lead_to(self, here: &Shape, entry: u8, end: End) -> bool {
        self.lanes == EVERY_LANE || here.lane_to(entry, end).is_none_or(|lane| self.lanes & 1 << lane != 0)
    }

    /// The gauge of the way so far.
    pub(crate) fn gauge(self) -> Gauge {
        match self.gauges {
            STANDARD => Gauge::Standard,
            NARROW => Gauge::Narrow,
            _ => Gauge::Dual,
        }
    }
}

fn mirrored(lanes: u8, count: u8) -> u8 {
    if lanes == EVERY_LANE { lanes } else { lanes.reverse_bits() >> (8 - count) }
}

impl Shape {
    /// Whether the track at a side joins that of the hex beyond it.
    #[inline]
    pub(crate) fn meets(&self, side: u8, beyond: &Shape) -> bool {
        self.rails >> side & beyond.rails >> opposite(side) & (STANDARD | NARROW) != 0
    }

    /// The gauge at a side that has track.
    pub(crate) fn gauge(&self, side: u8) -> Gauge {
        Rails { gauges: self.rails >> side & (STANDARD | NARROW), lanes: EVERY_LANE }.gauge()
    }

    /// Whether it has all the rails and lanes that another has.
    #[inline]
    pub(super) fn has_rails_of(&self, other: &Shape) -> bool {
        let has_the_lanes = || self.further_lanes.iter().zip(other.further_lanes).all(|(&own, its)| own >= its);
        other.rails & !self.rails == 0 && (!other.has_lanes() || has_the_lanes())
    }

    /// Whether it has track of a gauge that an `old` shape lacks, or has in another gauge.
    pub(crate) fn adds_track_of(&self, gauge: Gauge, old: &Shape) -> bool {
        bits(self.exits).filter(|&side| self.gauge(side) == gauge).any(|side| {
            let has_new_branch = self.across[usize::from(side)] & !old.across[usize::from(side)] != 0;
            !old.without_stubs().has_exit(side) || old.gauge(side) != gauge || has_new_branch
        })
    }

    /// How many lanes cross a side.
    #[inline]
    pub(crate) fn lanes(&self, side: u8) -> u8 {
        1 + self.further_lanes[usize::from(side)]
    }

    pub(crate) fn has_lanes(&self) -> bool {
        self.further_lanes != [0; 6]
    }

    fn ends_from(&self, side: u8) -> impl Iterator<Item = End> + use<> {
        let side = usize::from(side);
        bits(self.across[side]).map(End::Side).chain(bits(self.stops_from[side]).map(End::Stop))
    }

    /// Whether each lane of a side goes its own way.
    pub(crate) fn parts_lanes_at(&self, side: u8) -> bool {
        self.lanes(side) > 1 && self.ends_from(side).count() == usize::from(self.lanes(side))
    }

    /// The one lane of a side that leads to `end`, unless all do.
    pub(crate) fn lane_to(&self, side: u8, end: End) -> Option<u8> {
        let is_earlier = |other: &End| self.bearing(side, *other) < self.bearing(side, end);
        self.parts_lanes_at(side).then(|| self.ends_from(side).filter(is_earlier).count() as u8)
    }

    /// How far round the hex an end lies from a side, clockwise. A stop lies amid its other sides, or else straight on.
    fn bearing(&self, side: u8, end: End) -> (u32, Option<u8>) {
        const FINENESS: u32 = 60;
        let turn = |other: u8| FINENESS * u32::from((other + 6 - side) % 6);
        match end {
            End::Side(other) => (turn(other), None),
            End::Stop(stop) => {
                let others = self.sides_of[usize::from(stop)] & !(1 << side);
                let middle = bits(others).map(turn).sum::<u32>().checked_div(others.count_ones());
                (middle.unwrap_or(3 * FINENESS), Some(stop))
            }
        }
    }
}
