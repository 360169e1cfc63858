//! What a title says in its own way: actions, triggers, prohibitions, names for formulas, and memory.

use serde::Serialize;

use super::*;
use crate::core::Refusal;
use crate::formula::*;
#[cfg(feature = "eighteen")]
use crate::ids::*;
use crate::vocabulary::*;

/// The variables of an action's formulas.
const ACTION_VARS: &[Var] = &[
    Var::Player,
    #[cfg(feature = "eighteen")]
    Var::Company,
    #[cfg(feature = "eighteen")]
    Var::Private,
];

record! { rows
    /// A move of the title's own. In 18xx, with `lay_on` it lays a tile, and with `station_on` it places a station.
    OwnAction, ActionField {
        #[cfg(feature = "boom")] {
            /// Whether a player can use it whenever he is to move. Otherwise only when an effect requires it.
            free: bool = "no",
        }
        #[cfg(feature = "eighteen")] {
            /// The private whose power it is.
            private: Option<PrivateId> = "none",
            /// The steps in which it can be used. With `none`, only when an effect asks for it or offers it.
            during: Formula<Vec<StepId>> [Company Player Private],
        }
        #[cfg(true)] {
            /// The choices that go with it. Each name can be used in the formulas that follow.
            choose: Vec<Choice> [..ACTION_VARS] = "none",
        }
        #[cfg(feature = "eighteen")] {
            /// Who uses it, even out of turn. Without this, whoever is to move.
            who: Option<Formula<Option<Holder>>> [Company Player Private] = "none",
            /// Whether this power works, in place of the title's `powers_work`.
            works: Option<Formula<bool>> [Company Player Private] = "none",
            /// Whether it can be used only once in the game.
            once: bool = "no",
            /// The hexes on which it lays a tile.
            lay_on: Option<Formula<Vec<HexId>>> [Company Player Private] = "none",
            /// The tiles that it can lay. Without this, any.
            tiles: Option<Formula<Vec<TileId>>> [Company Player Private] = "none",
            /// The hexes on which it places a station.
            station_on: Option<Formula<Vec<HexId>>> [Company Player Private] = "none",
            /// Whether that station is one from the company's charter. Otherwise it is an additional one.
            from_charter: bool = "yes",
        }
        #[cfg(true)] {
            /// What else must hold.
            when: Formula<bool> [..ACTION_VARS] = "yes",
        }
        #[cfg(feature = "eighteen")] {
            /// Whether it comes on top of the turn's own lays, station or dealing.
            extra: Formula<bool> [Company Player Private] = "no",
            /// What the company pays the bank, where `cost` is what the tile or station would usually cost.
            cost: Formula<Money> [Company Player Private Cost] = "cost",
            /// The kind of move that the rest of the turn takes it for, such as its one purchase or its station.
            counts_as: Option<MoveKind> = "none",
            /// Whether only its user sees what he chooses.
            secret: bool = "no",
            /// Rules that do not apply to it.
            despite: Vec<Rule> = "none",
        }
        #[cfg(true)] {
            /// What it does.
            effects: Vec<Effect> [..ACTION_VARS] = "none",
        }
        #[cfg(feature = "eighteen")] {
            /// Whether another player must agree if that takes cash, shares, a private, a station or a train from him, or from a
            /// company that he presides over.
            needs_consent: bool = "yes",
            /// What must hold once that has been done. Otherwise the action is refused.
            ensures: Option<Formula<bool>> [Company Player Private] = "none",
            /// For `site`: its `type` in an 18xx.games record, and then its `choice` or `token_type` if it has one. `*`
            /// there stands for a company.
            recorded_as: String = "none",
        }
    }
}

record! { rows
    /// Something that happens by itself. Triggers for one moment run in written order.
    Trigger, TriggerField {
        /// The moment at which it runs.
        on: Moment,
        /// What else must hold.
        when: Formula<bool> = "yes",
        /// What it does.
        effects: Vec<Effect>,
    }
}

record! { rows
    /// A prohibition. Its id is the code of the refusal, and its name is the sentence.
    Forbid, ForbidField {
        #[cfg(true)] {
            /// The moves that it tests.
            on: Vec<MoveKind>,
            /// When they are refused.
            when: Formula<bool>,
        }
        #[cfg(feature = "eighteen")] {
            /// Whether a run is tested route by route, with `route` and `train`. The best routes are then found sooner.
            each_route: bool = "no",
            /// For `site`: whether the moves stay legal, and are only kept out of games that are exported to 18xx.games.
            exports_only: bool = "no",
        }
    }
}

