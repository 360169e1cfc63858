//! `pattern NAME { FIELDS }`, and `like NAME` in a row's block, which brings those of them that the block lacks.

use std::borrow::Cow;

use railspec_dsl::Statement;
use railspec_engine::model::Kind;

use super::draft::Entry;
use super::gather::Gatherer;
use crate::input::syntax::Name;
use crate::report::{Code, Diagnostic, suggest};

impl Gatherer<'_> {
    /// Reads the statements of one title or library, its patterns first.
    pub(super) fn layer(&mut self, statements: &[Statement]) {
        let mut seen: Vec<Name> = Vec::new();
        for pattern in statements.iter().filter(|it| it.keyword() == Some("pattern") && !it.broken) {
            let name = if let [name] = pattern.rest() { Name::of(name) } else { None };
            match name.filter(|_| pattern.block.is_some() && !self.has_stopped()) {
                Some(name) => {
                    if self.patterns.insert(name.text.clone(), pattern.body().to_vec()).is_some()
                        && let Some(first) = seen.iter().find(|first| first.text == name.text)
                    {
                        self.diagnostics.push(Diagnostic::duplicate(
                            &format!("pattern `{}`", name.text),
                            name.span,
                            first.span,
                        ));
                    }
                    seen.push(name);
                }
                None => self.malformed(
                    pattern.span,
                    "a pattern is a name and a block",
                    "for example `pattern free { cost 0 }`",
                ),
            }
        }
        statements.iter().for_each(|statement| self.statement(statement));
    }

    /// A row's block with the fields of its patterns in place of `like`. The first to give a field counts.
    pub(super) fn with_patterns<'s>(&mut self, kind: Kind, row: &Name, block: &'s [Statement]) -> Cow<'s, [Statement]> {
        let is_like = |statement: &Statement| statement.keyword() == Some("like");
        // A title may have a column of that name.
        if self.patterns.is_empty() || !block.iter().any(is_like) {
            return Cow::Borrowed(block);
        }
        let (likes, mut fields): (Vec<_>, Vec<_>) = block.iter().cloned().partition(is_like);
        for like in likes {
            self.expect_line(&like);
            for name in self.names(like.rest()) {
                let Some(pattern) = self.patterns.get(&name.text) else {
                    let mut known: Vec<_> = self.patterns.keys().collect();
                    known.sort();
                    let (message, help) =
                        (format!("no pattern is called `{}`", name.text), suggest(&name.text, known, "patterns"));
                    self.diagnostics.push(Diagnostic::new(Code::UnknownName, name.span, message, help));
                    self.push(Entry::Doubt { row: Some((kind, row.clone())) });
                    continue;
                };
                let given: Vec<_> = fields.iter().filter_map(|it| it.keyword().map(String::from)).collect();
                let is_lacking =
                    |field: &&Statement| field.keyword().is_none_or(|it| !given.iter().any(|own| own == it));
                fields.extend(pattern.iter().filter(is_lacking).cloned());
            }
        }
        Cow::Owned(fields)
    }
}
