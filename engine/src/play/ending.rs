//! The end of the game.

use super::Play;
use crate::formula::Scope;
use crate::model::Timing;
use crate::{Event, Round};

impl Play<'_> {
    /// Notes the endings that are met, and ends the game if one waits for no more than has been `reached`.
    pub(super) fn end_if_due(&mut self, reached: Timing) -> bool {
        if self.state.round == Round::Over {
            return true;
        }
        let endings = &self.rules.endings;
        let earlier_counts = self.rules.settings.earlier_ending_counts && !self.state.as_released;
        for (id, ending) in endings.in_play() {
            let would_count = self.state.ending.is_none_or(|met| {
                let is_as_urgent = ending.ends_after == endings[met].ends_after;
                if is_as_urgent { id < met && !earlier_counts } else { ending.ends_after < endings[met].ends_after }
            });
            if would_count && ending.when.get(self.view(), &Scope::EMPTY) {
                self.state.ending = Some(id);
            }
        }
        if self.state.ending.is_some_and(|met| endings[met].ends_after <= reached) {
            self.end_game();
        }
        self.state.round == Round::Over
    }

    pub(super) fn stop_by_agreement(&mut self) {
        self.state.ending = None;
        self.end_game();
    }

    fn end_game(&mut self) {
        self.state.round = Round::Over;
        // A formula that fails in the scoring is a fault of the last move.
        self.rules.player_ids().for_each(|player| _ = self.view().worth(player));
        self.log(Event::GameEnded { ending: self.state.ending });
    }
}
