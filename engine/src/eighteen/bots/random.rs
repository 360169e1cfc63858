//! The random bot: first a sort of move, then any move of that sort.

use crate::core::Dice;
use crate::eighteen::{Move, Offer, View};
use crate::formula::Money;
use crate::vocabulary::{Actor, Bounds, Holder, MoveKind};

/// The place of an offer, and a price within its bounds.
pub(super) fn choose(offers: &[Offer], dice: &mut Dice) -> Option<(usize, Option<Money>)> {
    let mut sorts = Vec::new();
    for sort in offers.iter().map(sort) {
        if !sorts.contains(&sort) {
            sorts.push(sort);
        }
    }
    let mut ticket = dice.below(sorts.iter().map(|&(_, weight)| weight).sum());
    let drawn = sorts.into_iter().find(|&(_, weight)| {
        ticket -= weight;
        ticket < 0
    })?;
    let mut places = (0..offers.len()).filter(|&place| sort(&offers[place]) == drawn);
    let place = places.nth(dice.below(places.clone().count() as i64) as usize)?;
    let Some(Bounds::Price { min, max, step }) = offers[place].bounds else { return Some((place, None)) };
    let price = match dice.below(8) {
        0 => max,
        1 => min + step * dice.below((max - min) / step + 1),
        _ => min,
    };
    Some((place, Some(price)))
}

/// Whether an offer raises a player's own top bid, which is already more than he began with. While privates pay and
/// nobody else has money, he could do that for ever.
pub(super) fn only_prolongs_an_auction(view: View, offer: &Offer) -> bool {
    let Move::Bid { private, .. } = offer.action.play else { return false };
    let own_top_bid = view.top_bid(private).filter(|bid| Actor::Player(bid.player) == offer.action.by);
    own_top_bid.is_some_and(|bid| bid.price > view.starting_cash())
}

/// A kind of move with its weight. With equal weights shares would be sold as fast as they are bought, and few
/// companies would ever run a train.
fn sort(offer: &Offer) -> (MoveKind, i64) {
    let weight = match offer.action.play {
        Move::Run { .. } => 200,
        Move::Buy { .. } | Move::BuyOdd { .. } | Move::Lay { .. } => 60,
        Move::BuyTrain { source: Holder::Company(_), .. }
        | Move::BuyPrivate { .. }
        | Move::Sell { .. }
        | Move::SellOdd { .. } => 1,
        Move::Start { .. } | Move::Use { .. } => 3,
        Move::BuyTrain { .. } | Move::Dividend { .. } => 20,
        _ => 10,
    };
    (offer.action.play.kind(), weight)
}
