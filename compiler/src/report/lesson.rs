//! The explanation that goes with a code.

use super::Code;

/// Declares the `LESSON` of a check: its explanation, its code, and a bad and a good example.
macro_rules! lesson {
    ($(#[doc = $doc:literal])* $code:ident, bad $bad:literal, good $good:literal,) => {
        pub(crate) const LESSON: crate::report::Lesson = lesson!(@value $(#[doc = $doc])* $code, $bad, $good);
    };
    (@value $(#[doc = $doc:literal])* $code:ident, $bad:literal, $good:literal) => {
        crate::report::Lesson { code: crate::report::Code::$code, text: concat!($($doc, "\n"),*), bad: $bad, good: $good }
    };
}

/// Why a code is reported, with an example that raises it and one that does not.
///
/// An example is the rest of a title that extends the sample title, unless it has a `title` of its own. It is empty where
/// no text can show the problem.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    pub code: Code,
    pub(crate) text: &'static str,
    pub bad: &'static str,
    pub good: &'static str,
}
