//! Why a move is refused.

use std::fmt;

use serde::Serialize;

use crate::model::keywords;

// @Eighteen

use crate::Rules;
use crate::formula::{Money, Value};
use crate::ids::*;

// @Both

keywords! {
    /// The built-in tests of legality. Each word is the code of a refusal, and its sentence states the rule.
    Rule "rule" {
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

        @Boom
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

        @Eighteen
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
        /// A president who can raise the price of a train is not bankrupt.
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
        /// A president may sell no more than he needs for the train.
        MoreThanNeeded "more_than_needed",
        /// A sale to pay for a train may not change that president.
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
        /// A company may place one station in a turn.
        OneStation "one_station",
        /// The free slot is kept for somebody else.
        Reserved "reserved",
        /// The company is at its train limit.
        TrainLimit "train_limit",
    }
}

impl Rule {
    /// The rule, as a sentence.
    pub fn sentence(self) -> &'static str {
        Self::KEYWORDS.words[self as usize].1.trim()
    }
}

// @Eighteen
impl Rule {
    /// Whether a title can lift it with `despite`. The engine cannot do without the others.
    #[doc(hidden)]
    pub fn can_be_lifted(self) -> bool {
        (Rule::MustSell..=Rule::TrainLimit).contains(&self)
    }

    pub(crate) fn unless(self, holds: bool) -> Verdict {
        if holds { Ok(()) } else { Err(self.into()) }
    }
}

/// A refusal before it is put into words, which costs nothing to make.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Breach {
    Rule(Rule),
    Forbid(ForbidId),
    Short { needed: Money, available: Money },
    Price { min: Money, max: Money, step: Money },
    Limit(Rule, Value),
    Action(ActionId),
    Outcome(ActionId),
}

pub(crate) type Verdict<T = ()> = Result<T, Breach>;

impl From<Rule> for Breach {
    fn from(rule: Rule) -> Breach {
        Breach::Rule(rule)
    }
}

pub(crate) fn afford(needed: Money, available: Money) -> Verdict {
    if needed <= available { Ok(()) } else { Err(Breach::Short { needed, available }) }
}

pub(crate) fn price_within(price: Money, min: Money, max: Money, step: Money) -> Verdict {
    let fits = (min..=max).contains(&price) && (price - min) % step.max(1) == 0;
    if fits { Ok(()) } else { Err(Breach::Price { min, max, step }) }
}

// @Both
/// Why a move or a set-up is refused. The game is as it was before.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Refusal {
    /// The name of the rule: a built-in one, or the id of one of the title's prohibitions.
    pub code: String,
    /// The rule in a sentence or two.
    pub message: String,
}

impl Refusal {
    #[doc(hidden)]
    pub fn new(code: &str, message: impl Into<String>) -> Refusal {
        Refusal { code: code.into(), message: message.into() }
    }
}

impl crate::model::Forbid {
    pub(crate) fn refusal(&self) -> Refusal {
        Refusal::new(&self.id, if self.name.is_empty() { "The title forbids it." } else { &self.name })
    }
}

impl From<Rule> for Refusal {
    fn from(rule: Rule) -> Refusal {
        Refusal::new(rule.word(), rule.sentence())
    }
}

// @Eighteen
impl Breach {
    pub(crate) fn explain(self, rules: &Rules) -> Refusal {
        let money = |amount| rules.money(amount);
        let (rule, detail) = match self {
            Breach::Rule(rule) => return rule.into(),
            Breach::Forbid(forbid) => return rules.forbids[forbid].refusal(),
            Breach::Short { needed, available } => {
                (Rule::CannotAfford, format!("It takes {}, and {} is at hand.", money(needed), money(available)))
            }
            Breach::Price { min, max, step } => {
                let range = match max {
                    _ if min == max => money(min),
                    crate::limits::NUMBER.. => format!("at least {}", money(min)),
                    _ => format!("from {} to {}", money(min), money(max)),
                };
                let steps = if step > 1 { format!(", in steps of {}", money(step)) } else { String::new() };
                (Rule::WrongPrice, format!("It must be {range}{steps}."))
            }
            Breach::Limit(rule, limit) => {
                let unit = if matches!(rule, Rule::HoldingLimit | Rule::PoolLimit) { "%" } else { "" };
                (rule, format!("The limit is {limit}{unit}."))
            }
            Breach::Action(action) => {
                let action = &rules.actions[action];
                (Rule::ActionUnavailable, format!("`{}` needs: {}.", action.id, action.when.text()))
            }
            Breach::Outcome(action) => {
                let action = &rules.actions[action];
                let outcome = action.ensures.as_ref().map_or("", |ensures| ensures.text());
                (Rule::ActionUnavailable, format!("After `{}` this must hold: {outcome}.", action.id))
            }
        };
        Refusal::new(rule.word(), format!("{} {detail}", rule.sentence()))
    }
}

// @Both
impl fmt::Display for Refusal {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} [{}]", self.message, self.code)
    }
}

impl std::error::Error for Refusal {}
