//! A value that somebody has copied from a rule book, and the other things that it might have been.

use railspec_dsl::Span;
use railspec_engine::Cell;
use railspec_engine::model::Kind;

use crate::english::{Chapter, fill};
use crate::lower::RowKey;

/// Stretches of a title's files, and what replaces each.
pub(super) type Changes = Vec<(Span, String)>;

/// Where the pictures and tables of `render` show a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Field(RowKey, String),
    Cell(Cell),
}

impl Mark {
    /// The kind of its row, or `None` for a setting. The market counts as its zones.
    pub(super) fn kind(&self) -> Option<Kind> {
        match self {
            Mark::Field(row, _) => row.map(|(kind, _)| kind),
            Mark::Cell(_) => Some(Kind::Zone),
        }
    }
}

/// What a value is a value of.
#[derive(Clone)]
pub(super) struct Topic {
    pub(super) chapter: Chapter,
    /// "the 2-train"
    pub(super) subject: String,
    /// "cost", or nothing if it is about the subject as a whole.
    pub(super) aspect: String,
    /// "with 2 players", or nothing in the base game.
    pub(super) variants: String,
    pub(super) marks: Vec<Mark>,
    /// The subject and the item of its entry in a checklist, where many like it share a line.
    pub(super) entry: Option<(String, String)>,
}

pub(super) struct Value {
    pub(super) place: Span,
    pub(super) topic: Topic,
    /// What the title says here: the value, or the formula or statement that it is part of.
    pub(super) says: String,
    /// The value, if it is only a part of that.
    pub(super) part: Option<String>,
    pub(super) number: Option<Number>,
    /// Whether it is something that the title does not write: a default, or a blank.
    pub(super) is_unwritten: bool,
    /// The nearest first.
    pub(super) edits: Vec<Edit>,
}

/// A value that is a number, and what is written straight after its digits.
#[derive(Clone)]
pub(super) struct Number {
    pub(super) value: i64,
    pub(super) suffix: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Way {
    Up,
    Down,
}

#[derive(Clone)]
pub(super) struct Edit {
    pub(super) changes: Changes,
    pub(super) effect: Effect,
    /// For a number. A test that notices one step notices a longer one in the same way.
    pub(super) way: Option<Way>,
    /// Whether it is too far-fetched to try on a title that passes.
    pub(super) is_far: bool,
}

/// What an edit does, for putting it into words.
#[derive(Clone)]
pub(super) enum Effect {
    Becomes(String),
    Dropped,
    Gains(String),
    /// This cell of the market comes before it.
    Follows(String),
    /// It changes places with a value of this subject.
    Swaps(String),
    /// The rest of a sentence that starts with the topic.
    Other(String),
}

impl Edit {
    pub(super) fn new(changes: Changes, effect: Effect) -> Edit {
        Edit { changes, effect, way: None, is_far: false }
    }

    pub(super) fn replacing(span: Span, text: impl Into<String>, words: impl Into<String>) -> Edit {
        Edit::new(vec![(span, text.into())], Effect::Becomes(words.into()))
    }

    pub(super) fn dropping(span: Span) -> Edit {
        Edit::new(vec![(span, String::new())], Effect::Dropped)
    }

    /// Writes something straight after a place.
    pub(super) fn adding(after: Span, text: impl Into<String>, words: impl Into<String>) -> Edit {
        Edit::new(vec![(Span { start: after.end, ..after }, text.into())], Effect::Gains(words.into()))
    }

    pub(super) fn far(self, is_far: bool) -> Edit {
        Edit { is_far: self.is_far || is_far, ..self }
    }
}

impl Topic {
    /// "the 2-train's cost"
    pub(super) fn name(&self) -> String {
        match self.aspect.as_str() {
            "" => self.subject.clone(),
            aspect => fill(&format!("'{aspect}"), std::slice::from_ref(&self.subject)),
        }
    }

    pub(super) fn in_variants(&self, words: String) -> String {
        if self.variants.is_empty() { words } else { format!("{words}, {}", self.variants) }
    }
}

impl Value {
    /// "the 2-train's cost: 80"
    pub(super) fn what(&self) -> String {
        let says = self.part.as_ref().map_or(self.says.clone(), |part| format!("“{part}” in “{}”", self.says));
        format!("{}: {says}", self.topic.in_variants(self.topic.name()))
    }

    /// "the 2-train's cost is 90, not 80"
    pub(super) fn if_edited(&self, edit: &Edit) -> String {
        let (name, says) = (self.topic.name(), &self.says);
        self.topic.in_variants(match (&edit.effect, &self.part) {
            (Effect::Becomes(new), None) => format!("{name} is {new}, not {says}"),
            (Effect::Becomes(new), Some(old)) => format!("{name} has “{new}” in place of “{old}”"),
            (Effect::Dropped, None) => format!("{name} ({says}) is left out"),
            (Effect::Dropped, Some(old)) => format!("{name} is without “{old}”"),
            (Effect::Gains(more), _) => format!("{name} also has {more}"),
            (Effect::Follows(cell), _) => format!("{} is {cell}, and {says} comes after it", self.topic.subject),
            (Effect::Swaps(other), _) => format!("{name} changes places with {other}"),
            (Effect::Other(words), _) => format!("{name} {words}"),
        })
    }
}
