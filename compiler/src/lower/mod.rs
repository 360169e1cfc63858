//! From syntax trees to a [`Title`].
//!
//! Statements are gathered into a flat draft, every name is given its index, and then each entry of the draft becomes
//! typed edits. The base game is the edits that have no condition, applied to a blank title; the rest are its patches.

mod board;
mod catalogues;
mod conditions;
mod draft;
mod fields;
mod files;
mod gather;
mod layout;
mod libraries;
mod map;
mod names;
mod notes;
mod origins;
mod own_words;
mod pasted;
mod patterns;
mod provided;
mod ranges;
mod reader;
mod reserved;
mod side_marks;
mod standard;
mod tables;
pub(crate) mod typing;
mod waivers;
mod wanted;

use std::collections::BTreeSet;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use railspec_dsl::{Span, Statement};
use railspec_engine::model::{Color, Condition, Edit, Id, Kind, Patch, Row, Title};

pub(crate) use crate::report::RowKey;
pub(crate) use conditions::options_in;
pub(crate) use draft::WrittenValue;
use draft::{Draft, Entry, Form, Standing};
pub(crate) use gather::kind_named;
pub(crate) use map::LAYOUT_WORDS;
pub(crate) use names::Names;
pub(crate) use origins::{Key, Origin, Origins, Said, Sense};
pub(crate) use standard::{StandardTile, is_standard_tile};
pub(crate) use waivers::{LESSON as WAIVER_LESSON, Waiver};
pub(crate) use wanted::Wanted;

use crate::formula::Tree;
use crate::input::source::{Sources, TitleSource};
use crate::input::syntax::{Name, show_all};
use crate::lower::typing::Work;
use crate::report::{Code, Diagnostic};

/// The version of `title.json` that this compiler writes.
const FORMAT: u32 = 1;

/// A title while it is being lowered, with everything that has been learnt about it.
#[derive(Default)]
pub(crate) struct Lowering {
    pub(crate) sources: Sources,
    /// Edits to make in the files as they are read, by the numbers that they get.
    pub(crate) changes: Vec<(Span, String)>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) title: Title,
    pub(crate) names: Names,
    pub(crate) origins: Origins,
    /// Every formula that is not a constant, by its serial number.
    pub(crate) formulas: Vec<Arc<Tree>>,
    pub(crate) work: Work,
    /// What each word that has been typed means, until the origins take them over.
    senses: Vec<(Span, Sense)>,
    /// The marks of the values that no source gives.
    pub(crate) assumed: BTreeSet<Span>,
    pub(crate) waivers: Vec<Waiver>,
    /// What the library has under the number of each tile that the title spells out, by the tile's index.
    pub(crate) standard_tiles: HashMap<usize, StandardTile>,
    /// How many expressions are being typed inside one another, those of waiting `define`s included.
    pub(crate) nesting: usize,
    /// The condition of each guard, or `None` if it had an error.
    conditions: Vec<Option<Condition>>,
    /// What each row's fields give to its other formulas.
    provided: HashMap<(Kind, usize), provided::ByGuard>,
    pub(crate) notes: notes::Notebook,
    pub(crate) mentions: BTreeSet<(Kind, usize)>,
    /// The value from which each `define` and `state` takes its type, their types so far, and those being worked out.
    own_values: HashMap<(Kind, usize), WrittenValue>,
    signatures: HashMap<(Kind, usize), Option<own_words::Signature>>,
    waiting: Vec<(Kind, usize)>,
    /// Every value that a library, a title or an option gives to each `define`, by its index.
    define_values: HashMap<usize, Vec<WrittenValue>>,
}

/// One thing to lower, in its place. A default has no origin, and so is never a duplicate.
struct Task {
    place: Standing,
    entry: Entry,
    is_default: bool,
}

