//! The built-in effects of 18xx, each with its wording and its types. One whose argument is `none` does nothing.

use crate::core::PlayerId;
use crate::formula::Percent;
use crate::formula::*;
use crate::ids::*;
use crate::model::*;
use crate::vocabulary::*;

verbs! {
    Do, Verb, Instruction {
        /// The bank pays somebody.
        Pay "pay HOLDER AMOUNT" (to: Holder, amount: Money);
        /// Somebody is paid by somebody else, who must have the money. With `otherwise { … }`, that is done if he has not.
        PayFrom "pay HOLDER AMOUNT from PAYER" (to: Holder, amount: Money, from: Holder);
        /// A player pays the bank, even if that leaves him with less than nothing.
        Charge "charge PLAYER AMOUNT" (player: PlayerId, amount: Money);
        /// The open privates pay their holders. In an auction, the moment `auction_income` follows.
        PayIncomes "pay incomes" ();
        /// Gives a company a par price and a president, who takes his certificate for nothing.
        Start "start COMPANY at PRICE for PLAYER" (company: CompanyId, price: Money, player: PlayerId);
        /// Gives a company a par price and no president. The first player to hold enough takes the certificate.
        StartUnpresided "start COMPANY at PRICE" (company: CompanyId, price: Money);
        /// A company floats, however much of it has been sold.
        Float "float COMPANY" (company: CompanyId);
        /// A player runs a minor, which then opens, or a company whose president's certificate nobody has had yet.
        GiveCompany "give company COMPANY to PLAYER" (company: CompanyId, player: PlayerId);
        /// Hands over all a company's cash, trains and privates. Trains that have run in this round do not run again.
        GiveAssets "give assets of COMPANY to HOLDER" (company: CompanyId, to: Holder);
        /// Moves ordinary shares, or all that a holder has, for no money. The company itself stands for its treasury.
        MoveShares "move NUMBER shares of COMPANY from HOLDER to HOLDER" (count: Value, company: CompanyId, from: Holder, to: Holder);
        /// The same, but a player or the pool is left short of those that he lacks. A share that he gets closes a short.
        GoShort "move NUMBER shares of COMPANY from HOLDER to HOLDER going short" (count: Value, company: CompanyId, from: Holder, to: Holder);
        /// Moves one of a company's odd certificates, for no money.
        MoveCertificate "move PERCENT certificate of COMPANY from HOLDER to HOLDER" (part: Percent, company: CompanyId, from: Holder, to: Holder);
        /// Every share and every short of one company becomes one of another, out of that one's initial offer.
        ExchangeShares "exchange shares of COMPANY for COMPANY" (old: CompanyId, company: CompanyId);
        /// Takes ordinary shares out of the game.
        RemoveShares "remove NUMBER shares of COMPANY from HOLDER" (count: Value, company: CompanyId, from: Holder);
        /// Divides a company anew. Everybody keeps his number of shares, and the new ones go to `ipo` or `pool`.
        Resize "resize COMPANY to SIZE with new shares to HOLDER" (company: CompanyId, size: SizeId, to: Holder);
        /// Moves a share price.
        MovePrice "move price of COMPANY MOVE" (company: CompanyId, by: PriceMove);
        /// Puts a started company in the first par cell with a price, or else in the first cell with it.
        SetPrice "set price of COMPANY to AMOUNT" (company: CompanyId, price: Money);
        /// Puts a company's price marker beneath the others in its cell.
        Restack "put COMPANY beneath the others" (company: CompanyId);
        /// Changes a company's par price.
        SetPar "set par of COMPANY to AMOUNT" (company: CompanyId, par: Money);
        /// Puts one more station at the end of a company's charter.
        AddStation "give COMPANY a station costing AMOUNT" (company: CompanyId, price: Money);
        /// Takes the next station off a company's charter, if it has one.
        TakeStation "take a station from COMPANY" (company: CompanyId);
        /// Places a company's home station, unless that has been done.
        PlaceHome "place home station of COMPANY" (company: CompanyId);
        /// Places the next station of a company's charter, for nothing. Cities are counted from 1.
        PlaceStation "place station of COMPANY on HEX city NUMBER" (company: CompanyId, hex: HexId, city: Value);
        /// Fills a slot with a station that is nobody's, and that lets every train pass.
        PlaceNeutral "place neutral station on HEX city NUMBER" (hex: HexId, city: Value);
        /// The same, but it is also an additional station of a company.
        PlaceNeutralOf "place neutral station of COMPANY on HEX city NUMBER" (company: CompanyId, hex: HexId, city: Value);
        /// Fills a slot with a station that is nobody's, and that is in every train's way.
        BlockSlot "block a slot on HEX city NUMBER" (hex: HexId, city: Value);
        /// A city has one more slot than its tile shows, for the rest of the game.
        AddSlot "add a slot on HEX city NUMBER" (hex: HexId, city: Value);
        /// Moves a station to an empty slot.
        MoveStation "move station of COMPANY from HEX to HEX city NUMBER" (company: CompanyId, from: HexId, to: HexId, city: Value);
        /// Takes a station out of the game.
        RemoveStation "remove station of COMPANY from HEX" (company: CompanyId, hex: HexId);
        /// The same in one city.
        RemoveStationIn "remove station of COMPANY from HEX city NUMBER" (company: CompanyId, hex: HexId, city: Value);
        /// A station becomes another company's. Neither charter changes.
        GiveStation "give station of COMPANY on HEX city NUMBER to COMPANY" (company: CompanyId, hex: HexId, city: Value, to: CompanyId);
        /// Takes a company out of the game, and its stations off the map.
        CloseCompany "close company COMPANY" (company: CompanyId);
        /// All that a company's president holds of it goes to the pool. Nobody can preside over it until it is reset.
        AbandonCompany "abandon company COMPANY" (company: CompanyId);
        /// A company loses all that it has, and is as it was before it was started. Its stations stay on the map.
        ResetCompany "reset company COMPANY" (company: CompanyId);
        /// Takes a company out of the game. Its stations stay on the map.
        RemoveCompany "remove company COMPANY" (company: CompanyId);
        /// Hands a private over, for no money. Its first player gets what comes with it. With the bank it is out of use.
        GivePrivate "give private PRIVATE to HOLDER" (private: PrivateId, to: Holder);
        /// Makes a bid for a player, without its tests.
        Bid "bid AMOUNT on PRIVATE for PLAYER" (price: Money, private: PrivateId, player: PlayerId);
        /// Takes a player's bid off a private.
        WithdrawBid "withdraw bid of PLAYER on PRIVATE" (player: PlayerId, private: PrivateId);
        /// The top bidder on a private, if it has one, pays his bid and takes it.
        Award "award PRIVATE" (private: PrivateId);
        /// A private's asking price falls by the title's `price_drop`.
        LowerPrice "lower price of PRIVATE" (private: PrivateId);
        /// Shuffles the unsold privates and the blanks into a deck, whose top cards are the hand for `keep`.
        DealDraft "deal the draft" ();
        /// A player keeps a private of that deck, for its price or for all the money that he has left.
        Draft "draft PRIVATE for PLAYER" (private: PrivateId, player: PlayerId);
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
        /// The same at another price.
        BuyTrainFor "sell train TRAIN to COMPANY for AMOUNT" (train: TrainId, company: CompanyId, price: Money);
        /// Changes what the trains have earned, until it is shared out.
        SetRevenue "set revenue to AMOUNT" (amount: Money);
        /// The bank's next train leaves the game, with all the effects of a purchase.
        Export "export train" ();
        /// One new train, if the bank has any of the kind, leaves the game with no further effect.
        RemoveTrain "remove train TRAIN" (train: TrainId);
        /// Moves a train between the bank, the pool and companies, for no money. A first from the bank starts its phase.
        MoveTrain "move train TRAIN from HOLDER to HOLDER" (train: TrainId, from: Holder, to: Holder);
        /// Turns one of a company's trains over to another side of its card.
        TurnTrain "turn train TRAIN of COMPANY into TRAIN" (train: TrainId, company: CompanyId, side: TrainId);
        /// One more train comes into the game.
        AddTrain "add train TRAIN to HOLDER" (train: TrainId, to: Holder);
        /// One of a holder's trains leaves the game.
        RemoveTrainFrom "remove train TRAIN from HOLDER" (train: TrainId, from: Holder);
        /// All trains of a kind leave the game.
        Rust "rust trains TRAIN" (train: TrainId);
        /// Starts a phase, unless the game has come that far.
        BeginPhase "begin phase PHASE" (phase: PhaseId);
        /// Gives a player the priority deal.
        GivePriority "give priority to PLAYER" (player: PlayerId);
        /// A company that has no turn in this round gets the next.
        GiveNextTurn "give the next turn to COMPANY" (company: CompanyId);
        /// When this turn ends, play goes on as if it had been another player's.
        GoOnAfter "go on after PLAYER" (player: PlayerId);
        /// This set of operating rounds has one more.
        AddOperatingRound "add an operating round" ();
        /// Moves a player to the last seat. So a list of all the players seats them in its order.
        Seat "seat PLAYER" (player: PlayerId);
        /// The next decision is to use an action or to pass. Unlike `ask`, it holds up no effect. Several can be on offer
        /// at once, and one pass declines them all.
        Offer "offer ACTION" (action: ActionId);
        /// The same, but the action must be used if it can be.
        Require "require ACTION" (action: ActionId);
        /// Does what an action does, without its tests and with the variables that are in force here.
        CarryOut "carry out ACTION" (action: ActionId);
        /// Ends the step that is open.
        EndStep "end step" ();
    }
}
