//! Tables that are pasted in a form that the language lacks. Each row would otherwise be an error of its own.

use railspec_dsl::Statement;
use railspec_engine::model::Kind;

use crate::report::{Code, Diagnostic};

/// What parts the cells, and what to do about it.
const SEPARATORS: [(char, &str, &str); 4] = [
    ('|', "this table's rows do not start with a bar", "start each row with `|`"),
    ('\t', "a table with tabs cannot be inside a block", "start each row with `|`, and put one in place of each tab"),
    (';', "this table has semicolons between its cells", "copy the cells straight from the spreadsheet, or use `|`"),
    (',', "this table has commas between its cells", "copy the cells straight from the spreadsheet, or use `|`"),
];

/// The first heading of a table that is followed by such rows.
pub(super) fn foreign_table(statements: &[Statement], text: &str) -> Option<Diagnostic> {
    statements.iter().find_map(|statement| match (statement.keyword()?, statement.rest()) {
        ("option" | "when", _) => foreign_table(statement.body(), text),
        (word, []) if statement.block.is_none() && statement.table.is_none() => {
            (word == "market" || Kind::ALL.iter().any(|kind| kind.plural() == word)).then_some(())?;
            let lines = text[statement.span.end..].split(['\n', '\r']).skip(1);
            let row =
                lines.take(4).map(str::trim).find(|line| !line.is_empty()).filter(|line| !line.contains(['{', '#']))?;
            let (_, message, help) = SEPARATORS.into_iter().find(|&(separator, ..)| row.contains(separator))?;
            Some(Diagnostic::new(Code::Syntax, statement.span, message, help))
        }
        _ => None,
    })
}

/// Whether a table from a spreadsheet has a syntax error. What its rows are is then in doubt, with every use of them.
pub(super) fn has_doubtful_rows(statement: &Statement) -> bool {
    statement.broken && statement.table.as_ref().is_some_and(|table| !table.has_bars)
}
