//! The title as Rust: a function for each of its tables.

use railspec_engine::model::{Kind, Title};

use super::literal::Literal;
use super::names::enum_name;
use super::serializer::Printer;

/// `src/title/tables.rs`
pub(super) fn module(printer: &Printer, title: &Title) -> Result<String, String> {
    let (mut title, mut functions) = (printer.print(title)?, String::new());
    if let Literal::Struct { fields, .. } = &mut title {
        for (field, value) in fields {
            let kind = Kind::ALL.iter().find(|kind| kind.plural() == field);
            let table = kind.map(|&kind| format!("Table<{0}, model::{0}>", enum_name(kind)));
            if let Some(ty) = table.or_else(|| type_of(value)) {
                functions += &format!("\nfn {field}() -> {ty} {{\n{}}}\n", value.lines(1, "", ""));
                *value = Literal::Atom(format!("{field}()"));
            }
        }
    }
    let title = format!("pub(super) fn title() -> Title {{\n{}}}\n", title.lines(1, "", ""));
    Ok(format!("//! The title's tables.\n\nuse super::*;\n\n{title}{functions}"))
}

/// The type of a struct, or of vectors and options around one.
fn type_of(value: &Literal) -> Option<String> {
    match value {
        Literal::Struct { name, .. } if !name.contains("::") => Some(name.clone()),
        Literal::Vec(items) => items.iter().find_map(type_of).map(|item| format!("Vec<{item}>")),
        Literal::Call(name, inner) if name == "Some" => Some(format!("Option<{}>", type_of(inner.first()?)?)),
        _ => None,
    }
}
