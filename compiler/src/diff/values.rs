//! Every value that a title gives to anything, in any of its variants.

use std::collections::BTreeMap;

use railspec_engine::model::{Column, Edge, Edit, Kind, Title};
use railspec_engine::{locate, step_toward};
use serde::Serialize;
use serde_json::Value;

use crate::compilation::Checked;
use crate::lower::Key;

/// A row by its kind and id, which two titles have in common where their indices differ.
pub(super) type RowName = (Kind, String);

/// Something that has one value in each variant.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Setting(String),
    /// Whether a row is in play.
    Presence(RowName),
    Field(RowName, String),
    /// A row's value in the column of a `define`.
    Column(RowName, String),
    Market,
    Cell(u8, u8),
    /// The edge between two places of the grid, the lesser first.
    Edge([(i32, i32); 2]),
}

/// A value as it is in `title.json`.
pub(super) struct Given {
    /// The place of its patch among the title's, unless it is of the base game.
    pub(super) patch: Option<usize>,
    pub(super) value: Value,
}

pub(super) struct Values<'a> {
    pub(super) title: &'a Title,
    /// Those of each target are in the order in which they apply.
    pub(super) given: BTreeMap<Target, Vec<Given>>,
}

impl<'a> Values<'a> {
    pub(super) fn of(checked: &'a Checked) -> Self {
        let title = &checked.title;
        let mut values = Values { title, given: BTreeMap::new() };
        title.with_names(|| {
            values.add_base_game(checked);
            for (place, patch) in title.patches.iter().enumerate() {
                for (target, value) in patch.edits.iter().filter_map(|edit| change(title, edit)) {
                    values.add(target, Some(place), value);
                }
            }
        });
        values
    }

    fn add(&mut self, target: Target, patch: Option<usize>, value: Value) {
        self.given.entry(target).or_default().push(Given { patch, value });
    }

    fn add_base_game(&mut self, checked: &Checked) {
        let (title, mut whole) = (self.title, json(self.title));
        for (setting, value) in fields(whole["settings"].take()) {
            self.add(Target::Setting(setting), None, value);
        }
        for kind in title.settings.family.kinds() {
            // A row that only a variant declares is blank here.
            let is_declared = |index| {
                let origins = checked.origins.values.get(&Key::Presence(kind, index));
                origins.is_some_and(|origins| origins.iter().any(|origin| origin.when.is_none()))
            };
            for (index, entry) in
                title.entries(kind).enumerate().filter(|(index, it)| it.in_play || is_declared(*index))
            {
                let row = (kind, entry.id.to_owned());
                self.add(Target::Presence(row.clone()), None, entry.in_play.into());
                for (field, value) in fields(whole[kind.plural()][index].take()) {
                    self.add(Target::Field(row.clone(), field), None, value);
                }
            }
        }
        self.add(Target::Market, None, whole["market"].take());
        let columns = title.columns.iter().filter_map(|column| in_column(title, column));
        for (target, value) in columns.chain(title.edges.iter().filter_map(|edge| on_edge(title, edge))) {
            self.add(target, None, value);
        }
    }

    pub(super) fn all(&self, target: &Target) -> impl Iterator<Item = &Value> + use<'_> {
        self.given.get(target).into_iter().flatten().map(|given| &given.value)
    }

    pub(super) fn setting(&self, name: &str) -> impl Iterator<Item = &Value> + use<'_> {
        self.all(&Target::Setting(name.into()))
    }

    pub(super) fn field(&self, kind: Kind, id: &str, field: &str) -> impl Iterator<Item = &Value> + use<'_> {
        self.all(&Target::Field((kind, id.into()), field.into()))
    }

    /// The ids of the rows that some variant has, in order.
    pub(super) fn rows(&self, kind: Kind) -> impl Iterator<Item = &'a str> {
        let is_ever_in_play = move |id: &&str| self.all(&Target::Presence((kind, (*id).into()))).any(|it| it == true);
        self.title.entries(kind).map(|entry| entry.id).filter(is_ever_in_play)
    }

    /// The values of one field in all those rows.
    pub(super) fn column(&self, kind: Kind, field: &str) -> impl Iterator<Item = &Value> {
        self.rows(kind).flat_map(move |id| self.field(kind, id, field))
    }
}

/// A name or a number as a title writes it, or the text of a formula.
pub(super) fn text(value: &Value) -> String {
    value.as_str().or(value["formula"].as_str()).map_or_else(|| value.to_string(), String::from)
}

/// The members of a list, or else the one value.
pub(super) fn members(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).unwrap_or_default()
}

fn fields(object: Value) -> impl Iterator<Item = (String, Value)> {
    if let Value::Object(fields) = object { fields } else { Default::default() }.into_iter()
}

/// What an edit changes, and to what.
fn change(title: &Title, edit: &Edit) -> Option<(Target, Value)> {
    // An edit is written `{"add": {"train": "2"}}`, `{"setting": {"bank": 5}}` or `{"train": ["2", {"cost": 80}]}`.
    let (_, mut content) = fields(json(edit)).next()?;
    match edit {
        Edit::Setting(_) => fields(content).next().map(|(setting, value)| (Target::Setting(setting), value)),
        Edit::Add(_) | Edit::Remove(_) => {
            let (_, id) = fields(content).next()?;
            Some((Target::Presence((edit.kind()?, text(&id))), matches!(edit, Edit::Add(_)).into()))
        }
        Edit::Market(_) => Some((Target::Market, content)),
        Edit::Cell(at, cell) => Some((Target::Cell(at.row, at.column), json(cell))),
        Edit::Edge(edge) => on_edge(title, edge),
        Edit::Column(column) => in_column(title, column),
        _ => {
            let (field, value) = fields(content[1].take()).next()?;
            Some((Target::Field((edit.kind()?, text(&content[0])), field), value))
        }
    }
}

fn in_column(title: &Title, column: &Column) -> Option<(Target, Value)> {
    let (owner, id) = fields(json(&column.row)).next()?;
    let kind = *Kind::ALL.iter().find(|kind| kind.word() == owner)?;
    Some((Target::Column((kind, text(&id)), title.defines[column.define].id.clone()), json(&column.value)))
}

fn on_edge(title: &Title, edge: &Edge) -> Option<(Target, Value)> {
    let here = locate(&title.hexes[edge.hex].id, title.settings.orientation, title.settings.letters)?;
    let there = step_toward(here, edge.side.into(), title.settings.orientation);
    Some((Target::Edge([here.min(there), here.max(there)]), json(&edge.border)))
}
