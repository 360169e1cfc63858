//! Words about the game as a whole, its players, resources and map.

use crate::boom::Stage;
use crate::boom::state::bit;
use crate::core::PlayerId;
use crate::formula::{Context, List, Percent, Scalar, Scope, Value, words};
use crate::ids::*;
use crate::model::Site;

/// The member of a list at a place that is counted from 1.
fn nth<T: Copy>(list: &[T], place: Value) -> Option<T> {
    list.get(usize::try_from(place).ok()?.checked_sub(1)?).copied()
}

words! { GAME_WORDS |context, view|
    /// How many are playing.
    "player_count" player_count() -> Value { view.rules.variant.players as Value }
    /// The players, in the order of play.
    "players" players() -> [PlayerId] { view.state.order }
    /// The players from the most points down, with ties in the order of play.
    "ranking" ranking() -> [PlayerId] { view.ranking() }
    /// Who is to move.
    "acting" acting() -> PlayerId { view.acting() }
    /// The round, counted from 1.
    "round" round() -> Value { Value::from(view.round()) }
    /// The phase. Phases compare in the title's order.
    "phase" phase() -> PhaseId { view.phase() }
    /// All the phases.
    "phases" phases() -> [PhaseId] { view.rules.phases.in_play().map(|(id, _)| id) }
    /// What the phase's auction would be bid with now, or `none`.
    ".bid_with" phase_bid_with(phase: PhaseId) -> ResourceId { view.rules.phases[phase].bid_with.get(view, &Scope::EMPTY) }
    /// What the game is waiting for.
    "stage" stage() -> Stage { view.stage() }
    /// How many rounds the game has.
    "setup.rounds" setup_rounds() -> Value { view.rules.settings.rounds }
    /// How many stations each player has.
    "setup.stations" setup_stations() -> Value { view.rules.settings.stations }
    /// How many tokens.
    "setup.tokens" setup_tokens() -> Value { view.rules.settings.tokens }
    /// What the auction is bid with, or `none` if there is none now.
    "auction.resource" auction_resource() -> ResourceId { view.bid_with() }
    /// The spaces of the bidding track above 0.
    "auction.spaces" auction_spaces() -> [Value] { view.rules.settings.bid_spaces.iter().copied() }
    /// The part of his bid that the player in a place pays, from the table of `players`.
    "auction.part" auction_part(place: Value) -> Percent { nth(&view.rules.players[view.rules.seating].pays, place) }
    /// What is left of the power of the station that has been placed in this turn.
    "turn.power" turn_power() -> Value { view.state.turn.power }

    /// The resources, without the title's `points`.
    "resources" resources() -> {ResourceId} {
        view.rules.resources.in_play().map(|(id, _)| id).filter(|&id| id != view.rules.settings.points)
    }
    /// Whatever has an income track, points included.
    "tracks" tracks() -> {ResourceId} { view.rules.resources.in_play().filter(|(_, it)| !it.income.is_empty()).map(|(id, _)| id) }
    /// What its income track yields at a level, counted from 1.
    ".income" resource_income(resource: ResourceId, level: Value) -> Value { nth(&view.rules.resources[resource].income, level) }

    /// How much of a resource the player has.
    ".holds" player_holds(player: PlayerId, resource: ResourceId) -> Value { view.holds(player, resource) }
    /// The level of his income track, counted from 1.
    ".level" player_level(player: PlayerId, resource: ResourceId) -> Value { Value::from(view.level(player, resource)) }
    /// What that level yields.
    ".income" player_income(player: PlayerId, resource: ResourceId) -> Value { view.income(player, resource) }
    /// The resource tiles that he has yet to load.
    ".tiles" player_tiles(player: PlayerId) -> {ResourceId} { view.tiles(player) }
    /// The space of his disc on the bidding track.
    ".bid" player_bid(player: PlayerId) -> Value { view.bid(player) }
    /// Whether that bid is final.
    ".locked" player_locked(player: PlayerId) -> bool { view.is_locked(player) }
    /// His place in the order of play, counted from 1.
    ".place" player_place(player: PlayerId) -> Value { view.order().iter().position(|&other| other == player).map(|at| at as Value + 1) }
    /// The hexes of his stations.
    ".stations" player_stations(player: PlayerId) -> {HexId} { view.stations(player) }
    /// The hexes of his tokens.
    ".tokens" player_tokens(player: PlayerId) -> {HexId} { view.tokens(player) }
    /// How many pieces his longest railway has, as the setting `railway` measures it.
    ".railway" player_railway(player: PlayerId) -> Value { view.railway(player) }
    /// What one item of the final scoring would give him now.
    ".score" player_score(player: PlayerId, score: ScoreId) -> Value { view.score(player, score) }

    /// The hexes of the map.
    "hexes" hexes() -> {HexId} { view.rules.hexes.in_play().map(|(id, _)| id) }
    /// The cities that wait for a station.
    "marked" marked() -> {HexId} { view.marked() }
    /// What stands on the hex.
    ".site" hex_site(hex: HexId) -> Site { view.rules.hexes[hex].site }
    /// The power that is printed on it as the cost of a token.
    ".cost" hex_cost(hex: HexId) -> Value { view.rules.hexes[hex].cost }
    /// The power that a station there gives.
    ".power" hex_power(hex: HexId) -> Value { view.rules.hexes[hex].power }
    /// Its resource symbols.
    ".symbols" hex_symbols(hex: HexId) -> {ResourceId} { view.rules.hexes[hex].symbols.iter().copied() }
    /// The players who have a token there.
    ".tokens" hex_tokens(hex: HexId) -> {PlayerId} { view.rules.player_ids().filter(|&it| view.state.pieces[hex].tokens & bit(it) != 0) }
    /// The players who have a station there.
    ".stations" hex_stations(hex: HexId) -> {PlayerId} {
        view.rules.player_ids().filter(|&it| view.state.pieces[hex].stations & bit(it) != 0)
    }
}
