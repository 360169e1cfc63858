//! What a title keeps only for its messages. It is no part of the rules, and so of neither `title.json` nor a `diff`.

use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::formula::{Formula, Raw, Sort};
use crate::model::Row;

/// Every variant of a title shares them.
#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct SharedNotes(pub Arc<Notes>);

impl SharedNotes {
    pub fn new(notes: Notes) -> Self {
        SharedNotes(Arc::new(notes))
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
