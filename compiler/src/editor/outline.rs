//! The parts of a file, for finding one's way in it.

use std::ops::Range;

use railspec_dsl::{Row, Statement};

pub struct Heading {
    /// Its words, as in `train 4`.
    pub name: String,
    /// Where they are, and where all of it is.
    pub range: Range<usize>,
    pub whole: Range<usize>,
    pub is_row: bool,
    pub parts: Vec<Heading>,
}

/// Each statement of a file, with the rows of its table and the statements in it that have blocks.
pub fn outline(text: &str) -> Vec<Heading> {
    railspec_dsl::parse(text, 0).statements.iter().filter_map(|statement| heading(statement, text)).collect()
}

fn heading(statement: &Statement, text: &str) -> Option<Heading> {
    let has_body = statement.block.is_some() || statement.table.is_some();
    let named = &statement.items[..statement.items.len().min(if has_body { 4 } else { 2 })];
    let range = named.first()?.span.start..named.last()?.span.end;
    let words = text[range.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
    let rows = statement.table.as_ref().map_or(&[][..], |table| &table.rows);
    let ends = [statement.block.as_ref().map(|block| block.span.end), rows.last().map(|row| row.span.end)];
    let inner = statement.body().iter().filter(|inner| inner.block.is_some() && inner.keyword() != Some("do"));
    let mut parts: Vec<_> = inner.filter_map(|inner| heading(inner, text)).collect();
    parts.extend(rows.iter().skip(1).filter(|_| statement.keyword() != Some("market")).filter_map(row));
    let end =
        ends.into_iter().flatten().chain(parts.iter().map(|part| part.whole.end)).fold(statement.span.end, usize::max);
    Some(Heading { name: words.chars().take(80).collect(), whole: range.start..end, range, is_row: false, parts })
}

fn row(row: &Row) -> Option<Heading> {
    let id = row.cells.first().filter(|cell| !cell.text.is_empty())?;
    let (range, whole) = (id.span.start..id.span.end, row.span.start..row.span.end);
    Some(Heading { name: id.text.clone(), range, whole, is_row: true, parts: Vec::new() })
}
