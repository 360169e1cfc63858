//! Minors: companies with no shares and no price. One that has a private belongs to the player who holds that.

use crate::eighteen::play::Play;
use crate::eighteen::{Event, Rules, View};
use crate::formula::{Money, Var};
use crate::ids::*;
use crate::vocabulary::Holder;

impl Rules {
    pub(crate) fn is_minor(&self, company: CompanyId) -> bool {
        self.companies[company].minor || self.companies[company].minor_of.is_some()
    }
}

impl View<'_> {
    pub fn is_minor(&self, company: CompanyId) -> bool {
        self.rules.is_minor(company)
    }

    /// The open minor that goes with a private.
    pub(crate) fn minor_of(&self, private: PrivateId) -> Option<CompanyId> {
        self.companies().find(|&company| self.rules.companies[company].minor_of == Some(private))
    }
}

impl Play<'_> {
    /// A minor follows its private: to a player it opens or changes hands, and by a company it is absorbed.
    pub(crate) fn follow_private(&mut self, private: PrivateId, to: Holder) {
        let Some(minor) = self.view().minor_of(private) else { return };
        match to {
            Holder::Player(player) => self.give_company(minor, player),
            Holder::Company(company) if company != minor => self.absorb(minor, company),
            _ => {}
        }
    }

    /// The company takes the minor's cash, trains and stations. The trains have had their run in this round.
    fn absorb(&mut self, minor: CompanyId, company: CompanyId) {
        let is_in_its_turn = self.view().operating() == Some(company);
        self.state.companies[minor].have_run = if is_in_its_turn { u16::MAX } else { 0 };
        self.give_assets(minor, Holder::Company(company));
        let mut stations = 0;
        for index in 0..self.state.stations.len() {
            let station = self.state.stations[index];
            if station.is_of(minor) && !self.view().has_station(company, station.hex) {
                self.state.stations[index].company = Some(company);
                stations += 1;
            }
        }
        self.log(Event::Absorbed { minor, company, stations });
        self.close_with_stations(minor);
        self.note_train_limits();
    }

    /// A minor has no choice of dividend: it splits its revenue with its owner.
    pub(crate) fn split_revenue(&mut self, minor: CompanyId) {
        let revenue = std::mem::take(&mut self.state.turn.revenue);
        let scope = self.view().company_scope(minor).with(Var::Revenue, revenue);
        let kept: Money = self.rules.settings.minor_keeps.get(self.view(), &scope).clamp(0, revenue);
        self.pay(Holder::Bank, Holder::Company(minor), kept);
        if let Some(owner) = self.view().president(minor) {
            self.pay(Holder::Bank, Holder::Player(owner), revenue - kept);
        }
        self.scrap_obsolete_trains(minor);
        self.state.companies[minor].operated = true;
        (self.state.turn.shared_out, self.state.turn.step_over) = (true, true);
    }
}
