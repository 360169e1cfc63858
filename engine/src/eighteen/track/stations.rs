//! Stations, reservations and markers.

use crate::eighteen::breach::{Breach, Verdict, afford};
use crate::eighteen::flow::Frame;
use crate::eighteen::judge::{Terms, Test};
use crate::eighteen::offers::Sink;
use crate::eighteen::play::Play;
use crate::eighteen::state::{Deed, Placed, Slot, Station};
use crate::eighteen::track::Board;
use crate::eighteen::{Decision, Event, Move, View};
use crate::formula::{Money, Scope, Value, Var};
use crate::ids::*;
use crate::model::HomeTiming;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Holder, MoveKind, Rule};

impl View<'_> {
    /// How many slots a city has, with those that effects have added.
    pub fn slots(self, hex: HexId, stop: u8) -> usize {
        let is_added = |it: &&Station| (it.hex, it.stop, it.slot) == (hex, Some(stop), Slot::Added);
        let printed = self.stops(hex).get(usize::from(stop)).map_or(0, |stop| usize::from(stop.slots));
        printed + self.state.stations.iter().filter(is_added).count()
    }

    pub(crate) fn has_station(&self, company: CompanyId, hex: HexId) -> bool {
        self.state.stations.iter().any(|station| station.hex == hex && station.is_of(company))
    }

    pub(crate) fn station_without_city(&self) -> Option<&Station> {
        self.state
            .agenda
            .has(&Frame::City)
            .then(|| self.state.stations.iter().find(|station| station.stop.is_none()))?
    }

    pub(crate) fn empty_slots(&self, hex: HexId, stop: u8) -> Value {
        let here = self.state.stations.iter().filter(|station| (station.hex, station.stop) == (hex, Some(stop)));
        let slots = self.stops(hex).get(usize::from(stop)).map_or(0, |stop| stop.slots);
        Value::from(slots) - here.map(|station| station.slot.taken()).sum::<Value>()
    }

    /// The stops of a hex that can hold a station.
    pub(crate) fn cities(&self, hex: HexId) -> impl Iterator<Item = u8> + Clone {
        self.stops(hex).iter().zip(0..).filter(|(stop, _)| stop.slots > 0).map(|(_, index)| index)
    }

    /// The stop that a company's home station goes to, unless that is a choice.
    pub(crate) fn home_stop(&self, id: CompanyId) -> Option<u8> {
        let company = &self.rules.companies[id];
        let home = company.home?;
        let (mut cities, shape) = (self.cities(home), self.face(home).shape);
        let Some(city) = company.home_city.filter(|_| cities.clone().count() > 1) else {
            return cities.clone().next().filter(|_| cities.count() == 1);
        };
        // The printed city is found again on a later tile by its track.
        let printed = self.rules.map.printed[home].sides_of.get(city as usize - 1).copied().unwrap_or(0);
        cities.find(|&stop| shape.sides_of[usize::from(stop)] & printed != 0).or(Some(city as u8 - 1))
    }

    /// The empty slots of a stop that are not kept for somebody other than `company`.
    pub(crate) fn free_slots(&self, hex: HexId, stop: u8, company: impl Into<Option<CompanyId>>) -> Value {
        let company = company.into();
        let is_last_city = || self.cities(hex).all(|city| city == stop || self.empty_slots(hex, city) <= 0);
        let keeps_unchosen = || self.rules.settings.home_keeps_each_city || is_last_city();
        let keepers = self.companies().filter(|&other| Some(other) != company).filter(|&other| {
            let is_home = self.rules.companies[other].home == Some(hex) && !self.company(other).home_placed;
            let keeps_home = is_home && self.home_stop(other).map_or_else(keeps_unchosen, |home| home == stop);
            keeps_home || self.keeps_slot(other, hex)
        });
        self.empty_slots(hex, stop) - (keepers.count() + self.reserving_privates(hex, stop).count()) as Value
    }

    /// Whether a company `reserves` a slot in a hex, and has yet to use it.
    pub(crate) fn keeps_slot(&self, company: CompanyId, hex: HexId) -> bool {
        self.rules.companies[company].reserves.get(*self, &Scope::of(Var::Company, company)) == Some(hex)
            && !self.company(company).closed
            && !self.has_station(company, hex)
    }

    pub(crate) fn reserving_privates(&self, hex: HexId, stop: u8) -> impl Iterator<Item = PrivateId> {
        let applies = |&id: &PrivateId| self.rules.settings.reservations_apply.get(*self, &Scope::of(Var::Private, id));
        let here = self.rules.privates.in_play().filter(move |(_, it)| {
            it.reserves == Some(hex) && it.reserves_city.is_none_or(|city| city == Value::from(stop) + 1)
        });
        here.map(|(id, _)| id).filter(applies)
    }

    /// The hexes in which the operating company could place a station, if it had the money.
    pub(crate) fn station_sites(&self) -> impl Iterator<Item = HexId> {
        let is_open = move |hex, stop| {
            let verdict = Test::new(*self, MoveKind::Station, &mut self.scope()).station(Decision::None, hex, stop);
            matches!(verdict, Ok(_) | Err(Breach::Short { .. }))
        };
        let hexes = self.rules.hexes.in_play().map(|(hex, _)| hex);
        hexes.filter(move |&hex| self.cities(hex).any(|stop| self.empty_slots(hex, stop) > 0 && is_open(hex, stop)))
    }

    pub(crate) fn station_candidates(
        &self,
        hexes: impl Iterator<Item = HexId>,
        using: Option<ActionId>,
        sink: Sink<Move>,
    ) -> bool {
        let in_reach =
            self.operating().filter(|_| self.station_without_city().is_none() && !self.may_lift(using, Rule::Reach));
        let near = in_reach.map(|company| self.near(company));
        let takes_full_cities = self.may_lift(using, Rule::NoFreeSlot);
        hexes.filter(|&hex| near.as_ref().is_none_or(|near| near(hex))).any(|hex| {
            let mut stops = self.stops(hex).iter().zip(0..).filter(|(stop, _)| stop.slots > 0);
            let has_room = |stop| takes_full_cities || self.empty_slots(hex, stop) > 0;
            stops.any(|(_, stop)| has_room(stop) && sink(Move::Station { hex, stop, using }))
        })
    }
}

