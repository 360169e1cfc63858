//! Finding the train, and the place on its route, for which a run is refused.

use crate::core::Refusal;
use crate::eighteen::breach::Breach;
use crate::eighteen::{Action, Move, View};
use crate::ids::*;
use crate::vocabulary::{Actor, Route, Rule};

/// The rules that a route breaks as a whole, and not in one place.
const OF_WHOLE_ROUTES: [Rule; 5] =
    [Rule::NotYourTrain, Rule::NoStation, Rule::PassedEnd, Rule::SharedCity, Rule::NotAttached];

impl View<'_> {
    /// Why an action is refused, in words.
    #[cold]
    pub(crate) fn refuse(&self, action: &Action, breach: Breach) -> Refusal {
        match (action.by, &action.play) {
            (Actor::Company(company), Move::Run { routes }) => self.located(company, routes, self.explain(breach)),
            (_, play) if let (Some(own), Breach::Rule(Rule::WrongStep)) = (play.using(), breach) => {
                let refusal = self.explain(breach);
                Refusal { message: refusal.message + &self.time_for(own), ..refusal }
            }
            _ => self.explain(breach),
        }
    }

    /// Adds the train and the hex to the refusal of a run, if a built-in rule of routes is its cause.
    #[cold]
    pub(super) fn located(&self, company: CompanyId, routes: &[Route], refusal: Refusal) -> Refusal {
        let fails =
            |routes: &[Route]| self.check_track_and_stops(company, routes).is_err_and(|it| it.code == refusal.code);
        // The first route that is at fault is among those that the company has trains for, or just after them.
        let mut counts = 1..=routes.len().min(self.runnable_trains(company).len() + 1);
        let Some(count) = counts.find(|&count| fails(&routes[..count])).filter(|_| fails(routes)) else {
            return refusal;
        };
        let (earlier, Route { train, path }) = (&routes[..count - 1], &routes[count - 1]);
        let stops: Vec<_> = (0..path.len()).filter(|&place| path[place].stop.is_some()).collect();
        let fails_by =
            |&&end: &&usize| fails(&[earlier, &[Route { train: *train, path: path[..=end].into() }]].concat());
        let is_local = OF_WHOLE_ROUTES.iter().all(|rule| rule.word() != refusal.code);
        // A route that fails as far as one stop fails as far as any later one.
        let first_bad = is_local.then(|| stops.get(1..)).flatten().and_then(|later| {
            let place = later.partition_point(|end| !fails_by(&end));
            later.get(place).map(|_| place + 1)
        });
        // What blocks a route is the stop before the one that it cannot reach.
        let culprit = first_bad.map(|place| stops[place - usize::from(refusal.code == Rule::Blocked.word())]);
        let (train, hex) = (&self.rules.trains[*train].id, culprit.map(|place| &self.rules.hexes[path[place].hex].id));
        let is_at_a_stop = [Rule::Blocked, Rule::StopTwice, Rule::TooLong].iter().any(|it| it.word() == refusal.code);
        let place = hex.map(|hex| format!(", {} {hex}", if is_at_a_stop { "at" } else { "on its way to" }));
        Refusal {
            message: format!(
                "{} That is the route of the {train}-train{}.",
                refusal.message,
                place.unwrap_or_default()
            ),
            train: Some(train.as_str().into()),
            hex: hex.map(|hex| hex.as_str().into()),
            ..refusal
        }
    }
}
