//! Minors: companies with no shares and no price. Each belongs to the player who holds its private.

use crate::eighteen::play::Play;
use crate::eighteen::{Event, View};
use crate::formula::{Money, Var};
use crate::ids::*;
use crate::model::HomeTiming;
use crate::vocabulary::Holder;

impl View<'_> {
    pub fn is_minor(&self, company: CompanyId) -> bool {
        self.rules.companies[company].minor_of.is_some()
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
            Holder::Player(player) => {
                self.state.companies[minor].president = Some(player);
                self.log(Event::PresidentChanged { company: minor, president: Some(player) });
                if !self.state.companies[minor].floated {
                    self.place_home_at(HomeTiming::FirstTurn.min(self.rules.settings.home_station), minor);
                    self.float(minor);
                }
            }
            Holder::Company(company) if company != minor => self.absorb(minor, company),
            _ => {}
        }
    }

    /// The company takes the minor's cash, trains and stations. The trains have had their run in this round.
    fn absorb(&mut self, minor: CompanyId, company: CompanyId) {
        let (old, from, to) = (self.state.companies[minor], Holder::Company(minor), Holder::Company(company));
        self.pay(from, to, old.cash);
        for train in old.trains {
            self.move_train(train, from, Some(to));
            if self.view().operating() == Some(company) {
                self.state.turn.spent.try_push(train);
            }
        }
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
