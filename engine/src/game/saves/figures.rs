//! The figures of a game: what its moves have brought about, such as cash, holdings, prices and tiles.
//!
//! A save carries them as evidence of how its title played it. What the title merely states, such as the price of a
//! train that nobody has bought, is no figure. A key is `WHAT`, `player/0/WHAT` or `KIND/ID/WHAT`. Keys and values are
//! part of the format of saves: a figure can be added only together with a new version of it.

use std::collections::BTreeMap;

use serde_json::Value as Json;

use crate::core::PlayerId;
use crate::formula::{Scalar, Thing, Type, Value};
use crate::game::{GameOf, Mechanics};
use crate::ids::*;
use crate::model::{Edition, Id, Kind};

/// The figures that have changed, by their keys.
pub(super) type Changes = BTreeMap<String, Json>;

/// How the last part of a key begins if it is about one of the title's own `state`s.
const STATE: &str = "state:";

/// Whose a figure is.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Of {
    Game,
    Player(PlayerId),
    Row(Kind, usize),
}

impl Of {
    pub(crate) fn row<I: Id>(id: I) -> Of {
        Of::Row(I::KIND, id.index())
    }
}

#[derive(Clone, Copy, Debug)]
enum What {
    BuiltIn(&'static str),
    State(VariableId),
}

/// The figures of one position, in the order in which a difference is best reported.
#[derive(Clone, Debug, Default)]
pub struct Figures(Vec<(Of, What, Json)>);

impl Figures {
    /// 0, `false`, an empty text and `None` all mean that there is nothing. So a company or a hex that the game has not
    /// touched has no figures, and a title can gain or lose one.
    pub(crate) fn note(&mut self, of: Of, what: &'static str, value: impl Into<Json>) {
        let value = value.into();
        let is_nothing = value == 0 || value == false || value == "";
        self.0.push((of, What::BuiltIn(what), if is_nothing { Json::Null } else { value }));
    }

    /// Notes a list whose order means nothing.
    pub(crate) fn note_all<S: Into<String>>(&mut self, of: Of, what: &'static str, members: impl Iterator<Item = S>) {
        let mut members: Vec<String> = members.map(Into::into).collect();
        members.sort_unstable();
        self.note(of, what, members.join(", "));
    }

    /// Notes what the title remembers, given a state's variables.
    pub(crate) fn note_states(&mut self, rules: &Edition, values: &[Value]) {
        for state in rules.state_snapshots(values) {
            let variable = &rules.variables[state.id];
            let owner = variable.owner.var().zip(state.owner);
            let owner = owner.map_or(Of::Game, |(var, owner)| of_value(var.ty(), owner.value()));
            let value = match state.value {
                None => "none".into(),
                Some(Thing::Number(number)) => number.into(),
                Some(Thing::Flag(flag)) => flag.into(),
                Some(thing) => path(rules, of_value(variable.sort.ty(), thing.value())).into(),
            };
            self.0.push((owner, What::State(state.id), value));
        }
    }
}

/// The player or row that a formula's value stands for.
fn of_value(ty: Type, value: Value) -> Of {
    let row = || ty.row(value).map(|(kind, index)| Of::Row(kind, index));
    PlayerId::from_value(value).map(Of::Player).or_else(row).unwrap_or(Of::Game)
}

fn path(rules: &Edition, of: Of) -> String {
    match of {
        Of::Game => String::new(),
        Of::Player(player) => format!("player/{}", player.0),
        Of::Row(kind, index) => format!("{}/{}", kind.word(), rules.entries(kind).nth(index).map_or("", |it| it.id)),
    }
}

fn key(rules: &Edition, of: Of, what: What) -> String {
    let joint = if matches!(of, Of::Game) { "" } else { "/" };
    match what {
        What::BuiltIn(what) => format!("{}{joint}{what}", path(rules, of)),
        What::State(variable) => format!("{}{joint}{STATE}{}", path(rules, of), rules.variables[variable].id),
    }
}

/// Follows one game from position to position.
#[derive(Clone, Debug, Default)]
pub(super) struct Tracker(Figures);

impl Tracker {
    /// The figures that have changed since the last call, with their keys.
    pub(super) fn changes<R: Mechanics>(&mut self, game: &GameOf<R>) -> Vec<(String, Json)> {
        let mut now = Figures(Vec::with_capacity(self.0.0.len()));
        game.rules().note_figures(game.state(), &mut now);
        let before = std::mem::replace(&mut self.0, now);
        let old_value = |place: usize| before.0.get(place).map_or(&Json::Null, |(_, _, value)| value);
        let changed = self.0.0.iter().enumerate().filter(|(place, (_, _, value))| value != old_value(*place));
        changed.map(|(_, (of, what, value))| (key(game.rules(), *of, *what), value.clone())).collect()
    }
}

/// Holds a game that is being replayed to the figures of its save.
pub(super) struct Comparison<'a> {
    evidence: &'a [Changes],
    /// How many entries of the evidence have been added to `saved`.
    read: usize,
    saved: BTreeMap<&'a str, &'a Json>,
    tracker: Tracker,
    found: BTreeMap<String, Json>,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(evidence: &'a [Changes]) -> Self {
        Comparison { evidence, read: 0, saved: BTreeMap::new(), tracker: Tracker::default(), found: BTreeMap::new() }
    }

