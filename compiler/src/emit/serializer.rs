//! A serde serializer that turns any of the engine's data into the Rust that builds it.

use std::cell::RefCell;
use std::fmt::Display;

use heck::ToUpperCamelCase;
use railspec_engine::Family;
use railspec_engine::formula::{NONE, Value};
use railspec_engine::model::Kind;
use serde::de::value::Error;
use serde::ser::{self, Error as _, Impossible, Serialize};

use super::expression::number;
use super::functions::Functions;
use super::identifiers::is_identifier;
use super::literal::Literal;
use super::names::{Names, enum_name, id_name};

pub(super) struct Printer<'a> {
    pub(super) names: &'a Names<'a>,
    /// The formulas that have been met.
    pub(super) functions: RefCell<Functions<'a>>,
}

type Printed = Result<Literal, Error>;

impl Printer<'_> {
    pub(super) fn print(&self, value: &impl Serialize) -> Result<Literal, String> {
        value.serialize(self).map_err(|error| error.to_string())
    }

    /// The ids, formulas and tables that the engine sends as newtypes.
    fn newtype(&self, name: &str, inner: Literal) -> Option<Literal> {
        if let Some(&kind) = Kind::ALL.iter().find(|&&kind| id_name(kind) == name) {
            let Literal::Atom(index) = inner else { return None };
            // A field that a row out of play leaves blank can point into an empty table.
            let path = self.names.path(kind, index.parse().ok()?);
            return Some(Literal::Atom(path.unwrap_or_else(|| format!("{}::default()", enum_name(kind)))));
        } else if !name.starts_with("Formula::") {
            return Some(Literal::Call(if name == "Table" { "Table::from" } else { name }.into(), vec![inner]));
        }
        let Literal::Call(_, parts) = inner else { return None };
        let [Literal::Text(text), Literal::Atom(code)] = parts.as_slice() else { return None };
        let (constructor, code) = if name == "Formula::fixed" {
            (name, self.fixed(text, code.parse().ok()?))
        } else {
            self.functions.borrow_mut().add(code.parse().ok()?, text, self.names)?
        };
        Some(Literal::Call(constructor.into(), vec![Literal::quoted(text), Literal::Atom(code)]))
    }

    /// A fixed formula has lost its type, but its text often tells what its value stands for.
    fn fixed(&self, text: &str, value: Value) -> String {
        let row = usize::try_from(value).ok().filter(|_| text.parse::<Value>().is_err());
        match (text, value, row.and_then(|index| self.names.only(text, index))) {
            ("yes", 1, _) | ("no", 0, _) => format!("{}.into()", value == 1),
            (_, NONE, _) if text.starts_with("no") => "NONE".into(),
            (.., Some(path)) => format!("{path}.value()"),
            _ => number(value),
        }
    }
}

/// The variants of an edit are fields, in snake case. Others are renamed to it by serde.
fn variant_path(name: &str, variant: &str) -> String {
    match Family::ALL.iter().find(|family| name == "Family" && family.word() == variant) {
        Some(family) => format!("Family::{family:?}"),
        None if name.ends_with("Field") => format!("{name}::{}", raw(variant)),
        None => format!("{name}::{}", variant.to_upper_camel_case()),
    }
}

fn raw(name: &str) -> String {
    if is_identifier(name) { name.into() } else { format!("r#{name}") }
}

fn unsupported<T>(what: impl Display) -> Result<T, Error> {
    Err(Error::custom(format!("{what} cannot be printed as Rust")))
}

macro_rules! atoms {
    ($($method:ident $ty:ty,)*) => {$(
        fn $method(self, value: $ty) -> Printed {
            Ok(Literal::Atom(format!("{value:?}")))
        }
    )*};
}

impl<'p, 'a> ser::Serializer for &'p Printer<'a> {
    type Ok = Literal;
    type Error = Error;
    type SerializeSeq = Parts<'p, 'a>;
    type SerializeTuple = Parts<'p, 'a>;
    type SerializeTupleStruct = Parts<'p, 'a>;
    type SerializeTupleVariant = Parts<'p, 'a>;
    type SerializeMap = Impossible<Literal, Error>;
    type SerializeStruct = Fields<'p, 'a>;
    type SerializeStructVariant = Fields<'p, 'a>;

    atoms! {
        serialize_bool bool, serialize_char char, serialize_f32 f32, serialize_f64 f64,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64,
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64,
    }

    fn is_human_readable(&self) -> bool {
        false
    }

