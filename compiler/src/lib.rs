//! From `.rail` files to a checked title, and from there to its examples' results, JSON, schemas and Rust.
//!
//! ```
//! use railspec_compiler::{Code, TitleSource, compile};
//!
//! // A slip is reported with its place. `TitleSource::find` reads a title from disk.
//! let slip = "title \"Mine\" extends \"1889\"\nrules { bnak 9000 }";
//! let compilation = compile(&TitleSource::from_texts([("mine.rail", slip)]));
//! let error = compilation.errors().next().ok_or("no error")?;
//! assert_eq!(error.code, Code::UnknownField);
//! assert_eq!(error.place().position(compilation.sources()).to_string(), "mine.rail:2:9");
//!
//! // Without it the title is checked, and gives the files that `railspec build` writes.
//! let mended = slip.replace("bnak", "bank");
//! let compilation = compile(&TitleSource::from_texts([("mine.rail", mended.as_str())]));
//! let checked = compilation.checked().ok_or("it has errors")?;
//! assert!(checked.outputs()?.contains_key("engine/Cargo.toml"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Later releases keep what these pages show, and may add to it. Items that are hidden from them serve the `railspec`
//! command and the tests: they are outside that promise, and may change in any release.

// A module uses only those that come before it here.

mod limits;

mod input;

#[macro_use]
mod report;

mod formula;

mod lower;

mod english;

mod checks;

mod examples;

mod compilation;

mod proof;

mod manual;

mod diff;
mod editor;
mod emit;
mod notation;
mod preview;

#[doc(hidden)]
pub mod internal;

pub use compilation::{Assumption, Checked, Compilation, Files, compile};
pub use diff::Difference;
pub use emit::{BuildError, schemas};
pub use examples::ExampleOutcome;
pub use examples::claims::ClaimOutcome;
pub use input::source::{Place, Position, Sources, TitleSource};
pub use report::{Code, Diagnostic, Severity};
