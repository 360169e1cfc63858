//! The rules of play, one mechanism to a module.
//!
//! Each module has two halves. On [`View`] it tests a move and changes nothing; on [`Play`] it carries out a move that
//! has passed the test. Listing legal actions and applying one go through the same tests, in [`judge`].

mod auction;
mod consent;
mod counting;
mod dividends;
mod draft;
mod effects;
mod emergency;
mod ending;
mod judge;
mod market;
mod minors;
mod networks;
mod offers;
mod own_actions;
mod position;
mod privates;
mod protection;
mod rounds;
mod routes;
mod setup;
mod shares;
mod stations;
mod stock;
mod track;
mod trains;
mod turns;

pub(crate) use counting::{Choice, Places, Work, explore};
pub use judge::Decision;
pub(crate) use networks::{best_split, is_network};
pub use position::Given;
pub use routes::RouteValue;

use crate::family::Failure;
use crate::formula::{Money, Scope};
use crate::model::Moment;
use crate::refusal::Verdict;
use crate::{Action, Actor, Event, Holder, Move, MoveKind, Refusal, Rule, Rules, State, View, limits};
use judge::Terms;

/// A game while a move is being carried out.
pub(crate) struct Play<'a> {
    pub(crate) rules: &'a Rules,
    pub(crate) state: &'a mut State,
    events: &'a mut Vec<Event>,
    /// Steps and effects so far, and triggers that are running.
    work: u32,
    depth: u8,
    /// How many formulas are waiting for this move, which is then only being tried.
    formulas: u8,
    /// False while the terms of a deal are worked out.
    fires_triggers: bool,
}

impl Rules {
    /// Makes a move in a bare state, as a search would, and adds what happened to `events`. Play stops at the next
    /// step, even if there is nothing to decide there. After a refusal both are as they were.
    pub fn apply(&self, state: &mut State, action: &Action, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let (mut next, known) = (state.clone(), events.len());
        match Play::new(self, &mut next, events).apply(action) {
            Ok(()) => {
                *state = next;
                Ok(())
            }
            Err(Failure::Illegal(refusal) | Failure::Spoilt(refusal)) => {
                events.truncate(known);
                Err(refusal)
            }
        }
    }
}

impl<'a> Play<'a> {
    pub(crate) fn new(rules: &'a Rules, state: &'a mut State, events: &'a mut Vec<Event>) -> Self {
        Play { rules, state, events, work: 0, depth: 0, formulas: 0, fires_triggers: true }
    }

