//! The steps of a turn, and extra turns.

use std::ops::ControlFlow;

use super::{ExtraTurns, Frame, Source, Stage};
use crate::eighteen::play::Play;
use crate::eighteen::state::Turn;
use crate::eighteen::{Event, View};
use crate::formula::Scope;
use crate::ids::*;
use crate::model::{Moment, Settings, Step, Timing};
use crate::vocabulary::{Actor, MoveKind, Round};

impl<'a> View<'a> {
    /// The steps of the turn that is being taken.
    #[inline(always)]
    pub(crate) fn steps(&self) -> &'a [StepId] {
        let (own, settings) = (&self.own_round().steps, &self.rules.settings);
        match (self.state.agenda.extra_turn(), self.state.round, self.operating()) {
            (_, Round::Over, _) => &[],
            (Some(extra), ..) => &self.rules.extra_turns[extra].steps,
            _ if !own.is_empty() => own,
            (None, _, Some(company)) if self.is_minor(company) => self.minor_steps(),
            (None, Round::Operating, _) | (None, _, Some(_)) => &settings.operating_turn,
            (None, _, None) => &settings.stock_turn,
        }
    }

    #[inline(never)]
    fn minor_steps(&self) -> &'a [StepId] {
        let Settings { minor_turn, operating_turn, .. } = &self.rules.settings;
        if !minor_turn.is_empty() {
            return minor_turn;
        }
        let run = operating_turn.iter().position(|&step| self.rules.steps[step].allows.contains(&MoveKind::Run));
        &operating_turn[..run.map_or(0, |place| place + 1)]
    }

    /// The step that is open, even if another decision has broken in.
    #[inline]
    pub fn step(&self) -> Option<StepId> {
        self.steps().get(usize::from(self.state.turn.step)).copied()
    }

    pub(crate) fn step_allows(&self, kind: MoveKind) -> bool {
        self.step().is_some_and(|step| self.rules.steps[step].allows.contains(&kind))
    }

    /// Who decides at the open step.
    #[inline]
    pub(crate) fn step_actor(&self) -> Option<Actor> {
        self.actor_at(&self.rules.steps[self.step()?])
    }

    #[inline]
    fn actor_at(&self, step: &Step) -> Option<Actor> {
        match (self.state.agenda.sales().next(), self.operating()) {
            (Some(sale), _) if step.allows.contains(&MoveKind::Protect) => sale.president.map(Actor::Player),
            (_, Some(company)) if step.by_president => self.president(company).map(Actor::Player),
            _ => Some(self.state.turn.actor),
        }
    }

    /// The companies that will take an extra turn when the open step ends, in order.
    #[doc(hidden)]
    pub fn extra_turns_due(&self) -> Vec<CompanyId> {
        let Some(kind) = self.step().and_then(|step| self.rules.steps[step].extra_turn) else { return Vec::new() };
        let others =
            self.rules.extra_turns[kind].order.list(*self, &Scope::EMPTY).filter(|&it| Some(it) != self.operating());
        self.operating().into_iter().chain(others).filter(|&company| self.qualifies(kind, company)).collect()
    }

    fn qualifies(&self, kind: ExtraTurnId, company: CompanyId) -> bool {
        let extra = &self.rules.extra_turns[kind];
        let can_take_it = self.company(company).floated || extra.steps.is_empty();
        extra.in_play && can_take_it && extra.when.get(*self, &self.company_scope(company))
    }
}

