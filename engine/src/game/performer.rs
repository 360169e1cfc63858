//! Running triggers and effects.

use crate::core::limits;
use crate::formula::{GameView, List, Scope, Value, Var};
use crate::ids::*;
use crate::model::{Edition, Effect, Moment, Order};
use crate::vocabulary::Rule;

/// A game of any family, while a move is being carried out.
pub(crate) trait Performer<'a> {
    fn edition(&self) -> &'a Edition;
    fn game_view(&self) -> GameView<'_>;
    /// The values of the title's `state`.
    fn variables(&mut self) -> &mut [Value];
    /// How many lists of effects are running inside one another.
    fn depth(&mut self) -> &mut u8;
    /// Counts one step of work. False once the move has gone wrong, so that every loop ends.
    fn may_go_on(&mut self) -> bool;
    /// Notes that a trigger is about to run.
    fn triggered(&mut self, trigger: TriggerId);
    /// Does one of the family's own effects.
    fn built_in(&mut self, effect: &Effect, scope: &Scope);
    /// The next number that chance brings.
    fn draw(&mut self) -> u32;

    /// Resets what is reset at a moment, then runs its triggers.
    fn fire(&mut self, moment: Moment, scope: &Scope) {
        let rules = self.edition();
        for (variable, _) in rules.variables.in_play().filter(|(_, variable)| variable.resets == Some(moment)) {
            self.reset(variable);
        }
        for &trigger in &rules.triggers_on[moment as usize] {
            if rules.triggers[trigger].when.get(self.game_view(), scope) {
                self.triggered(trigger);
                self.do_effects(&rules.triggers[trigger].effects, scope);
            }
        }
    }

    fn reset(&mut self, id: VariableId) {
        let variable = &self.edition().variables[id];
        for owner in self.edition().owners(id) {
            let scope = variable.owner.var().map_or(Scope::EMPTY, |var| Scope::of(var, owner));
            self.remember(id, owner, variable.value.raw(self.game_view(), &scope));
        }
    }

    fn remember(&mut self, variable: VariableId, owner: Value, value: Value) {
        if let Some(place) = self.edition().variable_place(variable, owner) {
            self.variables()[place] = value;
        }
    }

    fn do_effects(&mut self, effects: &[Effect], scope: &Scope) {
        if *self.depth() >= 2 * limits::DEPTH {
            return self.game_view().evaluation.fail(Rule::EndlessRules);
        }
        *self.depth() += 1;
        for effect in effects {
            if self.may_go_on() {
                self.do_effect(effect, scope);
            }
        }
        *self.depth() -= 1;
    }

    fn do_effect(&mut self, effect: &Effect, scope: &Scope) {
        let view = self.game_view();
        match effect {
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
            _ => self.built_in(effect, scope),
        }
    }

    fn put_in_order(&mut self, members: List, order: Order) -> List {
        match order {
            Order::Pick if !members.is_empty() => List::from_iter([members[self.draw() as usize % members.len()]]),
            Order::Each | Order::Pick => members,
            Order::Shuffle => self.shuffled(members.to_vec()).into_iter().collect(),
        }
    }

    fn shuffled<T>(&mut self, members: Vec<T>) -> Vec<T> {
        let mut drawn: Vec<_> = members.into_iter().map(|member| (self.draw(), member)).collect();
        drawn.sort_by_key(|&(number, _)| number);
        drawn.into_iter().map(|(_, member)| member).collect()
    }
}
