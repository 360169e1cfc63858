//! What a title says in its own way: steps, actions, bonuses, triggers, prohibitions, endings and memory.

use serde::Serialize;

use super::{keywords, record};
use crate::MoveKind;
use crate::formula::{Formula, Raw, Sort, Thing, Value, Var};
use crate::ids::*;

// @Eighteen

use crate::formula::{Money, Verb};
use crate::{Holder, Rule};

record! { rows
    /// A step of a turn. Play stops at each until it is passed or its work is done.
    Step, StepField {
        /// The moves that the step is for.
        allows: Vec<MoveKind> = "none",
        /// Moves that can also be made here, but are no reason to stop.
        also: Vec<MoveKind> = "none",
        /// The step is skipped unless this holds when it is reached.
        when: Formula<bool> [Company Player] = "yes",
        /// Whether it can be passed, where no other rule says that it cannot.
        may_pass: Formula<bool> [Company Player] = "yes",
        /// Whether the company's president acts here for himself.
        by_president: bool = "no",
        /// An extra turn that every company that qualifies takes when this step ends.
        extra_turn: Option<ExtraTurnId> = "none",
        /// For `site`: when 18xx.games records a decision here. Without it, whenever one of the `allows` is legal.
        asked: Option<Formula<bool>> [Company Player] = "none",
    }
}

record! { rows
    /// A turn that companies take outside the usual order, when a step calls for it.
    ExtraTurn, ExtraTurnField {
        /// Whether a company qualifies.
        when: Formula<bool> [Company],
        /// The order of those that qualify. The operating company always goes first.
        order: Formula<Vec<CompanyId>> = "market_order",
        /// For `site`: whether each is tested again just before its turn.
        test_again: Formula<bool> = "yes",
        /// Its steps.
        steps: Vec<StepId>,
        /// What happens when it ends.
        effects: Vec<Effect> [Company Player] = "none",
    }
}

// @Both
record! { rows
    /// A move of the title's own. In 18xx, with `lay_on` it lays a tile, and with `station_on` it places a station.
    OwnAction, ActionField {
        @Boom
        /// Whether a player can use it whenever he is to move. Otherwise only when an effect requires it.
        free: bool = "no",
        @Eighteen
        /// The private whose power it is.
        private: Option<PrivateId> = "none",
        /// The steps in which it can be used. With `none`, only when an effect offers it.
        during: Formula<Vec<StepId>> [Company Player Private],
        @Both
        /// The choices that go with it. Each name can be used in the formulas that follow.
        choose: Vec<Choice> [
            Player
            // @Eighteen
            Company Private
        ] = "none",
        @Eighteen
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
        @Both
        /// What else must hold.
        when: Formula<bool> [
            Player
            // @Eighteen
            Company Private
        ] = "yes",
        @Eighteen
        /// Whether it comes on top of the turn's own lays, station or dealing.
        extra: Formula<bool> [Company Player Private] = "no",
        /// What the company pays the bank, where `cost` is what the tile or station would usually cost.
        cost: Formula<Money> [Company Player Private Cost] = "cost",
        /// Rules that do not apply to it.
        despite: Vec<Rule> = "none",
        @Both
        /// What it does.
        effects: Vec<Effect> [
            Player
            // @Eighteen
            Company Private
        ] = "none",
        @Eighteen
        /// Whether another player must agree if that takes cash, shares, a private or a train from him, or from a
        /// company that he presides over.
        needs_consent: bool = "yes",
        /// What must hold once that has been done. Otherwise the action is refused.
        ensures: Option<Formula<bool>> [Company Player Private] = "none",
        /// For `site`: its `type` in an 18xx.games record, and then its `choice` if it has one. `*` there stands for a
        /// company.
        recorded_as: String = "none",
    }
}

// @Eighteen
record! { rows
    /// Revenue on top of the stops' values.
    Bonus, BonusField {
        /// What earns it.
        per: Per = "route",
        /// Whether it is earned.
        when: Formula<bool> [Company Player] = "yes",
        /// How much it is.
        amount: Formula<Money> [Company Player],
        /// Whether it is a subsidy, which goes straight to the company and is no part of the revenue.
        subsidy: bool = "no",
    }
}

// @Both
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
        /// The moves that it tests.
        on: Vec<MoveKind>,
        /// When they are refused.
        when: Formula<bool>,
        @Eighteen
        /// For `site`: whether the moves stay legal, and are only kept out of games that are exported to 18xx.games.
        exports_only: bool = "no",
    }
}

// @Eighteen
record! { rows
    /// An exception to built-in rules.
    Permit, PermitField {
        /// The moves that it is for.
        on: Vec<MoveKind>,
        /// When it applies.
        when: Formula<bool> = "yes",
        /// The rules that are then lifted.
        despite: Vec<Rule>,
    }
}

record! { rows
    /// A way for the game to end. Once met it stays met; of several, the most urgent counts, and then the first.
    Ending, EndingField {
        /// What brings it about.
        when: Formula<bool>,
        /// What is finished before the game ends.
        ends_after: Timing,
    }
}

