//! What an entry says beyond which move it is. All of that follows from the rules, and must agree with them.

use std::collections::BTreeSet;

use railspec_engine::formula::Money;
use railspec_engine::*;

use super::bad_record;
use super::certificates::{Named, PRESIDENT};
use super::record::{Entry, RecordedRoute, TURNED};

/// Checks what can be known before the move is made.
pub(super) fn check_move(view: View, entry: &Entry, action: &Action, named: Option<&Named>) -> Result<(), Refusal> {
    match (&action.play, named) {
        (&Move::Keep { card }, _) => {
            let face_value = if let DraftCard::Private(private) = card { view.private_cost(private) } else { 0 };
            check_price("price", entry.price, face_value)
        }
        (&Move::Buy { company, source }, Some(named)) => {
            check_percent(view, entry, named)?;
            check_price("share_price", entry.price_per_share()?, view.share_price(company, source))
        }
        (&Move::Protect { .. }, Some(named)) => {
            check_percent(view, entry, named)?;
            let Some(price) = entry.price_per_share()? else { return Ok(()) };
            check_price("share_price", Some(price), view.cost(action)? / named.numbers.len() as Money)
        }
        (Move::BuyOdd { .. }, Some(named)) => check_percent(view, entry, named),
        (&(Move::Sell { company, .. } | Move::SellOdd { company, .. }), _) => {
            check_price("share_price", entry.price_per_share()?, view.sale_price(company))
        }
        (Move::Use { .. }, Some(named)) => check_percent(view, entry, named),
        (Move::Use { .. }, None) if entry.type_and_choice().ends_with(TURNED) => {
            check_price("price", entry.price, view.cost(action)?)
        }
        (&Move::Station { hex, stop, .. }, _) => check_station(view, entry, action, hex, stop),
        (Move::Run { routes }, _) => {
            let mut pairs = routes.iter().zip(entry.routes.iter().flatten());
            pairs.try_for_each(|(route, recorded)| check_stops(view, route, recorded))
        }
        _ => Ok(()),
    }
}

fn check_price(field: &str, recorded: Option<Money>, found: Money) -> Result<(), Refusal> {
    match recorded.filter(|&recorded| recorded != found) {
        Some(recorded) => {
            let message = format!("The record's `{field}` is {recorded}, and the rules give {found}.");
            Err(Refusal::new(Rule::WrongPrice.word(), message))
        }
        None => Ok(()),
    }
}

/// A player who buys a president's certificate from the pool gains one share, and the record may give either size.
fn check_percent(view: View, entry: &Entry, named: &Named) -> Result<(), Refusal> {
    let odd = named.odd.filter(|_| !named.odd_is_change).map_or(0, |(_, percent)| i64::from(percent));
    let percent = |shares: usize| odd + view.percent(named.company, shares as u8).0;
    let more_for_president =
        if named.numbers.contains(&PRESIDENT) { view.size(named.company).president as usize - 1 } else { 0 };
    let (least, whole) = (percent(named.numbers.len()), percent(named.numbers.len() + more_for_president));
    match entry.percent.filter(|&recorded| recorded != whole && recorded != least) {
        Some(recorded) => {
            let message = format!("The record's `percent` is {recorded}, and its certificates are {whole}%.");
            Err(Refusal::new(Rule::NoShare.word(), message))
        }
        None => Ok(()),
    }
}

fn check_station(view: View, entry: &Entry, action: &Action, hex: HexId, stop: u8) -> Result<(), Refusal> {
    if let Some(kind) = entry.token_type.as_ref().filter(|&kind| kind != "normal") {
        return Err(bad_record(format!("The `token_type` is `{kind}`, and only a normal station can be played.")));
    }
    if let Some(tokener) = &entry.tokener {
        let company = view.rules().companies.find(tokener);
        // The operating company also chooses the city for another's home station.
        let awaits_city = |company| view.rules().companies[company].home.map(Decision::City) == Some(view.decision());
        if !company.is_some_and(|company| view.operating() == Some(company) || awaits_city(company)) {
            let message = format!("The `tokener` is `{tokener}`, which has no station to place now.");
            return Err(Refusal::new(Rule::NotYourTurn.word(), message));
        }
    }
    let slots = view.slots(hex, stop) as i64;
    if let Some(slot) = entry.slot.filter(|slot| !(0..slots).contains(slot)) {
        return Err(Refusal::new(Rule::NoFreeSlot.word(), format!("That city has no `slot` {slot}.")));
    }
    entry.cost.map_or(Ok(()), |cost| check_price("cost", Some(cost), view.cost(action)?))
}

/// A route's `hexes` and `nodes` repeat where its `connections` stop.
fn check_stops(view: View, route: &Route, recorded: &RecordedRoute) -> Result<(), Refusal> {
    let found: BTreeSet<&str> = route.stops().map(|(hex, _)| view.rules().hexes[hex].id.as_str()).collect();
    let hexes: BTreeSet<&str> = recorded.hexes.iter().flatten().map(String::as_str).collect();
    let nodes = recorded.nodes.iter().flatten().map(|node| node.rsplit_once('-').map_or(node.as_str(), |it| it.0));
    for (field, listed) in [("hexes", hexes), ("nodes", nodes.collect())] {
        if !listed.is_empty() && listed != found {
            let found = Vec::from_iter(found).join(", ");
            return Err(bad_record(format!("A route's `{field}` are not the stops of its `connections`: {found}.")));
        }
    }
    Ok(())
}

