//! Bids on privates, which stand and tie up money until an effect awards or withdraws them.
//!
//! Who is asked to bid, and what follows, is the library's to say.

use crate::core::PlayerId;
use crate::eighteen::breach::{Verdict, afford, price_within};
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::{PriceRange, Sink};
use crate::eighteen::play::Play;
use crate::eighteen::state::{Bid, Deed};
use crate::eighteen::{Event, Move, View};
use crate::formula::{Money, Scope, UNLIMITED, Var};
use crate::ids::*;
use crate::vocabulary::{Holder, Rule};

impl<'a> View<'a> {
    /// The privates that have yet to be sold.
    pub(crate) fn lots(&self) -> impl Iterator<Item = PrivateId> + Clone + use<'a> {
        self.state.privates.iter().filter(|(_, it)| it.holder.is_none() && !it.closed).map(|(id, _)| id)
    }

    pub(crate) fn bids_on(&self, private: PrivateId) -> impl Iterator<Item = &'a Bid> + Clone + use<'a> {
        self.state.bids.iter().filter(move |bid| bid.private == private)
    }

    pub(crate) fn top_bid(&self, private: PrivateId) -> Option<&'a Bid> {
        self.bids_on(private).max_by_key(|bid| bid.price)
    }

    /// A private's face value, less what it has fallen in the auction.
    pub fn asking_price(&self, private: PrivateId) -> Money {
        (self.private_cost(private) - self.state.privates[private].dropped).max(0)
    }

    /// How far a bid must go above the top bid.
    pub(crate) fn bid_raise(&self, private: PrivateId) -> Money {
        self.rules.settings.bid_raise.get(*self, &Scope::of(Var::Private, private)).max(1)
    }

    /// Whether the next bid on a private is as good as buying it.
    fn is_sold_outright(&self, private: PrivateId) -> bool {
        self.top_bid(private).is_none()
            && self.rules.settings.sold_outright.get(*self, &Scope::of(Var::Private, private))
    }

    pub(crate) fn bid_range(&self, private: PrivateId) -> (Money, Money, Money) {
        let (settings, scope) = (&self.rules.settings, Scope::of(Var::Private, private));
        let min = match self.top_bid(private) {
            Some(top) => top.price.saturating_add(self.bid_raise(private)),
            None => settings.opening_bid.get(*self, &scope).max(0),
        };
        if self.is_sold_outright(private) {
            (min, min, 1)
        } else {
            (min, UNLIMITED, settings.bid_step.get(*self, &scope).max(1))
        }
    }

    /// Whether a private can be bid on. Effects that are about one private ask for bids on that alone.
    fn is_on_offer(&self, private: PrivateId) -> bool {
        let only = self.question().and_then(|question| question.scope.get::<PrivateId>(Var::Private));
        only.is_none_or(|only| only == private) && self.lots().any(|lot| lot == private)
    }

    /// What a player could bid on `private`.
    pub(crate) fn uncommitted_cash(&self, player: PlayerId, private: PrivateId) -> Money {
        let all_commit = self.rules.settings.beaten_bids_hold_cash.get(*self, &Scope::EMPTY);
        let others = self.state.bids.iter().filter(|bid| bid.player == player && bid.private != private);
        let committed = others.filter(|&bid| all_commit || self.top_bid(bid.private) == Some(bid));
        self.cash(Holder::Player(player)) - committed.map(|bid| bid.price).sum::<Money>()
    }

    pub(crate) fn bid_candidates(&self, sink: Sink<Move>) -> bool {
        self.lots().filter(|&private| self.is_on_offer(private)).any(|private| sink(Move::Bid { private, price: 0 }))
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
        Rule::NotOnOffer.unless(view.is_on_offer(private))?;
        let (min, max, step) = view.bid_range(private);
        price_within(price, min, max, step)?;
        afford(price, view.uncommitted_cash(player, private))?;
        self.scope.set(Var::Private, private).set(Var::Price, price);
        self.accept(price, Some(Deed::default()))
    }
}

impl Play<'_> {
    pub(crate) fn bid(&mut self, player: PlayerId, private: PrivateId, price: Money) {
        if !self.view().is_sold_outright(private) {
            self.log(Event::Bid { player, private, price });
        }
        self.withdraw_bid(player, private);
        self.state.bids.push(Bid { private, player, price });
    }

    pub(crate) fn bid_untested(&mut self, player: PlayerId, private: PrivateId, price: Money) {
        if price < 0 || self.view().lots().all(|lot| lot != private) {
            return self.fail(format!(
                "{} cannot take a bid of {}",
                self.rules.privates[private].id,
                self.rules.money(price)
            ));
        }
        self.bid(player, private, price);
    }

    pub(crate) fn withdraw_bid(&mut self, player: PlayerId, private: PrivateId) {
        self.state.bids.retain(|bid| (bid.private, bid.player) != (private, player));
    }

    pub(crate) fn lower_price(&mut self, private: PrivateId) {
        let (settings, scope) = (&self.rules.settings, Scope::of(Var::Private, private));
        let fall = settings.price_drop.get(self.view(), &scope).clamp(1, self.view().asking_price(private).max(1));
        self.state.privates[private].dropped += fall;
        self.log(Event::PriceDropped { private, price: self.view().asking_price(private) });
    }

    pub(crate) fn award(&mut self, private: PrivateId) {
        let Some(&Bid { player, price, .. }) = self.view().top_bid(private) else { return };
        self.state.bids.retain(|bid| bid.private != private);
        self.pay(Holder::Player(player), Holder::Bank, price);
        self.give_private(private, Holder::Player(player));
    }
}
