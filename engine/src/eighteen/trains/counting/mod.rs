//! Trains that count only some of their stops: which ones they leave out.
//!
//! A *counting* says which stops each route of a run leaves out. The judge takes the one with which the whole run earns
//! most, among those that no prohibition rules out and for which no formula fails.

mod choice;
mod explore;
mod format_1;

pub(crate) use choice::Choice;
pub(crate) use explore::{TooMuchWork, Work, explore};

use super::routes::{CountedRun, RouteValue};
use crate::eighteen::View;
use crate::eighteen::breach::{Breach, Verdict};
use crate::formula::{Fault, Money, Scope, Value, Var};
use crate::ids::*;
use crate::vocabulary::{Looks, Places, Route};

impl View<'_> {
    /// How many stops a train counts.
    pub(crate) fn stops_counted(&self, train: TrainId) -> Value {
        self.rules.trains[train].counted_stops.get(*self, &Scope::of(Var::Train, train)).max(1)
    }

    /// The stops that a route of the game's latest run left out, as in [`RouteValue::uncounted`].
    #[doc(hidden)]
    pub fn last_uncounted(&self, route: usize) -> &[u16] {
        self.state.last_uncounted.as_deref().and_then(|all| all.get(route)).map_or(&[], |places| places)
    }

    /// What each of some legal routes earns under the best counting. The title's prohibitions are tested with the
    /// variables of `mover`, or not at all if there are none.
    pub(crate) fn count_and_price(
        &self,
        company: CompanyId,
        mover: Option<&Scope>,
        routes: &[Route],
        work: &mut Work,
    ) -> Verdict<Vec<RouteValue>> {
        let scope = self.company_scope(company);
        let run = CountedRun { view: *self, scope: &scope, mover, routes, uncounted: &[], looks: None };
        if self.state.follows_format_1 {
            let uncounted: Vec<_> = routes.iter().map(|route| self.uncounted_in_format_1(company, route)).collect();
            return CountedRun { uncounted: &uncounted, ..run }.judge();
        }
        let choices: Vec<_> =
            (0..routes.len()).filter_map(|route| Choice::new(*self, company, routes, route)).collect();
        if choices.is_empty() {
            return run.judge();
        }
        // From here on a formula that fails rules out one counting, so an earlier failure must not pass for such a one.
        if let Some(rule) = self.evaluation.fault() {
            return Err(rule.into());
        }
        let mut uncounted = vec![Places::new(); routes.len()];
        for choice in &choices {
            uncounted[choice.route] = choice.uncounted(&choice.dearest(work)?);
        }
        Counter { run, choices: &choices, uncounted, work }.best()
    }
}

/// The search for the best counting of a run.
struct Counter<'a> {
    run: CountedRun<'a>,
    /// One for each route that has more stops than its train counts.
    choices: &'a [Choice],
    /// Always a counting that the trains allow.
    uncounted: Vec<Places>,
    work: &'a mut Work,
}

/// What comes of choosing the stops of each route by itself.
struct Apart {
    values: Vec<RouteValue>,
    /// The most that any counting earns, on top of the stops of the routes that have a choice.
    ceiling: Money,
    /// Whether a bonus has been seen to take money away.
    has_toll: bool,
}

