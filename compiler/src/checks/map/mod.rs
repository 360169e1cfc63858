//! Checks of the printed map.

pub(super) mod area_values;
pub(super) mod blocked_track;
pub(super) mod falling_value;
pub(super) mod hex_color;
pub(super) mod loose_track;
pub(super) mod lost_side;
pub(super) mod lost_stop;
pub(super) mod map_hole;
pub(super) mod odd_amount;
pub(super) mod split_area;
pub(super) mod stray_name;
pub(super) mod track_mismatch;
pub(super) mod value_colors;

use railspec_engine::model::Layout;

/// The sides that a layout has track to, stubs aside.
fn exits(layout: &Layout) -> impl Iterator<Item = u8> {
    let has = |side: &u8| {
        layout.stops.iter().any(|stop| stop.sides.contains(side))
            || layout.track.iter().any(|&(a, b)| a == *side || b == *side)
    };
    (0..6).filter(has)
}

fn opposite(side: u8) -> u8 {
    (side + 3) % 6
}
