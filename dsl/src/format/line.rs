//! One line of a file, and the gaps between its pieces.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take};
use nom::combinator::recognize;
use unicode_width::UnicodeWidthStr;

use crate::token::{self, is_blank};

/// How many lines up or down a piece may line up with another.
const NEIGHBOURS: usize = 2;

#[derive(Default)]
pub(super) struct Line {
    pub(super) indent: usize,
    /// Each piece, after the number of spaces before it.
    pieces: Vec<(usize, String)>,
    /// The same for what ends the line and is not respaced: a comment, or a row of a table.
    tail: Option<(usize, String)>,
}

/// How far a line is indented, a tab being one level.
pub(super) fn indentation(line: &str) -> usize {
    line.chars().take_while(|&c| is_blank(c)).map(|c| if c == '\t' { super::INDENT } else { 1 }).sum()
}

impl Line {
    pub(super) fn verbatim(indent: usize, text: String) -> Line {
        Line { indent, pieces: Vec::new(), tail: Some((0, text)) }
    }

    /// Takes a line apart, and gives each sign the space that it should have.
    pub(super) fn read(mut rest: &str) -> Line {
        let mut line = Line::default();
        loop {
            let (gap, next) = (indentation(rest), rest.trim_start());
            let last = line.pieces.last().map(|(_, piece)| piece.as_str());
            if token::skip_blanks(next).is_empty() {
                let gap = if last.is_some() { gap.max(1) } else { 0 };
                line.tail = (!next.is_empty()).then(|| (gap, next.trim_end().into()));
                return line;
            }
            let signs = alt((tag("=="), tag("!="), tag("<="), tag(">="), take(1usize)));
            let mut piece = alt((recognize(token::text), recognize(token::money), token::color, token::word, signs));
            let Ok((after, piece)) = piece.parse(next) else { return line };
            line.pieces.push((last.map_or(0, |last| gap_between(last, piece, gap)), piece.into()));
            rest = after;
        }
    }

    pub(super) fn is_blank(&self) -> bool {
        self.pieces.is_empty() && self.tail.is_none()
    }

    pub(super) fn opens_block(&self) -> bool {
        self.pieces.last().is_some_and(|(_, piece)| piece == "{")
    }

    pub(super) fn count(&self, sign: &str) -> usize {
        self.pieces.iter().filter(|(_, piece)| piece == sign).count()
    }

    pub(super) fn text(&self) -> String {
        let spaced = self.pieces.iter().chain(&self.tail).map(|(gap, piece)| " ".repeat(*gap) + piece);
        std::iter::once(" ".repeat(self.indent)).chain(spaced).collect()
    }

    /// The column of each piece, with the gap before it.
    fn columns(&self) -> Vec<(usize, usize)> {
        let place = |end: &mut usize, (gap, piece): &(usize, String)| {
            let start = *end + gap;
            *end = start + piece.width();
            Some((start, *gap))
        };
        self.pieces.iter().scan(self.indent, place).collect()
    }
}

fn gap_between(before: &str, after: &str, written: usize) -> usize {
    let stands_apart = |sign| matches!(sign, "{" | "}" | "==" | "!=" | "<=" | ">=" | "<" | ">" | "*" | "/");
    match (before, after) {
        ("{", "}") | ("(", _) | (_, ";" | "," | ":" | ")") => 0,
        // `1,100` may be a slip for one number, which a space would hide.
        (",", _) if after.len() == 3 && after.bytes().all(|byte| byte.is_ascii_digit()) => written,
        (";" | "," | ":", _) => written.max(1),
        _ if stands_apart(before) || stands_apart(after) || after.starts_with('"') => written.max(1),
        _ => written,
    }
}

/// Cuts each run of spaces to one, unless it lines a piece up with one on a line nearby.
pub(super) fn close_stray_gaps(lines: &mut [Line]) {
    let mut columns: Vec<_> = lines.iter().map(Line::columns).collect();
    // Closing a gap moves what follows it, which another line may have been lined up with.
    let mut pending: Vec<_> = (0..lines.len()).rev().collect();
    while let Some(at) = pending.pop() {
        let near = (at.saturating_sub(NEIGHBOURS)..lines.len().min(at + NEIGHBOURS + 1)).filter(|&other| other != at);
        let lines_up = |column: usize| {
            near.clone().any(|other| {
                let found = columns[other].binary_search_by_key(&column, |&(start, _)| start);
                found.is_ok_and(|piece| piece == 0 || columns[other][piece].1 > 0)
            })
        };
        let mut closed = 0;
        for (piece, &(column, gap)) in lines[at].pieces.iter_mut().zip(&columns[at]) {
            if gap > 1 && !lines_up(column - closed) {
                (piece.0, closed) = (1, closed + gap - 1);
            }
        }
        if closed > 0 {
            columns[at] = lines[at].columns();
            pending.extend(near);
        }
    }
}
