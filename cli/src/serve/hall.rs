//! All the games of one server, and who may do what with them.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::sleep;
use std::time::Duration;

use railspec_compiler::internal::Notated;
use railspec_engine::frontend::About;
use railspec_engine::frontend::bad_call;
use railspec_engine::{GameOf, OnChange, PlayerId, Refusal, Scribe, SetupOf};
use railspec_formats::hosted::{Asker, Hosted};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::http::{Ask, Backend, Versions};
use super::keys::{Keys, Pass, new_key};
use super::orders::{Order, not_saved, reply};
use super::room::{Room, moved_on, parse_save, seats_among};
use super::rulebook::Rulebook;
use super::store::Store;

/// How often the games are looked at for a bot that is due to move.
const BOTS_LOOK_EVERY: Duration = Duration::from_millis(50);
const LONGEST_NAME: usize = 60;

pub(super) struct Hall<R: Hosted> {
    store: Store,
    keys: Mutex<Keys>,
    /// The latest version of the title that had no errors, and the errors of its files now.
    rules: Mutex<(Arc<Rulebook>, Option<String>)>,
    /// The games that somebody has asked about.
    rooms: Mutex<BTreeMap<String, Arc<Open<R>>>>,
    /// What a host who has chosen no game waits on.
    lobby: watch::Sender<u64>,
    /// It sets this run's versions apart from those of an earlier one.
    run: String,
}

struct Open<R: Hosted> {
    room: Mutex<Room<R>>,
    /// Counts the changes that a page should show.
    changes: watch::Sender<u64>,
}

/// A panic in one request leaves nothing half done, since a game is changed on a copy.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn announce(changes: &watch::Sender<u64>) {
    changes.send_modify(|count| *count += 1);
}

impl<R: Hosted + Notated> Hall<R> {
    pub(super) fn new(rulebook: Rulebook, store: Store) -> io::Result<Self> {
        Ok(Hall {
            keys: Keys::open(&store)?.into(),
            store,
            rules: (rulebook.into(), None).into(),
            rooms: Mutex::default(),
            lobby: watch::Sender::new(0),
            run: new_key()?[..8].into(),
        })
    }

    pub(super) fn host_key(&self) -> String {
        locked(&self.keys).host().into()
    }

    /// Takes note of a new version of the title, or of its errors. Each game is held to it when it is next asked about.
    pub(super) fn take_up(&self, news: Result<Rulebook, String>) {
        match news {
            Ok(rulebook) => *locked(&self.rules) = (rulebook.into(), None),
            Err(errors) => locked(&self.rules).1 = Some(errors),
        }
        locked(&self.rooms).values().map(|open| &open.changes).chain([&self.lobby]).for_each(announce);
    }

    /// Makes the moves of all the bots, and never returns. A game is not locked while its bot thinks.
    pub(super) fn run_bots(&self) {
        loop {
            let (rooms, mut has_moved): (Vec<_>, _) = (locked(&self.rooms).values().cloned().collect(), false);
            for open in rooms {
                let due = Some(self.enter(&open)).and_then(|room| Some((room.for_a_bot()?, *open.changes.borrow())));
                let Some((game, seen)) = due else { continue };
                // A fault in one game must not stop the bots of the others.
                let action = catch_unwind(AssertUnwindSafe(|| game.suggest(0))).ok().flatten();
                let mut room = self.enter(&open);
                if *open.changes.borrow() == seen {
                    room.play_for_bot(game, action, &self.store);
                    announce(&open.changes);
                }
                has_moved = true;
            }
            if !has_moved {
                sleep(BOTS_LOOK_EVERY);
            }
        }
    }

    fn rulebook(&self) -> Arc<Rulebook> {
        locked(&self.rules).0.clone()
    }

    /// An id names a game only if the folder lists it, so no other path can be reached by one.
    fn open(&self, id: &str) -> Result<Arc<Open<R>>, Refusal> {
        let mut rooms = locked(&self.rooms);
        if !rooms.contains_key(id) && self.store.games().iter().any(|(listed, _)| listed == id) {
            rooms.insert(id.into(), Open { room: Room::new(id).into(), changes: watch::Sender::new(0) }.into());
        }
        rooms.get(id).cloned().ok_or_else(|| Refusal::new("no_such_game", "That game is no longer in the folder."))
    }

