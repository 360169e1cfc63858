//! One hex: its ground, its track, its stops, and the words and figures between them.

use super::pieces::{fill, terrain_sign};
use super::space::Space;
use super::track::{Rail, Track};
use crate::formula::Money;
use crate::frontend::draw::svg::{Font, INK, Layer, OUTLINE, Point, at};
use crate::ids::PhaseId;
use crate::model::{Color, Layout, Stop, StopKind, TerrainCost, Title};
use crate::vocabulary::Gauge;

pub(super) const TRACK_WIDTH: f32 = 7.5;
const NAME: Font = Font::new(12.0).bold().halo("#fffdf5");

/// A hex while it is being drawn, with its middle at the origin. A map paints each layer of all hexes in turn.
pub(super) struct Face<'a> {
    title: &'a Title,
    stops: Vec<Stop>,
    pub(super) track: Track,
    pub(super) space: Space,
    pub(super) ground: Layer,
    pub(super) rails: Layer,
    pub(super) marks: Layer,
}

impl<'a> Face<'a> {
    /// Draws the ground, the track and the stops.
    pub(super) fn new(title: &'a Title, color: Color, layout: &Layout, rotation: u8) -> Self {
        let orientation = title.settings.orientation;
        let (track, space) = (Track::new(layout, rotation, orientation), Space::new(orientation));
        let [ground, rails, marks] = Default::default();
        let mut face = Face { title, stops: layout.stops.clone(), track, space, ground, rails, marks };
        face.ground.polygon(orientation.corners(1.0), fill(color), r##"stroke="#6f6a5c" stroke-width="1""##);
        face.draw_track();
        (0..layout.stops.len()).for_each(|stop| face.draw_stop(stop));
        face
    }

    fn draw_track(&mut self) {
        let mut strands = vec![self.track.plain.clone()];
        // Track that only crosses other track is seen to pass over it, and track that forks is not.
        let ends: Vec<_> = self.track.plain.iter().flat_map(|it| [it.curve.until(0.0).end(), it.curve.end()]).collect();
        if ends.iter().enumerate().all(|(place, &end)| ends[..place].iter().all(|&it| (it - end).length() > 1.0)) {
            strands = self.track.plain.iter().map(|&rail| vec![rail]).collect();
        }
        let mut spikes = Vec::new();
        for (stop, spokes) in self.stops.iter().zip(&self.track.spokes) {
            let is_spike = |side: u8| stop.kind == StopKind::Offboard || self.track.terminals & 1 << side != 0;
            strands.push(spokes.iter().filter(|it| !is_spike(it.0)).map(|&(_, rail)| rail).collect());
            spikes.extend(spokes.iter().filter(|it| is_spike(it.0)).copied());
        }
        spikes.into_iter().for_each(|(side, rail)| self.draw_spike(side, rail));
        strands.iter().filter(|strand| !strand.is_empty()).for_each(|strand| self.draw_strand(strand));
    }

    /// Track that ends a route is a spike.
    fn draw_spike(&mut self, side: u8, rail: Rail) {
        let (inward, foot) = (self.title.settings.orientation.edge(side) * -1.0, rail.curve.until(0.0).end());
        let half = inward.across().sized(TRACK_WIDTH * if rail.is_lane { 0.6 } else { 0.7 });
        let (fill, outline) = match rail.gauge {
            Gauge::Standard => (INK, ""),
            Gauge::Narrow => ("#fff", r##"stroke="#1d1d1b" stroke-width="1.5" stroke-dasharray="3 2""##),
            Gauge::Dual => ("#fff", r##"stroke="#1d1d1b" stroke-width="1.5""##),
        };
        self.rails.polygon([foot + half, foot - half, foot + inward * 0.45], fill, outline);
        self.space.take_line([0.08, 0.15, 0.22, 0.3, 0.38].into_iter().map(|part| foot + inward * part));
    }

    /// Narrow track is dashed, and dual track is white between black rails.
    fn draw_strand(&mut self, strand: &[Rail]) {
        let path = |gauge: Option<Gauge>| -> String {
            let rails = strand.iter().filter(|rail| gauge.is_none_or(|gauge| gauge == rail.gauge));
            rails.map(|rail| rail.curve.to_string()).collect()
        };
        self.rails.path(path(None), "#fff", TRACK_WIDTH + 3.0, "");
        self.rails.path(path(None), INK, TRACK_WIDTH, "");
        for (gauge, dashes) in [(Gauge::Narrow, r#"stroke-dasharray="5 5""#), (Gauge::Dual, "")] {
            if strand.iter().any(|rail| rail.gauge == gauge) {
                self.rails.path(path(Some(gauge)), "#fff", TRACK_WIDTH - 3.0, dashes);
            }
        }
        self.space.take_line(strand.iter().flat_map(|rail| rail.curve.samples()));
    }

    fn draw_stop(&mut self, index: usize) {
        let (stop, site) = (&self.stops[index], &self.track.sites[index]);
        let slots = self.track.slots(site, stop.slots);
        if slots.len() > 1 {
            let outline: Vec<_> = slots.iter().map(ToString::to_string).collect();
            let outline = format!("M{}Z", outline.join(" "));
            self.marks.path(&outline, INK, 2.0 * self.track.slot + 2.4, r#"stroke-linecap="round""#);
            self.marks.path(&outline, "#fff", 2.0 * self.track.slot, r#"stroke-linecap="round""#);
            self.marks.polygon(slots.iter().copied(), "#fff", "");
        }
        for &slot in &slots {
            self.marks.circle(slot, self.track.slot, "#fff", OUTLINE);
            self.space.take_circle(slot, self.track.slot + 1.0);
        }
        match (stop.kind, site.spokes.as_slice()) {
            (StopKind::Offboard, _) => return,
            _ if !slots.is_empty() => return,
            (_, [(_, spoke)] | [(_, spoke), _]) => {
                let half = spoke.heading().across().sized(11.0);
                self.marks.path(format!("M{} {}", site.center - half, site.center + half), INK, 7.0, "");
            }
            _ => self.marks.circle(site.center, 8.0, INK, r##"stroke="#fff" stroke-width="2""##),
        }
        self.space.take_circle(site.center, 12.0);
    }

    /// What each stop pays. Stops that pay the same share one figure.
    pub(super) fn values(&mut self) {
        let stops = self.stops.clone();
        let worth =
            |stop: usize| (stops[stop].value, &stops[stop].by_color, &stops[stop].by_phase, &stops[stop].by_train);
        let all_alike = (0..stops.len()).all(|stop| worth(stop) == worth(0));
        for (index, stop) in stops.iter().enumerate().take(if all_alike { 1 } else { usize::MAX }) {
            let center = self.track.sites[index].center;
            let mut boxes: Vec<_> =
                stop.by_color.iter().map(|&(color, value)| (fill(color), value.to_string())).collect();
            if boxes.is_empty() && !stop.by_train.is_empty() {
                boxes.push(("#fff", stop.value.to_string()));
            }
            let for_train = |&(train, value)| ("#fff", format!("{}:{value}", self.title.trains[train].id));
            boxes.extend(stop.by_train.iter().map(for_train));
            if !stop.by_phase.is_empty() {
                self.phase_boxes(&stop.by_phase, center + at(0.0, 8.0));
                self.boxes(boxes.get(1..).unwrap_or_default(), center + at(0.0, 8.0));
            } else if !boxes.is_empty() {
                self.boxes(&boxes, center + at(0.0, 8.0));
            } else if stop.value != 0 {
                let place = self.space.find_round(10.0, if all_alike { at(20.0, -30.0) } else { center });
                let text = stop.value.to_string();
                self.marks.circle(place, 10.0, "#fff", r##"stroke="#555" stroke-width=".8""##);
                self.marks.text(place, &text, Font::new(12.0).bold().fitted(&text, 17.0));
            }
        }
    }

    /// Figures side by side, each under the phase from which it holds.
    fn phase_boxes(&mut self, values: &[(PhaseId, Money)], wanted: Point) {
        let cell = at(19.0, 22.0);
        let size = at(cell.x * values.len() as f32, cell.y);
        let first = self.space.find(size, wanted) - size * 0.5 + cell * 0.5;
        for (place, &(phase, value)) in values.iter().enumerate() {
            let (center, phase, value) =
                (first + at(cell.x * place as f32, 0.0), &self.title.phases[phase], value.to_string());
            self.marks.rectangle(center, cell, fill(phase.tiles), r##"stroke="#555" stroke-width=".8""##);
            self.marks.text(center - at(0.0, 6.0), &phase.id, Font::new(7.5).fitted(&phase.id, 17.0));
            self.marks.text(center + at(0.0, 4.0), &value, Font::new(11.5).bold().fitted(&value, 17.0));
        }
    }

    /// Figures side by side, each on its colour.
    fn boxes(&mut self, boxes: &[(&str, String)], wanted: Point) {
        if boxes.is_empty() {
            return;
        }
        let font = Font::new(11.5).bold();
        let cell = at(boxes.iter().map(|(_, text)| font.measure(text).x + 4.5).fold(0.0, f32::max), 15.0);
        let columns = if cell.x * boxes.len() as f32 > 76.0 { boxes.len().div_ceil(2) } else { boxes.len() };
        let size = at(cell.x * columns as f32, cell.y * boxes.len().div_ceil(columns) as f32);
        let corner = self.space.find(size, wanted) - size * 0.5 + cell * 0.5;
        for (place, (color, text)) in boxes.iter().enumerate() {
            let center = corner + at(cell.x * (place % columns) as f32, cell.y * (place / columns) as f32);
            self.marks.rectangle(center, cell, color, r##"stroke="#555" stroke-width=".8""##);
            self.marks.text(center, text, font);
        }
    }

    pub(super) fn write(&mut self, text: &str, font: Font, wanted: Point) {
        if !text.is_empty() {
            let font = font.fitted(text, 90.0);
            let place = self.space.find(font.measure(text), wanted);
            self.marks.text(place, text, font);
        }
    }

    pub(super) fn label(&mut self, label: &str, others: &str) {
        let label = &[label].into_iter().chain(others.split_whitespace()).collect::<Vec<_>>().join(" ");
        self.write(label, Font::new(if label.chars().count() > 2 { 13.0 } else { 17.0 }).bold(), at(-26.0, -22.0));
    }

    /// A label that the hex will need in a later colour.
    pub(super) fn later_label(&mut self, color: Color, label: &str) {
        let font = Font::new(11.0).bold().fitted(label, 40.0);
        let size = font.measure(label) + at(6.0, 3.0);
        let place = self.space.find(size, at(-34.0, 0.0));
        self.marks.rectangle(place, size, fill(color), r##"rx="3" stroke="#555" stroke-width=".8""##);
        self.marks.text(place, label, font);
    }

    /// A place's name, on two lines if it is long.
    pub(super) fn name(&mut self, name: &str, wanted: Point) {
        let middle = name.match_indices([' ', '-']).map(|(at, _)| at + 1).min_by_key(|at| at.abs_diff(name.len() / 2));
        let lines = match middle.filter(|_| NAME.measure(name).x > 74.0) {
            Some(at) => vec![name[..at].trim(), &name[at..]],
            None if name.is_empty() => return,
            None => vec![name],
        };
        let font = lines.iter().fold(NAME, |font, line| font.fitted(line, 74.0));
        let (width, height) = (lines.iter().map(|line| font.measure(line).x).fold(0.0, f32::max), font.measure("").y);
        let top = self.space.find(at(width, height * lines.len() as f32), wanted);
        for (number, line) in lines.iter().enumerate() {
            self.marks.text(top + at(0.0, height * (number as f32 - (lines.len() - 1) as f32 / 2.0)), line, font);
        }
    }

    pub(super) fn terrain(&mut self, terrain: &TerrainCost) {
        let kinds: Vec<_> = terrain.kinds.iter().map(|&kind| self.title.terrains[kind].id.as_str()).collect();
        let (signs, words): (Vec<_>, Vec<_>) =
            kinds.into_iter().partition(|kind| terrain_sign(&mut Layer::default(), kind, Point::ZERO));
        let cost = (terrain.cost != 0).then(|| terrain.cost.to_string());
        let text = words.into_iter().chain(cost.as_deref()).collect::<Vec<_>>().join(" ");
        if signs.is_empty() && text.is_empty() {
            return;
        }
        let font = Font::new(13.0).halo("#fffdf5").left_aligned().fitted(&text, 60.0);
        let size = at(16.0 * signs.len() as f32 + font.measure(&text).x, 14.0);
        let wanted = if self.stops.is_empty() { at(0.0, 0.0) } else { at(0.0, 30.0) };
        let left = self.space.find(size, wanted) - at(size.x / 2.0, 0.0);
        for (place, kind) in signs.iter().enumerate() {
            terrain_sign(&mut self.marks, kind, left + at(16.0 * place as f32 + 7.0, 0.0));
        }
        self.marks.text(left + at(16.0 * signs.len() as f32, 0.0), &text, font);
    }

    /// All its layers, for a hex that stands alone.
    pub(super) fn flatten(self) -> Layer {
        let mut whole = self.ground;
        [self.rails, self.marks].iter().for_each(|layer| whole.add(Point::ZERO, layer));
        whole
    }
}
