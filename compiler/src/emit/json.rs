//! The title as JSON, and the schemas of all that is saved or sent.

use railspec_engine::model::Title;
use railspec_engine::{Action, Event, Save, Snapshot};
use schemars::JsonSchema;
use schemars::generate::{Contract, SchemaSettings};

use super::Files;

pub(super) fn title(title: &Title) -> Result<String, String> {
    let json = title.with_names(|| serde_json::to_string_pretty(title));
    json.map(|json| json + "\n").map_err(|error| error.to_string())
}

/// The JSON Schemas, by file name. They are the same for every title.
pub fn schemas() -> Files {
    // What the engine reads may leave out fields that have a default. What it only writes has them all.
    [
        ("title", schema::<Title>(Contract::Serialize)),
        ("action", schema::<Action>(Contract::Deserialize)),
        ("state", schema::<Snapshot>(Contract::Serialize)),
        ("event", schema::<Event>(Contract::Serialize)),
        ("save", schema::<Save>(Contract::Deserialize)),
    ]
    .into_iter()
    .map(|(name, text)| (format!("{name}.schema.json"), text))
    .collect()
}

fn schema<T: JsonSchema>(contract: Contract) -> String {
    let generator = SchemaSettings::draft2020_12().with(|settings| settings.contract = contract).into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<T>().as_value())
}
