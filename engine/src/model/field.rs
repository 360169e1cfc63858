//! How a field is declared, and how a compiler fills it in without knowing its Rust type.

#[cfg(feature = "eighteen")]
use super::{Banks, Layout, TerrainCost};
use super::{Choice, Effect, Kind, Paint, Settings};
use crate::formula::{Formula, Raw, Scalar, Type, Value, Var};
use crate::vocabulary::{Family, Section};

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

#[doc(hidden)]
impl Family {
    /// The fields of a kind, or with no kind the settings.
    pub fn fields(self, kind: Option<Kind>) -> impl Iterator<Item = &'static Field> + Clone {
        kind.map_or(Settings::FIELDS, Kind::fields).iter().filter(move |field| self.has(field.section))
    }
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
    #[cfg(feature = "eighteen")]
    fn layout(&mut self) -> Option<Layout>;
    #[cfg(feature = "eighteen")]
    fn terrain(&mut self) -> Option<TerrainCost>;
    #[cfg(feature = "eighteen")]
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
}

#[cfg(feature = "eighteen")]
field_value! {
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