    fn enter<'o>(&self, open: &'o Open<R>) -> MutexGuard<'o, Room<R>> {
        let mut room = locked(&open.room);
        room.hold_to(&self.rulebook(), &self.store);
        room
    }

    fn versions_of(&self, changes: &watch::Sender<u64>) -> Versions {
        Versions { run: self.run.clone(), changes: changes.subscribe() }
    }

    fn lobby_standing(&self) -> Value {
        let (version, keys) = (self.versions_of(&self.lobby).now(), locked(&self.keys));
        let listed = |(id, changed): (String, u64)| json!({ "players": keys.links(&id).map(|links| &links.players), "id": id, "changed": changed });
        let (rulebook, errors) = locked(&self.rules).clone();
        let lobby = json!({
            "about": rulebook.title().with_names(|| json!(About::new(rulebook.title()))),
            "examples": rulebook.checked.example_names().collect::<Vec<_>>(),
            "games": self.store.games().into_iter().map(listed).collect::<Vec<_>>(),
        });
        json!({ "version": version, "title": rulebook.title().name, "errors": errors, "lobby": lobby })
    }

    /// All that a page shows besides the game itself. Only the host is told of files.
    fn standing(&self, asker: Asker, id: &str, open: &Open<R>, room: &Room<R>) -> Result<Value, Refusal> {
        let seat = match asker {
            Asker::Host => json!("all"),
            Asker::Player(player) => json!(player),
            Asker::Onlooker => json!("none"),
        };
        let history = format!("{}-{}", self.run, room.rewrites);
        let game =
            room.game().ok().map(|_| json!({ "seat": seat, "history": history, "bots": room.bots, "pace": room.pace }));
        let (rulebook, errors) = locked(&self.rules).clone();
        let version = self.versions_of(&open.changes).now();
        let mut standing = json!({ "version": version, "title": rulebook.title().name, "game": game });
        if asker == Asker::Host {
            let mut keys = locked(&self.keys);
            // A save that has been put into the folder gets its links now.
            let players = room.game().ok().map(|game| &game.setup().players);
            if let Some(players) = players.filter(|&it| keys.links(id).is_none_or(|links| links.players != *it)) {
                keys.renew(&self.store, id, players).map_err(not_saved)?;
            }
            standing["errors"] = json!(errors);
            standing["host"] = json!({
                "file": self.store.path_of(id).display().to_string(),
                "links": keys.links(id),
                "conflict": room.conflict,
                "trouble": room.trouble,
            });
        }
        Ok(standing)
    }

    /// Begins a game as an order says, and gives its id.
    fn begin(&self, order: Order) -> Result<Value, Refusal> {
        let rulebook = self.rulebook();
        let (game, bots) = match order {
            Order::Start { setup, bots } => (GameOf::new(rulebook.title(), read_setup::<R>(&rulebook, setup)?)?, bots),
            Order::StartExample { name, after } => {
                (rulebook.checked.example_game::<R>(&name, after).map_err(bad_call)?, Vec::new())
            }
            // It is taken as it is. If the title now plays it otherwise, the host chooses what becomes of it.
            Order::Load { save } => {
                return match R::load(rulebook.title(), parse_save(&save)?.0, OnChange::Accept) {
                    Err(failure) if failure.action.is_none() => Err(failure.refusal),
                    Ok(game) => self.add(&save, &game.setup().players),
                    Err(_) => self.add(&save, &[]),
                };
            }
            _ => return Err(bad_call("that order is about one game")),
        };
        let bots: Vec<PlayerId> = seats_among(&game, bots)?;
        self.add(&R::write_save(&mut Scribe::default(), &game, &bots), &game.setup().players)
    }

    fn add(&self, save: &str, players: &[String]) -> Result<Value, Refusal> {
        let id = self.store.add(None, save).map_err(not_saved)?;
        // A game whose file has been deleted may have had this id.
        locked(&self.keys).renew(&self.store, &id, players).map_err(not_saved)?;
        locked(&self.rooms).remove(&id);
        announce(&self.lobby);
        Ok(id.into())
    }

    fn answer_about(&self, id: &str, asker: Asker, ask: Ask, seen: Option<&str>) -> Result<String, Refusal> {
        let open = self.open(id)?;
        let mut room = self.enter(&open);
        let is_up_to_date = seen.is_none_or(|seen| seen == self.versions_of(&open.changes).now());
        let order = match ask {
            Ask::Standing => return Ok(reply(self.standing(asker, id, &open, &room))),
            Ask::Call(call) => {
                let (answer, has_changed) = room.call(asker, &call, is_up_to_date, &self.store)?;
                if has_changed {
                    announce(&open.changes);
                }
                return Ok(answer);
            }
            Ask::Order(order) => read_order(asker, &order)?,
        };
        match order {
            Order::Start { .. } | Order::StartExample { .. } | Order::Load { .. } => {
                return Ok(reply(self.begin(order)));
            }
            Order::Rules {} => return Ok(reply(room.rules_sheet().map(Value::from))),
            Order::Save {} => return Ok(reply(room.save(&self.store).map(Value::from))),
            Order::Example { name, at } => return Ok(reply(room.example(&name, at).map(Value::from))),
            Order::Undo {} | Order::Follow { .. } if !is_up_to_date => return Err(moved_on()),
            Order::Undo {} => room.undo(asker, &self.store)?,
            Order::Bots { bots, pace } => room.seat_bots(bots, pace, &self.store)?,
            Order::Follow { accept: true } => room.accept_changes(&self.rulebook(), &self.store)?,
            Order::Follow { accept: false } => room.keep_old_rules()?,
            Order::NewLinks {} => {
                locked(&self.keys).renew(&self.store, id, &room.game()?.setup().players).map_err(not_saved)?;
            }
        }
        announce(&open.changes);
        Ok(reply(Ok(Value::Null)))
    }
}

