//! What `railspec build` writes, as text. It is made from the checked title alone, so equal input gives equal bytes.

mod examples;
mod expression;
mod functions;
mod identifiers;
mod json;
mod literal;
mod names;
mod package;
mod prose;
mod schema_parts;
mod sections;
mod serializer;
mod tables;
mod typescript;

use std::collections::BTreeMap;

use crate::{Checked, Outcome};
pub use json::schemas;

/// The text of each file, by its relative path with `/` between the parts.
pub type Files = BTreeMap<String, String>;

impl Checked {
    /// `title.json`, `schemas/` and the crate `engine/`, whose tests are the `outcomes` of [`Checked::run_examples`].
    pub fn outputs(&self, outcomes: &[Outcome]) -> Result<Files, String> {
        if let Some(failed) = outcomes.iter().find(|outcome| outcome.failure.is_some()) {
            return Err(format!("the example \"{}\" fails", failed.name));
        }
        let mut files = Files::from([("title.json".into(), json::title(&self.title)?)]);
        let package = self.title.with_names(|| package::files(self, outcomes))?;
        for (folder, contents) in [("schemas", schemas(self.title.settings.family)), ("engine", package)] {
            files.extend(contents.into_iter().map(|(path, text)| (format!("{folder}/{path}"), text)));
        }
        Ok(files)
    }
}
