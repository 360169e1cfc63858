//! Legal actions in words. Each says what it would take and give, which is found by trying it.

use crate::boom::{Action, Event, Game, Move, Stage, State};
use crate::core::Refusal;
use crate::formula::Value;
use crate::frontend::Choice;
use crate::game::Mechanics;
use crate::ids::*;

/// All that is given up, whatever its kind.
pub(super) fn spent(changes: &[(ResourceId, Value)]) -> Value {
    changes.iter().map(|&(_, change)| (-change).max(0)).sum()
}

/// How often a move that calls on chance is tried, to tell what is certain.
const TRIALS: u64 = 12;

impl Game {
    /// How much of each resource a move is certain to cost or bring its player at once. What luck will bring is a secret.
    pub(super) fn changes(&self, action: &Action) -> Result<Vec<(ResourceId, Value)>, Refusal> {
        let mut after = self.state().clone();
        let mut changes = self.changes_in(&mut after, action)?;
        if self.rules().may_reveal(self.state(), &after) {
            for seed in 0..TRIALS {
                let others = self.changes_in(&mut self.rules().redeal(self.state(), None, seed), action);
                changes.retain(|change| others.as_ref().is_ok_and(|others| others.contains(change)));
            }
        }
        Ok(changes)
    }

    fn changes_in(&self, state: &mut State, action: &Action) -> Result<Vec<(ResourceId, Value)>, Refusal> {
        let (mut events, mover) = (Vec::new(), self.decider(action.by));
        self.rules().apply(state, action, &mut events)?;
        let moves_on = |event: &Event| {
            matches!(
                event,
                Event::TurnBegan { .. } | Event::PhaseBegan { .. } | Event::Placed { .. } | Event::Scored { .. }
            )
        };
        let mut changes: Vec<(ResourceId, Value)> = Vec::new();
        for event in events.into_iter().take_while(|event| !moves_on(event)) {
            let (resource, change) = match event {
                Event::Gained { player, resource, amount } if player == mover => (resource, amount),
                Event::Spent { player, resource, amount } if player == mover => (resource, -amount),
                _ => continue,
            };
            match changes.iter_mut().find(|it| it.0 == resource && it.1.signum() == change.signum()) {
                Some((_, total)) => *total += change,
                None => changes.push((resource, change)),
            }
        }
        Ok(changes)
    }

    pub(super) fn choice(&self, action: Action) -> Choice<Move> {
        let (view, player) = (self.view(), self.decider(action.by));
        let mut changes = self.changes(&action).unwrap_or_default();
        // Moves that come to the same then read the same.
        changes.sort_by_key(|&(resource, change)| (change > 0, resource));
        let change = |&(resource, change): &(_, Value)| {
            format!("{}{} {}", if change < 0 { '−' } else { '+' }, change.abs(), self.resource_name(resource))
        };
        let outcome = changes.iter().map(change).collect::<Vec<_>>().join(", ");
        let tag = if outcome.is_empty() { String::new() } else { format!(" · {outcome}") };
        let under = |group: &str, what: String| (group.to_owned(), format!("{group} {what}{tag}"), what + &tag);
        let alone = |label: String| (String::new(), label.clone() + &tag, label + &tag);
        let (group, label, brief) = match action.play {
            Move::Pass if view.stage() == Stage::Bidding => alone(format!("Stay at {}", view.bid(player))),
            Move::Pass => alone("Done".into()),
            Move::Bid { price } => under("Bid", price.to_string()),
            Move::ChooseRow { deck, row } => under("Choose", format!("row {} of {}", row + 1, self.deck_name(deck))),
            Move::Take { card } => under("Take", self.card_name(card)),
            Move::Station { hex } => under("Place a station", format!("on {}", self.hex_name(hex))),
            Move::Lay { hex } => {
                under("Lay a token", format!("on {} for {} power", self.hex_name(hex), view.token_cost(player, hex)))
            }
            Move::Load { card, ref tiles } => {
                let tiles: Vec<_> = tiles.iter().map(|&tile| self.resource_name(tile)).collect();
                under(&format!("Load {} with", self.card_name(card)), tiles.join(", "))
            }
            Move::Run { card } => under("Run", self.card_name(card)),
            Move::Activate { card } => under("Activate", self.card_name(card)),
            Move::Use { action, ref choices } if choices.is_empty() => alone(self.action_name(action)),
            Move::Use { action, ref choices } => {
                let (name, chosen) = (self.action_name(action), self.things_named(choices));
                (name.clone(), format!("{name}: {chosen}{tag}"), if outcome.is_empty() { chosen } else { outcome })
            }
        };
        let hex = if let Move::Station { hex } | Move::Lay { hex } = action.play { Some(hex) } else { None };
        Choice { group, brief, hex, cost: spent(&changes), ..Choice::plain(action, player, label) }
    }
}
