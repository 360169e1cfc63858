//! Tables, as typed or as pasted from Markdown or a spreadsheet.

use crate::expression::Expressions;
use crate::token::{self, Source, is_blank, skip_blanks, skip_lines, split_line};
use crate::tree::{Cell, Expr, ExprKind, Row, SyntaxError, Table};

/// `| 2 | 80 | 7 |`, row after row. `input` starts at the first bar.
pub(crate) fn with_bars<'a>(source: Source<'a>, input: &'a str) -> (&'a str, Option<Table>) {
    let mut table = Table { rows: Vec::new(), has_bars: true };
    let mut rest = input;
    while let Some(start) = skip_lines(rest).strip_prefix('|') {
        let line = split_line(start).0;
        rest = &start[line.len()..];
        let is_rule = line.contains("--") && line.chars().all(|c| is_blank(c) || "|-:".contains(c));
        if !is_rule {
            table.rows.extend(row(source, line, split_at_bars(line)));
        }
    }
    (rest, Some(table))
}

/// Rows with tabs between their cells, on the lines after `input`'s, if there are any.
pub(crate) fn with_tabs<'a>(source: Source<'a>, input: &'a str) -> (&'a str, Option<Table>) {
    let mut table = Table::default();
    let mut rest = input;
    let mut next = split_line(input).1;
    while !next.is_empty() && !rest.starts_with([';', '}']) {
        let (line, after) = split_line(next);
        if !skip_blanks(line).is_empty() {
            if !line.trim_start().contains('\t') || line.contains(['{', '}']) {
                break;
            }
            table.rows.extend(row(source, line, line.split('\t').collect()));
            rest = &next[line.len()..];
        } else if line.is_empty() && !table.rows.is_empty() {
            break;
        }
        next = after;
    }
    (rest, Some(table).filter(|table| !table.rows.is_empty()))
}

/// The cells of a line, which is split at each bar that is not inside a cell's quotes.
///
/// A comment stands where a further cell would start, or ends a last cell that was left open. So `#` is text between
/// two bars of a line that a bar ends, as in a table from Markdown, and in a row's first cell if a bar closes that.
fn split_at_bars(line: &str) -> Vec<&str> {
    let (mut cells, mut rest) = (Vec::new(), line);
    let is_closed = line.trim_end().ends_with('|');
    while is_closed || cells.is_empty() || !skip_blanks(rest).is_empty() {
        let unquoted = token::text(rest.trim_start()).map_or(rest, |(after, _)| after);
        let Some(bar) = unquoted.find('|') else { break };
        let (cell, after) = rest.split_at(rest.len() - unquoted.len() + bar);
        cells.push(cell);
        rest = &after[1..];
    }
    cells.extend(Some(token::before_comment(rest)).filter(|open| !open.trim().is_empty()));
    cells
}

/// A row, unless all its cells are blank.
fn row(source: Source<'_>, line: &str, texts: Vec<&str>) -> Option<Row> {
    let cells: Vec<_> = texts.into_iter().map(|text| cell(source, text.trim())).collect();
    cells.iter().any(|cell| !cell.text.is_empty()).then(|| Row { cells, span: source.span_of(line.trim()) })
}

fn cell(source: Source<'_>, text: &str) -> Cell {
    let span = source.span_of(text);
    let in_markdown = |mark| text.strip_prefix(mark)?.strip_suffix(mark).filter(|inner| !inner.is_empty());
    let value = in_markdown("**").or(in_markdown("`")).unwrap_or(text);
    let items = match token::grouped_number(value) {
        Ok((rest, number)) if rest.is_empty() || source.mark(rest) == Some("") => {
            Ok(vec![Expr { kind: ExprKind::Word(number), span }])
        }
        _ => cell_items(source, value),
    };
    Cell { text: text.into(), items, span }
}

fn cell_items(source: Source<'_>, text: &str) -> Result<Vec<Expr>, SyntaxError> {
    let mut items = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        match Expressions::item(source, rest) {
            Ok((after, item)) => {
                items.push(item);
                rest = after.trim_start();
            }
            Err(nom::Err::Error(stuck) | nom::Err::Failure(stuck)) => return Err(source.error(stuck)),
            Err(nom::Err::Incomplete(_)) => break,
        }
    }
    Ok(items)
}
