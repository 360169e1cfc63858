//! The sequence of rounds, and whose turn comes next in each.

use crate::core::PlayerId;
use crate::eighteen::play::Play;
use crate::eighteen::state::Seats;
use crate::eighteen::{Event, Round};
use crate::formula::Scope;
use crate::model::{HomeTiming, Moment, Priority, Timing};
use crate::vocabulary::Actor;

impl Play<'_> {
    /// Ends the round that is being played, and begins the next unless the game is over.
    pub(crate) fn end_round(&mut self) {
        match self.state.round {
            Round::Auction => {
                self.state.deck.clear();
                self.fire(Moment::AuctionEnd, &Scope::EMPTY);
                self.begin_stock_round();
            }
            Round::Stock => {
                self.finish_round(Timing::Round, Moment::StockRoundEnd);
                self.begin_set();
            }
            Round::Operating if self.state.rounds_left > 0 => {
                self.finish_round(Timing::OperatingRound, Moment::OperatingRoundEnd);
                self.begin_operating_round();
            }
            Round::Operating => {
                self.finish_round(Timing::Set, Moment::OperatingRoundEnd);
                self.finish_round(Timing::Set, Moment::SetEnd);
                self.begin_stock_round();
            }
            Round::Over => {}
        }
    }

    /// Runs the triggers of a round's end. The game can end before them, and after them.
    fn finish_round(&mut self, reached: Timing, moment: Moment) {
        if self.is_over() {
            return;
        }
        if !self.rules.settings.closing_waits || self.state.closings_are_due {
            self.state.closings_are_due = false;
            self.close_fallen_companies();
        }
        self.end_if_due(reached);
        if !self.is_over() {
            self.fire(moment, &Scope::EMPTY);
            self.end_if_due(reached);
        }
    }

    /// Begins the operating rounds that follow a stock round.
    fn begin_set(&mut self) {
        if !self.is_over() {
            self.state.rounds_left = self.rules.phases[self.state.phase].rounds.get(self.view(), &Scope::EMPTY).max(1);
            self.begin_operating_round();
        }
    }

    pub(crate) fn begin_stock_round(&mut self) {
        if self.is_over() {
            return;
        }
        let state = &mut *self.state;
        (state.round, state.passes) = (Round::Stock, 0);
        state.stock_rounds += 1;
        state.passing_order.clear();
        if self.view().has_left(self.state.priority) {
            self.state.priority = self.view().left_of(self.state.priority);
        }
        self.log(Event::RoundBegan { round: Round::Stock, number: self.state.stock_rounds });
        self.begin_turn(Actor::Player(self.state.priority));
        self.fire(Moment::StockRoundStart, &Scope::EMPTY);
        self.begin_turn(Actor::Player(self.state.priority));
        self.enter_step();
    }

    pub(crate) fn end_stock_turn(&mut self, player: PlayerId) {
        let last = self.state.turn.protector.unwrap_or(player);
        if self.state.turn.deeds.iter().any(|deed| !deed.extra) {
            self.state.passes = 0;
            self.state.passing_order.retain(|&passed| passed != player);
            self.state.priority = self.view().left_of(last);
        } else {
            self.log(Event::Passed { player });
            self.state.passes += 1;
            if !self.state.passing_order.contains(&player) {
                self.state.passing_order.push(player);
            }
        }
        let still_playing = self.state.seats.iter().filter(|&&it| !self.view().has_left(it)).count();
        if usize::from(self.state.passes) < still_playing {
            self.begin_turn(Actor::Player(self.view().left_of(last)));
            return self.enter_step();
        }
        self.end_stock_round();
    }

    fn end_stock_round(&mut self) {
        let settings = &self.rules.settings;
        for company in self.view().market_order() {
            if self.state.companies[company].floated {
                self.move_price(
                    company,
                    settings.round_end_moves.get(self.view(), &self.view().company_scope(company)),
                    false,
                );
            }
        }
        if settings.priority == Priority::PassingOrder {
            self.reseat(self.state.passing_order);
        }
        self.state.players.iter_mut().for_each(|player| player.sold = 0);
        self.end_round();
    }

    /// Moves players to the last seats, in this order. The first seat then has the priority deal.
    pub(crate) fn reseat(&mut self, players: Seats) {
        self.state.seats.retain(|seated| !players.contains(seated));
        self.state.seats.extend(players);
        for player in players {
            self.log(Event::Seated { player });
        }
        self.state.priority = self.state.seats[0];
    }

    fn begin_operating_round(&mut self) {
        if self.is_over() {
            return;
        }
        self.state.round = Round::Operating;
        self.state.rounds_left -= 1;
        self.state.operating_rounds += 1;
        self.log(Event::RoundBegan { round: Round::Operating, number: self.state.operating_rounds });
        self.fire(Moment::OperatingRoundStart, &Scope::EMPTY);
        self.pay_private_incomes();
        self.fix_operating_order();
        for company in self.state.order {
            self.place_home_at(HomeTiming::FirstRound, company);
        }
        self.next_company();
    }

    pub(crate) fn fix_operating_order(&mut self) {
        self.state.order.clear();
        self.state.turns_begun = 0;
        let view = self.view();
        let listed: Vec<_> = self.rules.settings.operating_order.list(view, &Scope::EMPTY).collect();
        let minors: Vec<_> = view.companies().filter(|it| view.is_minor(*it) && !listed.contains(it)).collect();
        for company in minors.into_iter().chain(listed) {
            if self.state.companies[company].floated && !self.state.order.contains(&company) {
                self.state.order.push(company);
            }
        }
    }

    /// Puts the companies that have yet to operate in order again, after prices have moved.
    pub(crate) fn reorder_waiting_companies(&mut self) {
        if self.state.round == Round::Operating {
            let order: Vec<_> = self.rules.settings.operating_order.list(self.view(), &Scope::EMPTY).collect();
            let waiting = &mut self.state.order[usize::from(self.state.turns_begun)..];
            waiting.sort_by_key(|company| order.iter().position(|listed| listed == company));
        }
    }

    pub(crate) fn next_company(&mut self) {
        while let Some(&company) = self.state.order.get(usize::from(self.state.turns_begun)) {
            self.state.turns_begun += 1;
            if !self.state.companies[company].closed {
                self.log(Event::TurnBegan { company, extra: None });
                self.begin_turn(Actor::Company(company));
                self.place_home_at(HomeTiming::FirstTurn, company);
                self.fire(Moment::TurnStart, &self.view().scope());
                return self.enter_step();
            }
        }
        // An empty turn of no company ends the round from the main loop, so that empty rounds do not nest.
        self.begin_turn(Actor::Player(self.state.priority));
        self.state.turn.step = u8::MAX;
    }
}
