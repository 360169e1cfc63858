//! A game with its history: the front door for frontends.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::formula::Money;
use crate::ids::*;
use crate::model::Title;
use crate::play::{Failure, Play};
use crate::{Action, BestRun, Event, Given, Holder, Offer, Refusal, Round, Rules, Snapshot, State, View, limits};

/// How a game begins.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// The players' names, in the order of their seats.
    pub players: Vec<String>,
    /// The optional rules.
    #[serde(default)]
    pub options: Vec<OptionId>,
    /// All chance comes from this.
    #[serde(default)]
    pub seed: u64,
    /// A position to begin from, in place of the auction.
    #[serde(default)]
    pub position: Vec<Given>,
}

impl Setup {
    /// These players, with no options and seed 0.
    pub fn new(players: impl IntoIterator<Item = impl Into<String>>) -> Setup {
        Setup { players: players.into_iter().map(Into::into).collect(), ..Setup::default() }
    }
}

/// A saved game: its set-up and its actions, by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// The version of this format.
    pub format: u32,
    /// The name of the title.
    pub title: String,
    /// The title's fingerprint when the game was saved. The game still loads under another if its actions hold.
    pub fingerprint: String,
    pub setup: Setup,
    pub actions: Vec<Played>,
}

impl Save {
    /// The format that this version writes.
    pub const FORMAT: u32 = 1;
}

/// An action in a game's history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Played {
    pub action: Action,
    /// Whether it is a pass that the engine made because there was nothing to decide.
    pub automatic: bool,
}

/// A game from its set-up to now.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Arc<Rules>,
    setup: Setup,
    state: State,
    history: Vec<Played>,
    log: Vec<Event>,
}

impl Game {
    /// Sets up a game, and plays on to its first decision.
    pub fn new(title: &Title, setup: Setup) -> Result<Game, Refusal> {
        let mut game = Game::paused(title, setup)?;
        game.pass_while_forced();
        Ok(game)
    }

    /// Sets up a game, and stops at its first step. This is for a driver that uses [`Game::step`].
    pub fn paused(title: &Title, setup: Setup) -> Result<Game, Refusal> {
        let rules = Arc::new(Rules::new(title, setup.players.len(), &setup.options)?);
        let mut log = Vec::new();
        let state = rules.start(setup.seed, &setup.position, &mut log)?;
        Ok(Game { rules, setup, state, history: Vec::new(), log })
    }

    /// Replays a saved game. A refusal names the first action that does not hold, counted from 1.
    pub fn load(title: &Title, save: Save) -> Result<Game, Refusal> {
        if save.format > Save::FORMAT {
            let message = format!("This game was saved in format {}, by a later version of railspec.", save.format);
            return Err(Refusal::new("bad_save", message));
        }
        let mut game = Game::paused(title, save.setup)?;
        for (played, number) in save.actions.into_iter().zip(1..) {
            game.record(played).map_err(|refusal| {
                let changed = if save.fingerprint == title.fingerprint { "" } else { " The title has changed since." };
                Refusal { message: format!("Action {number} is refused. {}{changed}", refusal.message), ..refusal }
            })?;
        }
        Ok(game)
    }

    pub fn save(&self) -> Save {
        let (title, fingerprint) = (self.rules.name.clone(), self.rules.fingerprint.clone());
        Save { format: Save::FORMAT, title, fingerprint, setup: self.setup.clone(), actions: self.history.clone() }
    }

    /// Every legal action.
    pub fn legal_actions(&self) -> Vec<Offer> {
        self.view().legal_actions()
    }

    /// The legal run that earns a company most. It need not be the company's turn.
    pub fn best_routes(&self, company: CompanyId) -> BestRun {
        self.view().best_routes(company)
    }

    /// Makes a move, then passes for whoever has nothing to decide. Gives what happened.
    pub fn apply(&mut self, action: Action) -> Result<&[Event], Refusal> {
        let known = self.log.len();
        self.step(action)?;
        self.pass_while_forced();
        Ok(&self.log[known..])
    }

    /// Makes a move, and stops at the next step even if there is nothing to decide there.
    pub fn step(&mut self, action: Action) -> Result<&[Event], Refusal> {
        let known = self.log.len();
        self.record(Played { action, automatic: false })?;
        Ok(&self.log[known..])
    }

    /// Takes back the last move with the passes that followed it, and gives it back.
    pub fn undo(&mut self) -> Option<Action> {
        let last = self.history.iter().rposition(|played| !played.automatic)?;
        let undone = self.history.drain(last..).next()?;
        self.replay();
        Some(undone.action)
    }

    /// The position, for asking about.
    pub fn view(&self) -> View<'_> {
        self.rules.view(&self.state)
    }

    /// The position, for showing or sending.
    pub fn snapshot(&self) -> Snapshot {
        self.view().snapshot(&self.setup.players)
    }

    /// The position, for a search to copy and play on with [`Rules::apply`].
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn rules(&self) -> &Arc<Rules> {
        &self.rules
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// What a holder is called: a player's name, a company's id, or `bank`, `ipo` or `pool`.
    pub fn name_of(&self, holder: Holder) -> &str {
        match holder {
            Holder::Bank => "bank",
            Holder::Ipo => "ipo",
            Holder::Pool => "pool",
            Holder::Player(player) => self.setup.players.get(player.index()).map_or("nobody", String::as_str),
            Holder::Company(company) => &self.rules.companies[company].id,
        }
    }

    /// Everything that has happened.
    pub fn log(&self) -> &[Event] {
        &self.log
    }

    /// Each player's score in the order of the set-up, once the game is over.
    pub fn result(&self) -> Option<Vec<Money>> {
        let view = self.view();
        (view.round() == Round::Over).then(|| self.rules.player_ids().map(|player| view.worth(player)).collect())
    }

    fn pass_while_forced(&mut self) {
        for _ in 0..limits::WORK {
            let Some(action) = self.view().forced_pass() else { return };
            if self.record(Played { action, automatic: true }).is_err() {
                return;
            }
        }
    }

    fn record(&mut self, played: Played) -> Result<(), Refusal> {
        match Play::new(&self.rules, &mut self.state, &mut self.log).apply(&played.action) {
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
        let held = history.all(|it| Play::new(&self.rules, &mut self.state, &mut self.log).apply(&it.action).is_ok());
        debug_assert!(held, "the rules gave two answers to one move");
    }
}
