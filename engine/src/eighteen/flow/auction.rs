//! The first sale of the privates.

use crate::core::PlayerId;
use crate::eighteen::breach::{Verdict, afford, price_within};
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::{PriceRange, Sink};
use crate::eighteen::play::Play;
use crate::eighteen::state::Bid;
use crate::eighteen::{Event, Move, View};
use crate::formula::{Money, Scope, UNLIMITED, Var};
use crate::ids::*;
use crate::model::{AuctionStyle, Moment};
use crate::vocabulary::{Actor, Holder, Rule};

impl<'a> View<'a> {
    /// The privates that have yet to be sold.
    pub(crate) fn lots(&self) -> impl Iterator<Item = PrivateId> + Clone + use<'a> {
        self.state.privates.iter().filter(|(_, it)| it.holder.is_none() && !it.closed).map(|(id, _)| id)
    }

    /// The private that can be bought outright, or is being contested.
    fn lead(&self) -> Option<PrivateId> {
        let waterfall = self.rules.settings.auction == AuctionStyle::Waterfall;
        self.lots().filter(|_| waterfall).min_by_key(|&private| self.private_cost(private))
    }

    pub(crate) fn bids_on(&self, private: PrivateId) -> impl Iterator<Item = &'a Bid> + Clone + use<'a> {
        self.state.bids.iter().filter(move |bid| bid.private == private)
    }

    pub(crate) fn top_bid(&self, private: PrivateId) -> Option<&'a Bid> {
        self.bids_on(private).max_by_key(|bid| bid.price)
    }

    /// The lowest bid on the lead private, whose bidder must raise or give up.
    fn contested(&self) -> Option<&'a Bid> {
        self.bids_on(self.lead()?).min_by_key(|bid| bid.price)
    }

    pub(crate) fn bidder(&self) -> PlayerId {
        match self.state.turn.actor {
            Actor::Player(player) if self.is_draft() => player,
            _ => self.contested().map_or(self.state.priority, |bid| bid.player),
        }
    }

    /// A private's face value, less what it has fallen in the auction.
    pub fn asking_price(&self, private: PrivateId) -> Money {
        (self.private_cost(private) - self.state.privates[private].dropped).max(0)
    }

    pub(crate) fn bid_range(&self, private: PrivateId) -> (Money, Money, Money) {
        let (settings, scope) = (&self.rules.settings, Scope::of(Var::Private, private));
        let (asking, raise) = (self.asking_price(private), settings.bid_raise.get(*self, &scope).max(1));
        let min = match (self.top_bid(private), self.lead()) {
            (Some(top), _) => top.price.saturating_add(raise),
            (None, Some(lead)) if lead == private => return (asking, asking, 1),
            (None, Some(_)) => asking.saturating_add(raise),
            (None, None) => asking,
        };
        (min, UNLIMITED, settings.bid_step.get(*self, &scope).max(1))
    }

    /// What a player could bid on `private`.
    pub(crate) fn uncommitted_cash(&self, player: PlayerId, private: PrivateId) -> Money {
        let all_commit = self.rules.settings.beaten_bids_hold_cash.get(*self, &Scope::EMPTY);
        let others = self.state.bids.iter().filter(|bid| bid.player == player && bid.private != private);
        let committed = others.filter(|&bid| all_commit || self.top_bid(bid.private) == Some(bid));
        self.cash(Holder::Player(player)) - committed.map(|bid| bid.price).sum::<Money>()
    }

    pub(crate) fn bid_candidates(&self, sink: Sink<Move>) -> bool {
        self.lots().any(|private| sink(Move::Bid { private, price: 0 }))
    }

    /// The bids that a player could make on a private.
    pub(crate) fn affordable_bids(&self, player: PlayerId, private: PrivateId) -> PriceRange {
        let (min, max, step) = self.bid_range(private);
        PriceRange { min, max: max.min(self.uncommitted_cash(player, private)), step }
    }
}

