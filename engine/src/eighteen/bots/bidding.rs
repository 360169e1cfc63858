//! What a bot that looks ahead will pay for a private.

use super::appraisal::Appraiser;
use super::outlook::weight;
use crate::core::{Dice, PlayerId};
use crate::eighteen::{Action, Move, Offer, View};
use crate::formula::{Money, Scope, Var};
use crate::ids::*;
use crate::vocabulary::{Actor, Bounds, Holder};

/// The part of a private's worth that a bot will pay. It needs the rest of its money for shares.
const THRIFT: f64 = 0.9;
/// What a share that comes with a private is worth, as a part of the highest par price.
const WORTH_OF_A_SHARE: f64 = 0.4;
/// What an income is worth at the start, when cash grows fastest, as against later.
const WORTH_OF_EARLY_INCOME: f64 = 1.7;
/// How much of the profit from selling a private to one's own company is counted on.
const CHANCE_OF_A_SALE: f64 = 0.15;

/// The bid or the card that gains most, with that gain. It may be below 0.
pub(super) fn best(view: View, appraiser: &Appraiser, offers: &[&Offer], dice: &mut Dice) -> Option<(f64, Action)> {
    let mut gain_of = |offer: &Offer| {
        let player = offer.action.by.player()?;
        let mut action = offer.action.clone();
        let (private, price) = match action.play {
            Move::Bid { private, price } => (private, price),
            Move::Keep { card } => match card.private() {
                Some(private) => (private, view.draft_price(private)),
                None => return Some((0.0, action)),
            },
            _ => return None,
        };
        if view.top_bid(private).is_some_and(|bid| bid.player == player) {
            return Some((f64::MIN, action));
        }
        // Bots differ a little in their opinions, as people do.
        let limit = worth(view, appraiser, player, private) * (0.94 + dice.below(13) as f64 / 100.0);
        let margin = limit - price as f64;
        if let (Some(Bounds::Price { min, max, step }), Some(named)) = (&offer.bounds, action.play.price_mut()) {
            // A bid that is far below what a private is worth would only be beaten.
            *named = min + ((margin / 3.0) as Money).clamp(0, max - min) / step * step;
        }
        Some((margin, action))
    };
    offers.iter().filter_map(|offer| gain_of(offer)).max_by(|a, b| a.0.total_cmp(&b.0))
}

fn worth(view: View, appraiser: &Appraiser, player: PlayerId, private: PrivateId) -> f64 {
    let (rules, scope) = (view.rules, Scope::of(Var::Private, private));
    let (row, cost) = (&rules.privates[private], view.private_cost(private) as f64);
    let par = rules.par_cells().map(|(_, cell)| cell.price).max().unwrap_or(0) as f64;
    // A presidency counts for half, since it may be long before the company floats.
    let shares = f64::from(row.share.get(view, &scope).is_some())
        + row.presidency.get(view, &scope).map_or(0.0, |company| view.size(company).president as f64 / 2.0);
    let buyer = view.companies().next().filter(|_| row.for_sale.get(view, &scope));
    let dearest = buyer.map_or(cost, |company| view.private_prices(Actor::Company(company), private).1 as f64);
    let profit = CHANCE_OF_A_SALE * (dearest.min(2.0 * cost) - cost).max(0.0);
    let incomes = view.private_income(private) as f64 * weight(appraiser.outlook.life_of_privates);
    let by_its_figures = 0.2 * cost + WORTH_OF_EARLY_INCOME * incomes + profit + WORTH_OF_A_SHARE * par * shares;
    // One that is bought for its power, or as a minor, is taken to be worth its price.
    let by_its_price = 1.12 * (cost + row.debt.max(0) as f64);
    // The more that he has put into privates, the dearer his remaining cash is to him.
    let held: Money = view.open_privates(Holder::Player(player)).map(|it| view.private_cost(it)).sum();
    let spent = (held + view.cash(Holder::Player(player)) - view.uncommitted_cash(player, private)) as f64;
    let eagerness = 1.0 - 0.3 * spent / (held + view.cash(Holder::Player(player))).max(1) as f64;
    THRIFT * eagerness * by_its_figures.max(by_its_price)
}
