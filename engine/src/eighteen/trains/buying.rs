//! Buying trains, and what the first of a kind brings: phases, rusting and discards.

use crate::eighteen::breach::{Verdict, price_within};
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::{PriceRange, Sink};
use crate::eighteen::play::Play;
use crate::eighteen::state::{Deed, ENDLESS};
use crate::eighteen::{Event, Move, View};
use crate::formula::{Money, Scope, Value, Var};
use crate::ids::*;
use crate::model::Moment;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Holder, Rule};

impl<'a> View<'a> {
    /// The kinds of train that can be bought from the bank and the pool.
    pub(crate) fn trains_on_sale(&self) -> impl Iterator<Item = (TrainId, Holder)> + use<'a> {
        let (view, next) = (*self, self.next_train());
        let any_in_pool = self.state.trains.rows().iter().any(|stock| stock.pool > 0);
        self.rules.trains.in_play().flat_map(move |(train, _)| {
            let card = view.rules.card(train);
            let early = view.rules.trains[card].on_sale_from.is_some_and(|phase| phase <= view.state.phase);
            let in_bank = view.state.trains[card].bank > 0 && (Some(card) == next || early);
            let in_pool = any_in_pool && view.trains_in_pool(train) > 0;
            in_bank.then_some((train, Holder::Bank)).into_iter().chain(in_pool.then_some((train, Holder::Pool)))
        })
    }

    /// How many of a train's card the pool has, whichever side they show.
    pub(crate) fn trains_in_pool(&self, train: TrainId) -> Value {
        self.rules.sides(train).map(|side| Value::from(self.state.trains[side].pool)).sum()
    }

    /// Where an effect buys a train: in the bank, unless only the pool has one or shows that side.
    pub(crate) fn source_of(&self, train: TrainId) -> Holder {
        let is_new = self.trains_on_sale().any(|offer| offer == (train, Holder::Bank));
        let shows_in_pool = self.rules.card(train) != train && self.state.trains[train].pool > 0;
        let only_in_pool = !is_new && self.trains_in_pool(train) > 0;
        if shows_in_pool || only_in_pool { Holder::Pool } else { Holder::Bank }
    }

    /// How many of a train's card the game has.
    pub(crate) fn train_count(&self, train: TrainId) -> Value {
        let card = self.rules.card(train);
        self.rules.trains[card].count.get(*self, &Scope::of(Var::Train, card))
    }

    /// Whether the first copy of a train has left the bank.
    pub(crate) fn has_appeared(&self, train: Option<TrainId>) -> bool {
        train.is_some_and(|train| self.state.trains[self.rules.card(train)].seen)
    }

    /// Whether a train is making its last run.
    pub fn is_obsolete(&self, train: TrainId) -> bool {
        self.has_appeared(self.rules.trains[train].obsolete_on)
    }

    /// Where a train goes that its company gives up: to the pool if the title says so, unless it is obsolete.
    pub(crate) fn scrapyard(&self, train: TrainId, to_pool: bool) -> Option<Holder> {
        (to_pool && !self.is_obsolete(train)).then_some(Holder::Pool)
    }

    /// The first train in the bank's order.
    pub(crate) fn next_train(&self) -> Option<TrainId> {
        self.state.trains.iter().find(|(_, stock)| stock.bank > 0).map(|(train, _)| train)
    }

    pub(crate) fn train_limit(&self, company: CompanyId) -> Value {
        let limit = self.rules.phases[self.state.phase].train_limit.get(*self, &self.company_scope(company));
        limit.clamp(0, limits::TRAINS as Value)
    }

    /// How many more trains a company may own. It is below 0 if it has too many.
    pub(crate) fn train_room(&self, company: CompanyId) -> Value {
        self.train_limit(company) - self.trains(company).iter().filter(|&&it| !self.is_obsolete(it)).count() as Value
    }

    fn over_train_limit(&self, company: CompanyId) -> bool {
        !self.trains(company).is_empty() && self.train_room(company) < 0
    }

    pub(crate) fn must_discard(&self) -> impl Iterator<Item = CompanyId> {
        let due = self.state.may_be_over_train_limit && self.rules.settings.discard_now.get(*self, &self.scope());
        due.then(|| self.companies()).into_iter().flatten().filter(|&company| self.over_train_limit(company))
    }

    #[inline]
    pub(crate) fn first_to_discard(&self) -> Option<CompanyId> {
        if self.state.may_be_over_train_limit { self.must_discard().next() } else { None }
    }

    pub(crate) fn discard_candidates(&self, company: CompanyId, sink: Sink<Move>) -> bool {
        distinct(self.trains(company)).any(|train| sink(Move::Discard { train }))
    }

    pub(crate) fn train_candidates(&self, company: CompanyId, sink: Sink<Move>) -> bool {
        self.new_train_candidates(sink) || self.used_train_candidates(company, sink)
    }

    /// The trains of the bank and the pool, each outright and with every trade-in.
    fn new_train_candidates(&self, sink: Sink<Move>) -> bool {
        self.trains_on_sale().any(|(train, source)| {
            let cost = self.train_cost(train);
            let trades = self.rules.trains[train].trade_in.iter().map(|&(old, off)| (Some(old), (cost - off).max(0)));
            let mut terms = [(None, cost)].into_iter().chain(trades);
            terms.any(|(trade_in, price)| sink(Move::BuyTrain { train, source, price, trade_in }))
        })
    }

    /// The trains of other companies. What the company can pay alone and what its president can help with are two
    /// candidates, since a sale leaves a gap between their prices. The first has the price 0.
    fn used_train_candidates(&self, company: CompanyId, sink: Sink<Move>) -> bool {
        self.companies().filter(|&seller| seller != company).any(|seller| {
            let source = Holder::Company(seller);
            distinct(self.trains(seller)).any(|train| {
                let mut prices = [0].into_iter().chain(self.helped_prices(company, train).map(|(min, _)| min));
                prices.any(|price| sink(Move::BuyTrain { train, source, price, trade_in: None }))
            })
        })
    }

    /// The prices that one of those candidates stands for.
    pub(crate) fn used_train_prices(&self, company: CompanyId, train: TrainId, price: Money) -> Option<PriceRange> {
        let is_alone = price == 0;
        let (min, max) = if is_alone { (1, self.company(company).cash) } else { self.helped_prices(company, train)? };
        Some(PriceRange { min, max: max.min(self.max_train_price(company, train)), step: 1 })
    }

    /// The most that a company may pay another for a train.
    pub(crate) fn max_train_price(&self, company: CompanyId, train: TrainId) -> Money {
        self.rules.settings.max_train_price.get(*self, &self.company_scope(company).with(Var::Train, train))
    }
}

