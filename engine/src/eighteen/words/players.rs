//! Words about players, holders and privates.

use crate::core::PlayerId;
use crate::formula::{Context, List, Money, Percent, Scalar, Value, words};
use crate::ids::*;
use crate::vocabulary::Holder;

words! { PLAYER_WORDS |context, view|
    /// The players, in the order of their seats.
    "players" players() -> [PlayerId] { view.state.seats }
    /// How many of them have gone bankrupt.
    "bankruptcies" bankruptcies() -> Value { view.state.players.iter().filter(|player| player.bankrupt).count() as Value }
    /// The player who has the priority deal.
    "priority" priority() -> PlayerId { view.state.priority }
    /// The holder's money.
    ".cash" holder_cash(holder: Holder) -> Money { view.cash(holder) }
    /// How many shares of a company the holder has, odd certificates aside. It is below 0 if he is short.
    ".shares_of" holder_shares(holder: Holder, company: CompanyId) -> Value { view.net_shares(holder, company) }
    /// The same, without the president's certificate.
    ".ordinary_shares_of" holder_ordinary_shares(holder: Holder, company: CompanyId) -> Value {
        Value::from(view.ordinary_shares(holder, company))
    }
    /// What part of a company the holder has.
    ".percent_of" holder_percent(holder: Holder, company: CompanyId) -> Percent {
        view.percent_held(holder, company)
    }
    /// The holder's open privates.
    ".privates" holder_privates(holder: Holder) -> {PrivateId} { view.open_privates(holder) }
    /// The trains that a company, the pool or an own holder has.
    ".trains" holder_trains(holder: Holder) -> {TrainId} { view.trains_of(holder) }
    /// The company that the holder is, or `none`.
    ".as_company" holder_as_company(holder: Holder) -> CompanyId { CompanyId::from_value(holder.value()) }
    /// The companies over which the player presides, minors aside.
    ".companies" player_companies(player: PlayerId) -> {CompanyId} {
        view.companies().filter(|&company| view.president(company) == Some(player) && !view.is_minor(company))
    }
    /// How many of the player's certificates count toward his limit.
    ".certificates" player_certificates(player: PlayerId) -> Value { view.certificates(player, true) }
    /// How many he may hold.
    ".certificate_limit" player_certificate_limit(player: PlayerId) -> Value { view.certificate_limit(player) }
    /// Whether the player has sold shares of a company in this stock round.
    ".has_sold" player_has_sold(player: PlayerId, company: CompanyId) -> bool {
        view.state.players[player.index()].has_sold(company)
    }
    /// Whether the player has gone bankrupt.
    ".bankrupt" player_bankrupt(player: PlayerId) -> bool { view.state.players[player.index()].bankrupt }
    /// What the player would score now.
    ".worth" player_worth(player: PlayerId) -> Money { view.worth(player) }

    /// His cash, shares and open privates, less his shorts.
    ".assets" player_assets(player: PlayerId) -> Money { view.assets(player) }
    /// The privates of this game, open or closed.
    "privates" privates() -> {PrivateId} { view.rules.privates.in_play().map(|(id, _)| id) }
    /// The private's face value.
    ".cost" private_cost(private: PrivateId) -> Money { view.private_cost(private) }
    /// What it costs in a draft on top of that.
    ".debt" private_debt(private: PrivateId) -> Money { view.rules.privates[private].debt }
    /// What it pays in each operating round.
    ".income" private_income(private: PrivateId) -> Money { view.private_income(private) }
    /// The hexes that it blocks.
    ".blocks" private_blocks(private: PrivateId) -> {HexId} { view.rules.privates[private].blocks.iter().copied() }
    /// The hex in which it keeps a slot, or `none`.
    ".reserves" private_reserves(private: PrivateId) -> HexId { view.rules.privates[private].reserves }
    /// Who owns it, or owned it last; `none` until it is sold.
    ".owner" private_owner(private: PrivateId) -> Holder { view.private_owner(private) }
    /// Whether that is a player.
    ".player_owned" private_player_owned(private: PrivateId) -> bool {
        matches!(view.private_owner(private), Some(Holder::Player(_)))
    }
    /// Whether its face value, with those of some of its owner's other privates, comes to between two amounts.
    ".sums_to" private_sums_to(private: PrivateId, low: Money, high: Money) -> bool { view.sums_to(private, low..=high) }
    /// Whether it is in the game and has not closed.
    ".open" private_open(private: PrivateId) -> bool { !view.private_closed(private) }
}
