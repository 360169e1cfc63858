//! A title as it is played in one game: with its options applied, and with what is worked out once.

use std::ops::Deref;

use crate::board::Map;
use crate::family::Failure;
use crate::formula::{Money, Position, Scope, UNLIMITED};
use crate::ids::*;
use crate::model::{Color, Id, MarketCell, Title};
use crate::play::Play;
use crate::saves::Figures;
use crate::{Action, Actor, BestRun, Cell, Edition, Event, Family, GameOf, Given, Holder, Mechanics, Move, Offer};
use crate::{DealMoves, PlayedOf, PlayerId, Refusal, Round, SaveOf, SetupOf, Snapshot, State, View};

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

    pub(crate) fn variable_count(&self) -> usize {
        self.remembered + self.actions.rows().len()
    }
}

impl Title {
    /// The train whose stock a train comes out of: itself, or the one that it is the other side of.
    pub fn card(&self, train: TrainId) -> TrainId {
        self.trains[train].side_of.unwrap_or(train)
    }

    /// The trains that share a card with a train, itself included.
    pub fn sides(&self, train: TrainId) -> impl Iterator<Item = TrainId> + Clone {
        let card = self.card(train);
        self.trains.in_play().map(|(id, _)| id).filter(move |&side| self.card(side) == card)
    }

    /// What is in a cell of the market, if there is such a cell.
    pub fn cell(&self, cell: Cell) -> Option<MarketCell> {
        *self.market.get(usize::from(cell.row))?.get(usize::from(cell.column))?
    }

    /// Every cell of the market, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, MarketCell)> + Clone {
        self.market.iter().zip(0..).flat_map(|(cells, row)| {
            cells.iter().zip(0..).filter_map(move |(cell, column)| Some((Cell { row, column }, (*cell)?)))
        })
    }

    /// The cells at which a company can be started.
    pub fn par_cells(&self) -> impl Iterator<Item = (Cell, MarketCell)> + Clone {
        self.cells().filter(|(_, cell)| cell.zone.is_some_and(|zone| self.zones[zone].par))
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

    fn price(play: &mut Move) -> Option<&mut Money> {
        play.price_mut()
    }

    fn note_figures(&self, state: &State, figures: &mut Figures) {
        self.view(state).note_figures(figures);
    }

    fn follow_format_1(state: &mut State, follows: bool) {
        state.as_released = follows;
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

    fn position<'a>(&'a self, state: &'a State) -> (Position<'a>, Scope) {
        (self.view(state).into(), self.view(state).scope())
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

    /// What a holder is called: a player's name, a company's id, or `bank`, `ipo` or `pool`.
    pub fn name_of(&self, holder: Holder) -> &str {
        match holder {
            Holder::Bank => "bank",
            Holder::Ipo => "ipo",
            Holder::Pool => "pool",
            Holder::Player(player) => self.player_name(player),
            Holder::Company(company) => &self.rules().companies[company].id,
        }
    }
}
