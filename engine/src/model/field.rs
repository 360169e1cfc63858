//! How a field is declared, and how a compiler fills it in without knowing its Rust type.

use super::{Choice, Effect, Paint};
use crate::Section;
use crate::formula::{Formula, Raw, Scalar, Type, Value, Var};

// @Eighteen

use super::{Banks, Layout, TerrainCost};

// @Both

/// The declaration of a field or setting.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub name: &'static str,
    pub doc: &'static str,
    /// The default in `.rail` text; a field without one is required.
    pub default: Option<&'static str>,
    /// The variables that its formula can use.
    pub vars: &'static [Var],
    /// What the field takes, in words.
    pub takes: fn() -> String,
    pub section: Section,
}

impl Field {
    /// Puts each field in its section.
    pub(crate) const fn divided<const N: usize>(mut fields: [Field; N], marks: [&[Section]; N]) -> [Field; N] {
        let (sections, mut at) = (Section::spread(marks), 0);
        while at < N {
            fields[at].section = sections[at];
            at += 1;
        }
        fields
    }
}

/// A closed set of words, such as the colours, each with its documentation.
#[derive(Debug, PartialEq, Eq)]
pub struct Keywords {
    pub name: &'static str,
    /// The name of the enum that has a variant for each word.
    pub rust_type: &'static str,
    pub words: &'static [(&'static str, &'static str)],
    pub sections: &'static [Section],
}

/// The written value of one field. A method that returns `None` has reported why.
pub trait Reader {
    /// Whether the value is the word `none`.
    fn is_none(&self) -> bool;
    fn text(&mut self) -> Option<String>;
    fn paint(&mut self) -> Option<Paint>;
    fn constant(&mut self, wanted: Type) -> Option<Value>;
    fn constants(&mut self, wanted: Type) -> Option<Vec<Value>>;
    fn pairs(&mut self, keys: Type, values: Option<Type>) -> Option<Vec<(Value, Value, String)>>;
    fn formula(&mut self, wanted: Type, list: bool) -> Option<Formula<Raw>>;
    fn effects(&mut self) -> Option<Vec<Effect>>;
    fn choices(&mut self) -> Option<Vec<Choice>>;
    // @Eighteen
    fn layout(&mut self) -> Option<Layout>;
    fn terrain(&mut self) -> Option<TerrainCost>;
    fn banks(&mut self) -> Option<Banks>;
}

/// A type that a field can have.
pub trait FieldValue: Sized {
    fn takes() -> String;
    fn read(reader: &mut dyn Reader) -> Option<Self>;
}

/// Implements [`FieldValue`] for a type whose empty value is written `none`.
macro_rules! field_value {
    ($([$($generics:tt)*] $ty:ty, $takes:expr, |$reader:ident| $read:expr;)*) => {$(
        impl<$($generics)*> FieldValue for $ty {
            fn takes() -> String {
                $takes.into()
            }

            fn read($reader: &mut dyn Reader) -> Option<Self> {
                if $reader.is_none() { Some(Self::default()) } else { $read }
            }
        }
    )*};
}

field_value! {
    [] String, "text", |reader| reader.text();
    [] Paint, "a colour code or name", |reader| reader.paint();
    [T: Scalar] Vec<T>, format!("a fixed list, each {}", T::TYPE.describe()),
        |reader| reader.constants(T::TYPE)?.into_iter().map(T::from_value).collect();
    [T: Scalar] Vec<(T, Value)>, format!("pairs of {} and a number", T::TYPE.describe()),
        |reader| pairs(reader, Some(Type::Number), |value, _| value);
    [T: Scalar] Vec<(T, String)>, format!("pairs of {} and a word", T::TYPE.describe()),
        |reader| pairs(reader, None, |_, word| word);
    [] Vec<Effect>, "a block of effects", |reader| reader.effects();
    [] Vec<Choice>, "`NAME from LIST`, with commas between several", |reader| reader.choices();
    // @Eighteen
    [] Layout, "stops and track", |reader| reader.layout();
    [] TerrainCost, "terrains, then a cost", |reader| reader.terrain();
    [] Option<Banks>, "a barrier, the sides on one bank, and perhaps `stops_with SIDE`",
        |reader| reader.banks().map(Some);
}

fn pairs<K: Scalar, V>(
    reader: &mut dyn Reader,
    values: Option<Type>,
    pick: fn(Value, String) -> V,
) -> Option<Vec<(K, V)>> {
    let pairs = reader.pairs(K::TYPE, values)?;
    pairs.into_iter().map(|(key, value, word)| Some((K::from_value(key)?, pick(value, word)))).collect()
}

impl<T: Scalar> FieldValue for T {
    fn takes() -> String {
        format!("{}, fixed", T::TYPE.describe())
    }

    fn read(reader: &mut dyn Reader) -> Option<Self> {
        if reader.is_none()
            && let Some(none) = T::EMPTY
        {
            return Some(none);
        }
        T::from_value(reader.constant(T::TYPE)?)
    }
}

impl<T: Scalar> FieldValue for Formula<T> {
    fn takes() -> String {
        T::TYPE.describe()
    }

    fn read(reader: &mut dyn Reader) -> Option<Self> {
        reader.formula(T::TYPE, false).map(Formula::cast)
    }
}

impl<T: Scalar> FieldValue for Formula<Vec<T>> {
    fn takes() -> String {
        format!("a list, each {}", T::TYPE.describe())
    }

    fn read(reader: &mut dyn Reader) -> Option<Self> {
        reader.formula(T::TYPE, true).map(Formula::cast)
    }
}

