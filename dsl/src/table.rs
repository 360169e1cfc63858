//! Tables, as typed or as pasted from Markdown or a spreadsheet.

use nom::Offset;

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

/// Lines of a spreadsheet that may stand over a table's heading, such as its title.
const MAX_CAPTIONS: usize = 4;

/// Rows with tabs between their cells, on the lines after `input`'s, if there are any.
pub(crate) fn with_tabs<'a>(
    source: Source<'a>,
    input: &'a str,
    errors: &mut Vec<SyntaxError>,
) -> (&'a str, Option<Table>) {
    if input.starts_with([';', '}']) {
        return (input, None);
    }
    let after_heading = split_line(input).1;
    let first_full = first_full_row(after_heading);
    let has_all_cells = |line: &str| first_full.is_some_and(|full| tabs(line) == tabs(full));
    let is_surely_row = |line: &str| has_all_cells(line) && tabs(line) > 1;
    let is_all_quoted = first_full.is_some_and(|full| full.trim().split('\t').all(|cell| unquoted(cell) != cell));
    let (mut table, mut rest) = (Table::default(), input);
    let mut is_after_gap = false;
    for line in lines(after_heading) {
        let is_caption = first_full.is_some_and(|full| source.text.offset(line) < source.text.offset(full));
        if line.is_empty() {
            is_after_gap = !table.rows.is_empty() && !is_caption;
            continue;
        }
        // An empty line ends the table, unless it was an empty row.
        if std::mem::take(&mut is_after_gap) && !(is_surely_row(line) && !has_braces(line) && !line.starts_with("# ")) {
            break;
        } else if skip_blanks(line).is_empty() {
            errors.extend(first_full.and_then(|_| row_or_comment(source, line, has_all_cells(line))));
            continue;
        }
        let has_cells = line.trim_start().contains('\t');
        let is_statement = has_braces(line) && !is_surely_row(line);
        if !is_caption && (!has_cells || is_statement) {
            break;
        }
        errors.extend(broken_cell(source, line));
        let cells = line.split('\t').map(|cell| if is_all_quoted { unquoted(cell) } else { cell });
        table.rows.extend(row(source, line, cells.collect()));
        rest = &source.text[source.span_of(line).end..];
    }
    (rest, Some(table).filter(|table| !table.rows.is_empty()))
}

/// A cell of a table in which a spreadsheet has put quotes around every cell, the headings too.
fn unquoted(cell: &str) -> &str {
    let inner = cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(cell)
}

fn lines(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let line;
        (line, text) = Some(text).filter(|text| !text.is_empty()).map(split_line)?;
        Some(line)
    })
}

fn tabs(line: &str) -> usize {
    line.matches('\t').count()
}

fn has_braces(line: &str) -> bool {
    line.contains(['{', '}'])
}

/// The first line that has several cells, if no more than captions come before it.
fn first_full_row(text: &str) -> Option<&str> {
    let written = lines(text).filter(|line| !skip_blanks(line).is_empty()).take(MAX_CAPTIONS + 1);
    written.take_while(|line| !has_braces(line)).find(|line| line.trim().contains('\t'))
}

/// Refuses a line that starts as a comment does, but has the tabs of a pasted row.
fn row_or_comment(source: Source<'_>, line: &str, has_all_cells: bool) -> Option<SyntaxError> {
    let (first, _) = line.trim_start().split_once('\t')?;
    let reads_as_comment = first == "#" || first.starts_with("# ");
    (has_all_cells || !reads_as_comment).then(|| SyntaxError {
        span: source.span_of(first),
        message: "this row starts with `#`, so it could also be a comment".into(),
        help: "take out the `#`, or put the cell in double quotes if it is a name; \
               if the line is a comment, write it without tabs"
            .into(),
    })
}

/// Refuses a cell that has a line break in it, which a spreadsheet puts in quotes.
fn broken_cell(source: Source<'_>, line: &str) -> Option<SyntaxError> {
    let last = line.rsplit('\t').next()?;
    let is_open = last.strip_prefix('"').is_some_and(|inner| !inner.replace("\"\"", "").contains('"'));
    is_open.then(|| SyntaxError {
        span: source.span_of(last),
        message: "this cell has no closing quote on its line".into(),
        help: "a cell cannot hold a line break: join its lines".into(),
    })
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
        _ if let Some(text) = with_doubled_quotes(value) => Ok(vec![Expr { kind: ExprKind::Text(text), span }]),
        _ => cell_items(source, value),
    };
    Cell { text: text.into(), items, span }
}

/// `"The ""Big"" One"`, as a spreadsheet writes a cell that has quotes in it.
fn with_doubled_quotes(cell: &str) -> Option<String> {
    let inner = cell.strip_prefix('"')?.strip_suffix('"')?;
    let are_doubled = inner.contains('"') && !inner.replace("\"\"", "").contains('"');
    (are_doubled && !inner.contains(token::is_control)).then(|| token::plain(&inner.replace("\"\"", "\"")))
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
