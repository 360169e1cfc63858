//! Playing on from a position with nobody doing more than he must. That shows what a move brings or costs later, such as
//! an income or interest, without the noise that other decisions would make.

use super::appraisal::ROUTE_STEPS;
use super::sensible;
use crate::core::Dice;
use crate::eighteen::play::Play;
use crate::eighteen::{Action, Decision, Event, Move, Offer, Rules, State, View};
use crate::ids::*;
use crate::vocabulary::{Actor, MoveKind, Route};

/// So many decisions are made in settling what a move has begun.
const TO_SETTLE: usize = 40;
/// And so many in playing on to a later round.
const TO_PLAY_ON: usize = 600;

/// Makes moves in copies of a position.
pub(super) struct Sandbox<'r> {
    rules: &'r Rules,
    events: Vec<Event>,
    /// The runs that have been searched for, by company and trains. The board seldom changes, so they are tried again.
    runs: Vec<(CompanyId, Vec<TrainId>, Vec<Route>)>,
}

impl<'r> Sandbox<'r> {
    pub(super) fn new(rules: &'r Rules) -> Self {
        Sandbox { rules, events: Vec::new(), runs: Vec::new() }
    }

    /// The position after a move, and after the questions that it leads to.
    pub(super) fn after(&mut self, state: &State, action: &Action) -> Option<State> {
        let mut state = state.clone();
        self.play(&mut state, action)?;
        self.play_until(state, TO_SETTLE, |view| matches!(view.decision(), Decision::Step(_)))
    }

    /// The position when the operating round with this number begins.
    pub(super) fn at_operating_round(&mut self, state: &State, number: u32) -> Option<State> {
        self.play_until(state.clone(), TO_PLAY_ON, |view| view.state.operating_rounds >= number)
    }

    /// The position when a company's turn is over.
    pub(super) fn after_turn_of(&mut self, state: &State, company: CompanyId) -> Option<State> {
        let is_over =
            |view: View| view.operating() != Some(company) || view.state.operating_rounds > state.operating_rounds;
        self.play_until(state.clone(), TO_SETTLE, is_over)
    }

    /// Forgets a company's runs, since the board may have changed.
    pub(super) fn forget_runs_of(&mut self, company: Option<CompanyId>) {
        self.runs.retain(|run| Some(run.0) != company);
    }

    fn play_until(&mut self, mut state: State, most: usize, is_there: impl Fn(View) -> bool) -> Option<State> {
        // Every line of play has the same luck, so that they differ only by the move that is on trial.
        let mut dice = Dice::new(0);
        for _ in 0..most {
            let view = self.rules.view(&state);
            let Some(actor) = view.acting().filter(|_| !is_there(view)) else { break };
            let action = self.least_move(view, actor, &mut dice)?;
            self.play(&mut state, &action)?;
        }
        Some(state)
    }

    fn play(&mut self, state: &mut State, action: &Action) -> Option<()> {
        self.events.clear();
        Play::new(self.rules, state, &mut self.events).apply(action).ok()
    }

    fn least_move(&mut self, view: View, actor: Actor, dice: &mut Dice) -> Option<Action> {
        let pass = Move::Pass.by(actor);
        if view.is_legal(view.decision(), &pass) {
            return Some(pass);
        } else if let Some(company) = actor.company().filter(|_| view.can(MoveKind::Run)) {
            return self.run(view, company);
        }
        let kept = |offer: &Offer| match offer.action.play {
            Move::Dividend { dividend } => view.kept_by(dividend),
            _ => 0,
        };
        if let Some(fullest) = view.legal_moves_of(&[MoveKind::Dividend]).into_iter().min_by_key(kept) {
            return Some(fullest.action);
        }
        let offers = view.legal_actions();
        sensible::choose(view, &offers, dice).map(|(place, _)| offers[place].action.clone())
    }

    fn run(&mut self, view: View, company: CompanyId) -> Option<Action> {
        let run = |routes: &[Route]| Move::Run { routes: routes.into() }.by(Actor::Company(company));
        let is_legal = |action: &Action| view.is_legal(view.decision(), action);
        let known = self.runs.iter().rfind(|it| it.0 == company && it.1 == view.trains(company));
        known.map(|it| run(&it.2)).filter(is_legal).or_else(|| {
            let routes = view.best_routes_within(company, ROUTE_STEPS).routes;
            let action = Some(run(&routes)).filter(is_legal);
            self.runs.push((company, view.trains(company).into(), routes));
            action
        })
    }
}
