//! The title as JSON, and the schemas of all that is saved or sent.

use railspec_engine::frontend::{Answers, Call, RouteAnswers, RouteCall, Screen};
use railspec_engine::model::Title;
use railspec_engine::{ActionOf, Family, Mechanics, Refusal, Rules, SaveOf, boom};
use schemars::generate::{Contract, SchemaSettings};
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde_json::Value;

use super::{Files, schema_parts};

pub(super) fn title(title: &Title) -> Result<String, String> {
    let json = title.with_names(|| serde_json::to_string_pretty(title));
    json.map(|json| json + "\n").map_err(|error| error.to_string())
}

/// The JSON Schemas, by file name. They are the same for every title of a family.
pub fn schemas(family: Family) -> Files {
    let schemas = match family {
        Family::Eighteen => schemas_of::<Rules>(RouteCall::json_schema, RouteAnswers::json_schema),
        Family::Boom => schemas_of::<boom::Rules>(nothing_more, nothing_more),
    };
    let file = |(name, mut schema)| {
        schema_parts::keep(family, &mut schema);
        (format!("{name}.schema.json"), format!("{schema:#}\n"))
    };
    schemas.into_iter().map(file).collect()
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
