//! The built-in effects, each declared once with its wording, its types and its documentation.
//!
//! An effect whose argument is `none` does nothing.

use super::{Money, PriceMove, Scope, Value, Var, verbs};
use crate::ids::*;
use crate::model::HomeTiming;
use crate::play::Play;
use crate::state::{Deed, Laid};
use crate::{Event, Holder, MoveKind, PlayerId, Rule};

verbs! { Do "Verb" |play, scope|
    /// The bank pays somebody.
    Pay "pay HOLDER AMOUNT" (to: Holder, amount: Money) { play.pay(Holder::Bank, to, amount) }
    /// Somebody is paid by somebody else, who must have the money.
    PayFrom "pay HOLDER AMOUNT from PAYER" (to: Holder, amount: Money, from: Holder) { play.pay(from, to, amount) }
    /// Moves ordinary shares, for no money. The company itself stands for its treasury.
    MoveShares "move NUMBER shares of COMPANY from HOLDER to HOLDER" (count: Value, company: CompanyId, from: Holder, to: Holder) {
        move_ordinary_shares(play, count, company, from, Some(to));
    }
    /// Takes ordinary shares out of the game.
    RemoveShares "remove NUMBER shares of COMPANY from HOLDER" (count: Value, company: CompanyId, from: Holder) {
        move_ordinary_shares(play, count, company, from, None);
    }
    /// Divides a company anew. Everybody keeps his number of shares, and the new ones go to `ipo` or `pool`.
    Resize "resize COMPANY to SIZE with new shares to HOLDER" (company: CompanyId, size: SizeId, to: Holder) {
        play.resize(company, size, to);
    }
    /// Moves a share price.
    MovePrice "move price of COMPANY MOVE" (company: CompanyId, by: PriceMove) { play.move_price(company, Some(by), false) }
    /// Changes a company's par price.
    SetPar "set par of COMPANY to AMOUNT" (company: CompanyId, par: Money) {
        let price = par.clamp(0, crate::limits::NUMBER);
        play.state.companies[company].par = price;
        play.log(Event::ParSet { company, price });
    }
    /// Puts one more station at the end of a company's charter.
    AddStation "give COMPANY a station costing AMOUNT" (company: CompanyId, price: Money) { play.add_station(company, price) }
    /// Places a company's home station, unless that has been done.
    PlaceHome "place home station of COMPANY" (company: CompanyId) {
        play.place_home_at(HomeTiming::FirstRound.min(play.rules.settings.home_station), company);
    }
    /// Takes a company out of the game. Its stations stay on the map.
    RemoveCompany "remove company COMPANY" (company: CompanyId) { play.close_company(company) }
    /// Hands a private over, for no money. Its first player gets what comes with it.
    GivePrivate "give private PRIVATE to HOLDER" (private: PrivateId, to: Holder) { play.give_private(private, to.actor()?.into()) }
    /// Closes a private. Its holder is remembered.
    Close "close PRIVATE" (private: PrivateId) { play.close_private(private) }
    /// Puts a marker on a hex, for the company in question.
    Place "place MARKER on HEX" (marker: MarkerId, hex: HexId) { play.place_marker(marker, hex, scope.get(Var::Company)) }
    /// Takes all markers of a kind off the map.
    RemoveMarkers "remove markers MARKER" (marker: MarkerId) { play.remove_markers(marker) }
    /// Puts a tile from the supply on a hex, whatever lies there. Any station must still find a slot.
    PlaceTile "place tile TILE on HEX rotation NUMBER" (tile: TileId, hex: HexId, rotation: Value) {
        play.change_map(hex, Some(Laid { tile, rotation: rotation.rem_euclid(6) as u8 }));
    }
    /// Takes the tile off a hex, if it has one. Any station must still find a slot.
    RemoveTile "remove tile from HEX" (hex: HexId) { play.change_map(hex, None) }
    /// A company buys a train at its cost: from the bank, unless only the pool has one or shows that side.
    BuyTrain "sell train TRAIN to COMPANY" (train: TrainId, company: CompanyId) {
        let price = play.view().train_cost(train);
        if price > play.view().company(company).cash {
            play.fault(Rule::ImpossibleEffect);
        }
        play.buy_train(company, train, play.view().source_of(train), price, None);
    }
    /// The bank's next train leaves the game, with all the effects of a purchase.
    Export "export train" () {
        let train = play.view().next_train()?;
        play.log(Event::TrainExported { train });
        play.move_train(train, Holder::Bank, None);
        play.first_of_kind(train);
    }
    /// One new train, if the bank has any of the kind, leaves the game with no further effect.
    RemoveTrain "remove train TRAIN" (train: TrainId) {
        if play.view().trains_left(train) != Some(0) {
            play.move_train(train, Holder::Bank, None);
        }
    }
    /// Moves a player to the last seat. So a list of all the players seats them in its order.
    Seat "seat PLAYER" (player: PlayerId) { play.reseat([player].into_iter().collect()) }
    /// Play stops until an action is used or passed. Several can be on offer at once, and one pass declines them all.
    Offer "offer ACTION" (action: ActionId) { follow_up(play, action, true) }
    /// Play stops until an action is used.
    Require "require ACTION" (action: ActionId) { follow_up(play, action, false) }
    /// Does what an action does, without its tests and with the variables that are in force here.
    CarryOut "carry out ACTION" (action: ActionId) {
        play.begin_action(play.state.turn.actor, action);
        let deed = Deed { kind: MoveKind::Use, using: Some(action), company: scope.get(Var::Company), ..Deed::default() };
        play.state.turn.deeds.push(deed);
        play.do_effects(&play.rules.actions[action].effects, scope);
    }
    /// Ends the step that is open.
    EndStep "end step" () { play.state.turn.step_over = true }
}

fn move_ordinary_shares(play: &mut Play, count: Value, company: CompanyId, from: Holder, to: Option<Holder>) {
    match u8::try_from(count) {
        Ok(count) if count <= play.view().ordinary_shares(from, company) => play.move_shares(company, from, to, count),
        _ => play.fault(Rule::ImpossibleEffect),
    }
}

/// An action is not put to anybody if it has no user, or if it is required and cannot be used in any way.
fn follow_up(play: &mut Play, action: ActionId, may_pass: bool) {
    let before = play.state.follow_up;
    let due = &mut play.state.follow_up;
    due.may_pass = may_pass && (due.may_pass || due.actions.is_empty());
    if !due.actions.contains(&action) && due.actions.try_push(action).is_some() {
        play.fault(Rule::ImpossibleEffect);
    } else if play.view().acting().is_none() || !may_pass && !play.view().can_use(action) {
        play.state.follow_up = before;
    }
}
