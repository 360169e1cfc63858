//! The chart of which tile replaces which, by the engine's own upgrade relation.

use std::collections::{BTreeMap, BTreeSet};

use railspec_engine::draw::{self, Escaped};
use railspec_engine::model::{Hex, Id};
use railspec_engine::{HexId, Rules, TileId};

pub(super) fn chart(rules: &Rules) -> String {
    let face = |hex: &Hex| {
        let mut layout = hex.layout.clone();
        layout.stops.iter_mut().for_each(|stop| stop.name.clear());
        (hex.color, hex.label.clone(), hex.later_labels.clone(), layout)
    };
    let mut kinds: Vec<Vec<HexId>> = Vec::new();
    for (id, hex) in rules.hexes.in_play() {
        match kinds.iter_mut().find(|alike| face(&rules.hexes[alike[0]]) == face(hex)) {
            Some(alike) => alike.push(id),
            None => kinds.push(vec![id]),
        }
    }
    let (mut lines, mut of_tiles) = (String::new(), BTreeMap::<_, BTreeSet<TileId>>::new());
    for hexes in &kinds {
        let after = |old| {
            let in_box = rules.tiles.in_play().filter(|(_, tile)| tile.count.constant() != Some(0));
            in_box.map(|(id, _)| id).filter(|&new| !rules.upgrades(hexes[0], old, new).is_empty()).collect::<Vec<_>>()
        };
        let (mut waiting, mut seen) = (after(None), BTreeSet::new());
        if !waiting.is_empty() {
            let names: Vec<_> = hexes.iter().take(3).map(|&hex| rules.hexes[hex].id.as_str()).collect();
            let names = names.join(" ") + if hexes.len() > 3 { " …" } else { "" };
            let printed = format!("<figure>{}{}</figure>", draw::printed_hex(rules, hexes[0]), Escaped(&names));
            lines += &line(rules, &printed, &waiting);
        }
        while let Some(old) = waiting.pop() {
            if seen.insert(old) {
                let (new, tile) = (after(Some(old)), &rules.tiles[old]);
                of_tiles.entry((tile.color, tile.id.len(), &tile.id, old)).or_default().extend(&new);
                waiting.extend(new);
            }
        }
    }
    let mut pictures = String::new();
    for (&(.., old), new) in &of_tiles {
        pictures += &format!("<g id=\"tile-{}\">{}</g>", old.index(), draw::tile(rules, old, 0));
        lines.extend((!new.is_empty()).then(|| line(rules, &figure(rules, old), new)));
    }
    format!("<svg class=\"stock\"><defs>{pictures}</defs></svg>\n<div class=\"upgrades\">\n{lines}</div>\n")
}

fn figure(rules: &Rules, tile: TileId) -> String {
    let (number, id) = (tile.index(), Escaped(&rules.tiles[tile].id));
    format!("<figure><svg viewBox=\"0 0 124 124\"><use href=\"#tile-{number}\"/></svg>{id}</figure>")
}

fn line<'a>(rules: &Rules, old: &str, new: impl IntoIterator<Item = &'a TileId>) -> String {
    let new: String = new.into_iter().map(|&tile| figure(rules, tile)).collect();
    format!("<div>{old}<b>→</b><span>{new}</span></div>\n")
}
