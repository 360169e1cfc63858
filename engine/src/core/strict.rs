//! Reading JSON only in the forms that its schema allows.
//!
//! serde takes more: a list for a struct, a number for the name of a variant, and any further key beside the name of a
//! variant that has no fields. A server that looks at a call before passing it on could be deceived by those. So what
//! has been read is written again, and must have the form in which it came.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// Reads a text, in which no key may stand twice.
pub(crate) fn from_str<T: Serialize + DeserializeOwned>(text: &str) -> Result<T, String> {
    let read = serde_json::from_str(text).map_err(|error| error.to_string())?;
    checked(read, &serde_json::from_str(text).map_err(|error| error.to_string())?)
}

pub(crate) fn from_value<T: Serialize + DeserializeOwned>(given: &Value) -> Result<T, String> {
    checked(T::deserialize(given).map_err(|error| error.to_string())?, given)
}

fn checked<T: Serialize>(read: T, given: &Value) -> Result<T, String> {
    match odd_place(given, &serde_json::to_value(&read).map_err(|error| error.to_string())?) {
        None => Ok(read),
        Some(place) if place.is_empty() => Err("it is not written as its schema says".into()),
        Some(place) => Err(format!("`{}` is not written as its schema says", &place[1..])),
    }
}

/// The path to the first part of `given` that is not as it is `written`. Keys that have defaults may be left out.
fn odd_place(given: &Value, written: &Value) -> Option<String> {
    match (given, written) {
        (Value::Object(given), Value::Object(written)) => given.iter().find_map(|(key, given)| {
            let within = written.get(key).map_or(Some(String::new()), |written| odd_place(given, written))?;
            Some(format!(".{key}{within}"))
        }),
        (Value::Array(given), Value::Array(written)) if given.len() == written.len() => {
            let mut pairs = given.iter().zip(written).enumerate();
            pairs.find_map(|(place, (given, written))| Some(format!(".{place}{}", odd_place(given, written)?)))
        }
        _ => (given != written).then(String::new),
    }
}
