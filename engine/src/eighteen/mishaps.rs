//! What is reported when the title's own effects cannot be done: the rule, its line, and the values.

use crate::core::Refusal;
use crate::eighteen::flow::Source;
use crate::eighteen::play::Play;
use crate::formula::{Scope, Sort, Thing};
use crate::model::Effect;
use crate::vocabulary::{Holder, Rule};

/// What is known about the first fault of a move.
#[derive(Default)]
pub(crate) struct Mishap {
    /// What could not be done, in a sentence.
    cause: Option<String>,
    /// The effect that tried, and where it is written.
    effect: Option<String>,
}

impl Play<'_> {
    /// Gives up the move, because of something that cannot be done.
    #[cold]
    pub(crate) fn fail(&mut self, cause: String) {
        if self.fault.get().is_none() {
            self.mishap.get_or_insert_default().cause = Some(cause);
            self.fault(Rule::ImpossibleEffect);
        }
    }

    pub(crate) fn name_of(&self, holder: Holder) -> String {
        self.rules.plain_name(Thing::Holder(holder))
    }

    /// Blames an effect that has just been done, if the move has gone wrong and no effect inside it has been blamed.
    #[inline]
    pub(super) fn note_mishap(&mut self, source: Source, effect: &Effect, scope: &Scope) {
        if self.fault.get().is_some() && self.mishap.as_ref().is_none_or(|mishap| mishap.effect.is_none()) {
            let blame = self.blame(source, effect, scope);
            self.mishap.get_or_insert_default().effect = Some(blame);
        }
    }

    #[cold]
    fn blame(&self, source: Source, effect: &Effect, scope: &Scope) -> String {
        let rule = source.describe(self.rules);
        let (Some(text), Some((usage, arguments))) = (effect.text(), effect.as_built_in()) else {
            return format!("It happens in the {rule}.");
        };
        let written = self.rules.notes.0.places.iter().filter(|it| it.rule == source.row() && it.effect == text);
        let places: Vec<_> = written.map(|it| it.place.as_str()).collect();
        let worked_out = arguments.iter().zip(usage.parameters).filter(|(argument, _)| argument.constant().is_none());
        let values = worked_out.filter_map(|(argument, &ty)| {
            let (value, None) = self.view().attempt(|view| argument.raw(view, scope)) else { return None };
            Some(format!("`{}` is {}", argument.text(), self.rules.plain_name(Sort::of(ty)?.thing(value)?)))
        });
        let values: Vec<_> = values.collect();
        let values = if values.is_empty() { String::new() } else { format!(", where {}", values.join(" and ")) };
        format!("It happens in the {rule}, at {}: `{text}`{values}.", places.join(" or "))
    }

    /// Reports whatever went wrong in the title's formulas and effects.
    pub(crate) fn finish(&mut self) -> Result<(), Refusal> {
        let Some(rule) = self.fault.get() else { return Ok(()) };
        let Mishap { cause, effect } = self.mishap.take().map(|mishap| *mishap).unwrap_or_default();
        let cause = cause.map(|cause| format!("An effect of the title cannot be done: {cause}."));
        let sentences: Vec<_> = [cause.unwrap_or_else(|| rule.sentence().into())].into_iter().chain(effect).collect();
        Err(Refusal::new(rule.word(), sentences.join(" ")))
    }
}
