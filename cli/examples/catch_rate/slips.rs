//! Single edits to a title's text, of the kinds that somebody makes in copying a rule book.

use std::collections::BTreeSet;

use fastrand::Rng;
use railspec_compiler::TitleSource;
use railspec_dsl::Span;
use railspec_engine::model::{Orientation, Title};

use crate::values::{Finder, SECTIONS, Sort, Value, turned};

pub(crate) struct Slip {
    pub(crate) section: &'static str,
    /// The file and number of each line that it changes.
    pub(crate) lines: Vec<(String, usize)>,
    /// Its place, and what it does.
    pub(crate) description: String,
    /// Whether it leaves something out, and does not write it wrongly.
    pub(crate) is_omission: bool,
    pub(crate) source: TitleSource,
}

/// The market's place among the sections.
const MARKET: usize = 5;

/// Stretches of text, and what replaces each.
type Changes = Vec<(Span, String)>;

pub(crate) struct Slips<'s> {
    files: Vec<(&'s str, &'s str)>,
    values: Vec<Value>,
    orientation: Orientation,
    random: Rng,
}

impl<'s> Slips<'s> {
    pub(crate) fn new(source: &'s TitleSource, title: &Title, seed: u64) -> Self {
        let files: Vec<_> = source.texts().collect();
        let mut finder = Finder { title, values: Vec::new() };
        for (number, (_, text)) in files.iter().enumerate() {
            railspec_dsl::parse(text, number).statements.iter().for_each(|statement| finder.outer(statement));
        }
        Slips { files, values: finder.values, orientation: title.settings.orientation, random: Rng::with_seed(seed) }
    }

    /// Picks a value, each as likely as any other, and then one of the edits that fit it, if any does.
    pub(crate) fn draw(&mut self) -> Option<Slip> {
        let mut random = self.random.fork();
        let value = random.choice(&self.values)?;
        let (text, steps) = (self.text(value.span), random.usize(1..6));
        let own = match &value.sort {
            Sort::Number if value.section == MARKET && random.u8(..4) == 0 => {
                self.other_zone(value, &mut random).map(|cell| ("zone", vec![(value.span, cell)]))
            }
            Sort::Number => Some(("change", vec![(value.span, misread(text, &mut random))])),
            Sort::Name(_) if random.bool() => self.swap(value, &mut random).map(|changes| ("swap", changes)),
            Sort::Name(_) => self.swap(value, &mut random).map(|changes| ("replace", changes[..1].to_vec())),
            Sort::Side(sides) => {
                let moved = if random.bool() { sides.as_slice() } else { &[value.span] };
                Some(("turn", moved.iter().map(|&it| (it, turned(self.text(it), steps, self.orientation))).collect()))
            }
            Sort::Operator => other_operator(text, &mut random).map(|other| ("sign", vec![(value.span, other)])),
            Sort::Line => None,
        };
        // One value in four is missing, not wrong, and one in four of those takes its row or line along.
        let (cell, row) = (value.cell.map(|span| ("drop", span)), value.row.map(|span| ("drop row", span)));
        let gone = if random.u8(..4) == 0 { row.or(cell) } else { cell };
        let gone = gone.map(|(kind, span)| (kind, vec![(span, String::new())]));
        let (kind, changes) = if random.u8(..4) > 0 { own.or(gone) } else { gone.or(own) }?;
        Some(self.apply(value, kind, changes))
    }

    fn text(&self, span: Span) -> &'s str {
        &self.files[span.file].1[span.start..span.end]
    }

    fn swap(&self, value: &Value, random: &mut Rng) -> Option<Changes> {
        let fits = |other: &&Value| {
            (other.section, &other.sort) == (value.section, &value.sort)
                && self.text(other.span) != self.text(value.span)
        };
        let other = random.choice(self.values.iter().filter(fits).collect::<Vec<_>>())?;
        Some(vec![(value.span, self.text(other.span).into()), (other.span, self.text(value.span).into())])
    }

    /// The cell with the zone of another.
    fn other_zone(&self, cell: &Value, random: &mut Rng) -> Option<String> {
        let cells = self.values.iter().filter(|it| it.section == MARKET).map(|it| parted(self.text(it.span)).1);
        let (price, zone) = parted(self.text(cell.span));
        let others: BTreeSet<_> = cells.filter(|&other| other != zone).collect();
        Some(format!("{price}{}", random.choice(others)?))
    }

    fn apply(&self, value: &Value, kind: &str, mut changes: Changes) -> Slip {
        let line_of = |span: Span| {
            let (name, text) = self.files[span.file];
            (name.to_owned(), text[..span.start].matches('\n').count() + 1)
        };
        let ((name, line), lines) = (line_of(value.span), changes.iter().map(|&(span, _)| line_of(span)).collect());
        let shown = |(span, new): &(Span, String)| {
            format!("`{}` to `{new}`", self.text(*span).split_whitespace().collect::<Vec<_>>().join(" "))
        };
        let description =
            format!("{name}:{line}: {kind}: {}", changes.iter().map(shown).collect::<Vec<_>>().join(", "));
        let mut texts: Vec<String> = self.files.iter().map(|&(_, text)| text.into()).collect();
        changes.sort();
        for (span, new) in changes.iter().rev() {
            texts[span.file].replace_range(span.start..span.end, new);
        }
        let files = self.files.iter().zip(&texts).map(|(&(name, _), text)| (name, text.as_str()));
        Slip {
            section: SECTIONS[value.section].0,
            lines,
            description,
            is_omission: kind.starts_with("drop"),
            source: TitleSource::from_texts(files),
        }
    }
}

/// The digits with which a text starts, and the rest.
fn parted(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}

/// A number that is one to three steps off, or has another first digit, or has its first two digits exchanged. A step is
/// 10 if it ends in 0, 5 if it ends in 5, and otherwise 1.
fn misread(written: &str, random: &mut Rng) -> String {
    let (digits, rest) = parted(written);
    let number: u64 = digits.parse().unwrap_or_default();
    let step = [10, 5].into_iter().find(|&step| number >= 10 && number.is_multiple_of(step)).unwrap_or(1);
    let distance = step * [1, 1, 2, 3][random.usize(..4)];
    match (random.u8(..6), digits.len()) {
        (0, 2..) => format!("{}{}{rest}", random.u8(1..10), &digits[1..]),
        (1, 2..) if !digits[1..].starts_with('0') => format!("{}{}{}{rest}", &digits[1..2], &digits[..1], &digits[2..]),
        _ => {
            format!("{}{rest}", if number < distance || random.bool() { number + distance } else { number - distance })
        }
    }
}

/// Another operator of the same group, in the text between two operands.
fn other_operator(between: &str, random: &mut Rng) -> Option<String> {
    let groups: [&[&str]; 3] = [&["==", "!=", "<", "<=", ">", ">="], &["+", "-", "*"], &["and", "or"]];
    let (old, group) = (between.trim(), groups.into_iter().find(|group| group.contains(&between.trim()))?);
    let others: Vec<_> = group.iter().filter(|&&other| other != old).collect();
    Some(between.replace(old, random.choice(others)?))
}