impl Lowering {
    /// Lowers as much of a title as can be understood. Gives its examples, unless there is no title to check.
    pub(crate) fn run(&mut self, source: &TitleSource) -> Option<Vec<Statement>> {
        let draft = self.draft(source)?;
        self.title.format = FORMAT;
        self.title.name = draft.name.as_ref().map(|name| name.text.clone()).unwrap_or_default();
        self.collect_names(&draft);
        for guard in &draft.guards {
            let own = guard.test.as_ref().and_then(|test| self.condition(test));
            let outer = guard.outer.guard.map(|outer| self.conditions[outer].clone());
            self.conditions.push(outer.map_or(own.clone(), |outer| Some(Condition::All(vec![outer?, own?]))));
        }
        let mut patches = vec![Vec::new(); draft.guards.len()];
        for task in self.tasks(&draft) {
            if self.is_swamped() {
                return None;
            }
            for edit in self.lower(&task).unwrap_or_default() {
                match task.place.guard {
                    Some(guard) => patches[guard].push(edit),
                    None => self.title.apply(&edit),
                }
            }
            self.keep_written(task);
        }
        self.origins.guards = draft.guards.into_iter().filter_map(|guard| guard.test).collect();
        self.origins.senses = std::mem::take(&mut self.senses);
        self.origins.senses.sort_by_key(|&(span, _)| span);
        self.title.notes = self.finish_notes();
        let patches = self.conditions.iter().zip(patches).filter(|(_, edits)| !edits.is_empty());
        self.title.patches = patches.filter_map(|(when, edits)| Some(Patch { when: when.clone()?, edits })).collect();
        self.title.patches.sort_by_key(|patch| conditions::precedence(&patch.when));
        for origins in self.origins.values.values_mut() {
            origins.sort_by_key(|origin| origin.when.as_ref().map(conditions::precedence));
        }
        for kind in
            self.names.required().iter().copied().filter(|&kind| self.names.is_missing(kind)).collect::<Vec<_>>()
        {
            self.missing_section::<()>(kind);
        }
        self.judge_work().then_some(draft.examples)
    }

    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        if !self.is_swamped() {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Whether there are so many errors that looking for more would only take time.
    pub(crate) fn is_swamped(&self) -> bool {
        self.diagnostics.len() >= crate::limits::SWAMPED
    }

    /// Takes a stretch of a table as plain text, in which a `?` marks nothing.
    fn unmark(&mut self, text: Span) {
        let at = |start| Span { file: text.file, start, end: 0 };
        self.assumed.extract_if(at(text.start)..at(text.end), |_| true).for_each(drop);
    }

    pub(crate) fn missing_section<T>(&mut self, kind: Kind) -> Option<T> {
        if self.names.is_doubted(kind) {
            return None;
        }
        let help = match kind {
            Kind::Hex => "add `map pointy { … }` or `map flat { … }`".into(),
            Kind::Tile => "list them with their counts, as in `tiles (7: 4, 8: 8, 9: 7)`".into(),
            _ => {
                let required = self.names.family.fields(Some(kind)).filter(|it| it.default.is_none()).map(|it| it.name);
                format!(
                    "add a `{}` table with the columns | id | {} |",
                    kind.plural(),
                    required.collect::<Vec<_>>().join(" | ")
                )
            }
        };
        self.report(Diagnostic::new(
            Code::MissingSection,
            self.origins.title,
            format!("this title has no {}", kind.plural()),
            help,
        ));
        None
    }

    /// The rounds that formulas name and the one that is played first, or the procedures that effects call. While
    /// there are errors that may not be all, so every row is given.
    pub(crate) fn mentioned(&self, kind: Kind) -> Vec<usize> {
        if !self.diagnostics.is_empty() {
            return (0..self.names.count(kind)).collect();
        }
        let first = self.title.rounds.in_play().next().map(|(id, _)| (Kind::Round, id.index()));
        self.mentions.iter().copied().chain(first).filter(|row| row.0 == kind).map(|row| row.1).collect()
    }

    pub(crate) fn color_order(&self) -> Vec<Color> {
        self.title.settings.colors.clone()
    }

    fn row_key(&self, row: &Option<(Kind, Name)>) -> Option<RowKey> {
        row.as_ref().map_or(Some(None), |(kind, name)| Some(Some((*kind, self.names.find(*kind, &name.text)?))))
    }

    /// The entries of the draft with the defaults that they leave open, in the order in which they are lowered.
    fn tasks(&mut self, draft: &Draft) -> Vec<Task> {
        let mut in_base = HashSet::default();
        for (place, entry) in &draft.entries {
            let Entry::Set { row, field, value } = entry else { continue };
            let Some(row) = self.row_key(row) else { continue };
            in_base.extend(place.guard.is_none().then_some((row, field.text.as_str())));
            if let Some((Kind::Define, index)) = row.filter(|_| field.text == "value" && !value.broken) {
                self.define_values.entry(index).or_default().push(value.clone());
            }
            if let Some(word @ (Kind::Define | Kind::Variable, _)) = row.filter(|_| field.text == "value")
                && (place.guard.is_none() || !self.own_values.contains_key(&word))
            {
                self.own_values.insert(word, value.clone());
            }
        }
        let rows =
            Kind::ALL.iter().flat_map(|&kind| self.names.all(kind).iter().map(move |name| Some((kind, name.clone()))));
        let mut tasks = Vec::new();
        for row in rows.chain([None]).collect::<Vec<_>>() {
            let key = self.row_key(&row).unwrap_or_default();
            self.add_defaults(&mut tasks, Standing { layer: 0, guard: None }, row, |field| {
                !in_base.contains(&(key, field))
            });
        }
        for (place, entry) in &draft.entries {
            if let Entry::Declare { kind, name, form: Form::Replacement } = entry {
                self.add_defaults(&mut tasks, *place, Some((*kind, name.clone())), |_| true);
            }
            tasks.push(Task { place: *place, entry: entry.clone(), is_default: false });
        }
        // The base game comes before the patches, which ask what is in it, but for the fields that others depend on.
        let urgency = |entry: &Entry| match entry {
            Entry::Set { field, .. } => fields::urgency(&field.text),
            Entry::Cell(_) => 3,
            _ => 2,
        };
        // A `cell` follows the `market` of its own title, and gives way to that of a title that extends it.
        tasks.extend(provided::inherited_formulas(draft));
        tasks.sort_by_key(|Task { place, entry, .. }| {
            (urgency(entry).min(2), place.guard.is_some(), place.layer, urgency(entry))
        });
        tasks
    }

    fn add_defaults(
        &mut self,
        tasks: &mut Vec<Task>,
        place: Standing,
        row: Option<(Kind, Name)>,
        is_open: impl Fn(&'static str) -> bool,
    ) {
        let Some(key) = self.row_key(&row) else { return };
        for field in self.names.fields(key).filter(|field| is_open(field.name)) {
            let value = match (field.default, &row) {
                (Some(text), _) => self.default_value(text),
                (None, Some((Kind::Train, name))) if field.name == "reach" && name.text.parse::<u16>().is_ok() => {
                    WrittenValue::one(name.expr())
                }
                (None, _) => continue,
            };
            tasks.push(Task {
                place,
                entry: Entry::Set { row: row.clone(), field: Name::new(field.name, value.span), value },
                is_default: true,
            });
        }
    }

    fn lower(&mut self, task: &Task) -> Option<Vec<Edit>> {
        let place = task.place;
        match &task.entry {
            Entry::After { .. } | Entry::Unreadable(_) => None,
            Entry::Inherited { row, field, value } => {
                let row = self.row_key(&Some(row.clone()))?;
                self.has_own_variables(place.guard, row?).then(|| self.written_field(place.guard, row, field, value))?
            }
            Entry::Heading { row, field } => {
                self.heading(self.row_key(&Some(row.clone()))?, field);
                None
            }
            Entry::Note(span) => {
                self.unmark(*span);
                None
            }
            Entry::Doubt { row } => {
                self.origins.doubted.insert(self.row_key(row)?);
                None
            }
            Entry::Declare { kind, name, form } => self.declare(place, *kind, name, *form),
            Entry::Remove { kind, name } => {
                let index = self.resolve(*kind, name)?;
                self.note(Key::Presence(*kind, index), place, name.span, Said::Removed);
                Some(vec![Edit::Remove(Row::new(*kind, index))])
            }
            Entry::Set { row, field, value } => {
                let row = self.row_key(row)?;
                let text =
                    || value.cell.clone().filter(|_| value.items.is_empty()).unwrap_or_else(|| show_all(&value.items));
                if task.is_default {
                    return self.field(place.guard, row, field, value);
                }
                let said = if value.body.is_some() { Said::Block(value.span) } else { Said::Text(text()) };
                let what = format!("the `{}` of {}", field.text, self.row_name(row));
                self.note_once(Key::Field(row, field.text.clone()), place, value.span, said, &what)?;
                self.written_field(place.guard, row, field, value)
            }
            Entry::Market(table, span) => {
                self.note_once(Key::Market, place, *span, Said::Block(*span), "the market")?;
                self.market(table, *span).map(|market| vec![market])
            }
            Entry::Cell(statement) | Entry::Edge(statement) if statement.broken => None,
            Entry::Cell(statement) => {
                let (key, edit) = self.cell(statement)?;
                self.note_once(key, place, statement.span, Said::Text(show_all(&statement.items)), "this cell")?;
                Some(vec![edit])
            }
            Entry::Edge(statement) => {
                self.origins.edges.push(statement.clone());
                let edges = self.edges(statement)?.into_iter();
                let text = statement.keyword().unwrap_or_default();
                Some(
                    edges
                        .filter_map(|(key, span, edit)| {
                            self.note_once(key, place, span, Said::Text(text.into()), "the border on this edge")
                                .map(|()| edit)
                        })
                        .collect(),
                )
            }
        }
    }

    /// Hands what a task has said to the origin that it has just noted.
    fn keep_written(&mut self, task: Task) -> Option<()> {
        let Entry::Set { row, field, value } = task.entry else { return None };
        let key = Key::Field(self.row_key(&row).filter(|_| !task.is_default)?, field.text);
        let origin = self.origins.values.get_mut(&key)?.last_mut().filter(|origin| origin.written.is_none())?;
        (origin.written, origin.keyword) = (Some(value), field.span);
        origin.row_name = row.map_or(origin.span, |(_, name)| name.span);
        Some(())
    }

    /// A block in a patch brings its row into play only if the base game lacks it. A `remove` beside it holds, whichever
    /// is written first.
    fn declare(&mut self, place: Standing, kind: Kind, name: &Name, form: Form) -> Option<Vec<Edit>> {
        let index = self.names.find(kind, &name.text)?;
        if form == Form::Replacement && self.names.all(kind)[index].span == name.span {
            let others = self.names.of(kind).filter(|&other| other != name.text);
            let help = crate::report::suggest(&name.text, others, kind.plural());
            self.report(Diagnostic::new(
                Code::UnknownName,
                name.span,
                format!("there is no {} `{}` to replace", kind.word(), name.text),
                help,
            ));
        }
        let key = Key::Presence(kind, index);
        let last = self.origins.values.get(&key).into_iter().flatten().rfind(|origin| origin.place == place);
        let is_removed_here = last.is_some_and(|origin| origin.value == Said::Removed);
        if is_removed_here && form != Form::Replacement {
            return None;
        }
        let in_base = self.origins.values.get(&key).into_iter().flatten().rfind(|origin| origin.when.is_none());
        if in_base.is_some_and(|origin| origin.value == Said::Added) {
            return None;
        }
        self.note(key, place, name.span, Said::Added);
        Some(vec![Edit::Add(Row::new(kind, index))])
    }

    fn note(&mut self, key: Key, place: Standing, span: Span, value: Said) {
        let when = place.guard.map(|guard| self.conditions[guard].clone().unwrap_or(Condition::Any(Vec::new())));
        self.origins.values.entry(key).or_default().push(Origin {
            span,
            value,
            place,
            when,
            written: None,
            keyword: span,
            row_name: span,
        });
    }

    /// Notes where a key gets its value, unless the same title gives it another under the same condition.
    fn note_once(&mut self, key: Key, place: Standing, span: Span, value: Said, what: &str) -> Option<()> {
        let when = place.guard.map(|guard| &self.conditions[guard]);
        let same = |origin: &&Origin| {
            origin.place.layer == place.layer && origin.when.as_ref().map(Some) == when.map(Option::as_ref)
        };
        if let Some(first) = self.origins.values.get(&key).into_iter().flatten().find(same) {
            self.report(Diagnostic::duplicate(what, span, first.span));
            return None;
        }
        self.note(key, place, span, value);
        Some(())
    }
}
