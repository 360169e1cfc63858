//! The one way in for JSON from outside, with its limit and the wording of its errors.

use serde::de::DeserializeOwned;

/// Values in one document. A record of 18xx.games has about fifteen for each action.
const MAX_VALUES: usize = 1_000_000;

/// Lists and objects inside one another. It is the limit of `serde_json`.
const MAX_DEPTH: usize = 127;

/// How many characters of the text an error quotes.
const EXCERPT: usize = 30;

/// Reads a document, or says why it cannot be read, in words that follow a colon.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T, String> {
    check_size(text)?;
    if text.trim().is_empty() {
        return Err("it is empty".into());
    }
    serde_json::from_str(text).map_err(|error| {
        let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let at = line.floor_char_boundary(error.column().saturating_sub(EXCERPT / 2));
        let excerpt: String = line[at..].trim_start().chars().take(EXCERPT).filter(|c| !c.is_control()).collect();
        match error.classify() {
            _ if error.to_string().starts_with("recursion limit exceeded") => {
                format!("line {} has more than {MAX_DEPTH} lists and objects inside one another", error.line())
            }
            serde_json::error::Category::Eof => format!("it is cut short at line {}", error.line()),
            serde_json::error::Category::Syntax => format!("it is not JSON near «{excerpt}»: {error}"),
            _ => format!("{error}, near «{excerpt}»"),
        }
    })
}

/// A few bytes can stand for a value that takes hundreds in memory, so they are counted before they are read.
pub fn check_size(text: &str) -> Result<(), String> {
    if text.bytes().filter(|byte| b"{[,".contains(byte)).count() > MAX_VALUES {
        return Err(format!("it has more than the {MAX_VALUES} values that railspec reads"));
    }
    Ok(())
}
