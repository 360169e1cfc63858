//! The English that an engine carries, for its cards and its refusals.

use std::sync::Arc;

use railspec_engine::model::{Kind, Row, Wording};

use super::English;
use super::passage::capital;
use crate::lower::{Key, Lowering};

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
    Arc::make_mut(&mut lowering.title.notes.0).wordings = wordings;
}

impl English<'_> {
    /// What the card of a private says if it has no `text`.
    fn powers(&self, private: usize) -> String {
        use railspec_engine::model::Id;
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
