//! Setting up a game.

use super::{Agenda, Stage};
use crate::core::{Dice, PlayerId, Refusal};
use crate::eighteen::play::Play;
use crate::eighteen::state::{CompanyState, ENDLESS, PrivateState, Stores, TrainState, Turn};
use crate::eighteen::{Event, Given, Rules, State};
use crate::formula::{Scope, UNLIMITED, Value};
use crate::game::Performer;
use crate::ids::CompanyId;
use crate::model::{HomeTiming, Moment};
use crate::vocabulary::{Actor, Holder};

impl Rules {
    /// The state in which a game begins, or the `position` if there is one. What happened is added to `events`.
    pub fn start(&self, seed: u64, position: &[Given], events: &mut Vec<Event>) -> Result<State, Refusal> {
        let mut state = self.blank_state(seed);
        let mut play = Play::new(self, &mut state, events);
        play.set_up();
        if !position.is_empty() {
            play.arrange(position)?;
        }
        play.move_on();
        play.finish()?;
        Ok(state)
    }

    /// A company that has not been started.
    pub(crate) fn blank_company(&self, id: CompanyId) -> CompanyState {
        let company = &self.companies[id];
        let has_shares = company.in_play && !self.is_minor(id);
        CompanyState {
            size: company.size,
            ipo: if has_shares { self.sizes[company.size].whole_shares() as u8 } else { 0 },
            charter: company.stations.iter().map(|&price| price as i32).collect(),
            closed: !company.in_play || company.minor_of.is_some_and(|private| !self.privates[private].in_play),
            ..CompanyState::default()
        }
    }

    fn blank_state(&self, seed: u64) -> State {
        let companies = self.companies.iter().map(|(id, _)| self.blank_company(id)).collect();
        let first_round = self.rounds.in_play().next().map(|(id, _)| id).unwrap_or_default();
        State {
            round: self.rounds[first_round].kind,
            round_id: first_round,
            stage: Stage::BeginRound(first_round),
            agenda: Agenda::default(),
            answers: 0,
            phase: self.phases.in_play().next().map(|(id, _)| id).unwrap_or_default(),
            bank: 0,
            bank_broken: false,
            dice: Dice::new(seed),
            stock_rounds: 0,
            operating_rounds: 0,
            rounds_left: 0,
            ending: None,
            players: Default::default(),
            seats: self.player_ids().collect(),
            priority: PlayerId(0),
            companies,
            privates: self.privates.map(|private| PrivateState { closed: !private.in_play, ..PrivateState::default() }),
            trains: self.trains.map(|_| TrainState::default()),
            hexes: self.hexes.map(|_| None),
            tiles_left: self.tiles.map(|_| 0),
            odd_certificates: self.companies.in_play().flat_map(|(id, _)| self.odd_certificates_of(id)).collect(),
            stores: Stores { cash: self.holders.map(|_| 0), ..Stores::default() },
            spent: Vec::new(),
            stations: Vec::new(),
            markers: Vec::new(),
            variables: vec![0; self.variable_count()],
            price_moves: 0,
            turn: Turn { step: u8::MAX, ..Turn::new(Actor::Player(PlayerId(0)), Vec::new()) },
            passes: 0,
            actor_count: 0,
            passing_order: Default::default(),
            bids: Vec::new(),
            deck: Vec::new(),
            is_drafting: false,
            order: Default::default(),
            turns_begun: 0,
            may_have_fallen: false,
            closings_are_due: false,
            last_uncounted: None,
            follows_format_1: false,
        }
    }
}

impl Play<'_> {
    fn set_up(&mut self) {
        let (rules, none) = (self.rules, &Scope::EMPTY);
        for (variable, _) in rules.variables.iter() {
            self.reset(variable);
        }
        let stock =
            |count: Value| if count >= UNLIMITED { ENDLESS } else { count.clamp(0, Value::from(ENDLESS - 1)) as u16 };
        for (id, _) in rules.trains.in_play().filter(|(_, train)| train.side_of.is_none()) {
            self.state.trains[id].bank = stock(self.view().train_count(id));
        }
        for (id, tile) in rules.tiles.in_play() {
            self.state.tiles_left[id] = stock(tile.count.get(self.view(), none));
        }
        self.state.bank = rules.settings.bank.get(self.view(), none).clamp(0, UNLIMITED);
        for player in rules.player_ids() {
            self.pay(Holder::Bank, Holder::Player(player), self.view().starting_cash());
        }
        self.fire(Moment::GameStart, none);
        for company in self.view().companies().collect::<Vec<_>>() {
            self.place_home_at(HomeTiming::Setup, company);
        }
    }
}
