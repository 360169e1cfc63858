//! From the drawing of a hex or tile to what it means.
//!
//! Nothing in a drawing links track or values to stops. With several stops, only their positions tell.

mod track;
mod values;

use railspec_engine::limits;
use railspec_engine::model::{Color, StopKind};

use super::export;
use super::face::{Doubts, Face, Stop};
use super::geometry::Point;
use super::json::Node;
use super::palette::Palette;
use super::text::{numbers_in, word};

/// What an `encoding` starts with if it is the `.rail` text of a face.
pub(super) const ENCODING: &str = "railspec: ";

/// What drawings are read against.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) palette: Palette<'a>,
    /// Whether the drawing is a hex of a map whose corners point up.
    pub(super) is_pointy: bool,
    /// The id of each train.
    pub(super) trains: &'a [String],
}

impl Setting<'_> {
    /// The degrees by which track is turned, though positions are not.
    pub(super) fn turn(self) -> f64 {
        if self.is_pointy { 90.0 } else { 0.0 }
    }

    /// The engine's number for a side that the file counts from 1. Its first is west on a pointy map.
    pub(super) fn side(self, side: u8) -> u8 {
        (side + if self.is_pointy { 0 } else { 5 }) % 6
    }
}

/// A face, and what else its drawing showed.
#[derive(Clone, Default)]
pub(super) struct Drawn<'a> {
    pub(super) face: Face,
    pub(super) doubts: Doubts,
    /// Whether its colour is one that the file has made up, and that could be meant as open ground.
    pub(super) may_be_ground: bool,
    /// What the face cannot hold.
    pub(super) losses: Vec<String>,
    /// The drawing of each stop, where it has one.
    pub(super) stops: Vec<Node<'a>>,
}

/// Descriptions that lie over one another. Of each key, the first that has it counts.
pub(super) struct Layers<'a>(pub(super) Vec<Node<'a>>);

impl<'a> Layers<'a> {
    pub(super) fn get(&self, key: &'static str) -> Node<'a> {
        self.0.iter().map(|layer| layer.get(key)).fold(self.0[0].get(key), Node::or)
    }
}

struct Reader<'a, 's> {
    layers: &'s Layers<'a>,
    setting: Setting<'s>,
    drawn: Drawn<'a>,
    /// Where each stop is.
    places: Vec<Point>,
}

pub(super) fn read<'a>(layers: &Layers<'a>, setting: Setting) -> Drawn<'a> {
    let mut reader = Reader { layers, setting, drawn: Drawn::default(), places: Vec::new() };
    reader.color();
    reader.stops();
    reader.offboard();
    reader.track();
    reader.values();
    reader.names();
    reader.terrain();
    let mut drawn = reader.drawn;
    drawn.face = drawn.face.in_order();
    if let Some(face) = encoded(layers, setting) {
        // The drawing has its cities first.
        let mut cities = layers.get("cities").objects().into_iter();
        let stops = face
            .stops
            .iter()
            .map(|stop| Some(()).filter(|()| stop.kind == StopKind::City).and_then(|()| cities.next()));
        return Drawn { stops: stops.map(|city| city.unwrap_or(layers.get(""))).collect(), face, ..Drawn::default() };
    }
    drawn
}

/// The face that an exported drawing spells out because it cannot show it, unless the drawing has since been changed.
fn encoded(layers: &Layers, setting: Setting) -> Option<Face> {
    let encoding = layers.get("encoding");
    let face = Face::decode(encoding.value.as_str()?.strip_prefix(ENCODING)?)?;
    let mut written = serde_json::Value::Object(export::picture(&face, setting));
    for (at, city) in written.get_mut("cities").and_then(|it| it.as_array_mut()).into_iter().flatten().enumerate() {
        let homes = &layers.get("cities").value[at]["companies"];
        if !homes.is_null() {
            city["companies"] = homes.clone();
        }
    }
    let is_unchanged = export::PICTURE_KEYS.iter().all(|&key| *layers.get(key).value == written[key]);
    is_unchanged.then(|| {
        encoding.take();
        export::PICTURE_KEYS.iter().filter(|&&key| key != "cities").for_each(|key| layers.get(key).take());
        face
    })
}

impl Reader<'_, '_> {
    fn doubt(&mut self, why: impl Into<String>) {
        let why = why.into();
        if !self.drawn.doubts.layout.contains(&why) {
            self.drawn.doubts.layout.push(why);
        }
    }

    fn lose(&mut self, what: impl Into<String>) {
        let what = what.into();
        if !self.drawn.losses.contains(&what) {
            self.drawn.losses.push(what);
        }
    }

