//! The invariants. They count the pieces where they lie, and share no code with the rules that move them.

use crate::core::PlayerId;
use crate::eighteen::state::{ENDLESS, Slot};
use crate::eighteen::{Event, Game, Move, View};
use crate::formula::Money;
use crate::game::playtest::{Flaw, ViolationOf};
use crate::ids::*;
use crate::model::Table;
use crate::vocabulary::Holder;

/// An invariant of an 18xx game that does not hold.
pub type Violation = ViolationOf<Move>;

/// How much of everything there ought to be: what there was at first, and what the log has announced since.
#[derive(Clone, Debug)]
pub struct Audit {
    events_read: usize,
    money: Money,
    /// The shares of each company that have left the game, in hundredths.
    shares_gone: Table<CompanyId, i64>,
    tiles: Table<TileId, i64>,
    /// An endless supply in the bank counts as none.
    trains: Table<TrainId, i64>,
    endless: Table<TrainId, bool>,
    /// Those on the map and on the charter, without markers.
    stations: Table<CompanyId, i64>,
    /// The most that each player may owe, in the order of the set-up.
    debts: Vec<Money>,
}

type Finding = Result<(), Violation>;

fn require(holds: bool, flaw: Flaw, message: impl FnOnce() -> String) -> Finding {
    if holds { Ok(()) } else { Err(Violation::new(flaw, message())) }
}

fn same(found: i64, due: i64, flaw: Flaw, what: &str, id: &str) -> Finding {
    require(found == due, flaw, || format!("There are {found} {what} `{id}`, and there should be {due}."))
}

impl Audit {
    /// Takes stock of a game as it stands.
    pub fn new(game: &Game) -> Audit {
        let (view, rules) = (game.view(), game.rules());
        Audit {
            events_read: game.log().len(),
            money: money(view),
            shares_gone: rules.companies.iter().map(|(id, _)| 100 * view.size(id).shares - shares(view, id)).collect(),
            tiles: tiles(view),
            trains: rules.trains.iter().map(|(id, _)| trains(view, id)).collect(),
            endless: view.state.trains.map(|stock| stock.bank == ENDLESS),
            stations: rules.companies.iter().map(|(id, _)| stations(view, id)).collect(),
            debts: view.state.players.iter().map(|player| (-player.cash).max(0)).collect(),
        }
    }

    /// Checks that everything is conserved. The game must be the same one, with no move undone since the last check.
    pub fn check(&mut self, game: &Game) -> Result<(), Violation> {
        self.read(game.view(), game.log().get(self.events_read..).unwrap_or_default());
        self.events_read = game.log().len();
        self.count(game.view())
    }

    /// Compares a position with what there ought to be.
    pub fn count(&self, view: View) -> Result<(), Violation> {
        self.count_money(view)?;
        view.companies().try_for_each(|company| self.count_shares(view, company))?;
        for (tile, &found) in tiles(view).iter() {
            same(found, self.tiles[tile], Flaw::Tiles, "copies of tile", &view.rules.tiles[tile].id)?;
        }
        for (id, train) in view.rules.trains.iter() {
            same(trains(view, id), self.trains[id], Flaw::Trains, "trains of kind", &train.id)?;
            let has_rusted = train.rusts_on.is_some_and(|new| view.state.trains[view.rules.card(new)].seen);
            let remains = || view.state.trains[id].pool > 0 || view.companies().any(|it| view.trains(it).contains(&id));
            require(!(has_rusted && remains()), Flaw::Trains, || {
                format!("A train of kind `{}` has not rusted.", train.id)
            })?;
        }
        self.count_stations(view)
    }

