//! A player's dealings: starting a company, buying and selling.

use crate::core::PlayerId;
use crate::eighteen::breach::{Verdict, afford};
use crate::eighteen::flow::Frame;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::Sink;
use crate::eighteen::play::Play;
use crate::eighteen::state::{Deed, Sale};
use crate::eighteen::{Event, Move, View};
use crate::formula::{Money, Scope, Value, Var};
use crate::ids::*;
use crate::model::{Id, Moment, Selling};
use crate::vocabulary::Round;
use crate::vocabulary::{Actor, Cell, Holder, MoveKind, Rule};

impl View<'_> {
    pub(crate) fn has_purchased(&self) -> bool {
        self.state.turn.deeds.iter().any(Deed::is_purchase)
    }

    pub(crate) fn sold_this_round(&self, player: PlayerId, company: CompanyId) -> bool {
        self.state.round == Round::Stock && self.state.players[player.index()].has_sold(company)
    }

    /// What one share costs from the initial offer or the pool.
    pub fn share_price(&self, company: CompanyId, source: Holder) -> Money {
        match source {
            Holder::Ipo => self.rules.settings.ipo_price.get(*self, &Scope::of(Var::Company, company)),
            _ => self.price(company),
        }
    }

    /// What the bank pays for one share of a company.
    pub fn sale_price(&self, company: CompanyId) -> Money {
        self.rules.settings.sale_price.get(*self, &self.company_scope(company))
    }

    /// The largest number of a company's shares that a player could sell now.
    pub(crate) fn largest_sale(&self, player: PlayerId, company: CompanyId) -> Option<u8> {
        let scope = &mut self.scope().with(Var::Player, player);
        (1..=self.shares(Holder::Player(player), company))
            .rev()
            .find(|&shares| Test::new(*self, MoveKind::Sell, scope).sell(player, company, shares).is_ok())
    }

    pub(crate) fn start_candidates(&self, by: Actor, sink: Sink<Move>) -> bool {
        let can_pay = |price| self.state.agenda.company_to_start().is_some() || price <= self.cash(by.into());
        self.companies().filter(|&company| self.cell(company).is_none() && !self.is_minor(company)).any(|company| {
            let cost = |cell| self.rules.cell(cell).map_or(0, |cell| cell.price) * self.size(company).president;
            self.rules.pars.iter().any(|&cell| can_pay(cost(cell)) && sink(Move::Start { company, cell }))
        })
    }

    pub(crate) fn purchase_candidates(&self, player: PlayerId, sink: Sink<Move>) -> bool {
        let (cash, may_rebuy) = (self.cash(Holder::Player(player)), self.may_lift(None, Rule::SoldThisRound));
        let open = |&company: &CompanyId| {
            self.cell(company).is_some() && (may_rebuy || !self.sold_this_round(player, company))
        };
        self.companies().filter(open).any(|company| {
            [Holder::Ipo, Holder::Pool].into_iter().any(|source| {
                self.shares(source, company) > 0
                    && self.share_price(company, source) <= cash
                    && sink(Move::Buy { company, source })
            })
        })
    }

    pub(crate) fn sale_candidates(&self, by: Actor, sink: Sink<Move>) -> bool {
        self.companies()
            .any(|company| (1..=self.shares(by.into(), company)).any(|shares| sink(Move::Sell { company, shares })))
    }

    fn holding_limit(&self, player: PlayerId, company: CompanyId) -> Value {
        if self.in_zone(company, |zone| zone.any_holding) {
            100
        } else {
            self.rules.settings.holding_limit.get(*self, Scope::of(Var::Company, company).set(Var::Player, player)).0
        }
    }

    /// Whether a player is over a limit, and has a sale that he must therefore make.
    fn must_sell(&self, player: PlayerId) -> bool {
        let over_certificates = self.certificates(player, true) > self.certificate_limit(player);
        let sells_down = self.rules.settings.must_sell_down.get(*self, &Scope::EMPTY);
        let over_holding = |company| {
            let held = self.shares(Holder::Player(player), company);
            sells_down && held > 0 && self.percent(company, held).0 > self.holding_limit(player, company)
        };
        self.companies().any(|it| (over_certificates || over_holding(it)) && self.largest_sale(player, it).is_some())
    }
}

