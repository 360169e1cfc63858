//! Going through the countings that formulas can tell apart.
//!
//! Formulas are run on the counting whose stops pay most, and what they look at is noted. Every counting that agrees
//! with it in those things gets the same results, and has stops that pay no more, so it need not be tried. The others
//! are split into sets by the first thing in which they differ, and each set is treated in the same way.

use tinyvec::TinyVec;

use super::choice::{Choice, Way};
use crate::eighteen::breach::Breach;
use crate::formula::Money;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Look, Looks, Places, Rule};

/// One counting, for the caller to run formulas on.
pub(crate) struct Trial<'a> {
    /// The stops that each route of the run leaves out.
    pub(crate) uncounted: &'a [Places],
    /// What the counted stops pay on the routes that are being explored.
    pub(crate) stops: Money,
    /// Where the formulas must note what they look at. With no note, the rest of this trial's set is passed over.
    pub(crate) looks: &'a Looks,
}

/// A set of countings, as the way of each choice whose stops pay most.
type Ways = TinyVec<[Way; 1]>;

/// Shows `try_out` enough countings to include the best, starting with the dearest stops. The routes that have no
/// entry in `choices` keep what they have in `uncounted`.
///
/// `tries_all` says that `try_out` passes nothing over, so that a hopeless task can be given up at once.
pub(crate) fn explore(
    choices: &[Choice],
    uncounted: &mut [Places],
    tries_all: bool,
    work: &mut Work,
    mut try_out: impl FnMut(Trial),
) -> Result<(), TooMuchWork> {
    let steps = work.each_trial + choices.iter().map(|choice| Work::FORMULAS + 2 * choice.steps()).sum::<u64>();
    let dearest: Ways = choices.iter().map(|choice| choice.dearest(work)).collect::<Result<_, _>>()?;
    let (mut next, mut waiting) = (Some(dearest), Vec::new());
    let looks = Looks::default();
    while let Some(ways) = next {
        work.spend(steps)?;
        for (choice, way) in choices.iter().zip(&ways) {
            uncounted[choice.route] = choice.uncounted(way);
        }
        looks.forget();
        try_out(Trial { uncounted, stops: ways.iter().map(|way| way.pays).sum(), looks: &looks });
        split(choices, ways, &looks, tries_all.then_some(steps), work, &mut waiting)?;
        next = waiting.pop();
    }
    Ok(())
}

/// Adds to `waiting` the sets of the countings that differ from `ways` in something that has been looked at.
/// `sure_steps` is what each of them will cost, if none can be passed over.
fn split(
    choices: &[Choice],
    mut ways: Ways,
    looks: &Looks,
    sure_steps: Option<u64>,
    work: &mut Work,
    waiting: &mut Vec<Ways>,
) -> Result<(), TooMuchWork> {
    let with = |ways: &Ways, index: usize, way: Way| {
        let mut others = ways.clone();
        others[index] = way;
        others
    };
    for (route, look) in looks.all() {
        let Some(index) = choices.iter().position(|choice| choice.route == route) else { continue };
        let choice = &choices[index];
        if let (Look::All, Some(steps)) = (look, sure_steps) {
            work.foresee((choice.fewest_ways(&ways[index]) - 1).saturating_mul(steps))?;
        }
        if look == Look::Value {
            for poorer in choice.fix_value(&mut ways[index], work)?.into_iter().rev() {
                waiting.push(with(&ways, index, poorer));
            }
        }
        for call in choice.calls_seen(&ways[index], look) {
            if let Some(other) = choice.fix_call(&mut ways[index], usize::from(call), work)? {
                waiting.push(with(&ways, index, other));
            }
        }
    }
    Ok(())
}

/// The steps that may be spent on choosing stops. They are those of the search for the best routes.
pub(crate) struct Work {
    allowed: u64,
    left: u64,
    /// What a trial costs on top of the formulas of the routes that have a choice.
    each_trial: u64,
    has_run_out: bool,
    is_hopeless: bool,
}

/// The best counting is not known.
pub(crate) struct TooMuchWork;

impl Work {
    /// What it costs to run the formulas of one route.
    pub(crate) const FORMULAS: u64 = 50;

    /// All that the judge spends on one run.
    pub(crate) fn in_full() -> Work {
        Work::of(limits::COUNTING_STEPS)
    }

    /// No more than that, and no more than `steps`.
    pub(crate) fn of(steps: u64) -> Work {
        let allowed = steps.min(limits::COUNTING_STEPS);
        Work { allowed, left: allowed, each_trial: 0, has_run_out: false, is_hopeless: false }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.allowed - self.left
    }

    pub(crate) fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    /// Whether it was given up before it had all been spent, because far more was needed.
    pub(crate) fn is_hopeless(&self) -> bool {
        self.is_hopeless
    }

    pub(super) fn add_to_each_trial(&mut self, steps: u64) {
        self.each_trial += steps;
    }

    pub(super) fn spend(&mut self, steps: u64) -> Result<(), TooMuchWork> {
        let enough = steps <= self.left;
        self.left = self.left.saturating_sub(steps);
        if enough { Ok(()) } else { Err(self.give_up()) }
    }

    /// Gives up now if steps that are sure to be needed are more than are left.
    fn foresee(&mut self, steps: u64) -> Result<(), TooMuchWork> {
        self.is_hopeless = steps > self.left;
        if self.is_hopeless { Err(self.give_up()) } else { Ok(()) }
    }

    fn give_up(&mut self) -> TooMuchWork {
        self.has_run_out = true;
        TooMuchWork
    }
}

impl From<TooMuchWork> for Breach {
    fn from(_: TooMuchWork) -> Breach {
        Breach::Limit(Rule::TooManyCountings, limits::COUNTING_STEPS as i64)
    }
}
