//! What each code means at length: for `railspec explain`, and for the manual.

/// Declares the `LESSON` of a check: its explanation, its code, and a bad and a good example.
macro_rules! lesson {
    ($(#[doc = $doc:literal])* $code:ident, bad $bad:literal, good $good:literal,) => {
        pub(crate) const LESSON: crate::explain::Lesson = lesson!(@value $(#[doc = $doc])* $code, $bad, $good);
    };
    (@value $(#[doc = $doc:literal])* $code:ident, $bad:literal, $good:literal) => {
        crate::explain::Lesson { code: crate::Code::$code, text: concat!($($doc, "\n"),*), bad: $bad, good: $good }
    };
}

mod front_end;

use crate::diagnostic::Code;

/// The title that the examples of a [`Lesson`] extend.
pub const SAMPLE: &str = include_str!("sample.rail");

/// The same for the family `boom`, whose examples name it as `../boom`.
pub const BOOM_SAMPLE: &str = include_str!("boom.rail");

/// Why a code is reported, with an example that raises it and one that does not.
///
/// An example is the rest of a title that extends [`SAMPLE`], unless it has a `title` of its own. It is empty where
/// no text can show the problem.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    pub code: Code,
    pub(crate) text: &'static str,
    pub bad: &'static str,
    pub good: &'static str,
}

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
        crate::help::suggest(word, Code::ALL.iter().map(|code| code.word()), "codes").text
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
