//! Money that a player must raise, for his company's train or for a debt: his sales, and his bankruptcy.

use super::Parcel;
use crate::core::PlayerId;
use crate::eighteen::breach::{Verdict, afford};
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::play::Play;
use crate::eighteen::state::Deed;
use crate::eighteen::{Event, View};
use crate::formula::{Money, Scope, Var};
use crate::ids::*;
use crate::model::{Bankruptcy, Help, Moment};
use crate::vocabulary::{Actor, Holder, MoveKind, Rule};

impl View<'_> {
    /// Whether the company is at a step where it must buy a train, and there is one to buy.
    pub(crate) fn must_buy_train(&self, company: CompanyId) -> bool {
        self.step_allows(MoveKind::BuyTrain)
            && self.rules.settings.must_buy_train.get(*self, &self.company_scope(company))
            && self.costs_of_trains().next().is_some()
    }

    /// Whether a player is in debt, and effects wait for him.
    pub(crate) fn must_raise_cash(&self, player: PlayerId) -> bool {
        self.cash(Holder::Player(player)) < 0 && self.state.agenda.paused_count() > 0
    }

    /// What the trains cost with which a company could do its duty.
    fn costs_of_trains(&self) -> impl Iterator<Item = Money> {
        let will_do = |&train: &TrainId| {
            self.rules.trains[train].has_own_route() && self.operating().is_none_or(|it| self.is_sold_to(train, it))
        };
        self.trains_on_sale().map(|(train, _)| train).filter(will_do).map(|train| self.train_cost(train))
    }

    /// The president, if he can be called on now.
    pub(crate) fn helper(&self, company: CompanyId) -> Option<PlayerId> {
        let helps = match self.rules.settings.president_helps {
            Help::Never => false,
            Help::AnyFromBank => self.company(company).cash < self.cheapest_train_cost(),
            Help::FaceValue | Help::BankOnly => true,
        };
        self.president(company).filter(|_| helps && self.must_buy_train(company))
    }

    pub(crate) fn cheapest_train_cost(&self) -> Money {
        self.costs_of_trains().min().unwrap_or(0)
    }

    pub(crate) fn both_purses(&self, company: CompanyId) -> Money {
        self.company(company).cash
            + self.president(company).map_or(0, |player| self.cash(Holder::Player(player)).max(0))
    }

    /// What the company and its president together lack for the cheapest train. It is below 0 if they have more.
    pub(crate) fn shortfall(&self, company: CompanyId) -> Money {
        self.cheapest_train_cost() - self.both_purses(company)
    }

    /// What they lack for the dearest train that he may help with.
    pub(super) fn widest_shortfall(&self, company: CompanyId) -> Money {
        let dearest = self.costs_of_trains().max();
        let dearest = dearest.filter(|_| self.rules.settings.president_helps == Help::AnyFromBank);
        dearest.map_or_else(|| self.shortfall(company), |cost| cost - self.both_purses(company))
    }

    /// What a player would get for all that he can sell now.
    pub(crate) fn most_from_sales(&self, player: PlayerId) -> Money {
        let sales = self.companies().filter_map(|it| Some(self.proceeds(it, self.largest_sale(player, it)?)));
        sales.fold(0, Money::saturating_add)
    }

    /// The sale that the president made last for a train that has not been bought yet.
    fn last_emergency_sale(&self) -> Option<&Deed> {
        let settles = |deed: &&Deed| matches!(deed.kind, MoveKind::Sell | MoveKind::BuyTrain | MoveKind::Bankrupt);
        self.state.turn.deeds.iter().rfind(settles).filter(|deed| deed.kind == MoveKind::Sell && !deed.extra)
    }

    /// The least and most that another company's train may cost if the president is to help. After a sale it must
    /// cost so much that the last share had to be sold.
    pub(crate) fn helped_prices(&self, company: CompanyId, train: TrainId) -> Option<(Money, Money)> {
        let needed_sale = self.last_emergency_sale().map_or(0, |sale| self.both_purses(company) - sale.amount);
        let helps = self.rules.settings.president_helps == Help::FaceValue && self.helper(company).is_some();
        helps.then(|| (needed_sale.max(self.company(company).cash) + 1, self.train_cost(train)))
    }

    /// Whether the president has sold a share that is not needed for this price of another company's train. A company
    /// that has the train's face value is not helped at all, and may pay what it likes.
    fn sold_more_than_needed(&self, company: CompanyId, train: TrainId, price: Money) -> bool {
        let deeds = self.state.turn.deeds.iter();
        let last = deeds.rev().find(|deed| matches!(deed.kind, MoveKind::Sell | MoveKind::Bankrupt));
        let Some(sale) = last.filter(|deed| deed.kind == MoveKind::Sell && !deed.extra) else { return false };
        self.company(company).cash < self.train_cost(train) && price <= self.both_purses(company) - sale.amount
    }

    /// Whether a company can pay `price` for a train, with whatever its president may add.
    pub(crate) fn check_funds(
        &self,
        company: CompanyId,
        train: TrainId,
        source: Holder,
        price: Money,
        trades_in: bool,
    ) -> Verdict {
        let used = matches!(source, Holder::Company(_));
        let helps_with_used = self.rules.settings.president_helps == Help::FaceValue;
        Rule::NoHelp.unless(!used || helps_with_used || self.last_emergency_sale().is_none())?;
        // Saves of format 1 may hold such a purchase.
        if used && helps_with_used && !self.state.follows_format_1 {
            Rule::NoHelp.unless(!self.sold_more_than_needed(company, train, price))?;
        }
        let cash = self.company(company).cash + self.credit(company, source);
        if price <= cash || trades_in || self.helper(company).is_none() {
            return afford(price, cash);
        }
        let within = |(min, max)| (min..=max).contains(&price);
        let qualifies = if used {
            self.helped_prices(company, train).is_some_and(within)
        } else {
            self.rules.settings.president_helps == Help::AnyFromBank || price == self.cheapest_train_cost()
        };
        Rule::NoHelp.unless(qualifies)?;
        afford(price, self.both_purses(company))
    }
}

