//! Off-board areas of several hexes. One hex has the revenue, and the others only track.

use railspec_engine::model::{Color, StopKind};

use super::{Hex, Hexes, key};
use crate::face::Stop;
use crate::grid::Grid;

fn earns(hex: &Hex) -> bool {
    hex.drawn.face.color == Color::Red
        && hex.drawn.face.stops.iter().any(|stop| stop.value > 0 || !stop.by_color.is_empty())
}

fn is_bare(hex: &Hex) -> bool {
    hex.drawn.face.color == Color::Red && hex.drawn.face.stops.is_empty()
}

pub(super) fn join(hexes: &mut Hexes, grid: Grid) {
    let bare: Vec<_> = hexes.values().filter(|hex| is_bare(hex) && !hex.drawn.face.stubs.is_empty()).cloned().collect();
    let found: Vec<_> =
        bare.iter().filter_map(|hex| Some((hex.id.clone(), earner(hexes, hex, grid)?.clone()))).collect();
    for (id, earner) in found {
        let (its, area) = (&earner.drawn.face.stops[0], area_of(&earner));
        hexes.entry(key(&earner.id)).and_modify(|hex| hex.drawn.face.area = area.clone());
        hexes.entry(key(&id)).and_modify(|hex| {
            let face = &mut hex.drawn.face;
            let sides = std::mem::take(&mut face.stubs);
            face.stops.push(Stop { kind: StopKind::Offboard, slots: 0, name: String::new(), sides, ..its.clone() });
            (face.name, face.area) = (earner.drawn.face.name.clone(), area);
            hex.drawn.doubts.layout.push(format!("it is one place with {}", earner.id));
        });
    }
    // Neighbours with one name and the same revenue are one place too.
    let is_twin = |hex: &Hex, other: &Hex| {
        let pays =
            |hex: &Hex| hex.drawn.face.stops.iter().map(|stop| (stop.value, stop.by_color.clone())).collect::<Vec<_>>();
        earns(other) && other.drawn.face.name == hex.drawn.face.name && pays(other) == pays(hex)
    };
    let has_twin = |hex: &&Hex| neighbours(hexes, hex, grid).any(|(_, other)| is_twin(hex, other));
    let is_apart = |hex: &&Hex| earns(hex) && hex.drawn.face.area.is_empty() && !hex.drawn.face.name.is_empty();
    let twins: Vec<_> = hexes.values().filter(is_apart).filter(has_twin).map(|hex| key(&hex.id)).collect();
    for (_, hex) in hexes.iter_mut().filter(|(place, _)| twins.contains(place)) {
        hex.drawn.face.area = area_of(hex);
        hex.drawn.doubts.layout.push("it is one place with its neighbour of the same name".into());
    }
}

fn area_of(hex: &Hex) -> String {
    let face = &hex.drawn.face;
    [&face.area, &face.name, &hex.id].into_iter().find(|name| !name.is_empty()).cloned().unwrap_or_default()
}

fn neighbours<'h, 'a>(hexes: &'h Hexes<'a>, hex: &'h Hex, grid: Grid) -> impl Iterator<Item = (u8, &'h Hex<'a>)> {
    (0..6).filter_map(move |side| Some((side, hexes.get(&key(&grid.beyond(&hex.id, side)?))?)))
}

/// The nearest hex with revenue, through bare red hexes, and by choice through sides that are drawn open.
fn earner<'h, 'a>(hexes: &'h Hexes<'a>, start: &'h Hex<'a>, grid: Grid) -> Option<&'h Hex<'a>> {
    [true, false].into_iter().find_map(|only_open| {
        let mut reached = vec![start];
        for at in 0.. {
            let &hex = reached.get(at)?;
            let is_open = |(side, next): &(u8, &Hex)| {
                hex.open_sides.contains(side) || next.open_sides.contains(&((side + 3) % 6))
            };
            for (_, next) in neighbours(hexes, hex, grid).filter(|step| !only_open || is_open(step)) {
                if earns(next) {
                    return Some(next);
                } else if is_bare(next) && reached.iter().all(|seen| seen.id != next.id) {
                    reached.push(next);
                }
            }
        }
        None
    })
}
