//! What to do about a problem, and which word was probably meant.

use std::fmt;

use railspec_engine::locate;
use railspec_engine::model::{Kind, Letters, Orientation};

use crate::report::list;

/// Advice in words, with the names that it offers in place of what is written.
#[derive(Clone, Debug)]
pub(crate) struct Help {
    pub(crate) text: String,
    pub(crate) suggestions: Vec<String>,
}

impl Help {
    /// Asks whether one of these words was meant. `aside` ends the question.
    fn offering(words: &[&str], aside: &str) -> Help {
        let quoted: Vec<_> = words.iter().map(|word| format!("`{word}`")).collect();
        let suggestions = words.iter().map(|&word| word.into()).collect();
        Help { text: format!("did you mean {}{aside}?", list(&quoted, "or")), suggestions }
    }

    pub(crate) fn meant(word: &str) -> Help {
        Help::offering(&[word], "")
    }
}

impl<T: Into<String>> From<T> for Help {
    fn from(text: T) -> Help {
        Help { text: text.into(), suggestions: Vec::new() }
    }
}

impl fmt::Display for Help {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.text)
    }
}

/// What to write instead of an unknown word: the nearest known one, or else what there is to choose from.
pub(crate) fn suggest<S: AsRef<str>>(word: &str, known: impl IntoIterator<Item = S>, what: &str) -> Help {
    let mut known: Vec<String> = known.into_iter().map(|name| name.as_ref().into()).collect();
    let mut seen = std::collections::HashSet::new();
    known.retain(|name| seen.insert(name.clone()));
    if let Some(help) = (what == Kind::Hex.plural()).then(|| nearest_hexes(word, &known)).flatten() {
        return help;
    }
    let parts: Vec<_> = word.split('_').filter(|part| part.len() > 3).collect();
    let akin = known.iter().filter(|name| parts.iter().any(|part| name.contains(part))).take(6);
    let akin: Vec<_> = akin.map(String::as_str).collect();
    match nearest(word, &known) {
        Some(near) => Help::meant(near),
        None if known.len() > 24 && !akin.is_empty() => Help::offering(&akin, ""),
        None if known.is_empty() => format!("this title has no {what}").into(),
        None if known.len() <= 24 => format!("the {what} here are {}", list(&known, "and")).into(),
        None => format!("the {what} here include {} and {} more", known[..12].join(", "), known.len() - 12).into(),
    }
}

/// What rule books call some fields, and what the language does.
const SYNONYMS: [(&str, &str); 12] = [
    ("price", "cost"),
    ("value", "cost"),
    ("qty", "count"),
    ("quantity", "count"),
    ("copies", "count"),
    ("starting_cash", "cash"),
    ("cert_limit", "certificate_limit"),
    ("certificates", "certificate_limit"),
    ("ors", "rounds"),
    ("operating_rounds", "rounds"),
    ("tokens", "stations"),
    ("revenue", "income"),
];

/// The known word that a slip of the fingers would turn into `word`.
pub(crate) fn nearest<'a>(word: &str, known: &'a [String]) -> Option<&'a str> {
    let word = word.to_lowercase();
    let length = word.chars().count();
    let distance = |name: &String| {
        let name = name.to_lowercase();
        let stem = |whole: &str, part: &str| whole.strip_prefix(part).is_some_and(|rest| rest.starts_with(['+', '_']));
        let is_verb = name
            .strip_prefix(&word)
            .is_some_and(|ending| ending == if word.ends_with(['s', 'o']) { "es" } else { "s" });
        if is_verb || SYNONYMS.contains(&(&word, &name)) {
            0
        } else if stem(&name, &word) {
            1
        } else {
            strsim::osa_distance(&word, &name)
        }
    };
    let allowed = |name: &String| (length.max(name.chars().count()) / 3).min(3);
    let near = known.iter().filter(|_| length <= 100).map(|name| (distance(name), name));
    near.filter(|&(distance, name)| distance <= allowed(name))
        .min_by_key(|&(distance, name)| (distance, name.to_lowercase() != word))
        .map(|(_, name)| name.as_str())
}

/// The hexes that lie nearest to an id that is not on the map, if it is the id of a place at all.
fn nearest_hexes(id: &str, known: &[String]) -> Option<Help> {
    let place = |id: &str| locate(id, Orientation::Pointy, Letters::Usual);
    if let Some(other_case) = known.iter().find(|hex| hex.eq_ignore_ascii_case(id)) {
        return Some(Help::meant(other_case));
    }
    let (number, letter) = place(id)?;
    // A slip is most often in the number alone, and along one letter the numbers go up in twos.
    let apart = |(n, l): (i32, i32)| (n - number).abs() + 2 * (l - letter).abs();
    let mut near: Vec<_> = known.iter().filter_map(|hex| Some((apart(place(hex)?), hex))).collect();
    near.sort();
    let least = near.first()?.0;
    let near: Vec<_> = near.iter().take(3).filter(|it| it.0 == least).map(|(_, hex)| hex.as_str()).collect();
    Some(Help::offering(&near, ", nearby"))
}
