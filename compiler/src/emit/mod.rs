//! What `railspec build` writes, as text. It is made from the checked title alone, so equal input gives equal bytes.

mod examples;
mod expression;
mod functions;
mod identifiers;
mod json;
mod literal;
mod names;
mod own_moves;
mod package;
mod prose;
mod serializer;
mod tables;
mod typescript;

use std::fmt;

use crate::compilation::{Checked, Files};
use crate::examples::claims::ClaimOutcome;
use crate::examples::{ExampleOutcome, Outcome};
pub use json::schemas;

/// Why a checked title gives no files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum BuildError {
    /// The title does not bear out its own examples or claims.
    #[non_exhaustive]
    Failed {
        /// The examples that fail.
        examples: Vec<ExampleOutcome>,
        /// The claims and errata that fail.
        claims: Vec<ClaimOutcome>,
    },
    /// Some part of the title cannot be written as JSON or Rust.
    #[non_exhaustive]
    Unwritable {
        /// Which part, and why.
        message: String,
    },
}

impl fmt::Display for BuildError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            BuildError::Failed { examples, claims } => {
                let counts = [(examples.len(), "example"), (claims.len(), "claim")].into_iter().filter(|it| it.0 > 0);
                let counts = counts.map(|(count, noun)| format!("{count} {noun}{}", if count == 1 { "" } else { "s" }));
                write!(out, "{} failed", counts.collect::<Vec<_>>().join(" and "))
            }
            BuildError::Unwritable { message } => out.write_str(message),
        }
    }
}

impl std::error::Error for BuildError {}

impl Checked {
    /// `title.json`, `schemas/` and the crate `engine/`, if the title's examples and claims all hold.
    pub fn outputs(&self) -> Result<Files, BuildError> {
        let outcomes: Vec<_> = self.examples.iter().map(|example| example.run(&self.title)).collect();
        let examples: Vec<_> = outcomes.iter().filter(|it| it.failure.is_some()).map(Outcome::summary).collect();
        let claims: Vec<_> = self.check_claims().into_iter().filter(|it| it.failure.is_some()).collect();
        if !examples.is_empty() || !claims.is_empty() {
            return Err(BuildError::Failed { examples, claims });
        }
        self.files(&outcomes).map_err(|message| BuildError::Unwritable { message })
    }

    fn files(&self, outcomes: &[Outcome]) -> Result<Files, String> {
        let mut files = Files::from([("title.json".into(), json::title(&self.title)?)]);
        let package = self.title.with_names(|| package::files(self, outcomes))?;
        for (folder, contents) in [("schemas", schemas(self.title.settings.family)), ("engine", package)] {
            files.extend(contents.into_iter().map(|(path, text)| (format!("{folder}/{path}"), text)));
        }
        Ok(files)
    }
}