record! { rows
    /// A name for a formula. One that belongs to a kind, such as `company.rich`, is also a column of its table.
    Define, DefineField {
        /// What it belongs to.
        owner: Owner = "game",
        /// What it stands for.
        value: Formula<Raw>,
    }
}

record! { rows
    /// A value of your own that is kept during the game, such as each company's loans or who has used a power. Formulas
    /// read it by its name, and an effect changes it with `NAME becomes VALUE`.
    Variable, VariableField {
        #[cfg(true)] {
            /// What it belongs to.
            owner: Owner = "game",
            /// What it holds.
            sort: Sort = "number",
            /// What it starts as.
            value: Formula<Raw>,
            /// The moment at which it goes back to that.
            resets: Option<Moment> = "none",
        }
        #[cfg(feature = "eighteen")] {
            /// Whether it is hidden from everybody but the player that it belongs to.
            secret: bool = "no",
        }
    }
}

/// One choice that goes with an action.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[doc(hidden)]
pub struct Choice {
    pub name: String,
    pub sort: Sort,
    /// Where formulas find what was chosen.
    pub slot: u8,
    /// The list to choose from, or the lowest number of a range.
    pub from: Formula<Raw>,
    pub range: Option<ChoiceRange>,
}

/// The rest of a range of numbers to choose from.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[doc(hidden)]
pub struct ChoiceRange {
    pub to: Formula<Value>,
    pub step: Formula<Value>,
}

keywords! {
    /// What a `define` or `state` belongs to.
    Owner "owner" {
        #[cfg(true)] {
            /// The game as a whole.
            Game "game",
        }
        #[cfg(feature = "eighteen")] {
            /// Each company.
            Company "company",
        }
        #[cfg(true)] {
            /// Each player.
            Player "player",
        }
        #[cfg(feature = "eighteen")] {
            /// Each private.
            Private "private",
        }
        #[cfg(true)] {
            /// Each hex.
            Hex "hex",
        }
        #[cfg(feature = "boom")] {
            /// Each card.
            Card "card",
        }
        #[cfg(feature = "eighteen")] {
            /// Each kind of train.
            Train "train",
        }
    }

    /// The moments at which triggers run.
    Moment "moment" {
        #[cfg(true)] {
            /// The game has been set up, and nobody has moved. In 18xx, home stations that start on the map come after this.
            GameStart "game_start",
            /// A phase has begun. Old trains have rusted, or its cards have been revealed.
            PhaseStart "phase_start",
        }
        #[cfg(feature = "boom")] {
            /// A round begins, and developments are ready again.
            RoundStart "round_start",
            /// The last phase of a round has ended.
            RoundEnd "round_end",
            /// A player has a new card, which has yet to take effect.
            CardTaken "card_taken",
            /// A player has laid a token, and has had the hex's own effects.
            TokenLaid "token_laid",
            /// A locomotive or carriage has been paid for, and has yet to have its own effects.
            CardRan "card_ran",
        }
        #[cfg(feature = "eighteen")] {
            /// Everybody has passed in the auction, no price has fallen, and the privates have paid.
            AuctionIncome "auction_income",
            /// A round of the kind `auction` has ended.
            AuctionEnd "auction_end",
            /// A stock round begins.
            StockRoundStart "stock_round_start",
            /// A stock round has ended, and the game has not.
            StockRoundEnd "stock_round_end",
            /// An operating round begins, before the privates pay.
            OperatingRoundStart "operating_round_start",
            /// An operating round has ended, and the game has not.
            OperatingRoundEnd "operating_round_end",
            /// The last operating round of a set has ended, and the game has not.
            SetEnd "set_end",
            /// A company's turn begins.
            TurnStart "turn_start",
            /// A company's turn ends.
            TurnEnd "turn_end",
            /// A step is reached, before its `when` is tested.
            StepStart "step_start",
            /// A company has been given its first price and president.
            CompanyStarted "company_started",
            /// A company has floated and has its capital.
            CompanyFloated "company_floated",
            /// A player is about to buy a share. If that share is then gone, he buys nothing.
            BeforeShareBought "before_share_bought",
            /// A company has bought a private from `source`.
            PrivateBought "private_bought",
            /// A private has closed.
            PrivateClosed "private_closed",
            /// A tile has been laid.
            TileLaid "tile_laid",
        }
        #[cfg(true)] {
            /// A station has been placed by a move.
            StationPlaced "station_placed",
        }
        #[cfg(feature = "eighteen")] {
            /// A company has run at least one train, and has yet to share out the revenue. `routes` are its routes.
            TrainsRan "trains_ran",
            /// A company has bought a train from `source`.
            TrainBought "train_bought",
            /// A company is about to buy one. Its president then pays whatever it lacks.
            BeforeTrainBought "before_train_bought",
            /// A company has lost a train to rust, or after its last run.
            TrainRusted "train_rusted",
            /// A player has bought a share from `source`.
            ShareBought "share_bought",
            /// A player has sold some `shares`. Their price has fallen, unless that waits for protection.
            SharesSold "shares_sold",
            /// A `player` has taken a company's presidency from another, the `president`. The certificates that he gave for it
            /// went to `source`.
            PresidentChanged "president_changed",
            /// A company has closed, and its stations have left the map.
            CompanyClosed "company_closed",
            /// A company is about to spend `cost`, and has that much only with its `credit`.
            CashShort "cash_short",
            /// A bankrupt player has sold what he may, and has yet to lose the rest.
            PlayerBankrupt "player_bankrupt",
            /// The game is about to end, and to be scored.
            GameEnd "game_end",
            /// For `site`: a move that 18xx.games records has been made, and play has yet to go on.
            MoveRecorded "move_recorded",
        }
    }
}