impl Test<'_> {
    pub(crate) fn room_for_trains(&self, company: CompanyId, more: usize) -> Verdict {
        let (view, limit) = (self.view, self.view.train_limit(company));
        self.within(Rule::TrainLimit, limit - view.train_room(company) + more as Value, limit)?;
        Rule::TrainLimit.unless(view.trains(company).len() + more <= limits::TRAINS)
    }

    pub(crate) fn buy_train(
        &mut self,
        company: CompanyId,
        train: TrainId,
        source: Holder,
        price: Money,
        trade_in: Option<TrainId>,
    ) -> Verdict<Terms> {
        let view = self.view;
        self.scope.set(Var::Train, train).set(Var::Source, source).set(Var::Price, price);
        let (min, max) = if let Holder::Company(seller) = source {
            let has_one = view.trains(seller).contains(&train) && !view.is_obsolete(train);
            Rule::TrainNotOnSale.unless(seller != company && has_one)?;
            Rule::NoTradeIn.unless(trade_in.is_none())?;
            (1, view.max_train_price(company, train))
        } else {
            Rule::TrainNotOnSale.unless(view.trains_on_sale().any(|offer| offer == (train, source)))?;
            let discount = trade_in.map(|old| {
                let listed = view.rules.trains[train].trade_in.iter().find(|&&(kind, _)| kind == old);
                listed.filter(|_| view.trains(company).contains(&old)).map(|&(_, off)| off).ok_or(Rule::NoTradeIn)
            });
            let cost = (view.train_cost(train) - discount.transpose()?.unwrap_or(0)).max(0);
            (cost, cost)
        };
        if trade_in.is_none() {
            self.room_for_trains(company, 1)?;
        }
        price_within(price, min, max, 1)?;
        view.check_funds(company, train, source, price, trade_in.is_some())?;
        self.accept(price, Some(Deed { company: Some(company), source: Some(source), ..Deed::default() }))
    }

    pub(crate) fn discard(&mut self, company: CompanyId, train: TrainId) -> Verdict<Terms> {
        Rule::NotYourTrain.unless(self.view.trains(company).contains(&train))?;
        *self.scope = self.view.company_scope(company).with(Var::Train, train);
        self.accept(0, None)
    }
}

