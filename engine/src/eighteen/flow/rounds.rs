//! A round from its beginning to its end. Which rounds there are, and what follows each, is the title's to say.

use tinyvec::ArrayVec;

use super::Source;
use crate::core::PlayerId;
use crate::eighteen::play::Play;
use crate::eighteen::state::Seats;
use crate::eighteen::{Event, View};
use crate::formula::{Scope, Value, Var};
use crate::ids::*;
use crate::model::{HomeTiming, Moment, OwnRound, Priority, Row, Timing};
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Actor, Holder, Round};

/// What a round does next. A stage ends with the effects that it sets off, so that the next can wait for their questions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    BeginRound(RoundId),
    OpenRound,
    LineUp,
    NextTurn,
    BeginStep,
    OpenStep,
    /// Nothing, until the step is over.
    InStep,
    NextExtraTurn,
    CloseRound,
    CloseSet,
    WindUpRound,
    NextRound,
}

impl Stage {
    /// Whether it comes in somebody's turn, or straight after one.
    pub(super) fn is_in_turn(self) -> bool {
        matches!(self, Stage::NextTurn | Stage::BeginStep | Stage::OpenStep | Stage::InStep | Stage::NextExtraTurn)
    }
}

impl<'a> View<'a> {
    /// The row of the round that is being played, or was last.
    #[doc(hidden)]
    #[inline]
    pub(crate) fn own_round(&self) -> &'a OwnRound {
        &self.rules.rounds[self.state.round_id]
    }

    /// The round that is being played. Once the game is over, that is the title's round of that kind.
    pub fn round_id(&self) -> RoundId {
        if self.state.round != Round::Over {
            return self.state.round_id;
        }
        self.rules
            .rounds
            .in_play()
            .find(|(_, round)| round.kind == Round::Over)
            .map_or(self.state.round_id, |(id, _)| id)
    }

    /// How often a round has begun.
    pub(crate) fn times_begun(&self, round: RoundId) -> Value {
        match self.rules.rounds[round].kind {
            Round::Stock => self.state.stock_rounds.into(),
            Round::Operating => self.state.operating_rounds.into(),
            _ => self.state.variables[self.rules.round_place(round)],
        }
    }

    /// The floated companies in the title's `operating_order`, after the minors that it leaves out.
    pub(crate) fn operating_order(&self) -> impl Iterator<Item = CompanyId> {
        let listed: Vec<_> = self.rules.settings.operating_order.list(*self, &Scope::EMPTY).collect();
        let minors: Vec<_> = self.companies().filter(|it| self.is_minor(*it) && !listed.contains(it)).collect();
        minors.into_iter().chain(listed).filter(|&company| self.company(company).floated)
    }

    fn can_take_turn(&self, actor: Actor) -> bool {
        match actor {
            Actor::Player(player) => !self.has_left(player),
            // One that has been reset is neither.
            Actor::Company(company) if self.state.round == Round::Operating => {
                self.company(company).floated || self.cell(company).is_some()
            }
            Actor::Company(company) => !self.company(company).closed,
        }
    }

    fn is_skipped(&self, actor: Actor) -> bool {
        let scope = || actor.company().map_or(Scope::of(Var::Player, actor.player()), |it| self.company_scope(it));
        self.own_round().skips.constant() != Some(0) && self.own_round().skips.get(*self, &scope())
    }

    /// The round's `actors`, each once.
    fn actors(&self) -> ArrayVec<[Actor; limits::COMPANIES]> {
        let mut actors = ArrayVec::new();
        for actor in self.own_round().actors.list(*self, &Scope::EMPTY).filter_map(Holder::actor) {
            if self.can_take_turn(actor) && !actors.contains(&actor) {
                actors.try_push(actor);
            }
        }
        actors
    }

    /// What has been finished when this round ends.
    fn timing_of_end(&self) -> Timing {
        match self.state.round {
            Round::Operating if self.state.rounds_left > 0 => Timing::OperatingRound,
            Round::Operating => Timing::Set,
            _ => Timing::Round,
        }
    }
}

