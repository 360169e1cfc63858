//! Taking up a saved game, under a title that may have changed since.

use super::SaveOf;
use super::figures::{Changes, Comparison};
use crate::core::Refusal;
use crate::game::{GameOf, Mechanics};
use crate::model::Title;
use crate::vocabulary::Rule;

/// What to do if a title no longer plays a saved game to the same figures.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnChange {
    Refuse,
    /// Its decisions are made under the new rules, if they are still legal.
    Accept,
}

/// Why a saved game does not load, with the number of the action at fault if there is one.
#[doc(hidden)]
pub struct LoadFailure {
    pub action: Option<usize>,
    pub refusal: Refusal,
    /// The figure that is no longer what it was, in words, if that is why.
    pub difference: Option<String>,
}

impl From<Refusal> for LoadFailure {
    fn from(refusal: Refusal) -> Self {
        LoadFailure { action: None, refusal, difference: None }
    }
}

impl LoadFailure {
    pub(super) fn into_refusal(self) -> Refusal {
        match self.action.filter(|_| self.difference.is_none()) {
            Some(number) => {
                Refusal { message: format!("Action {number} is refused. {}", self.refusal.message), ..self.refusal }
            }
            None => self.refusal,
        }
    }
}

/// What to make of the passes that the engine made in a saved game. A changed title may have gained or lost steps with
/// nothing to decide, which is no change to the game.
#[derive(Clone, Copy, PartialEq)]
enum Passes {
    /// They are made as they were.
    AsSaved,
    /// The same, and each must still be forced.
    StillForced,
    /// They are left out, and the engine passes wherever it would now.
    Afresh,
}

/// Where one way of following a save came to a stop.
struct Stop {
    /// How many saved actions had been read, the one at fault included.
    actions: usize,
    cause: Cause,
}

enum Cause {
    Refused(Refusal),
    /// A figure, in words.
    Differs(String),
    /// Another way will say more.
    NotForced,
}

impl<R: Mechanics> GameOf<R> {
    /// Replays a saved game. It is refused if it is of another title, or at the first action, counted from 1, that is
    /// not legal or comes to other figures than it did.
    ///
    /// A save of format 1 has no figures. If its title has changed, [`Self::notice`] says that it is not verified.
    pub fn load(title: &Title, save: SaveOf<R::Given, R::Move>) -> Result<Self, Refusal> {
        Self::try_load(title, save, OnChange::Refuse).map_err(LoadFailure::into_refusal)
    }

    /// The same, but the figures may change. [`Self::notice`] then names the first that has.
    pub fn load_accepting_changes(title: &Title, save: SaveOf<R::Given, R::Move>) -> Result<Self, Refusal> {
        Self::try_load(title, save, OnChange::Accept).map_err(LoadFailure::into_refusal)
    }

    pub(super) fn try_load(
        title: &Title,
        mut save: SaveOf<R::Given, R::Move>,
        on_change: OnChange,
    ) -> Result<Self, LoadFailure> {
        SaveOf::<R::Given, R::Move>::can_read(save.format.into())?;
        check_name(title, &save.title)?;
        if save.format == 1 {
            save.format_1_actions = save.actions.len();
        }
        let (start, has_changed) = (Self::paused(title, save.setup.clone())?, save.fingerprint != title.fingerprint);
        let follow = |evidence| start.follow_any_way(&save, evidence, has_changed);
        // A game that broke an invariant is saved with the refused action at its end, and that has no figures.
        let lacks_figures = save.figures.is_empty() || save.figures.len() < save.actions.len();
        let mut game = match follow(&save.figures) {
            Ok(game) if has_changed && lacks_figures => game.noting(unverified(title)),
            Ok(game) => game,
            Err(Stop { actions, cause: Cause::Differs(figure) }) if on_change == OnChange::Accept => {
                let notice = format!("The game goes on under the new rules. {}", difference(actions, &figure));
                follow(&[]).map_err(|stop| stop.into_failure(has_changed))?.noting(notice)
            }
            Err(stop) => return Err(stop.into_failure(has_changed)),
        };
        if let Some(proposal) = save.proposal {
            game.resume_talks(proposal);
        }
        Ok(game)
    }

    fn noting(mut self, notice: String) -> Self {
        self.notice = Some(notice);
        self
    }

