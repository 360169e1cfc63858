//! A player's dealings: starting a company, buying and selling.

use super::Parcel;
use crate::core::PlayerId;
use crate::eighteen::breach::{Verdict, afford, as_player};
use crate::eighteen::flow::Frame;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::Sink;
use crate::eighteen::play::Play;
use crate::eighteen::state::{Deed, Sale};
use crate::eighteen::{Event, Move, View};
use crate::formula::{Money, Percent, Scope, Value, Var};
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

    /// The most of a company that a player could sell now.
    pub(crate) fn largest_sale(&self, player: PlayerId, company: CompanyId) -> Option<Parcel> {
        let (scope, holder) = (&mut self.scope().with(Var::Player, player), Holder::Player(player));
        let odd = self.odd_certificates(holder, company).max();
        let with_odd = |shares| odd.map(|_| Parcel { shares, odd, change: None });
        let parcels = |shares| with_odd(shares).into_iter().chain((shares > 0).then(|| Parcel::shares(shares)));
        let is_legal = |&parcel: &Parcel| Test::new(*self, MoveKind::Sell, scope).sell(player, company, parcel).is_ok();
        let mut legal = (0..=self.shares(holder, company)).rev().flat_map(parcels).filter(is_legal);
        // An odd certificate may be larger than a share.
        if odd.is_some() { legal.min_by_key(|&parcel| -self.stake_in(company, parcel)) } else { legal.next() }
    }

    /// What the bank pays for some of a company.
    pub(crate) fn proceeds(&self, company: CompanyId, parcel: Parcel) -> Money {
        self.parcel_price(company, parcel, self.sale_price(company))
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
                let is_in_reach = self.shares(source, company) > 0 && self.share_price(company, source) <= cash;
                (is_in_reach && sink(Move::Buy { company, source }))
                    || self.any_odd_deal(company, source, Holder::Player(player), |percent, as_change| {
                        sink(Move::BuyOdd { company, source, percent, as_change })
                    })
            })
        })
    }

    pub(crate) fn sale_candidates(&self, by: Actor, sink: Sink<Move>) -> bool {
        let is_for_debt = as_player(by).is_ok_and(|player| self.must_raise_cash(player));
        if !is_for_debt && self.company_to_sell_for().is_some_and(|company| self.helper(company).is_none()) {
            return false;
        }
        self.companies().any(|company| {
            let held = self.shares(by.into(), company);
            (1..=held).any(|shares| sink(Move::Sell { company, shares }))
                || self.any_odd_deal(company, by.into(), Holder::Pool, |percent, as_change| {
                    (0..=held).any(|shares| sink(Move::SellOdd { company, shares, percent, as_change }))
                })
        })
    }

    /// The company whose train a sale would be for. A sale that effects ask for is for none, even in a company's turn.
    fn company_to_sell_for(&self) -> Option<CompanyId> {
        self.operating().filter(|_| self.open_question().is_none())
    }

    /// Tries each odd certificate that could be part of a deal, with whether it would be change.
    fn any_odd_deal(
        &self,
        company: CompanyId,
        from: Holder,
        to: Holder,
        mut fits: impl FnMut(u8, bool) -> bool,
    ) -> bool {
        !self.state.odd_certificates.is_empty()
            && (self.kinds_of_odd(from, company).any(|percent| fits(percent, false))
                || self.kinds_of_odd(to, company).any(|percent| fits(percent, true)))
    }

    pub(crate) fn holding_limit(&self, player: PlayerId, company: CompanyId) -> Value {
        if self.in_zone(company, |zone| zone.any_holding) {
            100
        } else {
            self.rules.settings.holding_limit.get(*self, Scope::of(Var::Company, company).set(Var::Player, player)).0
        }
    }

    /// Whether a player is over a limit, and has a sale that he must therefore make.
    pub(crate) fn must_sell(&self, player: PlayerId) -> bool {
        let over_certificates = self.certificates(player, true) > self.certificate_limit(player);
        let sells_down = self.rules.settings.must_sell_down.get(*self, &Scope::EMPTY);
        let over_holding = |company| {
            let held = self.shares(Holder::Player(player), company);
            sells_down
                && held > 0
                && self.percent_held(Holder::Player(player), company).0 > self.holding_limit(player, company)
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
        self.room_for(player, company, 100 * shares, view.weight_of_shares(company, shares as u8))?;
        let deed = self.deed(player, company);
        self.accept(price * shares, Some(deed))
    }

    pub(crate) fn buy(
        &mut self,
        player: PlayerId,
        company: CompanyId,
        source: Holder,
        parcel: Parcel,
    ) -> Verdict<Terms> {
        let (view, settings, buyer) = (self.view, &self.view.rules.settings, Holder::Player(player));
        let stake = view.stake_in(company, parcel);
        self.about(company, Some(source), stake / 100)?;
        Rule::NotStarted.unless(view.cell(company).is_some())?;
        let is_there =
            view.shares(source, company) >= parcel.shares && view.has_odd_part(company, parcel, source, buyer);
        Rule::NoShare.unless(matches!(source, Holder::Ipo | Holder::Pool) && is_there)?;
        // With only the president's certificate left, one share of it can be had by a player who then needs no more.
        let ordinary = view.ordinary_shares(source, company) >= parcel.shares;
        Rule::NoShare
            .unless(ordinary || Value::from(view.shares(buyer, company)) + 1 == view.size(company).president)?;
        self.require(Rule::OnePurchase, !view.has_purchased() || settings.may_buy_again.get(view, self.scope))?;
        self.require(Rule::SoldThisRound, !view.sold_this_round(player, company))?;
        let price = view.parcel_price(company, parcel, view.share_price(company, source));
        afford(price, view.cash(buyer))?;
        let weight = match parcel.odd {
            Some(percent) => view.weight(company, Percent(percent.into())),
            None if ordinary && view.shorts(buyer, company) == 0 => view.weight_of_shares(company, 1),
            None => 0,
        };
        self.room_for(player, company, stake, weight)?;
        let deed = self.deed(player, company);
        self.accept(price, Some(deed))
    }

    /// The limits on a player who takes one more certificate, of some stake and weight.
    fn room_for(&self, player: PlayerId, company: CompanyId, stake: Value, weight: Value) -> Verdict {
        let view = self.view;
        let percent = (view.stake(Holder::Player(player), company) + stake) / view.size(company).shares;
        self.within(Rule::HoldingLimit, percent, view.holding_limit(player, company))?;
        if weight > 0 && !view.in_zone(company, |zone| zone.uncounted) {
            let certificates = (view.weight_of_certificates(player, true) + weight + 99) / 100;
            self.within(Rule::CertificateLimit, certificates, view.certificate_limit(player))?;
        }
        self.not_bound_to_sell(player)
    }

    pub(crate) fn sell(&mut self, player: PlayerId, company: CompanyId, parcel: Parcel) -> Verdict<Terms> {
        let (view, settings, turn) = (self.view, &self.view.rules.settings, &self.view.state.turn);
        let (seller, stake) = (Holder::Player(player), view.stake_in(company, parcel));
        self.about(company, None, stake / 100)?;
        let has_them =
            parcel.shares <= view.shares(seller, company) && view.has_odd_part(company, parcel, seller, Holder::Pool);
        Rule::NotYourShares.unless(stake > 0 && has_them)?;
        Rule::NotStarted.unless(view.cell(company).is_some())?;
        let is_for_debt = view.must_raise_cash(player);
        if view.operating().is_none() && !is_for_debt {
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
        let (pool, size) = (view.stake(Holder::Pool, company) + stake, view.size(company));
        self.within(Rule::PoolLimit, pool / size.shares, settings.pool_limit.get(view, self.scope).0)?;
        let successor = view.president_after(company, Some((player, stake)));
        if successor.is_none() && view.president(company).is_some() {
            Rule::NoSuccessor
                .unless(pool >= 100 * size.president && settings.presidency_to_pool.get(view, self.scope))?;
        }
        let shares_left = Value::from(view.shares(seller, company) - parcel.shares);
        let splits_presidency = view.president(company) == Some(player) && shares_left < size.president;
        Rule::NoSuccessor.unless(!(splits_presidency && successor == Some(player)))?;
        if is_for_debt {
            self.forced_sale(player, company, parcel, successor, -view.cash(seller))?;
        } else if let Some(operating) = view.company_to_sell_for() {
            Rule::NoHelp.unless(view.helper(operating) == Some(player))?;
            self.forced_sale(player, company, parcel, successor, view.widest_shortfall(operating))?;
        }
        let deed = Deed { amount: view.sale_price(company), extra: is_for_debt, ..self.deed(player, company) };
        self.accept(0, Some(deed))
    }
}

impl Play<'_> {
    pub(crate) fn start(&mut self, player: PlayerId, company: CompanyId, cell: Cell, cost: Money) {
        self.state.agenda.forget_start(company);
        self.place_price(company, cell);
        let (price, shares) = (self.view().price(company), self.view().size(company).president as u8);
        let state = &mut self.state.companies[company];
        (state.par, state.president, state.certificate_is_out) = (price, Some(player), true);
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

    pub(crate) fn buy(&mut self, player: PlayerId, company: CompanyId, source: Holder, parcel: Parcel, cost: Money) {
        let scope = Scope::of(Var::Company, company).with(Var::Player, player).with(Var::Source, source);
        self.fire(Moment::BeforeShareBought, &scope);
        if self.view().shares(source, company) >= parcel.shares {
            self.pay_for_shares(player, company, source, cost);
            self.move_parcel(company, source, Holder::Player(player), parcel);
            self.fire(Moment::ShareBought, &scope);
        }
    }

    fn pay_for_shares(&mut self, player: PlayerId, company: CompanyId, source: Holder, cost: Money) {
        let payee = self.rules.settings.ipo_pays.get(self.view(), &self.view().company_scope(company));
        self.pay(Holder::Player(player), payee.filter(|_| source == Holder::Ipo).unwrap_or(Holder::Bank), cost);
    }

    pub(crate) fn sell(&mut self, seller: PlayerId, company: CompanyId, parcel: Parcel) {
        let shares = (self.view().stake_in(company, parcel) / 100) as u8;
        let sale = Sale { company, seller, shares, president: self.view().president(company) };
        self.pay(Holder::Bank, Holder::Player(seller), self.view().proceeds(company, parcel));
        self.move_parcel(company, Holder::Player(seller), Holder::Pool, parcel);
        if self.state.round == Round::Stock {
            self.state.players[seller.index()].sold |= 1 << company.index();
        }
        if self.view().sales_wait() {
            self.state.agenda.add(Frame::Sale(sale));
        } else {
            self.fall_after(sale);
        }
        let scope = Scope::of(Var::Company, company).with(Var::Player, seller);
        self.fire(Moment::SharesSold, &scope.with(Var::Shares, Value::from(shares)));
    }

    pub(crate) fn fall_after(&mut self, sale: Sale) {
        self.move_price(sale.company, self.view().fall(sale), true);
        self.reorder_waiting_companies();
    }
}