    fn read(&mut self, view: View, events: &[Event]) {
        let mut places_additional_station = false;
        for event in events {
            match *event {
                Event::SharesMoved { company, to: None, shares, .. } => {
                    self.shares_gone[company] += 100 * i64::from(shares)
                }
                Event::CompanyReset { company, stations } => {
                    let row = &view.rules.companies[company];
                    self.stations[company] = i64::from(stations) + row.stations.len() as i64;
                    self.shares_gone[company] =
                        if view.is_minor(company) { 100 * view.size(company).shares } else { 0 };
                }
                Event::StationHandedOver { company, to, .. } => {
                    self.stations[company] -= 1;
                    self.stations[to] += 1;
                }
                Event::TrainMoved { train, from, to } => {
                    let card = view.rules.card(train);
                    let is_uncounted = |holder| holder == Holder::Bank && self.endless[card];
                    self.trains[card] += i64::from(is_uncounted(from)) - i64::from(to.is_none_or(is_uncounted));
                }
                Event::TrainAdded { train, to } => {
                    let card = view.rules.card(train);
                    self.trains[card] += i64::from(to != Holder::Bank || !self.endless[card]);
                }
                Event::Absorbed { company, stations, .. } => self.stations[company] += i64::from(stations),
                Event::StationGiven { company, .. } | Event::SlotFilled { company: Some(company), .. } => {
                    self.stations[company] += 1
                }
                Event::StationRemoved { company, .. } | Event::StationTaken { company } => self.stations[company] -= 1,
                Event::InDebt { player, debt } => self.debts[player.index()] = debt,
                Event::Paid { to: Holder::Player(player), amount, .. } => {
                    self.debts[player.index()] = (self.debts[player.index()] - amount).max(0);
                }
                Event::Used { action, .. } => {
                    let action = &view.rules.actions[action];
                    places_additional_station = action.station_on.is_some() && !action.from_charter;
                }
                Event::StationPlaced { company, .. } => {
                    self.stations[company] += i64::from(std::mem::take(&mut places_additional_station));
                }
                _ => {}
            }
        }
    }

    fn count_money(&self, view: View) -> Finding {
        let difference = money(view) - self.money;
        let how = if difference > 0 { "appeared" } else { "vanished" };
        require(difference == 0, Flaw::Money, || format!("{} has {how}.", view.rules.money(difference.abs())))?;
        let allowed = self.debts.iter().copied().chain(std::iter::repeat(0));
        solvent(purses(view).zip(allowed).map(|(cash, debt)| cash + debt))
    }

    fn count_shares(&self, view: View, id: CompanyId) -> Finding {
        let (company, size, name) = (view.company(id), view.size(id), &view.rules.companies[id].id);
        let (found, due) = (shares(view, id), 100 * size.shares - self.shares_gone[id]);
        let in_shares = |hundredths: i64| hundredths as f64 / 100.0;
        require(found == due, Flaw::Shares, || {
            format!("There are {} shares of `{name}`, and there should be {}.", in_shares(found), in_shares(due))
        })?;
        let mut pairs = company.held.into_iter().zip(company.shorts).chain([(company.pool, company.pool_shorts)]);
        require(pairs.all(|(held, short)| held == 0 || short == 0), Flaw::Shares, || {
            format!("Somebody has both a share and a short of `{name}`.")
        })?;
        let held = |player: PlayerId| {
            100 * i64::from(company.held[player.index()]) + odd_shares(view, id, Some(Holder::Player(player)))
        };
        let (most, enough) = (view.rules.player_ids().map(held).max().unwrap_or(0), 100 * size.president);
        let presides_rightly = match (company.president, view.rules.companies[id].minor_of) {
            (Some(player), Some(private)) => view.private_owner(private) == Some(Holder::Player(player)),
            (Some(player), None) if company.certificate_is_out => held(player) == most && most >= enough,
            _ => company.cell.is_none() || company.is_abandoned || most < enough,
        };
        require(presides_rightly, Flaw::Shares, || format!("The president's certificate of `{name}` is misplaced."))
    }

