//! The map, and its variants.

mod areas;
mod borders;
mod write;

use std::collections::BTreeMap;

use railspec_engine::model::{Color, Orientation, StopKind};

use super::Findings;
use crate::drawing::{self, Drawn, Layers, Setting};
use crate::face::{Face, Stop};
use crate::grid::Grid;
use crate::json::Node;
use borders::Borders;

#[derive(Clone)]
pub(super) struct Hex<'a> {
    pub(super) id: String,
    pub(super) drawn: Drawn<'a>,
    pub(super) tokens: Vec<Node<'a>>,
    borders: Vec<Node<'a>>,
    /// The sides that are drawn without a line, as between the hexes of one place.
    open_sides: Vec<u8>,
}

/// The hexes of one variant, by letter and then number.
type Hexes<'a> = BTreeMap<(usize, String, i32), Hex<'a>>;

struct Variant<'a> {
    name: String,
    hexes: Hexes<'a>,
    /// The kind of each border, by a hex and its side.
    edges: BTreeMap<(String, u8), String>,
}

pub(super) struct Map<'a> {
    grid: Grid,
    /// The first is the base game, and each other is an option.
    variants: Vec<Variant<'a>>,
    borders: Borders,
}

/// Each map but the first becomes an option.
const MAX_MAPS: usize = 32;

fn key(id: &str) -> (usize, String, i32) {
    let (letters, number) = id.split_at(id.find(|c: char| c.is_ascii_digit()).unwrap_or(id.len()));
    (letters.len(), letters.into(), number.parse().unwrap_or(0))
}

/// A hex in a made-up colour takes tiles if something waits to be built there, or if the map has less plain ground than
/// such hexes.
fn open_ground(hexes: &mut Hexes) {
    let count = |test: fn(&Drawn) -> bool| hexes.values().filter(|hex| test(&hex.drawn)).count();
    let is_the_usual_ground = count(|it| it.may_be_ground) > count(|it| it.face.color == Color::White);
    for Drawn { face, doubts, .. } in hexes.values_mut().map(|hex| &mut hex.drawn).filter(|it| it.may_be_ground) {
        if is_the_usual_ground || !face.stops.is_empty() || face.cost > 0 {
            face.color = Color::White;
            doubts.color.iter_mut().for_each(|why| *why += ", and no track there");
        }
    }
}

impl<'a> Map<'a> {
    pub(super) fn read(game: Node<'a>, setting: Setting, found: &mut Findings) -> Self {
        let grid = Grid::read(game);
        let setting = Setting { is_pointy: grid.orientation == Orientation::Pointy, ..setting };
        let mut map = Map { grid, variants: Vec::new(), borders: Borders::read(game) };
        let mut nodes = game.get("map").objects();
        if nodes.len() > MAX_MAPS {
            found.mistakes.push(format!("The file has {} maps. Only the first {MAX_MAPS} are read.", nodes.len()));
            nodes.drain(MAX_MAPS..).for_each(|node| node.take());
        }
        let own: Vec<_> = nodes.iter().map(|&node| map.hexes_of(node, setting, found)).collect();
        for (at, node) in nodes.iter().enumerate() {
            let name = node.get("name").words().unwrap_or(format!("Map {}", at + 1));
            let mut hexes = map.with_copied(&nodes, &own, at, 0, found);
            map.drop_decorations(&mut hexes, found);
            open_ground(&mut hexes);
            areas::join(&mut hexes, grid);
            let edges = map.borders.place(&hexes, grid, setting, found);
            map.borders.take_costs(node.get("borderTexts"));
            map.variants.push(Variant { name, hexes, edges });
        }

        map
    }

