//! The tables of a title's components.

use railspec_engine::draw::Escaped;
use railspec_engine::model::{Field, Kind};

use super::Sheet;
use crate::english::{Passage, anchor, capital, field_label, is_for_site};
use crate::lower::Key;

/// A field, or a column of the title's own.
struct Column<'a> {
    name: &'a str,
    doc: &'a str,
    declared: Option<&'static Field>,
}

impl Sheet<'_> {
    /// The fields and own columns that some row of a kind gives.
    fn columns(&self, kind: Kind) -> Vec<Column<'_>> {
        let fields = self.title.settings.family.fields(Some(kind)).filter(|field| !is_for_site(field));
        let fields = fields.map(|field| Column { name: field.name, doc: field.doc.trim(), declared: Some(field) });
        let own = self.title.defines.in_play().filter_map(|(_, it)| it.id.strip_prefix(kind.word())?.strip_prefix('.'));
        let is_given = |column: &Column| self.rows(kind).any(|index| self.given(kind, index, column.name).is_some());
        fields.chain(own.map(|name| Column { name, doc: "", declared: None })).filter(is_given).collect()
    }

    fn given(&self, kind: Kind, index: usize, field: &str) -> Option<Passage> {
        let row = Some((kind, index));
        let origin = self.origins.in_variant(&Key::Field(row, field.into()), self.variant).next_back()?;
        Some(self.english.field(row, field, origin.written.as_ref()?))
    }

    fn cell(&self, kind: Kind, index: usize, column: &Column, attributes: &str) -> String {
        let default = || self.english.value_of(Some((kind, index)), column.declared?);
        let (words, class) = match self.given(kind, index, column.name) {
            Some(words) => (words, ""),
            None if column.name == "reach" => (self.english.id(kind, index).to_owned().into(), "default"),
            None => (default().unwrap_or_default(), "default"),
        };
        let html = match words.plain().as_str() {
            "none" => String::new(),
            paint if column.name == "color" && is_paint(paint) => {
                format!("<i class=\"paint\" style=\"background:{0}\"></i> {0}", Escaped(paint))
            }
            _ => self.html(&words),
        };
        format!("<td class=\"{class}{}\"{attributes}>{html}</td>", self.mark(Some((kind, index)), column.name))
    }

    /// A table with a column for each field that some row gives. A card's text gets a line of its own.
    pub(super) fn grid(&self, kind: Kind) -> String {
        let (texts, columns): (Vec<_>, Vec<_>) = self.columns(kind).into_iter().partition(|it| it.name == "text");
        let heading = |column: &Column| {
            let label = capital(&field_label(Some(kind), column.name));
            format!("<th title=\"{}\">{}</th>", Escaped(column.doc), Escaped(&label))
        };
        let line = |index: usize| {
            let cells: String = columns.iter().map(|column| self.cell(kind, index, column, "")).collect();
            let wide = |column| format!("<tr><td></td>{}</tr>", self.cell(kind, index, column, " colspan=\"99\""));
            let texts: String =
                texts.iter().filter(|it| self.given(kind, index, it.name).is_some()).map(wide).collect();
            let (anchor, id) = (anchor(kind, index), Escaped(self.english.id(kind, index)));
            format!("<tbody id=\"{anchor}\"><tr><th>{id}</th>{cells}</tr>{texts}</tbody>\n")
        };
        let (head, lines): (String, String) =
            (columns.iter().map(heading).collect(), self.rows(kind).map(line).collect());
        if lines.is_empty() {
            return lines;
        }
        format!("<table><thead><tr><th></th>{head}</tr></thead>\n{lines}</table>\n{}", self.unsaid(kind, &columns))
    }

    /// The defaults that are formulas, and that no column shows.
    fn unsaid(&self, kind: Kind, columns: &[Column]) -> String {
        let is_unsaid = |field: &&Field| {
            field.default.is_some_and(|it| it.contains(' ')) && columns.iter().all(|column| column.name != field.name)
        };
        let line = |field: &Field| {
            let row = Some((kind, self.rows(kind).next()?));
            let (label, words) = (capital(&field_label(Some(kind), field.name)), self.english.value_of(row, field)?);
            Some(format!("<p class=\"default{}\">{label}: {}.</p>\n", self.mark(row, field.name), self.html(&words)))
        };
        self.title.settings.family.fields(Some(kind)).filter(is_unsaid).filter_map(line).collect()
    }
}

/// Whether a text is a colour and nothing more, as one from a title with errors need not be.
fn is_paint(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || c == '#') && color::parse_color(text).is_ok()
}