impl Test<'_> {
    pub(crate) fn not_bound_to_sell(&self, player: PlayerId) -> Verdict {
        self.require(
            Rule::MustSell,
            self.view.state.round != Round::Stock || !self.must_sell.get_or_init(|| self.view.must_sell(player)),
        )
    }

    fn about(&mut self, company: CompanyId, source: Option<Holder>, shares: Value) -> Verdict {
        self.scope.set(Var::Company, company).set(Var::Source, source).set(Var::Shares, shares);
        Rule::NotInPlay.unless(!self.view.company(company).closed)
    }

    fn deed(&self, player: PlayerId, company: CompanyId) -> Deed {
        let by_president = self.view.president(company) == Some(player);
        Deed { company: Some(company), source: self.scope.get(Var::Source), by_president, ..Deed::default() }
    }

    pub(crate) fn start(&mut self, player: PlayerId, company: CompanyId, cell: Cell) -> Verdict<Terms> {
        let (view, shares) = (self.view, self.view.size(company).president);
        self.about(company, Some(Holder::Ipo), shares)?;
        Rule::AlreadyStarted.unless(view.cell(company).is_none())?;
        Rule::NoShare.unless(Value::from(view.company(company).ipo) >= shares)?;
        let is_par = view.zone_at(Some(cell)).is_some_and(|zone| zone.par);
        let price = view.rules.cell(cell).filter(|_| is_par).ok_or(Rule::NotAParCell)?.price;
        self.scope.set(Var::Price, price);
        if let Some(due) = view.state.agenda.company_to_start() {
            Rule::DecideFirst.unless(due == company)?;
            return self.accept(0, None);
        }
        self.require(Rule::OnePurchase, !view.has_purchased())?;
        afford(price * shares, view.cash(Holder::Player(player)))?;
        self.room_for(player, company, shares as u8, true)?;
        let deed = self.deed(player, company);
        self.accept(price * shares, Some(deed))
    }

    pub(crate) fn buy(&mut self, player: PlayerId, company: CompanyId, source: Holder) -> Verdict<Terms> {
        let (view, settings) = (self.view, &self.view.rules.settings);
        self.about(company, Some(source), 1)?;
        Rule::NotStarted.unless(view.cell(company).is_some())?;
        Rule::NoShare.unless(matches!(source, Holder::Ipo | Holder::Pool) && view.shares(source, company) > 0)?;
        // With only the president's certificate left, one share of it can be had by a player who then needs no more.
        let ordinary = view.ordinary_shares(source, company) > 0;
        let held = Value::from(view.shares(Holder::Player(player), company));
        Rule::NoShare.unless(ordinary || held + 1 == view.size(company).president)?;
        self.require(Rule::OnePurchase, !view.has_purchased() || settings.may_buy_again.get(view, self.scope))?;
        self.require(Rule::SoldThisRound, !view.sold_this_round(player, company))?;
        let price = view.share_price(company, source);
        afford(price, view.cash(Holder::Player(player)))?;
        self.room_for(player, company, 1, ordinary)?;
        let deed = self.deed(player, company);
        self.accept(price, Some(deed))
    }

    /// The limits on a player who takes one more certificate.
    fn room_for(&self, player: PlayerId, company: CompanyId, shares: u8, new_certificate: bool) -> Verdict {
        let view = self.view;
        let percent = view.percent(company, view.shares(Holder::Player(player), company) + shares);
        self.within(Rule::HoldingLimit, percent.0, view.holding_limit(player, company))?;
        if new_certificate && !view.in_zone(company, |zone| zone.uncounted) {
            self.within(Rule::CertificateLimit, view.certificates(player, true) + 1, view.certificate_limit(player))?;
        }
        self.not_bound_to_sell(player)
    }

    pub(crate) fn sell(&mut self, player: PlayerId, company: CompanyId, shares: u8) -> Verdict<Terms> {
        let (view, settings, turn) = (self.view, &self.view.rules.settings, &self.view.state.turn);
        self.about(company, None, shares.into())?;
        let mut held = view.company(company).held;
        Rule::NotYourShares.unless((1..=held[player.index()]).contains(&shares))?;
        Rule::NotStarted.unless(view.cell(company).is_some())?;
        // A sale that effects ask for is no sale for a train, even in a company's turn.
        let operating = view.operating().filter(|_| view.open_question().is_none());
        if view.operating().is_none() {
            self.require(Rule::TooEarlyToSell, settings.may_sell.get(view, self.scope))?;
            let has_sold = turn.deeds_of(MoveKind::Sell).next().is_some();
            let too_late = match settings.selling {
                Selling::BeforeOrAfter => {
                    has_sold && turn.deeds.iter().rfind(|it| !it.extra).is_some_and(Deed::is_purchase)
                }
                Selling::Before => view.has_purchased(),
                Selling::AnyTime => false,
            };
            self.require(Rule::TooLateToSell, !too_late)?;
        }
        let sold_before = turn.deeds_of(MoveKind::Sell).any(|sale| sale.company == Some(company));
        self.require(Rule::OneSale, !(sold_before && settings.one_sale_per_company.get(view, self.scope)))?;
        let pool = view.company(company).pool + shares;
        self.within(Rule::PoolLimit, view.percent(company, pool).0, settings.pool_limit.get(view, self.scope).0)?;
        held[player.index()] -= shares;
        let successor = view.president_with(company, &held);
        if successor.is_none() && view.president(company).is_some() {
            let whole_certificate = Value::from(pool) >= view.size(company).president;
            Rule::NoSuccessor.unless(whole_certificate && settings.presidency_to_pool.get(view, self.scope))?;
        }
        if let Some(operating) = operating {
            self.emergency_sale(operating, player, company, shares, successor)?;
        }
        let deed = Deed { amount: view.sale_price(company), ..self.deed(player, company) };
        self.accept(0, Some(deed))
    }
}

