//! The site has a company couple its carriage to a train before the run, by that train's place among those that can
//! take it. In the rules that is no move: the carriage goes to the route that needs it.

use railspec_engine::*;
use serde_json::{Value, json};

use super::record::{Entry, id_text};
use super::replay::Replay;
use super::trains::Numbered;

impl Replay {
    /// The trains to which the operating company could couple a carriage now.
    fn could_take_carriage(&self) -> Vec<Numbered> {
        let (view, rules) = (self.game.view(), self.game.rules());
        let Some(company) = view.operating().filter(|_| self.is_at(MoveKind::Run)) else { return Vec::new() };
        let takes_one = |train| view.trains(company).iter().any(|&it| rules.trains[it].couples_to.contains(&train));
        self.trains.all_of(Holder::Company(company)).filter(|&train| takes_one(self.trains.side(train))).collect()
    }

    /// Notes the train that an entry chooses for a carriage. False if it is no such entry.
    pub(super) fn couple_carriage(&mut self, entry: &Entry) -> bool {
        let operating = self.game.view().operating().map(|company| &self.game.rules().companies[company].id);
        let is_such_a_choice =
            entry.kind == "choose" && self.coupled.is_none() && operating == Some(&id_text(&entry.entity));
        let place = is_such_a_choice.then(|| id_text(&entry.choice).parse::<usize>().ok()).flatten();
        let chosen = place.and_then(|place| self.could_take_carriage().get(place).copied());
        self.coupled = self.coupled.or(chosen);
        chosen.is_some()
    }

    /// Refuses a run in which a train needs a carriage that was not coupled to it.
    pub(super) fn check_carriage(
        &self,
        company: CompanyId,
        routes: &[Route],
        trains: &[Numbered],
    ) -> Result<(), Refusal> {
        let view = self.game.view();
        let lacks_it = |(route, &train)| self.coupled != Some(train) && view.needs_carriage(company, route);
        let is_legal_with_one = || view.check_track_and_stops(company, routes).is_ok();
        let has_carriage = !self.could_take_carriage().is_empty();
        if has_carriage && is_legal_with_one() && routes.iter().zip(trains).any(lacks_it) {
            Err(Rule::TooLong.into())
        } else {
            Ok(())
        }
    }

    /// The entry that must come before a legal run, if one of its trains needs a carriage.
    pub(super) fn coupling_entry(&self, routes: &[Route]) -> Option<Value> {
        let (view, company) = (self.game.view(), self.game.view().operating()?);
        let place = routes.iter().position(|route| view.needs_carriage(company, route))?;
        let earlier = routes[..place].iter().filter(|route| route.train == routes[place].train).count();
        let train = self.trains.held(routes[place].train, Holder::Company(company)).nth(earlier)?;
        let choice = self.could_take_carriage().iter().position(|&it| it == train)?.to_string();
        Some(
            json!({ "type": "choose", "choice": choice, "entity": view.rules().companies[company].id, "entity_type": "corporation" }),
        )
    }
}