impl Play<'_> {
    /// Does whatever follows a move by itself, up to the next step or decision.
    pub(crate) fn move_on(&mut self) {
        while !self.is_over() && self.keep_working() {
            self.catch_up();
            if !self.rules.settings.closing_waits {
                self.close_and_end();
            }
            let has_new_question = self.newly_paused > 0;
            if !has_new_question && self.advance_turn().is_break() {
                return;
            }
        }
    }

    /// Goes through paused effects and the stages of rounds, as far as a question or a step.
    pub(crate) fn catch_up(&mut self) {
        while !self.is_over() && self.keep_working() {
            self.newly_paused = 0;
            match self.state.agenda.paused_count() {
                0 if self.state.stage == Stage::InStep => return,
                0 => self.take_stage(),
                _ if self.effects_must_wait() => return,
                _ => self.resume(),
            }
        }
    }

    /// Does the next thing in a turn that needs no decision. It breaks off if there is none.
    fn advance_turn(&mut self) -> ControlFlow<()> {
        let agenda = &self.state.agenda;
        if self.is_over() || agenda.paused_count() > 0 || agenda.company_to_start().is_some() {
            return ControlFlow::Break(());
        }
        let Some(step) = self.view().step().map(|step| &self.rules.steps[step]) else {
            self.end_turn();
            return ControlFlow::Continue(());
        };
        if !self.state.turn.step_over && step.allows.contains(&MoveKind::Protect) {
            self.settle_unprotected_sales();
        }
        if self.state.turn.step_over || !self.step_can_go_on(step) {
            self.leave_step();
            return ControlFlow::Continue(());
        }
        self.close_late()
    }

    /// Closes the companies that have fallen, and ends the game if an ending waits for nothing more.
    pub(crate) fn close_and_end(&mut self) {
        self.close_fallen_companies();
        self.end_if_due(Timing::Move);
    }

    /// A company that closes in its own turn loses the rest of it, but the sales that wait are still settled.
    fn step_can_go_on(&self, step: &Step) -> bool {
        if step.allows.contains(&MoveKind::Protect) {
            return self.state.agenda.sales().next().is_some();
        }
        self.view().actor_at(step).is_some() && !self.turn_company_closed()
    }

    pub(crate) fn turn_company_closed(&self) -> bool {
        self.state.turn.is_cut_short
            || self.view().operating().is_some_and(|company| self.view().company(company).closed)
    }

    pub(crate) fn begin_turn(&mut self, actor: Actor) {
        self.state.turn = Turn::new(actor, std::mem::take(&mut self.state.turn.deeds));
    }

    /// Begins a turn with no steps, for the time in which it is nobody's turn.
    pub(super) fn begin_empty_turn(&mut self, actor: Actor) {
        self.begin_turn(actor);
        self.state.turn.step = u8::MAX;
    }

    pub(super) fn begin_step(&mut self) {
        self.state.stage = Stage::InStep;
        if self.view().step().is_some() {
            (self.state.stage, self.state.turn.step_over) = (Stage::OpenStep, false);
            if !self.turn_company_closed() {
                self.fire(Moment::StepStart, &self.view().scope());
            }
        }
    }

    pub(super) fn open_step(&mut self) {
        self.state.stage = Stage::InStep;
        let Some(step) = self.view().step().map(|step| &self.rules.steps[step]) else { return };
        self.state.turn.step_over |= !(step.in_play && step.when.get(self.view(), &self.view().scope()));
        self.state.turn.skipped = self.state.turn.step_over;
        self.state.turn.step_over |= self.view().forced_dividend().is_some();
    }

    fn leave_step(&mut self) {
        // A dividend may close the company or end the game, so after one the step is left on the next round of the loop.
        if let Some(company) = self.revenue_is_owed_by() {
            return match self.view().is_minor(company) {
                true => self.split_revenue(company),
                false => self
                    .share_out(company, self.view().forced_dividend().unwrap_or(self.rules.settings.default_dividend)),
            };
        }
        let was_played = !self.turn_company_closed() && !self.state.turn.skipped;
        let may_bring_extra_turns = was_played && self.state.agenda.extra_turn().is_none();
        let waiting = if may_bring_extra_turns { self.view().extra_turns_due() } else { Vec::new() };
        let extra_turn = self.view().step().and_then(|step| self.rules.steps[step].extra_turn);
        while self.view().protection_on_offer().is_some() {
            self.decline_protection();
        }
        match extra_turn.filter(|_| !waiting.is_empty()) {
            Some(kind) => {
                let interrupted = self.state.turn.clone();
                self.state.agenda.add(Frame::ExtraTurns(ExtraTurns { kind, waiting, interrupted }));
                self.next_extra_turn();
            }
            None => self.next_step(),
        }
    }

    /// The operating company, if it cannot leave this step without sharing out its revenue. A minor does that at its run.
    fn revenue_is_owed_by(&self) -> Option<CompanyId> {
        let view = self.view();
        let company = view.operating().filter(|_| !self.turn_company_closed() && !self.state.turn.shared_out)?;
        let is_minors_run = view.is_minor(company) && view.step_allows(MoveKind::Run);
        (is_minors_run || view.step_allows(MoveKind::Dividend)).then_some(company)
    }

    fn next_step(&mut self) {
        self.state.turn.step += 1;
        self.state.stage = Stage::BeginStep;
    }

    pub(super) fn next_extra_turn(&mut self) {
        let Some(Frame::ExtraTurns(mut extra)) = self.state.agenda.take(|it| matches!(it, Frame::ExtraTurns(_))) else {
            return self.next_step();
        };
        self.state.turn.clone_from(&extra.interrupted);
        let tests_again = self.rules.extra_turns[extra.kind].test_again.get(self.view(), &Scope::EMPTY);
        let view = self.view();
        let may_go = |&company: &CompanyId| {
            !view.company(company).closed && (!tests_again || view.qualifies(extra.kind, company))
        };
        if let Some(place) = extra.waiting.iter().position(may_go) {
            let company = extra.waiting[place];
            extra.waiting.drain(..=place);
            self.log(Event::TurnBegan { company, extra: Some(extra.kind) });
            self.state.agenda.add(Frame::ExtraTurns(extra));
            self.begin_turn(Actor::Company(company));
            self.state.stage = Stage::BeginStep;
        } else {
            self.next_step();
        }
    }

    fn end_turn(&mut self) {
        let scope = self.view().scope();
        if let Some(kind) = self.state.agenda.extra_turn() {
            self.state.stage = Stage::NextExtraTurn;
            self.do_effects(Source::ExtraTurn(kind), &scope);
        } else if self.state.turn.is_empty() {
            self.state.stage = Stage::CloseRound;
        } else {
            self.state.stage = Stage::NextTurn;
            self.count_turn();
            let has_operated = self.state.round == Round::Operating && self.view().operating().is_some();
            if has_operated && !self.turn_company_closed() {
                self.fire(Moment::TurnEnd, &scope);
            }
        }
    }
}