    fn count_stations(&self, view: View) -> Finding {
        for id in view.companies() {
            same(stations(view, id), self.stations[id], Flaw::Stations, "stations of", &view.rules.companies[id].id)?;
        }
        let in_slots = view.state.stations.iter().filter(|station| station.slot == Slot::Fills);
        in_slots.filter_map(|station| Some((station.hex, station.stop?))).try_for_each(|(hex, stop)| {
            let fits = view.empty_slots(hex, stop) >= 0;
            let message = || format!("A city in {} has more stations than slots.", view.rules.hexes[hex].id);
            require(fits, Flaw::Stations, message)
        })
    }
}

fn purses(view: View<'_>) -> impl Iterator<Item = Money> {
    let players = view.state.players.iter().map(|player| player.cash);
    let companies = view.state.companies.rows().iter().map(|company| company.cash);
    players.chain(companies).chain(view.state.stores.cash.rows().iter().copied())
}

fn solvent(mut purses: impl Iterator<Item = Money>) -> Finding {
    require(purses.all(|cash| cash >= 0), Flaw::Money, || {
        "A player or a company has a debt that no effect has charged.".into()
    })
}

fn money(view: View) -> Money {
    view.state.bank + purses(view).sum::<Money>()
}

/// A company's shares less its shorts, in hundredths.
fn shares(view: View, id: CompanyId) -> i64 {
    let company = view.company(id);
    let stored = view.state.stores.shares.iter().filter(|it| it.1 == id).map(|it| it.2);
    let held: i64 = company
        .held
        .into_iter()
        .chain([company.ipo, company.pool, company.treasury])
        .chain(stored)
        .map(i64::from)
        .sum();
    let owed: i64 = company.shorts.into_iter().chain([company.pool_shorts]).map(i64::from).sum();
    100 * (held - owed) + odd_shares(view, id, None)
}

/// The hundredths of a share in a company's odd certificates, or in one holder's.
fn odd_shares(view: View, id: CompanyId, holder: Option<Holder>) -> i64 {
    let odd =
        view.state.odd_certificates.iter().filter(|it| it.company == id && holder.is_none_or(|own| own == it.holder));
    odd.map(|it| i64::from(it.percent) * view.size(id).shares).sum()
}

/// The copies of each tile, in the supply and on the map. Those of an endless one are not counted.
fn tiles(view: View) -> Table<TileId, i64> {
    let mut copies = view.state.tiles_left.map(|&left| i64::from(left));
    for (tile, _) in view.rules.hexes.iter().filter_map(|(hex, _)| view.tile(hex)) {
        copies[tile] += i64::from(view.state.tiles_left[tile] != ENDLESS);
    }
    copies
}

/// The copies of a card, whichever side they show.
fn trains(view: View, id: TrainId) -> i64 {
    let stored = view.state.stores.trains.iter().map(|(_, train)| train);
    let owned = view.state.companies.rows().iter().flat_map(|company| &company.trains).chain(stored);
    let stocks = view.state.trains.iter().filter(|&(train, _)| view.rules.card(train) == id);
    let unowned = stocks.map(|(_, it)| i64::from(if it.bank == ENDLESS { 0 } else { it.bank }) + i64::from(it.pool));
    unowned.sum::<i64>() + owned.filter(|&&train| view.rules.card(train) == id).count() as i64
}

fn stations(view: View, id: CompanyId) -> i64 {
    let on_map = view.state.stations.iter().filter(|station| station.is_of(id)).count();
    let markers = view.state.markers.iter().filter(|it| it.owner == Some(id) && view.rules.markers[it.marker].station);
    (on_map + view.company(id).charter.len()) as i64 - markers.count() as i64
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No title or position can bring a debt that is not charged, so this invariant is shown bare figures.
    #[test]
    fn an_empty_purse_is_sound_and_an_overdrawn_one_is_not() {
        assert_eq!(solvent([40, 0].into_iter()), Ok(()));
        assert_eq!(solvent([40, -1].into_iter()).unwrap_err().flaw, Flaw::Money);
    }
}
