//! Plays two titles side by side, and compares what their players would see. It knows nothing of `diff`.
//!
//! Everything goes by name. A rotation or the number of a stop goes by the track that it comes to on the map.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use railspec_engine::model::{Layout, Title};
use railspec_engine::playtest::{Bot, Playtest, Style};
use railspec_engine::{ActionOf, Family, GameOf, Rules, SetupOf, boom};
use serde_json::{Value, json};

/// How many set-ups are compared as they start, and for how many decisions the first that can start is played.
const SETUPS: usize = 12;
const DECISIONS: usize = 120;

/// The lists of a snapshot whose order is a fact of the game. Others follow the order of a table.
const IN_ORDER: [&str; 5] = ["market_order", "seats", "order", "shown", "hand"];

/// The first thing that players of one title would see and those of the other would not.
pub fn first_disagreement(first: &Title, second: &Title, seed: u64) -> Option<String> {
    let (mut rng, mut decisions) = (Rng::with_seed(seed), DECISIONS);
    for _ in 0..SETUPS {
        let count: usize = rng.choice(first.players.rows())?.id.parse().unwrap();
        let players: Vec<_> = (1..=count).map(|seat| format!("P{seat}")).collect();
        let options: Vec<_> = first.options.in_play().map(|(_, option)| &option.id).filter(|_| rng.bool()).collect();
        let setup = json!({ "players": players, "options": options, "seed": seed });
        let outcome = match first.settings.family {
            Family::Eighteen => play::<Rules>([first, second], &setup, seed, decisions),
            Family::Boom => play::<boom::Rules>([first, second], &setup, seed, decisions),
        };
        match outcome {
            Ok(true) => decisions = 0,
            Ok(false) => {}
            Err(disagreement) => return Some(format!("{disagreement}, in {setup}")),
        }
    }
    None
}

fn agree<T: PartialEq + std::fmt::Debug>(what: &str, [first, second]: [T; 2]) -> Result<T, String> {
    if first == second { Ok(first) } else { Err(format!("{what} {first:?} against {second:?}")) }
}

/// A bot makes its decisions in the first game, and each is made in the second too. False if neither can start.
fn play<R: Playtest>(titles: [&Title; 2], setup: &Value, seed: u64, decisions: usize) -> Result<bool, String> {
    let start = |title: &Title| {
        let setup: SetupOf<R::Given> = title.with_names(|| serde_json::from_value(setup.clone())).ok()?;
        GameOf::<R>::new(title, setup).ok()
    };
    let games = titles.map(start);
    agree("can start:", games.each_ref().map(Option::is_some))?;
    let [Some(mut first), Some(mut second)] = games else { return Ok(false) };
    let mut bot = Bot::new(if seed.is_multiple_of(2) { Style::Random } else { Style::Sensible }, seed);
    let mut earlier = BTreeMap::new();
    for decision in 0.. {
        let views = [Seen::of(&first), Seen::of(&second)];
        agree("position", views.each_ref().map(Seen::position))?;
        agree("offers", views.each_ref().map(Seen::offers))?;
        agree("result", [first.result(), second.result()])?;
        // Everybody's last move of each kind is tried again, which shows the rule that refuses it.
        for action in earlier.values() {
            let code = |game: &GameOf<R>| game.check(&read(game, action)).err().map(|refusal| refusal.code);
            agree("refusal", [code(&first), code(&second)])?;
        }
        let Some(action) = bot.decide(&first).filter(|_| decision < decisions) else { break };
        let written = first.rules().with_names(|| json!(action));
        let twin = read(&second, &views[0].translated(&written, &views[1]));
        if written["play"]["hex"].is_null() && written["play"]["routes"].is_null() {
            earlier.insert(format!("{} {}", written["by"], written["play"]["type"]), written);
        }
        agree("move made:", [first.apply(action).is_ok(), second.apply(twin).is_ok()])?;
    }
    Ok(true)
}

fn read<R: Playtest>(game: &GameOf<R>, action: &Value) -> ActionOf<R::Move> {
    game.rules().with_names(|| serde_json::from_value(action.clone())).unwrap()
}

/// One position of one game.
struct Seen<R> {
    rules: std::sync::Arc<R>,
    snapshot: Value,
    offers: Value,
}

