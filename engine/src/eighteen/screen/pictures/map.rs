//! The map.

use super::face::{Face, TRACK_WIDTH};
use super::pieces::{WATER, company_color, plain_token, token};
use super::track::{Curve, Track, arc};
use crate::eighteen::state::Slot;
use crate::eighteen::{Snapshot, View};
use crate::formula::{Scalar, Scope, Thing, Var};
use crate::frontend::draw::grid::{Grid, RADIUS};
use crate::frontend::draw::svg::{Font, INK, Layer, OUTLINE, PALETTE, Point, at};
use crate::ids::*;
use crate::model::{Banks, Edge, Hex, Label, Layout, Title};
use crate::vocabulary::Route;

/// What a picture of the map shows.
#[derive(Clone, Copy)]
pub struct MapPicture<'a> {
    pub title: &'a Title,
    /// A position of that title. Without one, the map is as it is printed.
    pub position: Option<View<'a>>,
    /// Without a position, a new game in which to work out what is printed as a formula, such as a border's cost.
    pub opening: Option<View<'a>>,
    /// Routes to draw, each in a colour of its own.
    pub routes: &'a [Route],
    /// Hexes to mark, each with what is wrong there.
    pub problems: &'a [(HexId, String)],
}

impl<'a> MapPicture<'a> {
    /// The printed map of a title.
    pub fn printed(title: &'a Title) -> Self {
        MapPicture { title, position: None, opening: None, routes: &[], problems: &[] }
    }

    /// The map in a position.
    pub fn of(view: View<'a>) -> Self {
        MapPicture { position: Some(view), ..Self::printed(view.rules()) }
    }

    pub fn svg(&self) -> String {
        let (title, settings) = (self.title, &self.title.settings);
        let ids = title.hexes.in_play().map(|(_, hex)| hex.id.as_str());
        let grid = Grid::new(settings.orientation, settings.letters, ids);
        let pieces = self.position.map(|view| view.snapshot(&[]).seen_by(None));
        let without_secrets = self.position.or(self.opening).map(|view| (view.rules, view.redealt(None, 0)));
        let states = pieces.as_ref().map_or(&[][..], |pieces| &pieces.state);
        let labels = without_secrets.as_ref().map(|(rules, state)| rules.labels(rules.view(state).into(), states));
        let labels: Vec<_> = labels.into_iter().flatten().filter(Label::is_set).collect();
        let [mut ground, mut rails, mut marks, mut top] = <[Layer; 4]>::default();
        let mut borders = Layer::default();
        let costs = self.borders(&grid, &mut borders, &mut marks);
        for (id, hex) in title.hexes.in_play() {
            let Some(center) = grid.center(&hex.id) else { continue };
            let near = costs.iter().map(|&cost| cost - center).filter(|cost| cost.length() < RADIUS);
            let face = self.face(id, hex, pieces.as_ref(), &labels, near);
            ground.add(center, &face.ground);
            rails.add(center, &face.rails);
            marks.add(center, &face.marks);
            let problems = self.problems.iter().filter(|it| it.0 == id).map(|it| it.1.as_str());
            grid.target(&mut top, &hex.id, format!("{} {}", hex.id, hex.name).trim(), problems);
        }
        rails.add(Point::ZERO, &borders);
        self.routes.iter().zip(PALETTE.iter().cycle()).for_each(|(it, color)| self.route(&grid, it, color, &mut rails));
        [rails, marks, top].iter().for_each(|layer| ground.add(Point::ZERO, layer));
        grid.picture(&format!("The map of {}", title.name), ground)
    }

    fn layout(&self, hex: HexId) -> (&'a Layout, u8) {
        let laid = self.position.and_then(|view| view.tile(hex));
        laid.map_or((&self.title.hexes[hex].layout, 0), |(tile, rotation)| (&self.title.tiles[tile].layout, rotation))
    }

