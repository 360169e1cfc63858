//! The frame in which bots play a game of any family, and hold it to its invariants.

mod loops;
mod violation;

pub use violation::ViolationOf;

pub use crate::vocabulary::Flaw;

use std::collections::BTreeMap;

use crate::core::{Dice, Refusal};
use crate::game::{ActionOf, GameOf, Mechanics, OfferOf};
use crate::ids::*;
use crate::vocabulary::MoveKind;

/// A game that takes more decisions than this is not going to end.
#[doc(hidden)]
pub const MAX_DECISIONS: usize = 30_000;

/// How a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// It tries anything that is legal, at any price, and so finds the corners of the rules.
    Random,
    /// It builds, buys and runs as a beginner would. It does not look ahead.
    Sensible,
    /// It tries its moves on the engine, and takes the one that leaves it best placed. It sees only what its player may.
    Lookahead,
}

/// A seeded player for any title, and for any number of its seats.
#[derive(Clone, Debug)]
pub struct Bot {
    pub(crate) style: Style,
    pub(crate) dice: Dice,
    /// What it has worked out before, by a hash of all that the answer depends on.
    #[cfg_attr(not(feature = "eighteen"), expect(dead_code, reason = "only the bots of 18xx remember"))]
    pub(crate) memory: BTreeMap<u64, i64>,
}

/// What a family gives to playtesting.
pub trait Playtest: Mechanics {
    /// How much of everything there ought to be.
    type Audit;

    /// One of the offers, made whole.
    fn choose(bot: &mut Bot, game: &GameOf<Self>, offers: Vec<OfferOf<Self::Move>>) -> Option<ActionOf<Self::Move>>;

    /// Takes stock of a game as it stands.
    fn audit(game: &GameOf<Self>) -> Self::Audit;

    /// Checks that everything is conserved. The game must be the same one, with no move undone since the last check.
    fn recount(audit: &mut Self::Audit, game: &GameOf<Self>) -> Result<(), ViolationOf<Self::Move>>;

    /// Says where a game waits in which no move is legal.
    fn stuck(game: &GameOf<Self>) -> ViolationOf<Self::Move>;

    fn kind(play: &Self::Move) -> MoveKind;

    /// The title's own action that a move uses, if any.
    #[doc(hidden)]
    fn own_action(play: &Self::Move) -> Option<ActionId>;

    /// Whether a round begins with an event.
    #[doc(hidden)]
    fn begins_round(event: &Self::Event) -> bool;

    /// Checks that a game is over or can go on, after so many decisions.
    fn check_progress(game: &GameOf<Self>, decisions: usize) -> Result<(), ViolationOf<Self::Move>> {
        if game.result().is_some() {
            Ok(())
        } else if decisions >= MAX_DECISIONS {
            Err(endless())
        } else if let Some(violation) = loops::found_in(game) {
            Err(violation)
        } else {
            Bot::new(Style::Random, 0).decide(game).map(drop).ok_or_else(|| Self::stuck(game))
        }
    }
}

fn endless<M>() -> ViolationOf<M> {
    ViolationOf::new(Flaw::Endless, format!("The game has not ended after {MAX_DECISIONS} decisions."))
}

/// What a bot plays at: a game, and whoever passes for the players between their decisions.
pub trait Driver<R: Mechanics> {
    fn game(&self) -> &GameOf<R>;

    /// What may be chosen now.
    fn offers(&self) -> Vec<OfferOf<R::Move>> {
        self.game().legal_actions()
    }

    /// Makes a move, and plays on to the next decision.
    fn decide(&mut self, action: ActionOf<R::Move>) -> Result<(), Refusal>;
}

impl<R: Mechanics> Driver<R> for GameOf<R> {
    fn game(&self) -> &GameOf<R> {
        self
    }

    fn decide(&mut self, action: ActionOf<R::Move>) -> Result<(), Refusal> {
        self.apply(action).map(drop)
    }
}

impl Bot {
    pub fn new(style: Style, seed: u64) -> Bot {
        Bot { style, dice: Dice::new(seed), memory: BTreeMap::new() }
    }

    /// A legal action in a game of any family, unless there is none.
    pub fn decide<R: Playtest>(&mut self, game: &GameOf<R>) -> Option<ActionOf<R::Move>> {
        R::choose(self, game, game.legal_actions())
    }

    /// Makes every seat's decisions until the game is over, and checks the invariants after each. Gives the number of
    /// decisions. After a violation the game stands where it was found.
    pub fn play_out<R: Playtest>(&mut self, driver: &mut impl Driver<R>) -> Result<usize, ViolationOf<R::Move>> {
        let mut audit = R::audit(driver.game());
        let mut decisions = 0;
        while driver.game().result().is_none() {
            if decisions == MAX_DECISIONS {
                return Err(endless());
            } else if decisions % loops::LOOKED_FOR_EVERY == 0 {
                loops::found_in(driver.game()).map_or(Ok(()), Err)?;
            }
            let action = R::choose(self, driver.game(), driver.offers()).ok_or_else(|| R::stuck(driver.game()))?;
            if let Err(refusal) = driver.decide(action.clone()) {
                let message =
                    format!("A move (`{}`) was offered, and then refused: {refusal}", R::kind(&action.play).word());
                return Err(ViolationOf { flaw: Flaw::Refused, message, refused: Some(action) });
            }
            R::recount(&mut audit, driver.game())?;
            decisions += 1;
        }
        Ok(decisions)
    }
}
