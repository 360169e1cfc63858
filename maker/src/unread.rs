//! What is left of a game file once it has been imported.

use std::collections::BTreeSet;

use serde_json::Value;

use super::json::Ledger;

/// Keys that say only how something is printed.
const PRINT_ONLY: &str = "angle arrow background backgroundColor bgColor bgFill borderColor borderWidth bottom circle \
    clipPath color colors cross dashed descFontSize designerFontFamily designerSize display divides extend \
    extraStationTokens extraTotalHeight extraTotalWidth fontFamily fontSize fontStyle fontWeight gaugeColor group \
    height hidden icon iconColor idBackgroundColor image left logo market marketTokens nameFontSize noCircle \
    number_cards offset outerBorderColor outline outlineWidth outside percent phase players print prototype \
    quantity_label radius removeBorders reverse right rotate rotation rotations roundTracker rounds rows shareType \
    side size straight subtitleFontFamily subtitleSize textColor title titleFontFamily titleRotate titleSize titleX \
    titleY token tokenType width wip x y";

/// The keys that hold rules in these places, though elsewhere they are for printing.
const RULES: [(&str, &str); 12] = [
    ("", "players"),
    ("stock", "market"),
    ("phases", "rounds"),
    ("trains", "players"),
    ("hexes", "rotation"),
    ("hexes", "color"),
    ("tiles", "rotation"),
    ("tiles", "color"),
    ("cities", "size"),
    ("track", "side"),
    ("borders", "side"),
    ("shares", "percent"),
];

#[derive(Default)]
pub(super) struct Unread {
    pub(super) misspelt: Vec<String>,
    pub(super) lost: Vec<String>,
    pub(super) print_only: BTreeSet<String>,
}

impl Unread {
    pub(super) fn of(game: &Value, ledger: &Ledger) -> Unread {
        let mut unread = Unread::default();
        unread.visit(game, ledger, "", "");
        unread
    }

    /// `part` is the last key on the way here.
    fn visit(&mut self, value: &Value, ledger: &Ledger, path: &str, part: &str) {
        match (value, ledger.missed_in(value)) {
            _ if is_settled(value, ledger) => {}
            (Value::Array(items), Some(_)) => {
                for (at, item) in items.iter().enumerate() {
                    self.visit(item, ledger, &format!("{path}[{}]", called(item).unwrap_or(at.to_string())), part);
                }
            }
            (Value::Object(fields), Some(missed)) => {
                for (key, field) in fields.iter().filter(|(_, field)| !is_settled(field, ledger)) {
                    let inner = format!("{path}{}{key}", if path.is_empty() { "" } else { "." });
                    let is_near = |meant: &&&str| {
                        meant.len() > 4 && strsim::osa_distance(&meant.to_lowercase(), &key.to_lowercase()) < 2
                    };
                    if ledger.missed_in(field).is_some() {
                        self.visit(field, ledger, &inner, if path == "tiles" { part } else { key });
                    } else if is_print_only(key) && !RULES.contains(&(part, key)) {
                        self.print_only.insert(key.clone());
                    } else if let Some(meant) = missed.iter().find(is_near) {
                        self.misspelt.push(format!("`{inner}` means nothing; did you mean `{meant}`? It has {field}."));
                    } else {
                        self.visit(field, ledger, &inner, key);
                    }
                }
            }
            _ => self.lost.push(format!("{path}: {}", brief(value))),
        }
    }
}

fn is_print_only(key: &str) -> bool {
    PRINT_ONLY.split(' ').any(|known| known == key)
}

fn is_settled(value: &Value, ledger: &Ledger) -> bool {
    let is_empty = value.as_array().is_some_and(Vec::is_empty) || value.as_object().is_some_and(|it| it.is_empty());
    value.is_null() || is_empty || ledger.is_taken(value)
}

/// What a designer would call a member of a list.
fn called(item: &Value) -> Option<String> {
    let hexes = item["hexes"].as_array().filter(|_| item["type"].is_null()).into_iter().flatten();
    let hexes = hexes.filter_map(Value::as_str).collect::<Vec<_>>().join(" ");
    let name = ["abbrev", "name"].into_iter().find_map(|key| item[key].as_str()).map(String::from);
    name.or(item["number"].as_u64().map(|count| format!("{count} players"))).or(Some(hexes)).filter(|it| !it.is_empty())
}

/// A value without the positions of its parts.
fn brief(value: &Value) -> String {
    let is_position = |key: &str| matches!(key, "angle" | "percent" | "x" | "y");
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(brief).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let is_placed = fields.contains_key("angle") || fields.contains_key("x");
            let kept = fields.iter().filter(|(key, _)| !(is_placed && is_position(key)));
            format!("{{{}}}", kept.map(|(key, it)| format!("{key}: {}", brief(it))).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}
