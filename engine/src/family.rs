//! Families of games. They share a language, a model and a protocol, and each has rules of its own.

use std::fmt::Debug;
use std::ops::Deref;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::formula::words::Word;
use crate::formula::{Position, Scope, Value, Var};
use crate::ids::*;
use crate::model::{Field, Keywords, Kind, Settings, Title, keywords};
use crate::saves::Figures;
use crate::{ActionOf, Actor, DealMoves, Edition, OfferOf, PlayerId, Refusal};

keywords! {
    [doc(hidden)]
    /// Which mechanisms a title is made of.
    Family "family of games" {
        /// Shares, track tiles and trains that rust.
        Eighteen "18xx",
        /// Resources, auctions for turn order, cards, and networks of tokens.
        Boom "boom",
    }
}

/// Whose a declaration is. A list of declarations is divided by lines that name a section.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Both,
    Eighteen,
    Boom,
}

impl Section {
    /// The section of each declaration, given the mark that some of them have before them.
    pub(crate) const fn spread<const N: usize>(marks: [&[Section]; N]) -> [Section; N] {
        let (mut sections, mut open, mut at) = ([Section::Both; N], Section::Both, 0);
        while at < N {
            if let [mark] = marks[at] {
                open = *mark;
            }
            sections[at] = open;
            at += 1;
        }
        sections
    }
}

/// The vocabulary that a title of the family can use.
#[doc(hidden)]
impl Family {
    pub const fn has(self, section: Section) -> bool {
        matches!(
            (self, section),
            (_, Section::Both) | (Family::Eighteen, Section::Eighteen) | (Family::Boom, Section::Boom)
        )
    }

    pub fn kinds(self) -> impl Iterator<Item = Kind> + Clone {
        Kind::ALL.iter().copied().filter(move |kind| self.has(kind.section()))
    }

    /// The fields of a kind, or with no kind the settings.
    pub fn fields(self, kind: Option<Kind>) -> impl Iterator<Item = &'static Field> + Clone {
        kind.map_or(Settings::FIELDS, Kind::fields).iter().filter(move |field| self.has(field.section))
    }

    /// Each word of a closed set, with its value and its documentation.
    pub fn keywords(self, set: &Keywords) -> impl Iterator<Item = (Value, &'static str, &'static str)> + Clone + use<> {
        let words = set.words.iter().zip(set.sections).zip(0..);
        words.filter(move |((_, section), _)| self.has(**section)).map(|((&(word, doc), _), value)| (value, word, doc))
    }

    pub fn vars(self) -> impl Iterator<Item = Var> + Clone {
        Var::ALL.iter().copied().filter(move |var| self.has(var.section()))
    }

    #[rustfmt::skip]
    pub fn words(self) -> impl Iterator<Item = &'static Word> + Clone {
        let tables: &[(Family, &[&[Word]])] = &[
            // @Boom
            (Family::Boom, crate::boom::words::TABLES),
            // @Eighteen
            (Family::Eighteen, crate::formula::words::TABLES),
        ];
        tables.iter().filter(move |it| it.0 == self).flat_map(|it| it.1).copied().flatten()
    }
}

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

/// The rules of one family, as a [`GameOf`](crate::GameOf) needs them. Only this crate implements it.
pub trait Mechanics: Deref<Target = Edition> + Clone + Debug + Send + Sync + 'static {
    #[doc(hidden)]
    const FAMILY: Family;
    /// Its moves for agreeing, if it has deals.
    #[doc(hidden)]
    const DEAL_MOVES: Option<DealMoves<Self::Move>> = None;

    /// A position, with whatever chance has yet to bring.
    type State: Clone + Debug;
    type Move: Data + DeserializeOwned;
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

    /// What a formula sees, and the variables that it starts from.
    #[doc(hidden)]
    fn position<'a>(&'a self, state: &'a Self::State) -> (Position<'a>, Scope);
}
