//! A game with its history: the front door for frontends.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::family::Failure;
use crate::formula::Money;
use crate::ids::*;
use crate::model::Title;
use crate::{ActionOf, Actor, Mechanics, OfferOf, PlayerId, Refusal, Rule, limits};

/// How a game begins. It will not gain fields.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Setup", deny_unknown_fields)]
pub struct SetupOf<G> {
    /// The players' names, in the order of their seats.
    pub players: Vec<String>,
    /// The optional rules.
    #[serde(default)]
    pub options: Vec<OptionId>,
    /// All chance comes from this.
    #[serde(default)]
    pub seed: u64,
    /// A position to begin from, in place of the usual start.
    #[serde(default = "Vec::<G>::new")]
    pub position: Vec<G>,
}

impl<G> Default for SetupOf<G> {
    fn default() -> Self {
        SetupOf { players: Vec::new(), options: Vec::new(), seed: 0, position: Vec::new() }
    }
}

impl<G> SetupOf<G> {
    /// These players, with no options and seed 0.
    pub fn new(players: impl IntoIterator<Item = impl Into<String>>) -> Self {
        SetupOf { players: players.into_iter().map(Into::into).collect(), ..Self::default() }
    }
}

/// A saved game: its set-up and its actions, by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Save", deny_unknown_fields)]
#[non_exhaustive]
pub struct SaveOf<G, M> {
    /// The version of this format.
    pub format: u32,
    /// The name of the title.
    pub title: String,
    /// The title's fingerprint when the game was saved. The game still loads under another if its actions hold.
    pub fingerprint: String,
    pub setup: SetupOf<G>,
    pub actions: Vec<PlayedOf<M>>,
}

impl<G, M> SaveOf<G, M> {
    /// The format that this version writes.
    pub const FORMAT: u32 = 1;

    pub(crate) fn can_read(format: u64) -> Result<(), Refusal> {
        let by = if format > 0 { ", by a later version of railspec" } else { ", which does not exist" };
        let refusal = || Refusal::new("bad_save", format!("This game was saved in format {format}{by}."));
        if (1..=Self::FORMAT.into()).contains(&format) { Ok(()) } else { Err(refusal()) }
    }
}

/// An action in a game's history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Played", deny_unknown_fields)]
pub struct PlayedOf<M> {
    pub action: ActionOf<M>,
    /// Whether it is a pass that the engine made because there was nothing to decide.
    pub automatic: bool,
}

/// Why a saved game does not load, with the number of the action at fault if there is one.
#[doc(hidden)]
pub struct LoadFailure {
    pub action: Option<usize>,
    pub refusal: Refusal,
}

impl From<Refusal> for LoadFailure {
    fn from(refusal: Refusal) -> Self {
        LoadFailure { action: None, refusal }
    }
}

impl LoadFailure {
    pub(crate) fn into_refusal(self) -> Refusal {
        let Some(number) = self.action else { return self.refusal };
        Refusal { message: format!("Action {number} is refused. {}", self.refusal.message), ..self.refusal }
    }
}

/// What to make of the passes that the engine made in a saved game.
#[derive(Clone, Copy, PartialEq)]
enum Passes {
    /// They are made as they were.
    AsSaved,
    /// The same, and each must still be forced.
    StillForced,
    /// They are left out, and the engine passes wherever it would now.
    Afresh,
}

/// A game from its set-up to now.
#[derive(Clone, Debug)]
pub struct GameOf<R: Mechanics> {
    rules: Arc<R>,
    setup: SetupOf<R::Given>,
    state: R::State,
    history: Vec<PlayedOf<R::Move>>,
    log: Vec<R::Event>,
}

impl<R: Mechanics> GameOf<R> {
    /// Sets up a game, and plays on to its first decision.
    pub fn new(title: &Title, setup: SetupOf<R::Given>) -> Result<Self, Refusal> {
        let mut game = Self::paused(title, setup)?;
        game.pass_while_forced()?;
        Ok(game)
    }

