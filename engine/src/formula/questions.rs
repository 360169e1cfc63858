//! What formulas ask about routes. The search for the best run learns from this which routes must fare alike.

use std::cell::RefCell;

use tinyvec::TinyVec;

use crate::ids::*;

/// Something that a word has looked up about a route, its train aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Question {
    Visits(HexId),
    /// Whether a train that may leave stops out counts one in this hex.
    Counts(HexId),
    /// Whether it has more stops than this.
    Longer(u16),
    EndsAt(HexId),
    Passes([HexId; 3]),
    FirstStop,
    LastStop,
    /// Which routes the run has.
    Routes,
    /// Something that may differ between any two routes.
    #[default]
    Anything,
}

/// The questions so far, in the order in which each was first asked.
pub(crate) type Asked = TinyVec<[Question; 16]>;

/// The same, while formulas are adding to them.
pub(crate) type Questions = RefCell<Asked>;
