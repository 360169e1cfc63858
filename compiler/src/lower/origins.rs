//! Where each value of a title came from, so that a check can point at it.

use foldhash::{HashMap, HashSet};
use railspec_dsl::{Expr, Span, Statement};
use railspec_engine::formula::{Type, Value, Var, Word};
use railspec_engine::model::{Condition, Kind};
use railspec_engine::{Cell, Variant};

use super::conditions::precedence;
use super::draft::{Standing, WrittenValue};
use crate::report::RowKey;

/// Something that can be given a value.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Field(RowKey, String),
    /// Whether a row is in play.
    Presence(Kind, usize),
    Market,
    Cell(Cell),
    /// The edge between two places of the grid.
    Edge((i32, i32), (i32, i32)),
}

/// What one place says of a key, as far as it takes to tell whether two places agree.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Said {
    /// The row is in play.
    Added,
    /// It is not.
    Removed,
    /// A value, as it is written.
    Text(String),
    /// The block or table at this place. No two of those count as the same.
    Block(Span),
}

/// What a word has turned out to mean in its place.
#[derive(Clone, Copy)]
pub(crate) enum Sense {
    /// A number, a row, a keyword, `yes`, `no` or `none`.
    Literal(Type, Value),
    Variable(Var),
    /// `it`, or a name that a list, a choice or a `let` has given.
    Given(Type),
    Word(&'static Word),
    /// A `define` or a `state`.
    Own(Kind, usize, Type),
}

/// One place that gives a key its value.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) span: Span,
    pub(crate) value: Said,
    pub(super) place: Standing,
    /// The condition of its patch, unless it is in the base game.
    pub(crate) when: Option<Condition>,
    /// The value, if the key is a field.
    pub(crate) written: Option<WrittenValue>,
    /// The field's name before the value, or the heading of its column. Where neither is written, the value.
    pub(crate) keyword: Span,
    /// Where the row is named, in the block or table that gives the field.
    pub(crate) row_name: Span,
}

impl Origin {
    /// Its place among the libraries and titles that make up a title, counted from the lowest.
    pub(crate) fn layer(&self) -> usize {
        self.place.layer
    }

    pub(crate) fn is_library(&self) -> bool {
        self.place.layer == 0
    }

    /// Whether it is in a block or a title that applies after that of another.
    pub(crate) fn is_after(&self, other: &Origin) -> bool {
        let turn = |it: &Origin| (it.when.as_ref().map(precedence), it.place.guard, it.place.layer);
        turn(self) > turn(other)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Origins {
    /// The `title` statement.
    pub(crate) title: Span,
    /// For each key, the places that set it, in the order in which they apply. Defaults are not among them.
    pub(crate) values: HashMap<Key, Vec<Origin>>,
    /// The layer of the title itself. Those before it are the library and the titles that it extends.
    pub(crate) own_layer: usize,
    /// The cells of each `market`, by the place of its statement.
    pub(crate) markets: HashMap<Span, Vec<Vec<Span>>>,
    /// Rows whose statements had an error.
    pub(crate) doubted: HashSet<RowKey>,
    /// The defaults that have been read, by their text.
    pub(crate) defaults: HashMap<&'static str, WrittenValue>,
    /// The conditions of the `when`s and `option`s.
    pub(crate) guards: Vec<Expr>,
    /// The statements that put borders on the map.
    pub(crate) edges: Vec<Statement>,
    /// In the order of their places.
    pub(super) senses: Vec<(Span, Sense)>,
}

impl Origins {
    /// What the word at a place means. Of the readings of one word, the last is the one that was kept.
    pub(crate) fn sense(&self, word: Span) -> Option<Sense> {
        let so_far = &self.senses[..self.senses.partition_point(|&(span, _)| span <= word)];
        so_far.last().filter(|(span, _)| *span == word).map(|&(_, sense)| sense)
    }

    /// The places that set a key in a variant, in the order in which they apply.
    pub(crate) fn in_variant<'s>(
        &'s self,
        key: &Key,
        variant: &'s Variant,
    ) -> impl DoubleEndedIterator<Item = &'s Origin> + use<'s> {
        self.values
            .get(key)
            .into_iter()
            .flatten()
            .filter(|origin| origin.when.as_ref().is_none_or(|when| when.holds(variant)))
    }

    /// Whether a row comes from the library or from a title that this one extends.
    pub(crate) fn is_inherited(&self, kind: Kind, index: usize) -> bool {
        self.values
            .get(&Key::Presence(kind, index))
            .into_iter()
            .flatten()
            .any(|origin| origin.place.layer < self.own_layer)
    }

    /// Where a cell of the market gets its price in a variant.
    pub(crate) fn cell(&self, cell: Cell, variant: &Variant) -> Option<Span> {
        let last = |key| self.in_variant(&key, variant).next_back();
        let market = last(Key::Market)?;
        let changed = last(Key::Cell(cell)).filter(|changed| !market.is_after(changed));
        changed.map(|changed| changed.span).or_else(|| {
            self.markets.get(&market.span)?.get(usize::from(cell.row))?.get(usize::from(cell.column)).copied()
        })
    }

    /// Where a field gets its value in a variant, unless it has its default.
    pub(crate) fn field(&self, row: RowKey, field: &str, variant: &Variant) -> Option<Span> {
        self.in_variant(&Key::Field(row, field.into()), variant).next_back().map(|origin| origin.span)
    }
}
