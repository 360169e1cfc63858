//! The smallest pieces: words, quoted text, colours, spaces and comments.

use std::cell::RefCell;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while_m_n, take_while1};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{not, opt, peek, recognize};
use nom::error::{ErrorKind, ParseError};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{preceded, terminated};
use nom::{Offset, Parser};
use unicode_normalization::UnicodeNormalization;

use crate::tree::{Span, SyntaxError};

pub(crate) type Outcome<'a, T> = nom::IResult<&'a str, T, Stuck<'a>>;

/// Where a parser stopped. Only a `nom::Err::Failure` has anything to say.
#[derive(Debug)]
pub(crate) struct Stuck<'a> {
    pub(crate) at: &'a str,
    pub(crate) message: String,
    pub(crate) help: &'static str,
}

impl<'a> ParseError<&'a str> for Stuck<'a> {
    fn from_error_kind(at: &'a str, _: ErrorKind) -> Self {
        Stuck { at, message: String::new(), help: "" }
    }

    fn append(_: &'a str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub(crate) fn fail<'a, T>(at: &'a str, message: impl Into<String>, help: &'static str) -> Outcome<'a, T> {
    Err(nom::Err::Failure(Stuck { at, message: message.into(), help }))
}

/// The file that is being read. Parsers work on slices of its text, from which spans are worked out.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) text: &'a str,
    pub(crate) file: usize,
    pub(crate) marks: &'a RefCell<Vec<Span>>,
}

impl Source<'_> {
    /// Notes and skips a `?` or `assumed "why"`, if one comes next.
    pub(crate) fn mark(self, input: &str) -> Option<&str> {
        let (mark, rest) = input.split_at(mark_length(input)?);
        self.marks.borrow_mut().push(self.span_of(mark.trim_start()));
        Some(rest)
    }

    /// What was consumed between two inputs.
    pub(crate) fn between(self, before: &str, after: &str) -> Span {
        Span { file: self.file, start: self.text.offset(before), end: self.text.offset(after) }
    }

    pub(crate) fn span_of(self, slice: &str) -> Span {
        let start = self.text.offset(slice);
        Span { file: self.file, start, end: start + slice.len() }
    }

    pub(crate) fn error(self, stuck: Stuck<'_>) -> SyntaxError {
        let first = stuck.at.chars().next().filter(|&c| !is_line_end(c)).map_or(0, char::len_utf8);
        let length = word(stuck.at).map_or(first, |(_, word)| word.len());
        SyntaxError { span: self.span_of(&stuck.at[..length]), message: stuck.message, help: stuck.help.into() }
    }
}

/// Words that belong to the grammar. None is a railway word.
const RESERVED: [&str; 9] = ["and", "or", "not", "in", "if", "then", "else", "where", "by"];

/// An editor may leave it at the start of a file's text.
pub(crate) const BYTE_ORDER_MARK: char = '\u{feff}';

const INVISIBLE: &str = "it is an invisible character, as pasted text often has: delete it, or type the line again";

/// Whether a character would give orders to a terminal, and so is no part of any text.
pub fn is_control(c: char) -> bool {
    c.is_control() && !matches!(c, '\t' | '\n' | '\r')
}

pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() && !is_line_end(c)
}

fn is_word_char(c: char) -> bool {
    // The range is the combining accents, which macOS writes apart from their letters.
    c.is_alphanumeric() || c == '_' || ('\u{300}'..='\u{36f}').contains(&c)
}

/// Text in the one form that is compared: with each accent on its letter, and plain spaces for those that do not break.
pub fn plain(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.replace(['\u{a0}', '\u{202f}'], " ").nfc().collect() }
}

/// `2+1`, `N-S`, `E&W`
pub(crate) fn word(input: &str) -> Outcome<'_, &str> {
    let start = alt((recognize((digits, char('/'), digits, take_while(is_word_char))), take_while1(is_word_char)));
    recognize((start, many0_count((one_of("+-&"), take_while1(is_word_char))))).parse(input)
}