impl FieldValue for Formula<Raw> {
    fn takes() -> String {
        "any formula".into()
    }

    fn read(reader: &mut dyn Reader) -> Option<Self> {
        reader.formula(Type::Number, false)
    }
}

impl<T> FieldValue for Option<Formula<T>>
where
    Formula<T>: FieldValue,
{
    fn takes() -> String {
        Formula::<T>::takes()
    }

    fn read(reader: &mut dyn Reader) -> Option<Self> {
        if reader.is_none() { Some(None) } else { Formula::read(reader).map(Some) }
    }
}

/// Declares a struct of fields, and an enum with one variant for an edit of each.
///
/// A field is `name: Type [variables its formula can use] = "default"`. With `rows` first, the struct is a row of one
/// of a title's tables, and also has `id`, `in_play` and `name`. A line such as `@Both` opens a section.
macro_rules! record {
    (rows $(#[doc = $doc:literal])* $name:ident, $edit:ident { $($fields:tt)* }) => {
        record! {
            @with {
                /// What formulas, moves and saved games call it.
                id: String,
                /// False if it exists only under another option, scenario or player count.
                in_play: bool,
            }
            $(#[doc = $doc])* $name, $edit {
                /// What it is called in full, or the sentence that explains it.
                name: String = "none",
                $($fields)*
            }
        }
    };
    (@with { $($(#[doc = $extra_doc:literal])* $extra:ident: $extra_ty:ty,)* } $(#[doc = $doc:literal])* $name:ident, $edit:ident {$(
        $(@$section:ident)? $(#[doc = $field_doc:literal])* $field:ident: $ty:ty $([$($var:ident)*])? $(= $default:literal)?,
    )*}) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $extra_doc])* pub $extra: $extra_ty,)*
            $($(#[doc = $field_doc])* pub $field: $ty,)*
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let mut written = Self::FIELDS.iter().map(|field| $crate::ids::is_written(field.section));
                let length = written.clone().filter(|&it| it).count() $(+ [stringify!($extra)].len())*;
                let mut record = serializer.serialize_struct(stringify!($name), length)?;
                $(record.serialize_field(stringify!($extra), &self.$extra)?;)*
                $(if written.next() == Some(true) {
                    record.serialize_field(stringify!($field), &self.$field)?;
                })*
                record.end()
            }
        }

        #[doc = concat!("A new value for one field of `", stringify!($name), "`.")]
        #[derive(Clone, Debug, serde::Serialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[allow(non_camel_case_types, clippy::large_enum_variant, reason = "each variant is a field")]
        #[doc(hidden)]
        pub enum $edit {
            $($(#[doc = $field_doc])* $field($ty),)*
        }

        impl $name {
            #[doc(hidden)]
            pub const DOC: &str = concat!($($doc),*);
            #[doc(hidden)]
            pub const FIELDS: &[$crate::model::Field] = &$crate::model::Field::divided([$($crate::model::Field {
                name: record!(@name $field),
                doc: concat!($($field_doc),*),
                default: record!(@default $($default)?),
                vars: &[$($($crate::formula::Var::$var),*)?],
                takes: <$ty as $crate::model::FieldValue>::takes,
                section: $crate::Section::Both,
            }),*], [$(&[$($crate::Section::$section)?]),*]);

            pub(crate) fn set(&mut self, edit: &$edit) {
                match edit {
                    $($edit::$field(value) => self.$field.clone_from(value),)*
                }
            }
        }

        impl $edit {
            #[doc(hidden)]
            pub fn read(field: &str, reader: &mut dyn $crate::model::Reader) -> Option<Self> {
                match field {
                    $(record!(@name $field) => $crate::model::FieldValue::read(reader).map(Self::$field),)*
                    _ => None,
                }
            }
        }
    };
    (@name effects) => { "do" };
    (@name $field:ident) => { stringify!($field) };
    (@default) => { None };
    (@default $default:literal) => { Some($default) };
}
pub(crate) use record;

/// Declares an enum whose variants are words of the language. Each word is its variant in snake case.
///
/// Later releases may add words, so it is not exhaustive, unless another attribute is given first.
macro_rules! keywords {
    (#[doc = $doc:literal] $($rest:tt)*) => { keywords! { [non_exhaustive] #[doc = $doc] $($rest)* } };
    ($attribute:tt $($(#[doc = $doc:literal])* $name:ident $what:literal {
        $($(@$section:ident)? $(#[doc = $word_doc:literal])* $variant:ident $word:literal,)*
    })*) => {$(
        $(#[doc = $doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #$attribute
        pub enum $name {
            $($(#[doc = $word_doc])* #[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            #[doc(hidden)]
            pub const KEYWORDS: &$crate::model::Keywords = &$crate::model::Keywords {
                name: $what,
                rust_type: stringify!($name),
                words: &[$(($word, concat!($($word_doc),*))),*],
                sections: &$crate::Section::spread([$(&[$($crate::Section::$section)?]),*]),
            };

            #[doc(hidden)]
            pub fn section(self) -> $crate::Section {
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

        impl $crate::formula::Scalar for $name {
            const TYPE: $crate::formula::Type = $crate::formula::Type::Keyword(Self::KEYWORDS);

            fn from_value(value: $crate::formula::Value) -> Option<Self> {
                Self::ALL.get(usize::try_from(value).ok()?).copied()
            }

            fn value(self) -> $crate::formula::Value {
                self as $crate::formula::Value
            }
        }
    )*};
}
pub(crate) use keywords;
