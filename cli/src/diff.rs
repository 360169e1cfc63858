//! `railspec diff`

use std::path::PathBuf;

use railspec_compiler::{Difference, Place, Sources};
use serde_json::{Value, json};

use crate::output::{Stop, counted, print};
use crate::titles;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[arg(value_name = "TITLE")]
    first: PathBuf,
    /// The title to compare it with
    #[arg(value_name = "TITLE", required_unless_present = "option", conflicts_with = "option")]
    second: Option<PathBuf>,
    /// Compare the title with itself under this option
    #[arg(long)]
    option: Option<String>,
    /// Print the differences as JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(arguments: &Arguments) -> Result<(), Stop> {
    let (first, sources) = titles::playable(&arguments.first)?;
    let second = arguments.second.as_deref().map(titles::playable).transpose()?;
    let differences = match (&second, &arguments.option) {
        (Some((second, _)), _) => first.differences(second),
        (None, option) => first.changes_of(option.as_deref().unwrap_or_default()).ok_or_else(|| {
            let known: Vec<_> = first.title().options.in_play().map(|(_, option)| option.id.as_str()).collect();
            Stop::BadCall(format!("{} has no such option; it has {}", first.title().name, known.join(", ")))
        })?,
    };
    let sources = [&sources, second.as_ref().map_or(&sources, |(_, sources)| sources)];
    if arguments.json {
        print(json!({ "differences": differences.iter().map(|it| as_json(it, sources)).collect::<Vec<_>>() }))?;
    } else {
        for Difference { subject, message, places } in &differences {
            print(format_args!("{subject}: {message}"))?;
            for ((place, sources), which) in places.iter().zip(sources).zip(["first: ", "second:"]) {
                if let Some((file, line, column)) = place.map(|place| place.position(sources)) {
                    print(format_args!("    {which} {file}:{line}:{column}"))?;
                }
            }
        }
        print(format_args!("{}.", counted(differences.len(), "difference")))?;
    }
    Stop::unless(differences.is_empty())
}

fn as_json(Difference { subject, message, places }: &Difference, sources: [&Sources; 2]) -> Value {
    let place = |place: Option<Place>, sources| {
        place
            .map(|place| place.position(sources))
            .map(|(file, line, column)| json!({ "file": file, "line": line, "column": column }))
    };
    json!({ "subject": subject, "message": message, "first": place(places[0], sources[0]), "second": place(places[1], sources[1]) })
}
