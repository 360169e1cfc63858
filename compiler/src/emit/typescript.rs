//! The npm package's methods and types, from the schemas of the calls and their answers.

use heck::ToLowerCamelCase;
use railspec_engine::model::Title;
use serde_json::{Map, Value};

use super::names::id_name;
use super::{Files, own_moves};

/// The calls that the templates have in a form of their own.
const IN_TEMPLATES: [&str; 4] = ["about", "start", "load", "seat"];

/// `game.js` and `index.d.ts`
pub(super) fn package(title: &Title, schemas: &Files) -> Result<[String; 2], String> {
    let read = |name: &str| serde_json::from_str::<Value>(&schemas[name]).map_err(|error| error.to_string());
    let (calls, answers) = (read("call.schema.json")?, read("answers.schema.json")?);
    let (mut methods, mut signatures) = (String::new(), String::new());
    for call in members(&calls["oneOf"]) {
        let name = call["properties"]["call"]["const"].as_str().ok_or("a call has no name")?;
        if IN_TEMPLATES.contains(&name) {
            continue;
        }
        let mut details = call.clone();
        details["properties"].as_object_mut().map(|fields| fields.shift_remove("call"));
        let parameter = match (fields(&details["properties"]).count(), members(&call["required"]).len()) {
            (0, _) => String::new(),
            (_, 1) => format!("details?: {}", object(&details, 1)),
            _ => format!("details: {}", object(&details, 1)),
        };
        let (method, answer) = (name.to_lower_camel_case(), written(&answers["properties"][name], 1));
        signatures += &format!("{}  {method}({parameter}): {answer};\n", comment(call, 1));
        methods +=
            &format!("\n  {method}(...details) {{\n    return ask(this.#session, \"{name}\", ...details);\n  }}\n");
    }
    // What is both read and written is declared as it is read, where fields that have a default may be left out.
    let mut types: Map<_, _> = [&answers, &calls].into_iter().flat_map(|it| fields(&it["$defs"])).map(owned).collect();
    for kind in title.settings.family.kinds() {
        if let Some(schema) = types.get_mut(&id_name(kind)) {
            schema["enum"] = title.entries(kind).map(|entry| entry.id).collect();
        }
    }
    types.sort_keys();
    let declare = |(name, schema)| format!("\n{}export type {name} = {};\n", comment(schema, 0), written(schema, 0));
    let types: String = types.iter().map(declare).collect();
    // The title's text goes in last, so that nothing in it is taken for a template's mark.
    let types = format!("export type OwnMove ={};\n{types}", own_moves::typescript(title));
    let declarations = include_str!("templates/npm/index.d.ts.in").replace("@METHODS@", &signatures);
    let script = include_str!("templates/npm/game.js.in").replace("@METHODS@", &methods);
    Ok([script.replace("@OWN_MOVES@", &own_moves::table(title).to_string()), declarations.replace("@TYPES@\n", &types)])
}

fn members(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn fields(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn owned((name, schema): (&String, &Value)) -> (String, Value) {
    (name.clone(), schema.clone())
}

fn comment(schema: &Value, depth: usize) -> String {
    let text = schema["description"].as_str().map(|text| text.replace('\n', " ").replace("*/", "* /"));
    text.map_or(String::new(), |text| format!("{}/** {text} */\n", "  ".repeat(depth)))
}

/// The type that a schema describes. JSON's values are also TypeScript's literal types.
fn written(schema: &Value, depth: usize) -> String {
    let union = |parts: Vec<String>| if parts.is_empty() { "never".into() } else { parts.join(" | ") };
    let of_type = |word: &Value| match word.as_str().unwrap_or_default() {
        "integer" | "number" => "number".into(),
        word @ ("string" | "boolean" | "null") => word.into(),
        "object" => object(schema, depth),
        "array" if schema.get("prefixItems").is_some() => {
            let items: Vec<_> = members(&schema["prefixItems"]).iter().map(|item| written(item, depth)).collect();
            format!("[{}]", items.join(", "))
        }
        "array" => format!("Array<{}>", written(&schema["items"], depth)),
        _ => "unknown".into(),
    };
    if let Some(reference) = schema["$ref"].as_str() {
        reference.trim_start_matches("#/$defs/").into()
    } else if let Some(value) = schema.get("const") {
        value.to_string()
    } else if let Some(values) = schema.get("enum") {
        union(members(values).iter().map(Value::to_string).collect())
    } else if let Some(cases) = schema.get("oneOf").or(schema.get("anyOf")) {
        union(members(cases).iter().map(|case| written(case, depth)).collect())
    } else if let Some(words) = schema["type"].as_array() {
        union(words.iter().map(of_type).collect())
    } else {
        of_type(&schema["type"])
    }
}

fn object(schema: &Value, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let field = |(name, field): (&String, &Value)| {
        let optional = if members(&schema["required"]).iter().any(|it| it == name) { "" } else { "?" };
        format!("{}{indent}  {name}{optional}: {};\n", comment(field, depth + 1), written(field, depth + 1))
    };
    format!("{{\n{}{indent}}}", fields(&schema["properties"]).map(field).collect::<String>())
}
