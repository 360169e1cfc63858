//! The game that a formula looks at, whichever family it is of.

use std::any::Any;

use super::{Context, Evaluation, Fault, Formula, Raw, Scope, Value};
use crate::ids::*;

/// A position together with its rules. A family's words turn it back into that family's own view.
#[derive(Clone, Copy)]
pub struct GameView<'a> {
    pub(crate) rules: &'a dyn Definitions,
    pub(crate) state: &'a dyn Memory,
    pub(crate) evaluation: Evaluation<'a>,
}

/// What any formula needs of the rules.
pub(crate) trait Definitions: Any {
    fn has_option(&self, option: OptionId) -> bool;

    /// The formula of a `define`, or the one that its owner's row gives.
    fn definition(&self, define: DefineId, scope: &Scope) -> &Formula<Raw>;

    /// The value of a `state`, among all the `values` of a position.
    fn recall(&self, variable: VariableId, owner: Value, values: &[Value]) -> Value;
}

/// What any formula needs of a position.
pub(crate) trait Memory: Any {
    /// The values of the title's `state`.
    fn variables(&self) -> &[Value];

    /// Whether the move that is being made comes from a save of format 1.
    fn follows_format_1(&self) -> bool;
}

impl<'a> GameView<'a> {
    /// Gives `work` a context for formulas. If nobody is waiting to hear of their faults, it has a record of its own.
    #[inline]
    pub fn evaluate<T>(self, scope: &Scope, work: impl FnOnce(&Context) -> T) -> T {
        let own_record = Fault::default();
        let game = GameView { evaluation: self.evaluation.or_reporting_to(&own_record), ..self };
        work(&Context { game, scope, subject: None })
    }

    /// The rules and the state, if they are of these types.
    #[inline]
    pub(crate) fn downcast<R: Any, S: Any>(self) -> Option<(&'a R, &'a S)> {
        let (rules, state): (&dyn Any, &dyn Any) = (self.rules, self.state);
        Some((rules.downcast_ref()?, state.downcast_ref()?))
    }
}