impl<R: Playtest> Seen<R> {
    fn of(game: &GameOf<R>) -> Self {
        let (snapshot, offers) = game.rules().with_names(|| (json!(game.snapshot()), json!(game.legal_actions())));
        Seen { rules: game.rules().clone(), snapshot, offers }
    }

    fn position(&self) -> Value {
        let mut position = self.plain("", &self.snapshot);
        // Of several companies that must discard, any may go first. The offers say who can move.
        position["acting"].take();
        position
    }

    fn offers(&self) -> BTreeSet<String> {
        self.offers.as_array().unwrap().iter().map(|offer| self.plain("", offer).to_string()).collect()
    }

    /// A value with no trace of the way in which the title is written.
    fn plain(&self, key: &str, value: &Value) -> Value {
        match value {
            Value::Array(items) => {
                let mut items: Vec<_> = items.iter().map(|item| self.plain("", item)).collect();
                if !IN_ORDER.contains(&key) && !items.iter().any(Value::is_number) {
                    items.sort_by_cached_key(Value::to_string);
                }
                items.into()
            }
            Value::Object(fields) => {
                let field = |(key, inner): (&String, &Value)| match (key.as_str(), inner.as_u64()) {
                    ("rotation", Some(rotation)) => (key.clone(), sorted(self.tile(&value["tile"], rotation)).into()),
                    ("stop", Some(stop)) => (key.clone(), self.stops(&value["hex"])[stop as usize].clone().into()),
                    _ => (key.clone(), self.plain(key, inner)),
                };
                Value::Object(fields.iter().map(field).collect())
            }
            _ => value.clone(),
        }
    }

    fn tile(&self, tile: &Value, rotation: u64) -> Vec<String> {
        parts(&self.rules.tiles[self.rules.tiles.find(tile.as_str().unwrap()).unwrap()].layout, rotation)
    }

    /// What shows on a hex, its stops first.
    fn stops(&self, hex: &Value) -> Vec<String> {
        match self.snapshot["tiles"].as_array().unwrap().iter().find(|laid| laid["hex"] == *hex) {
            Some(laid) => self.tile(&laid["tile"], laid["rotation"].as_u64().unwrap()),
            None => parts(&self.rules.hexes[self.rules.hexes.find(hex.as_str().unwrap()).unwrap()].layout, 0),
        }
    }

    /// An action as it is written in the other game.
    fn translated(&self, value: &Value, other: &Self) -> Value {
        let field = |(key, inner): (&String, &Value)| {
            let twin = match (key.as_str(), inner.as_u64()) {
                ("rotation", Some(rotation)) => {
                    let (wanted, turned) = (self.tile(&value["tile"], rotation), |it| other.tile(&value["tile"], it));
                    let alike = (0..6).filter(|&it| sorted(turned(it)) == sorted(wanted.clone()));
                    json!(alike.min_by_key(|&it| (turned(it) != wanted, it != rotation)))
                }
                ("stop", Some(stop)) => {
                    let wanted = &self.stops(&value["hex"])[stop as usize];
                    json!(other.stops(&value["hex"]).iter().position(|stop| stop == wanted))
                }
                _ => self.translated(inner, other),
            };
            (key.clone(), twin)
        };
        match value {
            Value::Array(items) => items.iter().map(|item| self.translated(item, other)).collect(),
            Value::Object(fields) => Value::Object(fields.iter().map(field).collect()),
            _ => value.clone(),
        }
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

/// The stops of a layout in their order, and then its plain track. Stops that look alike are told apart by a mark.
fn parts(layout: &Layout, rotation: u64) -> Vec<String> {
    let turned = |sides: &[u8]| sorted(sides.iter().map(|&side| (u64::from(side) + rotation) % 6).collect());
    let mut parts = Vec::new();
    for stop in &layout.stops {
        let mut words = format!("{:?} {} {} to {:?}", stop.kind, stop.value, stop.slots, turned(&stop.sides));
        while parts.contains(&words) {
            words.push('\'');
        }
        parts.push(words);
    }
    parts.extend(sorted(layout.track.iter().map(|&(a, b)| format!("track {:?}", turned(&[a, b]))).collect()));
    parts
}
