//! Running triggers and effects, which can pause at a question and go on after it.
//!
//! Effects are run by plain recursion. To pause, each level leaves a mark on its way out. To go on, the same functions
//! follow the marks back in. So effects that never pause cost nothing for being able to.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Frame;
use crate::eighteen::play::Play;
use crate::eighteen::{Event, Rules};
use crate::formula::{Formula, List, NONE, Scope, Value, Var};
use crate::game::Performer;
use crate::ids::*;
use crate::model::{Ask, Effect, Moment, Row};
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Actor, Holder, Rule};

/// A list of effects in the title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Trigger(TriggerId),
    Action(ActionId),
    Procedure(ProcedureId),
    ExtraTurn(ExtraTurnId),
    RoundStart(RoundId),
    RoundEnd(RoundId),
}

impl Source {
    fn effects(self, rules: &Rules) -> &[Effect] {
        match self {
            Source::Trigger(trigger) => &rules.triggers[trigger].effects,
            Source::Action(action) => &rules.actions[action].effects,
            Source::Procedure(procedure) => &rules.procedures[procedure].effects,
            Source::ExtraTurn(extra) => &rules.extra_turns[extra].effects,
            Source::RoundStart(round) => &rules.rounds[round].effects,
            Source::RoundEnd(round) => &rules.rounds[round].at_end,
        }
    }

    /// Its kind and its id, for a message.
    pub(crate) fn describe(self, rules: &Rules) -> String {
        let (kind, id) = match self {
            Source::Trigger(trigger) => ("trigger", &rules.triggers[trigger].id),
            Source::Action(action) => ("action", &rules.actions[action].id),
            Source::Procedure(procedure) => ("procedure", &rules.procedures[procedure].id),
            Source::ExtraTurn(extra) => ("extra turn", &rules.extra_turns[extra].id),
            Source::RoundStart(round) | Source::RoundEnd(round) => ("round", &rules.rounds[round].id),
        };
        format!("{kind} `{id}`")
    }

    pub(crate) fn row(self) -> Row {
        match self {
            Source::Trigger(trigger) => Row::Trigger(trigger),
            Source::Action(action) => Row::Action(action),
            Source::Procedure(procedure) => Row::Procedure(procedure),
            Source::ExtraTurn(extra) => Row::ExtraTurn(extra),
            Source::RoundStart(round) | Source::RoundEnd(round) => Row::Round(round),
        }
    }
}

/// A list of effects that is running or has paused.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Script {
    pub(super) source: Source,
    pub(super) scope: Scope,
    /// Where it has paused, the innermost level first.
    marks: Vec<Mark>,
    /// Who has yet to answer its question.
    pub(super) asked: Option<Actor>,
    /// The values of [`ANSWER_VARS`] after an answer. A pass leaves none.
    pub(super) answer: Option<[Value; 3]>,
}

/// The variables that an answer can give to the effects that follow it.
pub(super) const ANSWER_VARS: [Var; 3] = [Var::Action, Var::Private, Var::Price];

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LaterTriggers {
    moment: Moment,
    /// The place of the next among those of the moment.
    next: usize,
    scope: Scope,
}

/// The place of an effect in its list, and how far it has come.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Mark(usize, Progress);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Progress {
    /// It is done, but it has set off other effects that have paused.
    Done,
    /// In the first block of a `when`, or else in the second.
    Branch(bool),
    /// In the body of a `let`, which hides another value.
    Named {
        hidden: Value,
    },
    /// In the body of an `each`, which hides the values of its name and of `place`.
    Member {
        members: List,
        place: usize,
        hidden: [Value; 2],
    },
    /// Between two times round a `repeat`.
    BeforeRepeat,
    /// In its body, which began when so many questions had been answered.
    Repeating {
        answers: u32,
    },
    Asking,
    /// In the block for an answer, which hides other values of [`ANSWER_VARS`].
    Answered {
        hidden: [Value; 3],
    },
    /// In the block for a pass.
    Passed,
}

/// `Break` if an effect pauses.
type Flow = ControlFlow<Progress>;

/// The slot and the value of each variable that has one. JSON does not hold the largest numbers exactly.
fn numbers_of(scope: &Scope) -> impl Iterator<Item = Value> {
    let slots = (0..Var::SLOT_COUNT as u8).map(|slot| [Value::from(slot), scope.slot(slot)]);
    slots.filter(|&[_, value]| value != NONE).flatten().map(|value| value.clamp(-limits::NUMBER, limits::NUMBER))
}

impl LaterTriggers {
    /// See [`Script::outline`].
    pub(crate) fn outline(&self) -> (String, Option<Actor>, Vec<Value>) {
        let memory = [self.next as Value].into_iter().chain(numbers_of(&self.scope)).collect();
        (format!("triggers on `{}`", self.moment.word()), None, memory)
    }
}