impl Test<'_> {
    pub(crate) fn bid(&mut self, player: PlayerId, private: PrivateId, price: Money) -> Verdict<Terms> {
        let view = self.view;
        let contest_elsewhere = view.contested().is_some_and(|bid| bid.private != private);
        Rule::NotOnOffer.unless(view.lots().any(|lot| lot == private) && !contest_elsewhere)?;
        let (min, max, step) = view.bid_range(private);
        price_within(price, min, max, step)?;
        afford(price, view.uncommitted_cash(player, private))?;
        self.scope.set(Var::Private, private).set(Var::Price, price);
        self.accept(price, None)
    }
}

impl Play<'_> {
    pub(crate) fn bid(&mut self, player: PlayerId, private: PrivateId, price: Money) {
        let (contest, lead) = (self.view().contested().is_some(), self.view().lead());
        self.state.bids.retain(|bid| (bid.private, bid.player) != (private, player));
        self.state.bids.push(Bid { private, player, price });
        if contest || lead != Some(private) {
            self.log(Event::Bid { player, private, price });
        }
        if !contest {
            self.state.passes = 0;
            self.next_bidder();
        }
    }

    pub(crate) fn pass_in_auction(&mut self, player: PlayerId) {
        self.log(Event::Passed { player });
        if let Some(&lowest) = self.view().contested() {
            return self.state.bids.retain(|&bid| bid != lowest);
        }
        self.next_bidder();
        self.state.passes += 1;
        if usize::from(self.state.passes) == self.state.seats.len() {
            self.state.passes = 0;
            self.all_passed();
        }
    }

    fn next_bidder(&mut self) {
        self.state.priority = self.view().left_of(self.state.priority);
        self.state.turn.actor = Actor::Player(self.state.priority);
    }

    fn all_passed(&mut self) {
        let view = self.view();
        let first = self.rules.privates.in_play().map(|(id, _)| id).min_by_key(|&private| view.private_cost(private));
        match view.lead() {
            Some(lead) if Some(lead) == first => self.drop_price(lead),
            Some(_) => {
                self.pay_private_incomes();
                self.fire(Moment::AuctionIncome, &Scope::EMPTY);
            }
            None => {
                for private in view.lots().collect::<Vec<_>>() {
                    match self.view().top_bid(private) {
                        Some(&top) => self.award(top),
                        None => self.drop_price(private),
                    }
                }
            }
        }
    }

    pub(crate) fn lower_price(&mut self, private: PrivateId) {
        let (settings, scope) = (&self.rules.settings, Scope::of(Var::Private, private));
        let fall = settings.price_drop.get(self.view(), &scope).clamp(1, self.view().asking_price(private).max(1));
        self.state.privates[private].dropped += fall;
        self.log(Event::PriceDropped { private, price: self.view().asking_price(private) });
    }

    fn drop_price(&mut self, private: PrivateId) {
        self.lower_price(private);
        if self.view().asking_price(private) == 0 {
            let free = Bid { private, player: self.state.priority, price: 0 };
            self.bid(free.player, private, 0);
            if !self.rules.settings.free_private_open.get(self.view(), &Scope::EMPTY) {
                self.award(free);
            }
        }
    }

    fn award(&mut self, Bid { private, player, price }: Bid) {
        self.state.bids.retain(|bid| bid.private != private);
        self.pay(Holder::Player(player), Holder::Bank, price);
        self.give_private(private, Holder::Player(player));
    }

    /// A bid that nobody is left to beat.
    fn winning_bid(&self) -> Option<Bid> {
        let view = self.view();
        let unopposed = || view.contested().filter(|bid| view.bids_on(bid.private).count() == 1).copied();
        if view.is_draft() { self.drafted() } else { unopposed() }
    }

    /// Sells each private that has been won. One that brings a presidency waits while another company is being started.
    pub(crate) fn award_winning_bids(&mut self) {
        while let Some(only) = self.winning_bid() {
            if self.state.to_start.is_some() && self.brings_presidency(only.private).is_some() {
                break;
            }
            self.award(only);
        }
    }
}
