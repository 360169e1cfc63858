//! The sensible bot: a rule of thumb gives each offer a merit, and the best is taken. Passing has a merit of 0.

use crate::core::{Dice, PlayerId};
use crate::eighteen::state::Laid;
use crate::eighteen::track::{bits, opposite};
use crate::eighteen::{Action, Move, Offer, View};
use crate::formula::Money;
use crate::ids::*;
use crate::model::Stop;
use crate::vocabulary::{Actor, Bounds, Cell, Holder, MoveKind, Round};

type Merit = i64;

/// The merit of a move that is made only if nothing else is legal.
const RELUCTANT: Merit = -100;
/// How much chance adds to a merit, so that games differ.
const WHIM: Merit = 8;

/// The place of the best offer, and a price within its bounds.
pub(super) fn choose(view: View, offers: &[Offer], dice: &mut Dice) -> Option<(usize, Option<Money>)> {
    let merits = offers.iter().map(|offer| merit(view, offer, dice).saturating_add(dice.below(WHIM)));
    let (_, place) = merits.zip(0..).max()?;
    // A president takes what he can for his private, but leaves the company half its cash.
    let price = match (&offers[place].action.play, &offers[place].bounds) {
        (Move::BuyPrivate { .. }, &Some(Bounds::Price { min, max, step })) => {
            let spare = view.cash(offers[place].action.by.into()) / 2;
            Some(min + (spare.min(max) - min).max(0) / step * step)
        }
        _ => None,
    };
    Some((place, price))
}

fn merit(view: View, offer: &Offer, dice: &mut Dice) -> Merit {
    let wanted = |wanted: bool, merit: Merit| if wanted { merit } else { RELUCTANT };
    match (offer.action.by, &offer.action.play) {
        (_, Move::Pass) => 0,
        (_, Move::Run { .. }) => 1000,
        (_, Move::Protect { .. }) => 20,
        (_, Move::Bankrupt) => 10 * RELUCTANT,
        (_, &Move::Discard { train }) => -view.train_cost(train),
        (by, &Move::Bid { private, price }) => {
            let cost = view.private_cost(private);
            let is_fair = price <= cost + dice.below(cost / 4) && price <= view.cash(by.into()) / 2;
            wanted(is_fair || price <= cost, if price <= cost { 30 } else { 0 })
        }
        (by, &Move::Keep { card }) => card.private().map_or(0, |private| {
            let price = view.draft_price(private);
            wanted(price <= view.cash(by.into()) / 2, 10 + view.private_income(private) / 2)
        }),
        (Actor::Player(player), &Move::Start { company, cell }) => starting(view, player, company, cell),
        (Actor::Player(player), &(Move::Buy { company, .. } | Move::BuyOdd { company, .. })) => {
            buying(view, player, company)
        }
        (Actor::Player(player), &Move::Sell { company, shares }) => {
            let is_own = view.president(company) == Some(player);
            let is_failing = view.company(company).operated && view.trains(company).is_empty() && !is_own;
            let merit = wanted(is_failing && view.operating().is_none() && dice.one_in(4), 40);
            merit - 10 * Merit::from(shares) - 50 * Merit::from(is_own)
        }
        (Actor::Company(company), &Move::BuyPrivate { private, .. }) => {
            let is_presidents = view.private_owner(private) == view.president(company).map(Holder::Player);
            wanted(is_presidents && !view.trains(company).is_empty(), 10)
        }
        (_, &Move::Lay { hex, tile, rotation, .. }) => laying(view, hex, Laid { tile, rotation }),
        (by, &Move::Station { hex, stop, .. }) => {
            let can_spare = view.operating().is_none_or(|company| !view.trains(company).is_empty());
            let value = view.stops(hex).get(usize::from(stop)).map_or(0, |stop| view.stop_value(stop, None));
            wanted(can_spare || view.cash(by.into()) > 2 * next_train_cost(view), value)
        }
        (Actor::Company(company), &Move::Dividend { dividend }) => {
            let (revenue, kept) = (view.state.turn.revenue, view.kept_by(dividend));
            100 * if should_save(view, company) { kept } else { revenue - kept } / revenue.max(1)
        }
        (Actor::Company(company), &Move::BuyTrain { train, source, price, .. }) => {
            buying_train(view, company, train, source, price)
        }
        (_, Move::Use { .. }) if let Some(company) = borrower(view, &offer.action) => {
            let lacks_a_train = view.trains(company).is_empty() && view.company(company).cash < next_train_cost(view);
            wanted(lacks_a_train && view.step_allows(MoveKind::BuyTrain), 30)
        }
        (Actor::Company(_), Move::Use { .. }) if view.round() == Round::Own && !view.decision().is_question() => {
            wanted(dice.one_in(6), 10)
        }
        (Actor::Company(_), Move::Use { .. }) => 10,
        (Actor::Player(_), Move::Use { .. }) if view.decision().is_question() => wanted(dice.one_in(2), 30),
        (Actor::Player(player), &Move::Use { action, .. })
            if view.rules.actions[action].counts_as == Some(MoveKind::Start) =>
        {
            let presides_over = view.companies().filter(|&it| view.president(it) == Some(player)).count() as Merit;
            24 - 6 * presides_over
        }
        (Actor::Player(_), Move::Use { .. }) => wanted(dice.one_in(20), 30),
        _ => RELUCTANT,
    }
}

