//! Placing, moving and removing stations by effects, which ask for nothing but an empty slot.

use crate::eighteen::Event;
use crate::eighteen::play::Play;
use crate::eighteen::state::{Slot, Station};
use crate::formula::Value;
use crate::ids::*;

impl Play<'_> {
    /// The stop of a city that is counted from 1, if it has an empty slot. Otherwise the move fails.
    fn empty_city(&mut self, hex: HexId, city: Value) -> Option<u8> {
        let stop = u8::try_from(city.saturating_sub(1)).ok().filter(|&stop| self.view().empty_slots(hex, stop) > 0);
        if stop.is_none() {
            self.fail(format!("{} has no empty slot in a city {city}", self.rules.hexes[hex].id));
        }
        stop
    }

    /// The place of a company's station among all, if it has one in the hex and in any `city` that is named. Otherwise
    /// the move fails.
    fn station_place(&mut self, company: CompanyId, hex: HexId, city: Option<Value>) -> Option<usize> {
        let is_in_city = |it: &Station| city.is_none() || it.stop.map(|stop| Value::from(stop) + 1) == city;
        let place = self.state.stations.iter().position(|it| it.hex == hex && it.is_of(company) && is_in_city(it));
        if place.is_none() {
            self.fail(format!("{} has no station on {}", self.rules.companies[company].id, self.rules.hexes[hex].id));
        }
        place
    }

    pub(crate) fn place_from_charter(&mut self, company: CompanyId, hex: HexId, city: Value) {
        let Some(stop) = self.empty_city(hex, city) else { return };
        if self.state.companies[company].charter.is_empty() {
            return self.fail(format!("{} has no station left", self.rules.companies[company].id));
        }
        self.take_from_charter(company);
        self.state.companies[company].home_placed |= self.rules.companies[company].home == Some(hex);
        self.put_station(Station::of(company, hex, Some(stop)));
    }

    /// Places a station that comes from no charter.
    pub(crate) fn fill_slot(&mut self, station: Station, city: Value) {
        let Station { company, hex, neutral, .. } = station;
        let Some(stop) = self.empty_city(hex, city) else { return };
        self.state.stations.push(Station { stop: Some(stop), ..station });
        self.log(Event::SlotFilled { company, hex, stop, neutral });
    }

    pub(crate) fn add_slot(&mut self, hex: HexId, city: Value) {
        let Some(stop) = self.view().cities(hex).find(|&stop| Value::from(stop) + 1 == city) else {
            return self.fail(format!("{} has no city {city}", self.rules.hexes[hex].id));
        };
        self.state.stations.push(Station { stop: Some(stop), slot: Slot::Added, ..Station::unowned(hex, false) });
        self.log(Event::SlotAdded { hex, stop });
    }

    /// The stations of a hex that wait for a slot take those that have become free.
    pub(super) fn seat_waiting_stations(&mut self, hex: HexId) {
        for index in 0..self.state.stations.len() {
            let station = self.state.stations[index];
            let has_room = |stop| self.view().free_slots(hex, stop, station.company) > 0;
            if station.hex == hex && station.slot == Slot::Waits && station.stop.is_some_and(has_room) {
                self.state.stations[index].slot = Slot::Fills;
            }
        }
    }

    pub(crate) fn move_station(&mut self, company: CompanyId, from: HexId, to: HexId, city: Value) {
        let Some(place) = self.station_place(company, from, None) else { return };
        let station = self.state.stations.remove(place);
        let Some(stop) = self.empty_city(to, city) else { return };
        self.state.stations.push(Station { hex: to, stop: Some(stop), slot: Slot::Fills, ..station });
        if let Some(marker) = self.station_marker(company, from) {
            self.state.markers[marker].hex = to;
        }
        self.note_stations_without_city();
        self.log(Event::StationMoved { company, from, to, stop });
    }

    pub(crate) fn remove_station(&mut self, company: CompanyId, hex: HexId, city: Option<Value>) {
        let Some(place) = self.plain_station_place(company, hex, city) else { return };
        let Station { neutral, stop, .. } = self.state.stations.remove(place);
        self.note_stations_without_city();
        self.seat_waiting_stations(hex);
        self.log(Event::StationRemoved { company, hex, stop, neutral });
    }

    pub(crate) fn give_station(&mut self, company: CompanyId, hex: HexId, city: Value, to: CompanyId) {
        let Some(place) = self.plain_station_place(company, hex, Some(city)) else { return };
        self.state.stations[place].company = Some(to);
        self.log(Event::StationHandedOver { company, hex, stop: city as u8 - 1, to });
    }

    pub(crate) fn take_station(&mut self, company: CompanyId) {
        if !self.state.companies[company].charter.is_empty() {
            self.take_from_charter(company);
            self.log(Event::StationTaken { company });
        }
    }

    /// The same as [`Self::station_place`], for a station that is no marker.
    fn plain_station_place(&mut self, company: CompanyId, hex: HexId, city: Option<Value>) -> Option<usize> {
        if self.station_marker(company, hex).is_some() {
            self.fail(format!("the station on {} is a marker, for `remove markers`", self.rules.hexes[hex].id));
            return None;
        }
        self.station_place(company, hex, city)
    }

    /// The place among all markers of one that is the company's station in a hex.
    fn station_marker(&self, company: CompanyId, hex: HexId) -> Option<usize> {
        let mut markers = self.state.markers.iter();
        markers.position(|it| (it.hex, it.owner) == (hex, Some(company)) && self.rules.markers[it.marker].station)
    }
}
