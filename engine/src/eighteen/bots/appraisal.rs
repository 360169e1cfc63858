//! What a position is worth to each player: his worth by the title's own formula, and what is still to come.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};

use super::outlook::{Outlook, discount, weight};
use crate::core::PlayerId;
use crate::eighteen::state::Trains;
use crate::eighteen::{State, View};
use crate::formula::{Money, Scope, Value, Var};
use crate::ids::*;
use crate::model::{Id, Table};
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Holder, Round};

/// What dividends and rises in price to come count for, beside cash in hand, which could be invested.
const WORTH_OF_PROSPECTS: f64 = 0.6;
/// How far a company's revenue is expected to move from what it is toward what is usual for its trains.
const HOPE: f64 = 0.85;
/// How much of what a company will lack for its trains is its president's loss.
const PRESIDENTS_RISK: f64 = 0.7;
/// What a company's spare cash is worth to its shareholders, while the end is far off.
const WORTH_OF_SPARE_CASH: f64 = 0.3;
/// What it costs its shareholders to withhold one, with the fall in price.
const COST_OF_WITHHOLDING: f64 = 1.3;
/// What a president makes of spare cash besides, since it can serve his other companies.
const WORTH_OF_CONTROL: f64 = 0.04;
/// How much it counts that later trains would cost a company more than they bring. Loans, mergers and sales are ways out.
const DREAD: f64 = 0.4;
/// The part of its face value that a private loses by closing.
const WASTAGE_OF_A_PRIVATE: f64 = 0.5;
/// How much the others' gains count against a player, all together.
const RIVALRY: f64 = 1.4;
/// How far a search for routes goes.
pub(super) const ROUTE_STEPS: u64 = 15_000;
/// So many revenues are remembered.
const MEMORY: usize = 20_000;

/// Values positions that are near one, by the outlook from there.
pub(super) struct Appraiser<'m> {
    pub(super) outlook: Outlook,
    arrivals: Table<TrainId, f64>,
    /// Each company's trains in that position, and what they earn there.
    earnings: Table<CompanyId, (Trains, Money)>,
    memory: &'m mut BTreeMap<u64, Money>,
}

/// What is to come from one company.
#[derive(Default)]
struct Prospects {
    /// For all of its shares together.
    gains: f64,
    /// What its president will have to pay toward its trains. It is below 0 if the company has cash to spare.
    levy: f64,
}

impl<'m> Appraiser<'m> {
    pub(super) fn new(view: View, memory: &'m mut BTreeMap<u64, Money>) -> Self {
        if memory.len() > MEMORY {
            memory.clear();
        }
        let board = hash_of_board(view.state, view.rules.remembered);
        let earnings =
            view.state.companies.iter().map(|(id, it)| (it.trains, remembered_revenue(memory, view, board, id)));
        let earnings: Table<_, _> = earnings.collect();
        let outlook = Outlook::new(view, earnings.rows().iter().fold(0, |total, it| it.1.saturating_add(total)));
        Appraiser { outlook, arrivals: view.rules.trains.map(|_| 0.0), earnings, memory }
    }

    /// What a company's trains earn on the board as it is.
    pub(super) fn revenue(&mut self, view: View, company: CompanyId) -> Money {
        remembered_revenue(self.memory, view, hash_of_board(view.state, view.rules.remembered), company)
    }

    /// How far a player is ahead of the others. A company with the trains that it had earns what it did, unless it is
    /// among those that are `affected`.
    pub(super) fn lead(&mut self, view: View, player: PlayerId, affected: impl Fn(CompanyId) -> bool) -> f64 {
        let values = self.values(view, affected);
        let own = values[player.index()];
        own - rivalry(view) * (values.iter().sum::<f64>() - own)
    }

    /// What a position is worth to a player, whatever it is to the others.
    pub(super) fn value(&mut self, view: View, player: PlayerId, affected: impl Fn(CompanyId) -> bool) -> f64 {
        self.values(view, affected)[player.index()]
    }

    /// What one more of revenue in every round would add to that lead.
    pub(super) fn worth_of_revenue(&self, view: View, player: PlayerId, company: CompanyId) -> f64 {
        let others = view.rules.player_ids().filter(|&other| other != player).map(|other| part(view, other, company));
        let net_part = part(view, player, company) - rivalry(view) * others.sum::<f64>();
        net_part.max(0.1) * WORTH_OF_PROSPECTS * weight(self.outlook.horizon + 1.0)
    }

