//! The JSON Schemas of what railspec saves and sends.
//!
//! They are derived from the engine's types. `cargo test -p railspec-schemas --features derive` holds them to those,
//! and rewrites them with `RAILSPEC_BLESS=1`.
//!
//! This crate is a part of `railspec-compiler` and has no promised API: any release may change any of it.

macro_rules! files_in {
    ($folder:literal) => {
        files_in!($folder: "title" "action" "state" "event" "save" "screen" "refusal" "call" "answers")
    };
    ($folder:literal: $($name:literal)*) => {
        &[$((concat!($name, ".schema.json"), include_str!(concat!($folder, $name, ".schema.json")))),*]
    };
}

/// The name and text of each schema of the family `18xx`.
pub const EIGHTEEN: &[(&str, &str)] = files_in!("../");

/// The same for the family `boom`.
pub const BOOM: &[(&str, &str)] = files_in!("../boom/");
