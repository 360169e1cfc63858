//! The values of the board: stops, sides, borders and the market's cells.

use std::cmp::Reverse;

use railspec_dsl::{Expr, Span, Statement};
use railspec_engine::formula::Type;
use railspec_engine::model::{Id, Kind};
use railspec_engine::{Cell, locate};

use super::formulas::Spot;
use super::inventory::Inventory;
use super::value::{Edit, Effect, Mark, Topic};
use crate::english::{Chapter, side};
use crate::input::syntax::{members, span_of};
use crate::lower::{Key, Origin};

const TILE_SIDES: [&str; 6] = ["0", "1", "2", "3", "4", "5"];

/// With how many others a hex's id is tried in exchange.
const NEAR_HEXES: usize = 2;
const FAR_HEXES: usize = 10;

impl Inventory<'_> {
    pub(super) fn layout(&mut self, parts: &[Statement], is_hex: bool, spot: &Spot) {
        let compass = if is_hex { self.checked.title.settings.orientation.sides() } else { TILE_SIDES };
        for part in parts {
            let spot = Spot { says: self.english.statement("layout", part), is_list: false, ..spot.clone() };
            let (Some(keyword), Some(first)) = (part.keyword(), part.items.first()) else { continue };
            let first_side = match keyword {
                "city" | "town" | "offboard" => {
                    part.items.iter().position(|it| it.word() == Some("to")).map(|to| to + 1)
                }
                "gauge" | "lanes" => Some(2),
                "link" => None,
                _ => Some(1),
            };
            let (figures, sides) = part.items.split_at(first_side.unwrap_or(usize::MAX).min(part.items.len()));
            // The stop of an area is written once for all its hexes.
            if self.values.iter().rev().all(|value| value.place != first.span) {
                let edits = self.other_parts(part, figures, &spot);
                self.push(first.span, &spot, "", edits);
                figures[1..].iter().for_each(|item| self.expr(item, &spot));
            }
            self.sides(sides, compass, is_hex || parts.len() > 1, &spot);
        }
    }

    /// A stop of another kind, one with more slots, or none.
    fn other_parts(&self, part: &Statement, figures: &[Expr], spot: &Spot) -> Vec<Edit> {
        let (keyword, has) = (part.items[0].span, |word| figures.iter().any(|item| item.word() == Some(word)));
        let turned_into = |kind: &str| Edit {
            effect: Effect::Other(format!("has a {kind} in place of its {}", self.text(keyword))),
            ..Edit::replacing(keyword, kind, "")
        };
        let before_sides = figures.iter().rfind(|item| item.word() != Some("to")).map_or(keyword, |item| item.span);
        let mut edits = match part.keyword() {
            Some("city") if has("slots") => Vec::new(),
            Some("city") => vec![turned_into("town"), Edit::adding(before_sides, " slots 2", "a second slot")],
            Some("town") => vec![turned_into("city")],
            _ => Vec::new(),
        };
        let is_whole_statement = part.span.start == keyword.start;
        let effect = Effect::Other(format!("is without {}", spot.says));
        edits.extend(is_whole_statement.then(|| Edit { effect, ..Edit::dropping(part.span) }));
        edits
    }

    /// Each side may be one step round or one too many, all may be turned, and one may be missing. A tile's one
    /// statement, turned as a whole, would be the same tile.
    fn sides(&mut self, items: &[Expr], compass: [&str; 6], may_turn: bool, spot: &Spot) {
        let place_of = |item: &Expr| compass.iter().position(|&name| item.word() == Some(name));
        let sides: Vec<_> = members(items).into_iter().filter_map(|item| Some((item.span, place_of(item)?))).collect();
        let free: Vec<_> = (0..6).filter(|&other| sides.iter().all(|&(_, taken)| taken != other)).collect();
        for &(span, own) in &sides {
            let steps = [1, 5, 2, 4, 3].into_iter().filter(|step| free.contains(&((own + step) % 6)));
            let moved = |step: usize| Edit::replacing(span, compass[(own + step) % 6], side(compass[(own + step) % 6]));
            let dropped = (sides.len() > 1).then(|| Edit::dropping(span));
            self.push(span, spot, &side(compass[own]), steps.map(moved).chain(dropped).collect());
        }
        let (Some(&(last, _)), Some(all)) = (sides.last(), span_of(items)) else { return };
        let turned = |(step, way): (usize, &str)| {
            let changes = sides.iter().map(|&(span, own)| (span, compass[(own + step) % 6].into())).collect();
            Edit::new(changes, Effect::Other(format!("has “{}” turned one side {way}", spot.says)))
        };
        let turns = [(1, "clockwise"), (5, "anticlockwise")].into_iter().filter(|_| may_turn && sides.len() > 1);
        let more = free.iter().map(|&other| Edit::adding(last, format!(" {}", compass[other]), side(compass[other])));
        let value = self.push(Span { start: all.end, ..all }, spot, "", turns.map(turned).chain(more).collect());
        (value.says, value.is_unwritten) = (format!("{}, and no other side", spot.says), true);
    }

    /// `river sw w stops_with w`
    pub(super) fn banks(&mut self, items: &[Expr], spot: &Spot) {
        let compass = self.checked.title.settings.orientation.sides();
        for sides in items.get(1..).unwrap_or_default().split(|item| item.word() == Some("stops_with")) {
            self.sides(sides, compass, true, spot);
        }
    }

    /// How unlikely it is that one hex was written for another: one with other stops is, and so is one far away.
    pub(super) fn unlikeness(&self, hex: usize, other: usize) -> (bool, i32) {
        let (title, settings) = (&self.checked.title, &self.checked.title.settings);
        let [a, b] = [hex, other].map(|index| &title.hexes.rows()[index]);
        let has_city = |hex: &railspec_engine::model::Hex| hex.layout.stops.iter().any(|stop| stop.slots > 0);
        let [(x, y), (to_x, to_y)] =
            [a, b].map(|hex| locate(&hex.id, settings.orientation, settings.letters).unwrap_or_default());
        (has_city(a) && !has_city(b), (x - to_x).abs() + (y - to_y).abs())
    }

    fn declaration(&self, hex: usize) -> Option<&Origin> {
        self.checked.origins.values.get(&Key::Presence(Kind::Hex, hex))?.first().filter(|origin| self.is_own(origin))
    }

    /// What is printed on a hex may belong on one near it.
    pub(super) fn other_hexes(&self, hex: usize, name: Span) -> Vec<Edit> {
        let rows = self.checked.title.hexes.rows();
        let printed = |hex: usize| {
            let hex = &rows[hex];
            self.checked
                .title
                .with_names(|| serde_json::json!([hex.color, hex.label, hex.layout, hex.terrain, hex.name]))
        };
        let mut others: Vec<_> = (0..rows.len()).filter(|&other| other != hex).collect();
        others.sort_by_key(|&other| self.unlikeness(hex, other).1);
        let swap = |other: usize| {
            let there = self.declaration(other).filter(|_| printed(other) != printed(hex))?.span;
            let changes = vec![(name, self.text(there).into()), (there, self.text(name).into())];
            Some(Edit::new(changes, Effect::Swaps(self.english.subject(Kind::Hex, other))))
        };
        let swaps = others.into_iter().filter_map(swap).take(FAR_HEXES).enumerate();
        swaps.map(|(rank, edit)| edit.far(rank >= NEAR_HEXES)).collect()
    }

    /// The standard tiles whose numbers are next to one in the box.
    pub(super) fn other_tiles(&self, name: Span) -> Vec<Edit> {
        let Ok(number) = self.text(name).parse::<u32>() else { return Vec::new() };
        let near =
            [1, -1, 2, -2, 10, -10].into_iter().filter_map(|step| Some(number.checked_add_signed(step)?.to_string()));
        let spare = near.filter(|id| crate::lower::is_standard_tile(id) && self.checked.title.tiles.find(id).is_none());
        spare.enumerate().map(|(rank, id)| Edit::replacing(name, &id, format!("tile {id}")).far(rank > 1)).collect()
    }

    /// `impassable E7 se`
    pub(super) fn borders(&mut self) {
        let title = &self.checked.title;
        for statement in self.checked.origins.edges.iter().filter(|it| self.is_own_file(it.span)).collect::<Vec<_>>() {
            let [kind, hex, sides @ ..] = statement.items.as_slice() else { continue };
            let Some(index) = hex.word().and_then(|id| title.hexes.find(id)).map(Id::index) else { continue };
            let topic = Topic { aspect: "border".into(), ..self.topic(&[Some((Kind::Hex, index))], "border", None) };
            let names: Vec<_> = members(sides).into_iter().filter_map(|it| it.word().map(side)).collect();
            let says = format!("{} at {}", self.text(kind.span), crate::report::list(&names, "and"));
            let spot = Spot { topic, says, is_list: false };
            let border = title.borders.find(self.text(kind.span)).map_or(-1, |border| border.index() as i64);
            let mut edits =
                vec![Edit { effect: Effect::Other("is left out".into()), ..Edit::dropping(statement.span) }];
            edits.extend(self.other_names(Type::Row(Kind::Border), border, kind.span));
            self.push(kind.span, &spot, self.text(kind.span), edits);
            self.expr(hex, &spot);
            self.sides(sides, title.settings.orientation.sides(), true, &spot);
        }
    }

    pub(super) fn markets(&mut self) {
        let origins = &self.checked.origins;
        for origin in
            origins.values.get(&Key::Market).into_iter().flatten().filter(|it| self.is_own(it)).collect::<Vec<_>>()
        {
            let Some(rows) = origins.markets.get(&origin.span) else { continue };
            for (row, cells) in rows.iter().enumerate() {
                (0..cells.len()).for_each(|column| self.market_cell(rows, row, column, origin));
            }
        }
        for (key, places) in &origins.values {
            let &Key::Cell(cell) = key else { continue };
            for origin in places.iter().filter(|it| self.is_own(it)).collect::<Vec<_>>() {
                let length = self.text(origin.span).rsplit(' ').next().map_or(0, str::len);
                self.price_and_zone(cell, Span { start: origin.span.end - length, ..origin.span }, &[], origin);
            }
        }
    }

    fn market_topic(&self, cell: Cell, aspect: &str, item: &str, origin: &Origin) -> Topic {
        let subject =
            format!("row {}, column {} of the market", usize::from(cell.row) + 1, usize::from(cell.column) + 1);
        let variants = origin.when.as_ref().map(|when| self.english.variants(when)).unwrap_or_default();
        let entry = Some((format!("row {} of the market", usize::from(cell.row) + 1), item.into()));
        Topic {
            chapter: Chapter::Market,
            subject,
            aspect: aspect.into(),
            variants,
            entry,
            marks: vec![Mark::Cell(cell)],
        }
    }

    fn market_cell(&mut self, rows: &[Vec<Span>], row: usize, column: usize, origin: &Origin) {
        let (cell, span) = (Cell { row: row as u8, column: column as u8 }, rows[row][column]);
        let sources = &self.checked.sources;
        let beside = |(down, right): (isize, isize)| {
            Some(sources.text(*rows.get(row.checked_add_signed(down)?)?.get(column.checked_add_signed(right)?)?))
        };
        let steps = [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1)];
        let neighbours: Vec<_> = steps.into_iter().filter_map(beside).collect();
        let price_value = self.values.len();
        self.price_and_zone(cell, span, &neighbours, origin);
        let lost = lost_cells(span, [beside((0, -1)), Some(self.text(span)), beside((0, 1))], &neighbours);
        if let Some(value) = self.values.get_mut(price_value) {
            value.edits.splice(2..2, lost);
        }
        if let (true, Some(last), Some(before)) =
            (column + 1 == rows[row].len(), price(self.text(span)), beside((0, -1)).and_then(price))
        {
            let likely =
                [beside((-1, 0)), beside((1, 1))].into_iter().flatten().filter_map(price).filter(|&it| it > last);
            let more = likely
                .chain([2 * last - before])
                .map(|next| Edit::adding(span, format!(" {next}"), format!("a cell of {next} after it")));
            let edits = [Edit { effect: Effect::Other("is left out".into()), ..Edit::dropping(span) }]
                .into_iter()
                .chain(more)
                .collect();
            let spot = Spot {
                topic: self.market_topic(cell, "", "no further cell", origin),
                says: "the last of its row".into(),
                is_list: false,
            };
            self.push(Span { start: span.end, ..span }, &spot, "", edits).is_unwritten = true;
        }
    }

    fn price_and_zone(&mut self, cell: Cell, span: Span, neighbours: &[&str], origin: &Origin) {
        let (price, zone) = parted(self.text(span));
        let item = format!("{price}{zone} in column {}", usize::from(cell.column) + 1);
        let spot = Spot { topic: self.market_topic(cell, "price", &item, origin), says: price.into(), is_list: false };
        let known = self.values.len();
        self.number(price, zone, span, &spot);
        let Some(value) = self.values.get_mut(known) else { return };
        let prices =
            neighbours.iter().filter_map(|it| parted(it).0.parse().ok()).filter(|it: &i64| it.to_string() != price);
        let copied: Vec<_> = value
            .number
            .iter()
            .flat_map(|number| prices.clone().map(|it| number.written_as(it, span).far(true)))
            .collect();
        value.edits.splice(2..2, copied);

        let title = &self.checked.title;
        let name = |zone: &str| match title.zones.find(zone).map(|zone| &title.zones[zone].name) {
            None => "none".into(),
            Some(name) => format!("“{}”", if name.is_empty() { zone } else { name }),
        };
        let mut zones: Vec<_> =
            neighbours.iter().map(|it| parted(it).1).chain([""]).filter(|&other| other != zone).collect();
        zones.sort_unstable();
        zones.dedup();
        let unseen = title.zones.iter().map(|(_, it)| it.id.as_str()).filter(|it| !zones.contains(it) && *it != zone);
        let other = |other: &str| Edit::replacing(span, format!("{price}{other}"), name(other));
        let edits = zones.iter().map(|it| other(it)).chain(unseen.map(|it| other(it).far(true))).collect();
        let spot = Spot { topic: self.market_topic(cell, "zone", &item, origin), says: name(zone), is_list: false };
        self.push(span, &spot, "", edits).is_unwritten = zone.is_empty();
    }
}

