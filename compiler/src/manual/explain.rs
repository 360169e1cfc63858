//! What each code means at length: for `railspec explain`, and for the manual.

use super::front_end;
use crate::report::{Code, Lesson};

/// The title that the examples of a [`Lesson`] extend.
pub const SAMPLE: &str = include_str!("sample.rail");

/// The same for the family `boom`, whose examples name it as `../boom`.
pub const BOOM_SAMPLE: &str = include_str!("boom.rail");

impl Code {
    #[doc(hidden)]
    pub fn lesson(self) -> Option<Lesson> {
        let others = front_end::LESSONS.iter().copied().chain([crate::lower::WAIVER_LESSON]);
        crate::checks::lessons().chain(others).find(|lesson| lesson.code == self)
    }

    /// Its section of the manual, in Markdown.
    pub fn explanation(self) -> String {
        let kind = if self.is_warning() { "Warning" } else { "Error" };
        let mut parts = vec![format!("### {}", self.word()), format!("{kind}. {}", self.meaning())];
        if let Some(lesson) = self.lesson() {
            parts.push(lesson.text.lines().map(str::trim).collect::<Vec<_>>().join("\n"));
            let examples = [("This is reported", lesson.bad), ("This is not", lesson.good)];
            let shown = examples.into_iter().filter(|(_, text)| !text.is_empty());
            parts.extend(shown.map(|(what, text)| format!("{what}:\n\n```rail\n{text}\n```")));
        }
        parts.join("\n\n")
    }

    /// What to type instead of a word that is no code.
    #[doc(hidden)]
    pub fn suggest(word: &str) -> String {
        crate::report::suggest(word, Code::ALL.iter().map(|code| code.word()), "codes").text
    }
}

/// The text of `docs/checks.md`.
pub fn manual() -> String {
    let sections = |warnings: bool| {
        let codes = Code::ALL.iter().filter(|code| code.is_warning() == warnings);
        codes.map(|code| code.explanation()).collect::<Vec<_>>().join("\n\n")
    };
    format!(
        "{}\n## Errors\n\n{}\n\n## Warnings\n\n{}\n\n## The sample titles\n\nThe examples above extend this title.\n\n```rail\n{SAMPLE}```\n\n\
         Those that extend `../boom` build on this one.\n\n```rail\n{BOOM_SAMPLE}```\n",
        include_str!("introduction.md"),
        sections(false),
        sections(true),
    )
}