impl Script {
    /// Its rule, who is asked, and its place and variables as numbers.
    pub(crate) fn outline(&self, rules: &Rules) -> (String, Option<Actor>, Vec<Value>) {
        let marks = self.marks.iter().flat_map(|Mark(index, progress)| {
            let within = match *progress {
                Progress::Member { place, .. } => place as Value,
                Progress::Branch(false) | Progress::Passed => -1,
                _ => 0,
            };
            [*index as Value, within]
        });
        (self.source.describe(rules), self.asked, marks.chain(numbers_of(&self.scope)).collect())
    }

    /// The question at which it has paused.
    pub(super) fn question<'r>(&self, rules: &'r Rules) -> Option<&'r Ask> {
        let mut effects = self.source.effects(rules);
        for Mark(index, progress) in self.marks.iter().rev() {
            match (&effects[*index], progress) {
                (Effect::Ask(ask), Progress::Asking) => return Some(ask),
                (effect, Progress::Branch(false) | Progress::Passed) => effects = effect.blocks()[1],
                (effect, _) => effects = effect.blocks()[0],
            }
        }
        None
    }

    /// Whether it goes on only after every more urgent decision: it has a question, or the test of a `repeat`, ahead.
    pub(super) fn waits_its_turn(&self) -> bool {
        self.asked.is_some() || matches!(self.marks.first(), Some(Mark(_, Progress::BeforeRepeat)))
    }

    fn swap<const N: usize>(&mut self, slots: [u8; N], values: [Value; N]) -> [Value; N] {
        std::array::from_fn(|at| self.scope.swap_slot(slots[at], values[at]))
    }
}