impl Test<'_> {
    pub(crate) fn station(&mut self, decision: Decision, hex: HexId, stop: u8) -> Verdict<Terms> {
        let (view, rules) = (self.view, self.view.rules);
        Rule::NotInPlay.unless(rules.hexes[hex].in_play)?;
        self.scope.set(Var::Hex, hex).set(Var::City, Value::from(stop) + 1);
        if let (Decision::City(waiting), None) = (decision, self.using) {
            Rule::DecideFirst.unless(waiting == hex)?;
            Rule::NoFreeSlot.unless(view.empty_slots(hex, stop) > 0)?;
            return Ok(self.terms(0, None));
        }
        let company = view.operating().ok_or(Rule::WrongStep)?;
        let extra = self.action_applies()?;
        let action = self.using.map(|using| &rules.actions[using]);
        self.require(Rule::OneStation, extra || view.state.turn.deeds_of(MoveKind::Station).all(|it| it.extra))?;
        let listed_price = match action {
            Some(action) if !action.from_charter => 0,
            _ => Money::from(*view.company(company).charter.first().ok_or(Rule::NoStationLeft)?),
        };
        let is_in_another_city = || view.stations(company).all(|station| station != (hex, stop));
        Rule::StationInHex
            .unless(!view.has_station(company, hex) || (self.lifts(Rule::StationInHex) && is_in_another_city()))?;
        let is_full = view.empty_slots(hex, stop) <= 0;
        Rule::NoFreeSlot
            .unless(!is_full || (view.cities(hex).any(|city| city == stop) && self.lifts(Rule::NoFreeSlot)))?;
        let own_reservation =
            view.reserving_privates(hex, stop).any(|private| action.is_some_and(|it| it.private == Some(private)));
        self.require(
            Rule::Reserved,
            is_full || view.free_slots(hex, stop, company) + Value::from(own_reservation) > 0,
        )?;
        self.require(Rule::Reach, Board::new(view, company).reaches_stop(hex, stop))?;
        let cost = self.action_cost(rules.settings.station_cost.get(view, &self.scope.with(Var::Cost, listed_price)));
        afford(cost, view.means(Holder::Company(company)))?;
        self.accept(cost, Some(Deed { company: Some(company), hex: Some(hex), extra, ..Deed::default() }))
    }
}

