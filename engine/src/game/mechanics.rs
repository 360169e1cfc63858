//! What the rules of a family must do, for a game to be played by them.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::Deref;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::core::{PlayerId, Refusal};
use crate::formula::Value;
use crate::game::{ActionOf, DealMoves, Figures, OfferOf};
use crate::ids::*;
use crate::model::{Edition, Title};
use crate::vocabulary::Actor;
use crate::vocabulary::Family;

/// What every family's data is.
pub trait Data: Clone + Debug + PartialEq + Serialize + Send + Sync + 'static {}

impl<T: Clone + Debug + PartialEq + Serialize + Send + Sync + 'static> Data for T {}

/// Why a move was not made.
pub enum Failure {
    /// It failed its test, and nothing has changed.
    Illegal(Refusal),
    /// The title's own rules broke down half-way, and the state is of no use.
    Spoilt(Refusal),
}

/// The rules of one family, as a [`GameOf`](super::GameOf) needs them. Only this crate implements it.
pub trait Mechanics: Deref<Target = Edition> + Clone + Debug + Send + Sync + 'static {
    #[doc(hidden)]
    const FAMILY: Family;
    /// Its moves for agreeing, if it has deals.
    #[doc(hidden)]
    const DEAL_MOVES: Option<DealMoves<Self::Move>> = None;

    /// A position, with whatever chance has yet to bring.
    type State: Clone + Debug + Eq + Hash + Send + Sync;
    type Move: Data + DeserializeOwned + Eq + Hash;
    type Event: Data;
    /// One fact of a position to begin from.
    type Given: Data + DeserializeOwned;
    /// A position as the players see it.
    type Snapshot: Data;

    fn new(title: &Title, players: usize, options: &[OptionId]) -> Result<Self, Refusal>;

    /// The state in which a game begins, or the `position` if there is one. What happened is added to `events`.
    fn start(&self, seed: u64, position: &[Self::Given], events: &mut Vec<Self::Event>)
    -> Result<Self::State, Refusal>;

    /// Makes a move, and stops at the next step.
    #[doc(hidden)]
    fn play(
        &self,
        state: &mut Self::State,
        action: &ActionOf<Self::Move>,
        events: &mut Vec<Self::Event>,
    ) -> Result<(), Failure>;

    /// Whether an action is legal, and if not, why.
    fn check(&self, state: &Self::State, action: &ActionOf<Self::Move>) -> Result<(), Refusal>;

    fn legal_actions(&self, state: &Self::State) -> Vec<OfferOf<Self::Move>>;

    /// Who is to move.
    fn acting(&self, state: &Self::State) -> Option<Actor>;

    /// The player who decides for an actor.
    fn decider(&self, state: &Self::State, actor: Actor) -> PlayerId;

    /// The other players who must agree to a legal action.
    fn must_agree(&self, _state: &Self::State, _action: &ActionOf<Self::Move>) -> Vec<PlayerId> {
        Vec::new()
    }

    /// A position that looks the same to `viewer`, or to an onlooker. All that he may not see is dealt afresh from
    /// `seed`: the chance to come, hidden cards, and the secrets of others. A search that plays on it does not cheat.
    fn redeal(&self, state: &Self::State, viewer: Option<PlayerId>, seed: u64) -> Self::State;

    /// Whether anything that some player may not see could have had a part in getting from one position to the other.
    #[doc(hidden)]
    fn may_reveal(&self, before: &Self::State, after: &Self::State) -> bool;

    /// The price that a move names, if any.
    #[doc(hidden)]
    fn price(play: &mut Self::Move) -> Option<&mut Value>;

    /// Notes what a saved game must come to again. The same rules note the same figures of every state, in one order.
    #[doc(hidden)]
    fn note_figures(&self, state: &Self::State, figures: &mut Figures);

    /// Turns on or off the rules that saves of format 1 were played by, where those differ from today's.
    #[doc(hidden)]
    fn follow_format_1(_state: &mut Self::State, _follows: bool) {}

    /// The pass of whoever is to move, if he has nothing else to decide.
    fn forced_pass(&self, state: &Self::State) -> Option<ActionOf<Self::Move>>;

    fn snapshot(&self, state: &Self::State, players: &[String]) -> Self::Snapshot;

    /// Each player's score in the order of the set-up, once the game is over.
    fn result(&self, state: &Self::State) -> Option<Vec<Value>>;

    /// Each player's place in that order, from 1, once the game is over.
    fn places(&self, state: &Self::State) -> Option<Vec<usize>>;

    /// What ended the game.
    fn end_reason(&self, state: &Self::State) -> Option<&str>;
}