impl Play<'_> {
    pub(super) fn take_stage(&mut self) {
        match self.state.stage {
            Stage::BeginRound(round) => self.begin_round(round),
            Stage::OpenRound => self.open_round(),
            Stage::LineUp => self.line_up(),
            Stage::NextTurn => self.next_turn(),
            Stage::BeginStep => self.begin_step(),
            Stage::OpenStep => self.open_step(),
            Stage::InStep => {}
            Stage::NextExtraTurn => {
                self.reorder_waiting_companies();
                self.next_extra_turn();
            }
            Stage::CloseRound => self.close_round(),
            Stage::CloseSet => self.close_set(),
            Stage::WindUpRound => self.wind_up_round(),
            Stage::NextRound => self.next_round(),
        }
    }

    fn begin_round(&mut self, id: RoundId) {
        let (row, none) = (&self.rules.rounds[id], &Scope::EMPTY);
        if row.kind == Round::Operating && self.state.rounds_left == 0 {
            self.state.rounds_left = self.rules.phases[self.state.phase].rounds.get(self.view(), none).max(1);
        }
        if row.kind == Round::Stock && self.view().has_left(self.state.priority) {
            self.state.priority = self.view().left_of(self.state.priority);
        }
        let state = &mut *self.state;
        (state.round, state.round_id, state.stage, state.passes) = (row.kind, id, Stage::OpenRound, 0);
        state.passing_order.clear();
        state.spent.clear();
        state.companies.rows_mut().iter_mut().for_each(|company| company.have_run = 0);
        state.variables[self.rules.round_place(id)] += 1;
        match row.kind {
            Round::Stock => (state.stock_rounds, state.rounds_left) = (state.stock_rounds + 1, 0),
            Round::Operating => {
                (state.operating_rounds, state.rounds_left) = (state.operating_rounds + 1, state.rounds_left - 1)
            }
            Round::Auction | Round::Over | Round::Own => {}
        }
        let (number, values) =
            (self.view().times_begun(id) as u32, self.view().values_in(Row::Round(id), &row.name, none));
        self.log(Event::RoundBegan { round: row.kind, number, id, values });
        match row.kind {
            Round::Stock => {
                self.begin_turn(Actor::Player(self.state.priority));
                self.fire(Moment::StockRoundStart, none);
            }
            Round::Operating => self.fire(Moment::OperatingRoundStart, none),
            Round::Auction | Round::Over | Round::Own => self.begin_empty_turn(Actor::Player(self.state.priority)),
        }
    }

    fn open_round(&mut self) {
        self.state.stage = Stage::LineUp;
        if self.state.round == Round::Operating {
            self.pay_private_incomes();
        }
        self.do_effects(Source::RoundStart(self.state.round_id), &Scope::EMPTY);
    }

    fn line_up(&mut self) {
        if self.view().own_round().until.is_some() {
            return self.go_round(None);
        }
        self.fix_order();
        if self.state.round == Round::Operating {
            for company in self.state.order.into_iter().filter_map(Actor::company) {
                self.place_home_at(HomeTiming::FirstRound, company);
            }
        }
        self.next_turn();
    }

    pub(super) fn fix_order(&mut self) {
        (self.state.order, self.state.turns_begun) = (self.view().actors(), 0);
        self.state.actor_count = self.state.order.len() as u8;
    }

    /// Puts the companies that have yet to operate in order again, after prices have moved.
    pub(crate) fn reorder_waiting_companies(&mut self) {
        if self.state.round == Round::Operating {
            let order: Vec<_> = self.rules.settings.operating_order.list(self.view(), &Scope::EMPTY).collect();
            let waiting = self.state.order.get_mut(usize::from(self.state.turns_begun)..).unwrap_or_default();
            waiting.sort_by_key(|actor| order.iter().position(|&listed| Actor::Company(listed) == *actor));
        }
    }

    fn next_turn(&mut self) {
        if self.view().own_round().until.is_some() {
            return self.go_round(Some(self.state.turn.protector.map_or(self.state.turn.actor, Actor::Player)));
        }
        while let Some(&actor) = self.state.order.get(usize::from(self.state.turns_begun)) {
            self.state.turns_begun += 1;
            if self.view().can_take_turn(actor) && !self.view().is_skipped(actor) {
                return self.give_turn(actor);
            }
        }
        // The round ends when this turn does, and so after closings and endings have been looked for.
        self.begin_empty_turn(Actor::Player(self.state.priority));
        self.state.stage = Stage::InStep;
    }

    /// Gives the turn to whoever follows the `last` actor, or to him who has taken his place in the list.
    fn go_round(&mut self, last: Option<Actor>) {
        let mut actors = self.view().actors();
        actors.retain(|&actor| !self.view().is_skipped(actor));
        self.state.actor_count = actors.len() as u8;
        let view = self.view();
        if actors.is_empty() || view.own_round().until.as_ref().is_some_and(|until| until.get(view, &Scope::EMPTY)) {
            self.state.stage = Stage::CloseRound;
            return;
        }
        let old_place = usize::from(self.state.turns_begun.saturating_sub(1));
        let after = |last| actors.iter().position(|&actor| actor == last).map_or(old_place, |place| place + 1);
        let place = last.map_or(0, after) % actors.len();
        self.state.turns_begun = place as u8 + 1;
        self.give_turn(actors[place]);
    }

    fn give_turn(&mut self, actor: Actor) {
        self.begin_turn(actor);
        self.state.stage = Stage::BeginStep;
        if let (Actor::Company(company), Round::Operating) = (actor, self.state.round) {
            self.log(Event::TurnBegan { company, extra: None });
            self.place_home_at(HomeTiming::FirstTurn, company);
            self.fire(Moment::TurnStart, &self.view().scope());
        }
    }

    /// Counts a turn that has ended as one in which something was done, or as a pass.
    pub(super) fn count_turn(&mut self) {
        let has_acted = self.state.turn.deeds.iter().any(|deed| !deed.extra);
        self.state.passes = if has_acted { 0 } else { self.state.passes.saturating_add(1) };
        let Actor::Player(player) = self.state.turn.actor else { return };
        if has_acted {
            self.state.passing_order.retain(|&passed| passed != player);
            if self.state.round == Round::Stock {
                self.state.priority = self.view().left_of(self.state.turn.protector.unwrap_or(player));
            }
        } else {
            self.log(Event::Passed { player });
            if !self.state.passing_order.contains(&player) {
                self.state.passing_order.push(player);
            }
        }
    }

    fn close_round(&mut self) {
        self.state.stage = Stage::CloseSet;
        match self.state.round {
            Round::Auction => {
                self.end_draft();
                self.fire(Moment::AuctionEnd, &Scope::EMPTY);
            }
            Round::Stock => {
                self.settle_stock_round();
                self.fire_unless_game_ends(Some(Moment::StockRoundEnd));
            }
            Round::Operating => self.fire_unless_game_ends(Some(Moment::OperatingRoundEnd)),
            Round::Own | Round::Over => self.fire_unless_game_ends(None),
        }
    }

    fn close_set(&mut self) {
        self.state.stage = Stage::WindUpRound;
        if self.view().timing_of_end() == Timing::Set {
            self.end_if_due(Timing::Set);
            self.fire_unless_game_ends(Some(Moment::SetEnd));
        }
    }

    fn fire_unless_game_ends(&mut self, moment: Option<Moment>) {
        if self.is_over() {
            return;
        }
        if !self.rules.settings.closing_waits || self.state.closings_are_due {
            self.state.closings_are_due = false;
            self.close_fallen_companies();
        }
        self.end_if_due(self.view().timing_of_end());
        if let Some(moment) = moment.filter(|_| !self.is_over()) {
            self.fire(moment, &Scope::EMPTY);
        }
    }

    fn wind_up_round(&mut self) {
        self.state.stage = Stage::NextRound;
        self.end_with_round();
        if !self.is_over() {
            self.do_effects(Source::RoundEnd(self.state.round_id), &Scope::EMPTY);
        }
    }

    /// No ending waits for the end of an auction.
    fn end_with_round(&mut self) {
        if self.state.round != Round::Auction {
            self.end_if_due(self.view().timing_of_end());
        }
    }

    fn next_round(&mut self) {
        let round = &self.rules.rounds[self.state.round_id];
        if !round.at_end.is_empty() {
            self.end_with_round();
        }
        let can_be_played =
            |&next: &RoundId| self.rules.rounds[next].in_play && self.rules.rounds[next].kind != Round::Over;
        match round.next.get(self.view(), &Scope::EMPTY).filter(can_be_played) {
            _ if self.is_over() => {}
            Some(next) => self.state.stage = Stage::BeginRound(next),
            None => self.fail(format!("the `next` of round `{}` gives no round that can be played", round.id)),
        }
    }

    fn settle_stock_round(&mut self) {
        let settings = &self.rules.settings;
        for company in self.view().market_order() {
            if self.state.companies[company].floated {
                let moves = settings.round_end_moves.get(self.view(), &self.view().company_scope(company));
                self.move_price(company, moves, false);
            }
        }
        if settings.priority == Priority::PassingOrder {
            self.reseat(self.state.passing_order);
        }
        self.state.players.iter_mut().for_each(|player| player.sold = 0);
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

    pub(crate) fn give_next_turn(&mut self, company: CompanyId) {
        let (order, actor) = (&mut self.state.order, Actor::Company(company));
        if !order.contains(&actor) {
            order.try_insert(usize::from(self.state.turns_begun).min(order.len()), actor);
        }
    }

    pub(crate) fn give_priority(&mut self, player: PlayerId) {
        self.state.priority = player;
    }
}