impl Test<'_> {
    /// The further rules for a sale that is to raise what is `needed`, after which `successor` would preside.
    pub(super) fn forced_sale(
        &self,
        player: PlayerId,
        company: CompanyId,
        parcel: Parcel,
        successor: Option<PlayerId>,
        needed: Money,
    ) -> Verdict {
        let view = self.view;
        let may_change =
            view.operating() != Some(company) && view.rules.settings.emergency_dumping.get(view, self.scope);
        self.require(Rule::KeepsPresident, may_change || successor == view.president(company))?;
        let has_ordinary = view.ordinary_shares(Holder::Player(player), company) > 0;
        let smallest = Parcel::shares(if has_ordinary { 1 } else { view.size(company).president as u8 });
        let odd = parcel.odd.map(|_| Parcel { shares: 0, ..parcel });
        let certificates = odd.into_iter().chain((parcel.shares > 0).then_some(smallest));
        let cheapest = certificates.map(|certificate| view.proceeds(company, certificate)).min().unwrap_or(0);
        self.require(Rule::MoreThanNeeded, view.proceeds(company, parcel).saturating_sub(cheapest) < needed)
    }

    pub(crate) fn bankrupt(&mut self, by: Actor) -> Verdict<Terms> {
        let view = self.view;
        let (player, needed) = match by {
            Actor::Company(company) => (view.helper(company), view.shortfall(company)),
            Actor::Player(player) => (Some(player).filter(|&it| view.must_raise_cash(it)), -view.cash(by.into())),
        };
        let player = player.ok_or(Rule::NotBankrupt)?;
        Rule::NotBankrupt.unless(view.most_from_sales(player) < needed)?;
        self.scope.set(Var::Player, player);
        self.accept(0, None)
    }
}

impl Play<'_> {
    pub(crate) fn go_bankrupt(&mut self, by: Actor) {
        let (player, company) = (self.view().player_for(by), by.company());
        let leaves = self.rules.settings.bankruptcy == Bankruptcy::Leaves;
        let (order, known) = (self.state.order, self.state.turn.deeds.len());
        for sold in self.view().market_order() {
            while let Some(parcel) = self.view().largest_sale(player, sold) {
                if !self.keep_working() {
                    break;
                }
                self.state.turn.deeds.push(Deed { kind: MoveKind::Sell, company: Some(sold), ..Deed::default() });
                self.sell(player, sold, parcel);
                if leaves {
                    break;
                }
            }
        }
        self.state.turn.deeds.truncate(known);
        self.state.turn.deeds.push(Deed { kind: MoveKind::Bankrupt, company, ..Deed::default() });
        if !self.rules.settings.bankruptcy_reorders.get(self.view(), &Scope::EMPTY) {
            self.state.order = order;
        }
        self.fire(Moment::PlayerBankrupt, &Scope::of(Var::Player, player).with(Var::Company, company));
        if leaves {
            self.give_up_everything(player);
        }
        let (holder, cash) = (Holder::Player(player), self.state.players[player.index()].cash);
        let heir = company.filter(|&company| leaves && self.state.companies[company].floated);
        self.pay(holder, heir.map_or(Holder::Bank, Holder::Company), cash.max(0));
        self.pay(Holder::Bank, holder, (-cash).max(0));
        self.state.players[player.index()].bankrupt = true;
        if let Some(company) = company {
            self.state.turn.step_over = self.view().president(company).is_none_or(|president| president == player);
        }
        self.log(Event::Bankrupt { player });
    }

    /// His shares go to the pool at their price, whatever the limits, and so do his shorts. His privates close.
    fn give_up_everything(&mut self, player: PlayerId) {
        let holder = Holder::Player(player);
        for company in self.view().companies().collect::<Vec<_>>() {
            let shares = self.view().shares(holder, company);
            self.pay(Holder::Bank, holder, self.view().price(company).saturating_mul(shares.into()));
            for percent in self.view().odd_certificates(holder, company).collect::<Vec<_>>() {
                self.pay(Holder::Bank, holder, self.view().odd_price(company, percent, self.view().price(company)));
                self.move_certificate(company, holder, Holder::Pool, percent.into());
            }
            self.move_shares(company, holder, Some(Holder::Pool), shares);
            self.go_short(company, Holder::Pool, holder, self.view().shorts(holder, company).into());
        }
        for private in self.view().open_privates(holder).collect::<Vec<_>>() {
            self.close_private(private);
        }
    }
}
