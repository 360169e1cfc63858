//! Finds every value in a title's own files, from the origins that lowering has noted.

use std::collections::{BTreeMap, HashSet};

use railspec_dsl::{Expr, Span};
use railspec_engine::formula::Type;
use railspec_engine::model::{Condition, Kind};

use super::formulas::Spot;
use super::value::{Edit, Effect, Mark, Topic, Value};
use crate::compilation::Checked;
use crate::english::{Chapter, English, field_label, spaced};
use crate::input::syntax::text_of;
use crate::lower::{Key, Origin, RowKey, Said, Wanted, WrittenValue};
use crate::report::list;

/// How many rows that share a block are named.
const MAX_NAMED: usize = 4;

/// The kinds whose full names are copied from the box. That of a rule is the author's own caption.
const NAMED_IN_THE_BOX: [Kind; 4] = [Kind::Hex, Kind::Company, Kind::Private, Kind::Card];

/// Fields that are no part of the rules.
const PROSE: [&str; 5] = ["text", "designer", "family", "orientation", "letters"];

pub(super) struct Inventory<'a> {
    pub(super) checked: &'a Checked,
    pub(super) english: English<'a>,
    pub(super) values: Vec<Value>,
    /// Names that are tried before any other, in this order.
    pub(super) suspects: &'a [String],
}

/// One place in the text that gives a field its value, and the rows that share it.
pub(super) struct Given<'a> {
    pub(super) field: &'a str,
    pub(super) origin: &'a Origin,
    pub(super) written: &'a WrittenValue,
    pub(super) rows: Vec<RowKey>,
}

/// The values of a title, in the order of its text.
pub(super) fn values(checked: &Checked, suspects: &[String]) -> Vec<Value> {
    let english = English::new(&checked.title, &checked.origins, None);
    let mut inventory = Inventory { checked, english, values: Vec::new(), suspects };
    let given = inventory.given();
    given.iter().for_each(|given| inventory.field(given));
    inventory.row_names(&given);
    inventory.removals();
    inventory.guards();
    inventory.markets();
    inventory.borders();
    inventory.add_swaps();
    inventory.gaps(&given);
    let mut values = inventory.values;
    values.retain(|value| !value.edits.is_empty());
    values.sort_by_key(|value| (value.place.file, value.place.start));
    values
}

/// A field as a noun.
pub(super) fn aspect(kind: Option<Kind>, field: &str) -> String {
    match (kind, field) {
        (None | Some(Kind::Define), _) => String::new(),
        (Some(Kind::Variable), "value") => "first value".into(),
        (_, "when") => "condition".into(),
        (_, "do") => "effect".into(),
        (Some(Kind::Trigger), "on") => "moment".into(),
        (Some(Kind::Train), "rusts_on") => "rusting train".into(),
        (Some(Kind::Hex | Kind::Tile), "layout") => String::new(),
        (Some(Kind::Train), "obsolete_on" | "on_sale_from") => format!("“{}”", spaced(field)),
        (Some(Kind::Players | Kind::Phase | Kind::Train | Kind::Company | Kind::Private), _) => {
            field_label(kind, field)
        }
        (Some(Kind::Tile | Kind::Hex | Kind::Card), _) => field_label(kind, field),
        _ => format!("“{}”", spaced(field)),
    }
}

