//! The titles and libraries that come with railspec.

/// Every bundled file, as its path (`folder/name.rail`) and its text.
pub const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The folder of the files that every title builds on. It holds no title.
pub const LIBRARY: &str = "library";
