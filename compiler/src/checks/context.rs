//! What a check has at hand: where things are written, and how to report them.

use foldhash::HashMap;
use railspec_dsl::Span;
use railspec_engine::model::{Id, Kind, Title};
use railspec_engine::{Cell, TileId, Variant};

use super::words::words;
use crate::input::source::Sources;
use crate::limits;
use crate::lower::{Key, Lowering, Names, Origin, Origins, RowKey, StandardTile};
use crate::report::{Code, Diagnostic, Help};

/// One variant under check.
pub(super) struct Check<'a> {
    pub(super) base: &'a Title,
    pub(super) names: &'a Names,
    pub(super) origins: &'a Origins,
    pub(super) sources: &'a Sources,
    pub(super) standard_tiles: &'a HashMap<usize, StandardTile>,
    pub(super) variant: &'a Variant,
    /// The code that [`Check::flag`] reports.
    pub(super) code: Code,
    pub(super) found: Vec<Diagnostic>,
    /// Rows of which the check has nothing to say in any variant, because of what it has seen in this one.
    pub(super) cleared: Vec<RowKey>,
}

pub(super) fn row<I: Id>(id: I) -> RowKey {
    Some((I::KIND, id.index()))
}

impl<'a> Check<'a> {
    pub(super) fn new(lowering: &'a Lowering, variant: &'a Variant) -> Self {
        let Lowering { title: base, names, origins, sources, standard_tiles, .. } = lowering;
        let (found, cleared) = (Vec::new(), Vec::new());
        Check { base, names, origins, sources, standard_tiles, variant, code: Code::CannotStart, found, cleared }
    }

    /// Where a field is set, or else where its row is declared.
    pub(super) fn place(&self, row: RowKey, field: &str) -> Span {
        let declared = row.map_or(self.origins.title, |(kind, index)| self.names.all(kind)[index].span);
        self.origins.field(row, field, self.variant).unwrap_or(declared)
    }

    pub(super) fn field<I: Id>(&self, id: I, field: &str) -> Span {
        self.place(row(id), field)
    }

    /// Where a row is first named.
    pub(super) fn declared<I: Id>(&self, id: I) -> Span {
        self.names.all(I::KIND)[id.index()].span
    }

    pub(super) fn origin<I: Id>(&self, id: I, field: &str) -> Option<&'a Origin> {
        self.origins.in_variant(&Key::Field(row(id), field.into()), self.variant).next_back()
    }

    /// Whether the title draws a tile itself, and does not take it from the library.
    pub(super) fn is_drawn(&self, tile: TileId) -> bool {
        self.origin(tile, "layout").is_some_and(|origin| !origin.is_library())
    }

    /// Where the title draws a tile, or else where it lists it.
    pub(super) fn tile(&self, tile: TileId) -> Span {
        if self.is_drawn(tile) { self.field(tile, "layout") } else { self.declared(tile) }
    }

    pub(super) fn cell(&self, cell: Cell) -> Span {
        self.origins.cell(cell, self.variant).unwrap_or(self.origins.title)
    }

    /// The words that are written in a place, each with its own.
    pub(super) fn words(&self, span: Span) -> impl Iterator<Item = (&'a str, Span)> + use<'a> {
        let text = self.sources.file(span.file).text.get(span.start..span.end).unwrap_or_default();
        words(text)
            .map(move |(at, word)| (word, Span { start: span.start + at, end: span.start + at + word.len(), ..span }))
    }

    /// The first `word` in a place, or else the whole place.
    pub(super) fn word(&self, span: Span, word: &str) -> Span {
        self.words(span).find(|&(written, _)| written == word).map_or(span, |(_, place)| place)
    }

    pub(super) fn id(&self, kind: Kind, index: usize) -> &str {
        &self.names.all(kind)[index].text
    }

    pub(super) fn report(&mut self, code: Code, span: Span, message: impl Into<String>, help: impl Into<Help>) {
        self.found.push(Diagnostic::new(code, span, message, help));
    }

    /// Reports the check's own code, about a row or with `None` about no row.
    pub(super) fn flag(
        &mut self,
        about: RowKey,
        span: Span,
        message: impl Into<String>,
        help: impl Into<Help>,
    ) -> &mut Diagnostic {
        // No more could be shown, so the last makes room.
        self.found.truncate(limits::PROBLEMS);
        let at = self.found.len();
        self.found.push(Diagnostic { about, ..Diagnostic::new(self.code, span, message, help) });
        &mut self.found[at]
    }
}
