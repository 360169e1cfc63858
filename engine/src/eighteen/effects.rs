//! Hands each built-in effect to its mechanism.

use crate::eighteen::play::Play;
use crate::eighteen::state::{Laid, Station};
use crate::formula::{GameView, Scope, Value, Var};
use crate::game::Performer;
use crate::model::{Edition, Instruction};
use crate::vocabulary::Holder;

impl Play<'_> {
    pub(super) fn follow(&mut self, instruction: Instruction, scope: &Scope) {
        match instruction {
            Instruction::Pay { to, amount } => self.pay(Holder::Bank, to, amount),
            Instruction::PayFrom { to, amount, from } => self.pay(from, to, amount),
            Instruction::MoveShares { count, company, from, to } => {
                self.move_ordinary_shares(company, from, Some(to), count)
            }
            Instruction::RemoveShares { count, company, from } => self.move_ordinary_shares(company, from, None, count),
            Instruction::GoShort { count, company, from, to } => self.go_short(company, from, to, count),
            Instruction::MoveCertificate { part, company, from, to } => {
                self.move_certificate(company, from, to, part.0);
                self.review_company(company);
            }
            Instruction::ExchangeShares { old, company } => self.exchange_shares(old, company),
            Instruction::StartUnpresided { company, price } => self.start_unpresided(company, price),
            Instruction::Float { company } => self.float_now(company),
            Instruction::GiveCompany { company, player } => self.give_company(company, player),
            Instruction::GiveAssets { company, to } => self.give_assets(company, to),
            Instruction::CloseCompany { company } => self.close_with_stations(company),
            Instruction::AbandonCompany { company } => self.abandon_company(company),
            Instruction::ResetCompany { company } => self.reset_company(company),
            Instruction::SetPrice { company, price } => self.set_price(company, price),
            Instruction::Resize { company, size, to } => self.resize(company, size, to),
            Instruction::MovePrice { company, by } => self.move_price(company, Some(by), false),
            Instruction::SetPar { company, par } => self.set_par(company, par),
            Instruction::AddStation { company, price } => self.add_station(company, price),
            Instruction::PlaceHome { company } => self.place_home_now(company),
            Instruction::RemoveCompany { company } => self.close_company(company),
            Instruction::GivePrivate { private, to } => self.give_private(private, to.purse()),
            Instruction::Charge { player, amount } => self.charge(player, amount),
            Instruction::PayIncomes {} => self.pay_incomes_now(),
            Instruction::Start { company, price, player } => self.start_at(player, company, price),
            Instruction::PlaceStation { company, hex, city } => self.place_from_charter(company, hex, city),
            Instruction::PlaceNeutral { hex, city } => self.fill_slot(Station::unowned(hex, true), city),
            Instruction::PlaceNeutralOf { company, hex, city } => {
                self.fill_slot(Station { company: Some(company), ..Station::unowned(hex, true) }, city);
            }
            Instruction::BlockSlot { hex, city } => self.fill_slot(Station::unowned(hex, false), city),
            Instruction::AddSlot { hex, city } => self.add_slot(hex, city),
            Instruction::Restack { company } => self.restack(company),
            Instruction::TurnTrain { train, company, side } => self.turn_train(train, company, side),
            Instruction::MoveStation { company, from, to, city } => self.move_station(company, from, to, city),
            Instruction::RemoveStation { company, hex } => self.remove_station(company, hex, None),
            Instruction::RemoveStationIn { company, hex, city } => self.remove_station(company, hex, Some(city)),
            Instruction::GiveStation { company, hex, city, to } => self.give_station(company, hex, city, to),
            Instruction::TakeStation { company } => self.take_station(company),
            Instruction::Bid { price, private, player } => self.bid_untested(player, private, price),
            Instruction::WithdrawBid { player, private } => self.withdraw_bid(player, private),
            Instruction::Award { private } => self.award(private),
            Instruction::LowerPrice { private } => self.lower_price(private),
            Instruction::DealDraft {} => self.deal(),
            Instruction::Draft { private, player } => self.force_draft(player, private),
            Instruction::MoveTrain { train, from, to } => self.hand_over_train(train, from, Some(to)),
            Instruction::RemoveTrainFrom { train, from } => self.hand_over_train(train, from, None),
            Instruction::AddTrain { train, to } => self.add_train(train, to),
            Instruction::Rust { train } => self.rust(train),
            Instruction::BeginPhase { phase } => self.begin_phase_now(phase),
            Instruction::GivePriority { player } => self.give_priority(player),
            Instruction::GiveNextTurn { company } => self.give_next_turn(company),
            Instruction::GoOnAfter { player } => self.state.turn.protector = Some(player),
            Instruction::AddOperatingRound {} => self.state.rounds_left += 1,
            Instruction::SetRevenue { amount } => self.set_revenue(amount),
            Instruction::BuyTrainFor { train, company, price } => self.sell_train(train, company, price),
            Instruction::Close { private } => self.close_private(private),
            Instruction::Place { marker, hex } => self.place_marker(marker, hex, scope.get(Var::Company)),
            Instruction::RemoveMarkers { marker } => self.remove_markers(marker),
            Instruction::PlaceTile { tile, hex, rotation } => {
                self.change_map(hex, Some(Laid { tile, rotation: rotation.rem_euclid(6) as u8 }));
            }
            Instruction::RemoveTile { hex } => self.change_map(hex, None),
            Instruction::BuyTrain { train, company } => self.sell_train(train, company, self.view().train_cost(train)),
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

    fn draw(&mut self) -> u32 {
        if self.rules.settings.draws_as_site { self.state.dice.roll_as_site() } else { self.state.dice.roll() as u32 }
    }
}
