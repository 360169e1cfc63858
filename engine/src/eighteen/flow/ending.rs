//! The end of the game.

use std::cmp::Ordering;

use crate::eighteen::Event;
use crate::eighteen::play::Play;
use crate::formula::Scope;
use crate::ids::*;
use crate::model::{Moment, Timing};
use crate::vocabulary::Round;

impl Play<'_> {
    /// Notes the endings that are met, and ends the game if one waits for no more than has been `reached`.
    pub(crate) fn end_if_due(&mut self, reached: Timing) {
        if self.is_over() {
            return;
        }
        let endings = &self.rules.endings;
        for (id, ending) in endings.in_play() {
            if self.would_count(id) && ending.when.get(self.view(), &Scope::EMPTY) {
                self.state.ending = Some(id);
            }
        }
        if self.state.ending.is_some_and(|met| endings[met].ends_after <= reached) {
            self.end_game();
        }
    }

    /// Goes on after a bankruptcy that answers a question. The effects that asked must not outlast the game.
    pub(crate) fn move_on_from_bankruptcy(&mut self) {
        let waits_for_a_step = self.rules.settings.closing_waits && self.state.round == Round::Operating;
        if !waits_for_a_step {
            self.end_if_due(Timing::Move);
        }
        self.move_on();
        if self.view().decision().is_question() {
            self.end_if_due(Timing::Move);
        }
    }

    /// Whether an ending would take the place of the one that has been met, if any.
    fn would_count(&self, ending: EndingId) -> bool {
        let Some(met) = self.state.ending else { return true };
        let earlier_counts = self.rules.settings.earlier_ending_counts && !self.state.follows_format_1;
        match self.rules.endings[ending].ends_after.cmp(&self.rules.endings[met].ends_after) {
            Ordering::Less => true,
            Ordering::Equal => ending < met && !earlier_counts,
            Ordering::Greater => false,
        }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.state.round == Round::Over
    }

    pub(crate) fn stop_by_agreement(&mut self) {
        self.state.ending = None;
        self.end_game();
    }

    fn end_game(&mut self) {
        self.fire(Moment::GameEnd, &Scope::EMPTY);
        self.state.round = Round::Over;
        // A formula that fails in the scoring is a fault of the last move.
        for player in self.rules.player_ids() {
            self.view().worth(player);
        }
        self.log(Event::GameEnded { ending: self.state.ending });
    }
}
