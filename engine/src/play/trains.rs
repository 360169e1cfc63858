//! Buying trains, and what the first of a kind brings: phases, rusting and discards.

use super::Play;
use super::judge::{Terms, Test};
use crate::formula::{Money, Scope, Value, Var};
use crate::ids::*;
use crate::model::Moment;
use crate::refusal::{Verdict, price_within};
use crate::state::{Deed, ENDLESS};
use crate::{Event, Holder, Rule, View, limits};

impl<'a> View<'a> {
    /// The kinds of train that can be bought from the bank and the pool.
    pub(crate) fn trains_on_sale(&self) -> impl Iterator<Item = (TrainId, Holder)> + use<'a> {
        let (view, next) = (*self, self.next_train());
        let any_in_pool = self.state.trains.rows().iter().any(|stock| stock.pool > 0);
        self.rules.trains.in_play().flat_map(move |(train, _)| {
            let card = view.rules.card(train);
            let early = view.rules.trains[card].on_sale_from.is_some_and(|phase| phase <= view.state.phase);
            let new =
                (view.state.trains[card].bank > 0 && (Some(card) == next || early)).then_some((train, Holder::Bank));
            new.into_iter().chain((any_in_pool && view.trains_in_pool(train) > 0).then_some((train, Holder::Pool)))
        })
    }

    /// How many of a train's card the pool has, whichever side they show.
    pub(super) fn trains_in_pool(&self, train: TrainId) -> Value {
        self.rules.sides(train).map(|side| Value::from(self.state.trains[side].pool)).sum()
    }

    /// Where an effect buys a train: in the bank, unless only the pool has one or shows that side.
    pub(crate) fn source_of(&self, train: TrainId) -> Holder {
        let is_new = self.trains_on_sale().any(|offer| offer == (train, Holder::Bank));
        let shows_in_pool = self.rules.card(train) != train && self.state.trains[train].pool > 0;
        if shows_in_pool || !is_new && self.trains_in_pool(train) > 0 { Holder::Pool } else { Holder::Bank }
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
    pub(super) fn scrapyard(&self, train: TrainId, to_pool: bool) -> Option<Holder> {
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
    pub(super) fn train_room(&self, company: CompanyId) -> Value {
        self.train_limit(company) - self.trains(company).iter().filter(|&&it| !self.is_obsolete(it)).count() as Value
    }

    fn over_train_limit(&self, company: CompanyId) -> bool {
        !self.trains(company).is_empty() && self.train_room(company) < 0
    }

    pub(super) fn must_discard(&self) -> impl Iterator<Item = CompanyId> {
        let due = self.state.crowded && self.rules.settings.discard_now.get(*self, &self.scope());
        due.then(|| self.companies()).into_iter().flatten().filter(|&company| self.over_train_limit(company))
    }

    /// The most that a company may pay another for a train.
    pub(super) fn max_train_price(&self, company: CompanyId, train: TrainId) -> Money {
        self.rules.settings.max_train_price.get(*self, &self.company_scope(company).with(Var::Train, train))
    }
}

impl Test<'_> {
    pub(super) fn room_for_trains(&self, company: CompanyId, more: usize) -> Verdict {
        let (view, limit) = (self.view, self.view.train_limit(company));
        self.within(Rule::TrainLimit, limit - view.train_room(company) + more as Value, limit)?;
        Rule::TrainLimit.unless(view.trains(company).len() + more <= limits::TRAINS)
    }

    pub(super) fn buy_train(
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
        self.pass(price, Some(Deed { company: Some(company), source: Some(source), ..Deed::default() }))
    }

    pub(super) fn discard(&mut self, company: CompanyId, train: TrainId) -> Verdict<Terms> {
        Rule::NotYourTrain.unless(self.view.trains(company).contains(&train))?;
        *self.scope = self.view.company_scope(company).with(Var::Train, train);
        self.pass(0, None)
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

    pub(super) fn discard(&mut self, company: CompanyId, train: TrainId) {
        let to_pool = self.rules.settings.discards_to_pool.get(self.view(), &Scope::EMPTY);
        self.move_train(train, Holder::Company(company), self.view().scrapyard(train, to_pool));
        self.note_crowding();
    }

    pub(super) fn scrap_obsolete_trains(&mut self, company: CompanyId) {
        for train in self.state.companies[company].trains {
            if self.view().is_obsolete(train) {
                self.move_train(train, Holder::Company(company), None);
            }
        }
    }

    pub(super) fn note_crowding(&mut self) {
        let view = self.view();
        let crowded = view.companies().any(|company| view.over_train_limit(company));
        self.state.crowded = crowded;
    }

    /// Moves one train, or takes it out of the game.
    pub(crate) fn move_train(&mut self, train: TrainId, from: Holder, to: Option<Holder>) {
        let (stocks, companies) = (&mut self.state.trains, &mut self.state.companies);
        let take = |count: &mut u16| {
            let left = if *count == ENDLESS { Some(ENDLESS) } else { count.checked_sub(1) };
            left.map(|left| *count = left).is_some()
        };
        let taken = match from {
            Holder::Company(company) => {
                let trains = &mut companies[company].trains;
                trains.iter().position(|&owned| owned == train).map(|place| trains.remove(place)).is_some()
            }
            Holder::Pool => [train].into_iter().chain(self.rules.sides(train)).any(|side| take(&mut stocks[side].pool)),
            _ => take(&mut stocks[self.rules.card(train)].bank),
        };
        let placed = match to {
            Some(Holder::Company(company)) => companies[company].trains.try_push(train).is_none(),
            Some(_) => stocks[train].pool.checked_add(1).map(|pool| stocks[train].pool = pool).is_some(),
            None => true,
        };
        if !(taken && placed) {
            return self.fault(Rule::ImpossibleEffect);
        }
        self.log(Event::TrainMoved { train, from, to });
    }

    /// Starts a phase and rusts trains, if the train that has just left the bank is the first of its kind.
    pub(crate) fn first_of_kind(&mut self, train: TrainId) {
        let (rules, card) = (self.rules, self.rules.card(train));
        if std::mem::replace(&mut self.state.trains[card].seen, true) {
            return;
        }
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
        self.note_crowding();
    }

    pub(super) fn rust(&mut self, train: TrainId) {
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
