//! How a row or the settings are declared.

/// Declares a struct of fields, and an enum with one variant for an edit of each.
///
/// A field is `name: Type [variables its formula can use] = "default"`. With `rows` first, the struct is a row of one
/// of a title's tables, and also has `id`, `in_play` and `name`. Where families differ, the fields stand in groups, each
/// under `#[cfg(feature = "FAMILY")]`, or under `#[cfg(true)]` if all have them.
macro_rules! record {
    (rows $(#[doc = $doc:literal])* $name:ident, $edit:ident { $(#[cfg $family:tt] $fields:tt)+ }) => {
        record! {
            @with {
                /// What formulas, moves and saved games call it.
                id: String,
                /// False if it exists only under another option, scenario or player count.
                in_play: bool,
            }
            $(#[doc = $doc])* $name, $edit {
                #[cfg(true)] {
                    /// What it is called in full, or the sentence that explains it.
                    name: String = "none",
                }
                $(#[cfg $family] $fields)+
            }
        }
    };
    (rows $(#[doc = $doc:literal])* $name:ident, $edit:ident $fields:tt) => {
        record! { rows $(#[doc = $doc])* $name, $edit { #[cfg(true)] $fields } }
    };
    (
        @with { $($(#[doc = $extra_doc:literal])* $extra:ident: $extra_ty:ty,)* }
        $(#[doc = $doc:literal])* $name:ident, $edit:ident {$(
            #[cfg $family:tt] {
                $($(#[doc = $field_doc:literal])* $field:ident: $ty:ty $([$($var:tt)*])? $(= $default:literal)?,)*
            }
        )*}
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, Default)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(deny_unknown_fields))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $extra_doc])* pub $extra: $extra_ty,)*
            $($(#[cfg $family] $(#[doc = $field_doc])* pub $field: $ty,)*)*
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeStruct;
                let written = Self::FIELDS.iter().filter(|field| $crate::ids::is_written(field.section));
                let length = written.count() $(+ [stringify!($extra)].len())*;
                let mut record = serializer.serialize_struct(stringify!($name), length)?;
                $(record.serialize_field(stringify!($extra), &self.$extra)?;)*
                $($(#[cfg $family] if $crate::ids::is_written($crate::vocabulary::section!($family)) {
                    record.serialize_field(stringify!($field), &self.$field)?;
                })*)*
                record.end()
            }
        }

        #[doc = concat!("A new value for one field of `", stringify!($name), "`.")]
        #[derive(Clone, Debug, serde::Serialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[allow(non_camel_case_types, clippy::large_enum_variant, reason = "each variant is a field")]
        #[doc(hidden)]
        pub enum $edit {
            $($(#[cfg $family] $(#[doc = $field_doc])* $field($ty),)*)*
        }

        impl $name {
            #[doc(hidden)]
            pub const DOC: &str = concat!($($doc),*);
            #[doc(hidden)]
            pub const FIELDS: &[$crate::model::Field] = &[$($(#[cfg $family] $crate::model::Field {
                name: record!(@name $field),
                doc: concat!($($field_doc),*),
                default: record!(@default $($default)?),
                vars: record!(@vars $($($var)*)?),
                takes: <$ty as $crate::model::FieldValue>::takes,
                section: $crate::vocabulary::section!($family),
            },)*)*];

            pub(crate) fn set(&mut self, edit: &$edit) {
                match edit {
                    $($(#[cfg $family] $edit::$field(value) => self.$field.clone_from(value),)*)*
                }
            }
        }

        impl $edit {
            #[doc(hidden)]
            pub fn read(field: &str, reader: &mut dyn $crate::model::Reader) -> Option<Self> {
                match field {
                    $($(
                        #[cfg $family]
                        record!(@name $field) => $crate::model::FieldValue::read(reader).map(Self::$field),
                    )*)*
                    _ => None,
                }
            }
        }
    };
    (@name effects) => { "do" };
    (@name $field:ident) => { stringify!($field) };
    (@default) => { None };
    (@default $default:literal) => { Some($default) };
    (@vars ..$list:ident) => { $list };
    (@vars $($var:ident)*) => { &[$($crate::formula::Var::$var),*] };
}
pub(super) use record;
