//! Moving trains between their holders, and what the first of a kind brings: phases and rusting.

use crate::eighteen::Event;
use crate::eighteen::flow::Frame;
use crate::eighteen::play::Play;
use crate::eighteen::state::{CompanyState, ENDLESS};
use crate::formula::{Scope, Var};
use crate::ids::*;
use crate::model::Moment;
use crate::vocabulary::Holder;

impl Play<'_> {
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
                self.lose_to_rust(company, train);
            }
        }
    }

    pub(crate) fn note_train_limits(&mut self) {
        let view = self.view();
        let crowded = view.companies().any(|company| view.over_train_limit(company));
        self.state.agenda.keep_if(Frame::Discards, crowded);
    }

    /// Moves one train, or takes it out of the game.
    pub(crate) fn move_train(&mut self, train: TrainId, from: Holder, to: Option<Holder>) {
        let name = &self.rules.trains[train].id;
        if self.take_train(train, from).is_none() {
            return self.fail(format!("{} has no {name}-train", self.name_of(from)));
        } else if let Some(full) = to.filter(|&to| self.put_train(train, to).is_none()) {
            return self.fail(format!("{} has no room for a {name}-train", self.name_of(full)));
        }
        self.log(Event::TrainMoved { train, from, to });
    }

    /// Fails if the holder has no such train. The pool gives up a card that shows another side, if it must.
    fn take_train(&mut self, train: TrainId, from: Holder) -> Option<()> {
        let stocks = &mut self.state.trains;
        match from {
            Holder::Company(company) => {
                let CompanyState { trains, have_run, .. } = &mut self.state.companies[company];
                let place = trains.iter().position(|&owned| owned == train)?;
                trains.remove(place);
                let earlier = (1 << place) - 1;
                *have_run = *have_run & earlier | *have_run >> 1 & !earlier;
            }
            Holder::Own(own) => {
                let stored = &mut self.state.stores.trains;
                stored.remove(stored.iter().position(|&it| it == (own, train))?);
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

    /// Fails if there is no room.
    fn put_train(&mut self, train: TrainId, to: Holder) -> Option<()> {
        let count = match to {
            Holder::Company(company) => {
                return self.state.companies[company].trains.try_push(train).is_none().then_some(());
            }
            Holder::Own(own) => {
                self.state.stores.trains.push((own, train));
                return Some(());
            }
            Holder::Bank => &mut self.state.trains[self.rules.card(train)].bank,
            Holder::Pool | Holder::Ipo | Holder::Player(_) => &mut self.state.trains[train].pool,
        };
        if *count != ENDLESS {
            *count = Some(*count + 1).filter(|&more| more != ENDLESS)?;
        }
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
            while self.view().trains(company).contains(&train) && self.keep_working() {
                self.lose_to_rust(company, train);
            }
        }
        self.withdraw(train);
    }

    fn lose_to_rust(&mut self, company: CompanyId, train: TrainId) {
        self.move_train(train, Holder::Company(company), None);
        self.fire(Moment::TrainRusted, &Scope::of(Var::Company, company).with(Var::Train, train));
    }

    /// Takes a kind of train out of the pool, the bank and the title's own holders.
    fn withdraw(&mut self, train: TrainId) {
        for (own, _) in self.state.stores.trains.clone().into_iter().filter(|it| it.1 == train) {
            self.move_train(train, Holder::Own(own), None);
        }
        for _ in 0..self.state.trains[train].pool {
            self.move_train(train, Holder::Pool, None);
        }
        while !matches!(self.state.trains[train].bank, 0 | ENDLESS) {
            self.move_train(train, Holder::Bank, None);
        }
        self.state.trains[train].bank = 0;
    }

    /// Moves a train by an effect, or takes it out of the game.
    pub(crate) fn hand_over_train(&mut self, train: TrainId, from: Holder, to: Option<Holder>) {
        if let Some(holder) = [from].into_iter().chain(to).find(|&holder| !self.can_hold_trains(holder)) {
            return self.fail(format!("{} cannot hold trains", self.name_of(holder)));
        }
        self.move_train(train, from, to);
        if from == Holder::Bank && matches!(to, Some(Holder::Company(_))) {
            self.first_of_kind(train);
        }
        self.note_train_limits();
    }

    /// Turns a company's train over. It keeps its place among the company's trains.
    pub(crate) fn turn_train(&mut self, train: TrainId, company: CompanyId, side: TrainId) {
        let (rules, trains) = (self.rules, &mut self.state.companies[company].trains);
        let Some(turned) = trains.iter_mut().find(|it| **it == train && rules.card(train) == rules.card(side)) else {
            let (company, train, side) =
                (&rules.companies[company].id, &rules.trains[train].id, &rules.trains[side].id);
            return self.fail(format!("{company} has no {train}-train with the side `{side}`"));
        };
        *turned = side;
        self.log(Event::TrainTurned { company, train, side });
    }

    /// Brings one more train into the game.
    pub(crate) fn add_train(&mut self, train: TrainId, to: Holder) {
        if !self.can_hold_trains(to) || self.put_train(train, to).is_none() {
            return self.fail(format!("{} has no room for a {}-train", self.name_of(to), self.rules.trains[train].id));
        }
        self.log(Event::TrainAdded { train, to });
        self.note_train_limits();
    }

    fn can_hold_trains(&self, holder: Holder) -> bool {
        match holder {
            Holder::Bank | Holder::Pool | Holder::Own(_) => true,
            Holder::Company(company) => !self.state.companies[company].closed,
            Holder::Ipo | Holder::Player(_) => false,
        }
    }

    /// Starts a phase by an effect, unless the game has come that far.
    pub(crate) fn begin_phase_now(&mut self, phase: PhaseId) {
        if phase > self.state.phase && self.rules.phases[phase].in_play {
            self.state.phase = phase;
            self.log(Event::PhaseBegan { phase });
            self.fire(Moment::PhaseStart, &Scope::EMPTY);
            self.note_train_limits();
        }
    }
}
