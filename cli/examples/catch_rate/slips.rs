//! Single edits to a title's text, of the kinds that somebody makes in copying a rule book.

use fastrand::Rng;
use railspec_compiler::TitleSource;
use railspec_dsl::Span;
use railspec_engine::model::{Orientation, Title};

use crate::values::{Finder, Sort, Value, turned};

pub(crate) struct Slip {
    pub(crate) section: usize,
    /// Its place, and what it does.
    pub(crate) description: String,
    pub(crate) source: TitleSource,
}

/// Stretches of text, and what replaces each.
type Changes = Vec<(Span, String)>;

pub(crate) struct Slips<'s> {
    files: Vec<(&'s str, &'s str)>,
    pub(crate) values: Vec<Value>,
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
        let own = match &value.sort {
            Sort::Number => Some(("change", vec![(value.span, misread(self.text(value.span), &mut random))])),
            Sort::Name(_) => self.swap(value, &mut random).map(|changes| ("swap", changes)),
            Sort::Side(sides) => {
                Some(("turn", sides.iter().map(|&side| (side, turned(self.text(side), self.orientation))).collect()))
            }
        };
        // A value is as likely to be wrong as to be missing, and a missing value takes its row along one time in four.
        let (cell, row) = (value.cell.map(|span| ("drop", span)), value.row.map(|span| ("drop row", span)));
        let gone = if random.u8(..4) == 0 { row.or(cell) } else { cell };
        let gone = gone.map(|(kind, span)| (kind, vec![(span, String::new())]));
        let (kind, changes) = if random.bool() { own.or(gone) } else { gone.or(own) }?;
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

    fn apply(&self, value: &Value, kind: &str, mut changes: Changes) -> Slip {
        let (name, text) = self.files[value.span.file];
        let line = text[..value.span.start].matches('\n').count() + 1;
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
        Slip { section: value.section, description, source: TitleSource::from_texts(files) }
    }
}

/// A number that is one step off: by 10 if it ends in 0, by 5 if it ends in 5, and otherwise by 1.
fn misread(written: &str, random: &mut Rng) -> String {
    let (digits, rest) = written.split_at(written.find(|c: char| !c.is_ascii_digit()).unwrap_or(written.len()));
    let number: u64 = digits.parse().unwrap_or_default();
    let step = [10, 5].into_iter().find(|&step| number >= 10 && number.is_multiple_of(step)).unwrap_or(1);
    format!("{}{rest}", if number == 0 || random.bool() { number + step } else { number - step })
}
