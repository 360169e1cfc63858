//! The title as JSON, and the schemas of all that is saved or sent.

use railspec_engine::Family;
use railspec_engine::model::Title;

use super::Files;

pub(super) fn title(title: &Title) -> Result<String, String> {
    let json = title.with_names(|| serde_json::to_value(title));
    json.map(|json| format!("{json:#}\n")).map_err(|error| error.to_string())
}

/// The JSON Schemas, by file name. They are the same for every title of a family.
pub fn schemas(family: Family) -> Files {
    let files = match family {
        Family::Eighteen => railspec_schemas::EIGHTEEN,
        Family::Boom => railspec_schemas::BOOM,
    };
    // A checkout on Windows may have changed the ends of the lines.
    files.iter().map(|&(name, text)| (name.into(), text.replace("\r\n", "\n"))).collect()
}
