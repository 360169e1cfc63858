//! From a hex or tile to its drawing.

use railspec_engine::Gauge;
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
    let mut artist = Artist { face, setting, keys: Map::new(), taken: Vec::new() };
    artist.keys.insert("color".into(), name_of(face.color).into());
    let is_alone = face.stops.len() == 1;
    // Stops keep away from a side that several have track to.
    let is_shared = |side: &u8| face.stops.iter().filter(|stop| stop.sides.contains(side)).count() > 1;
    artist.taken = (0..6).filter(is_shared).map(|side| artist.lane_end(side, 0.0)).collect();
    let mut places = vec![Point::default(); face.stops.len()];
    // Stops with track have the least choice.
    let mut order: Vec<_> = (0..face.stops.len()).collect();
    order.sort_by_key(|&stop| face.stops[stop].sides.is_empty());
    for stop in order {
        places[stop] =
            if is_alone { artist.only_stop(&face.stops[stop]) } else { artist.one_of_several(&face.stops[stop]) };
    }
    artist.plain_track(face, &places);
    let slot_radius = slot_radius(face, &places);
    let is_named_by_stop = is_alone && face.stops[0].kind != StopKind::Offboard;
    for (stop, &place) in face.stops.iter().zip(&places).filter(|(stop, _)| stop.kind != StopKind::Offboard) {
        let mut drawn = artist.placed(json!({}), place);
        let name = if is_named_by_stop { &face.name } else { &stop.name };
        if !name.is_empty() {
            drawn["name"] = json!({ "name": name });
        }
        if stop.kind == StopKind::City && slot_radius < SLOT {
            drawn["width"] = (slot_radius as i64).into();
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
    face.labels().for_each(|label| artist.add_in_corner("labels", json!({ "label": label }), None));
    let mut terrains: Vec<_> = face.terrain.iter().map(|kind| json!({ "type": kind })).collect();
    if face.cost > 0 {
        terrains.extend(terrains.is_empty().then(|| json!({})));
        terrains[0]["cost"] = face.cost.into();
    }
    terrains.into_iter().for_each(|terrain| artist.add_in_corner("terrain", terrain, None));
    artist.keys
}

/// The usual radius of a slot, and the gap between two lanes.
const SLOT: f64 = 25.0;
const LANE: f64 = 20.0;

/// The largest radius at which no two cities of a face overlap.
fn slot_radius(face: &Face, places: &[Point]) -> f64 {
    let cities: Vec<_> = face.stops.iter().zip(places).filter(|(stop, _)| stop.kind == StopKind::City).collect();
    let radii = |stop: &Stop| if stop.slots > 1 { 2.0 } else { 1.0 };
    let pairs = (0..cities.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let room = |(a, b): (usize, usize)| cities[a].1.distance(*cities[b].1) / (radii(cities[a].0) + radii(cities[b].0));
    pairs.map(room).fold(SLOT, f64::min).max(10.0)
}

struct Artist<'a> {
    face: &'a Face,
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

    /// Adds track that reaches some sides, in the gauge that they have in common.
    fn add_track(&mut self, mut track: Value, sides: &[u8]) {
        let gauges = sides.iter().map(|&side| self.face.gauge(side));
        let gauge = gauges.min_by_key(|&gauge| gauge == Gauge::Dual).filter(|&gauge| gauge != Gauge::Standard);
        gauge.into_iter().for_each(|gauge| track["gauge"] = gauge.word().into());
        self.add("track", track);
    }

    /// The point on a side that is some way clockwise from its middle.
    fn lane_end(&self, side: u8, offset: f64) -> Point {
        Point::beside(self.side(side), offset)
    }

    /// How far from the middle of a side each of its lanes is.
    fn lanes(&self, side: u8) -> Vec<f64> {
        let count = self.face.lanes.get(&side).copied().unwrap_or(1);
        (0..count).map(|lane| LANE * (f64::from(lane) - f64::from(count - 1) / 2.0)).collect()
    }

    /// Plain track that has several lanes at one end or both. Those that only one end has go their own ways.
    fn lane_curves(&mut self, a: u8, b: u8) {
        let own_lane = |from: u8, to: u8| {
            let turn = |side: u8| (side + 6 - from) % 6;
            let others = self.face.track.iter().filter(|&&(x, y)| x == from || y == from).map(|&(x, y)| x + y - from);
            let lanes = self.lanes(from);
            lanes[lanes.len().saturating_sub(1 + others.filter(|&other| turn(other) < turn(to)).count())]
        };
        let offsets: Vec<_> = match self.lanes(a) {
            lanes if lanes.len() == self.lanes(b).len() => lanes.into_iter().map(|it| (it, -it)).collect(),
            _ => vec![(own_lane(a, b), own_lane(b, a))],
        };
        for (here, there) in offsets {
            let (from, to) = (self.lane_end(a, here), self.lane_end(b, there));
            let (near, far) = (from.inward(self.side(a), 35.0), to.inward(self.side(b), 35.0));
            self.add_track(json!({ "type": "custom", "path": format!("M {from} C {near} {far} {to}") }), &[a, b]);
        }
    }

    fn curve(&mut self, a: u8, b: u8) {
        let ends = [a, b];
        if ends.iter().any(|side| self.face.lanes.contains_key(side)) {
            return self.lane_curves(a, b);
        }
        let (a, b) = (self.side(a), self.side(b));
        let (from, span) = if (b + 6 - a) % 6 <= 3 { (a, (b + 6 - a) % 6) } else { (b, (a + 6 - b) % 6) };
        let kind = ["sharp", "gentle", "straight"][usize::from(span.max(1)) - 1];
        self.add_track(json!({ "type": kind, "side": from + 1 }), &ends);
    }

    fn spur(&mut self, side: u8, kind: &str) {
        for offset in self.lanes(side) {
            let track = json!({ "side": self.side(side) + 1 });
            let mut track = self.placed(track, self.lane_end(side, offset).inward(self.side(side), 75.0));
            if !kind.is_empty() {
                track["type"] = kind.into();
            }
            self.add_track(track, &[side]);
        }
    }

    fn only_stop(&mut self, stop: &Stop) -> Point {
        for side in &stop.sides {
            let ends_routes = stop.kind == StopKind::Offboard || self.face.terminals.contains(side);
            self.spur(*side, if ends_routes { "offboard" } else { "" });
        }
        Point::default()
    }

    fn one_of_several(&mut self, stop: &Stop) -> Point {
        let sides: Vec<_> = stop.sides.iter().map(|&side| self.side(side)).collect();
        let toward = |side: u8, part| Point::polar(60.0 * f64::from(side), part);
        match sides[..] {
            _ if stop.kind == StopKind::Offboard => self.only_stop(stop),
            [] => self.choose((0..6).map(|side| toward(side, 0.5)), None),
            [side] => {
                let (end, part) = if self.face.stops.len() > 2 { (0.16, 0.67) } else { (0.25, 0.5) };
                self.add_track(json!({ "type": "straight", "side": side + 1, "end": end }), &stop.sides);
                self.choose([toward(side, part)].into_iter(), None)
            }
            [a, b] => {
                self.curve(stop.sides[0], stop.sides[1]);
                let span = (b + 6 - a) % 6;
                let parts: &[f64] = if matches!(span, 1 | 5) { &[0.5] } else { &[0.22, 0.78] };
                let parts = if self.face.stops.len() > 2 { &[0.17, 0.83] } else { parts };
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
        let needs_box = |stop: &Stop| {
            stop.kind == StopKind::Offboard || stop.by_color.len() + stop.by_phase.len() + stop.by_train.len() > 0
        };
        let boxed = face.stops.iter().position(needs_box);
        let fixed =
            face.stops.iter().zip(places).enumerate().filter(|&(at, (stop, _))| Some(at) != boxed && stop.value > 0);
        let is_shared =
            face.stops.iter().all(|stop| (stop.kind, stop.value) == (face.stops[0].kind, face.stops[0].value));
        for (_, (stop, &place)) in fixed.take(if is_shared { 1 } else { usize::MAX }) {
            self.add_in_corner("values", json!({ "value": stop.value }), Some(place).filter(|_| !is_shared));
        }
        let Some(stop) = boxed.map(|at| &face.stops[at]) else { return false };
        let is_fixed = stop.by_color.is_empty() && stop.by_phase.is_empty();
        let always = is_fixed.then(|| json!({ "color": "plain", "value": stop.value }));
        let by_phase =
            stop.by_phase.iter().map(|(phase, value)| json!({ "color": "plain", "phase": phase, "value": value }));
        let by_color = stop.by_color.iter().map(|&(color, value)| json!({ "color": name_of(color), "value": value }));
        let by_train =
            stop.by_train.iter().map(|(train, value)| json!({ "color": "black", "value": format!("{train}{value}") }));
        let mut revenue = json!({ "revenues": always.into_iter().chain(by_color).chain(by_phase).chain(by_train).collect::<Value>() });
        if may_name && !face.name.is_empty() {
            revenue["name"] = json!({ "name": face.name });
        }
        if stop.kind != StopKind::Offboard {
            // It is too wide for a corner.
            (revenue["angle"], revenue["percent"]) = (0.into(), 0.7.into());
        } else if !face.area.is_empty() {
            revenue["groups"] = json!([face.area]);
        }
        self.keys.insert("offBoardRevenue".into(), revenue);
        true
    }
}
