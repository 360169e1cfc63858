//! The moves of a turn, as formulas name them.

use crate::vocabulary::{Scalar, Type, Value};

/// A place in the list of this turn's moves.
#[derive(Clone, Copy)]
pub(crate) struct DeedRef(pub(crate) usize);

impl Scalar for DeedRef {
    const TYPE: Type = Type::Deed;

    #[inline]
    fn from_value(value: Value) -> Option<Self> {
        usize::try_from(value).ok().map(DeedRef)
    }

    #[inline]
    fn value(self) -> Value {
        self.0 as Value
    }
}
