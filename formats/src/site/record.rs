//! The JSON of a record, and its undos and redos.

use std::collections::BTreeMap;

use railspec_engine::Refusal;
use serde::Deserialize;
use serde_json::Value;

use super::bad_record;

/// A game as 18xx.games stores it. Keys that play no part in a replay are ignored.
#[derive(Debug, Deserialize)]
pub struct Record {
    pub title: String,
    #[serde(default)]
    id: Value,
    pub(super) players: Vec<Player>,
    #[serde(default)]
    settings: Option<Settings>,
    actions: Vec<Entry>,
    #[serde(default)]
    pub(super) result: Option<BTreeMap<String, i64>>,
}

#[derive(Debug, Deserialize)]
pub(super) struct Player {
    #[serde(default)]
    id: Value,
    pub(super) name: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Settings {
    optional_rules: Option<Vec<String>>,
    seed: Value,
}

/// One entry of a record: a move, an undo, a message or a standing order.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub id: u64,
    #[serde(rename = "type")]
    pub kind: String,
    pub(super) entity: Value,
    pub(super) entity_type: String,
    pub(super) auto_actions: Option<Vec<Entry>>,
    action_id: Option<u64>,
    pub(super) company: Option<String>,
    pub(super) corporation: Option<String>,
    pub(super) corporations: Option<Vec<String>>,
    pub(super) price: Option<i64>,
    pub(super) share_price: Value,
    pub(super) shares: Option<Vec<String>>,
    pub(super) percent: Option<i64>,
    pub(super) hex: Option<String>,
    pub(super) tile: Option<String>,
    pub(super) rotation: Option<u8>,
    pub(super) city: Option<String>,
    pub(super) routes: Option<Vec<RecordedRoute>>,
    #[serde(rename = "kind")]
    pub(super) dividend: Option<String>,
    pub(super) train: Option<String>,
    pub(super) exchange: Option<String>,
    pub(super) variant: Option<String>,
    pub(super) target: Option<String>,
    pub(super) target_type: Option<String>,
    pub(super) choice: Value,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct RecordedRoute {
    pub(super) train: String,
    pub(super) connections: Option<Vec<Vec<String>>>,
    pub(super) nodes: Option<Vec<String>>,
    pub(super) revenue: Option<i64>,
}

/// An id as text, whether the record has it as text or as a number.
pub(super) fn id_text(id: &Value) -> String {
    id.as_str().map_or_else(|| id.to_string(), String::from)
}

impl Player {
    /// What actions and the result call him.
    pub(super) fn id(&self) -> Value {
        if self.id.is_null() { self.name.clone().into() } else { self.id.clone() }
    }
}

impl Entry {
    /// A field that this type of entry needs.
    pub(super) fn need<'e, T>(&self, field: &'e Option<T>, name: &str) -> Result<&'e T, Refusal> {
        field.as_ref().ok_or_else(|| bad_record(format!("This `{}` has no `{name}`.", self.kind)))
    }
}

impl Record {
    pub fn parse(json: &str) -> Result<Record, Refusal> {
        crate::json::parse(json).map_err(|why| bad_record(format!("This game cannot be read: {why}.")))
    }

    pub(super) fn options(&self) -> &[String] {
        self.settings.as_ref().and_then(|settings| settings.optional_rules.as_deref()).unwrap_or_default()
    }

    /// The seed, or with none the first digits in the game's id. Only its remainder by 2³¹ matters.
    pub(super) fn seed(&self) -> u64 {
        let given = self.settings.as_ref().map(|settings| &settings.seed).filter(|seed| !seed.is_null() && *seed != "");
        let text = id_text(given.unwrap_or(&self.id));
        let digits = text.chars().skip_while(|c| !c.is_ascii_digit()).map_while(|c| c.to_digit(10));
        digits.fold(0, |seed, digit| (seed * 10 + u64::from(digit)) % (1 << 31))
    }

    /// The entries that are left when undos and redos have been resolved, in order.
    pub fn live_entries(&self) -> Result<Vec<&Entry>, (u64, Refusal)> {
        let (mut live, mut messages, mut undone) = (Vec::new(), Vec::new(), Vec::new());
        let mut last_id = 0;
        for entry in &self.actions {
            let refuse = |why: &str| (entry.id, bad_record(why));
            if entry.id <= std::mem::replace(&mut last_id, entry.id) {
                return Err(refuse("Each action needs an `id` that is higher than the one before."));
            }
            match entry.kind.as_str() {
                "undo" => {
                    let kept = match entry.action_id {
                        Some(id) => live.partition_point(|entry: &&Entry| entry.id <= id),
                        None => live.len().checked_sub(1).ok_or_else(|| refuse("There is nothing to undo."))?,
                    };
                    undone.push(live.split_off(kept));
                }
                "redo" => live.extend(undone.pop().ok_or_else(|| refuse("There is nothing to redo."))?),
                "message" => messages.push(entry),
                _ => {
                    live.push(entry);
                    undone.clear();
                }
            }
        }
        live.extend(messages);
        live.sort_by_key(|entry| entry.id);
        Ok(live)
    }
}
