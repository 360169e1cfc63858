//! Closed sets of words, such as the colours.

use super::Section;

/// A closed set of words, such as the colours, each with its documentation.
#[derive(Debug, PartialEq, Eq)]
pub struct Keywords {
    pub name: &'static str,
    /// The name of the enum that has a variant for each word.
    pub rust_type: &'static str,
    /// Those variants, in the order of the words.
    pub rust_variants: &'static [&'static str],
    pub words: &'static [(&'static str, &'static str)],
    pub sections: &'static [Section],
}

/// Declares enums whose variants are words of the language. Each word is its variant in snake case.
///
/// Later releases may add words, so an enum is not exhaustive, unless another attribute is given first. Where families
/// differ, the words stand in groups, each under `#[cfg(feature = "FAMILY")]`, or under `#[cfg(true)]` if all have them.
macro_rules! keywords {
    (@enum $attribute:tt [$($doc:literal)*] $name:ident $what:literal {
        $(#[cfg $family:tt] { $($(#[doc = $word_doc:literal])* $variant:ident $word:literal,)* })+
    }) => {
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #$attribute
        pub enum $name {
            $($(#[cfg $family] $(#[doc = $word_doc])* #[serde(rename = $word)] $variant,)*)+
        }

        impl $name {
            pub const ALL: &[Self] = &[$($(#[cfg $family] Self::$variant,)*)+];
            #[doc(hidden)]
            pub const KEYWORDS: &$crate::vocabulary::Keywords = &$crate::vocabulary::Keywords {
                name: $what,
                rust_type: stringify!($name),
                rust_variants: &[$($(#[cfg $family] stringify!($variant),)*)+],
                words: &[$($(#[cfg $family] ($word, concat!($($word_doc),*)),)*)+],
                sections: &[$($(#[cfg $family] ($word, $crate::vocabulary::section!($family)).1,)*)+],
            };

            #[doc(hidden)]
            pub fn section(self) -> $crate::vocabulary::Section {
                Self::KEYWORDS.sections[self as usize]
            }

            /// How the language spells it.
            pub fn word(self) -> &'static str {
                Self::KEYWORDS.words[self as usize].0
            }
        }

        impl Default for $name {
            fn default() -> Self {
                Self::ALL[0]
            }
        }

        impl $crate::vocabulary::Scalar for $name {
            const TYPE: $crate::vocabulary::Type = $crate::vocabulary::Type::Keyword(Self::KEYWORDS);

            fn from_value(value: $crate::vocabulary::Value) -> Option<Self> {
                Self::ALL.get(usize::try_from(value).ok()?).copied()
            }

            fn value(self) -> $crate::vocabulary::Value {
                self as $crate::vocabulary::Value
            }
        }
    };
    (@enum $attribute:tt $docs:tt $name:ident $what:literal $words:tt) => {
        keywords!(@enum $attribute $docs $name $what { #[cfg(true)] $words });
    };
    (#[doc = $doc:literal] $($rest:tt)*) => {
        keywords! { [non_exhaustive] #[doc = $doc] $($rest)* }
    };
    ($attribute:tt $($(#[doc = $doc:literal])* $name:ident $what:literal $words:tt)*) => {
        $(keywords!(@enum $attribute [$($doc)*] $name $what $words);)*
    };
}
pub(crate) use keywords;
