//! Today's schemas keep the structure of the released ones: every key and kind, with its type, in its place.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Map, Value, json};

/// What programs send to the engine. They read all the rest.
const SENT: [&str; 3] = ["action", "call", "save"];

/// Keywords that say what a single value can be, and so must stay as they are.
const FIXED: [&str; 8] = ["type", "const", "format", "minimum", "maximum", "minItems", "maxItems", "pattern"];

struct Comparison<'a> {
    old_root: &'a Value,
    new_root: &'a Value,
    is_sent: bool,
    /// The pairs of definitions that are being compared. One that contains itself is taken to hold.
    open: Vec<(String, String)>,
}

fn reference(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/$defs/")
}

/// The forms that a schema allows, each without any further choice at its top.
fn forms(root: &Value, schema: &Value) -> Vec<Value> {
    if let Some(name) = reference(schema) {
        forms(root, &root["$defs"][name])
    } else if let Some(cases) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        cases.iter().flat_map(|case| forms(root, case)).collect()
    } else if let Some(words) = schema["enum"].as_array() {
        words.iter().map(|word| json!({ "type": schema["type"], "const": word })).collect()
    } else {
        vec![schema.clone()]
    }
}

fn required(form: &Value) -> BTreeSet<&str> {
    form["required"].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
}

impl Comparison<'_> {
    /// Gives the path to the first thing in `old` that `new` has lost.
    fn schema(&mut self, old: &Value, new: &Value) -> Result<(), String> {
        let pair = reference(old).zip(reference(new)).map(|(old, new)| (old.to_owned(), new.to_owned()));
        if pair.as_ref().is_some_and(|pair| self.open.contains(pair)) {
            return Ok(());
        }
        let known = self.open.len();
        self.open.extend(pair);
        let new_forms = forms(self.new_root, new);
        let verdict = forms(self.old_root, old).iter().try_for_each(|old| self.any_form(old, &new_forms));
        self.open.truncate(known);
        verdict
    }

    /// Looks for a form of the same kind that keeps the old one.
    fn any_form(&mut self, old: &Value, new_forms: &[Value]) -> Result<(), String> {
        let mut losses = Vec::new();
        let tags = |form: &Value| ["type", "call"].map(|tag| form["properties"][tag]["const"].clone());
        for new in new_forms.iter().filter(|new| tags(new) == tags(old)) {
            match self.form(old, new) {
                Ok(()) => return Ok(()),
                Err(loss) => losses.push(loss),
            }
        }
        Err(losses.into_iter().next().unwrap_or_else(|| format!(": the kind {} is gone", json!(tags(old)))))
    }

    fn form(&mut self, old: &Value, new: &Value) -> Result<(), String> {
        if let Some(keyword) = FIXED.into_iter().find(|&keyword| old[keyword] != new[keyword]) {
            return Err(format!(": its {keyword} was {}", old[keyword]));
        }
        for (key, old) in old["properties"].as_object().into_iter().flatten() {
            let new = new["properties"].get(key).ok_or_else(|| format!(".{key} is gone"))?;
            self.schema(old, new).map_err(|loss| format!(".{key}{loss}"))?;
        }
        let (was, is) = (required(old), required(new));
        if self.is_sent {
            is.difference(&was).next().map_or(Ok(()), |key| Err(format!(".{key} must now be sent")))?;
        } else {
            was.difference(&is).next().map_or(Ok(()), |key| Err(format!(".{key} may now be missing")))?;
        }
        for (place, old) in old["prefixItems"].as_array().into_iter().flatten().enumerate() {
            self.schema(old, &new["prefixItems"][place]).map_err(|loss| format!("[{place}]{loss}"))?;
        }
        for keyword in ["items", "additionalProperties"].into_iter().filter(|&keyword| old[keyword].is_object()) {
            self.schema(&old[keyword], &new[keyword]).map_err(|loss| format!("[]{loss}"))?;
        }
        Ok(())
    }
}

fn compare(file: &str, old: &Value, new: &Value) -> Result<(), String> {
    let is_sent = SENT.iter().any(|name| file.ends_with(&format!("{name}.schema.json")));
    Comparison { old_root: old, new_root: new, is_sent, open: Vec::new() }.schema(old, new)
}

fn read(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

/// The schemas of every release, each with its path under `schemas/`.
fn released() -> Vec<(String, Value)> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/schemas")).unwrap();
    files.flat_map(|file| serde_json::from_value::<Map<_, _>>(read(&file.unwrap().path())).unwrap()).collect()
}

fn current(file: &str) -> Value {
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../schemas").join(file))
}

#[test]
fn the_schemas_keep_their_released_structure() {
    assert!(released().len() >= 18);
    for (file, old) in released() {
        assert_eq!(compare(&file, &old, &current(&file)), Ok(()), "{file}");
    }
}

#[test]
fn a_loss_in_one_variant_is_found() {
    type Damage = fn(&mut Value);
    let damages: [(&str, Damage, &str); 6] = [
        ("action", |bid| drop(bid["properties"].as_object_mut().unwrap().remove("price")), ".play.price is gone"),
        ("action", |bid| bid["properties"]["price"]["type"] = json!("string"), ".play.price: its type was \"integer\""),
        ("action", |bid| bid["required"].as_array_mut().unwrap().push(json!("why")), ".play.why must now be sent"),
        ("action", |bid| bid["properties"]["type"]["const"] = json!("offer"), ".play: the kind"),
        (
            "event",
            |bid| bid["required"].as_array_mut().unwrap().retain(|it| it != "price"),
            ".price may now be missing",
        ),
        ("event", |bid| bid["properties"]["player"] = json!({ "type": "string" }), ".player: its type was \"integer\""),
    ];
    for (name, damage, expected) in damages {
        let file = format!("{name}.schema.json");
        let (old, mut new) = (current(&file), current(&file));
        let variants = new.pointer_mut(if name == "action" { "/$defs/Move/oneOf" } else { "/oneOf" }).unwrap();
        let mut variants = variants.as_array_mut().unwrap().iter_mut();
        damage(variants.find(|variant| variant["properties"]["type"]["const"] == "bid").unwrap());
        let loss = compare(&file, &old, &new).unwrap_err();
        assert!(loss.starts_with(expected), "{loss}");
    }
}
