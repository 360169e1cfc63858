//! The JSON of a record, and its undos and redos.

use std::collections::BTreeMap;

use railspec_engine::Refusal;
use serde::Deserialize;
use serde_json::Value;

use super::bad_record;

/// What `recorded_as` has after `buy_train` for a train that is exchanged for itself, and so turned over.
pub(super) const TURNED: &str = "turned";

/// A game as 18xx.games stores it. Its bookkeeping, and keys that the site does not know, are ignored.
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
    pub(super) status: Option<String>,
    pub(super) game_end_reason: Option<String>,
    pub(super) manually_ended: Option<bool>,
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
    #[serde(deserialize_with = "whole_number")]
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
    pub(super) slot: Option<i64>,
    pub(super) cost: Option<i64>,
    pub(super) tokener: Option<String>,
    pub(super) token_type: Option<String>,
    pub(super) extra_revenue: Option<i64>,
    pub(super) subsidy: Option<i64>,
    pub(super) minor: Option<String>,
    pub(super) swap: Option<String>,
    pub(super) description: Option<String>,
    pub(super) amount: Option<i64>,
    pub(super) combo_entities: Option<Vec<String>>,
    borrow_from: Stated,
    discounter: Stated,
    extra_due: Stated,
    hexes: Stated,
    minors: Stated,
    option: Stated,
    purchase_for: Stated,
    shell: Stated,
    slots: Stated,
    total_price: Stated,
    warranties: Stated,
}

/// A price that the site has worked out from a half is written as `49.0`.
fn whole_number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<i64>, D::Error> {
    let Some(number) = Option::<serde_json::Number>::deserialize(deserializer)? else { return Ok(None) };
    let with_point = number.as_f64().filter(|&it| it == f64::from(it as i32)).map(|it| it as i64);
    let whole = number.as_i64().or(with_point);
    whole.map(Some).ok_or_else(|| serde::de::Error::custom(format!("the price {number} is not a whole number")))
}

/// Whether a field that no move of ours can express says anything.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(from = "Value")]
struct Stated(bool);

impl From<Value> for Stated {
    fn from(value: Value) -> Stated {
        Stated(!(value.is_null() || value == false || value.as_array().is_some_and(Vec::is_empty)))
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct RecordedRoute {
    pub(super) train: String,
    pub(super) connections: Option<Vec<Vec<String>>>,
    pub(super) nodes: Option<Vec<String>>,
    pub(super) hexes: Option<Vec<String>>,
    pub(super) revenue: Option<i64>,
    pub(super) subsidy: Option<i64>,
    abilities: Stated,
    halts: Stated,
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

    pub(super) fn has_own_token_type(&self) -> bool {
        self.token_type.as_ref().is_some_and(|kind| kind != "normal")
    }

    /// The entry as a `recorded_as` names it.
    pub(super) fn type_and_choice(&self) -> String {
        let token_type = self.token_type.as_deref().filter(|_| self.has_own_token_type());
        let turned = (self.train.is_some() && self.exchange == self.train).then_some(TURNED);
        let detail = self.choice.as_str().or(token_type).or(self.description.as_deref()).or(turned);
        detail.map_or(self.kind.clone(), |detail| format!("{} {detail}", self.kind))
    }

    /// The price of one share, if the entry states it. Old records have `false` for none.
    pub(super) fn price_per_share(&self) -> Result<Option<i64>, Refusal> {
        match &self.share_price {
            Value::Null | Value::Bool(false) => Ok(None),
            price => price.as_i64().map(Some).ok_or_else(|| bad_record("The `share_price` must be a whole number.")),
        }
    }

    /// Refuses a field that the site acts on in this type of entry, and that no move of ours can express.
    pub(super) fn refuse_foreign_fields(&self) -> Result<(), Refusal> {
        let in_routes =
            |field: fn(&RecordedRoute) -> Stated| Stated(self.routes.iter().flatten().any(|route| field(route).0));
        let fields: &[(&str, Stated)] = match self.kind.as_str() {
            "assign" => &[("city", Stated(self.city.is_some()))],
            "bankrupt" => &[("option", self.option)],
            "bid" if self.company.is_some() => {
                &[("corporation", Stated(self.corporation.is_some())), ("minor", Stated(self.minor.is_some()))]
            }
            "buy_shares" => &[
                ("purchase_for", self.purchase_for),
                ("borrow_from", self.borrow_from),
                ("total_price", self.total_price),
                ("discounter", self.discounter),
            ],
            "buy_train" => &[
                ("shell", self.shell),
                ("slots", self.slots),
                ("extra_due", self.extra_due),
                ("warranties", self.warranties),
            ],
            "destination_connection" => &[("minors", self.minors), ("hexes", self.hexes)],
            "dividend" => &[("amount", Stated(self.amount.is_some()))],
            "par" => &[
                ("slot", Stated(self.slot.is_some())),
                ("purchase_for", self.purchase_for),
                ("borrow_from", self.borrow_from),
            ],
            "run_routes" => &[("halts", in_routes(|it| it.halts)), ("abilities", in_routes(|it| it.abilities))],

            _ => &[],
        };
        match fields.iter().find(|(_, stated)| stated.0) {
            Some((name, _)) => Err(bad_record(format!("This `{}` has `{name}`, which cannot be played.", self.kind))),
            None => Ok(()),
        }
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
    pub(super) fn seed(&self) -> Result<u64, Refusal> {
        const MODULUS: i128 = 1 << 31;
        let given = self.settings.as_ref().map(|settings| &settings.seed).filter(|seed| !seed.is_null() && *seed != "");
        let seed = match given {
            Some(seed) => id_text(seed)
                .parse::<i128>()
                .map_err(|_| bad_record("The `seed` must be a whole number of at most 64 bits."))?,
            None => {
                let id = id_text(&self.id);
                let digits = id.chars().skip_while(|c| !c.is_ascii_digit()).map_while(|c| c.to_digit(10));
                digits.fold(0, |seed, digit| (seed * 10 + i128::from(digit)) % MODULUS)
            }
        };
        Ok(seed.rem_euclid(MODULUS) as u64)
    }

    /// The entries that are left when undos and redos have been resolved, in order.
    pub fn live_entries(&self) -> Result<Vec<&Entry>, (u64, Refusal)> {
        let (mut live, mut messages, mut undone) = (Vec::new(), Vec::new(), Vec::new());
        let mut last_id = 0;
        for (place, entry) in self.actions.iter().enumerate() {
            let is_earlier = |id| self.actions[..place].binary_search_by_key(&id, |earlier| earlier.id).is_ok();
            let refuse = |why: &str| (entry.id, bad_record(why));
            if entry.id <= std::mem::replace(&mut last_id, entry.id) {
                return Err(refuse("Each action needs an `id` that is higher than the one before."));
            }
            match entry.kind.as_str() {
                "undo" => {
                    let kept = match entry.action_id {
                        Some(id) if id != 0 && !is_earlier(id) => {
                            return Err(refuse("The `action_id` is that of no earlier action."));
                        }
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
