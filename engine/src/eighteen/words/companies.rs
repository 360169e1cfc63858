//! Words about companies and trains.

use crate::core::PlayerId;
use crate::formula::{Context, List, Money, Percent, Scalar, Scope, UNLIMITED, Value, Var, words};
use crate::ids::*;
use crate::vocabulary::{Actor, Holder, PriceMove};

words! { COMPANY_WORDS |context, view|
    /// The companies that are in the game and have not closed, started or not. Minors are not among them.
    "companies" companies() -> {CompanyId} { view.companies().filter(|&company| !view.is_minor(company)) }
    /// The minors that have not closed.
    "minors" minors() -> {CompanyId} { view.companies().filter(|&company| view.is_minor(company)) }
    /// The started companies: dearest first, then furthest right, then highest, then first to arrive.
    "market_order" market_order() -> [CompanyId] { view.market_order() }
    /// The companies of this operating round, in the order of their turns.
    "round_order" round_order() -> [CompanyId] { view.state.order.into_iter().filter_map(Actor::company) }
    /// The company's market price, or 0 until it is started.
    ".price" company_price(company: CompanyId) -> Money { view.price(company) }
    /// What that price would be after a move.
    ".price_after" company_price_after(company: CompanyId, by: PriceMove) -> Money {
        view.cell(company).and_then(|cell| view.rules.cell(view.rules.price_after(cell, by, false))).map(|cell| cell.price)
    }
    /// Whether it is a minor.
    ".minor" company_minor(company: CompanyId) -> bool { view.is_minor(company) }
    /// Whether it has had a president, and has none now.
    ".in_receivership" company_in_receivership(company: CompanyId) -> bool { view.in_receivership(company) }
    /// Its par price.
    ".par" company_par(company: CompanyId) -> Money { view.company(company).par }
    /// The row of its price marker, counted from 1.
    ".row" company_row(company: CompanyId) -> Value { view.cell(company).map(|cell| Value::from(cell.row) + 1) }
    /// The zone of its price marker, or `none`.
    ".zone" company_zone(company: CompanyId) -> ZoneId { view.cell(company).and_then(|cell| view.rules.cell(cell)?.zone) }
    /// Its president, or `none`.
    ".president" company_president(company: CompanyId) -> PlayerId { view.president(company) }
    /// How it is divided.
    ".size" company_size(company: CompanyId) -> SizeId { view.company(company).size }
    /// How many shares it is divided into.
    ".shares" company_shares(company: CompanyId) -> Value { view.size(company).shares }
    /// What part of it some number of its shares is.
    ".percent" company_percent(company: CompanyId, shares: Value) -> Percent {
        Percent(shares.saturating_mul(100) / view.size(company).shares)
    }
    /// How many of its shares are in the initial offer.
    ".ipo" company_ipo(company: CompanyId) -> Value { Value::from(view.company(company).ipo) }
    /// How many are in the pool.
    ".pool" company_pool(company: CompanyId) -> Value { Value::from(view.company(company).pool) }
    /// How many it holds itself.
    ".treasury" company_treasury(company: CompanyId) -> Value { Value::from(view.shares(Holder::Company(company), company)) }
    /// How many the players and the pool are short of.
    ".shorts" company_shorts(company: CompanyId) -> Value { view.all_shorts(company) }
    /// Whether it has been started, and has no share in the initial offer or the pool.
    ".sold_out" company_sold_out(company: CompanyId) -> bool { view.sold_out(company) }
    /// Whether it has a price.
    ".started" company_started(company: CompanyId) -> bool { view.cell(company).is_some() }
    /// Whether it has floated.
    ".floated" company_floated(company: CompanyId) -> bool { view.company(company).floated }
    /// Whether it has finished the dividend step of an ordinary turn.
    ".operated" company_operated(company: CompanyId) -> bool { view.company(company).operated }
    /// Whether it has closed, or is not in the game.
    ".closed" company_closed(company: CompanyId) -> bool { view.company(company).closed }
    /// Its home hex, or `none`.
    ".home" company_home(company: CompanyId) -> HexId { view.rules.companies[company].home }
    /// The city there that is its home now, counted from 1, or 0 if it has yet to be chosen.
    ".home_city" company_home_city(company: CompanyId) -> Value { view.home_stop(company).map(|stop| Value::from(stop) + 1) }
    /// Its destination, or `none`.
    ".destination" company_destination(company: CompanyId) -> HexId { view.rules.companies[company].destination }
    /// The prices of the stations that are still on its charter.
    ".stations_left" company_stations_left(company: CompanyId) -> [Money] {
        view.company(company).charter.into_iter().map(Money::from)
    }
    /// How many it may own.
    ".train_limit" company_train_limit(company: CompanyId) -> Value { view.train_limit(company) }
    /// Whether it is at a step where it must buy one.
    ".must_buy_train" company_must_buy_train(company: CompanyId) -> bool { view.operating() == Some(company) && view.must_buy_train(company) }

    /// Whether the zone lets a player buy several shares in a turn.
    ".buy_several" zone_buy_several(zone: ZoneId) -> bool { view.rules.zones[zone].buy_several }
    /// Whether it lifts the holding limit.
    ".any_holding" zone_any_holding(zone: ZoneId) -> bool { view.rules.zones[zone].any_holding }

    /// The kinds of train in this game.
    "trains" trains() -> [TrainId] { view.rules.trains.in_play().map(|(id, _)| id) }
    /// The train's price from the bank.
    ".cost" train_cost(train: TrainId) -> Money { view.train_cost(train) }
    /// How many of its kind the game has.
    ".count" train_count(train: TrainId) -> Value { view.train_count(train) }
    /// How many the bank still has.
    ".left" train_left(train: TrainId) -> Value { view.trains_left(train).map_or(UNLIMITED, Value::from) }
    /// How many stops it may visit, extra towns aside.
    ".reach" train_reach(train: TrainId) -> Value { view.rules.trains[train].reach.get(view, &Scope::of(Var::Train, train)) }
    /// How many of them it is paid for.
    ".counted_stops" train_counted_stops(train: TrainId) -> Value { view.stops_counted(train) }
    /// The trains that are printed on its card, itself included.
    ".sides" train_sides(train: TrainId) -> {TrainId} { view.rules.sides(train) }
    /// Whether it has become obsolete.
    ".obsolete" train_obsolete(train: TrainId) -> bool { view.is_obsolete(train) }
    /// The train that makes it so, or `none`.
    ".obsolete_on" train_obsolete_on(train: TrainId) -> TrainId { view.rules.trains[train].obsolete_on }
    /// Whether it passes towns.
    ".skips_towns" train_skips_towns(train: TrainId) -> bool { view.rules.trains[train].skips_towns }
    /// The train that rusts it, or `none`.
    ".rusts_on" train_rusts_on(train: TrainId) -> TrainId { view.rules.trains[train].rusts_on }
}