    /// The game as the first way of following the save gives it, or else the stop that came after the most decisions.
    fn follow_any_way(
        &self,
        save: &SaveOf<R::Given, R::Move>,
        evidence: &[Changes],
        has_changed: bool,
    ) -> Result<Self, Stop> {
        if !has_changed {
            return self.clone().follow(save, evidence, Passes::AsSaved);
        }
        let progress = |stop: &Stop| {
            let decisions = save.actions[..stop.actions].iter().filter(|played| !played.automatic).count();
            // Figures are compared after an action, so that one has at least been made.
            match stop.cause {
                Cause::NotForced => None,
                Cause::Refused(_) => Some((decisions, 0)),
                Cause::Differs(_) => Some((decisions, 1)),
            }
        };
        let mut furthest = Stop { actions: 0, cause: Cause::NotForced };
        for passes in [Passes::StillForced, Passes::Afresh, Passes::AsSaved] {
            match self.clone().follow(save, evidence, passes) {
                Ok(mut game) => {
                    game.pass_while_forced().map_err(|refusal| Stop::refused(save.actions.len(), refusal))?;
                    return Ok(game);
                }
                Err(stop) if progress(&stop) > progress(&furthest) => furthest = stop,
                Err(_) => {}
            }
        }
        Err(furthest)
    }

    fn follow(mut self, save: &SaveOf<R::Given, R::Move>, evidence: &[Changes], passes: Passes) -> Result<Self, Stop> {
        let mut comparison = Comparison::new(evidence);
        let mut catch_up = |game: &mut Self, actions: usize| {
            if passes == Passes::Afresh {
                game.pass_while_forced().map_err(|refusal| Stop::refused(actions, refusal))?;
            }
            let difference = comparison.difference(game, actions);
            difference.map_or(Ok(()), |figure| Err(Stop { actions, cause: Cause::Differs(figure) }))
        };
        for (earlier, played) in save.actions.iter().enumerate() {
            if played.automatic && passes == Passes::Afresh {
                continue;
            }
            catch_up(&mut self, earlier)?;
            let must_be_forced = played.automatic && passes == Passes::StillForced;
            if must_be_forced && self.rules().forced_pass(self.state()).as_ref() != Some(&played.action) {
                return Err(Stop { actions: earlier, cause: Cause::NotForced });
            }
            if earlier < save.format_1_actions {
                self.format_1_actions = self.history().len() + 1;
            }
            self.record(played.clone()).map_err(|refusal| Stop::refused(earlier + 1, refusal))?;
        }
        catch_up(&mut self, save.actions.len())?;
        Ok(self)
    }
}

impl Stop {
    fn refused(actions: usize, refusal: Refusal) -> Stop {
        Stop { actions, cause: Cause::Refused(refusal) }
    }

    fn into_failure(self, has_changed: bool) -> LoadFailure {
        let figure = if let Cause::Differs(figure) = &self.cause { Some(figure.clone()) } else { None };
        let refusal = match self.cause {
            Cause::Refused(refusal) if has_changed => {
                Refusal { message: refusal.message + " The title has changed since.", ..refusal }
            }
            Cause::Refused(refusal) => refusal,
            Cause::Differs(figure) => {
                let message = format!(
                    "This game no longer plays as it did when it was saved. {} To go on under the new rules, give \
                     `--accept-changes`, or `accept_changes` in the call `load`.",
                    difference(self.actions, &figure)
                );
                Refusal::new("figures_differ", message)
            }
            Cause::NotForced => Rule::CannotPass.into(),
        };
        LoadFailure { action: Some(self.actions).filter(|&number| number > 0), refusal, difference: figure }
    }
}

fn difference(actions: usize, figure: &str) -> String {
    if actions == 0 { format!("At the set-up, {figure}.") } else { format!("After action {actions}, {figure}.") }
}

fn unverified(title: &Title) -> String {
    format!(
        "This game cannot be verified: it was saved without its figures, under another version of {}. If the rules \
         have changed since, its figures may have too.",
        title.name
    )
}

pub(super) fn check_name(title: &Title, saved: &str) -> Result<(), Refusal> {
    if saved == title.name {
        return Ok(());
    }
    let message = format!(
        "This is a game of {saved}, not of {}. If the title has only been renamed, change `title` in the saved game.",
        title.name
    );
    Err(Refusal::new("wrong_title", message))
}
