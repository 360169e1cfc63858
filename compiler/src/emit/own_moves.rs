//! The title's own moves with named and typed fields, in Rust and in TypeScript.

use railspec_engine::formula::Sort;
use railspec_engine::model::{ActionField, Choice, Edit, Id, Kind, Title};
use railspec_engine::{ActionId, MoveKind};
use serde_json::{Value, json};

use super::identifiers::{Case, Namespace};
use super::names::Names;
use super::prose::{code, doc_comment};

/// One of the title's own actions, with the names and sorts of its choices.
#[derive(PartialEq)]
struct Shape<'t> {
    action: ActionId,
    fields: Vec<(&'t str, Sort)>,
}

/// Every action that is used with the move `use`. One whose choices an option changes has a shape for each list.
fn shapes(title: &Title) -> Vec<Shape<'_>> {
    let actions = (0..title.entries(Kind::Action).count()).map(ActionId::at);
    let as_declared = actions.map(|action| (action, &title.actions[action].choose));
    let as_changed = title.patches.iter().flat_map(|patch| &patch.edits).filter_map(|edit| match edit {
        Edit::Action(action, ActionField::choose(choices)) => Some((*action, choices)),
        _ => None,
    });
    let mut shapes = Vec::new();
    for (action, choices) in as_declared.chain(as_changed) {
        let fields = choices.iter().map(|Choice { name, sort, .. }| (name.as_str(), *sort)).collect();
        let shape = Shape { action, fields };
        if title.actions[action].kind() == MoveKind::Use && !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    shapes
}

/// What the engine calls the values of a sort that are not plain numbers or flags.
fn type_name(sort: Sort) -> String {
    if sort == Sort::Holder { "Holder".into() } else { format!("{sort:?}Id") }
}

/// `src/title/moves.rs`
pub(super) fn module(title: &Title, names: &Names) -> String {
    let mut variants = Namespace::new(Case::Camel, &[]);
    let variant = |Shape { action, fields }: &Shape| {
        let id = &title.actions[*action].id;
        let mut identifiers = Namespace::new(Case::Snake, &[]);
        let field = |&(name, sort): &(&str, Sort)| {
            let rust_type = match sort {
                Sort::Number => "i64".into(),
                Sort::Flag => "bool".into(),
                _ => format!("crate::{}", type_name(sort)),
            };
            format!("        {}: {rust_type} = {sort:?},\n", identifiers.identifier(name, "chosen"))
        };
        let fields: String = fields.iter().map(field).collect();
        let doc = doc_comment("    ", &[format!("The action {}.", code(id))]);
        let block = if fields.is_empty() { String::new() } else { format!(" {{\n{fields}    }}") };
        format!("{doc}    {} for crate::{}{block},\n", variants.identifier(id, "action"), names.of(*action))
    };
    let variants: String = shapes(title).iter().map(variant).collect();
    include_str!("templates/moves.rs.in").replace("@VARIANTS@", &variants)
}

/// The members of the TypeScript type `OwnMove`.
pub(super) fn typescript(title: &Title) -> String {
    let member = |Shape { action, fields }: &Shape| {
        let field = |&(name, sort): &(&str, Sort)| match sort {
            Sort::Number => format!("{}: number", json!(name)),
            Sort::Flag => format!("{}: boolean", json!(name)),
            _ => format!("{}: {}", json!(name), type_name(sort)),
        };
        let fields: Vec<_> = fields.iter().map(field).collect();
        let choices =
            if fields.is_empty() { "Record<string, never>".into() } else { format!("{{ {} }}", fields.join("; ")) };
        format!("\n  | {{ action: {}; choices: {choices} }}", json!(title.actions[*action].id))
    };
    let members: String = shapes(title).iter().map(member).collect();
    if members.is_empty() { " never".into() } else { members }
}

/// What the package's JavaScript knows of the same moves.
pub(super) fn table(title: &Title) -> Value {
    let row = |Shape { action, fields }: &Shape| {
        let fields: Vec<_> = fields.iter().map(|&(name, sort)| json!({ "name": name, "sort": sort })).collect();
        json!({ "action": title.actions[*action].id, "fields": fields })
    };
    shapes(title).iter().map(row).collect()
}
