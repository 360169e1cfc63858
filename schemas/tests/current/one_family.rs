//! Takes the other family's fields and words out of a JSON Schema, since one set of Rust types serves both.

use std::collections::BTreeSet;

use railspec_engine::formula::Sort;
use railspec_engine::model::{Kind, Moment, Owner, Settings};
use railspec_engine::{Family, MoveKind, Rule};
use serde_json::Value;

pub(super) fn keep(family: Family, schema: &mut Value) {
    let foreign = || Kind::ALL.iter().copied().filter(|kind| !family.has(kind.section()));
    let (tables, types): (&[&str], &[&str]) = match family {
        Family::Eighteen => (&[], &["BoomVerb"]),
        Family::Boom => (&["market", "edges"], &["Verb", "Holder", "MarketCell", "Edge"]),
    };
    if schema["title"] == "Title" {
        remove(schema, &foreign().map(Kind::plural).chain(tables.iter().copied()).collect::<Vec<_>>());
    }
    let Some(Value::Object(definitions)) = schema.get_mut("$defs") else { return };
    let records = family.kinds().map(|kind| (record_name(kind), format!("{kind:?}Field"), kind.fields()));
    for (record, edit, fields) in records.chain([("Settings".into(), "SettingField".into(), Settings::FIELDS)]) {
        let names = fields.iter().filter(|field| !family.has(field.section)).map(|field| field.name);
        let names: Vec<_> = names.map(|name| if name == "do" { "effects" } else { name }).collect();
        for name in [record, edit] {
            definitions.get_mut(&name).into_iter().for_each(|definition| remove(definition, &names));
        }
    }
    for set in [Moment::KEYWORDS, MoveKind::KEYWORDS, Owner::KEYWORDS, Rule::KEYWORDS, Sort::KEYWORDS] {
        let variants = definitions.get_mut(set.rust_type).and_then(|it| it["oneOf"].as_array_mut());
        variants
            .into_iter()
            .for_each(|it| it.retain(|it| family.keywords(set).any(|(_, word, _)| it["const"] == word)));
    }
    let foreign: BTreeSet<_> =
        foreign().map(|kind| format!("{kind:?}Id")).chain(types.iter().map(|&name| name.into())).collect();
    for variants in definitions.values_mut().filter_map(|it| it.get_mut("oneOf")?.as_array_mut()) {
        variants.retain(|variant| references(variant).is_disjoint(&foreign));
    }
    drop_unused(schema);
}

fn record_name(kind: Kind) -> String {
    match kind {
        Kind::Option => "GameOption".into(),
        Kind::Round => "OwnRound".into(),
        Kind::Action => "OwnAction".into(),
        kind => format!("{kind:?}"),
    }
}

/// Takes fields out of a struct, or the variants of those names out of an enum.
fn remove(definition: &mut Value, names: &[&str]) {
    let is_named = |name: &Value| names.iter().any(|removed| name == removed);
    if let Some(Value::Object(properties)) = definition.get_mut("properties") {
        properties.retain(|name, _| !names.contains(&name.as_str()));
    }
    if let Some(Value::Array(required)) = definition.get_mut("required") {
        required.retain(|name| !is_named(name));
    }
    if let Some(Value::Array(variants)) = definition.get_mut("oneOf") {
        variants.retain(|variant| !is_named(&variant["required"][0]));
    }
}

/// The definitions that a schema names directly.
fn references(schema: &Value) -> BTreeSet<String> {
    match schema {
        Value::String(text) => text.strip_prefix("#/$defs/").map(String::from).into_iter().collect(),
        Value::Array(items) => items.iter().flat_map(references).collect(),
        Value::Object(fields) => fields.iter().filter(|it| it.0 != "$defs").flat_map(|it| references(it.1)).collect(),
        _ => BTreeSet::new(),
    }
}

fn drop_unused(schema: &mut Value) {
    let (mut used, mut waiting) = (BTreeSet::new(), references(schema));
    while let Some(name) = waiting.pop_first() {
        if used.insert(name.clone()) {
            waiting.extend(references(&schema["$defs"][name]));
        }
    }
    schema["$defs"]
        .as_object_mut()
        .into_iter()
        .for_each(|definitions| definitions.retain(|name, _| used.contains(name)));
}