    /// Sets up a game, and stops at its first step. This is for a driver that uses [`Self::step`].
    pub fn paused(title: &Title, setup: SetupOf<R::Given>) -> Result<Self, Refusal> {
        let rules = Arc::new(R::new(title, setup.players.len(), &setup.options)?);
        let mut log = Vec::new();
        let state = rules.start(setup.seed, &setup.position, &mut log)?;
        Ok(GameOf { rules, setup, state, history: Vec::new(), log })
    }

    /// Replays a saved game. A refusal names the first action that does not hold, counted from 1.
    ///
    /// If the title has changed since, steps with nothing to decide may have come or gone. Only the decisions must hold.
    pub fn load(title: &Title, save: SaveOf<R::Given, R::Move>) -> Result<Self, Refusal> {
        Self::try_load(title, save).map_err(LoadFailure::into_refusal)
    }

    pub(crate) fn try_load(title: &Title, save: SaveOf<R::Given, R::Move>) -> Result<Self, LoadFailure> {
        SaveOf::<R::Given, R::Move>::can_read(save.format.into())?;
        let (start, changed) = (Self::paused(title, save.setup)?, save.fingerprint != title.fingerprint);
        let ways = [Passes::StillForced, Passes::Afresh, Passes::AsSaved];
        let mut furthest = (0, Refusal::new("bad_save", ""));
        for &passes in if changed { &ways[..] } else { &ways[2..] } {
            let mut game = start.clone();
            match game.follow(&save.actions, passes) {
                Err(failure) if failure.0 >= furthest.0 => furthest = failure,
                Err(_) => {}
                Ok(()) if !changed => return Ok(game),
                Ok(()) => return Ok(game.pass_while_forced().map(|()| game)?),
            }
        }
        let (number, mut refusal) = furthest;
        refusal.message += if changed { " The title has changed since." } else { "" };
        Err(LoadFailure { action: Some(number), refusal })
    }

    /// Plays saved actions, or gives the number of the first that fails.
    fn follow(&mut self, actions: &[PlayedOf<R::Move>], passes: Passes) -> Result<(), (usize, Refusal)> {
        for (played, number) in actions.iter().zip(1..) {
            match passes {
                Passes::Afresh if played.automatic => continue,
                Passes::Afresh => self.pass_while_forced().map_err(|refusal| (number, refusal))?,
                Passes::StillForced
                    if played.automatic && self.rules.forced_pass(&self.state).as_ref() != Some(&played.action) =>
                {
                    // Another way will say more.
                    return Err((0, Rule::CannotPass.into()));
                }
                Passes::StillForced | Passes::AsSaved => {}
            }
            self.record(played.clone()).map_err(|refusal| (number, refusal))?;
        }
        Ok(())
    }

    pub fn save(&self) -> SaveOf<R::Given, R::Move> {
        let (title, fingerprint) = (self.rules.name.clone(), self.rules.fingerprint.clone());
        SaveOf {
            format: SaveOf::<R::Given, R::Move>::FORMAT,
            title,
            fingerprint,
            setup: self.setup.clone(),
            actions: self.history.clone(),
        }
    }

    /// Every legal action.
    pub fn legal_actions(&self) -> Vec<OfferOf<R::Move>> {
        self.rules.legal_actions(&self.state)
    }

    /// Whether an action is legal, and if not, why.
    pub fn check(&self, action: &ActionOf<R::Move>) -> Result<(), Refusal> {
        self.rules.check(&self.state, action)
    }

    /// Who is to move.
    pub fn acting(&self) -> Option<Actor> {
        self.rules.acting(&self.state)
    }

    /// Makes a move, then passes for whoever has nothing to decide. Gives what happened.
    pub fn apply(&mut self, action: ActionOf<R::Move>) -> Result<&[R::Event], Refusal> {
        let known = self.log.len();
        self.step(action)?;
        self.pass_while_forced().inspect_err(|_| drop(self.undo()))?;
        Ok(&self.log[known..])
    }