/// Edits that write a cell before this one, which may have been lost from its row: one like a neighbour, or else one
/// that is priced half way across a step that is longer than the next.
fn lost_cells(span: Span, [left, own, right]: [Option<&str>; 3], neighbours: &[&str]) -> Vec<Edit> {
    let (low, Some(high)) = (left.and_then(price), own.and_then(price)) else { return Vec::new() };
    let fits = |cell: &String| price(cell).is_some_and(|it| low.unwrap_or(0) < it && it < high);
    let mut cells: Vec<_> = neighbours.iter().map(|&it| it.to_owned()).filter(fits).collect();
    let is_a_long_step = |low: &i64| right.and_then(price).is_some_and(|next| high - low > next - high);
    if let Some(low) = low.filter(is_a_long_step).filter(|_| cells.is_empty()) {
        let zone = left.map_or("", |cell| parted(cell).1);
        cells.extend(Some(format!("{}{zone}", low.midpoint(high))).filter(fits));
    }
    cells.sort_by_key(|cell| (Reverse(price(cell)), cell.clone()));
    cells.dedup();
    let before = Span { end: span.start, ..span };
    cells
        .into_iter()
        .map(|cell| Edit::new(vec![(before, format!("{cell} "))], Effect::Follows(cell)).far(true))
        .collect()
}

fn price(cell: &str) -> Option<i64> {
    parted(cell).0.parse().ok()
}

/// The price and the zone of a cell as it is written.
fn parted(cell: &str) -> (&str, &str) {
    let cell = cell.trim_start_matches(['$', '£', '€', '¥']).trim_end_matches('?');
    cell.split_at(cell.find(|c: char| !c.is_ascii_digit()).unwrap_or(cell.len()))
}
