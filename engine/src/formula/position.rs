//! The game that a formula looks at, whichever family it is of.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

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
pub(crate) struct Fault(AtomicU8);

impl Fault {
    pub(crate) fn raise(&self, rule: Rule) {
        if self.get().is_none() {
            self.0.store(rule as u8 + 1, Relaxed);
        }
    }

    pub(crate) fn get(&self) -> Option<Rule> {
        self.0.load(Relaxed).checked_sub(1).map(|index| Rule::ALL[usize::from(index)])
    }

    pub(crate) fn take(&self) -> Option<Rule> {
        self.get().inspect(|_| self.0.store(0, Relaxed))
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
