//! The course of a game as a title says it: rounds, procedures and questions.

use serde::Serialize;

use crate::formula::*;
use crate::ids::*;
use crate::model::*;
use crate::vocabulary::*;

record! { rows
    /// A round. The game begins with the first. One does its `do`, gives its `actors` their turns, and does its `at_end`.
    OwnRound, RoundField {
        /// Which built-in rules and moments it has.
        kind: Round = "own",
        /// What happens when it begins.
        effects: Vec<Effect> = "none",
        /// The players or companies that take turns, in order.
        actors: Formula<Vec<Holder>> = "none",
        /// Whether one of them loses its turn, when that comes.
        skips: Formula<bool> [Company Player] = "no",
        /// The steps of a turn. With `none`, the title's `stock_turn` for a player and `operating_turn` for a company.
        steps: Vec<StepId> = "none",
        /// Turns go round until this holds, and `actors` is worked out for each. Without it, each actor has one turn.
        until: Option<Formula<bool>> = "none",
        /// What happens after the last turn, unless the game is then over.
        at_end: Vec<Effect> = "none",
        /// The round that follows.
        next: Formula<Option<RoundId>>,
    }
}

record! { rows
    /// Effects with a name, for `call`. It is written `procedure NAME(VARIABLES) { EFFECTS }`.
    Procedure, ProcedureField {
        /// The variables that a call gives values to.
        takes: Vec<Var> = "none",
        /// What it does.
        effects: Vec<Effect>,
    }
}

/// A question. The effects after it wait for the answer.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[doc(hidden)]
pub struct Ask {
    pub who: Formula<Option<Holder>>,
    pub text: String,
    /// The built-in moves that answer it.
    pub moves: Vec<MoveKind>,
    /// The title's own actions that do.
    pub actions: Vec<ActionId>,
    /// What follows an answer.
    pub then: Vec<Effect>,
    /// When it can be passed although it could be answered. Without this it is never passed.
    pub may_pass: Option<Formula<bool>>,
    /// What follows a pass.
    pub otherwise: Vec<Effect>,
}

impl Ask {
    /// The kinds of built-in move that can be asked for.
    pub const MOVES: &[MoveKind] = {
        use MoveKind::*;
        &[Bid, Keep, Start, Buy, Sell, BuyPrivate, Lay, Station, BuyTrain, Discard, Bankrupt]
    };
}