    fn values(&mut self, view: View, affected: impl Fn(CompanyId) -> bool) -> [f64; limits::PLAYERS] {
        let mut values = [0.0; limits::PLAYERS];
        view.rules.player_ids().for_each(|player| values[player.index()] = view.worth(player) as f64);
        if view.round() == Round::Over {
            return values;
        }
        self.outlook.arrivals(view, &mut self.arrivals);
        let mut purses = view.state.players.map(|player| player.cash);
        // One whose price is 0 is being wound up.
        let has_a_future =
            |&it: &CompanyId| view.price(it) > 0 || (view.cell(it).is_none() && view.company(it).floated);
        for company in view.companies().filter(has_a_future) {
            let (chance, cash) = chance_to_float(view, company, &mut purses);
            let (trains, known) = self.earnings[company];
            let is_as_it_was = trains == view.company(company).trains && !affected(company);
            let revenue = if is_as_it_was { known } else { self.revenue(view, company) };
            let prospects = self.prospects(view, company, cash as f64, revenue as f64);
            // Shares of a company that may never float tie up money for nothing.
            let idle_money = (1.0 - chance) * 0.1 * view.price(company) as f64 * view.size(company).shares as f64;
            for player in view.rules.player_ids() {
                values[player.index()] += part(view, player, company) * (chance * prospects.gains - idle_money);
            }
            if let Some(president) = view.president(company) {
                values[president.index()] -= prospects.levy;
            }
        }
        for (private, state) in view.state.privates.iter().filter(|(_, it)| !it.closed) {
            if let Some(Holder::Player(player)) = state.holder {
                values[player.index()] += self.prospects_of_private(view, private);
            }
        }
        values
    }

    /// What a private is worth beyond its face value.
    fn prospects_of_private(&self, view: View, private: PrivateId) -> f64 {
        let Outlook { life_of_privates, horizon, .. } = self.outlook;
        let wastage = WASTAGE_OF_A_PRIVATE * view.private_cost(private) as f64 * (horizon - life_of_privates).min(1.0);
        view.private_income(private) as f64 * weight(life_of_privates) - wastage
    }

    /// For how long a train will run.
    fn life(&self, view: View, train: TrainId) -> f64 {
        let (row, arrival) = (&view.rules.trains[train], |other| self.arrivals[view.rules.card(other)]);
        let last_run = row.obsolete_on.map_or(f64::INFINITY, |other| arrival(other) + 1.0);
        row.rusts_on.map_or(f64::INFINITY, arrival).min(last_run).min(self.outlook.horizon)
    }

    /// The latest train that the bank will have begun to sell by some time.
    fn on_sale_after(&self, view: View, rounds: f64) -> Option<TrainId> {
        let in_stock =
            view.state.trains.iter().filter(|&(id, it)| it.bank > 0 && view.rules.trains[id].has_own_route());
        let mut in_stock = in_stock.map(|(id, _)| id);
        let first = in_stock.next();
        in_stock.rfind(|&id| self.arrivals[id] <= rounds).or(first)
    }

    fn prospects(&self, view: View, company: CompanyId, cash: f64, revenue: f64) -> Prospects {
        let (horizon, trains) = (self.outlook.horizon, view.trains(company));
        let usual_revenue = |train: &TrainId| self.outlook.trains[*train].revenue;
        let usual: f64 = trains.iter().map(usual_revenue).sum();
        // Further trains get the poorer routes.
        let hoped_for = usual / (0.85 + 0.15 * trains.len() as f64);
        let revenue = revenue + HOPE * (hoped_for - revenue).max(0.0);
        let earned =
            |train: &TrainId| revenue * usual_revenue(train) / usual.max(1.0) * weight(self.life(view, *train));
        let mut dividends: f64 = trains.iter().map(earned).sum();

        // When its last train has gone it buys another, and so on to the end.
        let mut time = trains.iter().map(|&train| self.life(view, train)).fold(0.0, f64::max);
        let (mut needed, idle) = (0.0, if trains.is_empty() { horizon.min(1.0) } else { 0.0 });
        while let Some(train) = self.on_sale_after(view, time).filter(|_| time < horizon) {
            let (bought, until) = (self.outlook.trains[train], self.life(view, train).max(time + 1.0).min(horizon));
            needed += bought.cost * discount(time) * (horizon - time).min(1.0);
            dividends += 0.8 * bought.revenue * (weight(until) - weight(time.max(idle)));
            time = until;
        }

        let incomes = view.open_privates(Holder::Company(company)).map(|private| view.private_income(private) as f64);
        let means =
            cash + incomes.sum::<f64>() * weight(self.outlook.life_of_privates) + 0.6 * unsold_capital(view, company);
        let (spare, lacking) = ((means - needed).max(0.0), (needed - means).max(0.0));
        let first_train = self.on_sale_after(view, 0.0).filter(|_| trains.is_empty() && horizon > 0.0);
        let lacking_now = first_train.map_or(0.0, |train| self.outlook.trains[train].cost - cash).clamp(0.0, lacking);
        let withheld = (lacking - lacking_now).min(0.5 * dividends);
        let worth_of_cash = WORTH_OF_SPARE_CASH * ((horizon - 1.0) / 4.0).clamp(0.05, 1.0);
        let rise = self.rise(view, company, revenue.max(1.0)) * (weight(horizon) - 2.0 * weight(idle));
        let rise = rise.min(self.outlook.highest_price - view.price(company) as f64) * view.size(company).shares as f64;
        let unshared = if view.operating() == Some(company) { view.state.turn.revenue as f64 } else { 0.0 };
        // Near the end, or with all the certificates that they may have, players have nothing else to invest in.
        let worth_of_prospects = (1.2 - 0.1 * horizon).max(self.outlook.saturation).clamp(WORTH_OF_PROSPECTS, 1.0);
        let gains = worth_of_prospects * (dividends + rise) + unshared;
        let lacking_later = lacking - lacking_now - withheld;
        let burden = COST_OF_WITHHOLDING * withheld + PRESIDENTS_RISK * lacking_later;
        let bearable = 0.5 * worth_of_prospects * dividends;
        let felt = if burden > bearable { (bearable + DREAD * (burden - bearable)) / burden } else { 1.0 };
        Prospects {
            gains: gains + worth_of_cash * spare - felt * COST_OF_WITHHOLDING * withheld,
            levy: PRESIDENTS_RISK * (lacking_now + felt * lacking_later)
                - WORTH_OF_CONTROL * spare * (horizon / 4.0).min(1.0),
        }
    }

