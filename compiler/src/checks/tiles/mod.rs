//! Checks of tiles, and of what can be laid where.

pub(super) mod dead_end;
pub(super) mod label_gap;
pub(super) mod odd_tile;
pub(super) mod orphan_label;
pub(super) mod poorer_upgrade;
pub(super) mod shared_side;
pub(super) mod standard_tile;
pub(super) mod tile_count;
pub(super) mod trackless_stop;
pub(super) mod twin_tiles;
pub(super) mod unplaceable_tile;
pub(super) mod unplayable_color;

use railspec_engine::Gauge;
use railspec_engine::formula::Money;
use railspec_engine::model::{Color, Layout, Stop, StopKind};

/// The colours that follow one another on a hex.
const LADDER: [Color; 4] = [Color::Yellow, Color::Green, Color::Brown, Color::Gray];

/// The stops with their sides, the plain track, the stubs, the number of links, and each side's gauge and lanes.
type Outline = (Vec<(u8, u8)>, Vec<u8>, u8, usize, [(Gauge, u8); 6]);

/// What is the same for every rotation of a layout's track, but not for its mirror image.
fn outline(layout: &Layout) -> Option<Outline> {
    let turned = |turn: u8| {
        let mask = |sides: &[u8]| sides.iter().fold(0u8, |mask, side| mask | 1 << ((side + turn) % 6));
        let stops = sorted(layout.stops.iter().map(|stop| (stop.kind as u8, mask(&stop.sides))));
        let rails = [0, 1, 2, 3, 4, 5]
            .map(|side| (side + 6 - turn) % 6)
            .map(|side| (layout.gauge(side), layout.lanes_at(side)));
        (
            stops,
            sorted(layout.track.iter().map(|&(a, b)| mask(&[a, b]))),
            mask(&layout.stubs),
            layout.links.len(),
            rails,
        )
    };
    (0..6).map(turned).min()
}

fn sorted<T: Ord>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut items: Vec<_> = items.collect();
    items.sort();
    items
}

/// The least that a stop pays.
fn value(stop: &Stop) -> Money {
    stop.values().min().unwrap_or(0)
}

fn values(layout: &Layout) -> Vec<Money> {
    sorted(layout.stops.iter().map(value))
}

/// `30 and 30`
fn shown(values: &[Money]) -> String {
    crate::report::list(&values.iter().map(Money::to_string).collect::<Vec<_>>(), "and")
}

fn slots(layout: &Layout) -> usize {
    layout.stops.iter().map(|stop| usize::from(stop.slots)).sum()
}

fn count(layout: &Layout, kind: StopKind) -> usize {
    layout.stops.iter().filter(|stop| stop.kind == kind).count()
}
