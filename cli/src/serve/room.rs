//! One game that is being served. Whatever changes it is saved before it is answered.

use std::sync::Arc;
use std::time::{Duration, Instant};

use railspec_compiler::internal::{Notated, Notation, Preview};
use railspec_engine::frontend::bad_call;
use railspec_engine::{ActionOf, GameOf, LoadFailure, OnChange, PlayerId, Refusal, Scribe};
use railspec_formats::hosted::{Asker, Hosted};
use railspec_formats::json;
use serde::Deserialize;
use serde_json::Value;

use super::orders::{Conflict, Pace, not_saved};
use super::rulebook::Rulebook;
use super::store::Store;

/// How long a bot waits, so that people can follow.
const BOTS_WAIT: Duration = Duration::from_millis(450);

pub(super) struct Room<R: Hosted> {
    id: String,
    /// The game, and the rules that it goes by. There is none if today's rules do not play its file as it was saved.
    game: Option<(GameOf<R>, Arc<Rulebook>)>,
    /// The latest rules that it has been held to.
    compared_with: Option<Arc<Rulebook>>,
    pub(super) conflict: Option<Conflict>,
    scribe: Scribe<R>,
    pub(super) bots: Vec<PlayerId>,
    pub(super) pace: Pace,
    /// Why a bot could not move.
    pub(super) trouble: Option<String>,
    /// How often its log has been changed other than by growing.
    pub(super) rewrites: u64,
    moved_at: Instant,
    rules_sheet: Option<String>,
    /// The last picture that a guest asked for, by his call. After a move, all of them ask for the same.
    picture: Option<(String, String)>,
}

/// A saved game as data, and the seats of its bots.
pub(super) fn parse_save(text: &str) -> Result<(Value, Vec<PlayerId>), Refusal> {
    let unreadable = |why| Refusal::new("bad_save", format!("This is not a saved game: {why}."));
    let save: Value = json::parse(text.trim_start_matches('\u{feff}')).map_err(unreadable)?;
    let bots = Vec::deserialize(&save["bots"]).unwrap_or_default();
    Ok((save, bots))
}

fn no_game() -> Refusal {
    Refusal::new("no_game", "The rules have changed, and the game waits for the host to choose how it goes on.")
}

impl<R: Hosted + Notated> Room<R> {
    /// It is read from its file when it is first held to some rules.
    pub(super) fn new(id: &str) -> Self {
        Room {
            id: id.into(),
            game: None,
            compared_with: None,
            conflict: None,
            scribe: Scribe::default(),
            bots: Vec::new(),
            pace: Pace::default(),
            trouble: None,
            rewrites: 0,
            moved_at: Instant::now(),
            rules_sheet: None,
            picture: None,
        }
    }

    pub(super) fn game(&self) -> Result<&GameOf<R>, Refusal> {
        self.game.as_ref().map(|(game, _)| game).ok_or_else(no_game)
    }

    /// Goes on under the latest rules if they play the game as it was played. Otherwise it notes the conflict.
    pub(super) fn hold_to(&mut self, rulebook: &Arc<Rulebook>, store: &Store) {
        if self.compared_with.replace(rulebook.clone()).is_some_and(|old| Arc::ptr_eq(&old, rulebook)) {
            return;
        }
        let (save, bots) = match self.save(store).and_then(|text| parse_save(&text)) {
            Ok(parsed) => parsed,
            Err(refusal) => {
                self.conflict = Some(Conflict { message: refusal.message, moves_kept: None, moves: 0 });
                // The file may be mended by the next time.
                self.compared_with = None;
                return;
            }
        };
        self.bots = bots;
        match R::load(rulebook.title(), save.clone(), OnChange::Refuse) {
            Ok(game) => self.take_up(game, rulebook),
            Err(failure) => self.conflict = Some(conflict::<R>(rulebook, save, failure)),
        }
    }

    fn take_up(&mut self, game: GameOf<R>, rulebook: &Arc<Rulebook>) {
        self.bots = seats_among(&game, std::mem::take(&mut self.bots)).unwrap_or_default();
        (self.game, self.conflict, self.rules_sheet) = (Some((game, rulebook.clone())), None, None);
        (self.rewrites, self.picture) = (self.rewrites + 1, None);
    }

