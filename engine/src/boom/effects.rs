//! Running triggers and effects.

use crate::boom::play::Play;
use crate::boom::{Event, limits};
use crate::formula::{List, Scope, Value, Var};
use crate::game::Performer;
use crate::model::{Effect, Moment};
use crate::vocabulary::Rule;

impl Play<'_> {
    /// Resets what is reset at a moment, then runs its triggers.
    pub(super) fn fire(&mut self, moment: Moment, scope: &Scope) {
        self.reset_at(moment);
        let rules = self.rules;
        for &trigger in &rules.triggers_on[moment as usize] {
            if rules.triggers[trigger].when.get(self.view(), scope) {
                self.log(Event::Triggered { trigger });
                self.do_effects(&rules.triggers[trigger].effects, scope);
            }
        }
    }

    pub(super) fn do_effects(&mut self, effects: &[Effect], scope: &Scope) {
        if self.depth >= 2 * limits::DEPTH {
            return self.fault(Rule::EndlessRules);
        }
        self.depth += 1;
        for effect in effects {
            if self.may_go_on() {
                self.do_effect(effect, scope);
            }
        }
        self.depth -= 1;
    }

    /// Counts one step of work. False once the move has gone wrong, so that every loop ends.
    pub(super) fn may_go_on(&mut self) -> bool {
        self.work += 1;
        if self.work > limits::WORK {
            self.fault(Rule::EndlessRules);
        }
        self.fault.get().is_none()
    }

    fn do_effect(&mut self, effect: &Effect, scope: &Scope) {
        let view = self.view();
        if let Effect::Perform { verb, arguments } = effect {
            let arguments: List = arguments.iter().map(|argument| argument.raw(view, scope)).collect();
            if let Some(instruction) = verb.with(&arguments) {
                self.follow(instruction, scope);
            }
        } else if let Effect::Set { variable, owner, value } = effect {
            let owner = owner.as_ref().map_or(0, |owner| owner.raw(view, scope));
            self.remember(*variable, owner, value.raw(view, scope));
        } else if let Effect::When { test, then, otherwise } = effect {
            self.do_effects(if test.get(view, scope) { then } else { otherwise }, scope);
        } else if let Effect::Each { order, slot, list, body } = effect {
            let members = list.raw_list(view, scope);
            for (member, place) in self.put_in_order(members, *order).into_iter().zip(1..) {
                self.do_effects(body, &scope.with::<Value>(Var::Place, place).with_slot(*slot, member));
            }
        }
    }
}
