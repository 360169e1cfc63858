//! Playing a record, entry by entry.

use std::collections::BTreeMap;

use railspec_engine::formula::{Money, Scope};
use railspec_engine::model::{Table, Tile, Title};
use railspec_engine::*;
use serde_json::Value;

use super::certificates::{Certificates, Named};
use super::record::{Entry, Record, id_text};
use super::trains::{Numbered, Trains};
use super::translate::Meaning;
use super::{bad_record, details};

/// The option that holds the site's readings of a title.
pub const SITE: &str = "site";

/// No game has this many silent steps in a row, unless its title keeps it from ending.
const MAX_SILENT_STEPS: usize = 100_000;

/// A game that is being played from a record.
pub struct Replay {
    pub(super) game: Game,
    /// The record's id of each player.
    pub(super) players: Vec<Value>,
    pub(super) certificates: Certificates,
    pub(super) trains: Trains,
    /// The record's name for the tile on each hex that has one.
    pub(super) tile_copies: Vec<(HexId, String)>,
    /// How many copies of each tile there are without options.
    pub(super) boxed_tiles: Table<TileId, i64>,
    /// The privates that the set-up has taken out of the game.
    pub(super) left_out: Vec<PrivateId>,
    /// The privates whose powers have been declared for the next tile.
    pub(super) declared: Vec<PrivateId>,
    /// The train to which a carriage has been coupled for the next run.
    pub(super) coupled: Option<Numbered>,
    /// What each route of the last entry earned, if it was a run.
    pub(super) revenues: Option<Vec<Money>>,
    /// Whether any run so far has earned other than its entry says.
    pub(super) revenue_differs: bool,
    warnings: Vec<(u64, String)>,
}

/// Why a record cannot be played to its end.
#[derive(Debug)]
pub struct Stumble {
    /// The id of the entry, unless the fault is in the record as a whole.
    pub action: Option<u64>,
    pub refusal: Refusal,
}

impl From<Refusal> for Stumble {
    fn from(refusal: Refusal) -> Stumble {
        Stumble { action: None, refusal }
    }
}

impl Replay {
    /// Plays a whole record, showing `after_each` the start and then each entry. A result or an ending that the record
    /// states must come out the same.
    pub fn run(
        title: &Title,
        record: &Record,
        mut after_each: impl FnMut(&Replay, Option<&Entry>),
    ) -> Result<Replay, Stumble> {
        let entries = record.live_entries().map_err(|(id, refusal)| Stumble { action: Some(id), refusal })?;
        let mut replay = Replay::new(title, record)?;
        after_each(&replay, None);
        for entry in entries {
            replay.play(entry).map_err(|refusal| Stumble { action: Some(entry.id), refusal })?;
            after_each(&replay, Some(entry));
        }
        replay.check_outcome(record)?;
        Ok(replay)
    }

    /// Sets up a record's game, with the site's readings of its title.
    pub fn new(title: &Title, record: &Record) -> Result<Replay, Refusal> {
        let count = record.players.len() as i64;
        let mut options: Vec<_> = title.options.find(SITE).into_iter().collect();
        for name in record.options() {
            let option = title
                .options
                .find(name)
                .ok_or_else(|| bad_record(format!("{} has no option `{name}`.", title.name)))?;
            // The site ignores an option that is for another number of players.
            let only_for = &title.options[option].only_for;
            options.extend(Some(option).filter(|_| only_for.is_empty() || only_for.contains(&count)));
        }
        let players: Vec<_> = record.players.iter().map(|player| player.id()).collect();
        if (0..players.len()).any(|place| players[place].is_null() || players[..place].contains(&players[place])) {
            return Err(bad_record("Each player needs an `id` or a `name` of his own."));
        }
        let names = record.players.iter().map(|player| player.name.clone().unwrap_or_else(|| id_text(&player.id())));
        let game = Game::paused(title, Setup { options, seed: record.seed()?, ..Setup::new(names) })?;
        let (certificates, trains) = (Certificates::new(game.rules()), Trains::new(game.view()));
        let boxed = |tile: &Tile| if tile.in_play { tile.count.get(game.view(), &Scope::EMPTY) } else { 0 };
        let mut replay = Replay {
            boxed_tiles: title.tiles.map(boxed),
            left_out: title.privates.iter().map(|(id, _)| id).filter(|&id| game.view().private_closed(id)).collect(),
            game,
            players,
            certificates,
            trains,
            tile_copies: Vec::new(),
            declared: Vec::new(),
            coupled: None,
            revenues: None,
            revenue_differs: false,
            warnings: Vec::new(),
        };
        replay.follow(0, None, &[]);
        replay.pass_silent_steps();
        Ok(replay)
    }

    /// Plays one entry, the automatic actions that it carries, and all that follows silently.
    pub fn play(&mut self, entry: &Entry) -> Result<(), Refusal> {
        self.revenues = None;
        self.play_as_part_of(entry, entry.id)
    }