    /// The first figure, in words, in which the game is not as it was after so many saved actions.
    pub(super) fn difference<R: Mechanics>(&mut self, game: &GameOf<R>, actions: usize) -> Option<String> {
        let saved_changes = self.evidence.get(self.read..=actions)?.iter().flatten();
        self.read = actions + 1;
        self.saved.extend(saved_changes.clone().map(|(key, value)| (key.as_str(), value)));
        let found_changes = self.tracker.changes(game);
        self.found.extend(found_changes.iter().cloned());
        let mut touched = found_changes.iter().map(|(key, _)| key).chain(saved_changes.map(|(key, _)| key));
        touched.find_map(|key| {
            let (saved, found) = (self.saved.get(key.as_str()).copied(), self.found.get(key));
            // A `state` that the title has gained or lost is no difference, as long as the other figures hold.
            let is_new_or_gone = key.contains(STATE) && (saved.is_none() || found.is_none());
            let (saved, found) = (saved.unwrap_or(&Json::Null), found.unwrap_or(&Json::Null));
            let differs = saved != found && !is_new_or_gone;
            differs.then(|| match is_secret(game, key) {
                true => "something that is hidden from the players is not as it was".into(),
                false => format!("{} is {}, and was {}", key_in_words(game, key), in_words(found), in_words(saved)),
            })
        })
    }
}

/// Every player is told of a difference, so it must not give away what some of them may not see.
fn is_secret<R: Mechanics>(game: &GameOf<R>, key: &str) -> bool {
    let (rules, what) = (game.rules(), key.rsplit_once('/').map_or(key, |(_, what)| what));
    match what.strip_prefix(STATE) {
        Some(state) => rules.variables.find(state).is_some_and(|id| rules.variables[id].is_secret()),
        None => matches!(what, "hand" | "bid") || what == "bidding" && rules.may_reveal(game.state(), game.state()),
    }
}

/// `the cash of Ann`
fn key_in_words<R: Mechanics>(game: &GameOf<R>, key: &str) -> String {
    let (owner, what) = key.rsplit_once('/').unwrap_or(("", key));
    let what = what.strip_prefix(STATE).map_or_else(|| what.replace('_', " "), |state| format!("state `{state}`"));
    match owner.split_once('/') {
        Some(("player", place)) if let Ok(place) = place.parse() => {
            format!("the {what} of {}", game.player_name(PlayerId(place)))
        }
        Some((_, id)) => format!("the {what} of {id}"),
        None => format!("the {what}"),
    }
}

fn in_words(value: &Json) -> String {
    match value {
        Json::Null => "nothing".into(),
        Json::Bool(flag) => if *flag { "yes" } else { "no" }.into(),
        Json::String(text) => format!("`{text}`"),
        other => other.to_string(),
    }
}
