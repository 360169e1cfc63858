//! Short holdings. Players and the pool can owe shares, and each share that they get then closes a short.

use crate::eighteen::play::Play;
use crate::eighteen::{Event, View};
use crate::formula::Value;
use crate::ids::*;
use crate::model::Id;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Holder, Round};

impl View<'_> {
    /// How many shares of a company somebody is short of.
    #[inline]
    pub fn shorts(&self, holder: Holder, company: CompanyId) -> u8 {
        match holder {
            Holder::Player(player) => self.company(company).shorts.get(player.index()).copied().unwrap_or(0),
            Holder::Pool => self.company(company).pool_shorts,
            _ => 0,
        }
    }

    #[inline]
    pub(crate) fn net_shares(&self, holder: Holder, company: CompanyId) -> Value {
        Value::from(self.shares(holder, company)) - Value::from(self.shorts(holder, company))
    }

    pub(crate) fn all_shorts(&self, company: CompanyId) -> Value {
        let company = self.company(company);
        company.shorts.into_iter().chain([company.pool_shorts]).map(Value::from).sum()
    }
}

impl Play<'_> {
    fn short_holding(&mut self, holder: Holder, company: CompanyId) -> Option<&mut u8> {
        match holder {
            Holder::Player(player) => Some(&mut self.state.companies[company].shorts[player.index()]),
            Holder::Pool => Some(&mut self.state.companies[company].pool_shorts),
            _ => None,
        }
    }

    /// Adds to a holding, or below 0 takes from it. Only a player or the pool may end up with less than nothing.
    pub(super) fn add_shares(&mut self, holder: Holder, company: CompanyId, shares: Value) {
        let net = self.view().net_shares(holder, company) + shares;
        *self.holding(holder, company) = net.max(0) as u8;
        if let Some(shorts) = self.short_holding(holder, company) {
            *shorts = (-net).max(0) as u8;
        }
    }

    /// Moves shares that the giver need not have. In a stock round it counts as his sale.
    pub(crate) fn go_short(&mut self, company: CompanyId, from: Holder, to: Holder, count: Value) {
        let view = self.view();
        let lacking = count - Value::from(view.shares(from, company));
        if lacking <= 0 {
            return self.move_ordinary_shares(company, from, Some(to), count);
        }
        let can_be_short = matches!(from, Holder::Player(_) | Holder::Pool) && from != to && to.can_hold(company);
        let has_room = lacking <= limits::SHARES as Value - view.all_shorts(company);
        if !can_be_short || !has_room || view.cell(company).is_none() {
            let name = &self.rules.companies[company].id;
            return self.fail(format!("{} cannot go short of {lacking} more of {name}", self.name_of(from)));
        }
        self.add_shares(from, company, -count);
        self.add_shares(to, company, count);
        self.log(Event::WentShort { company, holder: from, shares: lacking as u8 });
        self.log(Event::SharesMoved { company, from, to: Some(to), shares: count as u8 });
        if let (Holder::Player(player), Round::Stock) = (from, self.state.round) {
            self.state.players[player.index()].sold |= 1 << company.index();
        }
        self.review_company(company);
    }
}
