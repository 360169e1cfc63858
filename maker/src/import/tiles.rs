//! The tiles: counts of the catalogue's, and those that a file renames, changes or defines.

use serde_json::Value;

use super::{Findings, USUAL_COLORS};
use crate::catalogue::{self, CATALOGUE};
use crate::drawing::{self, Layers, Setting};
use crate::export::{PICTURE_KEYS, picture};
use crate::face::{Doubts, Face, NUMBERED};
use crate::json::{Ledger, Node};
use crate::text::{Figure, Ids, block, word, wrapped};
use railspec_engine::model::Color;

struct Tile {
    id: String,
    count: Figure,
    /// `None` if the file does not say what it looks like.
    face: Option<Face>,
    doubts: Doubts,
    /// Whether the catalogue has it just so, under its id.
    is_listed: bool,
}

pub(super) struct Tiles(Vec<Tile>);

impl Tiles {
    pub(super) fn read(game: Node, setting: Setting, found: &mut Findings) -> Self {
        let (catalogue, mut ids, mut tiles) = (&*CATALOGUE, Ids::default(), Vec::new());
        for (name, node) in game.get("tiles").entries() {
            let count = Figure::read(if node.value.is_object() { node.get("quantity") } else { node });
            let original = node.get("tile").words().unwrap_or(name.into());
            let is_defined = node.get("color").exists() && !node.get("tile").exists();
            let base = catalogue.find(&original).filter(|_| !is_defined);
            let is_redrawn = PICTURE_KEYS.iter().any(|&key| !node.value[key].is_null());
            let mut losses = base.map_or(Vec::new(), |(_, losses)| losses.clone());
            let (face, doubts) = match base {
                None if !is_defined => {
                    found.mistakes.push(format!(
                        "`tiles` asks for {original}, which neither the catalogue nor the file defines."
                    ));
                    (None, Doubts::default())
                }
                Some((face, _)) if !is_redrawn => (Some(face.clone()), Doubts::default()),
                _ => {
                    let (face, doubts, lost) = redrawn(node, base.map(|(face, _)| face), setting);
                    losses.extend(lost);
                    (Some(face), doubts)
                }
            };
            found.lose(&format!("tile {name}"), &losses);
            let id = ids.give(name);
            let is_listed = id == word(name) && catalogue.get(name).map(|(face, _)| face) == face.as_ref();
            tiles.push(Tile { id, count: count.unwrap_or(Figure::given(1)), face, doubts, is_listed });
        }
        Tiles(tiles)
    }

    pub(super) fn ids(&self) -> Vec<String> {
        self.0.iter().map(|tile| tile.id.clone()).collect()
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = &Face> {
        self.0.iter().filter_map(|tile| tile.face.as_ref())
    }

    /// The labels, unless there are no tiles to go by.
    pub(super) fn labels(&self) -> Option<Vec<String>> {
        (!self.0.is_empty()).then(|| self.faces().flat_map(Face::labels).cloned().collect())
    }

    /// A tile that a power lays, and whose label no hex has, is that power's alone. Its label is only a picture.
    pub(super) fn reserve(&mut self, laid_by_powers: &[String], hex_labels: &[String], found: &mut Findings) {
        for tile in self.0.iter_mut().filter(|tile| laid_by_powers.contains(&tile.id)) {
            if let Some(face) = tile
                .face
                .as_mut()
                .filter(|face| !face.label.is_empty() && !face.labels().any(|it| hex_labels.contains(it)))
            {
                found.left_out.push(format!("tile {}: the label {}, which no hex has", tile.id, face.label));
                face.set_labels([]);
                (face.power_only, tile.is_listed) = (true, false);
                tile.doubts.layout.push("only a private lays it".into());
            }
        }
    }

    /// A tile of a special colour that no phase has is laid by some rule of the game's own.
    pub(super) fn set_aside(&mut self, colors: &[Color], found: &mut Findings) {
        let is_special = |face: &Face| !USUAL_COLORS.contains(&face.color) && !colors.contains(&face.color);
        for tile in self.0.iter_mut().filter(|tile| !colors.is_empty() && tile.face.as_ref().is_some_and(is_special)) {
            found.left_out.push(format!("tile {}: it is out of play, as no phase has its colour", tile.id));
            tile.count = Figure::assumed(0, format!("no phase has its colour; the file has {}", tile.count.text));
        }
    }

    pub(super) fn write(&self) -> String {
        let (listed, own): (Vec<_>, Vec<_>) = self.0.iter().partition(|tile| tile.is_listed);
        let mut text = if listed.is_empty() { String::new() } else { format!("catalogue \"{}\"\n\n", catalogue::NAME) };
        for color in Color::ALL.iter().copied().map(Some).chain([None]) {
            let count = |tile: &&Tile| {
                format!("{}: {}{},", tile.id, tile.count.text, if tile.count.why.is_some() { "?" } else { "" })
            };
            let counts: Vec<_> =
                listed.iter().filter(|tile| tile.face.as_ref().map(|face| face.color) == color).map(count).collect();
            if !counts.is_empty() {
                let pairs = wrapped(counts.iter().map(String::as_str)).join("\n       ");
                text += &format!(
                    "tiles ({})   # {}\n",
                    pairs.trim_end_matches(','),
                    color.map_or("not defined", Color::word)
                );
            }
        }
        text += "\n";
        for tile in own {
            let face = tile.face.iter().flat_map(|face| {
                let is_blank = face.stops.is_empty() && face.track.is_empty() && face.stubs.is_empty();
                face.statements(NUMBERED, &tile.doubts).into_iter().chain(is_blank.then(|| "layout none".into()))
            });
            let name = tile
                .face
                .iter()
                .filter(|face| !face.name.is_empty())
                .map(|face| format!(" {}", railspec_dsl::quote(&face.name)));
            let statements: Vec<_> = tile.count.field("count").into_iter().chain(face).collect();
            text += &block(&format!("tile {}{}", tile.id, name.collect::<String>()), &statements);
        }
        text
    }
}

/// A tile that the file draws, in whole or over one of the catalogue's, and what is lost of it.
fn redrawn(node: Node, base: Option<&Face>, setting: Setting) -> (Face, Doubts, Vec<String>) {
    let (ledger, under) = (Ledger::default(), base.map_or(Value::Null, |face| picture(face, setting).into()));
    let mut drawn = drawing::read(&Layers(vec![node, ledger.root(&under)]), setting);
    // Where neither its stops nor its track are replaced, the catalogue knows best how they are joined.
    let is_same_shape = ["track", "cities", "towns", "centerTowns"].iter().all(|&key| node.value[key].is_null());
    if let Some(base) = base.filter(|base| is_same_shape && base.stops.len() == drawn.face.stops.len()) {
        drawn.face.stops.iter_mut().zip(&base.stops).for_each(|(stop, its)| stop.sides = its.sides.clone());
        (drawn.face.track, drawn.face.links, drawn.face.stubs) =
            (base.track.clone(), base.links.clone(), base.stubs.clone());
        (drawn.face.gauges, drawn.face.lanes, drawn.face.terminals) =
            (base.gauges.clone(), base.lanes.clone(), base.terminals.clone());
    }
    if drawn.face.color == Color::White {
        drawn.face.color = Color::Yellow;
        drawn.doubts.color.get_or_insert("the file has a plain tile".into());
    }
    drawn.losses.extend(
        Some(std::mem::take(&mut drawn.face.area)).filter(|it| !it.is_empty()).map(|it| format!("the group {it}")),
    );
    drawn.face.later_labels.clear();
    (drawn.face, drawn.doubts, drawn.losses)
}