    pub(crate) fn view(&self) -> View<'_> {
        View { rules: self.rules, state: self.state, depth: self.formulas }
    }

    pub(crate) fn apply(&mut self, action: &Action) -> Result<(), Failure> {
        let (decision, mut scope) = (self.view().decision(), Scope::EMPTY);
        let terms = self
            .view()
            .judge(decision, action, &mut scope)
            .map_err(|breach| Failure::Illegal(self.view().explain(breach)))?;
        if self.rules.settings.closing_waits {
            self.state.answered |= action.play != Move::Pass || self.view().is_asked();
        }
        self.carry_out(decision, action, &terms, &scope);
        self.move_on();
        self.finish().map_err(|breach| Failure::Spoilt(breach.explain(self.rules)))
    }

    /// Reports whatever went wrong in the title's formulas and effects.
    fn finish(&mut self) -> Verdict {
        self.state.fault.take().map_or(Ok(()), |rule| Err(rule.into()))
    }

    fn carry_out(&mut self, decision: Decision, action: &Action, terms: &Terms, scope: &Scope) {
        let using = action.play.using();
        if let Some(using) = using {
            self.begin_action(action.by, using);
        }
        if let Some(deed) = terms.deed {
            self.state.turn.deeds.push(deed);
        }
        match (action.by, &action.play) {
            (_, Move::EndGame) => self.stop_by_agreement(),
            (_, Move::Pass) => self.pass(decision),
            (Actor::Player(player), &Move::Bid { private, price }) => self.bid(player, private, price),
            (Actor::Player(player), &Move::Keep { card }) => self.keep(player, card),
            (Actor::Player(player), &Move::Start { company, cell }) => self.start(player, company, cell, terms.cost),
            (Actor::Player(player), &Move::Buy { company, source }) => self.buy(player, company, source, terms.cost),
            (Actor::Player(player), &Move::Sell { company, shares }) => self.sell(player, company, shares),
            (Actor::Player(player), Move::Protect { .. }) => self.protect(player),
            (buyer, &Move::BuyPrivate { private, price }) => self.buy_private(buyer, private, price),
            (_, &Move::Lay { hex, tile, rotation, .. }) => self.lay(hex, tile, rotation, terms, scope),
            (_, &Move::Station { hex, stop, using }) => self.station(decision, hex, stop, using, terms.cost),
            (Actor::Company(company), Move::Run { routes }) => self.run(company, routes, &terms.routes),
            (Actor::Company(company), &Move::Dividend { dividend }) => self.share_out(company, dividend),
            (Actor::Company(company), &Move::BuyTrain { train, source, price, trade_in }) => {
                self.buy_train(company, train, source, price, trade_in);
            }
            (Actor::Company(company), &Move::Discard { train }) => self.discard(company, train),
            (Actor::Company(company), Move::Bankrupt) => self.go_bankrupt(company),
            (by, Move::Use { .. }) => self.pay(by.into(), Holder::Bank, terms.cost),
            _ => {}
        }
        if let Some(using) = using {
            self.do_effects(&self.rules.actions[using].effects, scope);
        }
        match terms.deed.map(|deed| deed.kind) {
            Some(MoveKind::Lay) => self.fire(Moment::TileLaid, scope),
            Some(MoveKind::Station) => self.fire(Moment::StationPlaced, scope),
            _ => {}
        }
    }

    fn pass(&mut self, decision: Decision) {
        match decision {
            Decision::Auction(player) if self.view().is_draft() => self.pass_in_draft(player),
            Decision::Auction(player) => self.pass_in_auction(player),
            Decision::FollowUp(_) => self.state.follow_up = Default::default(),
            _ if self.view().protection_on_offer().is_some() => self.decline_protection(),
            _ => self.state.turn.step_over = true,
        }
    }

    pub(crate) fn log(&mut self, event: Event) {
        self.events.push(event);
    }

    pub(crate) fn fault(&self, rule: Rule) {
        self.state.fault.raise(rule);
    }

    /// Counts one step of work. False once the move has gone wrong, so that every loop ends.
    fn keep_working(&mut self) -> bool {
        self.work += 1;
        if self.work > limits::WORK {
            self.fault(Rule::EndlessRules);
        }
        self.state.fault.get().is_none()
    }

    /// Moves money between two accounts. Only the bank may go below 0, which breaks it.
    pub(crate) fn pay(&mut self, from: Holder, to: Holder, amount: Money) {
        if !(0..=limits::NUMBER).contains(&amount) {
            return self.fault(if amount < 0 { Rule::ImpossibleEffect } else { Rule::BadArithmetic });
        } else if from.actor().is_some() && self.view().cash(from) < amount {
            return self.fault(Rule::ImpossibleEffect);
        } else if amount == 0 {
            return;
        }
        *self.account(from) -= amount;
        *self.account(to) += amount;
        self.state.bank_broken |= self.state.bank < 0;
        let named = |holder: Holder| holder.actor().map_or(Holder::Bank, Holder::from);
        self.log(Event::Paid { from: named(from), to: named(to), amount });
    }

    fn account(&mut self, holder: Holder) -> &mut Money {
        match holder {
            Holder::Player(player) => &mut self.state.players[player.index()].cash,
            Holder::Company(company) => &mut self.state.companies[company].cash,
            Holder::Bank | Holder::Ipo | Holder::Pool => &mut self.state.bank,
        }
    }
}
