//! English with a little structure: lists under a heading, and terms that a title defines.

use railspec_engine::draw::Escaped;
use railspec_engine::model::Kind;

// A title's texts have no control characters, so these cannot come from one.
const TERM_START: char = '\u{1}';
const TERM_WORDS: char = '\u{2}';
const TERM_END: char = '\u{3}';

/// A line, and the lines that belong under it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Passage {
    pub(super) line: String,
    pub(super) parts: Vec<Passage>,
}

/// The name by which a page links to a row.
pub(crate) fn anchor(kind: Kind, index: usize) -> String {
    format!("{}-{index}", kind.word())
}

/// Words that stand for a row which is explained elsewhere.
pub(super) fn term(kind: Kind, index: usize, words: &str) -> String {
    format!("{TERM_START}{}{TERM_WORDS}{words}{TERM_END}", anchor(kind, index))
}

/// The stretches of a line, each with its anchor if it is a term.
fn stretches(line: &str) -> impl Iterator<Item = (Option<&str>, &str)> {
    line.split([TERM_START, TERM_END])
        .map(|part| part.split_once(TERM_WORDS).map_or((None, part), |(anchor, words)| (Some(anchor), words)))
}

/// A line without the marks of its terms.
pub(super) fn unmarked(line: &str) -> String {
    stretches(line).map(|(_, words)| words).collect()
}

impl From<String> for Passage {
    fn from(line: String) -> Passage {
        Passage { line, parts: Vec::new() }
    }
}

impl Passage {
    pub(super) fn under(line: impl Into<String>, parts: Vec<Passage>) -> Passage {
        Passage { line: line.into(), parts }
    }

    /// All of it on one line.
    pub(crate) fn plain(&self) -> String {
        let is_last = |place: usize| place + 1 == self.parts.len();
        let part = |(place, part): (usize, &Passage)| match part.parts.len() {
            2.. if !is_last(place) => format!("({})", part.plain()),
            _ => part.plain(),
        };
        let parts: Vec<_> = self.parts.iter().enumerate().map(part).collect();
        format!("{} {}", unmarked(&self.line), parts.join("; ")).trim().into()
    }

    pub(crate) fn html(&self) -> String {
        let stretch = |(anchor, words): (Option<&str>, &str)| match anchor {
            Some(anchor) => format!("<a href=\"#{anchor}\">{}</a>", Escaped(words)),
            None => Escaped(words).to_string(),
        };
        let line: String = stretches(&self.line).map(stretch).collect();
        let parts: String = self.parts.iter().map(|part| format!("<li>{}</li>", part.html())).collect();
        if parts.is_empty() { line } else { format!("{line}<ul>{parts}</ul>") }
    }

    /// As a member of a list in Markdown, `depth` lists down.
    pub(crate) fn markdown(&self, depth: usize) -> String {
        let escaped = |c: char| if r"\`*_[]<>&!~|#$".contains(c) { format!("\\{c}") } else { c.into() };
        let line: String = unmarked(&self.line).chars().map(escaped).collect();
        let part = |part: &Passage| format!("{}- {}", "  ".repeat(depth + 1), part.markdown(depth + 1));
        format!("{line}\n{}", self.parts.iter().map(part).collect::<String>())
    }

    /// The anchors of the terms that it uses.
    pub(crate) fn terms(&self) -> Vec<&str> {
        let own = stretches(&self.line).filter_map(|(anchor, _)| anchor);
        own.chain(self.parts.iter().flat_map(Passage::terms)).collect()
    }
}