    fn with_added_slots(&self, hex: HexId, layout: &Layout) -> Layout {
        let (mut layout, stations) = (layout.clone(), self.position.iter().flat_map(|view| &view.state.stations));
        for stop in stations.filter(|it| it.hex == hex && it.slot == Slot::Added).filter_map(|it| it.stop) {
            layout
                .stops
                .get_mut(usize::from(stop))
                .into_iter()
                .for_each(|stop| stop.slots = stop.slots.saturating_add(1));
        }
        layout
    }

    /// `costs` are the places of the figures on its borders.
    fn face(
        &self,
        id: HexId,
        hex: &'a Hex,
        pieces: Option<&Snapshot>,
        labels: &[Label],
        costs: impl Iterator<Item = Point>,
    ) -> Face<'a> {
        let title = self.title;
        let tile = self.position.and_then(|view| view.tile(id)).map(|(tile, _)| &title.tiles[tile]);
        let (color, label, terrain) =
            tile.map_or((hex.color, &hex.label, &hex.terrain), |tile| (tile.color, &tile.label, &tile.terrain));
        let (layout, rotation) = self.layout(id);
        let layout = &self.with_added_slots(id, layout);
        let mut face = Face::new(title, color, layout, rotation);
        if let Some(banks) = &hex.barrier {
            self.banks(&mut face, banks);
        }
        costs.for_each(|cost| face.space.take_circle(cost, 7.5));
        face.values();
        // A place of several hexes is named once.
        let named_before = title.hexes.in_play().take_while(|it| it.0 != id).any(|(_, other)| other.area == hex.area);
        let area = if named_before { "" } else { hex.area.as_str() };
        let name = if hex.name.is_empty() || hex.name == hex.area { area } else { &hex.name };
        face.name(name, if layout.stops.is_empty() { at(0.0, -16.0) } else { at(0.0, -28.0) });
        for (place, stop) in layout.stops.iter().enumerate().filter(|(_, stop)| stop.name != name) {
            face.name(&stop.name, face.track.sites[place].center);
        }
        face.label(label, tile.map_or(&hex.other_labels, |tile| &tile.other_labels));
        face.terrain(terrain);
        for (later, label) in hex.later_labels.iter().filter(|&&(later, _)| later > color) {
            face.later_label(*later, label);
        }
        self.stations(&mut face, id, layout);
        self.notes(&mut face, id, pieces, labels);
        if let Some(tile) = tile {
            face.write(&tile.id, Font::new(8.5).color("#3a3a3a"), at(18.0, 40.0));
        }
        face
    }

    /// A barrier runs from corner to corner, between the sides of its two banks and past the stops.
    fn banks(&self, face: &mut Face, banks: &Banks) {
        let orientation = self.title.settings.orientation;
        let on_bank = |side: u8| banks.bank.contains(&(side % 6));
        let corners: Vec<_> = (0..6).filter(|&side| on_bank(side) != on_bank(side + 5)).collect();
        let far_bank = (0..6).filter(|&side| banks.stops_with.is_some_and(|with| on_bank(with) != on_bank(side)));
        let bend = far_bank.fold(Point::ZERO, |sum, side| sum + orientation.edge(side)).sized(74.0);
        for pair in corners.chunks_exact(2) {
            let path = Curve::bent(orientation.corner(pair[0]), bend, orientation.corner(pair[1]));
            face.space.take_line(path.samples());
            face.ground.path(path, WATER, 7.0, r#"stroke-linecap="round" opacity=".75""#);
        }
    }

    /// Fills the slots: first with stations, and then with the names of those for whom one is kept.
    fn stations(&self, face: &mut Face, hex: HexId, layout: &Layout) {
        let (title, radius) = (self.title, face.track.slot);
        let slots = |(stop, site): (&crate::model::Stop, _)| face.track.slots(site, stop.slots).into_iter();
        let mut free: Vec<_> = layout.stops.iter().zip(&face.track.sites).map(slots).collect();
        let stations = self.position.iter().flat_map(|view| &view.state.stations).filter(|it| it.hex == hex);
        for station in stations.filter(|station| station.slot != Slot::Added) {
            let stop = station.stop.filter(|_| station.slot == Slot::Fills);
            let (center, radius) = match stop.and_then(|stop| free.get_mut(usize::from(stop))?.next()) {
                Some(slot) => (slot, radius - 0.5),
                None => (face.space.find_round(12.0, Point::ZERO), 12.0),
            };
            match station.company.filter(|_| !station.neutral) {
                Some(company) => token(&mut face.marks, title, company, center, radius),
                None => plain_token(&mut face.marks, station.neutral, center, radius),
            }
        }
        let waits =
            |id| self.position.is_none_or(|view| view.companies().any(|it| it == id) && !view.company(id).home_placed);
        let homes = title.companies.in_play().filter(|&(id, company)| company.home == Some(hex) && waits(id));
        let homes = homes.map(|(id, company)| {
            let printed = company.home_city.map(|city| (city - 1) as u8).or((layout.stops.len() == 1).then_some(0));
            (&company.id, self.position.map_or(printed, |view| view.home_stop(id)))
        });
        let privates = title.privates.in_play().filter(|(_, private)| private.reserves == Some(hex));
        let privates = privates.filter_map(|(id, private)| {
            let stop = private.reserves_city.map_or(0, |city| (city - 1) as u8);
            let is_kept = self.position.is_none_or(|view| view.reserving_privates(hex, stop).any(|it| it == id));
            is_kept.then_some((&private.id, Some(stop)))
        });
        let companies = title.companies.in_play().filter(|&(id, company)| {
            let printed = || match self.opening {
                Some(view) => company.reserves.get(view, &Scope::of(Var::Company, id)),
                None => company.reserves.constant().and_then(Scalar::from_value),
            };
            self.position.map_or_else(|| printed() == Some(hex), |view| view.keeps_slot(id, hex))
        });
        for (name, stop) in homes.chain(privates).chain(companies.map(|(_, company)| (&company.id, Some(0)))) {
            let font = Font::new(12.0).bold().color("#55524a");
            match stop.and_then(|stop| free.get_mut(usize::from(stop))?.next()) {
                Some(slot) => face.marks.text(slot, name, font.fitted(name, radius * 1.75)),
                None => face.write(name, font.halo("#fffdf5"), Point::ZERO),
            }
        }
    }

    /// Markers, labelled words, destinations, and the privates that block the hex.
    fn notes(&self, face: &mut Face, hex: HexId, pieces: Option<&Snapshot>, labels: &[Label]) {
        let title = self.title;
        let mut tag = |text: &str, color: &str, font: Font| {
            let font = font.fitted(text, 60.0);
            let size = font.measure(text) + at(7.0, 4.0);
            let place = face.space.find(size, at(10.0, 30.0));
            face.marks.rectangle(place, size, color, &format!(r#"rx="4" {OUTLINE}"#));
            face.marks.text(place, text, font);
        };
        let (dark, light) = (Font::new(9.0).bold(), Font::new(9.0).bold().color("#fff").halo(INK));
        for marker in pieces.iter().flat_map(|it| &it.markers).filter(|it| it.hex == hex) {
            let (kind, color) = (&title.markers[marker.marker], marker.owner.map(|it| company_color(title, it)));
            if !kind.station {
                tag(&kind.id.replace('_', " "), color.unwrap_or("#555"), light);
            }
        }
        for label in labels.iter().filter(|label| label.owner == Some(Thing::Hex(hex))) {
            let value = label.value.filter(|&value| value != Thing::Flag(true)).zip(self.position.or(self.opening));
            let value = value.map_or(String::new(), |(value, view)| format!(" {}", view.rules.plain_name(value)));
            tag(&format!("{}{value}", label.name), "#fffdf5", dark);
        }
        let on_its_way =
            |id| self.position.is_none_or(|view| view.companies().any(|it| it == id) && !view.has_station(id, hex));
        for (id, company) in title.companies.in_play().filter(|&(id, it)| it.destination == Some(hex) && on_its_way(id))
        {
            tag(&format!("→{}", company.id), company_color(title, id), light);
        }
        let blocks = |id| self.position.is_none_or(|view| !view.private_closed(id) && view.is_blocked(hex));
        for (_, private) in title.privates.in_play().filter(|&(id, it)| it.blocks.contains(&hex) && blocks(id)) {
            tag(&private.id, "#fffdf5", dark.color("#a3261c"));
        }
    }

    /// Gives the places where it has written a cost.
    fn borders(&self, grid: &Grid, lines: &mut Layer, marks: &mut Layer) -> Vec<Point> {
        let mut costs = Vec::new();
        let (title, orientation) = (self.title, self.title.settings.orientation);
        let middle = |edge: &Edge| Some(grid.center(&title.hexes[edge.hex].id)? + orientation.edge(edge.side));
        let edges = title.edges.iter().filter(|edge| title.hexes[edge.hex].in_play);
        let edges: Vec<_> = edges.filter_map(|edge| Some((middle(edge)?, edge))).collect();
        for (place, &(middle, edge)) in edges.iter().enumerate() {
            let replaced = edges[place + 1..].iter().any(|&(later, _)| (later - middle).length() < 1.0);
            let Some(border) = edge.border.filter(|_| !replaced).map(|border| &title.borders[border]) else { continue };
            let half = orientation.corner(edge.side) - orientation.edge(edge.side);
            let is_water = ["water", "river", "lake"].iter().any(|word| border.id.contains(word));
            let (color, style) = match (border.passable, is_water) {
                (false, _) => ("#b3140b", r#"stroke-linecap="round""#),
                (true, true) => (WATER, r#"stroke-dasharray="9 4""#),
                (true, false) => ("#8a5a2b", r#"stroke-dasharray="9 4""#),
            };
            lines.path(format!("M{} {}", middle - half, middle + half), color, 6.0, style);
            let now = self
                .position
                .or(self.opening)
                .map(|view| border.cost.get(view, &view.scope().with(Var::Hex, edge.hex)));
            if let Some(cost @ 1..) = now.or(border.cost.constant()).filter(|_| border.passable) {
                let (place, cost) = (middle + half * 0.55, cost.to_string());
                marks.circle(place, 7.5, color, "");
                marks.text(place, &cost, Font::new(9.0).bold().color("#fff").fitted(&cost, 13.0));
                costs.push(place);
            }
        }
        costs
    }

    fn route(&self, grid: &Grid, route: &Route, color: &str, layer: &mut Layer) {
        let orientation = self.title.settings.orientation;
        let center = |hex: HexId| grid.center(&self.title.hexes[hex].id).unwrap_or_default();
        for (place, point) in route.path.iter().enumerate() {
            let (layout, rotation) = self.layout(point.hex);
            let track = Track::new(layout, rotation, orientation);
            let site = |stop: Option<u8>| track.sites.get(usize::from(stop?));
            let beside = [place.checked_sub(1), Some(place + 1)].map(|other| route.path.get(other?));
            let side = |other: HexId| {
                (0..6).find(|&side| (center(point.hex) + orientation.edge(side) * 2.0 - center(other)).length() < 2.0)
            };
            let sides = beside.map(|other| side(other?.hex));
            let mut curves = Vec::new();
            if let Some(here) = site(point.stop) {
                curves.extend(here.spokes.iter().filter(|it| sides.contains(&Some(it.0))).map(|it| it.1));
                let linked = beside[1].filter(|next| next.hex == point.hex).and_then(|next| site(next.stop));
                curves.extend(linked.map(|next| Curve::line(here.center, next.center)));
            } else if let [Some(from), Some(to)] = sides {
                curves.push(arc(orientation, from, to));
            }
            let (mut piece, path) = (Layer::default(), curves.iter().map(ToString::to_string).collect::<String>());
            piece.path(&path, "#fff", TRACK_WIDTH + 6.0, "");
            piece.path(&path, color, TRACK_WIDTH + 2.5, r#"class="route""#);
            layer.add(center(point.hex), &piece);
        }
    }
}
