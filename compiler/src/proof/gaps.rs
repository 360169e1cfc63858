//! What a title says by saying nothing: the defaults that it relies on, blank cells, and what a hex does not have.

use std::collections::BTreeSet;

use railspec_dsl::Span;
use railspec_engine::Family;
use railspec_engine::formula::{NONE, Type};
use railspec_engine::model::{Color, Field, Id, Kind};

use super::formulas::Spot;
use super::inventory::{Given, Inventory};
use super::value::{Edit, Effect, Topic};
use crate::english::{is_for_site, side};
use crate::input::syntax::{show_all, span_of};
use crate::lower::{Key, Origin, RowKey, Wanted, WrittenValue};

/// Fields that a rule book often gives, even if no row of this title does.
const OFTEN_GIVEN: [(Kind, &str); 4] =
    [(Kind::Train, "rusts_on"), (Kind::Private, "blocks"), (Kind::Action, "once"), (Kind::Action, "extra")];

/// The kinds in which a row is likely to have the fields that its fellows have.
const TABLES: [Kind; 6] = [Kind::Train, Kind::Phase, Kind::Company, Kind::Private, Kind::Card, Kind::Zone];

/// Fields of which all rows take one default, unless they say otherwise.
const SHARED_DEFAULTS: [(Kind, &str); 2] = [(Kind::Private, "min_price"), (Kind::Private, "max_price")];

/// The rows of the libraries that a rule book has its own say about.
const BORROWED: [(Kind, &str); 4] =
    [(Kind::Define, "value"), (Kind::Dividend, "moves"), (Kind::Ending, "ends_after"), (Kind::Size, "shares")];

/// How many of the values that other rows have are tried in a blank.
const MAX_FELLOWS: usize = 3;

impl<'a> Inventory<'a> {
    pub(super) fn gaps(&mut self, given: &[Given]) {
        let family = self.checked.title.settings.family;
        let english = self.english;
        for field in family.fields(None).filter(|field| !is_for_site(field) && english.has_use_for(field.name)) {
            self.borrowed(&[None], field);
        }
        let declared = |(kind, name): (Kind, &str)| {
            family.fields(Some(kind)).find(|it| it.name == name && family.has(kind.section())).map(|it| (kind, it))
        };
        for (kind, field) in SHARED_DEFAULTS.into_iter().filter_map(declared) {
            let rows: Vec<_> = self.base_rows(kind).filter(|&row| self.in_base(row, field.name).is_none()).collect();
            self.borrowed(&rows, field);
        }
        for (kind, field) in BORROWED.into_iter().filter_map(declared) {
            self.base_rows(kind).for_each(|row| self.borrowed(&[row], field));
        }
        let in_tables =
            given.iter().filter_map(|it| Some((it.rows[0]?.0, it.field))).filter(|it| TABLES.contains(&it.0));
        let columns: BTreeSet<_> = in_tables.chain(OFTEN_GIVEN).filter(|it| !SHARED_DEFAULTS.contains(it)).collect();
        for (kind, name) in columns.into_iter().filter(|(kind, _)| family.has(kind.section())) {
            self.blanks(kind, name, given);
        }
        if family == Family::Eighteen {
            self.base_rows(Kind::Hex).flatten().for_each(|(_, hex)| self.bare_hex(hex, given));
        }
    }

