//! How a formula that goes wrong makes that known.
//!
//! A formula always gives a value. If it divides by 0 or goes round in a circle, it also notes a fault in the record of
//! whoever set it going, such as the test of a move. That one then throws the result away.

use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use crate::core::limits;
use crate::vocabulary::Rule;

/// The formulas that are running for one purpose. It is handed down from each to those that it calls on.
#[derive(Clone, Copy, Default)]
pub(crate) struct Evaluation<'a> {
    /// Where faults are noted, if anybody is waiting to hear of them.
    record: Option<&'a Fault>,
    /// How many formulas are waiting for the one that runs.
    pub(crate) depth: u8,
}

/// The first thing that has gone wrong in an evaluation.
///
/// It never leaves its thread. It is atomic only because a view can point to one, and users send views between threads.
#[derive(Debug, Default)]
pub(crate) struct Fault {
    /// The place of the rule in [`Rule::ALL`], counted from 1.
    rule: AtomicU8,
    /// Whether something has gone wrong since the outermost of the running formulas began.
    is_fresh: AtomicBool,
}

impl<'a> Evaluation<'a> {
    pub(crate) fn new(record: &'a Fault, depth: u8) -> Self {
        Evaluation { record: Some(record), depth }
    }

    #[inline]
    pub(super) fn or_reporting_to(self, record: &'a Fault) -> Self {
        Evaluation::new(self.record.unwrap_or(record), self.depth)
    }

    #[cold]
    pub(crate) fn fail(self, rule: Rule) {
        if let Some(record) = self.record {
            record.raise(rule);
        }
    }

    pub(crate) fn fault(self) -> Option<Rule> {
        self.record?.get()
    }

    /// The evaluation of a formula that is called on now. After a fault there is none, so that the callers end quickly.
    /// An outermost formula always runs, so that its value does not depend on what was asked before.
    #[inline]
    pub(super) fn deeper(self) -> Option<Self> {
        if self.depth >= limits::DEPTH {
            self.fail(Rule::EndlessRules);
            return None;
        }
        if let Some(record) = self.record.filter(|record| record.is_fresh.load(Relaxed)) {
            if self.depth > 0 {
                return None;
            }
            record.is_fresh.store(false, Relaxed);
        }
        Some(Evaluation { depth: self.depth + 1, ..self })
    }
}

impl Fault {
    pub(crate) fn raise(&self, rule: Rule) {
        self.is_fresh.store(true, Relaxed);
        if self.get().is_none() {
            self.rule.store(rule as u8 + 1, Relaxed);
        }
    }

    #[inline]
    pub(crate) fn get(&self) -> Option<Rule> {
        self.rule.load(Relaxed).checked_sub(1).map(|index| Rule::ALL[usize::from(index)])
    }
}
