//! The formatter. It never moves anything to another line, so every comment stays beside what it explains.

mod grid;
mod line;

use std::collections::{BTreeMap, HashSet};

use nom::Offset;

use crate::token::{BYTE_ORDER_MARK, is_line_end, split_line};
use crate::tree::{Expr, ExprKind, Span, Statement, SyntaxError, Table};
use line::Line;

const INDENT: usize = 2;

/// Lays a file out in the standard way: blocks indented, signs spaced and tables aligned.
///
/// The result has the same meaning, comments and kind of line end. A file with syntax errors gives those instead.
///
/// ```
/// assert_eq!(railspec_dsl::format("train 2{cost 80;count 6}").unwrap(), "train 2 { cost 80; count 6 }\n");
/// ```
pub fn format(text: &str) -> Result<String, Vec<SyntaxError>> {
    let before = crate::parse(text, 0);
    if !before.errors.is_empty() {
        return Err(before.errors);
    }
    if let Some(rest) = text.strip_prefix(BYTE_ORDER_MARK) {
        return format(rest).map(|tidy| format!("{BYTE_ORDER_MARK}{tidy}"));
    }
    let mut lines = lay_out(text, &before.statements);
    line::close_stray_gaps(&mut lines);
    let is_windows = text.find(is_line_end).is_some_and(|at| text[at..].starts_with("\r\n"));
    let formatted: String = lines.iter().map(|line| line.text() + if is_windows { "\r\n" } else { "\n" }).collect();
    let after = crate::parse(&formatted, 0);
    if after.errors.is_empty() && meaning(&after.statements) == meaning(&before.statements) {
        return Ok(formatted);
    }
    Err(vec![SyntaxError {
        span: Span::default(),
        message: "this file cannot be laid out without changing its meaning".into(),
        help: "the fault is railspec's, and the file can be used as it is".into(),
    }])
}

fn lay_out(text: &str, statements: &[Statement]) -> Vec<Line> {
    let (mut starts, mut tables) = (HashSet::new(), BTreeMap::new());
    survey(statements, &mut starts, &mut tables);
    let split = |rest| Some(rest).filter(|rest: &&str| !rest.is_empty()).map(split_line);
    let written: Vec<_> = std::iter::successors(split(text), |&(_, rest)| split(rest)).map(|(line, _)| line).collect();
    let is_code = |line: &&&str| !crate::token::skip_blanks(line).is_empty();
    let carries_on = |code: &str| !starts.contains(&text.offset(code)) && !code.starts_with(['{', '}', ';', '|']);
    let (mut lines, mut at) = (Vec::<Line>::new(), 0);
    // `head` is how far the first line of the statement in hand was indented, and how far it is now.
    let (mut depth, mut head) = (0, (0, 0));
    let mut heading: Option<&Table> = None;
    while let Some(&source) = written.get(at) {
        let code = source.trim_start();
        let (start, was) = (text.offset(source), line::indentation(source));
        if let Some(table) = heading.filter(|table| grid::starts_here(table, source, start)) {
            let length = grid::length(table, text, &written[at..]);
            lines.extend(grid::lay_out(table, text, &written[at..at + length], head.1));
            (at, heading) = (at + length, None);
            continue;
        }
        let is_above_table = heading.is_some();
        heading = tables.range(start..=start + source.len()).next_back().map(|(_, &table)| table).or(heading);
        at += 1;
        let mut line = Line::read(code);
        if code.is_empty() {
            let is_wanted = lines.last().is_some_and(|last| !last.is_blank() && !last.opens_block());
            lines.extend(is_wanted.then_some(line));
            continue;
        }
        if code.starts_with('}') {
            lines.pop_if(|last| last.is_blank());
        }
        // A comment in the middle of a statement moves with it.
        let next = written[at - 1..].iter().take(100).find(is_code).map(|line| line.trim_start());
        line.indent = if next.is_some_and(carries_on) && !is_above_table {
            (was + head.1).saturating_sub(head.0).max(head.1 + if code.starts_with(')') { 0 } else { INDENT })
        } else {
            head = (was, (depth - usize::from(code.starts_with('}'))) * INDENT);
            head.1
        };
        depth = depth + line.count("{") - line.count("}");
        lines.push(line);
    }
    lines.pop_if(|last| last.is_blank());
    lines
}

/// Notes where each statement starts, and each table under where its heading ends.
fn survey<'t>(statements: &'t [Statement], starts: &mut HashSet<usize>, tables: &mut BTreeMap<usize, &'t Table>) {
    for statement in statements {
        starts.insert(statement.span.start);
        tables.extend(statement.table.iter().map(|table| (statement.span.end, table)));
        survey(statement.body(), starts, tables);
    }
}

/// The tree, without its places.
fn meaning(statements: &[Statement]) -> Vec<String> {
    fn expr(item: &Expr) -> String {
        let own = match &item.kind {
            kind @ (ExprKind::Word(_) | ExprKind::Text(_) | ExprKind::Percent(_) | ExprKind::Color(_)) => {
                format!("{kind:?}")
            }
            ExprKind::Binary(operator, ..) => format!("{operator:?}"),
            kind => format!("{:?}", std::mem::discriminant(kind)),
        };
        format!("{own}({})", item.children().into_iter().map(expr).collect::<String>())
    }
    let one = |statement: &Statement| {
        let items: String = statement.items.iter().map(expr).collect();
        let block = statement.block.as_ref().map(|block| meaning(&block.statements).concat());
        let table = statement.table.as_ref().map(grid::contents);
        format!("{items}{{{}}}{table:?};", block.unwrap_or("-".into()))
    };
    statements.iter().map(one).collect()
}