    fn base_rows(&self, kind: Kind) -> impl Iterator<Item = RowKey> + use<'a> {
        let rows = self.checked.title.entries(kind).enumerate().filter(|(_, entry)| entry.in_play);
        rows.map(move |(index, _)| Some((kind, index)))
    }

    fn in_base(&self, row: RowKey, field: &str) -> Option<&'a Origin> {
        self.checked.origins.values.get(&Key::Field(row, field.into()))?.iter().rfind(|origin| origin.when.is_none())
    }

    /// Where the author declares a row.
    fn own_declaration(&self, row: RowKey) -> Option<Span> {
        let (kind, index) = row?;
        let origin = self.checked.origins.values.get(&Key::Presence(kind, index))?.first()?;
        self.is_own(origin).then_some(origin.span)
    }

    /// The statement that gives a field to some rows.
    fn statement(&self, rows: &[RowKey], field: &str, value: &str) -> (Span, String) {
        let ids: Vec<_> = rows.iter().flatten().map(|&(kind, index)| self.english.id(kind, index)).collect();
        self.appended(&match rows[0] {
            None => format!("rules {{ {field} {value} }}"),
            Some((Kind::Define, _)) => format!("define {} {value}", ids[0]),
            Some((kind, _)) => format!("{} {} {{ {field} {value} }}", kind.word(), ids.join(" ")),
        })
    }

    /// A value that comes from a default or from a library. Each edit is a statement that gives the title another.
    fn borrowed(&mut self, rows: &[RowKey], field: &Field) {
        let Some(&row) = rows.first() else { return };
        let is_from_a_library = |origin: &&Origin| {
            let path = self.checked.sources.file(origin.span.file).bundled.unwrap_or_default();
            [railspec_titles::LIBRARY, railspec_titles::MECHANISMS].iter().any(|folder| path.starts_with(folder))
        };
        let written = match self.in_base(row, field.name) {
            Some(origin) => Some(origin).filter(is_from_a_library).and_then(|origin| origin.written.as_ref()),
            None => field.default.and_then(|text| self.checked.origins.defaults.get(text)),
        };
        let is_figure = |it: &&WrittenValue| matches!(it.items.as_slice(), [only] if only.children().is_empty());
        let written = written.filter(|it| is_figure(it) || !matches!(row, Some((Kind::Define, _))));
        let Some((written, whole)) = written.and_then(|it| Some((it, span_of(&it.items)?))) else { return };
        let wanted = Wanted::by(row.map(|(kind, _)| kind), field.name);
        let says = self.english.field(row, field.name, written).plain();
        let entry = row.is_none().then(|| (self.question(field.name), format!("{says} (by default)")));
        let spot = Spot { topic: Topic { entry, ..self.topic(rows, field.name, None) }, says, is_list: wanted.is_list };
        let known = self.values.len();
        self.items(&written.items, &spot);
        let mut edits = Vec::new();
        for value in self.values.split_off(known) {
            let restated = |edit: &Edit| {
                let mut text = self.text(whole).to_owned();
                let (span, new) = edit.changes.first()?;
                text.replace_range(span.start.checked_sub(whole.start)?..span.end - whole.start, new);
                let effect = match (&value.part, &edit.effect) {
                    (None, Effect::Becomes(new)) if !matches!(wanted.ty, Some(Type::Keyword(_))) => new.clone(),
                    _ => format!("`{text}`"),
                };
                let way = edit.way.filter(|_| value.part.is_none());
                let changes = vec![self.statement(rows, field.name, &text)];
                Some(Edit { changes, effect: Effect::Becomes(effect), way, is_far: edit.is_far })
            };
            edits.extend(value.edits.iter().filter_map(restated));
        }
        let is_formula = wanted.ty == Some(Type::Flag) && !is_figure(&written);
        let answer = |word: &str| Edit::new(vec![self.statement(rows, field.name, word)], Effect::Becomes(word.into()));
        edits.splice(0..0, ["yes", "no"].into_iter().filter(|_| is_formula).map(answer));
        edits.sort_by_key(|edit| edit.is_far);
        let value = self.push(self.checked.origins.title, &spot, "", edits);
        (value.says, value.is_unwritten) = (format!("{} (by default)", spot.says), true);
    }

    /// The rows that do not give a field, which their fellows give or rule books often do.
    fn blanks(&mut self, kind: Kind, field: &str, given: &[Given]) {
        let declared = self.checked.title.settings.family.fields(Some(kind)).find(|it| it.name == field);
        let wanted = Wanted::by(Some(kind), field);
        if wanted.is_text || wanted.is_effects || declared.is_some_and(|it| is_for_site(it) || it.default.is_none()) {
            return;
        }
        let fellows = given.iter().filter(|it| it.field == field && it.rows[0].is_some_and(|row| row.0 == kind));
        let fellows =
            fellows.map(|it| (show_all(&it.written.items), self.english.field(it.rows[0], field, it.written).plain()));
        let mut texts: Vec<_> =
            fellows.collect::<BTreeSet<_>>().into_iter().take(MAX_FELLOWS).map(|it| (it, false)).collect();
        match wanted.ty {
            Some(Type::Flag) => texts.extend(["yes", "no"].map(|it| ((it.into(), it.into()), false))),
            Some(ty @ Type::Row(_)) => {
                let named = |edit: Edit| match edit.effect {
                    Effect::Becomes(words) => Some(((edit.changes[0].1.clone(), words), edit.is_far)),
                    _ => None,
                };
                texts.extend(self.other_names(ty, NONE, Span::default()).into_iter().filter_map(named));
            }
            _ => {}
        }
        let default = declared.and_then(|it| it.default).unwrap_or_default();
        texts.retain(|((text, _), _)| text != default && (!text.is_empty() || wanted.ty != Some(Type::Flag)));
        for row in self.base_rows(kind).filter(|&row| self.in_base(row, field).is_none()).collect::<Vec<_>>() {
            let Some(place) = self.own_declaration(row) else { continue };
            let filled = |((text, words), is_far): &((String, String), bool)| {
                Edit::new(vec![self.statement(&[row], field, text)], Effect::Becomes(words.clone())).far(*is_far)
            };
            let says =
                declared.and_then(|it| self.english.value_of(row, it)).map_or("the usual".into(), |it| it.plain());
            let spot = Spot { topic: self.topic(&[row], field, None), says, is_list: false };
            self.push(place, &spot, "", texts.iter().map(filled).collect()).is_unwritten = true;
        }
    }

    /// A hex may have lost its terrain, a town, a city, its label or a border.
    fn bare_hex(&mut self, index: usize, given: &[Given]) {
        let (title, row) = (&self.checked.title, Some((Kind::Hex, index)));
        let (hex, Some(place)) = (&title.hexes.rows()[index], self.own_declaration(row)) else { return };
        let elsewhere = |field: &str| {
            let others =
                given.iter().filter(|it| it.field == field && it.rows[0].is_some_and(|row| row.0 == Kind::Hex));
            let others =
                others.map(|it| (show_all(&it.written.items), self.english.field(row, field, it.written).plain()));
            let is_open = self.in_base(row, field).is_none() && matches!(hex.color, Color::White | Color::Yellow);
            others.filter(|_| is_open).collect::<BTreeSet<_>>()
        };
        let with = |text: String, words: String| {
            Edit::new(vec![self.appended(&format!("hex {} {{ {text} }}", hex.id))], Effect::Gains(words))
        };
        let terrains = elsewhere("terrain").into_iter().map(|(text, words)| with(format!("terrain {text}"), words));
        let is_blank = hex.color == Color::White && self.in_base(row, "layout").is_none();
        let stops =
            [("town", "a town"), ("city", "a city"), ("town; town", "two towns")].into_iter().filter(|_| is_blank);
        let labels = elsewhere("label").into_iter().filter(|_| !hex.layout.stops.is_empty());
        let kinds: BTreeSet<_> = title.edges.iter().filter_map(|edge| edge.border.map(Id::index)).collect();
        let border = |(kind, name): (usize, &str)| {
            let id = self.english.id(Kind::Border, kind);
            let words = format!("a border ({id}) at {}", side(name));
            Edit::new(vec![self.appended(&format!("map {{ {id} {} {name} }}", hex.id))], Effect::Gains(words))
        };
        let borders = kinds.into_iter().flat_map(|kind| title.settings.orientation.sides().map(|name| (kind, name)));
        let edits = (terrains.chain(stops.map(|(text, words)| with(text.into(), words.into()))))
            .chain(labels.map(|(text, words)| with(format!("label {text}"), format!("the label {words}"))))
            .chain(borders.map(border))
            .collect();
        let topic = Topic { aspect: String::new(), ..self.topic(&[row], "layout", None) };
        let says = "no further terrain, stop, label or border".into();
        self.push(place, &Spot { topic, says, is_list: false }, "", edits).is_unwritten = true;
    }
}
