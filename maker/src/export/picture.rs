//! From a hex or tile to its drawing.

use railspec_engine::model::StopKind;
use serde_json::{Map, Value, json};

use crate::drawing::{self, ENCODING, Layers, Setting};
use crate::face::{Face, Stop};
use crate::geometry::{Point, along};
use crate::json::Ledger;
use crate::palette::name_of;

/// The keys of a drawing from which its face is read.
pub(crate) const PICTURE_KEYS: [&str; 12] = [
    "color",
    "cities",
    "mediumCities",
    "towns",
    "centerTowns",
    "boomtowns",
    "track",
    "values",
    "offBoardRevenue",
    "labels",
    "names",
    "terrain",
];

/// The drawing of a face. If that alone would be read as another, its `encoding` spells the face out.
pub(super) fn exact_picture(face: &Face, setting: Setting) -> Map<String, Value> {
    let mut drawn = picture(face, setting);
    let (ledger, written) = (Ledger::default(), Value::Object(drawn.clone()));
    let again = drawing::read(&Layers(vec![ledger.root(&written)]), setting);
    if again.face != *face {
        drawn.insert("encoding".into(), format!("{ENCODING}{}", face.encode()).into());
    }
    drawn
}

pub(crate) fn picture(face: &Face, setting: Setting) -> Map<String, Value> {
    let mut artist = Artist { setting, keys: Map::new(), taken: Vec::new() };
    artist.keys.insert("color".into(), name_of(face.color).into());
    let is_alone = face.stops.len() == 1;
    let mut places = vec![Point::default(); face.stops.len()];
    // Stops with track have the least choice.
    let mut order: Vec<_> = (0..face.stops.len()).collect();
    order.sort_by_key(|&stop| face.stops[stop].sides.is_empty());
    for stop in order {
        places[stop] =
            if is_alone { artist.only_stop(&face.stops[stop]) } else { artist.one_of_several(&face.stops[stop]) };
    }
    artist.plain_track(face, &places);
    let is_named_by_stop = is_alone && face.stops[0].kind != StopKind::Offboard;
    for (stop, &place) in face.stops.iter().zip(&places).filter(|(stop, _)| stop.kind != StopKind::Offboard) {
        let mut drawn = artist.placed(json!({}), place);
        let name = if is_named_by_stop { &face.name } else { &stop.name };
        if !name.is_empty() {
            drawn["name"] = json!({ "name": name });
        }
        if stop.slots > 1 {
            drawn["size"] = stop.slots.min(6).into();
        }
        if !face.area.is_empty() {
            drawn["groups"] = json!([face.area]);
        }
        artist.add(if stop.kind == StopKind::City { "cities" } else { "centerTowns" }, drawn);
    }
    let has_box = artist.values(face, &places, !is_named_by_stop);
    if !face.name.is_empty() && !is_named_by_stop && !has_box && face.stops.iter().all(|stop| stop.name.is_empty()) {
        artist.add_in_corner("names", json!({ "name": face.name }), None);
    }
    if !face.label.is_empty() {
        artist.add_in_corner("labels", json!({ "label": face.label }), None);
    }
    let mut terrains: Vec<_> = face.terrain.iter().map(|kind| json!({ "type": kind })).collect();
    if face.cost > 0 {
        terrains.extend(terrains.is_empty().then(|| json!({})));
        terrains[0]["cost"] = face.cost.into();
    }
    terrains.into_iter().for_each(|terrain| artist.add_in_corner("terrain", terrain, None));
    artist.keys
}

struct Artist<'a> {
    setting: Setting<'a>,
    keys: Map<String, Value>,
    /// Where something has been drawn.
    taken: Vec<Point>,
}

