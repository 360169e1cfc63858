//! What a bot expects of the rest of a game: how long it lasts, when trains arrive, and what they earn.
//!
//! Time is counted in operating rounds. The arithmetic is only such as gives one result on every platform.

use crate::eighteen::View;
use crate::eighteen::state::ENDLESS;
use crate::formula::{Money, UNLIMITED};
use crate::ids::*;
use crate::model::{Color, StopKind, Table, Timing};
use crate::vocabulary::Round;

/// How many operating rounds it takes to sell every train.
const LIFE_OF_THE_TRAINS: f64 = 9.0;
/// A bot plans no further ahead.
const LONGEST_HORIZON: f64 = 9.0;
/// What comes after so many rounds counts for a quarter.
const PATIENCE: f64 = 6.0;
/// What a stop on a route pays, as a part of what the cities of the day do.
const YIELD_OF_A_STOP: f64 = 0.72;
/// Privates are expected to close when this part of the trains has been sold.
const LIFE_OF_PRIVATES: f64 = 0.55;
/// No more of one kind of train are expected to be sold.
const MOST_OF_A_KIND: u16 = 9;

/// What is expected of one kind of train.
#[derive(Clone, Copy, Default)]
pub(super) struct Expected {
    pub(super) cost: f64,
    /// What it earns in a round, on a good network.
    pub(super) revenue: f64,
    /// How long it takes to sell one.
    delay: f64,
}

pub(super) struct Outlook {
    pub(super) trains: Table<TrainId, Expected>,
    /// How many operating rounds are still to be played.
    pub(super) horizon: f64,
    /// How much longer privates pay.
    pub(super) life_of_privates: f64,
    pub(super) highest_price: f64,
    /// How near the players are to their certificate limits, from 0 to 1.
    pub(super) saturation: f64,
}

/// How many rounds' income that of the next `rounds` is worth now.
pub(super) fn weight(rounds: f64) -> f64 {
    rounds / (1.0 + rounds / PATIENCE)
}

/// What a payment after so many rounds is worth now.
pub(super) fn discount(rounds: f64) -> f64 {
    let factor = 1.0 + rounds / PATIENCE;
    1.0 / (factor * factor)
}

impl Outlook {
    /// `revenue` is what all the companies earn in a round now.
    pub(super) fn new(view: View, revenue: Money) -> Outlook {
        let mut trains = expected_trains(view);
        let counted = |count: i64| if count >= UNLIMITED / 2 { 1 } else { count.min(MOST_OF_A_KIND.into()) } as f64;
        let cards = view.rules.trains.in_play().filter(|&(id, _)| view.rules.card(id) == id);
        let whole: f64 = cards.map(|(id, _)| trains[id].delay * counted(view.train_count(id))).sum();
        trains.rows_mut().iter_mut().for_each(|train| train.delay *= LIFE_OF_THE_TRAINS / whole.max(1.0));
        let left: f64 = view.state.trains.iter().map(|(id, stock)| trains[id].delay * to_be_sold(stock.bank)).sum();
        let horizon = rounds_to_come(view, left, revenue).min(LONGEST_HORIZON);
        let life_of_privates = (left - (1.0 - LIFE_OF_PRIVATES) * LIFE_OF_THE_TRAINS).max(1.0).min(horizon);
        let highest_price = view.rules.cells().map(|(_, cell)| cell.price).max().unwrap_or(0) as f64;
        let fullness = |player| view.certificates(player, false) as f64 / view.certificate_limit(player).max(1) as f64;
        let saturation = view.rules.player_ids().map(fullness).sum::<f64>() / view.rules.variant.players as f64;
        Outlook { trains, horizon, life_of_privates, highest_price, saturation: saturation.min(1.0) }
    }

    /// When the first of each card is bought, in the order of the bank. It is 0 for one that has been.
    pub(super) fn arrivals(&self, view: View, arrivals: &mut Table<TrainId, f64>) {
        let mut time = 0.0;
        for (id, stock) in view.state.trains.iter() {
            let delay = self.trains[id].delay;
            arrivals[id] = match stock.bank {
                _ if stock.seen => 0.0,
                0 => f64::INFINITY,
                _ => time + delay,
            };
            time += delay * to_be_sold(stock.bank);
        }
    }
}

fn to_be_sold(stock: u16) -> f64 {
    f64::from(if stock == ENDLESS { 1 } else { stock.min(MOST_OF_A_KIND) })
}

/// The delays are only in proportion: a dearer train takes longer to sell.
fn expected_trains(view: View) -> Table<TrainId, Expected> {
    let rules = view.rules;
    let mut costs: Vec<_> = rules.trains.in_play().map(|(id, _)| view.train_cost(id)).collect();
    costs.sort_unstable();
    let middle_cost = costs.get(costs.len() / 2).map_or(1.0, |&cost| cost.max(1) as f64);
    let mut value_of_a_city = city_value(view, view.color());
    let expected = rules.trains.iter().map(|(id, train)| {
        let starts = rules.phases.in_play().find(|&(phase, it)| phase > view.phase() && it.starts_on == Some(id));
        value_of_a_city =
            starts.map_or(value_of_a_city, |(_, phase)| city_value(view, phase.tiles).max(value_of_a_city));
        if !train.in_play {
            return Expected::default();
        }
        let (cost, stops) = (view.train_cost(id) as f64, view.most_stops(id).min(8) as i64);
        let paid_stops = stops.min(view.stops_counted(id)) * train.city_factor;
        let revenue = if train.has_own_route() { YIELD_OF_A_STOP * value_of_a_city * paid_stops as f64 } else { 0.0 };
        Expected {
            cost,
            revenue: revenue.min(0.6 * cost.max(middle_cost / 4.0)),
            delay: 1.0 + 2.2 * cost / middle_cost,
        }
    });
    expected.collect()
}

/// The mean value of the cities on the tiles of a colour.
fn city_value(view: View, color: Color) -> f64 {
    let tiles = view.rules.tiles.in_play().filter(|(_, tile)| tile.color == color);
    let cities = tiles.flat_map(|(_, tile)| &tile.layout.stops).filter(|stop| stop.kind == StopKind::City);
    let (total, count) = cities.fold((0, 0), |(total, count), city| (total + city.value, count + 1));
    if count == 0 { 20.0 } else { total as f64 / f64::from(count) }
}

/// `left` is how long the trains in the bank will last.
fn rounds_to_come(view: View, left: f64, revenue: Money) -> f64 {
    let rules = view.rules;
    let set = rules.phases[view.phase()].rounds.get(view, &view.scope()) as f64;
    let this_set = if view.round() == Round::Stock { set } else { view.state.rounds_left as f64 };
    match view.ending().map(|ending| rules.endings[ending].ends_after) {
        Some(Timing::Set) => this_set,
        Some(Timing::OperatingRound) => f64::from(view.round() != Round::Operating),
        Some(Timing::Move | Timing::Round) => 0.0,
        None => {
            let until_the_bank_breaks = view.state.bank.max(0) as f64 / revenue.max(1) as f64 + set / 2.0;
            until_the_bank_breaks.min(left + 4.0).max(this_set)
        }
    }
}
