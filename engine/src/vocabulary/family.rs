//! The families of games, and which of them a declaration is for.

use super::{Keywords, Kind, Value, Var, keywords};

keywords! {
    [doc(hidden)]
    /// Which mechanisms a title is made of.
    Family "family of games" {
        /// Shares, track tiles and trains that rust.
        Eighteen "18xx",
        /// Resources, auctions for turn order, cards, and networks of tokens.
        Boom "boom",
    }
}

/// The families that have a field, a word or a kind of row.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Both,
    Eighteen,
    Boom,
}

/// The section of the declarations that stand under a `#[cfg(…)]`.
macro_rules! section {
    ((true)) => {
        $crate::vocabulary::Section::Both
    };
    ((feature = "eighteen")) => {
        $crate::vocabulary::Section::Eighteen
    };
    ((feature = "boom")) => {
        $crate::vocabulary::Section::Boom
    };
}
pub(crate) use section;

/// The vocabulary that a title of the family can use.
#[doc(hidden)]
impl Family {
    pub const fn has(self, section: Section) -> bool {
        matches!(
            (self, section),
            (_, Section::Both) | (Family::Eighteen, Section::Eighteen) | (Family::Boom, Section::Boom)
        )
    }

    pub fn kinds(self) -> impl Iterator<Item = Kind> + Clone {
        Kind::ALL.iter().copied().filter(move |kind| self.has(kind.section()))
    }

    /// Each word of a closed set, with its value and its documentation.
    pub fn keywords(self, set: &Keywords) -> impl Iterator<Item = (Value, &'static str, &'static str)> + Clone + use<> {
        let words = set.words.iter().zip(set.sections).zip(0..);
        words.filter(move |((_, section), _)| self.has(**section)).map(|((&(word, doc), _), value)| (value, word, doc))
    }

    pub fn vars(self) -> impl Iterator<Item = Var> + Clone {
        Var::ALL.iter().copied().filter(move |var| self.has(var.section()))
    }
}