impl Play<'_> {
    pub(crate) fn buy_train(
        &mut self,
        id: CompanyId,
        train: TrainId,
        source: Holder,
        price: Money,
        trade_in: Option<TrainId>,
    ) {
        let company = Holder::Company(id);
        if let Some(president) = self.view().president(id) {
            self.pay(Holder::Player(president), company, (price - self.view().cash(company)).max(0));
        }
        self.pay(company, source, price);
        if let Some(old) = trade_in {
            self.move_train(old, company, self.view().scrapyard(old, true));
        }
        self.move_train(train, source, Some(company));
        if source == Holder::Bank {
            self.first_of_kind(train);
        }
        let scope = self.view().company_scope(id).with(Var::Train, train);
        self.fire(Moment::TrainBought, &scope.with(Var::Source, source).with(Var::Price, price));
    }

    pub(crate) fn discard(&mut self, company: CompanyId, train: TrainId) {
        let to_pool = self.rules.settings.discards_to_pool.get(self.view(), &Scope::EMPTY);
        self.move_train(train, Holder::Company(company), self.view().scrapyard(train, to_pool));
        self.note_train_limits();
    }

    /// Has a company buy a train at its cost, with no help from its president.
    pub(crate) fn sell_train_at_cost(&mut self, train: TrainId, company: CompanyId) {
        let price = self.view().train_cost(train);
        if price > self.view().company(company).cash {
            self.fault(Rule::ImpossibleEffect);
        }
        self.buy_train(company, train, self.view().source_of(train), price, None);
    }

    pub(crate) fn export_train(&mut self) {
        let Some(train) = self.view().next_train() else { return };
        self.log(Event::TrainExported { train });
        self.move_train(train, Holder::Bank, None);
        self.first_of_kind(train);
    }

    pub(crate) fn remove_new_train(&mut self, train: TrainId) {
        if self.view().trains_left(train) != Some(0) {
            self.move_train(train, Holder::Bank, None);
        }
    }

    pub(crate) fn scrap_obsolete_trains(&mut self, company: CompanyId) {
        for train in self.state.companies[company].trains {
            if self.view().is_obsolete(train) {
                self.move_train(train, Holder::Company(company), None);
            }
        }
    }

    pub(crate) fn note_train_limits(&mut self) {
        let view = self.view();
        let crowded = view.companies().any(|company| view.over_train_limit(company));
        self.state.may_be_over_train_limit = crowded;
    }

    /// Moves one train, or takes it out of the game.
    pub(crate) fn move_train(&mut self, train: TrainId, from: Holder, to: Option<Holder>) {
        let moved = self.take_train(train, from).and_then(|()| to.map_or(Some(()), |to| self.put_train(train, to)));
        match moved {
            Some(()) => self.log(Event::TrainMoved { train, from, to }),
            None => self.fault(Rule::ImpossibleEffect),
        }
    }

    /// Fails if the holder has no such train. The pool gives up a card that shows another side, if it must.
    fn take_train(&mut self, train: TrainId, from: Holder) -> Option<()> {
        let stocks = &mut self.state.trains;
        match from {
            Holder::Company(company) => {
                let trains = &mut self.state.companies[company].trains;
                trains.remove(trains.iter().position(|&owned| owned == train)?);
            }
            Holder::Pool => {
                let side = [train].into_iter().chain(self.rules.sides(train)).find(|&side| stocks[side].pool > 0)?;
                stocks[side].pool -= 1;
            }
            Holder::Bank | Holder::Ipo | Holder::Player(_) => {
                let left = &mut stocks[self.rules.card(train)].bank;
                if *left != ENDLESS {
                    *left = left.checked_sub(1)?;
                }
            }
        }
        Some(())
    }

    /// Fails if there is no room. A train that does not go to a company goes to the pool.
    fn put_train(&mut self, train: TrainId, to: Holder) -> Option<()> {
        if let Holder::Company(company) = to {
            let overflow = self.state.companies[company].trains.try_push(train);
            return overflow.is_none().then_some(());
        }
        self.state.trains[train].pool = self.state.trains[train].pool.checked_add(1)?;
        Some(())
    }

    /// Starts a phase and rusts trains, if the train that has just left the bank is the first of its kind.
    pub(crate) fn first_of_kind(&mut self, train: TrainId) {
        let (rules, card) = (self.rules, self.rules.card(train));
        if self.state.trains[card].seen {
            return;
        }
        self.state.trains[card].seen = true;
        let is_it = |named: Option<TrainId>| named.is_some_and(|named| rules.card(named) == card);
        let started = rules.phases.in_play().find(|(id, it)| is_it(it.starts_on) && *id > self.state.phase);
        if let Some((phase, _)) = started {
            self.state.phase = phase;
            self.log(Event::PhaseBegan { phase });
        }
        for (id, old) in rules.trains.in_play() {
            if is_it(old.rusts_on) {
                self.rust(id);
            } else if is_it(old.obsolete_on) {
                self.withdraw(id);
            }
        }
        if started.is_some() {
            self.fire(Moment::PhaseStart, &Scope::EMPTY);
        }
        self.note_train_limits();
    }

    pub(crate) fn rust(&mut self, train: TrainId) {
        for (company, _) in self.rules.companies.in_play() {
            while self.view().trains(company).contains(&train) {
                self.move_train(train, Holder::Company(company), None);
            }
        }
        self.withdraw(train);
    }

    /// Takes a kind of train out of the pool and the bank.
    fn withdraw(&mut self, train: TrainId) {
        for _ in 0..self.state.trains[train].pool {
            self.move_train(train, Holder::Pool, None);
        }
        while !matches!(self.state.trains[train].bank, 0 | ENDLESS) {
            self.move_train(train, Holder::Bank, None);
        }
        self.state.trains[train].bank = 0;
    }
}

fn distinct(trains: &[TrainId]) -> impl Iterator<Item = TrainId> {
    trains.iter().enumerate().filter(|&(place, train)| !trains[..place].contains(train)).map(|(_, &train)| train)
}
