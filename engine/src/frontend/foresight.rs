//! What a move would lead to.
//!
//! It is never tried on the true position, but on ones whose secrets have been dealt afresh. So no answer can give a
//! secret away, and what is the same in all of them is taken as certain.

use super::{Choice, Line, Playable, Preview};
use crate::core::{PlayerId, Refusal};
use crate::game::{ActionOf, Failure, GameOf};

/// How often a move is tried if chance or a secret may have a part in it.
const TRIALS: u64 = 12;

struct Trials<R: Playable> {
    /// The lines with which all of them begin.
    lines: Vec<Line<R::Event>>,
    /// Where each ended, unless they went different ways.
    endings: Vec<R::State>,
}

impl<R: Playable> GameOf<R> {
    /// What a move would lead to, as far as `viewer` can know. A deal is taken to be agreed.
    pub fn preview(
        &self,
        action: &ActionOf<R::Move>,
        viewer: Option<PlayerId>,
    ) -> Result<Preview<R::Event, R::Snapshot>, Refusal> {
        let cost = self.cost(action)?;
        let Trials { lines, endings } = self.try_out(action, viewer);
        let mut states = endings.into_iter().map(|state| self.imagined_in(state).snapshot_for(viewer));
        let state = states.next().filter(|first| states.all(|other| other == *first));
        Ok(Preview { cost, lines, state })
    }

    pub(super) fn leads_to(&self, choice: &Choice<R::Move>, viewer: Option<PlayerId>) -> Vec<String> {
        if choice.hex.is_some() {
            return Vec::new();
        }
        let Trials { lines, endings } = self.try_out(&choice.action, viewer);
        R::leads_to(self, choice, &lines, endings.first().filter(|_| endings.len() == 1))
    }

    fn try_out(&self, action: &ActionOf<R::Move>, viewer: Option<PlayerId>) -> Trials<R> {
        let (rules, move_number) = (self.rules(), self.decisions() + 1);
        let trial = |seed: u64| -> Result<_, Failure> {
            let (before, mut events) = (rules.redeal(self.state(), viewer, seed), Vec::new());
            let mut after = before.clone();
            rules.play(&mut after, action, &mut events)?;
            let mut lines = self.lines_of(&events, self.log().len(), viewer, move_number);
            lines.sort_by_key(|line| line.reading_order);
            Ok((lines, rules.may_reveal(&before, &after), after))
        };
        let Ok((mut lines, may_reveal, after)) = trial(0) else {
            return Trials { lines: Vec::new(), endings: Vec::new() };
        };
        let (mut endings, mut all_agree) = (vec![after], true);
        for seed in (1..TRIALS).filter(|_| may_reveal) {
            let (other_lines, ending) = trial(seed).map_or((Vec::new(), None), |(lines, _, end)| (lines, Some(end)));
            all_agree &= ending.is_some() && other_lines == lines;
            lines.truncate(lines.iter().zip(&other_lines).take_while(|(one, other)| one == other).count());
            endings.extend(ending);
        }
        Trials { lines, endings: if all_agree { endings } else { Vec::new() } }
    }
}
