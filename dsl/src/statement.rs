//! Statements and blocks, and getting back on track after an error.

use std::cell::RefCell;

use nom::Offset;

use crate::expression::{Expressions, MAX_DEPTH};
use crate::table;
use crate::token::{self, Source, is_blank, is_line_end, skip_blanks, skip_lines};
use crate::tree::{Block, ExprKind, Parsed, Span, Statement, SyntaxError};

/// Reads one file. `file` is copied into every span.
pub fn parse(text: &str, file: usize) -> Parsed {
    let source = Source { text, file, marks: &RefCell::default() };
    let (strict, missing) = Statements::read(source, None);
    // A missing brace puts much of the file in the wrong block. Indentation usually shows where it was meant to be.
    if missing.is_some() { Statements::read(source, missing).0 } else { strict }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Brace {
    Opening,
    Closing,
}

struct Statements<'a> {
    source: Source<'a>,
    errors: Vec<SyntaxError>,
    /// The brace that an earlier reading found to be missing, and the one that this reading does.
    sought: Option<Brace>,
    missing: Option<Brace>,
    /// Whether the rest of the file has been skipped, with the braces that close its blocks.
    is_abandoned: bool,
}

impl<'a> Statements<'a> {
    fn read(source: Source<'a>, sought: Option<Brace>) -> (Parsed, Option<Brace>) {
        let mut this = Statements { source, errors: Vec::new(), sought, missing: None, is_abandoned: false };
        let mut statements = Vec::new();
        let mut rest = skip_separators(source.text.strip_prefix(token::BYTE_ORDER_MARK).unwrap_or(source.text));
        while !rest.is_empty() {
            if let Some(after) = rest.strip_prefix('}') {
                this.report(source.between(rest, after), "this `}` closes nothing", "take it out, or add its `{`");
                this.missing = Some(Brace::Opening);
                rest = after;
            } else {
                let (after, statement) = this.statement(rest, 0);
                statements.push(statement);
                rest = after;
            }
            rest = skip_separators(rest);
        }
        (Parsed { statements, errors: this.errors, marks: source.marks.take() }, this.missing)
    }

    fn report(&mut self, span: Span, message: &str, help: &str) {
        self.errors.push(SyntaxError { span, message: message.into(), help: help.into() });
    }

    /// `phase D { rounds 3 }`
    fn statement(&mut self, input: &'a str, depth: usize) -> (&'a str, Statement) {
        let mut statement = Statement { span: self.source.between(input, input), ..Statement::default() };
        let mut rest = self.items(input, &mut statement);
        if let Some(brace) = self.unopened_line(input, depth) {
            self.report(self.source.span_of(brace), "this `}` closes nothing", "take it out, or add its `{`");
            statement.items.truncate(1);
            statement.broken = true;
            return (&input[input.offset(brace) + 1..], statement);
        }
        let next = skip_lines(rest);
        if next.starts_with('{') {
            let (after, block) = self.block(next, self.indent(input), depth);
            statement.block = Some(block);
            rest = after;
        } else if self.is_unopened_block(input, rest) {
            self.report(statement.span, "the `{` is missing after this", "add it at the end of this line");
            let (after, block) = self.block(rest, self.indent(input), depth);
            statement.block = Some(block);
            rest = after;
        } else if next.starts_with('|') {
            (rest, statement.table) = table::with_bars(self.source, next);
        } else if depth == 0 && heads_a_table(&statement) {
            let known = self.errors.len();
            (rest, statement.table) = table::with_tabs(self.source, rest, &mut self.errors);
            statement.broken |= self.errors.len() > known;
        }
        if statement.items.is_empty() && !statement.broken {
            let help = "write what it is on the line before, such as `trains` above a table";
            self.report(self.source.span_of(&input[..1]), "this has no heading", help);
            statement.broken = true;
        }
        (rest, statement)
    }