    fn play_as_part_of(&mut self, entry: &Entry, id: u64) -> Result<(), Refusal> {
        if entry.kind != "message" && self.game.view().round() == Round::Over {
            return Err(Rule::GameOver.into());
        } else if !(entry.kind == "message"
            || entry.kind == "log"
            || entry.kind.starts_with("program_")
            || self.couple_carriage(entry))
        {
            self.with_declared_powers(entry, |replay| replay.make_move(entry, id))?;
            self.pass_silent_steps();
        }
        entry.auto_actions.iter().flatten().try_for_each(|automatic| self.play_as_part_of(automatic, id))
    }

    fn make_move(&mut self, entry: &Entry, id: u64) -> Result<(), Refusal> {
        entry.refuse_foreign_fields()?;
        let Meaning { mut candidates, certificates, trains } = self.translate(entry)?;
        if candidates.is_empty() {
            let message =
                format!("Nothing in this title lets `{}` make a `{}` like this.", id_text(&entry.entity), entry.kind);
            return Err(Refusal::new(Rule::ActionUnavailable.word(), message));
        }
        let legal =
            candidates.iter().position(|action| candidates.len() == 1 || self.game.view().check(action).is_ok());
        let (action, known) = (candidates.swap_remove(legal.unwrap_or(0)), self.game.log().len());
        if let Err(refusal) = details::check_move(self.game.view(), entry, &action, certificates.as_ref()) {
            // A move that is illegal anyway is refused for that.
            return self.game.view().check(&action).and(Err(refusal));
        }
        let doubt = self.doubt_numbers(entry, &action.play);
        let (kind, laid_on) =
            (action.play.kind(), if let Move::Lay { hex, .. } = action.play { Some(hex) } else { None });
        self.game.step(action)?;
        let events = &self.game.log()[known..];
        let verdict = match &certificates {
            Some(named) if kind == MoveKind::Use => {
                details::check_dealing(self.game.view(), events, entry, named).map(|()| None)
            }
            _ if kind == MoveKind::Use && entry.kind == "buy_train" => {
                details::check_train_price(events, entry).map(|()| None)
            }
            _ if entry.kind == "run_routes" => details::compare_revenues(self.game.rules(), events, entry),
            _ => Ok(None),
        };
        let wrong_revenue = verdict.inspect_err(|_| _ = self.game.undo())?;
        self.revenue_differs |= wrong_revenue.is_some();
        self.warnings.extend(doubt.into_iter().chain(wrong_revenue).map(|warning| (id, warning)));
        if kind == MoveKind::Run {
            self.coupled = None;
            self.revenues.get_or_insert(details::revenues(self.game.rules(), &self.game.log()[known..]));
        } else if let (Some(hex), Some(copy)) = (laid_on, &entry.tile) {
            self.declared.clear();
            self.tile_copies.retain(|&(built, _)| built != hex);
            self.tile_copies.push((hex, copy.clone()));
        }
        self.follow(known, certificates, &trains);
        Ok(())
    }

    /// Follows the numbered pieces through the events from `known` on.
    fn follow(&mut self, known: usize, certificates: Option<Named>, trains: &[Numbered]) {
        let events = &self.game.log()[known..];
        self.certificates.follow(self.game.view(), events, certificates);
        self.trains.follow(events, trains);
        for event in events {
            let (Event::TileRemoved { hex, .. } | Event::TileLaid { hex, .. }) = *event else { continue };
            let tile = self.game.view().tile(hex).map(|(tile, _)| tile);
            let is_of_tile =
                |copy: &str| copy.rsplit_once('-').and_then(|it| self.game.rules().tiles.find(it.0)) == tile;
            if !self.tile_copies.iter().any(|(built, copy)| *built == hex && is_of_tile(copy)) {
                let copy = tile.and_then(|tile| self.free_copy(tile));
                self.tile_copies.retain(|&(built, _)| built != hex);
                self.tile_copies.extend(copy.map(|copy| (hex, copy)));
            }
        }
    }

    fn pass_silent_steps(&mut self) {
        for _ in 0..MAX_SILENT_STEPS {
            let (view, known) = (self.game.view(), self.game.log().len());
            let Some(actor) = view.acting() else { return };
            if view.is_asked() {
                return;
            }
            // A company that has a route cannot pass its run, but may run nothing.
            let mut ways = [Move::Pass, Move::Run { routes: Vec::new() }].into_iter();
            if !ways.any(|play| self.game.step(play.by(actor)).is_ok()) {
                return;
            }
            self.follow(known, None, &[]);
        }
    }

    /// The private whose power is half used, which is then the one that the record waits for.
    pub(super) fn private_to_move(&self) -> Option<PrivateId> {
        let action = match self.game.view().decision() {
            Decision::FollowUp(action) => action,
            _ => *self.game.view().actions_asked_for().first()?,
        };
        self.game.rules().actions[action].private
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Each entry whose recorded revenue differs, or that numbers a piece wrongly, by its id.
    pub fn warnings(&self) -> &[(u64, String)] {
        &self.warnings
    }

    /// Each player's score by his id in the record, once the game is over.
    pub fn result(&self) -> Option<BTreeMap<String, Money>> {
        Some(self.players.iter().map(id_text).zip(self.game.result()?).collect())
    }

    pub fn end_reason(&self) -> Option<&str> {
        self.game.end_reason()
    }
}
