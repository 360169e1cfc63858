//! The order of things: set-up, rounds, phases, turns and the final scoring.

use super::play::Play;
use super::state::{CardState, Pieces, PlayerState, Turn, Whereabouts};
use super::view::scope_of;
use super::{Event, Given, Rules, Stage, State, View};
use crate::core::{Dice, PlayerId, Refusal};
use crate::formula::{Scope, Value, Var};
use crate::game::Performer;
use crate::ids::*;
use crate::model::{Activity, Moment};

impl Rules {
    pub(super) fn blank_state(&self, seed: u64) -> State {
        let place = |in_play| if in_play { Whereabouts::Deck } else { Whereabouts::Gone };
        State {
            round: 1,
            phase: self.phases.in_play().next().map(|(id, _)| id).unwrap_or_default(),
            stage: Stage::Turns,
            // A bot may have the same seed, and must not share the game's chance.
            dice: Dice::new(Dice::new(seed).roll()),
            order: self.player_ids().collect(),
            bid_with: None,
            players: vec![PlayerState::default(); self.variant.players],
            cards: self.cards.map(|card| CardState { place: place(card.in_play), used: false }),
            shown: Vec::new(),
            rows: Vec::new(),
            loads: Vec::new(),
            cubes: Vec::new(),
            pieces: self.hexes.map(|_| Pieces::default()),
            turn: Turn::default(),
            due: Vec::new(),
            variables: vec![0; self.remembered],
            follows_format_1: false,
        }
    }
}

impl View<'_> {
    /// What one item of the final scoring would give a player now.
    pub fn score(&self, player: PlayerId, score: ScoreId) -> Value {
        self.rules.scores[score].points.get(*self, &scope_of(player))
    }
}

