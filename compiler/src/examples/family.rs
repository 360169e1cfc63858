//! A game of either family, as far as an example needs to know it.

use railspec_engine::formula::{Context, GameView, Scalar, Value, Var};
use railspec_engine::model::Title;
use railspec_engine::{Action, Actor, Edition, Event, Family, Game, Given, Move, PlayerId, Refusal};
use railspec_engine::{Round, Route, RunInQuestion, SetupOf, boom, words};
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

/// How far a move has taken the game. A phase of the family `boom` counts as a round, and so does its auction.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Progress {
    #[default]
    SameTurn,
    LaterTurn,
    LaterRound,
}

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

pub(crate) fn own_setup<G: Clone>(setup: &AnySetup, own: fn(&AnyGiven) -> Option<&G>) -> SetupOf<G> {
    let position = setup.position.iter().filter_map(own).cloned().collect();
    SetupOf { players: setup.players.clone(), options: setup.options.clone(), seed: setup.seed, position }
}

fn other_family() -> Refusal {
    Refusal::new("wrong_family", "The move is of another family of games.")
}

impl AnyAction {
    pub(super) fn actor(&self) -> Actor {
        either!(self, |action| action.by)
    }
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
        let player = Scalar::from_value(player)?;
        Some(either!(self, |game| game.player_name(player)))
    }

    /// Runs `work` with what a formula of an example sees. `routes` are those of the last run in 18xx.
    pub(crate) fn with<T>(&self, routes: &[Route], work: impl FnOnce(&Context) -> T) -> T {
        let (view, scope) = either!(self, |game| (GameView::from(game.view()), game.view().scope()));
        view.evaluate(&scope, |context| work(&context.about(&RunInQuestion::made(routes))))
    }

    pub(crate) fn check(&self, action: &AnyAction) -> Result<(), Refusal> {
        match (self, action) {
            (Either::Eighteen(game), Either::Eighteen(action)) => game.check(action),
            (Either::Boom(game), Either::Boom(action)) => game.check(action),
            _ => Err(other_family()),
        }
    }

    pub(crate) fn step(&mut self, action: AnyAction) -> Result<Progress, Refusal> {
        match (self, action) {
            (Either::Eighteen(game), Either::Eighteen(action)) => step_eighteen(game, action),
            (Either::Boom(game), Either::Boom(action)) => step_boom(game, action),
            _ => Err(other_family()),
        }
    }

    pub(super) fn name_of(&self, actor: Actor) -> &str {
        match (self, actor) {
            (Either::Eighteen(game), _) => game.name_of(actor.into()),
            (Either::Boom(game), Actor::Player(player)) => game.player_name(player),
            (Either::Boom(_), _) => "nobody",
        }
    }

    /// Whose turn it is, even while somebody else decides something in it.
    pub(super) fn turn_taker(&self) -> Option<Actor> {
        match self {
            Either::Eighteen(game) => turn_of(game).0,
            Either::Boom(game) => game.acting(),
        }
    }

    /// The pass of whoever is to move, legal or not, and words for where he is.
    pub(super) fn pass(&self) -> Option<(AnyAction, String)> {
        Some(match self {
            Either::Eighteen(game) => {
                let (actor, step) = (game.acting()?, game.view().step());
                let step =
                    step.map_or(String::new(), |step| format!(", at the step `{}`,", game.rules().steps[step].id));
                (Either::Eighteen(Move::Pass.by(actor)), step)
            }
            Either::Boom(game) => {
                let (player, phase) = (game.view().acting()?, &game.rules().phases[game.view().phase()].id);
                let pass = boom::Action { by: Actor::Player(player), play: boom::Move::Pass };
                (Either::Boom(pass), format!(", in the phase `{phase}`,"))
            }
        })
    }
}

/// Whose turn it is, and how many moves have been made in it.
fn turn_of(game: &Game) -> (Option<Actor>, usize) {
    let view = game.view();
    GameView::from(view).evaluate(&view.scope(), |context| {
        let player = PlayerId::from_value(context.var(Var::Player)).map(Actor::Player);
        (view.operating().map(Actor::Company).or(player), words::turn_moves(context).len())
    })
}

fn step_eighteen(game: &mut Game, action: Action) -> Result<Progress, Refusal> {
    let (round, known, (taker, moves)) = (game.view().round(), game.log().len(), turn_of(game));
    let is_answer = matches!(game.view().decision(), railspec_engine::Decision::Question(_));
    game.step(action)?;
    let (events, (next_taker, next_moves)) = (&game.log()[known..], turn_of(game));
    let is_new_round = events.iter().any(|event| matches!(event, Event::RoundBegan { .. } | Event::GameEnded { .. }));
    let is_new_turn = match round {
        // An extra turn is part of the turn that it breaks into.
        Round::Operating => events.iter().any(|event| matches!(event, Event::TurnBegan { extra: None, .. })),
        // After a protected sale, a player can follow himself.
        Round::Stock | Round::Own => next_taker != taker || next_moves < moves || (is_answer && round == Round::Own),
        _ => true,
    };
    Ok(progress(is_new_round, is_new_turn))
}

fn step_boom(game: &mut boom::Game, action: boom::Action) -> Result<Progress, Refusal> {
    let (stage, known, taker) = (game.view().stage(), game.log().len(), game.acting());
    let is_pass = action.play == boom::Move::Pass;
    game.step(action)?;
    let is_new_phase = game.log()[known..].iter().any(|event| matches!(event, boom::Event::PhaseBegan { .. }));
    Ok(progress(is_new_phase || game.view().stage() != stage, is_pass || game.acting() != taker))
}

fn progress(is_new_round: bool, is_new_turn: bool) -> Progress {
    match (is_new_round, is_new_turn) {
        (true, _) => Progress::LaterRound,
        (false, true) => Progress::LaterTurn,
        (false, false) => Progress::SameTurn,
    }
}
