//! The words and effects of each family, for a compiler that learns the family from a title.

use crate::formula::Word;
use crate::model::Usage;
use crate::vocabulary::Family;

/// What a family adds to the language.
struct Language {
    family: Family,
    words: &'static [&'static [Word]],
    verbs: fn() -> Vec<Usage>,
}

const LANGUAGES: &[Language] = &[
    #[cfg(feature = "boom")]
    Language {
        family: Family::Boom,
        words: crate::boom::words::TABLES,
        verbs: || crate::model::BoomVerb::ALL.iter().map(|verb| verb.usage()).collect(),
    },
    #[cfg(feature = "eighteen")]
    Language {
        family: Family::Eighteen,
        words: crate::eighteen::words::TABLES,
        verbs: || crate::model::Verb::ALL.iter().map(|verb| verb.usage()).collect(),
    },
];

#[doc(hidden)]
impl Family {
    pub fn words(self) -> impl Iterator<Item = &'static Word> + Clone {
        self.language().flat_map(|language| language.words).copied().flatten()
    }

    pub fn verbs(self) -> impl Iterator<Item = Usage> + Clone {
        self.language().flat_map(|language| (language.verbs)())
    }

    /// There is none if the family's feature is off.
    fn language(self) -> impl Iterator<Item = &'static Language> + Clone {
        LANGUAGES.iter().filter(move |language| language.family == self)
    }
}