    /// Makes a move, and stops at the next step even if there is nothing to decide there.
    pub fn step(&mut self, action: ActionOf<R::Move>) -> Result<&[R::Event], Refusal> {
        let known = self.log.len();
        self.record(PlayedOf { action, automatic: false })?;
        Ok(&self.log[known..])
    }

    /// Takes back the last move with the passes that followed it, and gives it back.
    pub fn undo(&mut self) -> Option<ActionOf<R::Move>> {
        let last = self.history.iter().rposition(|played| !played.automatic)?;
        let undone = self.history.drain(last..).next()?;
        self.replay();
        Some(undone.action)
    }

    /// The position as the players see it, for showing or sending.
    pub fn snapshot(&self) -> R::Snapshot {
        self.rules.snapshot(&self.state, &self.setup.players)
    }

    /// The position, for a search to copy and play on. It holds the chance that is to come, which players must not see.
    pub fn state(&self) -> &R::State {
        &self.state
    }

    pub fn rules(&self) -> &Arc<R> {
        &self.rules
    }

    pub fn setup(&self) -> &SetupOf<R::Given> {
        &self.setup
    }

    pub fn player_name(&self, player: PlayerId) -> &str {
        self.setup.players.get(player.index()).map_or("nobody", String::as_str)
    }

    /// Every action so far, the engine's own passes included.
    pub fn history(&self) -> &[PlayedOf<R::Move>] {
        &self.history
    }

    /// Everything that has happened, secrets included.
    pub fn log(&self) -> &[R::Event] {
        &self.log
    }

    /// Each player's score in the order of the set-up, once the game is over.
    pub fn result(&self) -> Option<Vec<Money>> {
        self.rules.result(&self.state)
    }

    /// Each player's place in the same order, from 1, once the game is over. Those who stay tied share a place.
    pub fn places(&self) -> Option<Vec<usize>> {
        self.rules.places(&self.state)
    }

    /// The id of the ending that the game came to. It is `manually_ended` if the players agreed to stop, and
    /// `last_round` in a family that has no other.
    pub fn end_reason(&self) -> Option<&str> {
        self.rules.end_reason(&self.state)
    }

    /// Passes for whoever has nothing to decide. A driver that uses [`Self::step`] hands over to [`Self::apply`] so.
    /// It is refused, and changes nothing, if nobody would ever have anything to decide again.
    pub fn pass_while_forced(&mut self) -> Result<(), Refusal> {
        let known = self.history.len();
        for _ in 0..limits::WORK {
            let Some(action) = self.rules.forced_pass(&self.state) else { return Ok(()) };
            // A pass that the title's own rules break on is left to its player, who is then told why.
            if self.record(PlayedOf { action, automatic: true }).is_err() {
                return Ok(());
            }
        }
        self.history.truncate(known);
        self.replay();
        Err(Refusal::new(Rule::EndlessRules.word(), "Nobody has anything to decide, and the game does not end."))
    }

    fn record(&mut self, played: PlayedOf<R::Move>) -> Result<(), Refusal> {
        match self.rules.play(&mut self.state, &played.action, &mut self.log) {
            Ok(()) => {
                self.history.push(played);
                Ok(())
            }
            Err(Failure::Illegal(refusal)) => Err(refusal),
            // This is so rare that no copy of the state is kept for it.
            Err(Failure::Spoilt(refusal)) => {
                self.replay();
                Err(refusal)
            }
        }
    }

    /// Works out the state again from the history, all of which has been accepted before.
    fn replay(&mut self) {
        self.log.clear();
        if let Ok(state) = self.rules.start(self.setup.seed, &self.setup.position, &mut self.log) {
            self.state = state;
        }
        let mut history = self.history.iter();
        let held = history.all(|it| self.rules.play(&mut self.state, &it.action, &mut self.log).is_ok());
        debug_assert!(held, "the rules gave two answers to one move");
    }
}
