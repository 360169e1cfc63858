//! How the bots choose. They know no title.

use super::{Action, Audit, Event, Game, Move, Offer, Rules, View};
use crate::core::{Dice, PlayerId};
use crate::formula::Value;
use crate::game::playtest::{Bot, Flaw, Playtest, Style, ViolationOf};
use crate::ids::*;
use crate::model::{Role, Site};
use crate::vocabulary::MoveKind;

impl Playtest for Rules {
    type Audit = Audit;

    fn choose(bot: &mut Bot, game: &Game, offers: Vec<Offer>) -> Option<Action> {
        let (view, dice) = (game.view(), &mut bot.dice);
        let mut actions: Vec<_> = offers.into_iter().map(|offer| offer.action).collect();
        match bot.style {
            Style::Sensible => return by_rule_of_thumb(view, actions, dice).pop(),
            Style::Lookahead => return super::lookahead::choose(view, actions, dice),
            Style::Random => {}
        }
        // First a sort of move, or the many conversions would drain every player before he did anything else.
        let sort = |action: &Action| std::mem::discriminant(&action.play);
        let mut sorts: Vec<_> = actions.iter().map(sort).collect();
        sorts.dedup();
        let is_free = |action: &Action| matches!(action.play, Move::Use { .. });
        if actions.iter().any(|action| !is_free(action)) && !dice.one_in(4) {
            sorts.retain(|&drawn| actions.iter().any(|action| sort(action) == drawn && !is_free(action)));
        }
        let drawn = *sorts.get(dice.below(sorts.len() as Value) as usize)?;
        actions.retain(|action| sort(action) == drawn);
        Some(actions.swap_remove(dice.below(actions.len() as Value) as usize))
    }

    fn audit(game: &Game) -> Audit {
        Audit::new(game)
    }

    fn recount(audit: &mut Audit, game: &Game) -> Result<(), ViolationOf<Move>> {
        audit.check(game)
    }

    fn stuck(game: &Game) -> ViolationOf<Move> {
        let view = game.view();
        let (who, phase) =
            (view.acting().map_or("nobody", |it| game.player_name(it)), &view.rules.phases[view.phase()].id);
        ViolationOf::new(Flaw::Stuck, format!("No move is legal. The game waits for {who}, in the phase `{phase}`."))
    }

    fn kind(play: &Move) -> MoveKind {
        play.kind()
    }

    fn own_action(play: &Move) -> Option<ActionId> {
        if let Move::Use { action, .. } = *play { Some(action) } else { None }
    }

    fn begins_round(event: &Event) -> bool {
        matches!(event, Event::PhaseBegan { .. })
    }
}

/// The actions as the sensible bot likes them, the best last.
pub(super) fn by_rule_of_thumb(view: View, actions: Vec<Action>, dice: &mut Dice) -> Vec<Action> {
    let Some(player) = view.acting() else { return Vec::new() };
    let merit = |action: Action| (8 * worth(view, player, &action.play, dice) + dice.below(8), action);
    let mut ranked: Vec<_> = actions.into_iter().map(merit).collect();
    ranked.sort_by_key(|&(merit, _)| merit);
    ranked.into_iter().map(|(_, action)| action).collect()
}

/// How much the sensible bot likes a move. Passing is worth 0.
fn worth(view: View, player: PlayerId, play: &Move, dice: &mut Dice) -> Value {
    let rules = view.rules;
    match *play {
        Move::Pass => 0,
        Move::Use { .. } => -1,
        Move::Activate { .. } => 50,
        Move::Bid { price: amount } => {
            let held = view.bid_with().map_or(0, |resource| view.holds(player, resource));
            let is_top = view.order().iter().all(|&other| other == player || view.bid(other) < view.bid(player));
            if !is_top && 3 * amount <= held && dice.one_in(3) { 1 } else { -1 }
        }
        Move::ChooseRow { .. } => 1,
        Move::Take { card } => {
            let card_type = &rules.cards[card];
            if view.price(card) == 0 {
                20 + (card_type.room - card_type.fuel).clamp(-9, 9)
            } else {
                2 * dice.below(3) - 1
            }
        }
        Move::Station { hex } => 1 + rules.hexes[hex].power.min(20) + dice.below(4),
        Move::Lay { hex } => lay_worth(view, player, hex),
        Move::Load { card, .. } => 30 + (view.load(card).count() as Value - rules.cards[card].fuel).clamp(-9, 9),
        Move::Run { card } => {
            let (card_type, is_carriage) = (&rules.cards[card], rules.role(card) == Role::Carriage);
            let yields = view.load(card).count() as Value + 2 * Value::from(!card_type.effects.is_empty());
            if yields > 0 && yields >= card_type.fuel { yields.min(9) + 10 * Value::from(is_carriage) } else { -1 }
        }
    }
}

/// It heads for cities, above all those of route cards, keeps its line thin, and buys little power.
fn lay_worth(view: View, player: PlayerId, hex: HexId) -> Value {
    let (rules, cost) = (view.rules, view.token_cost(player, hex));
    let spare = rules.settings.power_from.map_or(0, |resource| view.holds(player, resource) / 3);
    if cost > view.state.turn.power + spare {
        return -1;
    }
    let draw = |hex: HexId| match rules.hexes[hex].site {
        _ if view.has_piece(player, hex) => 0,
        Site::Plain => 0,
        _ => 3 + 3 * Value::from(view.shown_as(Role::Route).any(|card| rules.cards[card].cities.contains(&hex))),
    };
    let touching = rules.neighbours(hex).filter(|&other| view.has_piece(player, other)).count() as Value;
    (12 + 2 * draw(hex) + rules.neighbours(hex).map(draw).max().unwrap_or(0) - touching - cost.min(9)).max(1)
}