impl<R: Hosted + Notated> Backend for Hall<R> {
    fn admit(&self, token: &str) -> Option<Pass> {
        locked(&self.keys).pass(token)
    }

    fn versions(&self, pass: &Pass) -> Option<Versions> {
        match &pass.game {
            Some(id) => self.open(id).ok().map(|open| self.versions_of(&open.changes)),
            None => Some(self.versions_of(&self.lobby)),
        }
    }

    fn answer(&self, pass: &Pass, ask: Ask, seen: Option<&str>) -> String {
        let answer = match (&pass.game, ask) {
            (Some(id), ask) => self.answer_about(id, pass.asker, ask, seen),
            (None, Ask::Standing) => Ok(reply(Ok(self.lobby_standing()))),
            (None, Ask::Order(order)) => Ok(reply(read_order(pass.asker, &order).and_then(|order| self.begin(order)))),
            (None, Ask::Call(_)) => Err(Refusal::new("no_game", "This link names no game.")),
        };
        answer.unwrap_or_else(|refusal| reply(Err(refusal)))
    }
}

fn read_order(asker: Asker, text: &str) -> Result<Order, Refusal> {
    let order: Order = railspec_formats::json::parse(text).map_err(bad_call)?;
    let is_allowed = asker == Asker::Host || order.is_for_guests();
    if is_allowed { Ok(order) } else { Err(Refusal::new("host_only", "Only the host of the game can do that.")) }
}

fn read_setup<R: Hosted>(rulebook: &Rulebook, mut setup: Value) -> Result<SetupOf<R::Given>, Refusal> {
    if let Some(fields) = setup.as_object_mut().filter(|fields| !fields.contains_key("seed")) {
        // JSON holds 53 bits exactly.
        let seed = getrandom::u64().map_err(|error| bad_call(format_args!("no seed can be drawn: {error}")))? >> 11;
        fields.insert("seed".into(), seed.into());
    }
    let setup: SetupOf<R::Given> = rulebook.title().with_names(|| SetupOf::deserialize(&setup)).map_err(bad_call)?;
    let names: BTreeSet<_> = setup.players.iter().map(|name| name.trim().to_lowercase()).collect();
    let fault = if names.iter().any(|name| name.is_empty() || name.chars().count() > LONGEST_NAME) {
        format!("A player's name has from 1 to {LONGEST_NAME} characters.")
    } else if names.len() < setup.players.len() {
        "Two players have one name.".into()
    } else {
        return Ok(setup);
    };
    Err(Refusal::new("bad_call", fault))
}
