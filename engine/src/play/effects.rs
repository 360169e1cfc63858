//! How the title's triggers and effects reach a game.

use super::Play;
use crate::formula::{List, Performer, Position, Scope, Value};
use crate::ids::*;
use crate::model::{Effect, Moment};
use crate::{Edition, Event};

impl Play<'_> {
    pub(crate) fn fire(&mut self, moment: Moment, scope: &Scope) {
        if self.fires_triggers {
            Performer::fire(self, moment, scope);
        }
    }

    pub(crate) fn do_effects(&mut self, effects: &[Effect], scope: &Scope) {
        Performer::do_effects(self, effects, scope);
    }
}

impl<'a> Performer<'a> for Play<'a> {
    fn edition(&self) -> &'a Edition {
        self.rules
    }

    fn position(&self) -> Position<'_> {
        self.view().into()
    }

    fn variables(&mut self) -> &mut [Value] {
        &mut self.state.variables
    }

    fn depth(&mut self) -> &mut u8 {
        &mut self.depth
    }

    fn may_go_on(&mut self) -> bool {
        self.keep_working()
    }

    fn triggered(&mut self, trigger: TriggerId) {
        self.log(Event::Triggered { trigger });
    }

    fn built_in(&mut self, effect: &Effect, scope: &Scope) {
        if let Effect::Do { verb, arguments } = effect {
            let arguments: List = arguments.iter().map(|argument| argument.raw(self.view(), scope)).collect();
            verb.carry_out(self, scope, &arguments);
        }
    }

    fn draw(&mut self) -> u32 {
        if self.rules.settings.draws_as_site { self.state.dice.roll_as_site() } else { self.state.dice.roll() as u32 }
    }
}
