//! What formulas ask about routes. The search for the best run learns from this which routes must fare alike, and the
//! judge which choices of counted stops must.

use std::cell::RefCell;

use tinyvec::TinyVec;

use super::{Places, Route, Waypoint, joins, passes};
use crate::ids::*;

/// The run that the words about routes speak of, where that is not this turn's.
#[derive(Clone, Copy)]
pub struct RunInQuestion<'a> {
    pub(crate) routes: &'a [Route],
    /// The stops that each route leaves out. Without them, the run is the game's latest, and the game knows.
    pub(crate) uncounted: Option<&'a [Places]>,
    /// Where to note each look at counted stops.
    pub(crate) looks: Option<&'a Looks>,
    /// Where to note each question about routes.
    pub(crate) questions: Option<&'a Questions>,
}

impl<'a> RunInQuestion<'a> {
    /// The routes of the game's latest run.
    pub fn made(routes: &'a [Route]) -> Self {
        RunInQuestion { routes, uncounted: None, looks: None, questions: None }
    }

    /// A run that has yet to be made, with the stops that each route leaves out. One with no entry leaves out none.
    pub(crate) fn proposed(routes: &'a [Route], uncounted: &'a [Places]) -> Self {
        RunInQuestion { routes, uncounted: Some(uncounted), looks: None, questions: None }
    }
}

/// Something that a word has looked up about a route, its train aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Question {
    Visits(HexId),
    /// Whether it has this stop of a hex.
    VisitsStop(HexId, u8),
    /// Whether it goes straight from one of these hexes to the other.
    Joins([HexId; 2]),
    /// Whether it goes through this hex, with or without a stop.
    Crosses(HexId),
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

impl Question {
    /// The answer for a path from one stop to another, if a route says yes just when one such part of it does.
    pub(crate) fn answer_for_leg(self, path: &[Waypoint]) -> Option<bool> {
        match self {
            Question::Visits(hex) => Some(path.iter().any(|point| point.hex == hex && point.stop.is_some())),
            Question::VisitsStop(hex, stop) => Some(path.contains(&Waypoint { hex, stop: Some(stop) })),
            Question::Crosses(hex) => Some(path.iter().any(|point| point.hex == hex)),
            Question::Joins(hexes) => Some(joins(path, hexes)),
            Question::Passes(hexes) => Some(passes(path, hexes)),
            _ => None,
        }
    }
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
