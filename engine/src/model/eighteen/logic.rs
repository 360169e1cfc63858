//! What an 18xx title says in its own way: steps, extra turns, bonuses, permits and endings.

use crate::formula::*;
use crate::ids::*;
use crate::model::*;
use crate::vocabulary::*;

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
        /// Its steps. One with `none` is only its `do`, and a company need not have floated for that.
        steps: Vec<StepId>,
        /// What happens when it ends.
        effects: Vec<Effect> [Company Player] = "none",
    }
}

record! { rows
    /// Revenue on top of the stops' values.
    Bonus, BonusField {
        /// What earns it.
        per: Per = "route",
        /// Whether it is earned.
        when: Formula<bool> [Company Player] = "yes",
        /// How much it is.
        amount: Formula<Money> [Company Player],
        /// How many routes of a run can earn it: those to which it pays most, and of equals the last.
        most_routes: Formula<Value> [Company] = "unlimited",
        /// Whether it is a subsidy, which goes straight to the company and is no part of the revenue.
        subsidy: bool = "no",
    }
}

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

keywords! {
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
}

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

impl OwnAction {
    /// The kind of move with which it is used.
    #[doc(hidden)]
    pub fn kind(&self) -> MoveKind {
        match (&self.lay_on, &self.station_on) {
            (Some(_), _) => MoveKind::Lay,
            (None, Some(_)) => MoveKind::Station,
            (None, None) => MoveKind::Use,
        }
    }
}

impl MoveKind {
    /// The variables that a prohibition or permit of this move can use.
    #[doc(hidden)]
    pub fn vars(self) -> &'static [Var] {
        use Var::*;
        match self {
            MoveKind::Pass | MoveKind::Run | MoveKind::Bankrupt => &[Company, Player],
            MoveKind::Bid | MoveKind::Keep => &[Player, Private, Price],
            MoveKind::Start => &[Company, Player, Source, Shares, Price],
            MoveKind::Buy => &[Company, Player, Source, Shares],
            MoveKind::Sell | MoveKind::Protect => &[Company, Player, Shares],
            MoveKind::BuyPrivate => &[Company, Player, Private, Source, Price],
            MoveKind::Lay => &[Company, Player, Hex, Tile, Rotation, Upgrade, Action, Extra],
            MoveKind::Station => &[Company, Player, Hex, City, Action, Extra],
            MoveKind::Dividend => &[Company, Player, Dividend, Revenue],
            MoveKind::BuyTrain => &[Company, Player, Train, Source, Price],
            MoveKind::Discard => &[Company, Train],
            MoveKind::Use => &[Company, Player, Action, Partner],
        }
    }
}