    fn serialize_str(self, text: &str) -> Printed {
        Ok(Literal::Text(text.into()))
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Printed {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Printed {
        Ok(Literal::atom("None"))
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Printed {
        Ok(Literal::Call("Some".into(), vec![value.serialize(self)?]))
    }

    fn serialize_unit(self) -> Printed {
        Ok(Literal::atom("()"))
    }

    fn serialize_unit_struct(self, name: &str) -> Printed {
        Ok(Literal::atom(name))
    }

    fn serialize_unit_variant(self, name: &str, _: u32, variant: &str) -> Printed {
        Ok(Literal::Atom(variant_path(name, variant)))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, name: &str, value: &T) -> Printed {
        self.newtype(name, value.serialize(self)?).map_or_else(|| unsupported(name), Ok)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(self, name: &str, _: u32, variant: &str, value: &T) -> Printed {
        let mut inner = value.serialize(self)?;
        // serde hides a box, but an enum cannot hold itself without one.
        if matches!(&inner, Literal::Call(path, _) if path.starts_with(&format!("{name}::"))) {
            inner = Literal::Call("Box::new".into(), vec![inner]);
        }
        Ok(Literal::Call(variant_path(name, variant), vec![inner]))
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Parts<'p, 'a>, Error> {
        Ok(Parts { printer: self, callee: None, parts: Vec::new() })
    }

    fn serialize_tuple(self, length: usize) -> Result<Parts<'p, 'a>, Error> {
        self.serialize_tuple_struct("", length)
    }

    fn serialize_tuple_struct(self, name: &str, _: usize) -> Result<Parts<'p, 'a>, Error> {
        Ok(Parts { printer: self, callee: Some(name.into()), parts: Vec::new() })
    }

    fn serialize_tuple_variant(self, name: &str, _: u32, variant: &str, _: usize) -> Result<Parts<'p, 'a>, Error> {
        Ok(Parts { printer: self, callee: Some(variant_path(name, variant)), parts: Vec::new() })
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Self::SerializeMap, Error> {
        unsupported("a map")
    }

    fn serialize_struct(self, name: &str, _: usize) -> Result<Fields<'p, 'a>, Error> {
        Ok(Fields { printer: self, name: name.into(), fields: Vec::new() })
    }

    fn serialize_struct_variant(self, name: &str, _: u32, variant: &str, _: usize) -> Result<Fields<'p, 'a>, Error> {
        Ok(Fields { printer: self, name: variant_path(name, variant), fields: Vec::new() })
    }
}

/// The arguments of a call, or with no callee the members of a vector.
pub(super) struct Parts<'p, 'a> {
    printer: &'p Printer<'a>,
    callee: Option<String>,
    parts: Vec<Literal>,
}

macro_rules! parts {
    ($($compound:ident $method:ident,)*) => {$(
        impl ser::$compound for Parts<'_, '_> {
            type Ok = Literal;
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
                self.parts.push(value.serialize(self.printer)?);
                Ok(())
            }

            fn end(self) -> Printed {
                Ok(match self.callee {
                    Some(callee) => Literal::Call(callee, self.parts),
                    None => Literal::Vec(self.parts),
                })
            }
        }
    )*};
}

parts! {
    SerializeSeq serialize_element, SerializeTuple serialize_element,
    SerializeTupleStruct serialize_field, SerializeTupleVariant serialize_field,
}

pub(super) struct Fields<'p, 'a> {
    printer: &'p Printer<'a>,
    name: String,
    fields: Vec<(String, Literal)>,
}

impl Fields<'_, '_> {
    fn finish(self) -> Literal {
        let Fields { name, mut fields, .. } = self;
        if fields.is_empty() && name.contains("::") {
            Literal::Atom(name)
        } else if Kind::ALL.iter().any(|&kind| enum_name(kind) == name) {
            // A row shares its name with the enum of its ids, and most of its fields are blank.
            let all = fields.len();
            fields.retain(|(_, value)| !value.is_blank());
            Literal::Struct { name: format!("model::{name}"), rest: fields.len() < all, fields }
        } else {
            Literal::Struct { name, fields, rest: false }
        }
    }
}

macro_rules! fields {
    ($($compound:ident)*) => {$(
        impl ser::$compound for Fields<'_, '_> {
            type Ok = Literal;
            type Error = Error;

            fn serialize_field<T: Serialize + ?Sized>(&mut self, field: &str, value: &T) -> Result<(), Error> {
                match value.serialize(self.printer)? {
                    // The tag of an internally tagged enum.
                    Literal::Text(variant) if field == "type" && self.fields.is_empty() => {
                        self.name = variant_path(&self.name, &variant);
                    }
                    value => self.fields.push((raw(field), value)),
                }
                Ok(())
            }

            fn end(self) -> Printed {
                Ok(self.finish())
            }
        }
    )*};
}

fields!(SerializeStruct SerializeStructVariant);

/// Serde gives a keyword by its word, so a variant that is named otherwise would make a crate that does not compile.
#[test]
fn each_keyword_of_a_field_leads_to_its_variant() {
    use railspec_engine::formula::Type;

    let mut sets = Vec::new();
    for &family in Family::ALL {
        for kind in family.kinds().map(Some).chain([None]) {
            let types = family.fields(kind).filter_map(|field| crate::lower::Wanted::by(kind, field.name).ty);
            sets.extend(types.filter_map(|ty| if let Type::Keyword(set) = ty { Some(set) } else { None }));
        }
    }
    assert!(sets.iter().any(|set| set.rust_type == "TopRow"));
    for set in sets {
        for ((word, _), variant) in set.words.iter().zip(set.rust_variants) {
            assert_eq!(variant_path(set.rust_type, word), format!("{}::{variant}", set.rust_type));
        }
    }
}
