//! What the game waits for, and the questions that effects `ask`.

use super::scripts::{ANSWER_VARS, Script};
use super::{Frame, Source};
use crate::eighteen::breach::Verdict;
use crate::eighteen::judge::Test;
use crate::eighteen::play::Play;
use crate::eighteen::{Action, Decision, Event, Move, View};
use crate::formula::{Scope, Var};
use crate::ids::*;
use crate::model::Ask;
use crate::vocabulary::{Actor, MoveKind, Round, Rule};

/// A question that waits for its answer.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    pub(crate) ask: &'a Ask,
    pub(crate) asked: Actor,
    pub(crate) source: Source,
    /// The variables of the effects that ask it.
    pub(crate) scope: &'a Scope,
}

impl Question<'_> {
    fn decision(self) -> Decision {
        let sells_privates = self.ask.moves.iter().any(|kind| matches!(kind, MoveKind::Bid | MoveKind::Keep));
        match self.asked {
            Actor::Player(player) if sells_privates => Decision::Auction(player),
            asked => Decision::Question(asked),
        }
    }
}

impl Decision {
    pub(crate) fn is_question(self) -> bool {
        matches!(self, Decision::Auction(_) | Decision::Question(_))
    }
}

impl<'a> View<'a> {
    /// What the game is waiting for.
    #[inline]
    pub fn decision(&self) -> Decision {
        if self.state.round == Round::Over {
            return Decision::None;
        }
        let on_agenda = self.interruption().or_else(|| self.question().map(Question::decision));
        on_agenda.or_else(|| self.step().map(Decision::Step)).unwrap_or(Decision::None)
    }

    /// A decision that comes before any question or step.
    #[inline]
    pub(crate) fn interruption(&self) -> Option<Decision> {
        self.state.agenda.top_down().find_map(|frame| match *frame {
            Frame::Start(player, company) => Some(Decision::Start(player, company)),
            Frame::Offers(_) if self.puts_off_offers() => None,
            Frame::Offers(offers) => offers.actions.first().copied().map(Decision::FollowUp),
            Frame::City => self.station_without_city().map(|station| Decision::City(station.hex)),
            Frame::Discards => self.must_discard().next().map(Decision::Discard),
            Frame::Script(_) | Frame::Triggers(_) | Frame::Sale(_) | Frame::ExtraTurns(_) => None,
        })
    }

    /// In a save of format 1, nothing was offered before the auction was over.
    pub(crate) fn puts_off_offers(&self) -> bool {
        self.state.follows_format_1 && self.state.round == Round::Auction
    }

    /// The question that comes next, even if another decision has broken in.
    #[inline]
    pub(crate) fn question(&self) -> Option<Question<'a>> {
        let script = self.state.agenda.script()?;
        let asked = script.asked?;
        Some(Question { ask: script.question(self.rules)?, asked, source: script.source, scope: &script.scope })
    }

    /// The question that is being put now.
    #[inline]
    pub(crate) fn open_question(&self) -> Option<Question<'a>> {
        self.question().filter(|_| self.interruption().is_none() && self.state.round != Round::Over)
    }

    /// The title's own actions that answer the question that is being put.
    #[doc(hidden)]
    pub fn actions_asked_for(&self) -> &'a [ActionId] {
        self.open_question().map_or(&[], |question| &question.ask.actions)
    }

    /// The question that is being put, if an action answers it.
    #[inline]
    pub(crate) fn question_for(&self, action: ActionId) -> Option<Question<'a>> {
        self.open_question().filter(|question| question.ask.actions.contains(&action))
    }

    /// Whether only he who is asked may see his choices.
    pub(crate) fn question_is_secret(&self) -> bool {
        self.actions_asked_for().iter().any(|&action| self.rules.actions[action].secret)
    }

    /// Whether some move other than a pass is legal.
    pub(crate) fn can_answer(&self, question: Question) -> bool {
        question.ask.moves.iter().any(|&kind| self.can(kind)) || question.ask.actions.iter().any(|&it| self.can_use(it))
    }

    /// Whether a built-in move of this kind is of the sort that is asked for.
    pub(crate) fn admit_answer(&self, decision: Decision, by: Actor, kind: MoveKind) -> Verdict {
        let is_asked_for = kind == MoveKind::Pass || self.question().is_some_and(|it| it.ask.moves.contains(&kind));
        let rule = if matches!(decision, Decision::Auction(_)) { Rule::WrongStep } else { Rule::DecideFirst };
        rule.unless(is_asked_for)?;
        let builds = matches!(kind, MoveKind::Lay | MoveKind::Station);
        Rule::NotYourTurn.unless(!builds || self.state.turn.actor == by)
    }

    /// The variables that an answer starts from: who is asked, and what the asking effects are about.
    pub(crate) fn answer_scope(&self, question: Question) -> Scope {
        let company = question.asked.company().or(question.scope.get(Var::Company)).or(self.operating());
        let player = question.asked.company().map_or(question.asked.player(), |company| self.president(company));
        let private = question.scope.slot(Var::Private.slot());
        Scope::of(Var::Company, company).with(Var::Player, player).with(Var::Private, private)
    }
}

impl Test<'_> {
    pub(crate) fn pass_question(&self) -> Verdict {
        let question = self.view.question().ok_or(Rule::WrongStep)?;
        let may_pass = question.ask.may_pass.as_ref().ok_or(Rule::CannotPass)?;
        Rule::CannotPass.unless(may_pass.get(self.view, question.scope) || !self.view.can_answer(question))
    }
}

impl Play<'_> {
    /// Whether the highest of the paused effects has to wait. A question that nobody could answer or pass is dropped.
    pub(super) fn effects_must_wait(&mut self) -> bool {
        if self.view().interruption().is_some() {
            return self.state.agenda.script().is_some_and(Script::waits_its_turn);
        }
        let Some(asked) = self.view().question().map(|question| question.asked) else { return false };
        if !self.state.stage.is_in_turn() {
            self.begin_empty_turn(asked);
        }
        let view = self.view();
        let is_put = view.question().is_some_and(|it| it.ask.may_pass.is_some() || view.can_answer(it));
        if let Some(script) = self.state.agenda.script_mut().filter(|_| !is_put) {
            script.asked = None;
        }
        is_put
    }

    /// Takes a move as the answer to the question. `scope` has its variables.
    pub(crate) fn note_answer(&mut self, action: &Action, scope: &Scope) {
        let Some(script) = self.state.agenda.script_mut() else { return };
        let is_about_a_private = matches!(action.play, Move::Bid { .. } | Move::Keep { .. });
        let value =
            |var: Var| if var == Var::Action || is_about_a_private { scope } else { &script.scope }.slot(var.slot());
        script.answer = (action.play != Move::Pass).then(|| ANSWER_VARS.map(value));
        script.asked = None;
        self.state.answers += 1;
        if let (Move::Pass, Actor::Player(player)) = (&action.play, action.by) {
            self.log(Event::Passed { player });
        }
    }
}