    /// How far the price rises if a company pays out some revenue, by the dividend that does most for it.
    fn rise(&self, view: View, company: CompanyId, revenue: f64) -> f64 {
        let Some(cell) = view.cell(company) else { return 0.0 };
        let revenue = revenue as Money;
        let scope = view.company_scope(company).with(Var::Revenue, revenue).with(Var::Paid, revenue);
        let moves = view.rules.dividends.in_play().filter_map(|(_, dividend)| dividend.moves.get(view, &scope));
        let prices = moves.filter_map(|it| view.rules.cell(view.rules.price_after(cell, it, false)));
        let best = prices.map(|cell| cell.price).max().unwrap_or(0);
        // A company with no revenue yet is expected to rise like any other.
        ((best - view.price(company)) as f64).max(0.04 * view.price(company) as f64)
    }
}

/// How much one other player's gain counts against a player.
fn rivalry(view: View) -> f64 {
    match view.rules.variant.players {
        ..=2 => 1.0,
        players => (RIVALRY / (players - 1) as f64).min(0.5),
    }
}

/// What a company will get for the shares that it has yet to sell.
fn unsold_capital(view: View, company: CompanyId) -> f64 {
    let keeps_proceeds =
        view.rules.settings.ipo_pays.get(view, &view.company_scope(company)) == Some(Holder::Company(company));
    let shares = if keeps_proceeds { view.shares(Holder::Ipo, company) } else { 0 };
    f64::from(shares) * view.share_price(company, Holder::Ipo) as f64
}

/// A player's part of a company, from 0 to 1, or less if he is short.
fn part(view: View, player: PlayerId, company: CompanyId) -> f64 {
    view.stake(Holder::Player(player), company) as f64 / (100 * view.size(company).shares) as f64
}

/// How likely a company is to operate soon, and with what cash. Its president keeps what that takes in his purse.
fn chance_to_float(view: View, company: CompanyId, purses: &mut [Money]) -> (f64, Money) {
    let (state, settings) = (view.company(company), &view.rules.settings);
    let Some(president) = state.president.filter(|_| !state.floated) else {
        return (if state.floated { 1.0 } else { 0.0 }, state.cash);
    };
    let (shares, scope): (Value, Scope) = (view.size(company).shares, view.company_scope(company));
    let to_be_sold = (view.float_at(company).0.clamp(0, 100) * shares + 99) / 100 - (shares - Value::from(state.ipo));
    let cost = to_be_sold.max(0).saturating_mul(view.share_price(company, Holder::Ipo));
    let keeps_proceeds = settings.ipo_pays.get(view, &scope) == Some(Holder::Company(company));
    let capital = settings.capital.get(view, &scope).saturating_add(if keeps_proceeds { cost } else { 0 });
    let has_room = view.certificates(president, true) + to_be_sold <= view.certificate_limit(president);
    let chance = if has_room && cost <= purses[president.index()] && view.round() != Round::Operating {
        purses[president.index()] -= cost;
        1.0
    } else {
        // Somebody may help, if little is lacking.
        let lacking = (cost - purses[president.index()]).max(0) as f64 / view.price(company).max(1) as f64;
        0.6 / (1.0 + lacking * lacking)
    };
    (chance, state.cash.saturating_add(capital))
}

fn remembered_revenue(memory: &mut BTreeMap<u64, Money>, view: View, board: u64, company: CompanyId) -> Money {
    if view.trains(company).is_empty() || view.company(company).closed {
        return 0;
    }
    let mut key = Mixer(board);
    (company.index() as u64, view.trains(company)).hash(&mut key);
    *memory.entry(key.0).or_insert_with(|| view.best_routes_within(company, ROUTE_STEPS).revenue)
}

/// All that revenue usually depends on. The title's `state` is the first so many `variables`.
fn hash_of_board(state: &State, variables: usize) -> u64 {
    let mut hash = Mixer(0);
    (&state.hexes, &state.stations, &state.markers, state.phase).hash(&mut hash);
    (&state.privates, &state.variables[..variables]).hash(&mut hash);
    hash.0
}

/// A quick hash. That of the standard library takes longer than many a search that it would save.
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        rest.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0.rotate_left(23) ^ word).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
