//! A game while a move is being carried out, and the accounts that every mechanism changes.

use super::judge::{Breach, Verdict};
use super::state::Stock;
use super::{Action, Event, Move, Rules, Stage, State, View};
use crate::boom::limits;
use crate::core::PlayerId;
use crate::formula::{Evaluation, Fault, GameView, Scope, Value};
use crate::game::Performer;
use crate::ids::*;
use crate::model::{Edition, Id};
use crate::vocabulary::Rule;

pub(crate) struct Play<'a> {
    pub(super) rules: &'a Rules,
    pub(super) state: &'a mut State,
    events: &'a mut Vec<Event>,
    /// Steps and effects so far, and lists of effects that are running.
    pub(super) work: u32,
    pub(super) depth: u8,
    /// The first thing that has gone wrong in the title's formulas and effects.
    pub(super) fault: Fault,
    /// The payment that could not be made, if that is what went wrong.
    shortfall: Option<Breach>,
}

impl<'a> Play<'a> {
    pub(super) fn new(rules: &'a Rules, state: &'a mut State, events: &'a mut Vec<Event>) -> Self {
        Play { rules, state, events, work: 0, depth: 0, fault: Fault::default(), shortfall: None }
    }

    pub(super) fn view(&self) -> View<'_> {
        View { rules: self.rules, state: self.state, evaluation: Evaluation::new(&self.fault, 0) }
    }

    /// After a refusal the state is of no use.
    pub(super) fn apply(&mut self, action: &Action) -> Verdict {
        let (player, scope) = self.view().test(action)?;
        self.carry_out(player, &action.play, &scope)?;
        self.move_on();
        self.finish()
    }

    /// Reports whatever went wrong in the title's formulas and effects.
    pub(super) fn finish(&self) -> Verdict {
        self.fault.get().map_or(Ok(()), |rule| Err(self.shortfall.unwrap_or(Breach::Rule(rule))))
    }

    pub(super) fn carry_out(&mut self, player: PlayerId, play: &Move, scope: &Scope) -> Verdict {
        match *play {
            Move::Pass if self.state.stage == Stage::Bidding => self.lock(player),
            Move::Pass => self.state.turn.over = true,
            Move::Bid { price } => self.bid(player, price),
            Move::ChooseRow { deck, row } => self.choose_row(player, deck, row),
            Move::Take { card } => self.take(player, card, scope),
            Move::Station { hex } => self.place_station(player, hex, scope),
            Move::Lay { hex } => self.lay(player, hex, scope),
            Move::Load { card, ref tiles } => self.load(player, card, tiles),
            Move::Run { card } => self.run(player, card, scope),
            Move::Activate { card } => self.activate(player, card, scope),
            Move::Use { action, .. } => {
                self.state.due.drain(..self.state.due.len().min(1));
                self.log(Event::Used { player, action });
                self.do_effects(&self.rules.actions[action].effects, scope);
            }
        }
        self.finish()?;
        self.view().holds_bid(player)
    }

    pub(super) fn log(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(super) fn fault(&self, rule: Rule) {
        self.fault.raise(rule);
    }

    pub(super) fn stock(&mut self, player: PlayerId, resource: ResourceId) -> &mut Stock {
        &mut self.state.players[player.index()].stocks[resource.index()]
    }

    /// Whether there is anything to move. An amount that cannot be moved is a fault.
    fn is_amount(&self, amount: Value) -> bool {
        if !(0..=limits::NUMBER).contains(&amount) {
            self.fault(if amount < 0 { Rule::ImpossibleEffect } else { Rule::BadArithmetic });
        }
        amount > 0 && self.fault.get().is_none()
    }

    pub(super) fn gain(&mut self, player: PlayerId, resource: ResourceId, amount: Value) {
        if self.is_amount(amount) {
            let stock = self.stock(player, resource);
            stock.amount = stock.amount.saturating_add(amount);
            self.log(Event::Gained { player, resource, amount });
        }
    }

    pub(super) fn spend(&mut self, player: PlayerId, resource: ResourceId, amount: Value) {
        if !self.is_amount(amount) {
            return;
        } else if let Err(shortfall) = self.view().afford(player, resource, amount, Rule::NotEnough) {
            self.shortfall = Some(shortfall);
            return self.fault(Rule::NotEnough);
        }
        self.stock(player, resource).amount -= amount;
        self.log(Event::Spent { player, resource, amount });
    }
}

impl<'a> Performer<'a> for Play<'a> {
    fn edition(&self) -> &'a Edition {
        self.rules
    }

    fn game_view(&self) -> GameView<'_> {
        self.view().into()
    }

    fn variables(&mut self) -> &mut [Value] {
        &mut self.state.variables
    }

    fn draw(&mut self) -> u32 {
        (self.state.dice.roll() >> 32) as u32
    }
}
