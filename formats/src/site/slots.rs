//! Which slot of a city a station is in. A record names a station by that, and the engine only counts them.

use railspec_engine::{CompanyId, Event, Game, HexId};

/// A station that comes to a hex or leaves it, with its city if that is known, or a new tile there.
#[derive(Clone, Copy)]
enum Change {
    Comes(CompanyId, u8),
    Leaves(CompanyId, Option<u8>),
    Upgrade,
}

/// The slot, counted from 0, of a company's station in a city.
///
/// The site gives a station the first free slot, or the one that is kept for its home. An upgrade closes the gaps.
pub(super) fn slot_of_station(game: &Game, hex: HexId, stop: u8, company: CompanyId) -> Option<usize> {
    let homes = game.rules().companies.in_play().filter(|(_, it)| it.home == Some(hex));
    let homes = homes.map(|(id, it)| (id, it.home_city.unwrap_or(1) as u8 - 1));
    let changes: Vec<_> = game.log().iter().flat_map(|event| changes_of(event, hex)).collect();
    let last_upgrade = changes.iter().rposition(|change| matches!(change, Change::Upgrade));
    let (earlier, later) = changes.split_at(last_upgrade.unwrap_or(0));

    let mut slots = Slots(homes.clone().map(Some).collect());
    let is_home = |owner| homes.clone().any(|(id, _)| id == owner);
    earlier.iter().for_each(|&change| slots.follow(change, is_home));
    slots.follow(Change::Upgrade, is_home);

    // Since then the cities have kept their numbers, so each station's is the one that it has now or left from.
    let is_in_city = |owner| {
        let left_from = later.iter().find_map(|&change| match change {
            Change::Leaves(leaver, city) if leaver == owner => city,
            _ => None,
        });
        let mut now = game.view().stations(owner).filter(|it| it.0 == hex).map(|it| it.1).peekable();
        left_from.map_or_else(|| now.peek().is_none() || now.any(|city| city == stop), |city| city == stop)
    };
    slots.0.retain(|slot| slot.is_some_and(|(owner, _)| is_in_city(owner)));
    for &change in later {
        match change {
            Change::Comes(_, city) | Change::Leaves(_, Some(city)) if city != stop => {}
            _ => slots.follow(change, is_home),
        }
    }
    slots.place_of(company)
}

fn changes_of(event: &Event, hex: HexId) -> Vec<Change> {
    match *event {
        Event::StationPlaced { company, hex: at, stop: Some(stop), .. }
        | Event::CityChosen { company, hex: at, stop, .. }
        | Event::SlotFilled { company: Some(company), hex: at, stop, .. }
        | Event::StationMoved { company, to: at, stop, .. }
            if at == hex =>
        {
            vec![Change::Comes(company, stop)]
        }
        Event::StationHandedOver { company, hex: at, stop, to, .. } if at == hex => {
            vec![Change::Leaves(company, Some(stop)), Change::Comes(to, stop)]
        }
        Event::StationRemoved { company, hex: at, stop, .. } if at == hex => vec![Change::Leaves(company, stop)],
        Event::StationMoved { company, from, .. } if from == hex => vec![Change::Leaves(company, None)],
        Event::CompanyClosed { company, .. } => vec![Change::Leaves(company, None)],
        Event::TileLaid { hex: at, .. } if at == hex => vec![Change::Upgrade],
        _ => Vec::new(),
    }
}

/// The owner of each slot, with the city in which it first had it.
struct Slots(Vec<Option<(CompanyId, u8)>>);

impl Slots {
    fn place_of(&self, company: CompanyId) -> Option<usize> {
        self.0.iter().position(|slot| slot.is_some_and(|(owner, _)| owner == company))
    }

    fn follow(&mut self, change: Change, is_home: impl Fn(CompanyId) -> bool) {
        match change {
            Change::Comes(company, _) if is_home(company) && self.place_of(company).is_some() => {}
            Change::Comes(company, city) => match self.0.iter_mut().find(|slot| slot.is_none()) {
                Some(free) => *free = Some((company, city)),
                None => self.0.push(Some((company, city))),
            },
            Change::Leaves(company, city) => {
                let in_that_city =
                    self.0.iter().position(|&slot| slot == city.map(|city| (company, city)) && slot.is_some());
                in_that_city.or(self.place_of(company)).into_iter().for_each(|place| self.0[place] = None);
            }
            Change::Upgrade => {
                self.0.retain(Option::is_some);
                self.0.sort_by_key(|slot| slot.map(|(_, city)| city));
            }
        }
    }
}