/// A word that is not the grammar's own.
pub(crate) fn free_word(input: &str) -> Outcome<'_, &str> {
    nom::combinator::verify(word, |word: &str| !RESERVED.contains(&word)).parse(input)
}

pub(crate) fn keyword<'a>(expected: &'static str) -> impl Parser<&'a str, Output = &'a str, Error = Stuck<'a>> {
    preceded(peek(tag(expected)), nom::combinator::verify(word, move |word: &str| word == expected))
}

fn digits(input: &str) -> Outcome<'_, &str> {
    take_while1(|c: char| c.is_ascii_digit()).parse(input)
}

/// `1,100`, as its digits.
pub(crate) fn grouped_number(input: &str) -> Outcome<'_, String> {
    let group = |min| take_while_m_n(min, 3, |c: char| c.is_ascii_digit());
    let grouped = recognize((group(1), many1_count((char(','), group(3)))));
    terminated(grouped, not(satisfy(is_word_char))).map(|number: &str| number.replace(',', "")).parse(input)
}

/// `$1,100`, as its digits.
pub(crate) fn money(input: &str) -> Outcome<'_, String> {
    let plain = terminated(digits, not(satisfy(is_word_char))).map(String::from);
    preceded(one_of("$£€¥￥"), alt((grouped_number, plain))).parse(input)
}

/// `#0a70b3`
pub(crate) fn color(input: &str) -> Outcome<'_, &str> {
    let code = (char('#'), take_while_m_n(6, 6, |c: char| c.is_ascii_hexdigit()));
    terminated(recognize(code), not(satisfy(is_word_char))).parse(input)
}

/// `"North Road"`, or the same in a word processor's curly quotes.
pub(crate) fn text(input: &str) -> Outcome<'_, String> {
    let (inside, opener) = one_of("\"“”„").parse(input)?;
    let closers = if opener == '"' { "\"" } else { "\"”“" };
    let mut text = String::new();
    let mut chars = inside.chars();
    loop {
        let here = chars.as_str();
        match chars.next() {
            Some(c) if closers.contains(c) => return Ok((chars.as_str(), plain(&text))),
            Some('\\') => match chars.next() {
                Some(c @ ('"' | '\\')) => text.push(c),
                _ => {
                    return fail(
                        here,
                        "a backslash stands alone in this text",
                        r#"write \\ for one, and \" for a quote"#,
                    );
                }
            },
            Some(c) if is_control(c) => {
                return fail(here, format!("`{}` cannot stand in a text", c.escape_unicode()), INVISIBLE);
            }
            Some(c) if !is_line_end(c) => text.push(c),
            _ => return fail(input, "this text has no closing quote", "end it with \" on the same line"),
        }
    }
}

/// Any text, as a file writes it. A text cannot span lines, so each run of control characters becomes a space.
pub fn quote(text: &str) -> String {
    let parts: Vec<_> = text.split(char::is_control).filter(|part| !part.is_empty()).collect();
    format!("\"{}\"", parts.join(" ").replace('\\', "\\\\").replace('"', "\\\""))
}

/// Whether a text can be written without quotes, as a name.
pub fn is_word(text: &str) -> bool {
    free_word(text).is_ok_and(|(rest, _)| rest.is_empty()) && text != "assumed"
}

/// The length of the `?` or ` assumed "why"` with which `input` starts, if it does.
pub fn mark_length(input: &str) -> Option<usize> {
    let reason = || (take_while(is_blank), keyword("assumed"), take_while(is_blank), text);
    alt((recognize((char('?'), opt(reason()))), recognize(reason()))).parse(input).ok().map(|(_, mark)| mark.len())
}

fn comment(input: &str) -> Outcome<'_, &str> {
    recognize((not(color), char('#'), take_till(is_line_end))).parse(input)
}

/// The rest of a line up to its comment, if it has one.
pub(crate) fn before_comment(line: &str) -> &str {
    let mut rest = line;
    while let Some(next) = rest.chars().next().filter(|_| comment(rest).is_err()) {
        rest = text(rest).map_or(&rest[next.len_utf8()..], |(after, _)| after);
    }
    &line[..line.len() - rest.len()]
}

