//! Derives the schemas from the engine's types, and holds the committed files to them.

mod one_family;

use std::path::Path;
use std::{env, fs};

use railspec_engine::frontend::{Answers, Call, RouteAnswers, RouteCall, Screen};
use railspec_engine::model::Title;
use railspec_engine::{ActionOf, Family, Mechanics, Refusal, Rules, SaveOf, boom};
use schemars::generate::{Contract, SchemaSettings};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

#[test]
fn the_committed_schemas_are_current() {
    let of_eighteen = schemas_of::<Rules>(RouteCall::json_schema, RouteAnswers::json_schema);
    let of_boom = schemas_of::<boom::Rules>(boom::BoardCall::json_schema, boom::BoardAnswers::json_schema);
    for (family, folder, schemas) in [(Family::Eighteen, ".", of_eighteen), (Family::Boom, "boom", of_boom)] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
        let json_files = files.filter(|path| path.extension().is_some_and(|it| it == "json"));
        assert_eq!(json_files.count(), schemas.len(), "{} holds a file that is no schema", folder.display());
        for (name, mut schema) in schemas {
            one_family::keep(family, &mut schema);
            let (path, text) = (folder.join(format!("{name}.schema.json")), format!("{schema:#}\n"));
            if env::var_os("RAILSPEC_BLESS").is_some() {
                fs::write(&path, &text).unwrap();
            }
            let committed = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            assert!(committed == text, "{} is stale: run this test with RAILSPEC_BLESS=1", path.display());
        }
    }
}

/// Gives the schema of the variants or fields that a family adds to a shared type.
type Addition = fn(&mut SchemaGenerator) -> Schema;

fn nothing_more(_: &mut SchemaGenerator) -> Schema {
    Schema::default()
}

fn schemas_of<R>(own_calls: Addition, own_answers: Addition) -> [(&'static str, Value); 9]
where
    R: Mechanics<Move: JsonSchema, Event: JsonSchema, Given: JsonSchema, Snapshot: JsonSchema>,
{
    // What the engine reads may leave out fields that have a default. What it only writes has them all.
    [
        ("title", schema::<Title>(Contract::Serialize, nothing_more)),
        ("action", schema::<ActionOf<R::Move>>(Contract::Deserialize, nothing_more)),
        ("state", schema::<R::Snapshot>(Contract::Serialize, nothing_more)),
        ("event", schema::<R::Event>(Contract::Serialize, nothing_more)),
        ("save", schema::<SaveOf<R::Given, R::Move>>(Contract::Deserialize, nothing_more)),
        ("screen", schema::<Screen<R::Move>>(Contract::Serialize, nothing_more)),
        ("refusal", schema::<Refusal>(Contract::Serialize, nothing_more)),
        ("call", schema::<Call<R::Given, R::Move>>(Contract::Deserialize, own_calls)),
        ("answers", schema::<Answers<R::Move, R::Event, R::Snapshot>>(Contract::Serialize, own_answers)),
    ]
}

fn schema<T: JsonSchema>(contract: Contract, addition: Addition) -> Value {
    let mut generator = SchemaSettings::draft2020_12().with(|settings| settings.contract = contract).into_generator();
    // This puts the definitions of the shared type before those of the addition.
    generator.root_schema_for::<T>();
    let addition = addition(&mut generator);
    let mut schema = generator.into_root_schema_for::<T>().to_value();
    for key in ["oneOf", "properties", "required"] {
        match (schema.get_mut(key), addition.get(key).cloned()) {
            (Some(Value::Array(shared)), Some(Value::Array(own))) => shared.extend(own),
            (Some(Value::Object(shared)), Some(Value::Object(own))) => shared.extend(own),
            _ => {}
        }
    }
    schema
}
