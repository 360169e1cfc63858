//! Running triggers and effects.

use super::Play;
use crate::formula::{List, Scope, Value, Var};
use crate::ids::*;
use crate::model::{Effect, Moment, Order};
use crate::{Event, Rule, limits};

impl Play<'_> {
    /// Resets what is reset at a moment, then runs its triggers.
    pub(crate) fn fire(&mut self, moment: Moment, scope: &Scope) {
        let rules = self.rules;
        for (variable, _) in rules.variables.in_play().filter(|(_, variable)| variable.resets == Some(moment)) {
            self.reset(variable);
        }
        for &trigger in &rules.triggers_on[moment as usize] {
            if rules.triggers[trigger].when.get(self.view(), scope) {
                self.log(Event::Triggered { trigger });
                self.do_effects(&rules.triggers[trigger].effects, scope);
            }
        }
    }

    pub(super) fn reset(&mut self, id: VariableId) {
        let variable = &self.rules.variables[id];
        for owner in self.rules.owners(id) {
            let scope = variable.owner.var().map_or(Scope::EMPTY, |var| Scope::of(var, owner));
            self.remember(id, owner, variable.value.raw(self.view(), &scope));
        }
    }

    fn remember(&mut self, variable: VariableId, owner: Value, value: Value) {
        if let Some(place) = self.rules.variable_place(variable, owner) {
            self.state.variables[place] = value;
        }
    }

    pub(crate) fn do_effects(&mut self, effects: &[Effect], scope: &Scope) {
        if self.depth >= 2 * limits::DEPTH {
            return self.fault(Rule::EndlessRules);
        }
        self.depth += 1;
        for effect in effects {
            if self.keep_working() {
                self.do_effect(effect, scope);
            }
        }
        self.depth -= 1;
    }

    fn do_effect(&mut self, effect: &Effect, scope: &Scope) {
        let view = self.view();
        match effect {
            Effect::Do { verb, arguments } => {
                let arguments: List = arguments.iter().map(|argument| argument.raw(view, scope)).collect();
                verb.carry_out(self, scope, &arguments);
            }
            Effect::Set { variable, owner, value } => {
                let owner = owner.as_ref().map_or(0, |owner| owner.raw(view, scope));
                self.remember(*variable, owner, value.raw(view, scope));
            }
            Effect::When { test, then, otherwise } => {
                self.do_effects(if test.get(view, scope) { then } else { otherwise }, scope);
            }
            Effect::Each { order, slot, list, body } => {
                let members = list.raw_list(view, scope);
                for (member, place) in self.put_in_order(members, *order).into_iter().zip(1..) {
                    self.do_effects(body, &scope.with::<Value>(Var::Place, place).with_slot(*slot, member));
                }
            }
        }
    }

    /// Chance is drawn as 18xx.games draws it, so that a seed sets up the same game in both.
    fn put_in_order(&mut self, members: List, order: Order) -> List {
        let mut draw = || {
            self.state.random = self.state.random.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
            self.state.random
        };
        match order {
            Order::Pick if !members.is_empty() => [members[draw() as usize % members.len()]].into_iter().collect(),
            Order::Each | Order::Pick => members,
            Order::Shuffle => {
                let mut drawn: Vec<_> = members.into_iter().map(|member| (draw(), member)).collect();
                drawn.sort_by_key(|&(number, _)| number);
                drawn.into_iter().map(|(_, member)| member).collect()
            }
        }
    }
}
