//! From the legal offers to one whole action.

use super::{Audit, Bot, Flaw, Playtest, Style, Violation, random, sensible};
use crate::ids::*;
use crate::{Action, Actor, Bounds, Game, Move, MoveKind, Offer, Rules, View};

/// How far a bot's search for routes goes. It then runs the best that it has found.
const ROUTE_STEPS: u64 = 200_000;

impl Playtest for Rules {
    type Audit = Audit;

    fn choose(bot: &mut Bot, game: &Game, offers: Vec<Offer>) -> Option<Action> {
        bot.choose_among(game.view(), offers)
    }

    fn audit(game: &Game) -> Audit {
        Audit::new(game)
    }

    fn recount(audit: &mut Audit, game: &Game) -> Result<(), Violation> {
        audit.check(game)
    }

    fn stuck(game: &Game) -> Violation {
        let view = game.view();
        let who = view.acting().map_or("nobody", |actor| game.name_of(actor.into()));
        let place = view.step().map_or("auction".into(), |step| format!("step `{}`", view.rules.steps[step].id));
        Violation::new(Flaw::Stuck, format!("No move is legal. The game waits for {who}, in the {place}."))
    }

    fn kind(play: &Move) -> MoveKind {
        play.kind()
    }
}

impl Bot {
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
