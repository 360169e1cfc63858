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
        let (rules, state, next) = (self.rules, self.state, self.next_train());
        state.trains.iter().flat_map(move |(train, stock)| {
            let early = rules.trains[train].on_sale_from.is_some_and(|phase| phase <= state.phase);
            let new = (stock.bank > 0 && (Some(train) == next || early)).then_some((train, Holder::Bank));
            new.into_iter().chain((stock.pool > 0).then_some((train, Holder::Pool)))
        })
    }

    /// The first train in the bank's order.
    pub(crate) fn next_train(&self) -> Option<TrainId> {
        self.state.trains.iter().find(|(_, stock)| stock.bank > 0).map(|(train, _)| train)
    }

    pub(crate) fn train_limit(&self, company: CompanyId) -> Value {
        let limit = self.rules.phases[self.state.phase].train_limit.get(*self, &self.company_scope(company));
        limit.clamp(0, limits::TRAINS as Value)
    }

    fn over_train_limit(&self, company: CompanyId) -> bool {
        !self.trains(company).is_empty() && self.trains(company).len() as Value > self.train_limit(company)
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
    pub(super) fn buy_train(
        mut self,
        company: CompanyId,
        train: TrainId,
        source: Holder,
        price: Money,
        trade_in: Option<TrainId>,
    ) -> Verdict<Terms> {
        let view = self.view;
        self.scope = self.scope.with(Var::Train, train).with(Var::Source, source).with(Var::Price, price);
        let (min, max) = if let Holder::Company(seller) = source {
            Rule::TrainNotOnSale.unless(seller != company && view.trains(seller).contains(&train))?;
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
            self.within(Rule::TrainLimit, view.trains(company).len() as Value + 1, view.train_limit(company))?;
            Rule::TrainLimit.unless(view.trains(company).len() < limits::TRAINS)?;
        }
        price_within(price, min, max, 1)?;
        view.check_funds(company, train, source, price, trade_in.is_some())?;
        self.pass(price, Some(Deed { company: Some(company), source: Some(source), ..Deed::default() }))
    }

    pub(super) fn discard(mut self, company: CompanyId, train: TrainId) -> Verdict<Terms> {
        Rule::NotYourTrain.unless(self.view.trains(company).contains(&train))?;
        self.scope = self.view.company_scope(company).with(Var::Train, train);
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
            self.move_train(old, company, Some(Holder::Pool));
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
        self.move_train(train, Holder::Company(company), to_pool.then_some(Holder::Pool));
        self.note_crowding();
    }

    fn note_crowding(&mut self) {
        let view = self.view();
        let crowded = view.companies().any(|company| view.over_train_limit(company));
        self.state.crowded = crowded;
    }

    /// Moves one train, or takes it out of the game.
    pub(crate) fn move_train(&mut self, train: TrainId, from: Holder, to: Option<Holder>) {
        let (stock, companies) = (&mut self.state.trains[train], &mut self.state.companies);
        let take = |count: &mut u16| {
            let left = if *count == ENDLESS { Some(ENDLESS) } else { count.checked_sub(1) };
            left.map(|left| *count = left).is_some()
        };
        let taken = match from {
            Holder::Company(company) => {
                let trains = &mut companies[company].trains;
                trains.iter().position(|&owned| owned == train).map(|place| trains.remove(place)).is_some()
            }
            Holder::Pool => take(&mut stock.pool),
            _ => take(&mut stock.bank),
        };
        let placed = match to {
            Some(Holder::Company(company)) => companies[company].trains.try_push(train).is_none(),
            Some(_) => stock.pool.checked_add(1).map(|pool| stock.pool = pool).is_some(),
            None => true,
        };
        if !(taken && placed) {
            return self.fault(Rule::ImpossibleEffect);
        }
        self.log(Event::TrainMoved { train, from, to });
    }

    /// Starts a phase and rusts trains, if the train that has just left the bank is the first of its kind.
    pub(crate) fn first_of_kind(&mut self, train: TrainId) {
        if std::mem::replace(&mut self.state.trains[train].seen, true) {
            return;
        }
        let started =
            self.rules.phases.in_play().find(|(id, it)| it.starts_on == Some(train) && *id > self.state.phase);
        if let Some((phase, _)) = started {
            self.state.phase = phase;
            self.log(Event::PhaseBegan { phase });
        }
        for (old, _) in self.rules.trains.in_play().filter(|(_, old)| old.rusts_on == Some(train)) {
            self.rust(old);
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
        for _ in 0..self.state.trains[train].pool {
            self.move_train(train, Holder::Pool, None);
        }
        self.state.trains[train].bank = 0;
    }
}