impl Play<'_> {
    pub(crate) fn station(&mut self, decision: Decision, hex: HexId, stop: u8, using: Option<ActionId>, cost: Money) {
        if let (Decision::City(_), None) = (decision, using) {
            let Some(waiting) = self.state.stations.iter_mut().find(|station| station.stop.is_none()) else { return };
            waiting.stop = Some(stop);
            if let Some(company) = waiting.company {
                self.log(Event::CityChosen { company, hex, stop });
            }
            return self.note_stations_without_city();
        }
        let Some(company) = self.view().operating() else { return };
        self.draw_on_credit(Holder::Company(company), Holder::Bank, cost);
        self.pay(Holder::Company(company), Holder::Bank, cost);
        if using.is_none_or(|using| self.rules.actions[using].from_charter) {
            self.take_from_charter(company);
        }
        let slot = if self.view().empty_slots(hex, stop) > 0 { Slot::Fills } else { Slot::Waits };
        self.put_station(Station { slot, ..Station::of(company, hex, Some(stop)) });
    }

    pub(crate) fn take_from_charter(&mut self, company: CompanyId) {
        let charter = &mut self.state.companies[company].charter;
        if !charter.is_empty() {
            charter.remove(0);
        }
    }

    pub(crate) fn put_station(&mut self, station: Station) {
        self.state.stations.push(station);
        self.note_stations_without_city();
        if let Some(company) = station.company {
            self.log(Event::StationPlaced { company, hex: station.hex, stop: station.stop });
        }
    }

    pub(crate) fn note_stations_without_city(&mut self) {
        let some_wait = self.state.stations.iter().any(|station| station.stop.is_none());
        self.state.agenda.keep_if(Frame::City, some_wait);
    }

    /// Places a company's home station, if this is the title's time for that or later.
    pub(crate) fn place_home_at(&mut self, now: HomeTiming, company: CompanyId) {
        let (view, Some(hex)) = (self.view(), self.rules.companies[company].home) else { return };
        if view.company(company).home_placed || view.company(company).closed || now > self.rules.settings.home_station {
            return;
        }
        // Among several cities it is the company's choice, but only in its own turn and if track tells them apart.
        let can_choose = now == HomeTiming::FirstTurn && view.face(hex).shape.exits != 0;
        let first_free = view.cities(hex).find(|&stop| view.empty_slots(hex, stop) > 0);
        let stop = view.home_stop(company).or(first_free.filter(|_| !can_choose));
        self.state.companies[company].home_placed = true;
        self.take_from_charter(company);
        if stop.is_some() || first_free.is_some() {
            self.put_station(Station::of(company, hex, stop));
        }
    }

    /// Places a company's home station whatever the title's time for that, and with no choice of city.
    pub(crate) fn place_home_now(&mut self, company: CompanyId) {
        self.place_home_at(HomeTiming::FirstRound.min(self.rules.settings.home_station), company);
    }

    pub(crate) fn add_station(&mut self, company: CompanyId, price: Money) {
        let charter = &mut self.state.companies[company].charter;
        if !(0..=limits::NUMBER).contains(&price) || charter.len() == limits::STATIONS {
            let name = &self.rules.companies[company].id;
            return self
                .fail(format!("the charter of {name} cannot take a station that costs {}", self.rules.money(price)));
        }
        charter.push(price as i32);
        self.log(Event::StationGiven { company, price });
    }

    pub(crate) fn place_marker(&mut self, marker: MarkerId, hex: HexId, owner: Option<CompanyId>) {
        self.state.markers.push(Placed { marker, hex, owner });
        self.log(Event::MarkerPlaced { marker, hex });
        let (view, kind) = (self.view(), &self.rules.markers[marker]);
        if !kind.station {
            return;
        }
        let Some(company) = owner.filter(|_| !view.stops(hex).is_empty()) else {
            return self.fail(format!("a station on {} needs a company and a stop", self.rules.hexes[hex].id));
        };
        let slot = match kind.takes_slot.get(view, &view.company_scope(company).with(Var::Hex, hex)) {
            false => Slot::Beside,
            true if view.free_slots(hex, 0, company) > 0 => Slot::Fills,
            true => Slot::Waits,
        };
        self.put_station(Station { slot, ..Station::of(company, hex, Some(0)) });
    }

    pub(crate) fn remove_markers(&mut self, marker: MarkerId) {
        let removed: Vec<_> = self.state.markers.extract_if(.., |placed| placed.marker == marker).collect();
        if self.rules.markers[marker].station {
            let is_marker =
                |it: &Station| removed.iter().any(|placed| (placed.hex, placed.owner) == (it.hex, it.company));
            self.state.stations.retain(|station| !is_marker(station));
        }
        if !removed.is_empty() {
            self.log(Event::MarkersRemoved { marker });
        }
    }
}
