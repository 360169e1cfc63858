//! The agenda: all that has been begun and is not finished. The frame nearest the top that needs a decision gets it.

use tinyvec::ArrayVec;

use super::scripts::{LaterTriggers, Script};
use crate::core::PlayerId;
use crate::eighteen::state::{Sale, Turn};
use crate::ids::*;
use crate::vocabulary::eighteen::limits;

/// Its frames from the bottom up. It is empty at nearly every step of a turn, and then costs nothing to copy.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Agenda(Vec<Frame>);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[allow(clippy::large_enum_variant, reason = "there are few frames, and a box would make each copy allocate")]
pub(crate) enum Frame {
    ExtraTurns(ExtraTurns),
    /// A sale whose price move waits for the step that allows protection.
    Sale(Sale),
    /// Effects that have paused.
    Script(Script),
    /// The triggers that come after one that has paused.
    Triggers(LaterTriggers),
    /// Some company is over the train limit.
    Discards,
    /// Some station waits for its city.
    City,
    Offers(Offers),
    /// A player must start a company that came with a private.
    Start(PlayerId, CompanyId),
}

/// Extra turns that are being taken, and the turn that waits for them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ExtraTurns {
    pub(crate) kind: ExtraTurnId,
    pub(crate) waiting: Vec<CompanyId>,
    pub(crate) interrupted: Turn,
}

/// The actions that `offer` and `require` have put before their user. One pass declines them all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Offers {
    pub(crate) actions: ArrayVec<[ActionId; limits::OFFERS]>,
    pub(crate) may_pass: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Urgency {
    ExtraTurns,
    Sale,
    Effects,
    Discards,
    City,
    Offers,
    Start,
}

impl Frame {
    fn urgency(&self) -> Urgency {
        match self {
            Frame::ExtraTurns(_) => Urgency::ExtraTurns,
            Frame::Sale(_) => Urgency::Sale,
            Frame::Script(_) | Frame::Triggers(_) => Urgency::Effects,
            Frame::Discards => Urgency::Discards,
            Frame::City => Urgency::City,
            Frame::Offers(_) => Urgency::Offers,
            Frame::Start(..) => Urgency::Start,
        }
    }

    pub(crate) fn is_paused_effects(&self) -> bool {
        self.urgency() == Urgency::Effects
    }
}

impl Agenda {
    #[inline]
    pub(crate) fn top_down(&self) -> impl Iterator<Item = &Frame> + Clone {
        self.0.iter().rev()
    }

    /// Puts a frame beneath all that are as urgent.
    pub(crate) fn add(&mut self, frame: Frame) {
        let place = self.0.partition_point(|other| other.urgency() < frame.urgency());
        self.0.insert(place, frame);
    }

    /// Makes sure that a frame is there, or that it is not.
    pub(crate) fn keep_if(&mut self, frame: Frame, is_wanted: bool) {
        if !is_wanted {
            self.remove(|other| *other == frame);
        } else if !self.has(&frame) {
            self.add(frame);
        }
    }

    #[inline]
    pub(crate) fn has(&self, frame: &Frame) -> bool {
        self.0.contains(frame)
    }

    pub(crate) fn remove(&mut self, is_done: impl Fn(&Frame) -> bool) {
        self.0.retain(|frame| !is_done(frame));
    }

    /// Takes out the highest frame of some kind.
    pub(crate) fn take(&mut self, is_wanted: impl Fn(&Frame) -> bool) -> Option<Frame> {
        self.0.iter().rposition(is_wanted).map(|place| self.0.remove(place))
    }

    /// Puts paused effects above the older ones, but beneath the `earlier` that have paused in the same stretch of play.
    pub(crate) fn add_paused(&mut self, frame: Frame, earlier: usize) {
        let above_all = self.0.partition_point(|other| other.urgency() <= Urgency::Effects);
        self.0.insert(above_all - earlier, frame);
    }

    #[inline]
    pub(crate) fn paused_count(&self) -> usize {
        self.0.iter().filter(|frame| frame.is_paused_effects()).count()
    }

    /// The effects that go on next, unless triggers come before them.
    pub(crate) fn script(&self) -> Option<&Script> {
        if let Frame::Script(script) = self.top_down().find(|it| it.is_paused_effects())? { Some(script) } else { None }
    }

    pub(crate) fn script_mut(&mut self) -> Option<&mut Script> {
        if let Frame::Script(script) = self.0.iter_mut().rfind(|it| it.is_paused_effects())? {
            Some(script)
        } else {
            None
        }
    }

    #[inline]
    pub(crate) fn extra_turn(&self) -> Option<ExtraTurnId> {
        if let Some(Frame::ExtraTurns(extra)) = self.0.first() { Some(extra.kind) } else { None }
    }

    /// The sales that wait, the earliest first.
    pub(crate) fn sales(&self) -> impl Iterator<Item = Sale> {
        self.top_down().filter_map(|frame| if let Frame::Sale(sale) = frame { Some(*sale) } else { None })
    }

    /// Takes out the earliest of them.
    pub(crate) fn take_sale(&mut self) -> Option<Sale> {
        if let Frame::Sale(sale) = self.take(|frame| matches!(frame, Frame::Sale(_)))? { Some(sale) } else { None }
    }

    pub(crate) fn offers(&self) -> Offers {
        let offers = self.top_down().find_map(|frame| if let Frame::Offers(it) = frame { Some(*it) } else { None });
        offers.unwrap_or_default()
    }

    pub(crate) fn set_offers(&mut self, offers: Offers) {
        self.remove(|frame| matches!(frame, Frame::Offers(_)));
        if !offers.actions.is_empty() {
            self.add(Frame::Offers(offers));
        }
    }

    /// The company that must be started before anything else.
    #[inline]
    pub(crate) fn company_to_start(&self) -> Option<CompanyId> {
        if let Some(&Frame::Start(_, company)) = self.0.last() { Some(company) } else { None }
    }

    pub(crate) fn forget_start(&mut self, company: CompanyId) {
        self.remove(|frame| matches!(*frame, Frame::Start(_, due) if due == company));
    }
}
