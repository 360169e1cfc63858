//! What formulas ask about routes. The search for the best run learns from this which routes must fare alike, and the
//! judge which choices of counted stops must.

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

/// Something that a word has looked up about the stops that a route counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Look {
    /// Whether one is in this hex.
    Hex(HexId),
    First,
    Last,
    /// What they pay.
    Value,
    /// Which they are.
    #[default]
    All,
}

/// The looks so far, each with its route's place in the run, in the order in which each was first taken.
#[derive(Default)]
pub(crate) struct Looks(RefCell<TinyVec<[(usize, Look); 8]>>);

impl Looks {
    pub(crate) fn note(&self, route: usize, look: Look) {
        if !self.has(route, look) {
            self.0.borrow_mut().push((route, look));
        }
    }

    pub(crate) fn has(&self, route: usize, look: Look) -> bool {
        self.0.borrow().contains(&(route, look))
    }

    /// Whether there has been any look at a route.
    pub(crate) fn has_seen(&self, route: usize) -> bool {
        self.0.borrow().iter().any(|&(seen, _)| seen == route)
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = (usize, Look)> + use<> {
        self.0.borrow().clone().into_iter()
    }

    pub(crate) fn forget(&self) {
        self.0.borrow_mut().clear();
    }
}
