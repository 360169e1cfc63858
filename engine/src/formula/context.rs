//! What a formula can see while it runs, and the operations that are not words.

use super::{GameView, List, Scope, Value, Var, arithmetic};
use crate::ids::*;
use crate::vocabulary::{Rule, Subject};

/// A game and the variables of the formula that is running.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) game: GameView<'a>,
    pub(crate) scope: &'a Scope,
    #[cfg_attr(not(feature = "eighteen"), expect(dead_code, reason = "only words of 18xx ask about one"))]
    pub(crate) subject: Option<&'a Subject<'a>>,
}

impl<'a> Context<'a> {
    /// The context of a formula that this one calls on, unless that is not to be run.
    #[inline]
    pub(super) fn deeper(&self) -> Option<Self> {
        let evaluation = self.game.evaluation.deeper()?;
        Some(Context { game: GameView { evaluation, ..self.game }, ..*self })
    }

    /// The same, about something that is not in the game.
    pub fn about(self, subject: &'a Subject<'a>) -> Self {
        Context { subject: Some(subject), ..self }
    }

    #[inline]
    pub fn var(&self, var: Var) -> Value {
        self.slot(var.slot())
    }

    #[inline]
    pub fn slot(&self, slot: u8) -> Value {
        self.scope.slot(slot)
    }

    /// Runs `inner` with one variable changed.
    pub fn with<T>(&self, var: Var, value: Value, inner: impl FnOnce(&Context) -> T) -> T {
        inner(&Context { scope: &self.scope.with(var, value), ..*self })
    }

    pub fn option(&self, option: OptionId) -> bool {
        self.game.rules.has_option(option)
    }

    pub fn define(&self, define: DefineId) -> Value {
        self.game.rules.definition(define, self.scope).run(self)
    }

    pub fn define_list(&self, define: DefineId) -> List {
        self.game.rules.definition(define, self.scope).run_list(self)
    }

    /// What the game remembers for `owner`, which is ignored if the variable is the game's own.
    #[inline]
    pub fn recall(&self, variable: VariableId, owner: Value) -> Value {
        self.game.rules.recall(variable, owner, self.game.state.variables())
    }

    /// Whether two lists have the same members, in any order.
    pub fn same(&self, mut a: List, mut b: List) -> bool {
        a.sort_unstable();
        b.sort_unstable();
        a == b
    }

    /// Whether two lists have the same members in the same order. For a save of format 1, any order will do.
    pub fn same_in_order(&self, a: List, b: List) -> bool {
        if self.game.state.follows_format_1() { self.same(a, b) } else { a == b }
    }

    #[inline]
    pub fn add(&self, a: Value, b: Value) -> Value {
        self.exact(arithmetic::add(a, b))
    }

    #[inline]
    pub fn subtract(&self, a: Value, b: Value) -> Value {
        self.exact(arithmetic::subtract(a, b))
    }

    #[inline]
    pub fn multiply(&self, a: Value, b: Value) -> Value {
        self.exact(arithmetic::multiply(a, b))
    }

    /// Divides, rounding down.
    #[inline]
    pub fn divide(&self, a: Value, b: Value) -> Value {
        self.exact(arithmetic::divide(a, b))
    }

    /// `divisor` itself, after making sure that it is above 0.
    #[inline]
    pub fn divisor(&self, divisor: Value) -> Value {
        self.exact(Some(divisor).filter(|&divisor| divisor > 0)).max(1)
    }

    #[inline]
    fn exact(&self, result: Option<Value>) -> Value {
        result.unwrap_or_else(|| {
            self.game.evaluation.fail(Rule::BadArithmetic);
            0
        })
    }

    /// The first thing that has gone wrong in this evaluation.
    pub fn fault(&self) -> Option<Rule> {
        self.game.evaluation.fault()
    }
}
