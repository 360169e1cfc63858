//! Buying and discarding trains.

use tinyvec::TinyVec;

use crate::eighteen::breach::{Verdict, afford, price_within};
use crate::eighteen::flow::Frame;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::{PriceRange, Sink};
use crate::eighteen::play::Play;
use crate::eighteen::state::Deed;
use crate::eighteen::{Move, View};
use crate::formula::{Money, Scope, Value, Var};
use crate::ids::*;
use crate::model::{Moment, Settings};
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Holder, Rule};

impl<'a> View<'a> {
    pub(crate) fn is_sold_to(&self, train: TrainId, company: CompanyId) -> bool {
        self.rules.trains[train].sold_to.get(*self, &Scope::of(Var::Train, train).with(Var::Company, company))
    }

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

    /// The trains of a company, of the pool or of an own holder. Nobody else has any, for a formula.
    pub(crate) fn trains_of(&self, holder: Holder) -> TinyVec<[TrainId; limits::TRAINS]> {
        match holder {
            Holder::Company(company) => self.company(company).trains.into(),
            Holder::Pool => {
                let stocks = self.state.trains.iter();
                stocks.flat_map(|(train, stock)| std::iter::repeat_n(train, stock.pool.into())).collect()
            }
            Holder::Own(own) => self.state.stores.trains.iter().filter(|it| it.0 == own).map(|it| it.1).collect(),
            Holder::Bank | Holder::Ipo | Holder::Player(_) => TinyVec::new(),
        }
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

    pub(super) fn over_train_limit(&self, company: CompanyId) -> bool {
        !self.trains(company).is_empty() && self.train_room(company) < 0
    }

    pub(crate) fn must_discard(&self) -> impl Iterator<Item = CompanyId> {
        let due = self.state.agenda.has(&Frame::Discards) && self.rules.settings.discard_now.get(*self, &self.scope());
        due.then(|| self.companies()).into_iter().flatten().filter(|&company| self.over_train_limit(company))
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
    pub(crate) fn used_train_prices(
        &self,
        company: CompanyId,
        train: TrainId,
        source: Holder,
        price: Money,
    ) -> Option<PriceRange> {
        let is_alone = price == 0;
        let own_means = self.company(company).cash + self.credit(company, source);
        let means =
            if self.may_lift(None, Rule::NoHelp) { self.both_purses(company).max(own_means) } else { own_means };
        let (min, max) = if is_alone { (0, means) } else { self.helped_prices(company, train)? };
        let (least, most) = self.train_prices(company, train, source);
        Some(PriceRange { min: min.max(least), max: max.min(most), step: 1 })
    }

    /// The least and the most that a company may pay another for a train.
    fn train_prices(&self, company: CompanyId, train: TrainId, source: Holder) -> (Money, Money) {
        let scope = self.company_scope(company).with(Var::Train, train).with(Var::Source, source);
        let Settings { min_train_price, max_train_price, .. } = &self.rules.settings;
        (min_train_price.get(*self, &scope).max(1), max_train_price.get(*self, &scope))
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
        Rule::TrainNotOnSale.unless(view.is_sold_to(train, company))?;
        let (min, max) = if let Holder::Company(seller) = source {
            let has_one = view.trains(seller).contains(&train) && !view.is_obsolete(train);
            Rule::TrainNotOnSale.unless(seller != company && has_one)?;
            Rule::NoTradeIn.unless(trade_in.is_none())?;
            view.train_prices(company, train, source)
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
        match view.check_funds(company, train, source, price, trade_in.is_some()) {
            Err(_) if self.lifts(Rule::NoHelp) => afford(price, view.both_purses(company))?,
            verdict => verdict?,
        }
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
        let scope =
            self.view().company_scope(id).with(Var::Train, train).with(Var::Source, source).with(Var::Price, price);
        self.fire(Moment::BeforeTrainBought, &scope);
        self.draw_on_credit(company, source, price);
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
        self.fire(Moment::TrainBought, &scope.with(Var::Player, self.view().president(id)));
    }

    pub(crate) fn discard(&mut self, company: CompanyId, train: TrainId) {
        let to_pool = self.rules.settings.discards_to_pool.get(self.view(), &Scope::of(Var::Train, train));
        self.move_train(train, Holder::Company(company), self.view().scrapyard(train, to_pool));
        self.note_train_limits();
    }

    /// Has a company buy a train from the bank or the pool, with no help from its president.
    pub(crate) fn sell_train(&mut self, train: TrainId, company: CompanyId, price: Money) {
        let cash = self.view().company(company).cash;
        if price > cash {
            let (name, price, cash) =
                (&self.rules.companies[company].id, self.rules.money(price), self.rules.money(cash));
            return self.fail(format!("{name} must pay {price}, and has {cash}"));
        }
        self.buy_train(company, train, self.view().source_of(train), price, None);
    }
}

fn distinct(trains: &[TrainId]) -> impl Iterator<Item = TrainId> {
    trains.iter().enumerate().filter(|&(place, train)| !trains[..place].contains(train)).map(|(_, &train)| train)
}
