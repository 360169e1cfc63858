//! From the legal offers to one whole action.

use super::{Dice, random, sensible};
use crate::ids::*;
use crate::{Action, Actor, Bounds, Move, Offer, View};

/// How far a bot's search for routes goes. It then runs the best that it has found.
const ROUTE_STEPS: u64 = 200_000;

/// How a bot plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// It tries anything that is legal, at any price, and so finds the corners of the rules.
    Random,
    /// It floats companies, builds track, buys trains and saves up for better ones. It does not look ahead.
    Sensible,
}

/// A seeded player for any title, and for any number of its seats.
#[derive(Clone, Debug)]
pub struct Bot {
    style: Style,
    dice: Dice,
}

impl Bot {
    pub fn new(style: Style, seed: u64) -> Bot {
        Bot { style, dice: Dice::new(seed) }
    }

    /// A legal action, unless there is none.
    pub fn choose(&mut self, view: View) -> Option<Action> {
        self.choose_among(view, view.legal_actions())
    }

    /// One of the offers, with its price or its routes filled in.
    pub fn choose_among(&mut self, view: View, mut offers: Vec<Offer>) -> Option<Action> {
        loop {
            let (place, price) = match self.style {
                Style::Random => random::choose(&offers, &mut self.dice),
                Style::Sensible => sensible::choose(view, &offers, &mut self.dice),
            }?;
            let Offer { mut action, bounds } = offers.swap_remove(place);
            if let (Some(named), Some(price)) = (action.play.price_mut(), price) {
                *named = price;
            }
            let (Some(Bounds::Routes { .. }), Actor::Company(company)) = (bounds, action.by) else {
                return Some(action);
            };
            if let Some(run) = legal_run(view, company) {
                return Some(run);
            }
        }
    }
}

/// A good run that the title's prohibitions accept. A short search can miss the only one.
fn legal_run(view: View, company: CompanyId) -> Option<Action> {
    let run = |routes| Some(Move::Run { routes }.by(Actor::Company(company))).filter(|run| view.check(run).is_ok());
    run(view.best_routes_within(company, ROUTE_STEPS).routes).or_else(|| run(view.best_routes(company).routes))
}
