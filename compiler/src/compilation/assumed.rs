//! The values and rules that no source gives, as a checklist.

use railspec_dsl::Span;

use crate::input::source::Place;
use crate::lower::{Key, Lowering};

/// One mark: a `?`, or `assumed "why"`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Assumption {
    /// Where the mark is.
    pub place: Place,
    /// The row and field that it is in, such as ``the `room` of card `L3` ``, unless it is in neither.
    pub subject: Option<String>,
    /// What is written just before the mark.
    pub value: String,
    /// The reason that is given, if any.
    pub why: Option<String>,
}

pub(crate) fn list(lowering: &Lowering) -> Vec<Assumption> {
    let mut fields = Vec::new();
    for (key, origins) in lowering.origins.values.iter().filter(|_| !lowering.assumed.is_empty()) {
        let (row, field) = match key {
            Key::Field(row, field) => (*row, field.as_str()),
            Key::Presence(kind, index) => (Some((*kind, *index)), "id"),
            _ => continue,
        };
        fields.extend(origins.iter().map(|origin| (origin.span, row, field)));
    }
    fields.sort_unstable();
    let assumption = |&mark: &Span| {
        let text = &lowering.sources.file(mark.file).text;
        let (before, written) = (text[..mark.start].trim_end(), &text[mark.start..mark.end]);
        let last = fields[..fields.partition_point(|(span, ..)| *span <= mark)].last().map(|&(span, ..)| span);
        let span = last.filter(|span| span.file == mark.file && before.len() <= span.end);
        // Rows that are alike share a line of their table.
        let place = |is_before: fn(&Option<Span>, &Option<Span>) -> bool| {
            fields.partition_point(|it| is_before(&Some(it.0), &span))
        };
        let rows = &fields[place(Option::lt)..place(Option::le)];
        let subject = rows.first().map(|(_, row, field)| match (row, rows.len() - 1) {
            (None, _) => format!("the setting `{field}`"),
            (_, 0) => format!("the `{field}` of {}", lowering.row_name(*row)),
            (_, others) => format!("the `{field}` of {} and {others} more", lowering.row_name(*row)),
        });
        // The mark of a market's cell takes in the cell.
        let own = written.split(['?', ' ']).next().filter(|own| !own.is_empty() && *own != "assumed");
        let why = written.split_once("assumed").map(|(_, why)| why.trim().trim_matches(['"', '“', '”', '„']).into());
        Assumption { place: Place(mark), subject, value: own.unwrap_or(last_value(before)).into(), why }
    };
    lowering.assumed.iter().map(assumption).collect()
}

/// The word, the quoted text or the brackets with which a text ends.
fn last_value(text: &str) -> &str {
    let (mut depth, mut in_quotes) = (0, false);
    let is_outside = |&(_, c): &(usize, char)| {
        in_quotes ^= matches!(c, '"' | '“' | '”' | '„');
        depth += i32::from(c == ')' && !in_quotes) - i32::from(c == '(' && !in_quotes);
        matches!(c, '\n' | '\r') || !in_quotes && (depth < 0 || depth == 0 && (c.is_whitespace() || "|,;{".contains(c)))
    };
    text.char_indices().rev().find(is_outside).map_or(text, |(at, c)| &text[at + c.len_utf8()..])
}
