//! `railspec diff`

use std::path::PathBuf;

use railspec_compiler::{Checked, Difference, Sources};
use serde_json::{Value, json};

use crate::output::{Stop, counted, position_as_json, print};
use crate::titles;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A folder, a .rail file, or the name of a bundled title
    #[arg(value_name = "TITLE")]
    first: PathBuf,
    /// The title to compare it with
    #[arg(value_name = "TITLE", required_unless_present = "options", conflicts_with = "options")]
    second: Option<PathBuf>,
    /// Compare the title with itself under this option; may be repeated
    #[arg(long = "option", value_name = "OPTION")]
    options: Vec<String>,
    /// Print the differences as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let first = titles::playable(&arguments.first)?;
    let second = arguments.second.as_deref().map(titles::playable).transpose()?;
    let options: Vec<_> = arguments.options.iter().map(String::as_str).collect();
    let differences = match &second {
        Some(second) => first.differences(second),
        None => first.changes_of(&options).map_err(|refusal| Stop::BadCall(refusal.message))?,
    };
    let sources = [&first, second.as_ref().unwrap_or(&first)].map(Checked::sources);
    if arguments.json {
        print(json!({ "differences": differences.iter().map(|it| as_json(it, sources)).collect::<Vec<_>>() }))?;
    } else {
        for Difference { subject, message, places, .. } in &differences {
            print(format_args!("{subject}: {message}"))?;
            for ((place, sources), which) in places.iter().zip(sources).zip(["first: ", "second:"]) {
                if let Some(position) = place.map(|place| place.position(sources)) {
                    print(format_args!("    {which} {position}"))?;
                }
            }
        }
        print(format_args!("{}.", counted(differences.len(), "difference")))?;
    }
    Stop::unless(differences.is_empty())
}

fn as_json(Difference { subject, message, places, .. }: &Difference, sources: [&Sources; 2]) -> Value {
    let [first, second] = [0, 1].map(|side| places[side].map(|place| position_as_json(place.position(sources[side]))));
    json!({ "subject": subject, "message": message, "first": first, "second": second })
}
