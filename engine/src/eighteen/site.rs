//! What is done only as 18xx.games does it: where it stops to ask, what it refuses, and its chance.

use std::ops::ControlFlow;

use crate::core::{Dice, Refusal};
use crate::eighteen::breach::Breach;
use crate::eighteen::play::Play;
use crate::eighteen::{Action, Decision, Move, View};
use crate::formula::Scope;
use crate::model::{Forbid, Moment, Step};

impl View<'_> {
    /// Whether 18xx.games stops here to ask, as far as the title's `asked` says.
    #[doc(hidden)]
    pub fn is_asked(&self) -> bool {
        let Decision::Step(step) = self.decision() else { return true };
        match &self.rules.steps[step] {
            Step { asked: Some(asked), .. } => asked.get(*self, &self.scope()),
            Step { allows, .. } => allows.iter().any(|&kind| self.can(kind)),
        }
    }

    /// Whether a legal action may be part of an exported game, as far as the title's `exports_only` prohibitions say.
    #[doc(hidden)]
    pub fn check_for_export(&self, action: &Action) -> Result<(), Refusal> {
        let applies = |forbid: &Forbid| forbid.exports_only && forbid.on.contains(&action.play.kind());
        let verdict = self.verdict_of(|view| {
            for (id, forbid) in view.rules.forbids.in_play().filter(|(_, forbid)| applies(forbid)) {
                let mut scope = Scope::default();
                view.judge(view.decision(), action, &mut scope)?;
                if forbid.when.get(view, &scope) {
                    return Err(Breach::Forbid(id));
                }
            }
            Ok(())
        });
        verdict.map_err(|breach| self.explain(breach))
    }
}

impl Play<'_> {
    /// Whether the site records a move, if the title cares. That is any but a pass at a step where it does not ask.
    /// Only after such a move does it look for closings and endings. A move is not tested if nothing would follow.
    pub(super) fn note_recorded_move(&mut self, action: &Action) -> bool {
        let closing_waits = self.rules.settings.closing_waits;
        let could_bring_closings = closing_waits && !self.state.closings_are_due;
        let matters = could_bring_closings || !self.rules.triggers_on[Moment::MoveRecorded as usize].is_empty();
        let is_recorded = matters && (action.play != Move::Pass || self.view().is_asked());
        self.state.closings_are_due |= closing_waits && is_recorded;
        is_recorded
    }

    /// Looks for the closings and endings that `closing_waits` has put off, where play would otherwise stop. It breaks
    /// off if that is not due.
    #[inline]
    pub(super) fn close_late(&mut self) -> ControlFlow<()> {
        if !self.state.closings_are_due || !self.view().is_asked() {
            return ControlFlow::Break(());
        }
        self.close_and_end();
        // When the site closes the operating company it plays on, and then looks again.
        self.state.closings_are_due = self.turn_company_closed() && !self.state.follows_format_1;
        ControlFlow::Continue(())
    }
}

impl Dice {
    /// The next number of the 31-bit generator of 18xx.games.
    pub(super) fn roll_as_site(&mut self) -> u32 {
        self.0 = self.0.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
        self.0 as u32
    }
}
