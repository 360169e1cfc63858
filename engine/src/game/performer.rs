//! What the effects of every family do alike: remembering, and drawing lots.

use crate::formula::{GameView, List, Scope, Value};
use crate::ids::*;
use crate::model::{Edition, Moment, Order};

/// A game of any family, while a move is being carried out.
pub(crate) trait Performer<'a> {
    fn edition(&self) -> &'a Edition;
    fn game_view(&self) -> GameView<'_>;
    /// The values of the title's `state`.
    fn variables(&mut self) -> &mut [Value];
    /// The next number that chance brings.
    fn draw(&mut self) -> u32;

    /// Resets what is reset at a moment.
    fn reset_at(&mut self, moment: Moment) {
        for (variable, _) in self.edition().variables.in_play().filter(|(_, it)| it.resets == Some(moment)) {
            self.reset(variable);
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
