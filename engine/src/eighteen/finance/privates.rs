//! Privates: buying them from players, their income, and closing them.

use std::ops::RangeInclusive;

use crate::eighteen::breach::{Verdict, afford, price_within};
use crate::eighteen::flow::Frame;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::{PriceRange, Sink};
use crate::eighteen::play::Play;
use crate::eighteen::state::Deed;
use crate::eighteen::{DraftCard, Event, Move, View};
use crate::formula::{Money, Scope, UNLIMITED, Var};
use crate::ids::*;
use crate::model::Moment;
use crate::vocabulary::{Actor, Holder, Round, Rule};

impl View<'_> {
    pub(crate) fn private_prices(&self, buyer: Actor, private: PrivateId) -> (Money, Money) {
        let Actor::Company(company) = buyer else { return (1, UNLIMITED) };
        let (private, scope) = (&self.rules.privates[private], self.company_scope(company).with(Var::Private, private));
        (private.min_price.get(*self, &scope).max(0), private.max_price.get(*self, &scope))
    }

    pub(crate) fn is_with_another_player(&self, private: PrivateId, buyer: Actor) -> bool {
        self.private_owner(private).is_some_and(|seller| matches!(seller, Holder::Player(_)) && seller != buyer.into())
    }

    pub(crate) fn private_income(&self, private: PrivateId) -> Money {
        self.rules.privates[private].income.get(*self, &Scope::of(Var::Private, private))
    }

    /// Whether a private's face value, with those of some of its owner's others, is among some amounts.
    pub(crate) fn sums_to(&self, private: PrivateId, amounts: RangeInclusive<Money>) -> bool {
        /// Far more than the sums of any real set of privates.
        const MOST_SUMS: usize = 10_000;
        let others = self.private_owner(private).into_iter().flat_map(|owner| self.open_privates(owner));
        let mut sums = vec![self.private_cost(private)];
        for cost in others.filter(|&other| other != private).map(|other| self.private_cost(other)) {
            let more: Vec<_> =
                sums.iter().map(|sum| sum.saturating_add(cost)).filter(|sum| sum <= amounts.end()).collect();
            sums.extend(more);
            sums.sort_unstable();
            sums.dedup();
            if sums.len() > MOST_SUMS {
                self.evaluation.fail(Rule::BadArithmetic);
                break;
            }
        }
        sums.iter().any(|sum| amounts.contains(sum))
    }

    pub(crate) fn private_candidates(&self, buyer: Actor, sink: Sink<Move>) -> bool {
        let open = self.state.privates.iter().filter(|(_, private)| !private.closed).map(|(id, _)| id);
        let mut with_others = open.filter(|&private| self.is_with_another_player(private, buyer));
        with_others.any(|private| sink(Move::BuyPrivate { private, price: 0 }))
    }

    /// The prices that a buyer could pay for a private.
    pub(crate) fn affordable_private_prices(&self, buyer: Actor, private: PrivateId) -> PriceRange {
        let (min, max) = self.private_prices(buyer, private);
        PriceRange { min, max: max.min(self.cash(buyer.into())), step: 1 }
    }
}

impl Test<'_> {
    pub(crate) fn buy_private(&mut self, buyer: Actor, private: PrivateId, price: Money) -> Verdict<Terms> {
        let (view, seller) = (self.view, self.view.private_owner(private));
        Rule::NotForSale.unless(view.is_with_another_player(private, buyer) && !view.private_closed(private))?;
        self.scope.set(Var::Private, private).set(Var::Source, seller).set(Var::Price, price);
        let on_sale = match buyer {
            Actor::Player(_) => &view.rules.settings.players_buy_privates,
            Actor::Company(_) => &view.rules.settings.companies_buy_privates,
        };
        self.require(Rule::PrivatesNotOnSale, on_sale.get(view, self.scope))?;
        if let Actor::Company(company) = buyer {
            Rule::PrivatesNotOnSale.unless(!view.is_minor(company))?;
            if let Some(minor) = view.minor_of(private) {
                self.room_for_trains(company, view.trains(minor).len())?;
            }
        }
        Rule::NotForSale.unless(view.rules.privates[private].for_sale.get(view, self.scope))?;
        let (min, max) = view.private_prices(buyer, private);
        price_within(price, min, max, 1)?;
        afford(price, view.cash(buyer.into()))?;
        if let Actor::Player(player) = buyer {
            self.require(Rule::OnePurchase, !view.has_purchased())?;
            self.not_bound_to_sell(player)?;
        }
        self.accept(price, Some(Deed { source: seller, ..Deed::default() }))
    }
}

impl Play<'_> {
    pub(crate) fn buy_private(&mut self, buyer: Actor, private: PrivateId, price: Money) {
        let Some(seller) = self.state.privates[private].holder else { return };
        self.pay(buyer.into(), seller, price);
        self.give_private(private, buyer.into());
        if let Actor::Company(company) = buyer {
            let scope = self.view().company_scope(company).with(Var::Private, private);
            self.fire(Moment::PrivateBought, &scope.with(Var::Source, seller).with(Var::Price, price));
        }
    }

    /// Hands over a private. Its first player also gets the certificate that comes with it.
    pub(crate) fn give_private(&mut self, private: PrivateId, to: Holder) {
        let first_sale = self.state.privates[private].holder.replace(to).is_none();
        self.log(Event::PrivateMoved { private, to });
        self.state.bids.retain(|bid| bid.private != private);
        self.state.deck.retain(|&card| card != DraftCard::Private(private));
        self.follow_private(private, to);
        let Holder::Player(player) = to else { return };
        let share = self.rules.privates[private].share.get(self.view(), &Scope::of(Var::Private, private));
        if let Some(company) =
            share.filter(|&company| first_sale && self.view().ordinary_shares(Holder::Ipo, company) > 0)
        {
            self.move_shares(company, Holder::Ipo, Some(to), 1);
        }
        if let Some(company) = self.brings_presidency(private).filter(|_| first_sale) {
            self.state.agenda.forget_start(company);
            self.state.agenda.add(Frame::Start(player, company));
        }
    }

    pub(crate) fn brings_presidency(&self, private: PrivateId) -> Option<CompanyId> {
        let company = self.rules.privates[private].presidency.get(self.view(), &Scope::of(Var::Private, private))?;
        Some(company).filter(|&company| self.view().cell(company).is_none() && !self.view().company(company).closed)
    }

    pub(crate) fn pay_private_incomes(&mut self) {
        for (private, _) in self.rules.privates.in_play() {
            if let Some(holder) = self
                .view()
                .private_owner(private)
                .filter(|&it| it != Holder::Bank && !self.view().private_closed(private))
            {
                self.pay(Holder::Bank, holder, self.view().private_income(private));
            }
        }
    }

    pub(crate) fn pay_incomes_now(&mut self) {
        self.pay_private_incomes();
        if self.state.round == Round::Auction {
            self.fire(Moment::AuctionIncome, &Scope::EMPTY);
        }
    }

    pub(crate) fn close_private(&mut self, private: PrivateId) {
        if !self.state.privates[private].closed {
            self.state.privates[private].closed = true;
            self.state.bids.retain(|bid| bid.private != private);
            self.state.deck.retain(|&card| card != DraftCard::Private(private));
            self.log(Event::PrivateClosed { private });
            if let Some(minor) = self.view().minor_of(private) {
                self.close_with_stations(minor);
            }
            self.fire(Moment::PrivateClosed, &Scope::of(Var::Private, private));
        }
    }
}
