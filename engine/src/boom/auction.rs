//! The auction for the order of play.

use super::judge::{Breach, Verdict, require};
use super::play::Play;
use super::state::Turn;
use super::view::scope_of;
use super::{Event, Stage, View};
use crate::core::PlayerId;
use crate::formula::{Value, Var};
use crate::ids::*;
use crate::model::NextBidder;
use crate::vocabulary::Rule;

impl View<'_> {
    /// What the auction is bid with, while there is one.
    pub fn bid_with(&self) -> Option<ResourceId> {
        self.state.bid_with.filter(|_| self.state.stage == Stage::Bidding)
    }

    /// The space of a player's disc.
    pub fn bid(&self, player: PlayerId) -> Value {
        self.state.players.get(player.index()).map_or(0, |player| player.bid)
    }

    /// Whether his bid is final.
    pub fn is_locked(&self, player: PlayerId) -> bool {
        self.state.players.get(player.index()).is_some_and(|player| player.locked)
    }

    pub(super) fn test_bid(&self, player: PlayerId, amount: Value) -> Verdict {
        let resource = self.bid_with().ok_or(Breach::Rule(Rule::WrongStep))?;
        require(amount > self.bid(player), Rule::BidTooLow)?;
        require(self.rules.settings.bid_spaces.contains(&amount), Rule::NoSuchSpace)?;
        require(self.state.players.iter().all(|other| other.bid != amount), Rule::SpaceTaken)?;
        self.afford(player, resource, amount, Rule::BidNotHeld)
    }

    /// No move may leave a player with less than he has bid.
    pub(super) fn holds_bid(&self, player: PlayerId) -> Verdict {
        self.bid_with().map_or(Ok(()), |resource| self.afford(player, resource, self.bid(player), Rule::BidNotHeld))
    }

    /// Who decides after `last`, or with no `last` first. Nobody does once every disc is locked.
    pub(super) fn next_bidder(&self, last: Option<PlayerId>) -> Option<PlayerId> {
        let from_left = self.state.order.iter().rev().copied();
        let is_open = |&player: &PlayerId| !self.is_locked(player);
        match self.rules.settings.next_bidder {
            NextBidder::Lowest => from_left.filter(is_open).min_by_key(|&player| self.bid(player)),
            NextBidder::InTurn => {
                from_left.clone().skip_while(|&player| Some(player) != last).skip(1).chain(from_left).find(is_open)
            }
        }
    }
}

impl Play<'_> {
    pub(super) fn bid(&mut self, player: PlayerId, amount: Value) {
        (self.state.players[player.index()].bid, self.state.turn.over) = (amount, true);
        self.log(Event::Bid { player, price: amount });
    }

    pub(super) fn lock(&mut self, player: PlayerId) {
        (self.state.players[player.index()].locked, self.state.turn.over) = (true, true);
        self.log(Event::Locked { player });
    }

    /// Turns to the next bidder, or settles the auction and begins the turns.
    pub(super) fn continue_auction(&mut self, last: Option<PlayerId>) {
        if let Some(player) = self.view().next_bidder(last) {
            self.state.turn = Turn { player, ..Turn::default() };
            return;
        }
        let players = &self.state.players;
        self.state.order.sort_by_key(|player| -players[player.index()].bid);
        for (player, place) in self.state.order.into_iter().zip(1..) {
            let bid = self.view().bid(player);
            let scope = scope_of(player).with(Var::Price, bid).with(Var::Place, Value::from(place));
            let payment = self.rules.settings.bid_payment.get(self.view(), &scope);
            self.log(Event::Placed { player, place, bid });
            if let Some(resource) = self.state.bid_with {
                self.spend(player, resource, payment);
            }
        }
        self.state.players.iter_mut().for_each(|player| (player.bid, player.locked) = (0, false));
        self.begin_turn(Stage::Turns, self.state.order[0]);
    }
}
