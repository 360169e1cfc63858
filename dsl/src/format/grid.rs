//! Tables, with their columns aligned.

use nom::Offset;
use unicode_width::UnicodeWidthStr;

use super::line::Line;
use crate::token::{mark_length, skip_blanks};
use crate::tree::{Row, Table};

/// Whether a line under the table's heading, which starts at `start`, is the table's first.
pub(super) fn starts_here(table: &Table, line: &str, start: usize) -> bool {
    line.trim_start().starts_with('|') || table.rows.first().is_some_and(|row| row.span.start < start + line.len())
}

/// How many of the lines belong to the table.
pub(super) fn length(table: &Table, text: &str, lines: &[&str]) -> usize {
    let has_bar = |line: &&str| line.trim_start().starts_with('|');
    if table.has_bars {
        let inside = lines.iter().take_while(|line| has_bar(line) || skip_blanks(line).is_empty()).count();
        return lines[..inside].iter().rposition(has_bar).map_or(1, |last| last + 1);
    }
    let end = table.rows.last().map_or(0, |row| row.span.end);
    lines.iter().take_while(|line| text.offset(line) < end).count().max(1)
}

/// The table's lines, aligned and between bars. If there is no cell, or bars would change one, they stay as they are.
pub(super) fn lay_out(table: &Table, text: &str, lines: &[&str], indent: usize) -> Vec<Line> {
    let aligned = align(table, text, lines);
    let again = crate::parse(&format!("table\n{}", aligned.join("\n")), 0);
    let read_again = again.statements.first().and_then(|it| it.table.as_ref()).map(contents);
    if table.rows.is_empty() || read_again != Some(contents(table)) {
        return lines.iter().map(|&line| Line::verbatim(0, line.into())).collect();
    }
    aligned.into_iter().map(|row| if row.is_empty() { Line::default() } else { Line::verbatim(indent, row) }).collect()
}

/// What each row says, whatever its layout.
pub(super) fn contents<'t>(table: &'t Table) -> Vec<Vec<&'t str>> {
    // A spreadsheet leaves out the blank cells at the end of a row, and bars do not.
    let filled = |row: &Row| row.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1);
    let width = table.rows.iter().map(filled).max().unwrap_or(0);
    let is_words = is_words(table);
    let parts = |row: &'t Row| match row {
        Row { cells, .. } if is_words => words(&cells[0].text),
        Row { cells, .. } if table.has_bars => cells.iter().map(|cell| cell.text.as_str()).collect(),
        Row { cells, .. } => (0..width).map(|at| cells.get(at).map_or("", |cell| &cell.text)).collect(),
    };
    table.rows.iter().map(parts).collect()
}

/// Whether each row is one cell, whose words are the columns.
fn is_words(table: &Table) -> bool {
    table.has_bars
        && table.rows.iter().all(|row| matches!(&row.cells[..], [cell] if !cell.text.contains('#')))
        && table.rows.iter().any(|row| words(&row.cells[0].text).len() > 1)
}

/// The words of a cell, each with its mark. A quoted text is one word.
fn words(mut rest: &str) -> Vec<&str> {
    let mut words = Vec::new();
    while !rest.is_empty() {
        let quoted = crate::token::text(rest).map_or(0, |(after, _)| rest.offset(after));
        let end = rest[quoted..].find(char::is_whitespace).map_or(rest.len(), |end| quoted + end);
        let end = end + mark_length(&rest[end..]).unwrap_or(0);
        words.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    words
}

fn align(table: &Table, text: &str, lines: &[&str]) -> Vec<String> {
    let (cells, is_words) = (contents(table), is_words(table));
    let width = |column: usize| cells.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max();
    let widths: Vec<_> = (0..).map_while(width).collect();
    let join = |cells: &[&str]| {
        let padded =
            cells.iter().zip(&widths).map(|(cell, width)| format!("{cell}{}", " ".repeat(width - cell.width())));
        let padded: Vec<_> = padded.collect();
        if is_words { format!("| {}", padded.join(" ").trim_end()) } else { format!("| {} |", padded.join(" | ")) }
    };
    let mut rows = table.rows.iter().zip(&cells).peekable();
    let mut aligned: Vec<String> = Vec::new();
    for line in lines {
        let end = text.offset(line) + line.len();
        let (laid, after) = match rows.next_if(|(row, _)| row.span.start < end) {
            Some((row, cells)) => {
                let after = row.cells.last().filter(|_| table.has_bars).map_or("", |last| &text[last.span.end..end]);
                (join(cells), after)
            }
            None if skip_blanks(line).is_empty() => (String::new(), *line),
            None if line.contains("--") && !line.contains('#') => {
                (widths.iter().fold("|".into(), |rule: String, width| rule + &"-".repeat(width + 2) + "|"), "")
            }
            None => (join(&vec![""; widths.len()]), *line),
        };
        let comment = after.find('#').map_or("", |start| &after[start..]);
        let laid = format!("{laid} {comment}").trim().to_owned();
        if !laid.is_empty() || aligned.last().is_some_and(|last| !last.is_empty()) {
            aligned.push(laid);
        }
    }
    aligned
}