/// Whether one of the title's own actions has moved the certificates that its entry names, at the price that it names.
pub(super) fn check_dealing(after: View, events: &[Event], entry: &Entry, named: &Named) -> Result<(), Refusal> {
    let moves_them = |event: &Event| match *event {
        Event::SharesMoved { company, from, shares, .. } => {
            (company, from, shares.into()) == (named.company, named.holder, named.numbers.len())
        }
        Event::CertificateMoved { company, from, .. } => {
            named.numbers.is_empty() && (company, from) == (named.company, named.holder)
        }
        _ => false,
    };
    let moves_an_odd_one =
        events.iter().any(|event| matches!(*event, Event::CertificateMoved { from, .. } if from == named.holder));
    let Some(moved) = events.iter().position(moves_them).filter(|_| moves_an_odd_one == named.odd.is_some()) else {
        return Err(Refusal::new(Rule::NoShare.word(), "These are not the certificates that the action moves."));
    };
    let in_odd = named.odd.map_or(0, |(_, percent)| Money::from(percent) * after.size(named.company).shares / 100);
    let (count, total) = (named.numbers.len() as Money + in_odd, value_of_dealing(after, events, moved));
    match entry.price_per_share()?.filter(|price| price.checked_mul(count) != Some(total)) {
        Some(price) => {
            let message = format!("The record deals at {price} a share, and the rules at {total} for {count}.");
            Err(Refusal::new(Rule::WrongPrice.word(), message))
        }
        None => Ok(()),
    }
}

/// What the shares that move in `events[moved]` are dealt at, all together. That is the action's first payment. With
/// none, shares that are reissued have their new par price, and any others went for nothing.
pub(super) fn value_of_dealing(after: View, events: &[Event], moved: usize) -> Money {
    let is_later = |event: &Event| {
        matches!(
            event,
            Event::Triggered { .. } | Event::Floated { .. } | Event::TurnBegan { .. } | Event::RoundBegan { .. }
        )
    };
    let own = events[..moved].iter().chain(events[moved..].iter().take_while(|event| !is_later(event)));
    let mut payments =
        own.filter_map(|event| if let Event::Paid { amount, .. } = *event { Some(amount) } else { None });
    match (payments.next(), events[moved]) {
        (Some(paid), _) => paid,
        (None, Event::SharesMoved { company, from: Holder::Company(_), to: Some(Holder::Ipo), shares, .. }) => {
            after.par(company).saturating_mul(shares.into())
        }
        (None, _) => 0,
    }
}

/// The first train that a company gets in some events, with where it comes from and what the company last paid.
pub(super) fn price_of_train(events: &[Event]) -> Option<(TrainId, Holder, Money)> {
    events.iter().enumerate().find_map(|(place, event)| {
        let &Event::TrainMoved { train, from, to: Some(buyer @ Holder::Company(_)), .. } = event else { return None };
        let paid = events[..place].iter().rev().find_map(|event| match *event {
            Event::Paid { from: payer, amount, .. } if payer == buyer => Some(amount),
            _ => None,
        });
        Some((train, from, paid.unwrap_or(0)))
    })
}

/// Whether one of the title's own actions has bought its train at the price that its entry names.
pub(super) fn check_train_price(events: &[Event], entry: &Entry) -> Result<(), Refusal> {
    price_of_train(events).map_or(Ok(()), |(.., price)| check_price("price", entry.price, price))
}

/// What each route of a run earned, subsidies aside.
pub(super) fn revenues(rules: &Rules, events: &[Event]) -> Vec<Money> {
    let routes = events.split_inclusive(|event| matches!(event, Event::Ran { .. }));
    let earned = |events: &[Event]| match events.last() {
        Some(&Event::Ran { revenue, .. }) => Some(revenue.saturating_sub(subsidies(rules, events))),
        _ => None,
    };
    routes.filter_map(earned).collect()
}

fn subsidies(rules: &Rules, events: &[Event]) -> Money {
    let amounts = events.iter().map(|event| match *event {
        Event::BonusEarned { bonus, amount, .. } if rules.bonuses[bonus].subsidy => amount,
        _ => 0,
    });
    amounts.fold(0, Money::saturating_add)
}

/// Holds a run's recorded money to what it earned. A route's `revenue` is worked out by a player's browser, and real
/// games have wrong ones, so that only gives a warning. Money on top of the routes is refused.
pub(super) fn compare_revenues(rules: &Rules, events: &[Event], entry: &Entry) -> Result<Option<String>, Refusal> {
    let (routes, found) = (entry.routes.as_deref().unwrap_or_default(), revenues(rules, events));
    let total = |amounts: &[Money]| amounts.iter().copied().fold(0, Money::saturating_add);
    let recorded: Vec<_> = routes.iter().zip(&found).map(|(route, &found)| route.revenue.unwrap_or(found)).collect();
    let of_routes = total(&Vec::from_iter(routes.iter().filter_map(|route| route.subsidy)));
    let subsidy = entry.subsidy.filter(|&subsidy| subsidy != 0).unwrap_or(of_routes);
    let extras = [entry.extra_revenue.unwrap_or(0), subsidy];
    // Most records leave their subsidy unstated.
    let due = if subsidy == 0 { 0 } else { subsidies(rules, events) };
    let (claimed, earned) = (total(&recorded).saturating_add(total(&extras)), total(&found).saturating_add(due));
    // A bonus that routes earn together may be put on any of them.
    let has_bonus = events.iter().any(|event| matches!(event, Event::BonusEarned { .. }));
    if claimed != earned && extras != [0, 0] {
        let message = format!(
            "With its `extra_revenue` and `subsidy` the record gives this run {claimed}; the rules give {earned}."
        );
        Err(Refusal::new("wrong_revenue", message))
    } else if claimed != earned {
        Ok(Some(format!("The record gives this run {claimed}; the rules give {earned}, which is used.")))
    } else if recorded != found && !has_bonus {
        Ok(Some(format!("The record gives these routes {recorded:?}; the rules give {found:?}, which is used.")))
    } else {
        Ok(None)
    }
}