/// The company that one of the title's own actions brings cash, if that leaves its president poorer.
fn borrower(view: View, action: &Action) -> Option<CompanyId> {
    let (state, _) = view.terms_of(action)?;
    let (after, player) = (view.rules.view(&state), view.player_for(action.by));
    let has_gained = |&company: &CompanyId| after.company(company).cash > view.company(company).cash;
    view.companies().find(has_gained).filter(|_| after.worth(player) < view.worth(player))
}

/// The highest price at which the player can float the company alone; or the lowest, if no other needs buyers.
fn starting(view: View, player: PlayerId, company: CompanyId, cell: Cell) -> Merit {
    let price = view.rules.cell(cell).map_or(0, |cell| cell.price);
    let percent = view.float_at(company).0.clamp(0, 100);
    let needed = price * percent * view.size(company).shares / 100;
    let mut waiting = view.companies().filter(|&it| view.cell(it).is_some() && !view.company(it).floated);
    if needed <= view.cash(Holder::Player(player)) && waiting.clone().all(|it| view.president(it) != Some(player)) {
        60 + price / 2
    } else if waiting.next().is_none() {
        (55 - price / 2).max(WHIM)
    } else {
        RELUCTANT - price
    }
}

fn buying(view: View, player: PlayerId, company: CompanyId) -> Merit {
    let (state, is_own) = (view.company(company), view.president(company) == Some(player));
    match (state.floated, state.operated && state.trains.is_empty()) {
        (false, _) if is_own => 200,
        (false, _) => 30 - 2 * Merit::from(state.ipo).min(10),
        (true, true) if !is_own => RELUCTANT,
        (true, _) => 10 + 4 * state.trains.len() as Merit + 5 * Merit::from(is_own),
    }
}

/// Richer stops, and track that leads to a stop or to other track, for as little as can be.
pub(super) fn laying(view: View, hex: HexId, laid: Laid) -> Merit {
    let (old, new) = (view.face(hex), view.rules.face(hex, Some(laid)));
    let value = |stops: &[Stop]| stops.iter().map(|stop| view.stop_value(stop, None)).sum::<Money>();
    let exits = bits(new.shape.exits & !old.shape.exits).filter_map(|side| {
        let beyond = view.face(view.rules.neighbour(hex, side)?);
        let (joins, is_open) = (beyond.shape.has_exit(opposite(side)), beyond.shape.exits == 0);
        let leads_to_stop = !beyond.stops.is_empty() && (joins || is_open);
        Some(8 * Merit::from(joins) + 2 * Merit::from(is_open) + 16 * Merit::from(leads_to_stop))
    });
    10 + value(new.stops) - value(old.stops) + exits.sum::<Merit>() - old.terrain.cost / 5
}

fn next_train_cost(view: View) -> Money {
    view.next_train().map_or(0, |train| view.train_cost(train))
}

/// Whether all its trains are about to rust, and it could not pay for a new one.
fn should_save(view: View, company: CompanyId) -> bool {
    let coming = view.state.trains.iter().filter(|(_, stock)| stock.bank > 0).take(2).map(|(train, _)| train);
    let ends_on = |train: TrainId| [view.rules.trains[train].rusts_on, view.rules.trains[train].obsolete_on];
    let threat = |&train: &TrainId| coming.clone().find(|&new| ends_on(train).contains(&Some(new)));
    let cash = view.company(company).cash;
    view.trains(company).iter().all(|train| threat(train).is_some_and(|new| cash < view.train_cost(new)))
}

fn buying_train(view: View, company: CompanyId, train: TrainId, source: Holder, price: Money) -> Merit {
    let (owned, cost) = (view.trains(company), view.train_cost(train));
    match source {
        // Only a president's other company would part with a train so cheaply.
        Holder::Company(seller) => {
            let can_spare = view.president(seller) == view.president(company) && view.trains(seller).len() > 1;
            if can_spare && owned.is_empty() { 20 } else { 5 * RELUCTANT }
        }
        _ if price > view.company(company).cash => 10,
        _ if owned.len() < 2 || !owned.contains(&train) || view.company(company).cash >= 3 * price => 30 + cost / 20,
        _ => RELUCTANT,
    }
}
