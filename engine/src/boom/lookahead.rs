//! The bot that looks ahead. It plays each promising move to the end of its turn, with other luck than the game will
//! bring, and takes the one that leaves it most: in points, and in what can still become points.

use super::bot::by_rule_of_thumb;
use super::{Action, Move, Stage, State, View};
use crate::core::{Dice, PlayerId};
use crate::game::Mechanics;
use crate::model::Role;

/// What one of a resource is worth in points, at the start of the game. By the end it is worth none.
const WORTH_OF_A_RESOURCE: f64 = 0.7;
/// What a tile on a card brings in a round, in resources.
const YIELD_OF_A_TILE: f64 = 0.8;
/// What a place for a tile is worth, as a part of a tile.
const WORTH_OF_ROOM: f64 = 0.4;
/// What a card with effects brings in a round, in resources.
const YIELD_OF_A_CARD: f64 = 2.5;
/// What a station or a token is worth beyond its points, while there are routes to join.
const WORTH_OF_A_PIECE: f64 = 1.0;
/// So many moves are tried, besides the title's own actions.
const MOVES_TRIED: usize = 4;
/// A turn is played on for no more moves.
const LONGEST_TURN: usize = 40;

pub(super) fn choose(view: View, actions: Vec<Action>, dice: &mut Dice) -> Option<Action> {
    let (rules, me) = (view.rules, view.acting()?);
    let mut ranked = by_rule_of_thumb(view, actions, dice);
    // What a place in the order of play is worth does not show within a turn.
    if ranked.len() < 2 || view.stage() == Stage::Bidding {
        return ranked.pop();
    }
    let (seed, is_own) = (dice.roll(), |action: &Action| matches!(action.play, Move::Use { .. }));
    let root = rules.redeal(view.state, Some(me), seed);
    let after = |action: &Action| {
        let mut state = root.clone();
        rules.apply(&mut state, action, &mut Vec::new()).ok().map(|()| state)
    };
    let value_of = |state: &State| value(view, rules.view(state), me);
    let by_habit = ranked.last().cloned();
    let (own, usual): (Vec<_>, Vec<_>) = ranked.into_iter().rev().partition(is_own);
    let at_once = own.into_iter().filter_map(|action| Some((value_of(&after(&action)?), action)));
    let best_own = at_once.max_by(|a, b| a.0.total_cmp(&b.0));
    // One that gains by itself is taken at once. Since each gains, they cannot go round in a circle.
    if let Some((_, action)) = best_own.filter(|(value, _)| usual.is_empty() || *value > value_of(&root) + 0.05) {
        return Some(action);
    }
    let tried =
        usual.into_iter().enumerate().filter(|(place, action)| *place < MOVES_TRIED || action.play == Move::Pass);
    let valued = tried.filter_map(|(place, action)| {
        let end = end_of_turn(view, after(&action)?, me, seed);
        Some((value_of(&end) - 0.01 * place as f64, action))
    });
    valued.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, action)| action).or(by_habit)
}

/// The position in which the sensible bot would end the turn, or the first of the next turn if that has begun.
fn end_of_turn(root: View, mut state: State, me: PlayerId, seed: u64) -> State {
    let mut dice = Dice::new(seed);
    for _ in 0..LONGEST_TURN {
        let view = root.rules.view(&state);
        if view.acting() != Some(me) || view.phase() != root.phase() {
            break;
        }
        let actions = view.legal_actions().into_iter().map(|offer| offer.action).collect();
        let Some(action) = by_rule_of_thumb(view, actions, &mut dice).pop() else { break };
        if root.rules.apply(&mut state, &action, &mut Vec::new()).is_err() {
            break;
        }
    }
    state
}

/// A player's points, and those that what he has could bring in the time that was left at the `root`.
fn value(root: View, view: View, me: PlayerId) -> f64 {
    let (rules, rounds) = (view.rules, view.rules.settings.rounds.max(1) as f64);
    let phases_to_come = rules.phases.in_play().filter(|&(phase, _)| phase > root.phase()).count() as f64;
    let left = rounds - f64::from(root.round()) + phases_to_come / rules.phases.in_play().count() as f64;
    let resources = rules.resources.in_play().map(|(id, _)| id).filter(|&id| id != rules.settings.points);
    let stocks = resources.map(|id| (view.holds(me, id) as f64).min(8.0 * left) + view.income(me, id) as f64 * left);
    let cards = view.hand(me).map(|card| {
        let (row, tiles) = (&rules.cards[card], view.load(card).count() as f64);
        let runs = matches!(rules.role(card), Role::Locomotive | Role::Carriage);
        let room = if runs { WORTH_OF_ROOM * (row.room as f64 - tiles) } else { 0.0 };
        YIELD_OF_A_TILE * (tiles + room) + if row.effects.is_empty() { 0.0 } else { YIELD_OF_A_CARD }
    });
    let yields = cards.sum::<f64>() + 0.5 * YIELD_OF_A_TILE * view.tiles(me).count() as f64;
    let pieces = (view.tokens(me).count() + view.stations(me).count()) as f64;
    let to_come = WORTH_OF_A_RESOURCE * (stocks.sum::<f64>() + yields * left) + WORTH_OF_A_PIECE * pieces;
    let income_of_points = view.income(me, rules.settings.points) as f64 * left;
    view.worth(me) as f64 + income_of_points + to_come * (left / 2.0).min(1.0)
}
