//! The English that an engine carries, for its cards and its refusals.

use std::sync::Arc;

use railspec_engine::model::{Condition, Id, Kind, Row, Wording};

use super::English;
use super::capital;
use crate::lower::{Key, Lowering, Origin};
use crate::report::list;

/// The fields that a player is shown.
const SHOWN: [(Kind, &str); 6] = [
    (Kind::Action, "when"),
    (Kind::Action, "ensures"),
    (Kind::Forbid, "when"),
    (Kind::Card, "do"),
    (Kind::Card, "counts"),
    (Kind::Hex, "do"),
];

pub(crate) fn add_wordings(lowering: &mut Lowering) {
    let english = English::new(&lowering.title, &lowering.origins, None);
    let mut wordings = Vec::new();
    for (kind, field) in SHOWN {
        for index in 0..lowering.names.count(kind) {
            let (row, rule) = (Some((kind, index)), Row::new(kind, index));
            for origin in lowering.origins.values.get(&Key::Field(row, field.into())).into_iter().flatten() {
                let Some(written) = &origin.written else { continue };
                let words = english.field(row, field, written).plain();
                let words = if field == "do" { capital(&words) } else { words };
                wordings.push(Wording { rule, field: field.into(), when: origin.when.clone(), words });
            }
        }
    }
    for (index, powers) in (0..lowering.names.count(Kind::Private)).map(|index| (index, english.powers(index))) {
        if !powers.is_empty() {
            wordings.push(Wording {
                rule: Row::new(Kind::Private, index),
                field: "text".into(),
                when: None,
                words: powers,
            });
        }
    }
    wordings.extend(english.events_of_phases());
    wordings.extend((0..lowering.names.count(Kind::Option)).map(|index| english.option(index)));
    Arc::make_mut(&mut lowering.title.notes.0).wordings = wordings;
}

/// So many of the things that an option changes are named.
const CHANGES_NAMED: usize = 8;
/// If it makes no more changes than this, each is told with its value.
const CHANGES_TOLD: usize = 3;

impl English<'_> {
    /// What each trigger does that runs when a phase begins, unless its name says.
    fn events_of_phases(&self) -> impl Iterator<Item = Wording> {
        let triggers = self.title.triggers.iter().filter(|(_, it)| it.on.word() == "phase_start" && it.name.is_empty());
        triggers.flat_map(move |(id, _)| {
            let row = Some((Kind::Trigger, id.index()));
            let origins = self.origins.values.get(&Key::Field(row, "do".into())).into_iter().flatten();
            origins.filter_map(move |origin| {
                let words = capital(&self.field(row, "do", origin.written.as_ref()?).plain());
                Some(Wording { rule: Row::Trigger(id), field: "do".into(), when: origin.when.clone(), words })
            })
        })
    }

    fn subject_of(&self, key: &Key) -> String {
        match key {
            &(Key::Presence(kind, index) | Key::Field(Some((kind, index)), _)) => self.subject(kind, index),
            Key::Field(None, setting) => format!("the rule “{}”", super::field_label(None, setting)),
            Key::Market | Key::Cell(_) => "the market".into(),
            Key::Edge(..) => "the borders".into(),
        }
    }

    /// A new value in a sentence, if that is short.
    fn small_change(&self, key: &Key, origin: &Origin) -> Option<String> {
        let Key::Field(row, field) = key else { return None };
        let words = Some(self.field(*row, field, origin.written.as_ref()?).plain()).filter(|it| it.len() <= 120)?;
        let kind = row.map(|(kind, _)| kind).filter(|&kind| kind != Kind::Define);
        let label = kind.map_or(String::new(), |kind| format!(", {}", super::field_label(Some(kind), field)));
        Some(format!("{}{label}: {words}.", capital(&self.subject_of(key))))
    }

    /// What an option changes, in a sentence or a few.
    fn option(&self, index: usize) -> Wording {
        let is_under_it = |origin: &&Origin| origin.when.as_ref().is_some_and(|when| needs_option(when, index));
        let changes =
            self.origins.values.iter().filter_map(|(key, origins)| Some((origins.iter().find(is_under_it)?, key)));
        let mut changes: Vec<_> = changes.collect();
        changes.sort_by_cached_key(|&(origin, key)| (origin.layer(), origin.span, format!("{key:?}")));
        let told: Option<Vec<_>> = changes.iter().map(|&(origin, key)| self.small_change(key, origin)).collect();
        let mut subjects: Vec<String> = Vec::new();
        for subject in changes.iter().map(|&(_, key)| self.subject_of(key)) {
            subjects.extend((!subjects.contains(&subject)).then_some(subject));
        }
        if subjects.len() > CHANGES_NAMED {
            let more = subjects.split_off(CHANGES_NAMED - 1).len();
            subjects.push(format!("{more} other things"));
        }
        let own_text = &self.title.options.rows()[index].text;
        let words = match told.filter(|told| told.len() <= CHANGES_TOLD) {
            _ if !own_text.is_empty() => own_text.clone(),
            _ if self.id(Kind::Option, index) == "site" => {
                "It follows that site where it departs from the printed game.".into()
            }
            Some(told) => told.join(" "),
            None => format!("It changes {}.", list(&subjects, "and")),
        };
        Wording { rule: Row::new(Kind::Option, index), field: "text".into(), when: None, words }
    }

    /// What the card of a private says if it has no `text`.
    fn powers(&self, private: usize) -> String {
        let card = &self.title.privates.rows()[private];
        let is_its = |owner: Option<railspec_engine::PrivateId>| owner.map(Id::index) == Some(private);
        let powers = self.title.actions.in_play().filter(|(_, action)| card.text.is_empty() && is_its(action.private));
        let power = |(id, _): (railspec_engine::ActionId, _)| {
            let fields = self.entry(Kind::Action, id.index()).into_iter().filter(|(field, _)| field.name != "private");
            let line = |(field, words): (&railspec_engine::model::Field, super::Passage)| {
                format!(" {}: {}.", capital(&super::field_label(Some(Kind::Action), field.name)), words.plain())
            };
            format!("{}.{}", self.heading(Kind::Action, id.index()), fields.map(line).collect::<String>())
        };
        powers.map(power).collect::<Vec<_>>().join(" ")
    }
}

fn needs_option(condition: &Condition, index: usize) -> bool {
    match condition {
        Condition::Option(option) => option.index() == index,
        Condition::All(parts) | Condition::Any(parts) => parts.iter().any(|part| needs_option(part, index)),
        _ => false,
    }
}
