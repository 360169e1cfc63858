//! Playtesting: bots that know no title, and the invariants that their games are held to.

mod audit;
mod bot;
mod dice;
mod random;
mod sensible;

pub use audit::{Audit, Flaw, Violation};
pub use bot::{Bot, Style};
pub use dice::Dice;

use crate::{Action, Game, Offer, Refusal, Round};

/// A game that takes more decisions than this is not going to end.
pub const MAX_DECISIONS: usize = 30_000;

/// What a bot plays at: a game, and whoever passes for the players between their decisions.
pub trait Driver {
    fn game(&self) -> &Game;

    /// What may be chosen now.
    fn offers(&self) -> Vec<Offer> {
        self.game().legal_actions()
    }

    /// Makes a move, and plays on to the next decision.
    fn decide(&mut self, action: Action) -> Result<(), Refusal>;
}

impl Driver for Game {
    fn game(&self) -> &Game {
        self
    }

    fn decide(&mut self, action: Action) -> Result<(), Refusal> {
        self.apply(action).map(drop)
    }
}

impl Bot {
    /// Makes every seat's decisions until the game is over, and checks the invariants after each. Gives the number of
    /// decisions. After a violation the game stands where it was found.
    pub fn play_out(&mut self, driver: &mut impl Driver) -> Result<usize, Violation> {
        let mut audit = Audit::new(driver.game());
        let mut decisions = 0;
        while driver.game().view().round() != Round::Over {
            if decisions == MAX_DECISIONS {
                return Err(Violation::endless());
            }
            let view = driver.game().view();
            let action = self.choose_among(view, driver.offers()).ok_or_else(|| Violation::stuck(driver.game()))?;
            driver.decide(action.clone()).map_err(|refusal| Violation::refused(action, &refusal))?;
            audit.check(driver.game())?;
            decisions += 1;
        }
        Ok(decisions)
    }
}
