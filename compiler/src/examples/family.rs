//! A game of either family, as far as an example needs to know it.

use railspec_engine::formula::{Context, Value};
use railspec_engine::model::Title;
use railspec_engine::{Action, Actor, Edition, Family, Game, Given, Mechanics, Move, Refusal, Route, SetupOf, boom};
use serde::Serialize;

/// What is one thing in 18xx and another in the family `boom`. It is written as whichever it is.
#[derive(Clone, Serialize)]
#[serde(untagged)]
pub(crate) enum Either<E, B> {
    Eighteen(E),
    Boom(B),
}

pub(crate) type AnyGame = Either<Game, boom::Game>;
pub(crate) type AnyAction = Either<Action, boom::Action>;
pub(crate) type AnyGiven = Either<Given, boom::Given>;
pub(crate) type AnySetup = SetupOf<AnyGiven>;

impl<E, B> Either<E, B> {
    pub(crate) fn eighteen(&self) -> Option<&E> {
        if let Either::Eighteen(inner) = self { Some(inner) } else { None }
    }

    pub(crate) fn boom(&self) -> Option<&B> {
        if let Either::Boom(inner) = self { Some(inner) } else { None }
    }
}

macro_rules! either {
    ($either:expr, |$inner:ident| $body:expr) => {
        match $either {
            Either::Eighteen($inner) => $body,
            Either::Boom($inner) => $body,
        }
    };
}

pub(super) fn own_setup<G: Clone>(setup: &AnySetup, own: fn(&AnyGiven) -> Option<&G>) -> SetupOf<G> {
    let position = setup.position.iter().filter_map(own).cloned().collect();
    SetupOf { players: setup.players.clone(), options: setup.options.clone(), seed: setup.seed, position }
}

fn other_family() -> Refusal {
    Refusal::new("wrong_family", "The move is of another family of games.")
}

impl AnyGame {
    pub(crate) fn paused(title: &Title, setup: &AnySetup) -> Result<AnyGame, Refusal> {
        match title.settings.family {
            Family::Eighteen => Game::paused(title, own_setup(setup, Either::eighteen)).map(Either::Eighteen),
            Family::Boom => boom::Game::paused(title, own_setup(setup, Either::boom)).map(Either::Boom),
        }
    }

    pub(crate) fn rules(&self) -> &Edition {
        either!(self, |game| game.rules())
    }

    pub(super) fn log_length(&self) -> usize {
        either!(self, |game| game.log().len())
    }

    pub(crate) fn player_name(&self, player: Value) -> Option<&str> {
        let player = railspec_engine::formula::Scalar::from_value(player)?;
        Some(either!(self, |game| game.player_name(player)))
    }

    /// Runs `work` with what a formula of an example sees. `routes` are those of the last run in 18xx.
    pub(crate) fn with<T>(&self, routes: &[Route], work: impl FnOnce(&Context) -> T) -> T {
        match self {
            Either::Eighteen(game) => work(&Context::new(game.view(), &game.view().scope(), routes)),
            Either::Boom(game) => {
                let (position, scope) = game.rules().position(game.state());
                work(&Context::of(position, &scope))
            }
        }
    }

    pub(crate) fn check(&self, action: &AnyAction) -> Result<(), Refusal> {
        match (self, action) {
            (Either::Eighteen(game), Either::Eighteen(action)) => game.check(action),
            (Either::Boom(game), Either::Boom(action)) => game.check(action),
            _ => Err(other_family()),
        }
    }

    pub(crate) fn step(&mut self, action: AnyAction) -> Result<(), Refusal> {
        match (self, action) {
            (Either::Eighteen(game), Either::Eighteen(action)) => game.step(action).map(drop),
            (Either::Boom(game), Either::Boom(action)) => game.step(action).map(drop),
            _ => Err(other_family()),
        }
    }

    /// The pass of whoever is to move, legal or not, and words for who and where he is.
    pub(super) fn pass(&self) -> Option<(AnyAction, String)> {
        Some(match self {
            Either::Eighteen(game) => {
                let (actor, step) = (game.acting()?, game.view().step());
                let step =
                    step.map_or(String::new(), |step| format!(", at the step `{}`,", game.rules().steps[step].id));
                (Either::Eighteen(Move::Pass.by(actor)), format!("{}{step}", game.name_of(actor.into())))
            }
            Either::Boom(game) => {
                let (player, phase) = (game.view().acting()?, &game.rules().phases[game.view().phase()].id);
                let pass = boom::Action { by: Actor::Player(player), play: boom::Move::Pass };
                (Either::Boom(pass), format!("{}, in the phase `{phase}`,", game.player_name(player)))
            }
        })
    }
}