impl Play<'_> {
    /// Sets up a game, or the `position` if there is one, and plays on to its first decision.
    pub(super) fn set_up(&mut self, position: &[Given]) -> Result<(), Refusal> {
        let rules = self.rules;
        rules.variables.iter().for_each(|(variable, _)| self.reset(variable));
        for (id, resource) in rules.resources.in_play() {
            let amount = resource.start.get(self.view(), &Scope::EMPTY);
            rules.player_ids().for_each(|player| self.gain(player, id, amount));
        }
        self.arrange_cards(position)?;
        self.reveal(None);
        self.deal();
        if let Some(deck) = rules.settings.order_from.filter(|_| position.is_empty()) {
            self.draw_for_order(deck);
        }
        self.fire(Moment::GameStart, &Scope::EMPTY);
        if position.is_empty() {
            self.begin_round(1);
        } else {
            self.arrange(position)?;
        }
        self.move_on();
        self.finish().map_err(|breach| breach.explain(rules))
    }

    /// Cards that a given position has handed out count toward those that are dealt.
    fn deal(&mut self) {
        let rules = self.rules;
        for (id, deck) in rules.decks.in_play() {
            for player in rules.player_ids() {
                let held = self.view().hand(player).filter(|&card| rules.cards[card].deck == id).count();
                for _ in held as Value..deck.dealt {
                    let Some(card) = self.draw_card(id, Whereabouts::Gone) else { break };
                    self.receive(player, card, &scope_of(player).with(Var::Card, card));
                }
            }
        }
    }

    fn draw_for_order(&mut self, deck: DeckId) {
        let mut numbers = Vec::new();
        for player in self.rules.player_ids() {
            let card = self.draw_card(deck, Whereabouts::Gone);
            if let Some(card) = card {
                self.log(Event::Drew { player, card });
            }
            numbers.push(card.map_or(0, |card| self.rules.cards[card].number));
        }
        self.state.order.sort_by_key(|player| -numbers[player.index()]);
    }

    /// Goes on until somebody has something to decide.
    pub(super) fn move_on(&mut self) {
        while self.may_go_on() {
            let (stage, last) = (self.state.stage, self.state.turn.player);
            if stage != Stage::Over && !self.state.due.is_empty() {
                if self.view().legal().next().is_some() {
                    return;
                }
                self.state.due.remove(0);
                continue;
            }
            let next = self.state.order.into_iter().skip_while(|&player| player != last).nth(1);
            match (stage, next) {
                _ if !self.state.turn.over => return,
                (Stage::Over, _) => return,
                (Stage::Bidding, _) => self.continue_auction(Some(last)),
                (_, Some(next)) => self.begin_turn(stage, next),
                (Stage::Turns, None) => self.end_phase(),
                (Stage::LastCall, None) => self.score_game(),
            }
        }
    }

    fn begin_round(&mut self, number: u32) {
        self.state.round = number;
        self.ready(|view, card| view.is_activated(card));
        self.log(Event::RoundBegan { number });
        self.fire(Moment::RoundStart, &Scope::EMPTY);
        self.begin_phase(self.rules.phases.in_play().next().map(|(id, _)| id).unwrap_or_default());
    }

    /// Makes some cards usable again.
    fn ready(&mut self, which: fn(View, CardId) -> bool) {
        for (card, _) in self.rules.cards.in_play() {
            self.state.cards[card].used &= !which(self.view(), card);
        }
    }

    pub(super) fn begin_phase(&mut self, id: PhaseId) {
        let phase = &self.rules.phases[id];
        (self.state.phase, self.state.stage, self.state.turn) = (id, Stage::Turns, Turn::default());
        self.ready(|view, card| view.is_rolling_stock(card));
        self.log(Event::PhaseBegan { phase: id });
        self.reveal(Some(id));
        self.fire(Moment::PhaseStart, &Scope::EMPTY);
        self.state.order.into_iter().for_each(|player| self.do_effects(&phase.effects, &scope_of(player)));
        self.state.bid_with = phase.bid_with.get(self.view(), &Scope::EMPTY);
        let Some(resource) = self.state.bid_with else { return self.begin_turn(Stage::Turns, self.state.order[0]) };
        self.state.stage = Stage::Bidding;
        self.log(Event::AuctionBegan { resource });
        self.continue_auction(None);
    }

    pub(super) fn begin_turn(&mut self, stage: Stage, player: PlayerId) {
        self.state.stage = stage;
        let activity = self.view().activity();
        let over = stage == Stage::Turns && activity.is_none_or(|activity| activity == Activity::Claim);
        self.state.turn = Turn { player, over, ..Turn::default() };
        if activity == Some(Activity::Claim) {
            self.claim(player);
        } else if !over {
            self.log(Event::TurnBegan { player });
        }
    }

    fn end_phase(&mut self) {
        let (view, phase, round) = (self.view(), self.state.phase, self.state.round);
        for card in view.open_decks().flat_map(|deck| view.shown(deck)).collect::<Vec<_>>() {
            self.discard(card);
        }
        self.state.rows.clear();
        if let Some((next, _)) = self.rules.phases.in_play().find(|&(other, _)| other > phase) {
            return self.begin_phase(next);
        }
        self.fire(Moment::RoundEnd, &Scope::EMPTY);
        if Value::from(round) < self.rules.settings.rounds {
            self.begin_round(round + 1);
        } else {
            self.begin_turn(Stage::LastCall, self.state.order[0]);
        }
    }

    /// An item that is below 0 takes points away, as far as the player has them.
    fn score_game(&mut self) {
        let (view, rules) = (self.view(), self.rules);
        let items = |&player| rules.scores.in_play().map(move |(score, _)| (player, score, view.score(player, score)));
        for (player, score, points) in view.order().iter().flat_map(items).collect::<Vec<_>>() {
            self.log(Event::Scored { player, score, points });
            self.gain(player, rules.settings.points, points.max(0));
            self.spend(player, rules.settings.points, points.saturating_neg().clamp(0, self.view().points(player)));
        }
        self.state.stage = Stage::Over;
        self.log(Event::GameEnded { winner: self.view().ranking()[0] });
    }
}
