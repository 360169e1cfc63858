//! The title as JSON, and the schemas of all that is saved or sent.

use railspec_engine::frontend::{Answers, Call, Screen};
use railspec_engine::model::Title;
use railspec_engine::{ActionOf, Family, Mechanics, Refusal, Rules, SaveOf, boom};
use schemars::JsonSchema;
use schemars::generate::{Contract, SchemaSettings};

use super::{Files, schema_parts};

pub(super) fn title(title: &Title) -> Result<String, String> {
    let json = title.with_names(|| serde_json::to_string_pretty(title));
    json.map(|json| json + "\n").map_err(|error| error.to_string())
}

/// The JSON Schemas, by file name. They are the same for every title of a family.
pub fn schemas(family: Family) -> Files {
    match family {
        Family::Eighteen => schemas_of::<Rules>(),
        Family::Boom => schemas_of::<boom::Rules>(),
    }
}

fn schemas_of<R: Mechanics<Move: JsonSchema, Event: JsonSchema, Given: JsonSchema, Snapshot: JsonSchema>>() -> Files {
    // What the engine reads may leave out fields that have a default. What it only writes has them all.
    [
        ("title", schema::<Title>(Contract::Serialize)),
        ("action", schema::<ActionOf<R::Move>>(Contract::Deserialize)),
        ("state", schema::<R::Snapshot>(Contract::Serialize)),
        ("event", schema::<R::Event>(Contract::Serialize)),
        ("save", schema::<SaveOf<R::Given, R::Move>>(Contract::Deserialize)),
        ("screen", schema::<Screen<R::Move>>(Contract::Serialize)),
        ("refusal", schema::<Refusal>(Contract::Serialize)),
        ("call", schema::<Call<R::Given, R::Move>>(Contract::Deserialize)),
        ("answers", schema::<Answers<R::Move, R::Event, R::Snapshot>>(Contract::Serialize)),
    ]
    .into_iter()
    .map(|(name, mut schema)| {
        schema_parts::keep(R::FAMILY, &mut schema);
        (format!("{name}.schema.json"), format!("{schema:#}\n"))
    })
    .collect()
}

fn schema<T: JsonSchema>(contract: Contract) -> serde_json::Value {
    let generator = SchemaSettings::draft2020_12().with(|settings| settings.contract = contract).into_generator();
    generator.into_root_schema_for::<T>().to_value()
}
