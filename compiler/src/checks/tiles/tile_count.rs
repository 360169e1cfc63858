//! The box has about as many of a tile as boxes do.

use railspec_engine::TileId;
use railspec_engine::formula::{UNLIMITED, Value};
use railspec_engine::model::{Color, Layout, StopKind, Tile};

use super::{count, outline};
use crate::checks::context::row;
use crate::checks::{Check, Game};

lesson! {
    /// A standard tile of plain track comes as often as its mirror image. Among the green or the brown ones, and among
    /// double towns, no one tile is far more common than all the rest. Sharp curves are no more common than gentle ones.
    /// A label that only one hex has needs few tiles, and a tile that the title lists has a count above 0.
    TileCount,
    bad "tiles (23: 3, 24: 2)",
    good "tiles (23: 3, 24: 3)",
}

/// A group of fewer tiles than this shows no pattern.
const MIN_GROUP: usize = 4;

/// A count above this, and over two and a half times any other, has a digit too many.
const LARGE: Value = 30;

type Counted<'a> = (TileId, &'a Tile, Value);

fn mirrored(layout: &Layout) -> Layout {
    let mut image = layout.clone();
    image.track.iter_mut().for_each(|(a, b)| (*a, *b) = (5 - *b, 5 - *a));
    image.stops.iter_mut().flat_map(|stop| &mut stop.sides).for_each(|side| *side = 5 - *side);
    image
}

fn is_plain_track(tile: &Tile) -> bool {
    tile.layout.stops.is_empty()
        && tile.layout.gauges.is_empty()
        && tile.layout.lanes.is_empty()
        && tile.label.is_empty()
}

pub(in crate::checks) fn check(check: &mut Check, game: &Game) {
    let counted = game.tiles.in_play().filter_map(|(id, tile)| Some((id, tile, tile.count.constant()?)));
    let tiles: Vec<Counted> = counted.filter(|&(_, tile, count)| count != UNLIMITED && !tile.power_only).collect();
    let standard: Vec<_> = tiles.iter().copied().filter(|&(id, _, count)| !check.is_drawn(id) && count > 0).collect();
    let mut found = [unlike_mirror_images(game, &standard), far_more_common(&standard), curves(&standard)].concat();
    for &(id, tile, copies) in &tiles {
        let has_label = |hex: &railspec_engine::model::Hex| {
            let later = hex.later_labels.iter().map(|(_, label)| label.as_str());
            later.chain(hex.other_labels.split_whitespace()).chain([hex.label.as_str()]).any(|it| it == tile.label)
        };
        let hexes = || check.base.hexes.iter().filter(|(_, hex)| has_label(hex)).count();
        let is_only_given = check
            .origins
            .values
            .get(&crate::lower::Key::Field(row(id), "count".into()))
            .is_some_and(|it| it.len() == 1);
        let most_of_another = tiles.iter().filter(|other| other.0 != id).map(|other| other.2).max().unwrap_or(copies);
        if copies == 0 && is_only_given {
            found.push((id, "is listed, but the box has none".into()));
        } else if copies > 2 && !tile.label.is_empty() && tile.other_labels.is_empty() && hexes() == 1 {
            found.push((id, format!("comes {copies} times, though only one hex has its label")));
        } else if copies > LARGE && 2 * copies > 5 * most_of_another {
            found.push((id, format!("comes {copies} times, and no other more than {most_of_another}")));
        }
    }
    for (id, fault) in found {
        let message = format!("tile {} {fault}", game.tiles[id].id);
        check.flag(
            row(id),
            check.field(id, "count"),
            message,
            "compare its number and its count with the game's tile list",
        );
    }
}

/// A box with only one such pair may have been left at that. One with others has lost a tile.
fn unlike_mirror_images(game: &Game, tiles: &[Counted]) -> Vec<(TileId, String)> {
    let plain = tiles.iter().filter(|(_, tile, _)| is_plain_track(tile) && tile.color != Color::Yellow);
    let shapes: Vec<_> = plain.map(|it| (it, outline(&it.1.layout), outline(&mirrored(&it.1.layout)))).collect();
    let handed: Vec<_> = shapes.iter().filter(|(_, own, image)| own != image).collect();
    let copies = |color, shape: &Option<_>| {
        handed.iter().filter(|it| it.0.1.color == color && it.1 == *shape).map(|it| it.0.2).sum::<Value>()
    };
    let has_pairs = handed.iter().filter(|(it, _, image)| copies(it.1.color, image) > 0).count() >= 2 * 2;
    let is_labelled =
        |shape: &Option<_>| game.tiles.in_play().any(|(_, it)| !it.label.is_empty() && outline(&it.layout) == *shape);
    let fault = |&&(&(id, tile, _), ref own, ref image): &&(&Counted, _, _)| match (
        copies(tile.color, own),
        copies(tile.color, image),
    ) {
        (_, 0) if has_pairs && !is_labelled(image) => {
            Some((id, "has no mirror image in the box, as the others have".into()))
        }
        (own, image) if own > image && image > 0 => {
            Some((id, format!("comes {own} times, and its mirror image {image}")))
        }
        _ => None,
    };
    handed.iter().filter_map(fault).collect()
}

fn far_more_common(tiles: &[Counted]) -> Vec<(TileId, String)> {
    type IsMember = fn(&Tile) -> bool;
    let groups: [(IsMember, Value, &str); 3] = [
        (
            |tile| is_plain_track(tile) && tile.color == Color::Green && tile.layout.track.len() == 2,
            1,
            "green tile of plain track",
        ),
        (
            |tile| is_plain_track(tile) && tile.color == Color::Brown && tile.layout.track.len() <= 4,
            2,
            "brown tile of plain track",
        ),
        (|tile| tile.color == Color::Yellow && count(&tile.layout, StopKind::Town) == 2, 2, "double town"),
    ];
    let fault = |(is_member, margin, what): (fn(&Tile) -> bool, Value, &str)| {
        let mut members: Vec<_> = tiles.iter().filter(|(_, tile, _)| is_member(tile)).collect();
        members.sort_by_key(|it| it.2);
        let [.., (.., next), (id, _, most)] = members[..] else { return None };
        (members.len() >= MIN_GROUP && most - next >= margin)
            .then(|| (*id, format!("comes {most} times, and no other {what} more than {next}")))
    };
    groups.into_iter().filter_map(fault).collect()
}

fn curves(tiles: &[Counted]) -> Vec<(TileId, String)> {
    let of_width = |width: u8| {
        let has_it = |tile: &Tile| matches!(tile.layout.track[..], [(a, b)] if (b - a).min(6 - (b - a)) == width);
        tiles.iter().find(|(_, tile, _)| tile.color == Color::Yellow && is_plain_track(tile) && has_it(tile))
    };
    let [Some(sharp), Some(gentle), Some(straight)] = [1, 2, 3].map(of_width) else { return Vec::new() };
    let against = |odd: &Counted, other: &Counted| {
        vec![(odd.0, format!("comes {} times, and tile {} {}", odd.2, other.1.id, other.2))]
    };
    match () {
        () if sharp.2 > gentle.2 => against(sharp, gentle),
        () if straight.2 > 2 * gentle.2 => against(straight, gentle),
        () if gentle.2 > 2 * straight.2 => against(gentle, straight),
        () => Vec::new(),
    }
}
