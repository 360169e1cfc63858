//! The `state`s and `define`s that have a label, and that players therefore see.

use super::{Edition, LabelledDefine, StateSnapshot};
use crate::formula::{Definitions, GameView, Scope, Thing};

/// One value of one of them.
pub(crate) struct Label<'a> {
    pub(crate) name: &'a str,
    /// What it belongs to, unless that is the game.
    pub(crate) owner: Option<Thing>,
    pub(crate) value: Option<Thing>,
}

impl Label<'_> {
    /// Whether it is anything but 0, `no` or `none`.
    pub(crate) fn is_set(&self) -> bool {
        !matches!(self.value, None | Some(Thing::Flag(false) | Thing::Number(0)))
    }
}

impl Edition {
    /// Those of the `states`, and those of the `define`s in a position.
    pub(crate) fn labels<'a>(&'a self, position: GameView, states: &[StateSnapshot]) -> Vec<Label<'a>> {
        let of_state =
            |it: &StateSnapshot| Label { name: &self.variables[it.id].name, owner: it.owner, value: it.value };
        let mut labels: Vec<_> = states.iter().map(of_state).filter(|label| !label.name.is_empty()).collect();
        for &LabelledDefine { define: id, sort, is_list } in &self.notes.0.labelled {
            let define = &self.defines[id];
            let name = define.name.as_str();
            for owner in self.values_of(define.owner).filter(|_| define.in_play) {
                let scope = define.owner.var().map_or(Scope::EMPTY, |var| Scope::of(var, owner));
                let formula = Definitions::definition(position.rules, id, &scope);
                if is_list {
                    let marked = |member| Label { name, owner: sort.thing(member), value: Some(Thing::Flag(true)) };
                    labels.extend(formula.raw_list(position, &scope).into_iter().map(marked));
                } else {
                    let value = sort.thing(formula.raw(position, &scope));
                    labels.push(Label { name, owner: define.owner.thing(owner), value });
                }
            }
        }
        labels
    }
}
