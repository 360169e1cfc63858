//! A title as a flat list of what its statements say, before any name or value is understood.

use railspec_dsl::{Cell, Expr, Span, Statement, SyntaxError, Table};
use railspec_engine::model::Kind;

use crate::input::syntax::{Name, span_of};

#[derive(Default)]
pub(super) struct Draft {
    pub(super) entries: Vec<(Standing, Entry)>,
    pub(super) guards: Vec<Guard>,
    /// The name in the last `title` statement.
    pub(super) name: Option<Name>,
    pub(super) examples: Vec<Statement>,
    /// About how many bytes of text its entries would be.
    pub(super) size: usize,
}

/// Where something is said: in the library or in which title of an `extends` chain, and under which guard.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Standing {
    pub(super) layer: usize,
    pub(super) guard: Option<usize>,
}

/// An `option` or `when` that statements stand inside.
pub(super) struct Guard {
    pub(super) outer: Standing,
    /// `None` if it had a syntax error.
    pub(super) test: Option<Expr>,
}

#[derive(Clone)]
pub(super) enum Entry {
    /// A row is named by its block or table.
    Declare {
        kind: Kind,
        name: Name,
        form: Form,
    },
    /// A row comes straight after another in its table.
    After {
        kind: Kind,
        name: Name,
        other: Name,
    },
    /// A row's statements had an error, so what they lack is not reported.
    Doubt {
        row: Option<(Kind, Name)>,
    },
    Remove {
        kind: Kind,
        name: Name,
    },
    /// A field of a row, or with no row a setting.
    Set {
        row: Option<(Kind, Name)>,
        field: Name,
        value: WrittenValue,
    },
    /// A field of the base game, in a patch that changes the variables or choices that its formulas can use.
    Inherited {
        row: (Kind, Name),
        field: Name,
        value: WrittenValue,
    },
    /// The heading of a column, which must be known even if all its cells are blank.
    Heading {
        row: (Kind, Name),
        field: Name,
    },
    /// A statement that would have named rows of this kind had an error, so unknown ones are not reported.
    Unreadable(Kind),
    /// A cell of a `note` column.
    Note(Span),
    Market(Table, Span),
    Cell(Statement),
    /// `hill A1 s se`
    Edge(Statement),
}

/// How a row is named. A table gives its rows their order, wherever their blocks stand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Table,
    Block,
    /// A block with which the row starts afresh.
    Replacement,
}

/// The value of a field, as it is written.
#[derive(Clone, Default)]
pub(crate) struct WrittenValue {
    pub(crate) items: Vec<Expr>,
    /// The statements of its block, or those that make a layout.
    pub(crate) body: Option<Vec<Statement>>,
    /// Its text, if it is a cell of a table.
    pub(crate) cell: Option<String>,
    /// Why a cell cannot be read as expressions. That matters unless its column is of text.
    pub(super) cell_error: Option<SyntaxError>,
    /// Whether an error in it has been reported.
    pub(crate) broken: bool,
    pub(crate) span: Span,
}

impl WrittenValue {
    /// How many bytes of text it takes up.
    pub(super) fn size(&self) -> usize {
        let whole =
            |statement: &Statement| statement.block.as_ref().map_or(statement.span, |it| statement.span.to(it.span));
        let rows = self.body.iter().flatten().flat_map(|part| &part.table).flat_map(|table| &table.rows);
        let parts =
            self.body.iter().flatten().flat_map(|part| part.items.iter().map(|it| it.span).chain([whole(part)]));
        let spans = parts.chain(rows.map(|row| row.span)).chain(self.items.iter().map(|item| item.span));
        spans.map(|span| span.end - span.start).sum::<usize>() + self.cell.as_ref().map_or(0, String::len)
    }

    pub(super) fn items(items: &[Expr], fallback: Span) -> WrittenValue {
        WrittenValue { items: items.to_vec(), span: span_of(items).unwrap_or(fallback), ..WrittenValue::default() }
    }

    pub(super) fn one(expr: Expr) -> WrittenValue {
        WrittenValue { span: expr.span, items: vec![expr], ..WrittenValue::default() }
    }

    /// What follows the first word of a statement.
    pub(super) fn rest_of(statement: &Statement) -> WrittenValue {
        let body = statement.block.as_ref().map(|block| block.statements.clone());
        WrittenValue { body, broken: statement.broken, ..WrittenValue::items(statement.rest(), statement.span) }
    }

    pub(super) fn cell(cell: &Cell) -> WrittenValue {
        let written = WrittenValue::items(cell.items.as_deref().unwrap_or_default(), cell.span);
        WrittenValue { cell: Some(cell.text.clone()), cell_error: cell.items.clone().err(), ..written }
    }
}