impl Counter<'_> {
    fn best(&mut self) -> Verdict<Vec<RouteValue>> {
        let view = self.run.view;
        let (verdict, prohibitions_look) = self.test_prohibitions();
        if !prohibitions_look {
            verdict?;
            self.run.mover = None;
        }
        if self.run.scarce_bonuses().next().is_some() {
            return self.choose_together(None);
        }
        let Some(apart) = self.choose_apart()? else { return self.choose_together(None) };
        // A subsidy is paid even if tolls take more than the rest earns, so then the highest sum may not be the best.
        let sum_decides = !(apart.has_toll && view.has_subsidy());
        if sum_decides && self.test_prohibitions().0.is_ok() {
            return Ok(apart.values);
        }
        self.choose_together(Some(apart.ceiling))
    }

    /// Whether the title allows the present counting, and whether its prohibitions looked at any choice.
    fn test_prohibitions(&self) -> (Verdict, bool) {
        let looks = Looks::default();
        let verdict = self.run.counting(&self.uncounted, &looks).verdict_of(|run| run.test_prohibitions());
        (verdict, self.choices.iter().any(|choice| looks.has_seen(choice.route)))
    }

    /// Gives each route the stops with which it earns most itself. That is the highest sum for the run, unless a bonus
    /// looks at the stops that some other route counts, or always fails. Then there is no result.
    fn choose_apart(&mut self) -> Result<Option<Apart>, TooMuchWork> {
        let Counter { run, choices, .. } = *self;
        let mut apart = Apart { values: vec![RouteValue::default(); run.routes.len()], ceiling: 0, has_toll: false };
        for choice in choices {
            let (mut best, mut most_gained, mut is_entangled) = (None::<RouteValue>, 0, false);
            explore(std::slice::from_ref(choice), &mut self.uncounted, true, self.work, |trial| {
                if is_entangled {
                    return;
                }
                let bonuses =
                    run.counting(trial.uncounted, trial.looks).verdict_of(|run| Ok(run.route_bonuses(choice.route)));
                is_entangled = choices.iter().any(|it| it.route != choice.route && trial.looks.has_seen(it.route));
                if is_entangled {
                    trial.looks.forget();
                }
                let Ok(bonuses) = bonuses else { return };
                most_gained = most_gained.max(gains(&bonuses));
                apart.has_toll |= bonuses.iter().any(|&(_, amount)| amount < 0);
                let value = RouteValue { stops: trial.stops, uncounted: Vec::new(), bonuses };
                if best.as_ref().is_none_or(|best| value.total() > best.total()) {
                    best = Some(RouteValue { uncounted: trial.uncounted[choice.route].to_vec(), ..value });
                }
            })?;
            let Some(best) = best.filter(|_| !is_entangled) else { return Ok(None) };
            self.uncounted[choice.route] = best.uncounted.iter().copied().collect();
            apart.ceiling = apart.ceiling.saturating_add(most_gained);
            apart.values[choice.route] = best;
        }
        Ok(self.add_the_rest(apart))
    }

    /// Adds what the routes with no choice earn, and the networks, unless that depends on a choice or fails.
    fn add_the_rest(&self, mut apart: Apart) -> Option<Apart> {
        let (looks, fault) = (Looks::default(), Fault::default());
        let view = self.run.view.reporting_to(&fault);
        let run = CountedRun { view, ..self.run.counting(&self.uncounted, &looks) };
        let mut note = |stops: Money, bonuses: &[(BonusId, Money)]| {
            apart.ceiling = apart.ceiling.saturating_add(stops).saturating_add(gains(bonuses));
            apart.has_toll |= bonuses.iter().any(|&(_, amount)| amount < 0);
        };
        for route in (0..run.routes.len()).filter(|&route| self.choices.iter().all(|choice| choice.route != route)) {
            let value = run.route_value(route);
            note(value.stops, &value.bonuses);
            apart.values[route] = value;
        }
        for (route, bonuses) in run.network_bonuses() {
            note(0, &bonuses);
            apart.values[route].bonuses.extend(bonuses);
        }
        let has_failed = fault.get().is_some();
        let depends_on_a_choice = self.choices.iter().any(|choice| looks.has_seen(choice.route));
        (!has_failed && !depends_on_a_choice).then_some(apart)
    }

    /// Tries the countings of all routes together. If none is allowed, the refusal is that of the dearest stops.
    fn choose_together(&mut self, ceiling: Option<Money>) -> Verdict<Vec<RouteValue>> {
        let run = self.run;
        let mut best: Option<(Money, Vec<RouteValue>)> = None;
        let mut refusal: Option<Breach> = None;
        self.work.add_to_each_trial(run.steps());
        explore(self.choices, &mut self.uncounted, ceiling.is_none(), self.work, |trial| {
            let would_win = |earned| best.as_ref().is_none_or(|&(best, _)| earned > best);
            if ceiling.is_some_and(|ceiling| !would_win(trial.stops.saturating_add(ceiling))) {
                return;
            }
            match run.counting(trial.uncounted, trial.looks).verdict_of(|run| run.judge()) {
                Ok(values) => {
                    let earned = run.view.earnings(&values);
                    if would_win(earned) {
                        best = Some((earned, values));
                    }
                }
                Err(breach) => refusal = refusal.or(Some(breach)),
            }
        })?;
        best.map(|(_, values)| values).ok_or_else(|| refusal.unwrap_or_else(|| TooMuchWork.into()))
    }
}

/// What bonuses pay, with nothing taken off for those that are below 0.
fn gains(bonuses: &[(BonusId, Money)]) -> Money {
    bonuses.iter().map(|&(_, amount)| amount.max(0)).fold(0, Money::saturating_add)
}
