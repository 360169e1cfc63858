//! Typed indices into a title's tables, for a title that is read at run time.
//!
//! This is the one module that a generated crate replaces: there each type is an enum of the title's own names.
//! Here an index means nothing without its title, so it can be saved or sent only inside `Title::with_names`.

use std::cell::{Cell, RefCell};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::vocabulary::{Family, Id, Kind, Section, with_kinds};

thread_local! {
    /// The names of each kind's members, by kind.
    static NAMES: RefCell<Vec<Vec<String>>> = const { RefCell::new(Vec::new()) };
    static FAMILY: Cell<Family> = const { Cell::new(Family::Eighteen) };
}

/// Runs `work`, during which serde writes and reads ids as these names, and writes only the fields of this family.
pub(crate) fn with_names<T>(family: Family, names_of: impl Fn(Kind) -> Vec<String>, work: impl FnOnce() -> T) -> T {
    let names = Kind::ALL.iter().copied().map(names_of).collect();
    let _outer = Outer(NAMES.replace(names), FAMILY.replace(family));
    work()
}

/// The names and the family that are put back when it is dropped.
struct Outer(Vec<Vec<String>>, Family);

impl Drop for Outer {
    fn drop(&mut self) {
        NAMES.set(std::mem::take(&mut self.0));
        FAMILY.set(self.1);
    }
}

/// Whether the title that is being written has the fields of a section.
pub(crate) fn is_written(section: Section) -> bool {
    FAMILY.get().has(section)
}

const NO_TITLE: &str = "an id can be written or read only inside `Title::with_names`";

fn write<I: Id, S: Serializer>(id: I, type_name: &'static str, serializer: S) -> Result<S::Ok, S::Error> {
    if !serializer.is_human_readable() {
        return serializer.serialize_newtype_struct(type_name, &id.index());
    }
    NAMES.with_borrow(|names| match names.get(I::KIND as usize).and_then(|names| names.get(id.index())) {
        Some(name) => serializer.serialize_str(name),
        None => Err(ser::Error::custom(NO_TITLE)),
    })
}

fn read<'de, I: Id, D: Deserializer<'de>>(deserializer: D) -> Result<I, D::Error> {
    let name = String::deserialize(deserializer)?;
    NAMES.with_borrow(|names| {
        let names = names.get(I::KIND as usize).ok_or_else(|| de::Error::custom(NO_TITLE))?;
        let unknown = || de::Error::custom(format!("no {} is called `{name}`", I::KIND.word()));
        names.iter().position(|known| *known == name).map(I::at).ok_or_else(unknown)
    })
}

macro_rules! ids {
    ($(#[cfg $family:tt] { $($field:ident $word:literal $kind:ident $id:ident $record:ident $edit:ident;)* })*) => {
        $($(#[cfg $family] ids!($field $word $kind $id);)*)*
    };
    ($field:ident $word:literal $kind:ident $id:ident) => {
        #[doc = concat!("Which ", $word, " of a title is meant.")]
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(u16);

        impl Id for $id {
            const KIND: Kind = Kind::$kind;

            #[inline]
            fn at(index: usize) -> Self {
                Self(index as u16)
            }

            #[inline]
            fn index(self) -> usize {
                self.0.into()
            }
        }

        impl Serialize for $id {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                write(*self, stringify!($id), serializer)
            }
        }

        impl<'de> Deserialize<'de> for $id {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                read(deserializer)
            }
        }

        #[cfg(feature = "schemars")]
        impl schemars::JsonSchema for $id {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($id).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                let description = concat!("The `id` of an entry of the title's `", stringify!($field), "`.");
                schemars::json_schema!({ "type": "string", "description": description })
            }
        }
    };
}

with_kinds!(ids);