impl<'a> Inventory<'a> {
    pub(super) fn text(&self, span: Span) -> &'a str {
        self.checked.sources.text(span)
    }

    /// Whether something is the author's to proof-read: it is in the title itself, or in a file on disk that it builds on.
    pub(super) fn is_own(&self, origin: &Origin) -> bool {
        let is_on_disk = self.checked.sources.file(origin.span.file).bundled.is_none();
        !origin.is_library() && (is_on_disk || origin.layer() == self.checked.origins.own_layer)
    }

    /// The same for a place.
    pub(super) fn is_own_file(&self, span: Span) -> bool {
        let folder = |span: Span| self.checked.sources.file(span.file).bundled?.split('/').next();
        folder(span).is_none() || folder(span) == folder(self.checked.origins.title)
    }

    fn given(&self) -> Vec<Given<'a>> {
        let mut given: BTreeMap<(Span, &str), Given> = BTreeMap::new();
        for (key, origins) in &self.checked.origins.values {
            let Key::Field(row, field) = key else { continue };
            for origin in origins.iter().filter(|origin| self.is_own(origin)) {
                let Some(written) = &origin.written else { continue };
                let new = || Given { field, origin, written, rows: Vec::new() };
                // The hexes of an area share its stop, and each has its own sides.
                let last = written.body.iter().flatten().last().and_then(|part| part.items.last());
                let place = last.filter(|_| field == "layout").map_or(origin.span, |last| last.span);
                given.entry((place, field)).or_insert_with(new).rows.push(*row);
            }
        }
        given.values_mut().for_each(|given| given.rows.sort_unstable());
        given.into_values().collect()
    }

    pub(super) fn topic(&self, rows: &[RowKey], field: &str, when: Option<&Condition>) -> Topic {
        let title = &self.checked.title;
        let subject = |row: &RowKey| {
            row.map_or(format!("the setting “{}”", spaced(field)), |(kind, index)| {
                self.english.subject(kind, index)
            })
        };
        let mut subjects: Vec<_> = rows.iter().take(MAX_NAMED).map(subject).collect();
        subjects.extend((rows.len() > MAX_NAMED).then(|| format!("{} more", rows.len() - MAX_NAMED)));
        let chapter = match rows[0] {
            _ if when.is_some_and(|when| !crate::lower::options_in(when).is_empty()) => Chapter::Options,
            Some((kind, index)) => Chapter::of_row(title, kind, index),
            None => Chapter::of_setting(title.settings.family, field),
        };
        Topic {
            chapter,
            subject: list(&subjects, "and"),
            aspect: aspect(rows[0].map(|(kind, _)| kind), field),
            variants: when.map(|when| self.english.variants(when)).unwrap_or_default(),
            marks: rows.iter().map(|&row| Mark::Field(row, field.into())).collect(),
            entry: None,
        }
    }

    /// What a setting decides, with its name.
    pub(super) fn question(&self, setting: &str) -> String {
        let declared = self.checked.title.settings.family.fields(None).find(|field| field.name == setting);
        let sentence = declared.and_then(|field| field.doc.trim().trim_end_matches('.').split(". ").next());
        format!("{} ({setting})", spaced(&sentence.unwrap_or_default().replace('`', "")))
    }

    pub(super) fn push(&mut self, place: Span, spot: &Spot, part: &str, edits: Vec<Edit>) -> &mut Value {
        let part = Some(part.to_owned()).filter(|part| !part.is_empty() && *part != spot.says);
        let (topic, says, at) = (spot.topic.clone(), spot.says.clone(), self.values.len());
        self.values.push(Value { place, topic, says, part, number: None, is_unwritten: false, edits });
        &mut self.values[at]
    }

    fn field(&mut self, Given { field, origin, written, rows }: &Given) {
        let (row, kind) = (rows[0], rows[0].map(|(kind, _)| kind));
        let is_caption = *field == "name" && kind.is_none_or(|kind| !NAMED_IN_THE_BOX.contains(&kind));
        let is_implied = matches!(*field, "private" | "takes" | "area") && origin.keyword == origin.span;
        if is_caption || is_implied || PROSE.contains(field) {
            return;
        }
        let (topic, wanted) = (self.topic(rows, field, origin.when.as_ref()), Wanted::by(kind, field));
        let says = self.english.field(row, field, written).plain();
        let entry = match (kind, *field) {
            (Some(Kind::Tile), "count") => Some(("the box".into(), format!("{says} of {}", topic.subject))),
            (Some(Kind::Hex), "name") => Some((topic.subject.clone(), "its name".into())),
            (None, _) => Some((self.question(field), says.clone())),
            _ => None,
        };
        let spot = Spot { topic: Topic { entry, ..topic }, says, is_list: wanted.is_list };
        let first = self.values.len();
        match &written.body {
            Some(parts) if *field == "layout" => return self.layout(parts, kind == Some(Kind::Hex), &spot),
            Some(body) => return self.effects(body, &spot),
            None if wanted.is_text => self.label_or_name(field, written, &spot),
            None if written.items.is_empty() => {
                let denied = Edit { effect: Effect::Becomes("no".into()), ..Edit::adding(origin.span, " no", "") };
                self.push(origin.span, &spot, "", vec![denied]);
            }
            None if *field == "barrier" => self.banks(&written.items, &spot),
            None => self.items(&written.items, &spot),
        }
        let Some(whole) = self.whole_field(origin, written) else { return };
        if let Some(value) = self.values.get_mut(first) {
            let words = if value.part.is_some() {
                Effect::Other(format!("({}) is left out", spot.says))
            } else {
                Effect::Dropped
            };
            value.edits.push(Edit { effect: words, ..Edit::dropping(whole) });
        }
    }

    /// What goes if a field is left out: its cell or its statement.
    fn whole_field(&self, origin: &Origin, written: &WrittenValue) -> Option<Span> {
        let is_named = origin.keyword.file == origin.span.file && origin.keyword.end <= origin.span.start;
        match written.cell {
            None if is_named => Some(origin.keyword.to(origin.span)),
            None if written.items.iter().any(|item| item.word().is_some_and(|it| it.starts_with(char::is_numeric))) => {
                None
            }
            _ => Some(origin.span),
        }
    }

    fn label_or_name(&mut self, field: &str, written: &WrittenValue, spot: &Spot) {
        let text = written.items.first().and_then(|item| text_of(item).or(item.word())).unwrap_or(&spot.says);
        let edits = match field {
            "color" => vec![Edit::replacing(written.span, "#808080", "another colour")],
            "label" => {
                let title = &self.checked.title;
                let labels =
                    title.hexes.iter().map(|(_, it)| &it.label).chain(title.tiles.iter().map(|(_, it)| &it.label));
                let mut labels: Vec<_> = labels.filter(|label| !label.is_empty() && *label != text).collect();
                labels.sort();
                labels.dedup();
                labels.into_iter().map(|it| Edit::replacing(written.span, railspec_dsl::quote(it), it)).collect()
            }
            _ => vec![Edit::replacing(written.span, railspec_dsl::quote(&format!("{text}e")), "spelt otherwise")],
        };
        self.push(written.span, spot, "", edits);
    }

    /// The names at the head of a block, where they choose among rows: the hexes of a terrain, the tiles of the box.
    fn row_names(&mut self, given: &[Given]) {
        let mut seen = HashSet::new();
        for Given { field, origin, rows, written } in given
            .iter()
            .filter(|it| it.written.cell.is_none() && !PROSE.contains(&it.field) && it.field != "recorded_as")
        {
            for &(kind, index) in rows.iter().flatten() {
                let origins = &self.checked.origins.values[&Key::Field(Some((kind, index)), (*field).into())];
                let Some(name) = origins.iter().find(|it| it.span == origin.span).map(|it| it.row_name) else {
                    continue;
                };
                let declared = self.checked.origins.values.get(&Key::Presence(kind, index)).and_then(|it| it.first());
                let declares = declared.is_some_and(|it| it.span == name) && !matches!(kind, Kind::Hex | Kind::Tile);
                let is_written = self.text(name) == self.english.id(kind, index) && self.is_own_file(name);
                if declares
                    || !is_written
                    || matches!(kind, Kind::Define | Kind::Variable | Kind::Procedure)
                    || !seen.insert(name)
                {
                    continue;
                }
                let says = self.english.field(Some((kind, index)), field, written).plain();
                let mut topic = self.topic(&[Some((kind, index))], field, origin.when.as_ref());
                let says = if topic.aspect.is_empty() {
                    says
                } else {
                    format!("{}: {says}", std::mem::take(&mut topic.aspect))
                };
                topic.entry = match (kind, *field) {
                    (Kind::Hex, _) => Some((topic.subject.clone(), "its place".into())),
                    (Kind::Tile, "count") => Some(("the box".into(), format!("the number of {}", topic.subject))),
                    _ => None,
                };
                let spot = Spot { topic, says: format!("it is one that has {says}"), is_list: false };
                let mut edits = match kind {
                    Kind::Hex if declared.is_some_and(|it| it.span == name) => self.other_hexes(index, name),
                    Kind::Tile if *field == "count" => self.other_tiles(name),
                    _ => self.other_names(Type::Row(kind), index as i64, name),
                };
                let stays_on_the_map =
                    (kind == Kind::Hex).then(|| self.appended(&format!("hex {} {{}}", self.text(name))));
                let dropped = [(name, String::new())].into_iter().chain(stays_on_the_map).collect();
                edits.extend((rows.len() > 1).then(|| Edit::new(dropped, Effect::Other(format!("is without {says}")))));
                for edit in &mut edits {
                    if let Effect::Becomes(other) = &edit.effect {
                        edit.effect = Effect::Other(format!("here is meant to be {other}"));
                    }
                }
                self.push(name, &spot, "", edits).part = Some(self.text(name).into());
            }
        }
    }

    /// The names in each `remove`.
    fn removals(&mut self) {
        for (key, origins) in &self.checked.origins.values {
            let &Key::Presence(kind, index) = key else { continue };
            for origin in origins.iter().filter(|it| it.value == Said::Removed) {
                if self.is_own(origin) && self.text(origin.span) == self.english.id(kind, index) {
                    let topic = self.topic(&[Some((kind, index))], "", origin.when.as_ref());
                    let spot = Spot {
                        topic: Topic { aspect: String::new(), ..topic },
                        says: "left out".into(),
                        is_list: false,
                    };
                    let others = self.other_names(Type::Row(kind), index as i64, origin.span).into_iter();
                    let instead = |edit: Edit| match &edit.effect {
                        Effect::Becomes(other) => {
                            Edit { effect: Effect::Other(format!("stays, and {other} is left out")), ..edit }
                        }
                        _ => edit,
                    };
                    let kept = Edit { effect: Effect::Other("is not left out".into()), ..Edit::dropping(origin.span) };
                    self.push(origin.span, &spot, "", others.map(instead).chain([kept]).collect());
                }
            }
        }
    }

    /// The conditions of the `when`s that change a title for some games.
    fn guards(&mut self) {
        let guards = self.checked.origins.guards.iter().filter(|test| self.is_own_file(test.span));
        for test in guards.filter(|test| !matches!(test.kind, railspec_dsl::ExprKind::Call(..))).collect::<Vec<&Expr>>()
        {
            let (subject, variants, marks) = ("the condition for some changes".into(), String::new(), Vec::new());
            let topic = Topic { chapter: Chapter::SetUp, subject, aspect: String::new(), variants, marks, entry: None };
            let says = spaced(self.text(test.span)).replace("player count", "the number of players");
            self.items(std::slice::from_ref(test), &Spot { topic, says, is_list: false });
        }
    }

    /// Lets each whole value change places with the next different one of its column, as when two rows are confused.
    fn add_swaps(&mut self) {
        let column = |value: &Value| match value.topic.marks.first() {
            Some(Mark::Field(Some((kind, _)), field)) if value.part.is_none() => {
                Some((*kind, field.clone(), value.topic.variants.clone()))
            }
            _ => None,
        };
        let mut columns: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for (place, value) in self.values.iter().enumerate() {
            column(value).into_iter().for_each(|column| columns.entry(column).or_default().push(place));
        }
        for ((kind, field, _), mut members) in columns {
            members.sort_by_key(|&member| self.values[member].place);
            members.retain(|_| field != "layout" && !matches!(kind, Kind::Define | Kind::Variable));
            for (at, &member) in members.iter().enumerate() {
                let (own, text) = (self.values[member].place, self.text(self.values[member].place));
                let differs = |other: &&usize| self.text(self.values[**other].place) != text;
                let (later, earlier) =
                    (members[at..].iter().filter(differs), members[..at].iter().rev().filter(differs));
                let is_number = self.values[member].number.is_some();
                let partners =
                    later.take(if is_number { 1 } else { 12 }).enumerate().chain(earlier.take(1).enumerate());
                let swap = |(rank, &other): (usize, &usize)| {
                    let other = &self.values[other];
                    let changes = vec![(own, self.text(other.place).into()), (other.place, text.into())];
                    Edit::new(changes, Effect::Swaps(format!("that of {}", other.topic.subject))).far(rank > 0)
                };
                let swaps: Vec<_> = partners.map(swap).collect();
                let edits = &mut self.values[member].edits;
                let place = if is_number { edits.len().min(4) } else { 0 };
                edits.splice(place..place, swaps);
            }
        }
    }

    /// A change that writes a statement at the end of the file that has the `title`.
    pub(super) fn appended(&self, statement: &str) -> (Span, String) {
        let file = self.checked.origins.title.file;
        let end = self.checked.sources.file(file).text.len();
        (Span { file, start: end, end }, format!("\n\n{statement}\n"))
    }
}
