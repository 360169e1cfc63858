//! Carrying out the built-in effects.

use super::play::Play;
use super::{Event, limits};
use crate::core::PlayerId;
use crate::formula::{Scope, Var};
use crate::ids::*;
use crate::model::BoomInstruction;
use crate::vocabulary::Rule;

impl Play<'_> {
    pub(super) fn follow(&mut self, instruction: BoomInstruction, scope: &Scope) {
        let player = scope.get::<PlayerId>(Var::Player).filter(|player| player.index() < self.state.players.len());
        let Some(player) = player else { return self.fault(Rule::NoPlayer) };
        match instruction {
            BoomInstruction::Gain { amount, resource } => self.gain(player, resource, amount),
            BoomInstruction::Spend { amount, resource } => self.spend(player, resource, amount),
            BoomInstruction::RaiseIncome { resource } => self.raise_income(player, resource),
            BoomInstruction::TakeTile { resource } => self.take_tile(player, resource),
            BoomInstruction::Require { action } => self.state.due.push((player, action)),
        }
    }

    fn raise_income(&mut self, player: PlayerId, resource: ResourceId) {
        if usize::from(self.view().level(player, resource)) < self.rules.resources[resource].income.len() {
            self.stock(player, resource).raised += 1;
            self.log(Event::IncomeRaised { player, resource, level: self.view().level(player, resource) });
        }
    }

    fn take_tile(&mut self, player: PlayerId, resource: ResourceId) {
        if self.stock(player, resource).tiles as usize >= limits::TRACK {
            self.fault(Rule::BadArithmetic);
        }
        self.stock(player, resource).tiles += 1;
        self.log(Event::TileTaken { player, resource });
    }
}
