//! Lists the source files of this crate for `lib.rs` to embed.

#![allow(
    clippy::disallowed_macros,
    clippy::disallowed_methods,
    reason = "this runs when the engine is built, and is no part of it"
)]

use std::{env, fs, path::Path};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src");
    let mut entries = String::new();
    for entry in walkdir::WalkDir::new("src").sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "rs") && path.is_file() {
            let path = path.strip_prefix("src")?.to_string_lossy().replace('\\', "/");
            let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/src/\", {path:?}))");
            entries += &format!("({path:?}, {text}),\n");
        }
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("sources.rs"), format!("&[{entries}]"))?)
}