impl Play<'_> {
    pub(crate) fn start(&mut self, player: PlayerId, company: CompanyId, cell: Cell, cost: Money) {
        self.state.agenda.forget_start(company);
        self.place_price(company, cell);
        let (price, shares) = (self.view().price(company), self.view().size(company).president as u8);
        let state = &mut self.state.companies[company];
        (state.par, state.president) = (price, Some(player));
        state.ipo -= shares;
        state.held[player.index()] += shares;
        self.log(Event::Started { company, player, price });
        self.pay_for_shares(player, company, Holder::Ipo, cost);
        self.fire(Moment::CompanyStarted, &self.view().company_scope(company));
        self.review_company(company);
    }

    /// Starts a company by an effect, at the first par cell of a price.
    pub(crate) fn start_at(&mut self, player: PlayerId, company: CompanyId, price: Money) {
        let (view, name) = (self.view(), &self.rules.companies[company].id);
        let has_certificate = Value::from(view.company(company).ipo) >= view.size(company).president;
        match self.rules.par_cells().find(|(_, cell)| cell.price == price) {
            _ if view.cell(company).is_some() || !has_certificate => self.fail(format!("{name} cannot be started now")),
            Some((cell, _)) => self.start(player, company, cell, 0),
            None => self.fail(format!("no par cell has the price {}", self.rules.money(price))),
        }
    }

    pub(crate) fn buy(&mut self, player: PlayerId, company: CompanyId, source: Holder, cost: Money) {
        let scope = Scope::of(Var::Company, company).with(Var::Player, player).with(Var::Source, source);
        self.fire(Moment::BeforeShareBought, &scope);
        if self.view().shares(source, company) > 0 {
            self.pay_for_shares(player, company, source, cost);
            self.move_shares(company, source, Some(Holder::Player(player)), 1);
        }
    }

    fn pay_for_shares(&mut self, player: PlayerId, company: CompanyId, source: Holder, cost: Money) {
        let payee = self.rules.settings.ipo_pays.get(self.view(), &self.view().company_scope(company));
        self.pay(Holder::Player(player), payee.filter(|_| source == Holder::Ipo).unwrap_or(Holder::Bank), cost);
    }

    pub(crate) fn sell(&mut self, seller: PlayerId, company: CompanyId, shares: u8) {
        let sale = Sale { company, seller, shares, president: self.view().president(company) };
        self.pay(Holder::Bank, Holder::Player(seller), self.view().sale_price(company).saturating_mul(shares.into()));
        self.move_shares(company, Holder::Player(seller), Some(Holder::Pool), shares);
        if self.state.round == Round::Stock {
            self.state.players[seller.index()].sold |= 1 << company.index();
        }
        if self.view().sales_wait() {
            self.state.agenda.add(Frame::Sale(sale));
        } else {
            self.fall_after(sale);
        }
    }

    pub(crate) fn fall_after(&mut self, sale: Sale) {
        self.move_price(sale.company, self.view().fall(sale), true);
        self.reorder_waiting_companies();
    }
}
