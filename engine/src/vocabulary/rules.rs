//! The built-in rules, by the names that refusals give.

use super::keywords;
use crate::core::Refusal;

keywords! {
    /// The built-in tests of legality. Each word is the code of a refusal, and its sentence states the rule.
    Rule "rule" {
        #[cfg(true)] {
            /// The game is over.
            GameOver "game_over",
            /// It is somebody else's turn.
            NotYourTurn "not_your_turn",
            /// That move does not belong to this step.
            WrongStep "wrong_step",
            /// Another decision must be made first.
            DecideFirst "decide_first",
            /// This step cannot be passed.
            CannotPass "cannot_pass",
            /// That is not in this game.
            NotInPlay "not_in_play",
            /// That action cannot be used now, or not in that way.
            ActionUnavailable "action_unavailable",
            /// That action has been used already.
            ActionUsed "action_used",
            /// The title's rules go round in a circle here: a formula needs itself, or triggers keep firing each other.
            /// Between two decisions they may take 200,000 steps, with effects 48 deep and formulas 24.
            EndlessRules "endless_rules",
            /// A formula of the title divides by a number that is not above 0, or gives a number that is too large.
            /// A payment can be at most 1,000,000,000.
            BadArithmetic "bad_arithmetic",
            /// An effect of the title moves something that is not there, or less than nothing.
            ImpossibleEffect "impossible_effect",
        }
        #[cfg(feature = "boom")] {
            /// The player does not have enough.
            NotEnough "not_enough",
            /// A bid must be higher than the player's own.
            BidTooLow "bid_too_low",
            /// The bidding track has no such space.
            NoSuchSpace "no_such_space",
            /// A space of the bidding track holds one disc.
            SpaceTaken "space_taken",
            /// A player must hold all that he bids, until he has paid.
            BidNotHeld "bid_not_held",
            /// That is not on show to be taken now.
            NotOnShow "not_on_show",
            /// A player chooses one row that nobody else has, and takes only from that.
            WrongRow "wrong_row",
            /// The player has taken as many of those cards as he may.
            CardLimit "card_limit",
            /// The player has no such card of the kind that is needed.
            NotYourCard "not_your_card",
            /// That card has been used.
            CardUsed "card_used",
            /// A station goes on a marked city.
            NotMarked "not_marked",
            /// A turn places one station.
            StationPlaced "station_placed",
            /// The station comes before the tokens.
            StationFirst "station_first",
            /// A player may have only one piece on a hex.
            OwnPiece "own_piece",
            /// The player has no such piece left.
            NoPieceLeft "no_piece_left",
            /// A token must be joined to this turn's station by the player's own pieces.
            NotConnected "not_connected",
            /// The player does not have those resource tiles.
            NotYourTiles "not_your_tiles",
            /// The card has no room for that many tiles.
            NoRoom "no_room",
            /// A carriage runs only behind a locomotive.
            LocomotiveFirst "locomotive_first",
            /// An effect of the title is for a player, in a place where there is none.
            NoPlayer "no_player",
        }
        #[cfg(feature = "eighteen")] {
            /// There is not enough money.
            CannotAfford "cannot_afford",
            /// That price is not allowed.
            WrongPrice "wrong_price",

            /// That private is not on offer.
            NotOnOffer "not_on_offer",
            /// That card is not in the hand.
            NotInHand "not_in_hand",
            /// That private cannot be bought from its holder.
            NotForSale "not_for_sale",
            /// The company has been started already.
            AlreadyStarted "already_started",
            /// The company has not been started.
            NotStarted "not_started",
            /// A company starts on a par cell.
            NotAParCell "not_a_par_cell",
            /// There is no such share there to buy.
            NoShare "no_share",
            /// A player can sell only shares that he holds.
            NotYourShares "not_your_shares",
            /// The president's certificate can be sold only if another player can take it over.
            NoSuccessor "no_successor",
            /// A tile that has run out cannot be laid.
            NoTileLeft "no_tile_left",
            /// A tile has a rotation from 0 to 5.
            BadRotation "bad_rotation",
            /// A new tile must keep all the old track and stops.
            KeepsTrack "keeps_track",
            /// Track may not point off the map.
            OffMap "off_map",
            /// The company has no station left.
            NoStationLeft "no_station_left",
            /// That is not a stop with a free slot.
            NoFreeSlot "no_free_slot",
            /// A company may have only one station in a hex.
            StationInHex "station_in_hex",
            /// The company has no train or no route to run.
            NothingToRun "nothing_to_run",
            /// The company does not have that train, or it has run already.
            NotYourTrain "not_your_train",
            /// A route is unbroken track from one stop to another.
            BrokenRoute "broken_route",
            /// No track may be used twice, by one train or by two.
            TrackTwice "track_twice",
            /// A route may visit a stop or a place only once.
            StopTwice "stop_twice",
            /// A route cannot pass through a full city or an off-board area.
            Blocked "blocked",
            /// The route has more stops than the train can reach.
            TooLong "too_long",
            /// A route must include a station of the company.
            NoStation "no_station",
            /// A train can change between standard and narrow gauge only at a stop.
            BreakOfGauge "break_of_gauge",
            /// A route must begin and end at stops at which its train calls.
            PassedEnd "passed_end",
            /// Two local trains cannot stop in the same city.
            SharedCity "shared_city",
            /// An attached train has one stop: a city or off-board area that another train of the run visits.
            NotAttached "not_attached",
            /// Choosing the stops that these trains count takes too many steps. Shorter routes, or fewer, take less.
            TooManyCountings "too_many_countings",
            /// That train is not for sale there.
            TrainNotOnSale "train_not_on_sale",
            /// That train cannot be traded in for this one.
            NoTradeIn "no_trade_in",
            /// The company must buy a train.
            MustBuyTrain "must_buy_train",
            /// A president's money and shares serve only for a train that his company must buy and that he may help with.
            NoHelp "no_help",
            /// A player who can raise his debt, or the price of the train, is not bankrupt.
            NotBankrupt "not_bankrupt",

            /// A player who is over a limit, and can sell, must do so first.
            MustSell "must_sell",
            /// A turn allows one purchase.
            OnePurchase "one_purchase",
            /// A player cannot buy a company that he has sold in this round.
            SoldThisRound "sold_this_round",
            /// The player is at the certificate limit.
            CertificateLimit "certificate_limit",
            /// That would take the player over the holding limit.
            HoldingLimit "holding_limit",
            /// Those shares cannot be sold yet.
            TooEarlyToSell "too_early_to_sell",
            /// It is too late in the turn to sell.
            TooLateToSell "too_late_to_sell",
            /// Each company may be sold only once in a turn.
            OneSale "one_sale",
            /// That would take the pool over its limit.
            PoolLimit "pool_limit",
            /// A player may sell no more than he needs for the train or for his debt.
            MoreThanNeeded "more_than_needed",
            /// A sale to pay for a train or a debt may not change that president.
            KeepsPresident "keeps_president",
            /// Privates cannot be bought at this stage of the game.
            PrivatesNotOnSale "privates_not_on_sale",
            /// The company has laid all the tiles that it may this turn.
            NoLayLeft "no_lay_left",
            /// Tiles of that colour are not available yet.
            PhaseColor "phase_color",
            /// A tile must be of the colour that comes next on its hex.
            ColorOrder "color_order",
            /// A tile must have the label of its hex.
            WrongLabel "wrong_label",
            /// A tile must have the towns and cities of its hex.
            WrongStops "wrong_stops",
            /// A private blocks that hex.
            HexBlocked "hex_blocked",
            /// Track may not cross an impassable border.
            Impassable "impassable",
            /// Track may not point at a trackless side of a hex that never changes.
            BlankSide "blank_side",
            /// Track may not cross that barrier while it is shut.
            BarrierShut "barrier_shut",
            /// The company cannot reach that place from its stations.
            Reach "reach",
            /// A tile must add something that the company can reach.
            NewTrack "new_track",
            /// A tile must have track to each side at which a stub is printed. It is refused as `keeps_track`.
            KeepsStub "keeps_stub",
            /// A city must be given the tile with the most exits that fits.
            MostExits "most_exits",
            /// A company may place one station in a turn.
            OneStation "one_station",
            /// The free slot is kept for somebody else.
            Reserved "reserved",
            /// The company is at its train limit.
            TrainLimit "train_limit",
        }
    }
}

impl Rule {
    /// The rule, as a sentence.
    pub fn sentence(self) -> &'static str {
        Self::KEYWORDS.words[self as usize].1.trim()
    }
}

impl From<Rule> for Refusal {
    fn from(rule: Rule) -> Refusal {
        Refusal::new(rule.word(), rule.sentence())
    }
}