    /// The `}` that ends a statement's line, if the line has no `{` and the block around it goes on.
    fn unopened_line(&self, input: &'a str, depth: usize) -> Option<&'a str> {
        self.sought.filter(|&brace| brace == Brace::Opening)?;
        let (line, after) = token::split_line(input);
        let (inside, next) = (line.trim_end().strip_suffix('}')?, skip_lines(after));
        let is_first =
            self.source.text[..self.source.text.offset(input)].trim_end_matches(is_blank).ends_with(is_line_end);
        let goes_on = depth == 0 || next.starts_with('}') || self.indent(next) >= self.indent(input);
        (is_first && goes_on && !inside.contains(['{', '}', '#'])).then(|| &line[inside.len()..=inside.len()])
    }

    /// Whether the lines after a statement are indented under it, up to a `}` that is level with it.
    fn is_unopened_block(&self, input: &'a str, rest: &'a str) -> bool {
        let indent = self.indent(input);
        let is_inside = |line: &&'a str| !line.is_empty() && self.indent(line) > indent;
        let mut lines =
            std::iter::successors(Some(skip_lines(rest)), |line| Some(skip_lines(token::split_line(line).1)));
        self.sought == Some(Brace::Opening)
            && rest.starts_with(is_line_end)
            && lines.next().is_some_and(|line| is_inside(&line))
            && lines.find(|line| !is_inside(line)).is_some_and(|end| end.starts_with('}') && self.indent(end) == indent)
    }

    /// The items, up to the end of the line. A comma carries them on, and so does a line that starts with text.
    fn items(&mut self, input: &'a str, statement: &mut Statement) -> &'a str {
        let mut rest = input;
        while !rest.is_empty() && !rest.starts_with(['\n', '\r', ';', '{', '}']) {
            if rest.starts_with('|') && statement.items.is_empty() {
                break;
            }
            match Expressions::item(self.source, rest) {
                Ok((after, item)) => {
                    let next = skip_lines(after);
                    let goes_on = match item.kind {
                        ExprKind::Comma => true,
                        ExprKind::Text(_) => next.starts_with(['"', '“']),
                        _ => false,
                    };
                    rest = if goes_on { next } else { skip_blanks(after) };
                    statement.span = statement.span.to(item.span);
                    statement.items.push(item);
                }
                Err(nom::Err::Error(stuck) | nom::Err::Failure(stuck)) => {
                    rest = self.recover(rest, stuck.at);
                    self.errors.push(self.source.error(stuck));
                    statement.broken = true;
                    break;
                }
                Err(nom::Err::Incomplete(_)) => break,
            }
        }
        rest
    }

    /// Skips what is left of a broken statement, lines that carry it on included, but not its block.
    fn recover(&self, item: &'a str, stuck: &'a str) -> &'a str {
        let indent = self.indent(item);
        let mut rest = if stuck.starts_with(['"', '“']) { &stuck[token::split_line(stuck).0.len()..] } else { stuck };
        loop {
            rest = skip_blanks(rest);
            let Some(c) = rest.chars().next().filter(|c| !matches!(c, ';' | '{' | '}')) else { return rest };
            if is_line_end(c) {
                let next = skip_lines(rest);
                if next.is_empty() || next.starts_with('|') || self.indent(next) <= indent {
                    return rest;
                }
                rest = next;
            } else {
                rest = token::text(rest).map_or(&rest[c.len_utf8()..], |(after, _)| after);
            }
        }
    }

    /// `{ city; terrain water 40 }`, for a statement on a line that is indented by `indent`.
    fn block(&mut self, input: &'a str, indent: usize, depth: usize) -> (&'a str, Block) {
        let opening = self.source.span_of(&input[..1]);
        let mut block = Block { statements: Vec::new(), span: opening };
        if depth == MAX_DEPTH {
            let message = format!("more than {MAX_DEPTH} blocks are inside one another");
            self.report(opening, &message, "close the blocks before this one");
            // Braces that are missing may be the cause, which a second reading would find.
            self.missing = self.missing.or(is_unbalanced(self.source.text).then_some(Brace::Closing));
            self.is_abandoned = true;
            return (&input[input.len()..], block);
        }
        let mut rest = &input[1..];
        loop {
            let next = skip_separators(rest);
            let new_line = rest[..rest.offset(next)].contains(is_line_end);
            let outside =
                |after: usize| self.sought == Some(Brace::Closing) && new_line && self.indent(next) < indent + after;
            if let Some(after) = next.strip_prefix('}').filter(|_| !outside(0)) {
                block.span = self.source.between(input, after);
                return (after, block);
            }
            if next.is_empty() && self.is_abandoned {
                return (rest, block);
            } else if next.is_empty() || outside(1) {
                self.missing = Some(Brace::Closing);
                self.report(opening, "this `{` is never closed", "add a `}` where the block ends");
                return (rest, block);
            }
            let (after, statement) = self.statement(next, depth + 1);
            block.statements.push(statement);
            rest = after;
        }
    }

    /// The indentation of the line that holds `at`. It only guides recovery, so a very long line is not searched.
    fn indent(&self, at: &str) -> usize {
        let before = &self.source.text[..self.source.text.offset(at)];
        let start = before.char_indices().rev().take(500).find(|&(_, c)| is_line_end(c)).map_or(0, |(at, _)| at + 1);
        self.source.text[start..].chars().take(500).take_while(|&c| is_blank(c)).count()
    }
}

/// Whether the statement is only a heading, such as `trains` or `trains.count by scenario`.
fn heads_a_table(statement: &Statement) -> bool {
    match statement.items.as_slice() {
        [_] => true,
        [_, by] => matches!(&by.kind, ExprKind::By(_, cases) if cases.is_empty()),
        _ => false,
    }
}

fn is_unbalanced(text: &str) -> bool {
    text.matches('{').count() > text.matches('}').count()
}

fn skip_separators(mut input: &str) -> &str {
    loop {
        input = skip_lines(input);
        let Some(rest) = input.strip_prefix(';') else { return input };
        input = rest;
    }
}
