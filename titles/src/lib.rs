//! The titles and libraries that come with railspec.
//!
//! This crate is a part of `railspec-compiler` and has no promised API: any release may change any of it.

/// Every bundled file, as its path (`folder/name.rail`) and its text.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The folder of the files that every title builds on. It holds no title.
pub const LIBRARY: &str = "library";

/// The file of the library whose endings only stop games that nothing else ends.
pub const FALLBACK: &str = "library/fallback.rail";

/// The folder of further sets of tiles, which a title can ask for by name. It holds no title either.
pub const CATALOGUES: &str = "catalogues";

/// The folder of the libraries that a title takes with `use`. It holds no title either.
pub const MECHANISMS: &str = "mechanisms";

/// The name and text of each catalogue.
pub fn catalogues() -> impl Iterator<Item = (&'static str, &'static str)> {
    let name = |path: &'static str| path.strip_prefix(CATALOGUES)?.strip_prefix('/')?.strip_suffix(".rail");
    FILES.iter().filter_map(move |&(path, text)| Some((name(path)?, text)))
}

pub fn catalogue(name: &str) -> Option<&'static str> {
    catalogues().find(|&(known, _)| known == name).map(|(_, text)| text)
}
