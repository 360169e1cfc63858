//! A layout in one form, however its tile is turned and its stops are ordered, unless the rules can see that.

use railspec_engine::model::{Layout, Orientation, Stop, Title};

/// What the rules can see of the way in which a layout is written.
#[derive(Clone, Copy)]
pub(super) struct Seen {
    /// The names of a hex's sides. A tile has none.
    pub(super) compass: Option<Orientation>,
    pub(super) rotation: bool,
    pub(super) stop_order: bool,
}

/// Its track, values, slots and names, each in words. If its rotation is not seen, it is turned until they come first.
pub(super) fn aspects(title: &Title, layout: &Layout, seen: Seen) -> [(&'static str, String); 4] {
    let rotations = if seen.rotation { 0..1 } else { 0..6 };
    let [track, value, slots, names] =
        rotations.map(|rotation| turned(title, layout, seen, rotation)).min().unwrap_or_default();
    [("track", track), ("value", value), ("slots", slots), ("stop name", names)]
}

fn turned(title: &Title, layout: &Layout, Seen { compass, stop_order, .. }: Seen, rotation: u8) -> [String; 4] {
    let names = compass.map_or(["0", "1", "2", "3", "4", "5"], Orientation::sides);
    let sides = |sides: &[u8]| {
        let mut sides: Vec<_> = sides.iter().map(|side| usize::from((side + rotation) % 6)).collect();
        sides.sort_unstable();
        sides.into_iter().map(|side| format!(" {}", names[side])).collect::<String>()
    };
    let place = |stop: &Stop| {
        format!("{}{}{}", stop.kind.word(), if stop.sides.is_empty() { "" } else { " to" }, sides(&stop.sides))
    };
    let has_names = layout.stops.iter().any(|stop| !stop.name.is_empty());
    let name = |stop: &Stop| if has_names { format!("{:?}", stop.name) } else { String::new() };
    let mut stops: Vec<_> =
        layout.stops.iter().map(|stop| [place(stop), value(title, stop), stop.slots.to_string(), name(stop)]).collect();
    // Links name their stops by number where the track does not tell those apart.
    let has_twins = (1..stops.len()).any(|at| stops[..at].iter().any(|earlier| earlier[0] == stops[at][0]));
    let is_numbered = stop_order || has_twins && !layout.links.is_empty();
    if !is_numbered {
        stops.sort();
    }
    let end = |stop: u8| if is_numbered { (stop + 1).to_string() } else { place(&layout.stops[usize::from(stop)]) };
    let link = |&(a, b): &(u8, u8)| {
        let [a, b] = [a, b].map(end);
        format!("link {} with {}", (&a).min(&b), (&a).max(&b))
    };
    let plain = layout.track.iter().map(|&(a, b)| format!("track{}", sides(&[a, b])));
    let mut track: Vec<_> = plain
        .chain(layout.stubs.iter().map(|&side| format!("stub{}", sides(&[side]))))
        .chain(layout.gauges.iter().map(|&(side, gauge)| format!("gauge {}{}", gauge.word(), sides(&[side]))))
        .chain(layout.lanes.iter().map(|&(side, count)| format!("lanes {count}{}", sides(&[side]))))
        .chain(layout.terminals.iter().map(|&side| format!("terminal{}", sides(&[side]))))
        .chain(layout.links.iter().map(link))
        .collect();
    track.sort();
    let column = |column: usize| stops.iter().map(move |stop| stop[column].clone()).filter(|text| !text.is_empty());
    let joined = |parts: Vec<String>| if parts.is_empty() { "none".into() } else { parts.join(", ") };
    [column(0).chain(track).collect(), column(1).collect(), column(2).collect(), column(3).collect()].map(joined)
}

fn value(title: &Title, stop: &Stop) -> String {
    let mut by_color = stop.by_color.clone();
    by_color.sort();
    let mut by_train: Vec<_> =
        stop.by_train.iter().map(|&(train, value)| format!(" for {} {value}", title.trains[train].id)).collect();
    by_train.sort();
    let mut by_phase = stop.by_phase.clone();
    by_phase.sort();
    let by_color = by_color.iter().map(|(color, value)| format!("{}: {value}", color.word()));
    let by_phase = by_phase.iter().map(|&(phase, value)| format!("{}: {value}", title.phases[phase].id));
    let changing: Vec<_> = by_color.chain(by_phase).collect();
    let plain = if changing.is_empty() { stop.value.to_string() } else { format!("({})", changing.join(", ")) };
    plain + &by_train.concat()
}
