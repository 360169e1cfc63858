//! One variant of a title as a flat list of facts, each in a form that its way of being written does not reach.

use std::collections::{BTreeMap, HashMap};

use railspec_dsl::Span;
use railspec_engine::model::{Kind, Title};
use railspec_engine::{Variant, locate, step_toward};
use serde_json::Value;

use super::formulas::{Formulas, Parsed};
use super::sight::Sight;
use super::{track, variants};
use crate::compilation::Checked;
use crate::lower::{self, RowKey};

/// The aspect that a row has by being in play.
pub(super) const IN_PLAY: &str = " ";

/// The part of the title, the subject, and which aspect of it.
pub(super) type Key = (usize, String, String);
pub(super) type Facts = BTreeMap<Key, Fact>;

pub(super) struct Fact {
    /// What is compared.
    pub(super) meaning: String,
    pub(super) shown: String,
    pub(super) place: Option<Span>,
}

struct Lister<'a> {
    checked: &'a Checked,
    variant: &'a Variant,
    title: &'a Title,
    other: &'a Title,
    sight: &'a Sight<'a>,
    formulas: Formulas<'a>,
    facts: Facts,
}

/// One title, turned to one variant after another.
pub(super) struct Side<'a> {
    checked: &'a Checked,
    variant: Variant,
    title: Title,
    json: Value,
    parsed: Parsed,
}

impl<'a> Side<'a> {
    pub(super) fn new(checked: &'a Checked) -> Self {
        let variant = Variant { players: 0, options: Vec::new(), scenario: None };
        Side { checked, variant, title: Title::default(), json: Value::Null, parsed: Parsed::default() }
    }

    /// Turns to a variant, unless the title lacks it. One with the same patches as the last costs nothing.
    pub(super) fn choose(&mut self, options: &[&str], players: usize) -> Option<()> {
        let base = &self.checked.title;
        let variant = variants::variant(base, options, players)?;
        let same_patches =
            base.patches.iter().all(|patch| patch.when.holds(&variant) == patch.when.holds(&self.variant));
        if self.json.is_null() || !same_patches || variant.scenario != self.variant.scenario {
            self.title = base.with_variant(&variant);
            self.json = self.title.with_names(|| serde_json::to_value(&self.title)).unwrap_or_default();
        }
        self.variant = variant;
        Some(())
    }
}

/// The facts of one side. Most rows and settings are the same to the letter on the other, and those are left out.
pub(super) fn of<'a>(side: &'a Side, other: &'a Side, sight: &'a Sight<'a>) -> Facts {
    let Side { checked, variant, title, json, parsed } = side;
    let formulas = Formulas { parsed, players: variant.players.to_string(), scenario: scenario_of(title, variant) };
    let mut lister = Lister { checked, variant, title, other: &other.title, sight, formulas, facts: Facts::new() };
    lister.put(0, "the title", "name", format!("{:?}", title.name), Some(checked.origins.title));
    let same_scenario = scenario_of(title, variant) == scenario_of(&other.title, &other.variant);
    let settings = json["settings"].as_object().into_iter().flatten();
    let settings = settings.filter(|(name, value)| !same_scenario || other.json["settings"][name] != **value);
    lister.fields(None, "the rules", &settings.map(|(name, value)| (name, value.clone())).collect());
    for kind in title.settings.family.kinds() {
        let rows = json[kind.plural()].as_array().into_iter().flatten().zip(title.entries(kind)).enumerate();
        let theirs = other.json[kind.plural()].as_array().into_iter().flatten();
        let theirs: HashMap<_, _> = other.title.entries(kind).map(|entry| entry.id).zip(theirs).collect();
        let differs = |row: &Value, id: &str| !same_scenario || theirs.get(id) != Some(&row);
        for (index, (row, entry)) in rows.filter(|(_, (row, entry))| differs(row, entry.id)) {
            let subject = subject(kind, entry.id);
            if entry.in_play {
                let place = lister.origin(&lower::Key::Presence(kind, index));
                lister.put(part(Some((kind, index))), &subject, IN_PLAY, String::new(), place);
            } else if !lister.is_read_out_of_play(kind, entry.id) {
                continue;
            }
            lister.fields(Some((kind, index)), &subject, row);
            lister.layout(kind, index, &subject);
        }
    }
    lister.columns(&json["columns"]);
    lister.market();
    lister.edges();
    lister.facts
}

fn scenario_of(title: &Title, variant: &Variant) -> Option<String> {
    variant.scenario.map(|scenario| title.scenarios[scenario].id.clone())
}

fn subject(kind: Kind, id: &str) -> String {
    match kind {
        Kind::Train => format!("{id}-train"),
        Kind::Players => format!("{id} players"),
        _ => format!("{} {id}", kind.word()),
    }
}

fn part(row: RowKey) -> usize {
    row.map_or(0, |(kind, _)| kind as usize + 1)
}

