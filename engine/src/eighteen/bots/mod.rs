//! The bots of 18xx, and the invariants that their games are held to. This file makes one whole action of the offers.

mod appraisal;
mod audit;
mod bidding;
mod deals;
mod lookahead;
mod outlook;
mod playing_on;
mod random;
mod sensible;

pub use audit::{Audit, Violation};
use lookahead::Circumstances;

use crate::core::PlayerId;
use crate::eighteen::{Action, Event, Game, Move, Offer, Rules, View};
use crate::game::playtest::{Bot, Flaw, Playtest, Style};
use crate::ids::*;
use crate::vocabulary::{Actor, Bounds, MoveKind};

/// How far a bot's search for routes goes. It then runs the best that it has found.
const ROUTE_STEPS: u64 = 200_000;

impl Playtest for Rules {
    type Audit = Audit;

    fn choose(bot: &mut Bot, game: &Game, offers: Vec<Offer>) -> Option<Action> {
        let view = game.view();
        if let (Some(proposal), Some(player)) = (game.proposal(), game.asked_to_agree()) {
            let agrees = match bot.style {
                Style::Lookahead => lookahead::agrees(bot, view, player, &proposal.action),
                Style::Random | Style::Sensible => deals::agrees(view, player, &proposal.action),
            };
            return Some(if agrees { Move::Accept } else { Move::Decline }.by(Actor::Player(player)));
        } else if bot.style == Style::Lookahead
            && let Some(action) = lookahead::choose(bot, view, &offers, Circumstances::of(game))
        {
            return Some(action);
        }
        // The random bot tries deals with others too. A driver may take their consent as given, so it picks only those
        // to which bots in their seats would agree.
        let is_random = bot.style == Style::Random;
        bot.choose_where(view, offers, |deal, others| {
            is_random && others.iter().all(|&player| deals::agrees(view, player, deal))
        })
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
        let place = match (view.open_question(), view.step()) {
            (Some(question), _) => question.source.describe(view.rules),
            (None, Some(step)) => format!("step `{}`", view.rules.steps[step].id),
            (None, None) => format!("round `{}`", view.own_round().id),
        };
        Violation::new(Flaw::Stuck, format!("No move is legal. The game waits for {who}, in the {place}."))
    }

    fn kind(play: &Move) -> MoveKind {
        play.kind()
    }

    fn own_action(play: &Move) -> Option<ActionId> {
        play.using()
    }

    fn begins_round(event: &Event) -> bool {
        matches!(event, Event::RoundBegan { .. })
    }
}

impl Bot {
    /// A legal action, unless there is none.
    pub fn choose(&mut self, view: View) -> Option<Action> {
        self.choose_among(view, view.legal_actions())
    }

    /// One of the offers, with its price or its routes filled in. It is one that needs nobody's consent, unless there
    /// is no other.
    pub fn choose_among(&mut self, view: View, offers: Vec<Offer>) -> Option<Action> {
        let looks_ahead = self.style == Style::Lookahead;
        let best = looks_ahead.then(|| lookahead::choose(self, view, &offers, Circumstances::default())).flatten();
        best.or_else(|| self.choose_where(view, offers, |_, _| false))
    }

    /// The same, but a deal will also do if `is_agreeable` to the others who must agree.
    fn choose_where(
        &mut self,
        view: View,
        mut offers: Vec<Offer>,
        is_agreeable: impl Fn(&Action, &[PlayerId]) -> bool,
    ) -> Option<Action> {
        let mut last_resort = None;
        if self.style == Style::Random && offers.iter().any(|offer| offer.action.play == Move::Pass) {
            offers.retain(|offer| !random::only_prolongs_an_auction(view, offer));
        }
        while let Some(action) = self.take_one(view, &mut offers) {
            let others = view.must_agree(&action);
            if others.is_empty() || is_agreeable(&action, &others) {
                return Some(action);
            }
            last_resort.get_or_insert(action);
        }
        last_resort
    }

    /// Takes an offer out of the list, and makes it whole.
    fn take_one(&mut self, view: View, offers: &mut Vec<Offer>) -> Option<Action> {
        loop {
            let (place, price) = match self.style {
                Style::Random => random::choose(offers, &mut self.dice),
                Style::Sensible | Style::Lookahead => sensible::choose(view, offers, &mut self.dice),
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