/// Skips spaces and a comment, but stays on the line.
pub(crate) fn skip_blanks(input: &str) -> &str {
    (take_while(is_blank), opt(comment)).parse(input).map_or(input, |(rest, _)| rest)
}

/// Skips spaces, comments and line ends.
pub(crate) fn skip_lines(input: &str) -> &str {
    let mut rest = input.trim_start();
    while rest.starts_with('#')
        && let Ok((after, _)) = comment(rest)
    {
        rest = after.trim_start();
    }
    rest
}

/// The line that `input` starts, and the text after its end.
pub(crate) fn split_line(input: &str) -> (&str, &str) {
    let (line, rest) = input.split_at(input.find(is_line_end).unwrap_or(input.len()));
    let end: Outcome<'_, &str> = alt((tag("\r\n"), tag("\n"), tag("\r"))).parse(rest);
    (line, end.map_or(rest, |(rest, _)| rest))
}

/// Says what is wrong with something that can start no expression, with a hint for the likely slips.
pub(crate) fn unexpected<'a, T>(at: &'a str) -> Outcome<'a, T> {
    if let Ok((_, word)) = word(at) {
        let help = "`and`, `or`, `in` and `where` stand between two values, and a choice is `if … then … else …`";
        return fail(at, format!("`{word}` cannot stand here"), help);
    }
    let Some(c) = at.chars().next().filter(|&c| !is_line_end(c)) else {
        return fail(at, "the line ends where a value should be", "write the value, or take out what comes before it");
    };
    let help = match c {
        '=' => {
            "a setting is its name and then its value, as in `bank 12000`; to compare, write `==`, and to change a `state`, `becomes`"
        }
        ':' => "pairs go in brackets, as in `(yellow: 30, brown: 50)`; a setting needs no colon",
        '`' if at.starts_with("```") => "this line is a code fence of Markdown: take it out",
        '\'' | '‘' | '’' | '`' | '«' | '»' | '「' | '」' | '『' | '』' => "text goes in double quotes",
        '$' | '£' | '€' | '¥' | '￥' => {
            "a currency sign stands straight before its digits, as in `$80`, or is left out"
        }
        '<' | '>' if at.starts_with("<<<<<<<") || at.starts_with(">>>>>>>") => "this is left over from a merge",
        '\\' if at.starts_with("\\rtf") => "the file was saved as rich text: save it again as plain text",
        '\0' => "the file is not UTF-8, nor UTF-16 with a byte-order mark: save it again as UTF-8",
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}' | '\u{feff}' | '\u{1}'..='\u{1f}' => {
            INVISIBLE
        }
        '！'..='～' | '、' | '。' => "it is a full-width character: type the ordinary one",
        '-' | '–' | '—' if at.len() == c.len_utf8() => {
            "a dash could mean 0, `none` or the default: write one, or leave a cell blank"
        }
        '[' | ']' => "a list goes in round brackets, as in `(A B C)`",
        '&' | '|' | '!' => "conditions use `and`, `or` and `not`; a table row must start its own line",
        '/' => "a comment starts with `#`",
        '+' | '-' | '*' | '–' | '—' | '−' => "arithmetic uses + - * and /, with a space on each side",
        '}' | ';' => "a value is missing before it",
        '?' => "a `?` marks an assumed value, and follows it with no space, as in `3?`",
        '%' => {
            "a percentage has no space before its sign, as in `60%`; for what is left after dividing, write `remainder(A, B)`"
        }
        ')' => "there is no `(` for it to close",
        '.' => "a dot joins two words with no space, as in `company.cash`",
        '\u{fffd}' => "the file was not saved as Unicode: save it again as UTF-8",
        _ => "take it out, or put it inside double quotes if it is text",
    };
    let shown = if c.is_control() || c.escape_debug().len() > 2 { c.escape_unicode().to_string() } else { c.into() };
    fail(at, format!("`{shown}` cannot stand here"), help)
}
