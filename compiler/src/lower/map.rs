//! The `map` block, and the statements that draw a hex or a tile.

use railspec_dsl::{Expr, ExprKind, Statement};
use railspec_engine::model::{Color, Kind, Letters, Orientation};
use railspec_engine::{Family, locate};

use super::draft::{Entry, Form, Standing, WrittenValue};
use super::gather::Gatherer;
use crate::input::syntax::{Name, span_of, text_of, word};
use crate::report::Diagnostic;

/// The statements that make up a layout.
pub(crate) const LAYOUT_WORDS: [&str; 10] =
    ["city", "town", "offboard", "track", "junction", "link", "stub", "gauge", "lanes", "terminal"];

/// Whether a word starts a hex's entry. A slip in a hex's id should not be taken for the name of a border.
fn looks_like_hex(word: &str) -> bool {
    locate(word, Orientation::Pointy, Letters::Usual).is_some()
        || word.starts_with(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit())
}

impl Gatherer<'_> {
    pub(super) fn map(&mut self, statement: &Statement) {
        if !statement.rest().is_empty() {
            let value = WrittenValue::items(statement.rest(), statement.span);
            self.push(Entry::Set { row: None, field: Name::new("orientation", value.span), value });
        }
        let has_track = self.family == Family::Eighteen;
        for entry in statement.body() {
            if entry.broken && entry.block.is_none() {
                self.push(Entry::Unreadable(Kind::Hex));
            }
            match entry.keyword() {
                _ if entry.table.is_some() => {
                    self.malformed(entry.span, "a table cannot be inside the map", "put a `hexes` table outside it")
                }
                Some("letters") => self.field(None, entry),
                Some("area") if has_track => self.area(entry),
                Some(first) if has_track && !looks_like_hex(first) => self.push(Entry::Edge(entry.clone())),
                _ => {
                    let mut header = entry.items.clone();
                    header.retain(|item| Name::of(item).is_none_or(|name| self.is_new_hex(&name)));
                    if entry.items.is_empty() || header.iter().any(|item| text_of(item).is_none()) {
                        self.rows(Kind::Hex, &header, entry, Form::Block);
                    }
                }
            }
        }
    }

    /// `replace map flat { … }`. The hexes of the map before it keep their names, so that what was inherited can still
    /// speak of them, but they are out of play unless the new map has them too.
    pub(super) fn replace_map(&mut self, statement: &Statement) {
        if self.place.guard.is_some() {
            let help = "remove and add hexes there, or make it a title of its own that `extends` this one";
            return self.malformed(statement.span, "`replace map` cannot be inside an `option` or a `when`", help);
        }
        let (layer, mut old) = (self.place.layer, Vec::new());
        self.draft.entries.retain(|(place, entry)| match entry {
            _ if place.layer >= layer => true,
            Entry::Declare { kind: Kind::Hex, name, .. } => {
                old.push((*place, name.clone()));
                true
            }
            Entry::Set { row: Some((Kind::Hex, _)), .. } | Entry::Remove { kind: Kind::Hex, .. } | Entry::Edge(_) => {
                false
            }
            _ => true,
        });
        self.map(&Statement { items: statement.rest().to_vec(), ..statement.clone() });
        let own = self.place;
        for (place, name) in old {
            if !self.mapped.contains_key(&(own, name.text.clone())) {
                self.place = Standing { guard: place.guard, ..own };
                self.push(Entry::Remove { kind: Kind::Hex, name: Name::new(name.text, statement.span) });
            }
        }
        self.place = own;
    }

    /// A map gives each hex once, whole.
    fn is_new_hex(&mut self, name: &Name) -> bool {
        let first = *self.mapped.entry((self.place, name.text.clone())).or_insert(name.span);
        if first != name.span {
            self.diagnostics.push(Diagnostic::duplicate(&format!("hex `{}`", name.text), name.span, first));
        }
        first == name.span
    }

    /// `area "Far West" { offboard (yellow: 30, brown: 50); A9 to se; A11 to se sw }`
    fn area(&mut self, area: &Statement) {
        let (stops, parts): (Vec<_>, Vec<_>) =
            area.body().iter().partition(|statement| statement.keyword() == Some("offboard"));
        let ([name], [stop]) = (area.rest(), stops.as_slice()) else {
            let help = "for example `area \"West\" { offboard 30; A1 to e; A3 to se }`";
            self.push(Entry::Unreadable(Kind::Hex));
            return self.malformed(area.span, "an area has a name in quotes, one `offboard`, and its hexes", help);
        };
        self.expect_line(stop);
        if parts.is_empty() {
            self.malformed(area.span, "this area has no hexes", "give each with its sides, as in `A1 to e`");
        }
        for part in parts {
            let Some(hex) = self
                .names(&part.items[..part.items.len().min(1)])
                .pop()
                .filter(|hex| !self.has_stopped() && self.is_new_hex(hex))
            else {
                continue;
            };
            let items = stop.items.iter().chain(part.rest()).cloned().collect();
            self.push(Entry::Declare { kind: Kind::Hex, name: hex.clone(), form: Form::Block });
            self.set(Kind::Hex, &hex, "name", WrittenValue::one(name.clone()));
            self.set(Kind::Hex, &hex, "area", WrittenValue::one(name.clone()));
            self.body(Kind::Hex, &hex, &[Statement { items, broken: part.broken || stop.broken, ..part.clone() }]);
        }
    }

    /// Takes the colour, layout and later labels out of a hex's or tile's block, and gives the other statements.
    pub(super) fn face<'s>(&mut self, kind: Kind, name: &Name, statements: &'s [Statement]) -> Vec<&'s Statement> {
        let (mut layout, mut others, mut has_color) = (Vec::new(), Vec::new(), false);
        for statement in statements {
            let keyword = statement.keyword().unwrap_or_default();
            let is_own_column = kind == Kind::Hex && self.own_side_marks.contains(&keyword);
            has_color |= keyword == "color";
            match statement.rest() {
                _ if LAYOUT_WORDS.contains(&keyword) && !is_own_column => layout.push(statement.clone()),
                [] if Color::ALL.iter().any(|color| color.word() == keyword) => {
                    self.expect_line(statement);
                    self.set(kind, name, "color", WrittenValue::items(&statement.items, statement.span));
                    has_color = true;
                }
                [Expr { kind: ExprKind::Cases(_), .. }]
                    if keyword == "label" && kind == Kind::Hex && statement.table.is_none() =>
                {
                    self.set(kind, name, "later_labels", WrittenValue::rest_of(statement));
                }
                _ => others.push(statement),
            }
        }
        if let Some(offboard) = layout.iter().find(|part| part.keyword() == Some("offboard")).filter(|_| !has_color) {
            self.set(kind, name, "color", WrittenValue::one(word("red", offboard.span)));
        }
        if let (Some(first), Some(last)) = (layout.first(), layout.last()) {
            let (span, broken) =
                (first.span.to(span_of(&last.items).unwrap_or(last.span)), layout.iter().any(|part| part.broken));
            self.set(
                kind,
                name,
                "layout",
                WrittenValue { body: Some(layout), span, broken, ..WrittenValue::default() },
            );
        }
        others
    }
}
