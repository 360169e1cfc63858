//! The rules of 18xx for one edition: what is worked out once for them, and how a game calls on them.

use std::ops::Deref;

use crate::core::{PlayerId, Refusal};
use crate::eighteen::play::Play;
use crate::eighteen::track::Map;
use crate::eighteen::{Action, BestRun, Event, Given, Move, Offer, Snapshot, State, View};
use crate::formula::{Money, UNLIMITED};
use crate::game::{DealMoves, Failure, Figures, GameOf, Mechanics, PlayedOf, SaveOf, SetupOf};
use crate::ids::*;
use crate::model::{Color, Edition, Id, Title};
use crate::vocabulary::Round;
use crate::vocabulary::{Actor, Cell, Family, Holder};

/// A game of 18xx from its set-up to now.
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
    pub(crate) map: Map,
    /// The cells at which a company can be started.
    pub(crate) pars: Vec<Cell>,
}

impl Rules {
    pub fn new(base: &Title, players: usize, options: &[OptionId]) -> Result<Rules, Refusal> {
        let edition = Edition::new(base, Family::Eighteen, players, options)?;
        Ok(Rules { map: Map::new(&edition), pars: edition.par_cells().map(|(cell, _)| cell).collect(), edition })
    }

    /// The same rules for another number of players, which must bring the same scenario and the same patches.
    #[doc(hidden)]
    pub fn reseated(self, players: usize) -> Result<Rules, Refusal> {
        Ok(Rules { edition: self.edition.reseated(players)?, ..self })
    }

    /// The hex beyond a side of `hex`, if the map has one.
    pub fn neighbour(&self, hex: HexId, side: u8) -> Option<HexId> {
        self.map.neighbours[hex].get(usize::from(side)).copied().flatten()
    }

    /// An amount with the title's currency sign.
    pub fn money(&self, amount: Money) -> String {
        match amount {
            _ if amount >= UNLIMITED / 2 => "unlimited".into(),
            ..0 => format!("-{}{}", self.settings.currency, amount.unsigned_abs()),
            _ => format!("{}{amount}", self.settings.currency),
        }
    }

    /// The place of a colour among the title's `colors`, from 1. White comes before them, and any other after.
    pub(crate) fn color_rank(&self, color: Color) -> usize {
        let place = self.settings.colors.iter().position(|&listed| listed == color);
        if color == Color::White { 0 } else { place.unwrap_or(self.settings.colors.len()) + 1 }
    }

    pub(crate) fn action_place(&self, action: ActionId) -> usize {
        self.remembered + action.index()
    }

    pub(crate) fn round_place(&self, round: RoundId) -> usize {
        self.remembered + self.actions.rows().len() + round.index()
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.remembered + self.actions.rows().len() + self.rounds.rows().len()
    }
}

impl Deref for Rules {
    type Target = Edition;

    fn deref(&self) -> &Edition {
        &self.edition
    }
}

impl Mechanics for Rules {
    const FAMILY: Family = Family::Eighteen;
    const DEAL_MOVES: Option<DealMoves<Move>> =
        Some(DealMoves { accept: Move::Accept, decline: Move::Decline, end_game: Move::EndGame });

    type State = State;
    type Move = Move;
    type Event = Event;
    type Given = Given;
    type Snapshot = Snapshot;

    fn new(title: &Title, players: usize, options: &[OptionId]) -> Result<Self, Refusal> {
        Rules::new(title, players, options)
    }

    fn start(&self, seed: u64, position: &[Given], events: &mut Vec<Event>) -> Result<State, Refusal> {
        Rules::start(self, seed, position, events)
    }

    fn play(&self, state: &mut State, action: &Action, events: &mut Vec<Event>) -> Result<(), Failure> {
        Play::new(self, state, events).apply(action)
    }

    fn check(&self, state: &State, action: &Action) -> Result<(), Refusal> {
        self.view(state).check(action)
    }

    fn legal_actions(&self, state: &State) -> Vec<Offer> {
        self.view(state).legal_actions()
    }

    fn acting(&self, state: &State) -> Option<Actor> {
        self.view(state).acting()
    }

    fn decider(&self, state: &State, actor: Actor) -> PlayerId {
        self.view(state).player_for(actor)
    }

    fn must_agree(&self, state: &State, action: &Action) -> Vec<PlayerId> {
        self.view(state).must_agree(action)
    }

    fn redeal(&self, state: &State, viewer: Option<PlayerId>, seed: u64) -> State {
        self.view(state).redealt(viewer, seed)
    }

    fn may_reveal(&self, before: &State, after: &State) -> bool {
        before.dice != after.dice || self.view(before).has_secrets()
    }

    fn price(play: &mut Move) -> Option<&mut Money> {
        play.price_mut()
    }

    fn note_figures(&self, state: &State, figures: &mut Figures) {
        self.view(state).note_figures(figures);
    }

    fn follow_format_1(state: &mut State, follows: bool) {
        state.follows_format_1 = follows;
    }

    fn forced_pass(&self, state: &State) -> Option<Action> {
        self.view(state).forced_pass()
    }

    fn snapshot(&self, state: &State, players: &[String]) -> Snapshot {
        self.view(state).snapshot(players)
    }

    fn result(&self, state: &State) -> Option<Vec<Money>> {
        let view = self.view(state);
        (view.round() == Round::Over).then(|| self.player_ids().map(|player| view.worth(player)).collect())
    }

    fn places(&self, state: &State) -> Option<Vec<usize>> {
        let scores = self.result(state)?;
        Some(scores.iter().map(|own| 1 + scores.iter().filter(|&other| other > own).count()).collect())
    }

    fn end_reason(&self, state: &State) -> Option<&str> {
        (state.round == Round::Over).then(|| state.ending.map_or("manually_ended", |ending| &self.endings[ending].id))
    }
}

impl Game {
    /// The position, for asking about.
    pub fn view(&self) -> View<'_> {
        self.rules().view(self.state())
    }

    /// The legal run that earns a company most. It need not be the company's turn.
    pub fn best_routes(&self, company: CompanyId) -> BestRun {
        self.view().best_routes(company)
    }

    /// What a holder is called: a player's name, the id of a company or an own holder, or `bank`, `ipo` or `pool`.
    pub fn name_of(&self, holder: Holder) -> &str {
        match holder {
            Holder::Bank => "bank",
            Holder::Ipo => "ipo",
            Holder::Pool => "pool",
            Holder::Own(own) => &self.rules().holders[own].id,
            Holder::Player(player) => self.player_name(player),
            Holder::Company(company) => &self.rules().companies[company].id,
        }
    }
}
