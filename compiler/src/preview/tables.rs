//! A title's settings and rows as HTML, from the declarations of their fields.

use railspec_engine::Variant;
use railspec_engine::draw::Escaped;
use railspec_engine::model::{Field, Kind, Title};
use serde_json::Value;

use super::Preview;
use crate::lower::{Key, RowKey};

pub(super) struct Tables<'a> {
    preview: &'a Preview,
    title: &'a Title,
    variant: &'a Variant,
    /// The title as JSON, unless it has errors.
    json: Value,
}

impl<'a> Tables<'a> {
    pub(super) fn new(preview: &'a Preview, title: &'a Title, variant: &'a Variant) -> Self {
        let sound = preview.compilation.checked.as_ref();
        let json = sound.and_then(|_| title.with_names(|| serde_json::to_value(title)).ok());
        Tables { preview, title, variant, json: json.unwrap_or_default() }
    }

    /// A field's value in this variant, and whether it is there only by default.
    fn value(&self, row: RowKey, field: &Field) -> (String, bool) {
        let (origins, key) = (&self.preview.origins, Key::Field(row, field.name.into()));
        let origin = origins.in_variant(&key, self.variant).next_back();
        let json = row.map_or(&self.json["settings"], |(kind, index)| &self.json[kind.plural()][index]);
        let written = || {
            let text = |span: railspec_dsl::Span| {
                self.preview.compilation.sources.file(span.file).text.get(span.start..span.end)
            };
            let text = origin.and_then(|origin| text(origin.span)).or(field.default).unwrap_or("?");
            let text = text.strip_prefix(field.name).filter(|rest| rest.starts_with(' ')).unwrap_or(text);
            text.trim_matches([' ', '"']).lines().map(str::trim).collect::<Vec<_>>().join("\n")
        };
        (json.get(field.name).and_then(plain).unwrap_or_else(written), origin.is_none_or(|it| it.is_library()))
    }

    fn rows(&self, kind: Kind) -> impl Iterator<Item = (RowKey, &'a str)> {
        let entries = self.title.entries(kind).enumerate().filter(|(_, entry)| entry.in_play);
        entries.map(move |(index, entry)| (Some((kind, index)), entry.id))
    }

    /// A table with a column for each field that is not the same default in every row.
    pub(super) fn grid(&self, kind: Kind) -> String {
        let is_told = |field: &&Field| {
            self.rows(kind)
                .map(|(row, _)| self.value(row, field))
                .any(|(value, _)| Some(value.as_str()) != field.default)
        };
        // A card's text gets a line of its own.
        let (texts, fields): (Vec<_>, Vec<_>) =
            self.title.settings.family.fields(Some(kind)).filter(is_told).partition(|it| it.name == "text");
        let heading = |field: &&Field| {
            format!("<th title=\"{}\">{}</th>", Escaped(field.doc.trim()), field.name.replace('_', " "))
        };
        let line = |(row, id)| {
            let cell = |field: &&Field| match self.value(row, field) {
                (value, _) if value == "none" => "<td></td>".into(),
                (value, _) if field.name == "color" && is_paint(&value) => {
                    format!("<td><i class=\"paint\" style=\"background:{0}\"></i> {0}</td>", Escaped(&value))
                }
                (value, true) => format!("<td class=\"default\">{}</td>", Escaped(&value)),
                (value, false) => format!("<td>{}</td>", Escaped(&value)),
            };
            let wide = |field| format!("<tr><td></td>{}</tr>", cell(field).replacen("<td", "<td colspan=\"99\"", 1));
            let (cells, texts): (String, String) =
                (fields.iter().map(cell).collect(), texts.iter().map(wide).collect());
            format!("<tbody><tr><th>{}</th>{cells}</tr>{texts}</tbody>\n", Escaped(id))
        };
        let lines: String = self.rows(kind).map(line).collect();
        let head: String = fields.iter().map(heading).collect();
        if lines.is_empty() {
            lines
        } else {
            format!("<table><thead><tr><th></th>{head}</tr></thead>\n{lines}</table>\n")
        }
    }

    /// A block for each row, with the fields that it gives: for rules, whose formulas are too long for columns.
    pub(super) fn blocks(&self, kind: Kind) -> String {
        let block = |(row, id)| {
            let values = self.title.settings.family.fields(Some(kind)).map(|field| (field, self.value(row, field).0));
            let told = values.filter(|(field, value)| Some(value.as_str()) != field.default);
            let (mut name, mut lines) = (String::new(), String::new());
            for (field, value) in told {
                let (doc, value) = (Escaped(field.doc.trim()), Escaped(&value));
                match field.name {
                    "name" => name = value.to_string(),
                    word => lines += &format!("<dt title=\"{doc}\">{word}</dt><dd>{value}</dd>"),
                }
            }
            format!("<div class=\"rule\"><h4><code>{}</code> {name}</h4><dl>{lines}</dl></div>\n", Escaped(id))
        };
        self.rows(kind).map(block).collect()
    }

    /// Every setting with its meaning, the title's own marked.
    pub(super) fn settings(&self) -> String {
        let line = |field: &Field| {
            let (value, is_default) = self.value(None, field);
            let (class, doc) = (if is_default { "default" } else { "own" }, with_code(field.doc.trim()));
            format!("<tr><th>{}</th><td class=\"{class}\">{}</td><td>{doc}</td></tr>\n", field.name, Escaped(&value))
        };
        let lines: String = self.title.settings.family.fields(None).map(line).collect();
        format!("<table class=\"settings\"><thead><tr><th>Setting<th>Value<th>Meaning</tr></thead>\n{lines}</table>\n")
    }
}

/// Whether a text is a colour and nothing more, as one from a title with errors need not be.
fn is_paint(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_alphanumeric() || c == '#') && color::parse_color(text).is_ok()
}

/// Markdown's backticks as HTML.
pub(super) fn with_code(text: &str) -> String {
    let part = |(place, part)| match place % 2 {
        0 => Escaped(part).to_string(),
        _ => format!("<code>{}</code>", Escaped(part)),
    };
    text.split('`').enumerate().map(part).collect()
}

/// A value as the language would write it, unless it has too much structure for that.
fn plain(value: &Value) -> Option<String> {
    let pair = |pair: &Value| Some(format!("{}: {}", plain(pair.get(0)?)?, plain(pair.get(1)?)?));
    match value {
        Value::Null => Some("none".into()),
        Value::Bool(flag) => Some(if *flag { "yes" } else { "no" }.into()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) => Some(if text.is_empty() { "none" } else { text }.into()),
        Value::Array(items) if items.is_empty() => Some("none".into()),
        Value::Array(items) if items[0].is_array() => {
            Some(items.iter().map(pair).collect::<Option<Vec<_>>>()?.join(", "))
        }
        Value::Array(items) => Some(items.iter().map(plain).collect::<Option<Vec<_>>>()?.join(" ")),
        Value::Object(fields) => fields.get("formula")?.as_str().map(String::from),
    }
}
