//! The built-in effects of 18xx, each with its wording and its types. One whose argument is `none` does nothing.

use crate::core::PlayerId;
use crate::formula::*;
use crate::ids::*;
use crate::model::*;
use crate::vocabulary::*;

verbs! {
    Do, Verb, Instruction {
        /// The bank pays somebody.
        Pay "pay HOLDER AMOUNT" (to: Holder, amount: Money);
        /// Somebody is paid by somebody else, who must have the money.
        PayFrom "pay HOLDER AMOUNT from PAYER" (to: Holder, amount: Money, from: Holder);
        /// Moves ordinary shares, for no money. The company itself stands for its treasury.
        MoveShares "move NUMBER shares of COMPANY from HOLDER to HOLDER" (count: Value, company: CompanyId, from: Holder, to: Holder);
        /// Takes ordinary shares out of the game.
        RemoveShares "remove NUMBER shares of COMPANY from HOLDER" (count: Value, company: CompanyId, from: Holder);
        /// Divides a company anew. Everybody keeps his number of shares, and the new ones go to `ipo` or `pool`.
        Resize "resize COMPANY to SIZE with new shares to HOLDER" (company: CompanyId, size: SizeId, to: Holder);
        /// Moves a share price.
        MovePrice "move price of COMPANY MOVE" (company: CompanyId, by: PriceMove);
        /// Changes a company's par price.
        SetPar "set par of COMPANY to AMOUNT" (company: CompanyId, par: Money);
        /// Puts one more station at the end of a company's charter.
        AddStation "give COMPANY a station costing AMOUNT" (company: CompanyId, price: Money);
        /// Places a company's home station, unless that has been done.
        PlaceHome "place home station of COMPANY" (company: CompanyId);
        /// Takes a company out of the game. Its stations stay on the map.
        RemoveCompany "remove company COMPANY" (company: CompanyId);
        /// Hands a private over, for no money. Its first player gets what comes with it.
        GivePrivate "give private PRIVATE to HOLDER" (private: PrivateId, to: Holder);
        /// Closes a private. Its holder is remembered.
        Close "close PRIVATE" (private: PrivateId);
        /// Puts a marker on a hex, for the company in question.
        Place "place MARKER on HEX" (marker: MarkerId, hex: HexId);
        /// Takes all markers of a kind off the map.
        RemoveMarkers "remove markers MARKER" (marker: MarkerId);
        /// Puts a tile from the supply on a hex, whatever lies there. Any station must still find a slot.
        PlaceTile "place tile TILE on HEX rotation NUMBER" (tile: TileId, hex: HexId, rotation: Value);
        /// Takes the tile off a hex, if it has one. Any station must still find a slot.
        RemoveTile "remove tile from HEX" (hex: HexId);
        /// A company buys a train at its cost: from the bank, unless only the pool has one or shows that side.
        BuyTrain "sell train TRAIN to COMPANY" (train: TrainId, company: CompanyId);
        /// The bank's next train leaves the game, with all the effects of a purchase.
        Export "export train" ();
        /// One new train, if the bank has any of the kind, leaves the game with no further effect.
        RemoveTrain "remove train TRAIN" (train: TrainId);
        /// Moves a player to the last seat. So a list of all the players seats them in its order.
        Seat "seat PLAYER" (player: PlayerId);
        /// Play stops until an action is used or passed. Several can be on offer at once, and one pass declines them all.
        Offer "offer ACTION" (action: ActionId);
        /// Play stops until an action is used.
        Require "require ACTION" (action: ActionId);
        /// Does what an action does, without its tests and with the variables that are in force here.
        CarryOut "carry out ACTION" (action: ActionId);
        /// Ends the step that is open.
        EndStep "end step" ();
    }
}
