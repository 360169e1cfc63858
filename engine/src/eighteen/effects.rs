//! How the title's triggers and effects reach a game.

use crate::eighteen::Event;
use crate::eighteen::play::Play;
use crate::eighteen::state::Laid;
use crate::formula::{GameView, List, Scope, Value, Var};
use crate::game::Performer;
use crate::ids::*;
use crate::model::{Edition, Effect, Instruction, Moment};
use crate::vocabulary::Holder;

impl Play<'_> {
    pub(crate) fn fire(&mut self, moment: Moment, scope: &Scope) {
        if self.fires_triggers {
            Performer::fire(self, moment, scope);
        }
    }

    pub(crate) fn do_effects(&mut self, effects: &[Effect], scope: &Scope) {
        Performer::do_effects(self, effects, scope);
    }

    /// Hands a built-in effect to its mechanism.
    fn follow(&mut self, instruction: Instruction, scope: &Scope) {
        match instruction {
            Instruction::Pay { to, amount } => self.pay(Holder::Bank, to, amount),
            Instruction::PayFrom { to, amount, from } => self.pay(from, to, amount),
            Instruction::MoveShares { count, company, from, to } => {
                self.move_ordinary_shares(company, from, Some(to), count)
            }
            Instruction::RemoveShares { count, company, from } => self.move_ordinary_shares(company, from, None, count),
            Instruction::Resize { company, size, to } => self.resize(company, size, to),
            Instruction::MovePrice { company, by } => self.move_price(company, Some(by), false),
            Instruction::SetPar { company, par } => self.set_par(company, par),
            Instruction::AddStation { company, price } => self.add_station(company, price),
            Instruction::PlaceHome { company } => self.place_home_now(company),
            Instruction::RemoveCompany { company } => self.close_company(company),
            Instruction::GivePrivate { private, to } => {
                if to.actor().is_some() {
                    self.give_private(private, to);
                }
            }
            Instruction::Close { private } => self.close_private(private),
            Instruction::Place { marker, hex } => self.place_marker(marker, hex, scope.get(Var::Company)),
            Instruction::RemoveMarkers { marker } => self.remove_markers(marker),
            Instruction::PlaceTile { tile, hex, rotation } => {
                self.change_map(hex, Some(Laid { tile, rotation: rotation.rem_euclid(6) as u8 }));
            }
            Instruction::RemoveTile { hex } => self.change_map(hex, None),
            Instruction::BuyTrain { train, company } => self.sell_train_at_cost(train, company),
            Instruction::Export {} => self.export_train(),
            Instruction::RemoveTrain { train } => self.remove_new_train(train),
            Instruction::Seat { player } => self.reseat([player].into_iter().collect()),
            Instruction::Offer { action } => self.put_before_user(action, true),
            Instruction::Require { action } => self.put_before_user(action, false),
            Instruction::CarryOut { action } => self.carry_out_untested(action, scope),
            Instruction::EndStep {} => self.state.turn.step_over = true,
        }
    }
}

impl<'a> Performer<'a> for Play<'a> {
    fn edition(&self) -> &'a Edition {
        self.rules
    }

    fn game_view(&self) -> GameView<'_> {
        self.view().into()
    }

    fn variables(&mut self) -> &mut [Value] {
        &mut self.state.variables
    }

    fn depth(&mut self) -> &mut u8 {
        &mut self.effect_depth
    }

    fn may_go_on(&mut self) -> bool {
        self.keep_working()
    }

    fn triggered(&mut self, trigger: TriggerId) {
        self.log(Event::Triggered { trigger });
    }

    fn built_in(&mut self, effect: &Effect, scope: &Scope) {
        if let Effect::Do { verb, arguments } = effect {
            let arguments: List = arguments.iter().map(|argument| argument.raw(self.view(), scope)).collect();
            if let Some(instruction) = verb.with(&arguments) {
                self.follow(instruction, scope);
            }
        }
    }

    fn draw(&mut self) -> u32 {
        if self.rules.settings.draws_as_site { self.state.dice.roll_as_site() } else { self.state.dice.roll() as u32 }
    }
}
