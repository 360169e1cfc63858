//! What options, scenarios and numbers of players change.

use railspec_dsl::Span;
use railspec_engine::OptionId;
use railspec_engine::draw::Escaped;
use railspec_engine::model::{Condition, Kind};

use super::Sheet;
use crate::english::{capital, field_label, is_for_site, spaced};
use crate::lower::{Key, Origin, Said};

#[derive(PartialEq)]
struct Change {
    subject: String,
    html: String,
}

/// An item for each thing that changes. Things that change alike share one.
fn by_subject(changes: &[Change]) -> String {
    let mut items: Vec<(Vec<&str>, String)> = Vec::new();
    for Change { subject, .. } in changes {
        if items.iter().any(|(subjects, _)| subjects.contains(&subject.as_str())) {
            continue;
        }
        let its: Vec<_> = changes.iter().filter(|it| it.subject == *subject).map(|it| it.html.as_str()).collect();
        match items.iter_mut().find(|(_, html)| *html == its.join("; ")) {
            Some((subjects, _)) => subjects.push(subject),
            None => items.push((vec![subject], its.join("; "))),
        }
    }
    let item = |(subjects, html): &(Vec<&str>, String)| {
        format!("<li><b>{}</b>: {html}</li>\n", Escaped(&capital(&crate::report::list(subjects, "and"))))
    };
    items.iter().map(item).collect()
}

impl Sheet<'_> {
    /// The options, and then the changes under each condition in written order.
    pub(super) fn variants(&self) -> String {
        let conditional = self.origins.values.iter().flat_map(|(key, origins)| origins.iter().map(move |it| (key, it)));
        let mut changes: Vec<_> = conditional.filter_map(|(key, it)| Some((it.when.as_ref()?, key, it))).collect();
        changes.sort_by_cached_key(|(_, key, origin)| (origin.layer(), origin.span, format!("{key:?}")));
        let mut groups: Vec<(&Condition, Vec<Change>)> = Vec::new();
        for (when, key, origin) in changes {
            let Some(change) = self.change(key, origin).filter(|_| !self.needs_site(when)) else { continue };
            match groups.iter_mut().find(|(known, _)| *known == when) {
                Some((_, changes)) if changes.contains(&change) => {}
                Some((_, changes)) => changes.push(change),
                None => groups.push((when, vec![change])),
            }
        }
        let group = |(when, changes): (&Condition, Vec<Change>)| {
            format!("<h3>{}</h3><ul>\n{}</ul>\n", Escaped(&capital(&self.english.variants(when))), by_subject(&changes))
        };
        let option = |index| {
            let (id, name) = (self.english.id(Kind::Option, index), self.english.heading(Kind::Option, index));
            let row = &self.title.options.rows()[index];
            let others = |verb: &str, options: &[OptionId]| {
                let names: Vec<_> =
                    options.iter().map(|&it| format!("“{}”", spaced(&self.title.options[it].id))).collect();
                (!names.is_empty()).then(|| format!("It {verb} {}.", crate::report::list(&names, "and")))
            };
            let text = Some(row.text.clone()).filter(|text| !text.is_empty());
            let more = [text, others("includes", &row.includes), others("cannot be played with", &row.excludes)];
            let more: String = more.into_iter().flatten().map(|it| format!("<br>{}", Escaped(&it))).collect();
            format!("<li><b>{}</b>: {}{more}</li>", Escaped(&spaced(id)), Escaped(&name))
        };
        let options: String = self.rows(Kind::Option).map(option).collect();
        let options = if options.is_empty() { options } else { format!("<ul>{options}</ul>\n") };
        options + &groups.into_iter().map(group).collect::<String>()
    }

    /// Whether a condition holds only as 18xx.games plays, which no rule book describes.
    fn needs_site(&self, when: &Condition) -> bool {
        match when {
            Condition::Option(option) => {
                self.title.options[*option].id == "site" && !self.variant.options.contains(option)
            }
            Condition::All(parts) => parts.iter().any(|part| self.needs_site(part)),
            _ => false,
        }
    }

    fn written_at(&self, span: Span) -> String {
        Escaped(self.preview.compilation.sources.text(span)).to_string()
    }

    fn change(&self, key: &Key, origin: &Origin) -> Option<Change> {
        let subject = match *key {
            Key::Presence(kind, index) | Key::Field(Some((kind, index)), _) => self.english.subject(kind, index),
            Key::Field(None, _) => "the rules".into(),
            Key::Market | Key::Cell(_) => "the market".into(),
            Key::Edge(..) => "the borders".into(),
        };
        let html = match key {
            Key::Presence(..) => if origin.value == Said::Removed { "left out" } else { "added" }.into(),
            Key::Field(row, field) => {
                let kind = row.map(|(kind, _)| kind);
                if self.title.settings.family.fields(kind).any(|it| it.name == field && is_for_site(it)) {
                    return None;
                }
                let words = self.html(&self.english.field(*row, field, origin.written.as_ref()?));
                let (label, mark) = (field_label(kind, field), self.mark_at(origin.span));
                format!("<em>{}:</em> <span class=\"value{mark}\">{words}</span>", Escaped(&label))
            }
            Key::Market => {
                let row = |cells: &Vec<Span>| {
                    let cell =
                        |&cell| format!("<td class=\"value{}\">{}</td>", self.mark_at(cell), self.written_at(cell));
                    format!("<tr>{}</tr>", cells.iter().map(cell).collect::<String>())
                };
                let rows: String = self.origins.markets.get(&origin.span)?.iter().map(row).collect();
                format!("as follows, where a letter after a price stands for its zone<table>{rows}</table>")
            }
            Key::Cell(_) | Key::Edge(..) => {
                format!("<code>{}</code>", Escaped(self.preview.compilation.sources.line(origin.span).trim()))
            }
        };
        Some(Change { subject, html })
    }

    fn mark_at(&self, span: Span) -> &'static str {
        if self.preview.has_unpinned_in(span) { " unpinned" } else { "" }
    }
}
