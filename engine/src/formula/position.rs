//! The game that a formula looks at, whichever family it is of.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use super::Value;
use crate::{Edition, Rule};

/// A position together with its rules.
#[derive(Clone, Copy)]
pub enum Position<'a> {
    // @Boom
    Boom(crate::boom::View<'a>),
    // @Eighteen
    Eighteen(crate::View<'a>),
}

/// Works out an expression for the view of either family.
macro_rules! either {
    ($position:expr, |$view:ident| $body:expr) => {
        match $position {
            // @Boom
            Position::Boom($view) => $body,
            // @Eighteen
            Position::Eighteen($view) => $body,
        }
    };
}

impl<'a> Position<'a> {
    #[inline]
    pub(crate) fn edition(self) -> &'a Edition {
        either!(self, |view| view.rules)
    }

    /// The values of the title's `state`.
    #[inline]
    pub(crate) fn variables(self) -> &'a [Value] {
        either!(self, |view| &view.state.variables)
    }

    #[inline]
    pub(crate) fn fault(self) -> &'a Fault {
        either!(self, |view| &view.state.fault)
    }

    /// Whether a save of format 1 is being replayed.
    pub(crate) fn is_as_released(self) -> bool {
        either!(self, |view| view.state.as_released)
    }

    /// How many formulas are waiting for the one that asks.
    #[inline]
    pub(crate) fn depth(&mut self) -> &mut u8 {
        either!(self, |view| &mut view.depth)
    }
}

// @Boom
impl<'a> From<crate::boom::View<'a>> for Position<'a> {
    #[inline]
    fn from(view: crate::boom::View<'a>) -> Self {
        Position::Boom(view)
    }
}

// @Eighteen
impl<'a> From<crate::View<'a>> for Position<'a> {
    #[inline]
    fn from(view: crate::View<'a>) -> Self {
        Position::Eighteen(view)
    }
}

// @Both
/// The first thing to go wrong in a title's formulas or effects during a move, which is then refused.
///
/// Formulas see the state only by shared reference, so this is atomic. It is no part of the position: a copy starts
/// without it.
#[derive(Debug, Default)]
pub(crate) struct Fault {
    rule: AtomicU8,
    /// Whether something has gone wrong since the outermost of the running formulas began.
    is_fresh: AtomicBool,
}

impl Fault {
    pub(crate) fn raise(&self, rule: Rule) {
        self.is_fresh.store(true, Relaxed);
        if self.get().is_none() {
            self.rule.store(rule as u8 + 1, Relaxed);
        }
    }

    pub(crate) fn get(&self) -> Option<Rule> {
        self.rule.load(Relaxed).checked_sub(1).map(|index| Rule::ALL[usize::from(index)])
    }

    pub(crate) fn take(&self) -> Option<Rule> {
        self.get().inspect(|_| self.rule.store(0, Relaxed))
    }

    /// Whether a formula at this depth is cut short. An outermost one always runs, so that its value does not depend on
    /// what was asked before.
    #[inline]
    pub(crate) fn cuts_short(&self, depth: u8) -> bool {
        let is_fresh = self.is_fresh.load(Relaxed);
        if is_fresh && depth == 0 {
            self.is_fresh.store(false, Relaxed);
        }
        is_fresh && depth > 0
    }
}

impl Clone for Fault {
    fn clone(&self) -> Fault {
        Fault::default()
    }
}

impl PartialEq for Fault {
    fn eq(&self, _: &Fault) -> bool {
        true
    }
}

impl Eq for Fault {}