    /// Goes on under the latest rules, as far as they allow the moves. The game as it was is kept as another.
    pub(super) fn accept_changes(&mut self, rulebook: &Arc<Rulebook>, store: &Store) -> Result<(), Refusal> {
        let text = self.save(store)?;
        let game = as_far_as_legal::<R>(rulebook, parse_save(&text)?.0)?;
        store.add(Some(&format!("{}-old-rules", self.id)), &text).map_err(not_saved)?;
        store.replace(&self.id, &R::write_save(&mut self.scribe, &game, &self.bots)).map_err(not_saved)?;
        self.take_up(game, rulebook);
        Ok(())
    }

    pub(super) fn keep_old_rules(&mut self) -> Result<(), Refusal> {
        self.game()?;
        self.conflict = None;
        Ok(())
    }

    pub(super) fn save(&mut self, store: &Store) -> Result<String, Refusal> {
        match &self.game {
            Some((game, _)) => Ok(R::write_save(&mut self.scribe, game, &self.bots)),
            None => store.read(&self.id).map_err(|why| Refusal::new("bad_save", why)),
        }
    }

    /// The answer to a call, and whether the game has changed. `is_up_to_date` says whether the caller has seen it.
    pub(super) fn call(
        &mut self,
        asker: Asker,
        call: &str,
        is_up_to_date: bool,
        store: &Store,
    ) -> Result<(String, bool), Refusal> {
        #[derive(Deserialize)]
        struct Named {
            call: String,
        }

        let name = serde_json::from_str::<Named>(call).map_err(bad_call)?.call;
        let (game, _) = self.game.as_mut().ok_or_else(no_game)?;
        if name == "draw" && asker != Asker::Host {
            let known = self.picture.take().filter(|(asked, _)| asked == call);
            let picture = known.unwrap_or_else(|| (call.into(), R::reply_to(Asker::Onlooker, game, call)));
            return Ok((self.picture.insert(picture).1.clone(), false));
        } else if !R::may_change(game, call) {
            return Ok((R::reply_to(asker, game, call), false));
        } else if !is_up_to_date {
            return Err(moved_on());
        }
        let mut next = game.clone();
        let reply = R::reply_to(asker, &mut next, call);
        let is_made = reply.starts_with(r#"{"ok""#);
        if is_made {
            self.go_on_with(next, store)?;
        }
        Ok((reply, is_made))
    }

    fn go_on_with(&mut self, next: GameOf<R>, store: &Store) -> Result<(), Refusal> {
        let (game, rulebook) = self.game.as_mut().ok_or_else(no_game)?;
        store.replace(&self.id, &R::write_save(&mut self.scribe, &next, &self.bots)).map_err(not_saved)?;
        self.rewrites += u64::from(next.history().len() < game.history().len());
        (*game, self.moved_at, self.trouble, self.picture) = (next, Instant::now(), None, None);
        // What an open conflict says is out of date.
        if self.conflict.is_some() {
            self.compared_with = Some(rulebook.clone());
        }
        Ok(())
    }

    pub(super) fn undo(&mut self, asker: Asker, store: &Store) -> Result<(), Refusal> {
        let mut game = self.game()?.clone();
        match asker {
            Asker::Onlooker => return Err(Refusal::new("wrong_seat", "An onlooker makes no moves.")),
            Asker::Player(player) => game.undo_as(player)?,
            Asker::Host if self.bots.len() == game.setup().players.len() => {
                game.undo();
                self.pace = Pace::Paused;
            }
            // A bot would only make its move again.
            Asker::Host => while game.undo().is_some() && self.is_bots_turn(&game) {},
        }
        self.go_on_with(game, store)
    }

    pub(super) fn seat_bots(&mut self, bots: Vec<PlayerId>, pace: Pace, store: &Store) -> Result<(), Refusal> {
        let game = self.game()?.clone();
        let before = std::mem::replace(&mut self.bots, seats_among(&game, bots)?);
        self.pace = pace;
        self.go_on_with(game, store).inspect_err(|_| self.bots = before)
    }

    fn is_bots_turn(&self, game: &GameOf<R>) -> bool {
        game.acting().is_some_and(|actor| self.bots.contains(&game.decider(actor)))
    }

    /// A copy of the game to think about, if a bot is due to move.
    pub(super) fn for_a_bot(&self) -> Option<GameOf<R>> {
        let is_due = match self.pace {
            Pace::Paused => false,
            Pace::Watch => self.moved_at.elapsed() >= BOTS_WAIT,
            Pace::Hurry => true,
        };
        let game = self.game.as_ref().filter(|_| is_due && self.conflict.is_none());
        game.map(|(game, _)| game).filter(|game| self.is_bots_turn(game)).cloned()
    }

    /// A bot that cannot move stops them all.
    pub(super) fn play_for_bot(&mut self, mut game: GameOf<R>, action: Option<ActionOf<R::Move>>, store: &Store) {
        let action = action.ok_or_else(|| Refusal::new("stuck", "One of them finds no move."));
        let made = action.and_then(|action| game.apply(action).map(drop));
        if let Err(refusal) = made.and_then(|()| self.go_on_with(game, store)) {
            (self.pace, self.trouble) = (Pace::Paused, Some(format!("The bots have stopped. {}", refusal.message)));
        }
    }

    pub(super) fn rules_sheet(&mut self) -> Result<String, Refusal> {
        let (game, rulebook) = self.game.as_ref().ok_or_else(no_game)?;
        Ok(self
            .rules_sheet
            .get_or_insert_with(|| Preview::rules_sheet(&rulebook.checked, game.rules().variant()))
            .clone())
    }

    pub(super) fn example(&self, name: &str, at: Option<usize>) -> Result<String, Refusal> {
        let (game, rulebook) = self.game.as_ref().ok_or_else(no_game)?;
        let game = game.at_move(at.unwrap_or(game.decisions())).ok_or_else(|| bad_call("there is no such move"))?;
        let written = Notation::new(&rulebook.source).example(&rulebook.checked, &game, name);
        written.map_err(|why| Refusal::new("no_example", format!("This game cannot be written as an example: {why}.")))
    }
}

pub(super) fn moved_on() -> Refusal {
    Refusal::new("moved_on", "The game had moved on, so nothing was done. It now shows as it stands.")
}

/// Some of a game's seats, each once.
pub(super) fn seats_among<R: Hosted>(game: &GameOf<R>, mut seats: Vec<PlayerId>) -> Result<Vec<PlayerId>, Refusal> {
    seats.sort_unstable();
    seats.dedup();
    let all_exist = seats.iter().all(|seat| seat.index() < game.setup().players.len());
    if all_exist { Ok(seats) } else { Err(bad_call("a bot has a seat that the game lacks")) }
}

fn conflict<R: Hosted>(rulebook: &Rulebook, save: Value, failure: LoadFailure) -> Conflict {
    let actions = save["actions"].as_array().map_or(&[][..], Vec::as_slice);
    let moves_in = |actions: &[Value]| actions.iter().filter(|played| played["automatic"] != true).count();
    let place = failure.action.and_then(|number| actions.get(..number)).map(moves_in);
    // The engine's own message counts actions and names a flag, where the page counts moves and has buttons.
    let message = match (failure.difference, place) {
        (Some(figure), Some(number)) => format!("After move {number}, {figure}."),
        (Some(figure), None) => format!("At the set-up, {figure}."),
        (None, Some(number)) => format!("Move {number} is refused. {}", failure.refusal.message),
        (None, None) => failure.refusal.message,
    };
    let moves = moves_in(actions);
    Conflict { message, moves, moves_kept: as_far_as_legal::<R>(rulebook, save).ok().map(|game| game.decisions()) }
}

/// A saved game under other rules, up to its first move that they refuse.
fn as_far_as_legal<R: Hosted>(rulebook: &Rulebook, mut save: Value) -> Result<GameOf<R>, Refusal> {
    loop {
        let LoadFailure { action, refusal, .. } = match R::load(rulebook.title(), save.clone(), OnChange::Accept) {
            Ok(mut game) => return game.pass_while_forced().map(|()| game),
            Err(failure) => failure,
        };
        let Some((number, actions)) = action.zip(save.get_mut("actions").and_then(Value::as_array_mut)) else {
            return Err(refusal);
        };
        if actions.is_empty() {
            return Err(refusal);
        }
        actions.truncate(number.min(actions.len()) - 1);
        save["proposal"] = Value::Null;
    }
}