// @Both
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
    /// Something that the game remembers, changed by `becomes`.
    Variable, VariableField {
        /// What it belongs to.
        owner: Owner = "game",
        /// What it holds.
        sort: Sort = "number",
        /// What it starts as.
        value: Formula<Raw>,
        /// The moment at which it goes back to that.
        resets: Option<Moment> = "none",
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
    pub from: Formula<Raw>,
}

/// Something that an action or trigger does.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[doc(hidden)]
pub enum Effect {
    // @Boom
    /// A built-in effect.
    Perform { verb: crate::boom::Verb, arguments: Vec<Formula<Raw>> },
    // @Eighteen
    /// A built-in effect.
    Do { verb: Verb, arguments: Vec<Formula<Raw>> },
    // @Both
    /// Changes what the game remembers.
    Set { variable: VariableId, owner: Option<Formula<Raw>>, value: Formula<Raw> },
    /// Does one list of effects or the other.
    When { test: Formula<bool>, then: Vec<Effect>, otherwise: Vec<Effect> },
    /// Does the effects for members of a list, which is fixed when it starts.
    Each { order: Order, slot: u8, list: Formula<Raw>, body: Vec<Effect> },
}

keywords! {
    /// Which members of a list an effect visits.
    Order "way through a list" {
        /// All, in order.
        Each "each",
        /// All, in random order.
        Shuffle "shuffle",
        /// One, at random.
        Pick "pick",
    }

    // @Eighteen
    /// What earns a bonus.
    Per "earner of a bonus" {
        /// Each route by itself.
        Route "route",
        /// Each network: routes that share cities or towns, grouped so as to earn most.
        Network "network",
    }

    /// What is finished before the game ends.
    Timing "time of ending" {
        /// Only the move that is being made.
        Move "move",
        /// The round, of either kind.
        Round "round",
        /// This operating round, or else the next.
        OperatingRound "operating_round",
        /// This set of operating rounds, or else the next.
        Set "set",
    }

    // @Both
    /// What a `define` or `state` belongs to.
    Owner "owner" {
        /// The game as a whole.
        Game "game",
        @Eighteen
        /// Each company.
        Company "company",
        @Both
        /// Each player.
        Player "player",
        @Eighteen
        /// Each private.
        Private "private",
        @Both
        /// Each hex.
        Hex "hex",
        @Boom
        /// Each card.
        Card "card",
        @Eighteen
        /// Each kind of train.
        Train "train",
    }

    /// The moments at which triggers run.
    Moment "moment" {
        /// The game has been set up, and nobody has moved. In 18xx, home stations that start on the map come after this.
        GameStart "game_start",
        /// A phase has begun. Old trains have rusted, or its cards have been revealed.
        PhaseStart "phase_start",
        @Boom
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
        @Eighteen
        /// Everybody has passed in the auction, no price has fallen, and the privates have paid.
        AuctionIncome "auction_income",
        /// The last private has been sold.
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
        @Both
        /// A station has been placed by a move.
        StationPlaced "station_placed",
        @Eighteen
        /// A company has run at least one train, and has yet to share out the revenue. `routes` are its routes.
        TrainsRan "trains_ran",
        /// A company has bought a train from `source`.
        TrainBought "train_bought",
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
            // @Boom
            Owner::Card => Some(Var::Card),
            // @Eighteen
            Owner::Company => Some(Var::Company),
            Owner::Private => Some(Var::Private),
            Owner::Train => Some(Var::Train),
        }
    }
}

impl Moment {
    /// The variables that a trigger at this moment can use.
    #[doc(hidden)]
    #[rustfmt::skip]
    pub fn vars(self) -> &'static [Var] {
        use Var::*;
        match self {
            // @Boom
            Moment::CardTaken | Moment::CardRan => &[Player, Card],
            Moment::TokenLaid => &[Player, Hex],
            // @Eighteen
            Moment::TurnStart | Moment::TurnEnd | Moment::StepStart | Moment::CompanyStarted => &[Company, Player],
            Moment::CompanyFloated => &[Company],
            Moment::BeforeShareBought => &[Company, Player, Source],
            Moment::PrivateBought => &[Company, Private, Source, Price],
            Moment::PrivateClosed => &[Private],
            Moment::TileLaid => MoveKind::Lay.vars(),
            Moment::TrainsRan => &[Company, Player, Revenue],
            Moment::TrainBought => MoveKind::BuyTrain.vars(),
            // @Both
            Moment::StationPlaced => &[
                Player, Hex, Action,
                // @Eighteen
                Company, City, Extra,
            ],
            _ => &[],
        }
    }
}

// @Eighteen
impl Per {
    /// The variables that such a bonus can use.
    #[doc(hidden)]
    pub fn vars(self) -> &'static [Var] {
        match self {
            Per::Route => &[Var::Route, Var::Train],
            Per::Network => &[Var::Network],
        }
    }
}
