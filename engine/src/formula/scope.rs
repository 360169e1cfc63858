//! The values of the variables that a formula is given.

use super::{NONE, Scalar, Value, Var};

/// The values of the names that `choose` and `each` give, and after them of the variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Scope([Value; Var::SLOT_COUNT]);

impl Default for Scope {
    fn default() -> Scope {
        Scope::EMPTY
    }
}

impl Scope {
    /// No variable has a value.
    pub const EMPTY: Scope = Scope([NONE; _]);

    /// A scope with one variable.
    pub fn of(var: Var, value: impl Scalar) -> Scope {
        Scope::EMPTY.with(var, value)
    }

    #[must_use]
    pub fn with<T: Scalar>(self, var: Var, value: T) -> Scope {
        self.with_slot(var.slot(), value.value())
    }

    /// The same in place, which saves a copy.
    pub fn set<T: Scalar>(&mut self, var: Var, value: T) -> &mut Scope {
        self.0[usize::from(var.slot())] = value.value();
        self
    }

    #[inline]
    pub(crate) fn with_slot(mut self, slot: u8, value: Value) -> Scope {
        self.0[usize::from(slot)] = value;
        self
    }

    /// Changes one value in place, and gives the old one.
    #[cfg(feature = "eighteen")]
    pub(crate) fn swap_slot(&mut self, slot: u8, value: Value) -> Value {
        std::mem::replace(&mut self.0[usize::from(slot)], value)
    }

    #[inline]
    pub(crate) fn slot(&self, slot: u8) -> Value {
        self.0[usize::from(slot)]
    }

    pub(crate) fn get<T: Scalar>(&self, var: Var) -> Option<T> {
        T::from_value(self.0[usize::from(var.slot())])
    }
}