    fn color(&mut self) {
        let name = self.layers.get("color").words().unwrap_or("plain".into());
        let has = |key| self.layers.get(key).exists();
        let is_land = ["cities", "towns", "centerTowns", "terrain", "tokens"].into_iter().any(has);
        let unknown = match () {
            () if has("offBoardRevenue") => Color::Red,
            () if is_land => Color::White,
            () => Color::Gray,
        };
        let known = self.setting.palette.color(&name).filter(|&(color, _)| color != Color::White || name != "white");
        let (color, why) = known.unwrap_or((unknown, Some(format!("the file has the colour {name}"))));
        let has_a_meaning = name == "white" || name.contains("offboard") || color == Color::Blue;
        self.drawn.may_be_ground = why.is_some() && !has_a_meaning && !has("track") && !has("offBoardRevenue");
        (self.drawn.face.color, self.drawn.doubts.color) = (color, why);
    }

    fn stops(&mut self) {
        for key in ["cities", "mediumCities", "towns", "centerTowns", "boomtowns"] {
            for node in self.layers.get(key).objects() {
                if self.places.len() == limits::STOPS {
                    return self.lose(format!("its stops after the first {}", limits::STOPS));
                }
                let is_city = key == "cities" || key == "boomtowns" && node.get("city").flag();
                let mut stop = Stop::new(if is_city { StopKind::City } else { StopKind::Town });
                if matches!(key, "mediumCities" | "boomtowns") {
                    self.doubt(format!("one of the file's {key}, whose rules it does not give"));
                } else if let Some(size) = Some(key).filter(|_| is_city).and_then(|_| node.get("size").words()) {
                    let slots = numbers_in(&size).iter().sum::<i64>().clamp(1, limits::STATIONS as i64);
                    stop.slots = slots as u8;
                    if slots.to_string() != size {
                        self.doubt(format!("the city has the size {size}"));
                    }
                }
                stop.name = name_of(node.get("name")).unwrap_or_default();
                self.drawn.face.stops.push(stop);
                self.drawn.stops.push(node);
                self.places.push(Point::of(node, self.setting.turn()));
            }
        }
    }

    /// Revenue with no city or town to earn it is a stop of its own, and so is a value at the end of off-board track.
    fn offboard(&mut self) {
        let is_spur = |piece: &Node| piece.value["type"] == "offboard";
        let has_spur =
            self.layers.get("track").objects().iter().any(is_spur) || self.layers.get("offBoardTrack").exists();
        let has_value = self.layers.get("values").objects().iter().any(|it| it.get("value").number().is_some());
        if self.places.is_empty() && (self.layers.get("offBoardRevenue").exists() || has_spur && has_value) {
            self.drawn.face.stops.push(Stop::new(StopKind::Offboard));
            self.places.push(Point::default());
        }
    }

    fn names(&mut self) {
        let revenue = self.layers.get("offBoardRevenue");
        let mut names: Vec<_> = name_of(revenue.get("name")).into_iter().collect();
        let stops = &mut self.drawn.face.stops;
        names.extend(stops.iter().map(|stop| stop.name.clone()).filter(|name| !name.is_empty()));
        if names.len() == 1 || stops.len() == 1 {
            stops.iter_mut().for_each(|stop| stop.name.clear());
        }
        names.dedup();
        // A caption names the hex, unless its stops do. Left unread, it is listed with all else that is.
        let mut captions: Vec<_> = Vec::new();
        if names.is_empty() {
            captions.extend(self.layers.get("names").items().into_iter().filter_map(name_of));
            captions.dedup();
        }
        self.drawn.face.name = names.join(" & ") + &captions.join(" ");
        let groups = self.drawn.stops.iter().chain([&revenue]).flat_map(|node| node.get("groups").items());
        let groups: Vec<_> = groups.collect();
        let same = groups.iter().filter(|group| group.value == groups[0].value);
        self.drawn.face.area = same.filter_map(|group| group.words()).max().unwrap_or_default();
        let labels = self.layers.get("labels").objects().into_iter().filter_map(|label| label.get("label").words());
        for label in labels {
            let is_new = self.drawn.face.labels().all(|known| *known != label);
            let is_word = label.chars().all(char::is_alphanumeric);
            if self.drawn.face.label.is_empty() {
                self.drawn.face.label = label;
            } else if is_new && is_word {
                self.drawn.face.other_labels.push(label);
            } else if is_new {
                self.lose(format!("the further label {label}"));
            }
        }
    }

    fn terrain(&mut self) {
        let listed = self.layers.get("terrain").objects().into_iter().map(|node| (node.get("type").words(), node));
        let old = ["mountain", "water"].into_iter().map(|key| (Some(key.to_owned()), self.layers.get(key)));
        let mut costs = Vec::new();
        for (kind, node) in listed.chain(old.filter(|(_, node)| node.exists())) {
            let kinds = &mut self.drawn.face.terrain;
            kinds.extend(kind.map(|kind| word(&kind)).filter(|kind| !kinds.contains(kind)));
            costs.extend(node.get("cost").number().or_else(|| node.number()));
        }
        self.drawn.face.cost = costs.iter().sum::<i64>().min(limits::NUMBER);
        if costs.len() > 1 {
            self.lose("the cost of each terrain: their sum is charged");
        }
    }
}

/// `{"name": "Albany"}`, or the text alone.
fn name_of(node: Node) -> Option<String> {
    node.get("name").or(node).words()
}