    /// What a variant lists itself.
    fn hexes_of(&self, variant: Node<'a>, setting: Setting, found: &mut Findings) -> Hexes<'a> {
        let (mut hexes, nodes) = (Hexes::new(), variant.get("hexes").objects());
        for &node in &nodes {
            let coordinates = node.get("hexes").texts();
            let lists = |other: &&Node, wanted: &str| {
                other.value["hexes"].as_array().is_some_and(|all| all.iter().any(|it| it == wanted))
            };
            let copied = node.value["copy"].as_str().and_then(|wanted| nodes.iter().find(|other| lists(other, wanted)));
            copied.inspect(|_| node.get("copy").take());
            let layers = Layers([node].into_iter().chain(copied.copied()).collect());
            let drawn = drawing::read(&layers, setting);
            found.lose(&format!("hex {}", coordinates.join(" ")), &drawn.losses);
            let open =
                layers.get("removeBorders").value.as_array().into_iter().flatten().filter_map(|side| side.as_u64());
            let open_sides: Vec<_> = open.map(|side| setting.side((side % 6) as u8)).collect();
            for coordinate in coordinates {
                let id = self.grid.id(&coordinate);
                let (tokens, borders) = (layers.get("tokens").objects(), layers.get("borders").objects());
                let hex = Hex { id: id.clone(), drawn: drawn.clone(), tokens, borders, open_sides: open_sides.clone() };
                if self.grid.place(&id).is_none() {
                    found.mistakes.push(format!("`{coordinate}` is not a coordinate, so that hex is left out."));
                } else if hexes.insert(key(&id), hex).is_some() {
                    found.mistakes.push(format!(
                        "{coordinate} is listed twice in one map. The later is drawn on top, and counts."
                    ));
                }
            }
        }
        hexes
    }

    fn with_copied(
        &self,
        nodes: &[Node],
        own: &[Hexes<'a>],
        at: usize,
        depth: usize,
        found: &mut Findings,
    ) -> Hexes<'a> {
        let mut hexes = match nodes[at].get("copy").number().map(|copied| copied as usize) {
            Some(copied) if copied < nodes.len() && depth < nodes.len() => {
                self.with_copied(nodes, own, copied, depth + 1, found)
            }
            Some(copied) => {
                found.mistakes.push(format!("A map copies map {copied}, which is missing or is a copy of itself."));
                Hexes::new()
            }
            None => Hexes::new(),
        };
        hexes.extend(own[at].clone());
        for coordinate in nodes[at].get("remove").texts() {
            if hexes.remove(&key(&self.grid.id(&coordinate))).is_none() && depth == 0 {
                found.mistakes.push(format!("A map removes {coordinate}, which it does not have."));
            }
        }
        hexes
    }

    /// Leaves out the hexes that lie between those of the grid that most are on.
    fn drop_decorations(&self, hexes: &mut Hexes, found: &mut Findings) {
        let is_odd = |hex: &Hex| self.grid.place(&hex.id).is_some_and(|(column, row)| (column + row) % 2 != 0);
        let most_are_odd = hexes.values().filter(|hex| is_odd(hex)).count() * 2 > hexes.len();
        for (_, hex) in hexes.extract_if(.., |_, hex| is_odd(hex) != most_are_odd) {
            found.left_out.push(format!("hex {}: all of it. It lies off the grid, like a decoration", hex.id));
        }
    }

    /// A station needs a city, though a file may draw a home as a token on any hex.
    pub(super) fn make_room(&mut self, home: &str) {
        for hex in self.variants.iter_mut().filter_map(|variant| variant.hexes.get_mut(&key(home))) {
            let Drawn { face, doubts, .. } = &mut hex.drawn;
            if face.stops.iter().all(|stop| stop.slots == 0) {
                match face.stops.first_mut() {
                    Some(stop) => (stop.kind, stop.slots) = (StopKind::City, 1),
                    None => face.stops.push(Stop::new(StopKind::City)),
                }
                doubts.layout.push("a company has its home here, so it has a city".into());
            }
        }
    }

    /// The id of the hex at a coordinate.
    pub(super) fn id(&self, coordinate: &str) -> String {
        self.grid.id(coordinate)
    }

    /// The text of a card, with the coordinates that an export has relabelled as they were.
    pub(super) fn card_text(&self, text: &str) -> String {
        self.grid
            .in_text(text, |coordinate| Some(self.id(coordinate)).filter(|id| self.hexes().any(|hex| hex.id == *id)))
    }

    /// The hexes of the base game.
    pub(super) fn hexes(&self) -> impl Iterator<Item = &Hex<'a>> {
        self.variants.iter().take(1).flat_map(|variant| variant.hexes.values())
    }

    pub(super) fn ids(&self) -> Vec<String> {
        self.variants.iter().flat_map(|variant| variant.hexes.values()).map(|hex| hex.id.clone()).collect()
    }

    pub(super) fn faces(&self) -> impl Iterator<Item = &Face> {
        self.variants.iter().flat_map(|variant| variant.hexes.values()).map(|hex| &hex.drawn.face)
    }

    pub(super) fn labels(&self) -> Vec<String> {
        self.faces()
            .flat_map(|face| face.later_labels.iter().map(|(_, label)| label).chain(face.labels()))
            .cloned()
            .collect()
    }

    /// A label that no tile has is a caption, and as a label would keep every tile off its hex.
    pub(super) fn keep_labels(&mut self, tile_labels: &Option<Vec<String>>, found: &mut Findings) {
        let Some(tile_labels) = tile_labels else { return };
        for hex in self.variants.iter_mut().flat_map(|variant| variant.hexes.values_mut()) {
            let face = &mut hex.drawn.face;
            let takes_tiles =
                matches!(face.color, Color::White | Color::Yellow | Color::Green) && face.later_labels.is_empty();
            if takes_tiles {
                let (kept, captions): (Vec<_>, Vec<_>) =
                    face.labels().cloned().partition(|it| tile_labels.contains(it));
                face.set_labels(kept);
                found.left_out.extend(
                    captions.iter().map(|label| format!("hex {}: the label {label}, which no tile has", hex.id)),
                );
            }
        }
    }
}