impl Play<'_> {
    /// Resets what is reset at a moment, then runs its triggers.
    pub(crate) fn fire(&mut self, moment: Moment, scope: &Scope) {
        if self.fires_triggers {
            self.reset_at(moment);
            self.run_triggers(moment, 0, scope);
        }
    }

    fn run_triggers(&mut self, moment: Moment, first: usize, scope: &Scope) {
        let (rules, paused) = (self.rules, self.newly_paused);
        for (place, &trigger) in rules.triggers_on[moment as usize].iter().enumerate().skip(first) {
            if self.newly_paused > paused {
                return self.pause(Frame::Triggers(LaterTriggers { moment, next: place, scope: *scope }));
            } else if rules.triggers[trigger].when.get(self.view(), scope) {
                let values = self.view().values_in(Row::Trigger(trigger), &rules.triggers[trigger].name, scope);
                self.log(Event::Triggered { trigger, values });
                self.do_effects(Source::Trigger(trigger), scope);
            }
        }
    }

    /// Does some effects, or as many as come before a question.
    pub(crate) fn do_effects(&mut self, source: Source, scope: &Scope) {
        if !source.effects(self.rules).is_empty() {
            self.run_script(Script { source, scope: *scope, marks: Vec::new(), asked: None, answer: None });
        }
    }

    /// Goes on with the highest of the paused effects.
    pub(super) fn resume(&mut self) {
        match self.state.agenda.take(Frame::is_paused_effects) {
            Some(Frame::Script(script)) => self.run_script(script),
            Some(Frame::Triggers(LaterTriggers { moment, next, scope })) => self.run_triggers(moment, next, &scope),
            _ => {}
        }
    }

    fn run_script(&mut self, mut script: Script) {
        if self.run_block(script.source.effects(self.rules), &mut script).is_break() {
            self.pause(Frame::Script(script));
        }
    }

    fn pause(&mut self, frame: Frame) {
        if self.state.agenda.paused_count() >= limits::PAUSED {
            self.fault(Rule::EndlessRules);
        }
        self.state.agenda.add_paused(frame, self.newly_paused);
        self.newly_paused += 1;
    }

    fn run_block(&mut self, effects: &[Effect], script: &mut Script) -> ControlFlow<()> {
        if self.effect_depth >= 2 * limits::DEPTH {
            self.fault(Rule::EndlessRules);
            return Continue(());
        }
        let (first, mut progress) =
            script.marks.pop().map_or((0, None), |Mark(index, progress)| (index, Some(progress)));
        self.effect_depth += 1;
        let flow = effects.iter().enumerate().skip(first).try_for_each(|(index, effect)| {
            if !self.keep_working() {
                return Continue(());
            }
            let flow = self.run_effect(effect, progress.take(), script);
            self.note_mishap(script.source, effect, &script.scope);
            flow.map_break(|progress| script.marks.push(Mark(index, progress)))
        });
        self.effect_depth -= 1;
        flow
    }

    /// Begins an effect, or goes on with one that has made some `progress`.
    fn run_effect(&mut self, effect: &Effect, progress: Option<Progress>, script: &mut Script) -> Flow {
        let (view, scope, paused) = (self.view(), &script.scope, self.newly_paused);
        match effect {
            _ if matches!(progress, Some(Progress::Done)) => {}
            Effect::When { test, then, otherwise } => {
                let holds = if let Some(Progress::Branch(holds)) = progress { holds } else { test.get(view, scope) };
                return self
                    .run_block(if holds { then } else { otherwise }, script)
                    .map_break(|()| Progress::Branch(holds));
            }
            Effect::Each { order, slot, list, body } => {
                let (members, place, hidden) = match progress {
                    Some(Progress::Member { members, place, hidden }) => (members, place, Some(hidden)),
                    _ => (self.put_in_order(list.raw_list(view, scope), *order), 0, None),
                };
                return self.run_each(*slot, body, (members, place, hidden), script);
            }
            Effect::Let { slot, value, body } => {
                let hidden = match progress {
                    Some(Progress::Named { hidden }) => hidden,
                    _ => script.scope.swap_slot(*slot, value.raw(view, &script.scope)),
                };
                self.run_block(body, script).map_break(|()| Progress::Named { hidden })?;
                script.scope.swap_slot(*slot, hidden);
            }
            Effect::Repeat { until, body } => return self.run_repeat(until, body, progress, script),
            Effect::Ask(ask) => return self.run_ask(ask, progress, script),
            Effect::Set { variable, owner, value } => {
                let owner = owner.as_ref().map_or(0, |owner| owner.raw(view, scope));
                self.remember(*variable, owner, value.raw(view, scope));
            }
            Effect::Change { slot, value } => _ = script.scope.swap_slot(*slot, value.raw(view, &script.scope)),
            Effect::Call { procedure, arguments } => {
                let given = self.rules.procedures[*procedure].takes.iter().zip(arguments);
                let inner = given.fold(Scope::EMPTY, |inner, (&var, value)| inner.with(var, value.raw(view, scope)));
                self.call(*procedure, &inner);
            }
            Effect::Say { text } => self.say(script.source.row(), text, scope),
            Effect::Do { verb, arguments } => {
                let arguments: List = arguments.iter().map(|argument| argument.raw(view, scope)).collect();
                if let Some(instruction) = verb.with(&arguments) {
                    self.follow(instruction, scope);
                }
            }
            #[cfg(feature = "boom")]
            Effect::Perform { .. } => {}
        }
        if self.newly_paused > paused { Break(Progress::Done) } else { Continue(()) }
    }

    fn call(&mut self, procedure: ProcedureId, scope: &Scope) {
        if self.rules.procedures[procedure].in_play {
            if !self.rules.notes.0.usual.contains(&Row::Procedure(procedure)) {
                self.log(Event::Called { procedure });
            }
            self.do_effects(Source::Procedure(procedure), scope);
        }
    }

    /// Runs the body for the members from place `first` on. With `hidden`, that one's turn has begun already.
    fn run_each(
        &mut self,
        slot: u8,
        body: &[Effect],
        (members, first, mut hidden): (List, usize, Option<[Value; 2]>),
        script: &mut Script,
    ) -> Flow {
        let slots = [Var::Place.slot(), slot];
        for place in first..members.len() {
            let hidden = hidden.take().unwrap_or_else(|| script.swap(slots, [place as Value + 1, members[place]]));
            if self.run_block(body, script).is_break() {
                return Break(Progress::Member { members, place, hidden });
            }
            // In this order it comes right even if the name is `place` itself.
            script.swap([slots[1], slots[0]], [hidden[1], hidden[0]]);
        }
        Continue(())
    }

    fn run_repeat(
        &mut self,
        until: &Formula<bool>,
        body: &[Effect],
        mut progress: Option<Progress>,
        script: &mut Script,
    ) -> Flow {
        while self.keep_working() {
            let answers = match progress.take() {
                Some(Progress::Repeating { answers }) => answers,
                // The test comes after whatever the last time round has left to be decided.
                None if self.view().interruption().is_some() => return Break(Progress::BeforeRepeat),
                _ if until.get(self.view(), &script.scope) => break,
                _ => self.state.answers,
            };
            self.run_block(body, script).map_break(|()| Progress::Repeating { answers })?;
            if self.state.answers == answers {
                break;
            }
        }
        Continue(())
    }

    fn run_ask(&mut self, ask: &Ask, progress: Option<Progress>, script: &mut Script) -> Flow {
        let slots = ANSWER_VARS.map(Var::slot);
        let hidden = match progress {
            None => {
                script.asked = ask.who.get(self.view(), &script.scope).and_then(Holder::actor);
                if script.asked.is_some() {
                    return Break(Progress::Asking);
                }
                None
            }
            Some(Progress::Asking) => script.answer.take().map(|values| script.swap(slots, values)),
            Some(Progress::Answered { hidden }) => Some(hidden),
            Some(_) => None,
        };
        let Some(hidden) = hidden else {
            return self.run_block(&ask.otherwise, script).map_break(|()| Progress::Passed);
        };
        self.run_block(&ask.then, script).map_break(|()| Progress::Answered { hidden })?;
        script.swap(slots, hidden);
        Continue(())
    }
}