impl Owner {
    /// The owner that a value stands for, unless it is the game.
    #[doc(hidden)]
    pub fn thing(self, value: Value) -> Option<Thing> {
        Sort::of(self.var()?.ty())?.thing(value)
    }

    /// The variable that holds the owner.
    #[doc(hidden)]
    pub fn var(self) -> Option<Var> {
        match self {
            Owner::Game => None,
            Owner::Player => Some(Var::Player),
            Owner::Hex => Some(Var::Hex),
            #[cfg(feature = "boom")]
            Owner::Card => Some(Var::Card),
            #[cfg(feature = "eighteen")]
            Owner::Company => Some(Var::Company),
            #[cfg(feature = "eighteen")]
            Owner::Private => Some(Var::Private),
            #[cfg(feature = "eighteen")]
            Owner::Train => Some(Var::Train),
        }
    }
}

impl Moment {
    /// The variables that a trigger at this moment can use.
    #[doc(hidden)]
    pub fn vars(self) -> &'static [Var] {
        use Var::*;
        match self {
            #[cfg(feature = "boom")]
            Moment::CardTaken | Moment::CardRan => &[Player, Card],
            #[cfg(feature = "boom")]
            Moment::TokenLaid => &[Player, Hex],
            #[cfg(feature = "eighteen")]
            Moment::TurnStart | Moment::TurnEnd | Moment::StepStart | Moment::CompanyStarted => &[Company, Player],
            #[cfg(feature = "eighteen")]
            Moment::CompanyFloated | Moment::CompanyClosed => &[Company],
            #[cfg(feature = "eighteen")]
            Moment::SharesSold => &[Company, Player, Shares],
            #[cfg(feature = "eighteen")]
            Moment::PresidentChanged => &[Company, Player, President, Source],
            #[cfg(feature = "eighteen")]
            Moment::BeforeShareBought | Moment::ShareBought => &[Company, Player, Source],
            #[cfg(feature = "eighteen")]
            Moment::TrainRusted => &[Company, Train],
            #[cfg(feature = "eighteen")]
            Moment::CashShort => &[Company, Player, Cost],
            #[cfg(feature = "eighteen")]
            Moment::PlayerBankrupt | Moment::MoveRecorded => &[Company, Player],
            #[cfg(feature = "eighteen")]
            Moment::PrivateBought => &[Company, Private, Source, Price],
            #[cfg(feature = "eighteen")]
            Moment::PrivateClosed => &[Private],
            #[cfg(feature = "eighteen")]
            Moment::TileLaid => MoveKind::Lay.vars(),
            #[cfg(feature = "eighteen")]
            Moment::TrainsRan => &[Company, Player, Revenue],
            #[cfg(feature = "eighteen")]
            Moment::TrainBought | Moment::BeforeTrainBought => MoveKind::BuyTrain.vars(),
            Moment::StationPlaced => &[
                Player,
                Hex,
                Action,
                #[cfg(feature = "eighteen")]
                Company,
                #[cfg(feature = "eighteen")]
                City,
                #[cfg(feature = "eighteen")]
                Extra,
            ],
            _ => &[],
        }
    }
}

impl Forbid {
    /// Its own sentence comes before `condition`, which is its `when` in English.
    pub(crate) fn refusal(&self, condition: &str) -> Refusal {
        let in_words = || format!("That is not allowed if {condition}.");
        Refusal::new(&self.id, if self.name.is_empty() { in_words() } else { self.name.clone() })
    }
}