impl Artist<'_> {
    fn add(&mut self, key: &str, item: Value) {
        if let Value::Array(items) = self.keys.entry(key).or_insert(json!([])) {
            items.push(item);
        }
    }

    /// The side that the geometry, which starts at the file's first side, has for one of the engine's.
    fn side(&self, side: u8) -> u8 {
        (side + if self.setting.is_pointy { 5 } else { 0 }) % 6
    }

    fn placed(&self, mut item: Value, place: Point) -> Value {
        let (angle, percent) = place.position(self.setting.turn());
        if percent > 0.0 {
            (item["angle"], item["percent"]) = ((angle as i64).into(), percent.into());
        }
        item
    }

    /// The place that is furthest from all that has been drawn, or else the nearest free one to `beside`.
    fn choose(&mut self, places: impl Iterator<Item = Point>, beside: Option<Point>) -> Point {
        let room = |place: &Point| self.taken.iter().map(|taken| taken.distance(*place)).fold(100.0, f64::min);
        let worth = |place: &Point| beside.map_or(room(place), |it| room(place).min(30.0) * 10.0 - it.distance(*place));
        let best = places.max_by_key(|place| worth(place).round() as i64).unwrap_or_default();
        self.taken.push(best);
        best
    }

    fn in_corner(&mut self, item: Value, beside: Option<Point>) -> Value {
        let place = self.choose((0..6).map(|corner| Point::polar(30.0 + 60.0 * f64::from(corner), 0.8)), beside);
        self.placed(item, place)
    }

    fn add_in_corner(&mut self, key: &str, item: Value, beside: Option<Point>) {
        let item = self.in_corner(item, beside);
        self.add(key, item);
    }

    fn curve(&mut self, a: u8, b: u8) {
        let (a, b) = (self.side(a), self.side(b));
        let (from, span) = if (b + 6 - a) % 6 <= 3 { (a, (b + 6 - a) % 6) } else { (b, (a + 6 - b) % 6) };
        let kind = ["sharp", "gentle", "straight"][usize::from(span.max(1)) - 1];
        self.add("track", json!({ "type": kind, "side": from + 1 }));
    }

    fn spur(&mut self, side: u8, kind: &str) {
        let side = self.side(side) + 1;
        self.add(
            "track",
            if kind.is_empty() { json!({ "side": side }) } else { json!({ "type": kind, "side": side }) },
        );
    }

    fn only_stop(&mut self, stop: &Stop) -> Point {
        stop.sides
            .iter()
            .for_each(|&side| self.spur(side, if stop.kind == StopKind::Offboard { "offboard" } else { "" }));
        Point::default()
    }

    fn one_of_several(&mut self, stop: &Stop) -> Point {
        let sides: Vec<_> = stop.sides.iter().map(|&side| self.side(side)).collect();
        let toward = |side: u8, part| Point::polar(60.0 * f64::from(side), part);
        match sides[..] {
            _ if stop.kind == StopKind::Offboard => self.only_stop(stop),
            [] => self.choose((0..6).map(|side| toward(side, 0.5)), None),
            [side] => {
                self.add("track", json!({ "type": "straight", "side": side + 1, "end": 0.25 }));
                self.choose([toward(side, 0.5)].into_iter(), None)
            }
            [a, b] => {
                self.curve(stop.sides[0], stop.sides[1]);
                let span = (b + 6 - a) % 6;
                let parts: &[f64] = if matches!(span, 1 | 5) { &[0.5] } else { &[0.22, 0.78] };
                self.choose(parts.iter().map(|&part| along(a, span, part)), None)
            }
            _ => {
                // All its track fans out from one side, at which it stands.
                let place = self.choose(sides.iter().map(|&side| toward(side, 0.68)), None);
                let hub = sides.iter().position(|&side| toward(side, 0.68).distance(place) < 1.0).unwrap_or(0);
                stop.sides
                    .iter()
                    .filter(|&&side| side != stop.sides[hub])
                    .for_each(|&side| self.curve(stop.sides[hub], side));
                place
            }
        }
    }

    fn plain_track(&mut self, face: &Face, places: &[Point]) {
        match face.junction().filter(|_| face.stops.is_empty()) {
            Some(sides) => sides.into_iter().for_each(|side| self.spur(side, "")),
            None => face.track.iter().for_each(|&(a, b)| self.curve(a, b)),
        }
        face.stubs.iter().for_each(|&side| self.spur(side, "stub"));
        for &(a, b) in &face.links {
            let path = format!("M {} L {}", places[usize::from(a)], places[usize::from(b)]);
            self.add("track", json!({ "type": "custom", "path": path }));
        }
    }

    /// Whether there is a box of revenues, which then has the hex's name if it `may_name` it.
    fn values(&mut self, face: &Face, places: &[Point], may_name: bool) -> bool {
        let needs_box =
            |stop: &Stop| stop.kind == StopKind::Offboard || !stop.by_color.is_empty() || !stop.by_train.is_empty();
        let boxed = face.stops.iter().position(needs_box);
        let fixed =
            face.stops.iter().zip(places).enumerate().filter(|&(at, (stop, _))| Some(at) != boxed && stop.value > 0);
        let is_shared =
            face.stops.iter().all(|stop| (stop.kind, stop.value) == (face.stops[0].kind, face.stops[0].value));
        for (_, (stop, &place)) in fixed.take(if is_shared { 1 } else { usize::MAX }) {
            self.add_in_corner("values", json!({ "value": stop.value }), Some(place).filter(|_| !is_shared));
        }
        let Some(stop) = boxed.map(|at| &face.stops[at]) else { return false };
        let always = stop.by_color.is_empty().then(|| json!({ "color": "plain", "value": stop.value }));
        let by_color = stop.by_color.iter().map(|&(color, value)| json!({ "color": name_of(color), "value": value }));
        let by_train =
            stop.by_train.iter().map(|(train, value)| json!({ "color": "black", "value": format!("{train}{value}") }));
        let mut revenue = json!({ "revenues": always.into_iter().chain(by_color).chain(by_train).collect::<Value>() });
        if may_name && !face.name.is_empty() {
            revenue["name"] = json!({ "name": face.name });
        }
        if stop.kind != StopKind::Offboard {
            revenue = self.in_corner(revenue, None);
        } else if !face.area.is_empty() {
            revenue["groups"] = json!([face.area]);
        }
        self.keys.insert("offBoardRevenue".into(), revenue);
        true
    }
}