impl Lister<'_> {
    fn put(&mut self, part: usize, subject: &str, aspect: &str, value: String, place: Option<Span>) {
        self.facts.insert((part, subject.into(), aspect.into()), Fact { meaning: value.clone(), shown: value, place });
    }

    fn origin(&self, key: &lower::Key) -> Option<Span> {
        self.checked.origins.in_variant(key, self.variant).next_back().map(|origin| origin.span)
    }

    fn fields(&mut self, row: RowKey, subject: &str, json: &Value) {
        let fields = json.as_object().into_iter().flatten();
        for (field, value) in fields.filter(|(field, _)| !["id", "in_play", "layout"].contains(&field.as_str())) {
            let written = if field == "effects" { "do" } else { field };
            let place = self.checked.origins.field(row, written, self.variant);
            let is_set = match (row, json["id"].as_str()) {
                (Some((Kind::Define, _)), Some(id)) => self.sight.defines_a_set(id),
                _ => self.sight.is_set(field),
            };
            let (meaning, shown) = (self.words(field, value, Some(is_set)), self.words(field, value, None));
            self.facts.insert((part(row), subject.into(), written.replace('_', " ")), Fact { meaning, shown, place });
        }
    }

    /// Whether a row that is out of play here is so in the other title too, while a formula can still ask about it.
    fn is_read_out_of_play(&self, kind: Kind, id: &str) -> bool {
        self.sight.mentions(id.rsplit('.').next().unwrap_or(id))
            && self.other.entries(kind).any(|entry| entry.id == id && !entry.in_play)
    }

    /// A value in words: as it is compared, as a set or not, or with `None` as it is written.
    fn words(&self, field: &str, value: &Value, as_set: Option<bool>) -> String {
        match value {
            Value::Null => "none".into(),
            Value::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
            Value::Number(number) => number.to_string(),
            Value::String(text) if text.is_empty() => "none".into(),
            Value::String(text) if ["name", "text", "designer", "area"].contains(&field) => format!("{text:?}"),
            Value::String(text) => text.clone(),
            Value::Array(items) if items.is_empty() => "none".into(),
            Value::Array(items) => {
                let mut items: Vec<_> =
                    items.iter().map(|item| self.words("", item, as_set.and(Some(false)))).collect();
                if as_set == Some(true) {
                    items.sort();
                }
                items.join(if value[0].is_array() || value[0].is_object() { ", " } else { " " })
            }
            Value::Object(fields) => match fields.get("formula").and_then(Value::as_str) {
                Some(formula) => {
                    as_set.map_or_else(|| self.formulas.shown(formula), |it| self.formulas.meaning(formula, it))
                }
                None => {
                    let named = |(name, value): (&String, _)| {
                        format!("{name} {}", self.words(name, value, as_set.map(|_| self.sight.is_set(name))))
                    };
                    format!("({})", fields.iter().map(named).collect::<Vec<_>>().join("; "))
                }
            },
        }
    }

    fn layout(&mut self, kind: Kind, index: usize, subject: &str) {
        let (title, row) = (self.title, Some((kind, index)));
        let (id, layout, compass) = match kind {
            Kind::Tile => (&title.tiles.rows()[index].id, &title.tiles.rows()[index].layout, None),
            Kind::Hex => {
                let hex = &title.hexes.rows()[index];
                (&hex.id, &hex.layout, Some(title.settings.orientation))
            }
            _ => return,
        };
        let rotation = kind == Kind::Hex || self.sight.sees_rotation_of(id);
        let stop_order = layout.stops.len() > 1 && self.sight.sees_stop_order_of(kind, id);
        let place = self.checked.origins.field(row, "layout", self.variant);
        for (aspect, value) in track::aspects(title, layout, track::Seen { compass, rotation, stop_order }) {
            self.put(part(row), subject, aspect, value, place);
        }
    }

    /// A row's value in a column of the title's own is compared as one more of its fields.
    fn columns(&mut self, columns: &Value) {
        for (column, json) in self.title.columns.iter().zip(columns.as_array().into_iter().flatten()) {
            let Some((owner, field)) = self.title.defines[column.define].id.split_once('.') else { continue };
            let Some(&kind) = Kind::ALL.iter().find(|kind| kind.word() == owner) else { continue };
            let index = column.row.value() as usize;
            let entry = self.title.entries(kind).nth(index);
            let Some(entry) = entry.filter(|it| it.in_play || self.is_read_out_of_play(kind, it.id)) else { continue };
            let is_set = self.sight.defines_a_set(&self.title.defines[column.define].id);
            let value = self.words("value", &json["value"], Some(is_set));
            if value != self.formulas.meaning(self.title.defines[column.define].value.text(), is_set) {
                let place = self.checked.origins.field(Some((kind, index)), field, self.variant);
                self.put(part(Some((kind, index))), &subject(kind, entry.id), &field.replace('_', " "), value, place);
            }
        }
    }

    fn market(&mut self) {
        for (at, cell) in self.title.cells() {
            let (row, column) = (usize::from(at.row), usize::from(at.column));
            let value = format!("{}{}", cell.price, cell.zone.map_or("", |zone| &self.title.zones[zone].id));
            let place = self.checked.origins.cell(at, self.variant);
            let part = Kind::ALL.len() + 2 + row * railspec_engine::limits::MARKET + column;
            self.put(part, &format!("market row {}, column {}", row + 1, column + 1), "", value, place);
        }
    }

    fn edges(&mut self) {
        let (title, settings) = (self.title, &self.title.settings);
        let place_of = |id: &str| locate(id, settings.orientation, settings.letters);
        for edge in title.edges.iter().filter(|edge| title.hexes[edge.hex].in_play) {
            let Some(here) = place_of(&title.hexes[edge.hex].id) else { continue };
            let there = step_toward(here, edge.side.into(), settings.orientation);
            let beyond = title.hexes.in_play().find(|(_, hex)| place_of(&hex.id) == Some(there));
            let subject = match (&title.hexes[edge.hex].id, beyond.map(|(_, hex)| &hex.id)) {
                (a, Some(b)) => format!("the edge {}/{}", a.min(b), a.max(b)),
                (hex, None) => format!("the {} edge of {hex}", settings.orientation.sides()[usize::from(edge.side)]),
            };
            let place = self.origin(&lower::Key::Edge(here.min(there), here.max(there)));
            match edge.border {
                Some(border) => self.put(usize::MAX, &subject, "", title.borders[border].id.clone(), place),
                None => drop(self.facts.remove(&(usize::MAX, subject, String::new()))),
            }
        }
    }
}
