//! The rules of this family for one edition, and how a game calls on them.

use std::ops::Deref;

use super::play::Play;
use super::{Action, Event, Given, Move, Offer, Snapshot, Stage, State, View};
use crate::core::{Dice, PlayerId, Refusal};
use crate::formula::{Evaluation, Value};
use crate::game::{Failure, Figures, GameOf, Mechanics, PlayedOf, SaveOf, SetupOf};
use crate::ids::*;
use crate::model::{Edition, Grid, Role, Title};
use crate::vocabulary::{Actor, Family};

/// A game from its set-up to now.
pub type Game = GameOf<Rules>;
/// How it begins.
pub type Setup = SetupOf<Given>;
/// Its set-up and its actions, by name.
pub type Save = SaveOf<Given, Move>;
/// An action in its history.
pub type Played = PlayedOf<Move>;

/// The rules of one variant of a title. They never change, and any number of games can share them.
#[derive(Clone, Debug)]
pub struct Rules {
    edition: Edition,
    pub(crate) grid: Grid,
}

impl Rules {
    /// Reads a state that these rules made.
    pub fn view<'a>(&'a self, state: &'a State) -> View<'a> {
        View { rules: self, state, evaluation: Evaluation::default() }
    }

    /// Makes a move in a bare state, as a search would, and adds what happened to `events`. After a refusal both are as
    /// they were.
    pub fn apply(&self, state: &mut State, action: &Action, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let (mut next, known) = (state.clone(), events.len());
        match Play::new(self, &mut next, events).apply(action) {
            Ok(()) => {
                *state = next;
                Ok(())
            }
            Err(breach) => {
                events.truncate(known);
                Err(breach.explain(self))
            }
        }
    }

    /// The hexes next to a hex.
    pub fn neighbours(&self, hex: HexId) -> impl Iterator<Item = HexId> + Clone + use<> {
        self.grid.neighbours[hex].into_iter().flatten()
    }

    /// The column and row of a hex.
    pub fn place(&self, hex: HexId) -> (i32, i32) {
        self.grid.places[hex]
    }

    pub fn role(&self, card: CardId) -> Role {
        self.decks[self.cards[card].deck].role
    }

    /// The cards of a deck, wherever they are in a game.
    pub fn cards_of(&self, deck: DeckId) -> impl Iterator<Item = CardId> + Clone {
        self.cards.in_play().filter(move |(_, card)| card.deck == deck).map(|(id, _)| id)
    }
}

impl Deref for Rules {
    type Target = Edition;

    fn deref(&self) -> &Edition {
        &self.edition
    }
}

impl Mechanics for Rules {
    const FAMILY: Family = Family::Boom;

    type State = State;
    type Move = Move;
    type Event = Event;
    type Given = Given;
    type Snapshot = Snapshot;

    fn new(title: &Title, players: usize, options: &[OptionId]) -> Result<Self, Refusal> {
        let edition = Edition::new(title, Self::FAMILY, players, options)?;
        Ok(Rules { grid: Grid::new(&edition), edition })
    }

    fn start(&self, seed: u64, position: &[Given], events: &mut Vec<Event>) -> Result<State, Refusal> {
        let mut state = self.blank_state(seed);
        Play::new(self, &mut state, events).set_up(position)?;
        Ok(state)
    }

    fn play(&self, state: &mut State, action: &Action, events: &mut Vec<Event>) -> Result<(), Failure> {
        self.apply(state, action, events).map_err(Failure::Illegal)
    }

    fn check(&self, state: &State, action: &Action) -> Result<(), Refusal> {
        self.view(state).check(action)
    }

    fn legal_actions(&self, state: &State) -> Vec<Offer> {
        self.view(state).legal_actions()
    }

    fn acting(&self, state: &State) -> Option<Actor> {
        self.view(state).acting().map(Actor::Player)
    }

    fn decider(&self, _: &State, actor: Actor) -> PlayerId {
        actor.player().unwrap_or_default()
    }

    fn redeal(&self, state: &State, _: Option<PlayerId>, seed: u64) -> State {
        State { dice: Dice::new(seed), ..state.clone() }
    }

    fn may_reveal(&self, before: &State, after: &State) -> bool {
        before.dice != after.dice
    }

    fn price(play: &mut Move) -> Option<&mut Value> {
        if let Move::Bid { price } = play { Some(price) } else { None }
    }

    fn follow_format_1(state: &mut State, follows: bool) {
        state.follows_format_1 = follows;
    }

    fn note_figures(&self, state: &State, figures: &mut Figures) {
        self.view(state).note_figures(figures);
    }

    fn forced_pass(&self, state: &State) -> Option<Action> {
        self.view(state).forced_pass()
    }

    fn snapshot(&self, state: &State, players: &[String]) -> Snapshot {
        self.view(state).snapshot(players)
    }

    fn result(&self, state: &State) -> Option<Vec<Value>> {
        let view = self.view(state);
        (state.stage == Stage::Over).then(|| self.player_ids().map(|player| view.points(player)).collect())
    }

    fn places(&self, state: &State) -> Option<Vec<usize>> {
        let ranking = (state.stage == Stage::Over).then(|| self.view(state).ranking())?;
        Some(self.player_ids().map(|player| 1 + ranking.iter().take_while(|&&other| other != player).count()).collect())
    }

    fn end_reason(&self, state: &State) -> Option<&str> {
        (state.stage == Stage::Over).then_some("last_round")
    }
}

impl Game {
    /// The position, for asking about.
    pub fn view(&self) -> View<'_> {
        self.rules().view(self.state())
    }
}
