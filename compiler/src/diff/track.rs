//! A layout in one form, however its tile is turned and its stops are ordered.

use railspec_engine::model::{Layout, Orientation, Stop, Title};

/// Its track, values, slots and names, each in words. A tile, which has no compass, is turned until they come first.
pub(super) fn aspects(title: &Title, layout: &Layout, compass: Option<Orientation>) -> [(&'static str, String); 4] {
    let rotations = if compass.is_some() { 0..1 } else { 0..6 };
    let [track, value, slots, names] =
        rotations.map(|rotation| turned(title, layout, compass, rotation)).min().unwrap_or_default();
    [("track", track), ("value", value), ("slots", slots), ("stop name", names)]
}

fn turned(title: &Title, layout: &Layout, compass: Option<Orientation>, rotation: u8) -> [String; 4] {
    let names = compass.map_or(["0", "1", "2", "3", "4", "5"], Orientation::sides);
    let sides = |sides: &[u8]| {
        let mut sides: Vec<_> = sides.iter().map(|side| usize::from((side + rotation) % 6)).collect();
        sides.sort_unstable();
        sides.into_iter().map(|side| format!(" {}", names[side])).collect::<String>()
    };
    let place = |stop: &Stop| {
        format!("{}{}{}", stop.kind.word(), if stop.sides.is_empty() { "" } else { " to" }, sides(&stop.sides))
    };
    let mut stops: Vec<_> = layout
        .stops
        .iter()
        .map(|stop| [place(stop), value(title, stop), stop.slots.to_string(), stop.name.clone()])
        .collect();
    stops.sort();
    let link = |&(a, b): &(u8, u8)| {
        let [a, b] = [a, b].map(|stop| place(&layout.stops[usize::from(stop)]));
        format!("link {} with {}", (&a).min(&b), (&a).max(&b))
    };
    let plain = layout.track.iter().map(|&(a, b)| format!("track{}", sides(&[a, b])));
    let mut track: Vec<_> = plain
        .chain(layout.stubs.iter().map(|&side| format!("stub{}", sides(&[side]))))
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
    let by_color: Vec<_> = by_color.iter().map(|(color, value)| format!("{}: {value}", color.word())).collect();
    let plain = if by_color.is_empty() { stop.value.to_string() } else { format!("({})", by_color.join(", ")) };
    plain + &by_train.concat()
}
