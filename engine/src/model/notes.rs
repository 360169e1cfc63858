//! What a title keeps only for its messages. It is no part of the rules, and so of neither `title.json` nor a `diff`.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::formula::{Formula, Raw, Sort};
use crate::ids::*;
use crate::model::{Condition, Row, Variant};

/// Every variant of a title shares them.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct SharedNotes(pub Arc<Notes>);

impl SharedNotes {
    pub fn new(notes: Notes) -> Self {
        SharedNotes(Arc::new(notes))
    }

    /// A field in English, or nothing if it is not given. Without a variant, as the base game has it.
    pub(crate) fn wording(&self, rule: Row, field: &str, variant: Option<&Variant>) -> &str {
        let applies = |when: &Condition| variant.is_some_and(|variant| when.holds(variant));
        let is_its = |it: &&Wording| it.rule == rule && it.field == field && it.when.as_ref().is_none_or(applies);
        self.0.wordings.iter().rfind(is_its).map_or("", |wording| &wording.words)
    }
}

impl Serialize for SharedNotes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct("SharedNotes::new", &*self.0)
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[doc(hidden)]
pub struct Notes {
    pub phrases: Vec<Phrase>,
    pub places: Vec<EffectPlace>,
    /// The rounds, procedures, triggers and defines that every title has, as far as this one leaves them alone.
    pub usual: Vec<Row>,
    /// Of several for one field, the last whose condition holds counts.
    pub wordings: Vec<Wording>,
    pub labelled: Vec<LabelledDefine>,
}

/// A `define` that players see.
#[derive(Clone, Debug, Serialize)]
#[doc(hidden)]
pub struct LabelledDefine {
    pub define: DefineId,
    pub sort: Sort,
    /// Each member of a list is marked with the label.
    pub is_list: bool,
}

/// A field that players are shown, in English.
#[derive(Clone, Debug, Serialize)]
#[doc(hidden)]
pub struct Wording {
    pub rule: Row,
    pub field: String,
    pub when: Option<Condition>,
    pub words: String,
}

/// A text with values in it, such as `Bid ${price} for {private}`.
#[derive(Clone, Debug, Serialize)]
#[doc(hidden)]
pub struct Phrase {
    /// The row that has it.
    pub rule: Row,
    pub text: String,
    pub values: Vec<PhraseValue>,
}

#[derive(Clone, Debug, Serialize)]
#[doc(hidden)]
pub struct PhraseValue {
    pub formula: Formula<Raw>,
    pub sort: Sort,
    pub is_percent: bool,
}

/// Where a built-in effect is written.
#[derive(Clone, Debug, Serialize)]
#[doc(hidden)]
pub struct EffectPlace {
    pub rule: Row,
    pub effect: String,
    /// The name of its file, and its line.
    pub place: String,
}

impl Phrase {
    /// Parts a text into each formula in braces with the words before it, and the words after the last.
    pub fn parts(mut text: &str) -> (Vec<(&str, &str)>, &str) {
        let mut parts = Vec::new();
        while let Some((words, rest)) = text.split_once('{')
            && let Some((formula, rest)) = rest.split_once('}')
        {
            parts.push((words, formula));
            text = rest;
        }
        (parts, text)
    }
}
