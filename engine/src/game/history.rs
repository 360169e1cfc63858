//! A game with its history: the front door for frontends.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::core::{PlayerId, Refusal, limits};
use crate::formula::Money;
use crate::game::deals::Talks;
use crate::game::{ActionOf, Failure, Mechanics, OfferOf};
use crate::ids::*;
use crate::model::Title;
use crate::vocabulary::{Actor, Rule};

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

/// An action in a game's history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Played", deny_unknown_fields)]
pub struct PlayedOf<M> {
    pub action: ActionOf<M>,
    /// Whether it is a pass that the engine made because there was nothing to decide.
    pub automatic: bool,
}

/// A game from its set-up to now.
#[derive(Clone, Debug)]
pub struct GameOf<R: Mechanics> {
    rules: Arc<R>,
    setup: SetupOf<R::Given>,
    state: R::State,
    history: Vec<PlayedOf<R::Move>>,
    log: Vec<R::Event>,
    /// How long the log was before each action of the history.
    log_lengths: Vec<usize>,
    pub(crate) talks: Talks<R::Move>,
    /// How many actions at the start of the history come from a save of format 1, and keep its rules.
    pub(crate) format_1_actions: usize,
    /// Something that the players should be told, until the next move.
    pub(crate) notice: Option<String>,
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
        Self::under(rules, setup)
    }

    fn under(rules: Arc<R>, setup: SetupOf<R::Given>) -> Result<Self, Refusal> {
        let mut log = Vec::new();
        let state = rules.start(setup.seed, &setup.position, &mut log)?;
        let (history, talks) = (Vec::new(), Talks::default());
        Ok(GameOf {
            rules,
            setup,
            state,
            history,
            log,
            log_lengths: Vec::new(),
            talks,
            format_1_actions: 0,
            notice: None,
        })
    }

    /// Every legal action. While a deal is proposed, these are the answers to it.
    pub fn legal_actions(&self) -> Vec<OfferOf<R::Move>> {
        self.answers_on_offer().unwrap_or_else(|| self.without_declined(self.rules.legal_actions(&self.state)))
    }

    /// Whether an action is legal, and if not, why.
    pub fn check(&self, action: &ActionOf<R::Move>) -> Result<(), Refusal> {
        self.check_talks(action)?;
        if Self::is_answer(action) { Ok(()) } else { self.rules.check(&self.state, action) }
    }

    /// Who is to move, or to answer a proposal.
    pub fn acting(&self) -> Option<Actor> {
        self.asked_to_agree().map(Actor::Player).or_else(|| self.rules.acting(&self.state))
    }

    /// The player who decides for an actor: himself, or a company's president.
    pub fn decider(&self, actor: Actor) -> PlayerId {
        self.rules.decider(&self.state, actor)
    }

    /// Makes a move, then passes for whoever has nothing to decide. Gives what happened.
    ///
    /// A deal with another player is only proposed, and is made when he [accepts](Self::accept). The move that ends the
    /// game by agreement is made at once; [`Self::apply_as`] asks the others first.
    pub fn apply(&mut self, action: ActionOf<R::Move>) -> Result<&[R::Event], Refusal> {
        let is_ending = R::DEAL_MOVES.is_some_and(|moves| action.play == moves.end_game);
        if is_ending { self.apply_agreed(action) } else { self.put_forward(action) }
    }

    /// Makes a move that one player has sent. It is refused if it is another's to decide. A deal with another player,
    /// or the ending of the game, is only proposed.
    pub fn apply_as(&mut self, player: PlayerId, action: ActionOf<R::Move>) -> Result<&[R::Event], Refusal> {
        self.authorise(player, &action)?;
        self.put_forward(action)
    }

    /// Refuses an action that is somebody else's to decide.
    pub fn authorise(&self, player: PlayerId, action: &ActionOf<R::Move>) -> Result<(), Refusal> {
        if self.decider(action.by) == player { Ok(()) } else { Err(Rule::NotYourTurn.into()) }
    }

    pub(crate) fn apply_agreed(&mut self, action: ActionOf<R::Move>) -> Result<&[R::Event], Refusal> {
        let (known, talks) = (self.log.len(), self.talks.clone());
        self.step(action)?;
        if let Err(refusal) = self.pass_while_forced() {
            self.undo();
            self.talks = talks;
            return Err(refusal);
        }
        Ok(&self.log[known..])
    }

    /// Makes a move, and stops at the next step even if there is nothing to decide there. This is for a driver that
    /// follows a script or a record, whose deals have been agreed to: nobody is asked.
    pub fn step(&mut self, action: ActionOf<R::Move>) -> Result<&[R::Event], Refusal> {
        let known = self.log.len();
        self.record(PlayedOf { action, automatic: false })?;
        Ok(&self.log[known..])
    }

    /// Takes back a proposal, or else the last move with the passes that followed it, and gives it back.
    pub fn undo(&mut self) -> Option<ActionOf<R::Move>> {
        if let Some(proposal) = self.talks.proposal.take() {
            return Some(proposal.action);
        }
        let last = self.history.iter().rposition(|played| !played.automatic)?;
        let undone = self.history[last].action.clone();
        self.go_back_to(last);
        Some(undone)
    }

    /// What the players should be told: that a deal was declined, or that a saved game could not be verified. It is
    /// gone after the next move.
    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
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

    /// How many decisions have been made. They are the game's moves, and are numbered from 1.
    pub fn decisions(&self) -> usize {
        self.history.iter().filter(|played| !played.automatic).count()
    }

    /// The game as it stood after so many moves, if it has had that many. With 0, before the first.
    pub fn at_move(&self, number: usize) -> Option<Self> {
        let decided = (0..self.history.len()).filter(|&place| !self.history[place].automatic);
        let length = decided.chain([self.history.len()]).nth(number)?;
        let mut game = self.clone();
        if length < self.history.len() {
            game.go_back_to(length);
        }
        Some(game)
    }

    /// The log in parts: what the set-up brought about, and then what each action did. Each part comes with its place
    /// in the log, and with the number of the move that it belongs to.
    pub(crate) fn log_by_action(&self) -> impl Iterator<Item = (Range<usize>, usize)> {
        let starts = [0].into_iter().chain(self.log_lengths.iter().copied());
        let ends = self.log_lengths.iter().copied().chain([self.log.len()]);
        let numbers = self.history.iter().scan(0, |number, played| {
            *number += usize::from(!played.automatic);
            Some(*number)
        });
        starts.zip(ends).map(|(start, end)| start..end).zip([0].into_iter().chain(numbers))
    }

    /// The same game in another position. Its history does not lead there, so it is only for looking at.
    pub(crate) fn imagined_in(&self, state: R::State) -> Self {
        let (rules, setup) = (self.rules.clone(), self.setup.clone());
        let (history, log, log_lengths, talks) = Default::default();
        GameOf { rules, setup, state, history, log, log_lengths, talks, format_1_actions: 0, notice: None }
    }

    /// Takes back the last move for a player, who is not the host. It must be his own, and have shown nobody anything new.
    #[doc(hidden)]
    pub fn undo_as(&mut self, player: PlayerId) -> Result<(), Refusal> {
        let needs_host = |why: &str| Err(Refusal::new("host_only", format!("{why}, so only the host can undo it.")));
        let last = self.history.iter().rfind(|played| !played.automatic);
        let Some((last, before)) = last.zip(self.at_move(self.decisions().saturating_sub(1))) else {
            return Err(Refusal::new("no_move", "No move has been made."));
        };
        if self.proposal().is_some() {
            Err(Refusal::new(Rule::DecideFirst.word(), "A proposal must be answered first."))
        } else if before.decider(last.action.by) != player {
            needs_host("The last move is another player's")
        } else if !before.must_agree(&last.action).is_empty() {
            needs_host("Others have agreed to the last move")
        } else if self.rules.may_reveal(&before.state, &self.state) {
            needs_host("The last move may have shown something that was hidden")
        } else {
            *self = before;
            Ok(())
        }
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
        self.go_back_to(known);
        Err(Refusal::new(Rule::EndlessRules.word(), "Nobody has anything to decide, and the game does not end."))
    }

    /// Plays the game again from its set-up, and shows `visit` the start and the position after each action.
    #[doc(hidden)]
    pub fn retrace<E: From<Refusal>>(&self, mut visit: impl FnMut(&Self) -> Result<(), E>) -> Result<(), E> {
        let mut game = self.rewound()?;
        visit(&game)?;
        for played in &self.history {
            game.record(played.clone())?;
            visit(&game)?;
        }
        Ok(())
    }

    /// The game at its set-up, ready to be given its own history again.
    pub(crate) fn rewound(&self) -> Result<Self, Refusal> {
        Ok(GameOf { format_1_actions: self.format_1_actions, ..Self::under(self.rules.clone(), self.setup.clone())? })
    }

    pub(crate) fn record(&mut self, played: PlayedOf<R::Move>) -> Result<(), Refusal> {
        let (is_of_format_1, known) = (self.history.len() < self.format_1_actions, self.log.len());
        if known > limits::LOG {
            let message = format!("The game's log is full: the title's rules have written over {} lines.", limits::LOG);
            return Err(Refusal::new(Rule::EndlessRules.word(), message));
        }
        match play(&*self.rules, &mut self.state, &played.action, is_of_format_1, &mut self.log) {
            Ok(()) => {
                self.history.push(played);
                self.log_lengths.push(known);
                (self.talks, self.notice) = (Talks::default(), None);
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

    /// Forgets all but so many actions.
    fn go_back_to(&mut self, length: usize) {
        self.history.truncate(length);
        self.log_lengths.truncate(length);
        self.format_1_actions = self.format_1_actions.min(length);
        (self.talks, self.notice) = (Talks::default(), None);
        self.replay();
    }

    /// Works out the state again from the history, all of which has been accepted before.
    fn replay(&mut self) {
        self.log.clear();
        if let Ok(state) = self.rules.start(self.setup.seed, &self.setup.position, &mut self.log) {
            self.state = state;
        }
        for (place, played) in self.history.iter().enumerate() {
            let is_of_format_1 = place < self.format_1_actions;
            let outcome = play(&*self.rules, &mut self.state, &played.action, is_of_format_1, &mut self.log);
            debug_assert!(outcome.is_ok(), "the rules gave two answers to one move");
        }
    }
}

fn play<R: Mechanics>(
    rules: &R,
    state: &mut R::State,
    action: &ActionOf<R::Move>,
    is_of_format_1: bool,
    events: &mut Vec<R::Event>,
) -> Result<(), Failure> {
    R::follow_format_1(state, is_of_format_1);
    let outcome = rules.play(state, action, events);
    R::follow_format_1(state, false);
    outcome
}
