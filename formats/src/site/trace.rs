//! The state after each entry, as flat keys and what changed, for comparing with another engine.

use railspec_engine::formula::{Money, Scope, Var};
use std::collections::BTreeMap;

use railspec_engine::{CompanyId, Event, Game, Holder, Move, PlayerId, PrivateId, Round, View};
use serde_json::{Map, Value, json};

use super::record::{Entry, id_text};
use super::replay::Replay;
use super::trains::site_name;

/// Remembers the last state, so that each line can hold only the changes.
#[derive(Default)]
pub struct Trace(BTreeMap<String, Value>);

impl Trace {
    /// The line for an entry that has just been played, or with no entry for the start of the game.
    pub fn line(&mut self, replay: &Replay, entry: Option<&Entry>) -> Value {
        let ids: Vec<_> = replay.players.iter().map(id_text).collect();
        let state = flat_state(&replay.game, &ids, replay.private_to_move(), &replay.left_out);
        let mut line =
            self.changes_to(state, entry.map_or(0, |entry| entry.id), entry.map(|it| it.kind.clone().into()));
        if let Some(revenues) =
            replay.revenues.as_ref().filter(|_| entry.is_some_and(|entry| entry.kind == "run_routes"))
        {
            line["revenues"] = json!(revenues);
        }
        line
    }

    /// The same for the last action of a saved game. Actions and players are numbered from 1.
    pub fn line_of_save(&mut self, game: &Game) -> Value {
        let ids: Vec<_> = (1..=game.setup().players.len()).map(|seat| seat.to_string()).collect();
        let play = game.history().last().map(|played| &played.action.play);
        let kind = play.map(|play| game.rules().with_names(|| json!(play))["type"].take());
        let mut line = self.changes_to(flat_state(game, &ids, None, &[]), game.history().len() as u64, kind);
        if let Some(Move::Run { routes }) = play {
            let revenue = |event: &Event| if let Event::Ran { revenue, .. } = event { Some(*revenue) } else { None };
            let revenues: Vec<_> = game.log().iter().filter_map(revenue).collect();
            line["revenues"] = json!(revenues[revenues.len().saturating_sub(routes.len())..]);
        }
        line
    }

    fn changes_to(&mut self, state: BTreeMap<String, Value>, id: u64, kind: Option<Value>) -> Value {
        let before = std::mem::replace(&mut self.0, state);
        let gone = before.keys().filter(|key| !self.0.contains_key(*key)).map(|key| (key.clone(), Value::Null));
        let changed = self.0.iter().filter(|&(key, value)| before.get(key) != Some(value));
        let changes: Map<_, _> = changed.map(|(key, value)| (key.clone(), value.clone())).chain(gone).collect();
        match kind {
            Some(kind) => json!({ "id": id, "type": kind, "changes": changes }),
            None => json!({ "id": id, "changes": changes }),
        }
    }
}

/// The further keys that a title gives a company: each `define company.traced_KEY`, with its value.
pub(super) fn traced_values(view: View<'_>, company: CompanyId) -> impl Iterator<Item = (&str, Money)> {
    traced(view, "company.traced_", Scope::of(Var::Company, company))
}

fn traced<'v>(view: View<'v>, prefix: &'static str, scope: Scope) -> impl Iterator<Item = (&'v str, Money)> {
    view.rules().defines.in_play().filter_map(move |(_, define)| {
        Some((define.id.strip_prefix(prefix)?, define.value.clone().cast::<Money>().get(view, &scope)))
    })
}

/// `ids` are the players'. The site lets a private move in its owner's place, and has none of those that are `left_out`.
fn flat_state(
    game: &Game,
    ids: &[String],
    private_to_move: Option<PrivateId>,
    left_out: &[PrivateId],
) -> BTreeMap<String, Value> {
    let (view, rules, now) = (game.view(), game.rules(), game.snapshot());
    let player = |player: PlayerId| ids[player.index()].clone();
    let holder = |holder: Holder| match holder {
        Holder::Player(id) => ("player", player(id)),
        other => ("company", game.name_of(other).to_owned()),
    };
    let sorted = |mut names: Vec<&str>| {
        names.sort();
        json!(names)
    };
    let mut state = BTreeMap::new();
    let mut put = |key: String, value: Value| state.insert(key, value);
    let phase = &rules.phases[now.phase];
    put("phase".into(), json!(if phase.recorded_as.is_empty() { &phase.id } else { &phase.recorded_as }));
    put("round".into(), json!(if now.round == Round::Own { &rules.rounds[now.round_id].id } else { now.round.word() }));
    let private_to_move = private_to_move.map(|private| rules.privates[private].id.clone());
    put("acting".into(), json!(private_to_move.or(now.acting.map(|actor| holder(actor.into()).1))));
    put("bank.cash".into(), json!(now.bank));
    for (id, shown) in rules.player_ids().zip(&now.players) {
        put(format!("player.{}.cash", player(id)), json!(shown.cash));
        for (key, value) in traced(view, "player.traced_", Scope::of(Var::Player, id)).filter(|&(_, value)| value != 0)
        {
            put(format!("player.{}.{key}", player(id)), json!(value));
        }
    }
    for (id, own) in rules.holders.in_play().filter(|(_, own)| !own.recorded_as.is_empty()) {
        let shares = rules
            .companies
            .in_play()
            .map(|(company, it)| (format!("shares.{}", it.id), view.percent_held(Holder::Own(id), company).0));
        for (key, value) in shares.chain([("cash".into(), view.cash(Holder::Own(id)))]).filter(|&(_, value)| value != 0)
        {
            put(format!("private.{}.{key}", own.recorded_as), json!(value));
        }
    }
    for private in &now.privates {
        let owner = match private.owner {
            Some(Holder::Bank) => None,
            None if left_out.contains(&private.id) => None,
            _ if private.closed => Some("closed".into()),
            owner => owner.map(holder).map(|(kind, id)| format!("{kind}.{id}")),
        };
        put(format!("private.{}.owner", rules.privates[private.id].id), json!(owner));
    }
    for company in &now.companies {
        let (name, percent) = (&rules.companies[company.id].id, |holder| view.percent_held(holder, company.id).0);
        for id in rules.player_ids().filter(|&id| percent(Holder::Player(id)) != 0) {
            put(format!("player.{}.shares.{name}", player(id)), json!(percent(Holder::Player(id))));
        }
        let stations = sorted(view.stations(company.id).map(|(hex, _)| rules.hexes[hex].id.as_str()).collect());
        if company.cell.is_none() && !company.floated {
            // A minor with no home is only a name for some stations, until somebody runs it.
            if company.minor && rules.companies[company.id].home.is_none() {
                put(format!("company.{name}.stations"), stations);
            }
            continue;
        }
        let mut field = |field: &str, value| put(format!("company.{name}.{field}"), value);
        field("cash", json!(company.cash));
        field("president", json!(company.president.map(player)));
        field("trains", sorted(company.trains.iter().map(|&train| site_name(rules, train)).collect()));
        field("stations", stations);
        for (key, value) in traced_values(view, company.id).filter(|&(_, value)| value != 0) {
            field(key, json!(value));
        }
        if let Some(cell) = company.cell {
            field("price", json!(company.price));
            field("cell", json!([cell.row, cell.column]));
            field("pool", json!(percent(Holder::Pool)));
        }
    }
    for laid in &now.tiles {
        put(
            format!("hex.{}", rules.hexes[laid.hex].id),
            json!(format!("{}/{}", rules.tiles[laid.tile].id, laid.rotation)),
        );
    }
    state.retain(|_, value| !value.is_null());
    state
}
