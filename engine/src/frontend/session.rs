//! A game behind calls in JSON: for another process, another language or WebAssembly.

use std::ops::Deref;

use serde::Serialize;

use super::calls::Answer;
use super::{About, Call, Playable, Verdict};
use crate::formula::Money;
use crate::model::Title;
use crate::{ActionOf, GameOf, PlayerId, Refusal, Rule};

/// A title, and the game of it that is being played.
#[derive(Clone, Debug)]
pub struct Session<'t, R: Playable> {
    title: &'t Title,
    game: Option<GameOf<R>>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply<A> {
    Ok(A),
    Error(Refusal),
}

type AnswerOf<R> =
    Answer<<R as crate::Mechanics>::Move, <R as crate::Mechanics>::Event, <R as crate::Mechanics>::Snapshot>;

fn bad_call(why: impl std::fmt::Display) -> Refusal {
    Refusal::new("bad_call", format!("This is not a call: {why}."))
}

impl<'t, R: Playable> Session<'t, R> {
    /// A session with no game yet.
    pub fn new(title: &'t Title) -> Self {
        Session { title, game: None }
    }

    /// Answers one call, as `call.schema.json` describes it, with one line: `{"ok":ANSWER}`, or `{"error":{"code":…,"message":…}}`.
    pub fn reply(&mut self, call: &str) -> String {
        self.title.with_names(|| {
            let answer = serde_json::from_str(call).map_err(bad_call).and_then(|call| self.answer(call));
            serde_json::to_string(&answer.map_or_else(Reply::Error, Reply::Ok)).unwrap_or_default()
        })
    }

    /// The game, once it is known that the player is in it.
    fn game(&mut self, player: Option<PlayerId>) -> Result<&mut GameOf<R>, Refusal> {
        let game =
            self.game.as_mut().ok_or(Refusal::new("no_game", "There is no game yet: call `start` or `load`."))?;
        let count = game.rules().deref().variant().players;
        match player {
            Some(player) if player.index() >= count => {
                Err(bad_call(format_args!("the players are 0 to {}", count - 1)))
            }
            _ => Ok(game),
        }
    }

    fn answer(&mut self, call: Call<R::Given, R::Move>) -> Result<AnswerOf<R>, Refusal> {
        Ok(match call {
            Call::About {} => Answer::About(About::new(self.title)),
            Call::Start { setup } => Answer::Start(self.game.insert(GameOf::new(self.title, setup)?).status()),
            Call::Load { save } => Answer::Load(self.game.insert(GameOf::load_json(self.title, &save)?).status()),
            Call::Save {} => Answer::Save(self.game(None)?.save_json()),
            Call::Status {} => Answer::Status(self.game(None)?.status()),
            Call::Screen { player } => Answer::Screen(self.game(player)?.screen(player)),
            Call::Choices { player } => Answer::Choices(self.game(player)?.choices(player)),
            Call::State { player } => Answer::State(self.game(player)?.snapshot_for(player)),
            Call::Log { player, from } => Answer::Log(self.game(player)?.lines(player, from.unwrap_or(0))),
            Call::Check { action, price, player } => {
                let game = self.game(player)?;
                // Which moves are legal would tell an onlooker what is in a secret hand.
                let is_hidden = player.is_none() && game.status().secret;
                let meant = if is_hidden { Err(Rule::NotYourTurn.into()) } else { meant(game, action, price, player) };
                let cost = meant.and_then(|action| game.cost(&action));
                Answer::Check(Verdict { cost: cost.as_ref().ok().copied(), refusal: cost.err() })
            }
            Call::Apply { action, price, player } => {
                let game = self.game(player)?;
                let known = game.log().len();
                game.apply(meant(game, action, price, player)?)?;
                Answer::Apply(game.lines(player, known))
            }
            Call::Undo {} => Answer::Undo(self.game(None)?.undo()),
            Call::Suggest { seed } => Answer::Suggest(self.game(None)?.suggest(seed.unwrap_or(0))),
            Call::Draw { picture, after: None } => Answer::Draw(self.game(None)?.draw(&picture)?),
            Call::Draw { picture, after: Some(action) } => {
                let mut game = self.game(None)?.clone();
                game.step(action)?;
                Answer::Draw(game.draw(&picture)?)
            }
            Call::Result {} => Answer::Result(self.game(None)?.result()),
            // @Eighteen
            Call::BestRoutes { company } => Answer::BestRoutes(self.with_routes()?.best_routes(company)),
            Call::PriceRoutes { company, routes } => {
                Answer::PriceRoutes(self.with_routes()?.price_routes(company, &routes)?)
            }
        })
    }

    // @Eighteen
    fn with_routes(&mut self) -> Result<&crate::Game, Refusal> {
        R::with_routes(self.game(None)?).ok_or_else(|| bad_call("this game has no companies that run routes"))
    }
}

/// The action with its price, if it is the player's to decide.
fn meant<R: Playable>(
    game: &GameOf<R>,
    mut action: ActionOf<R::Move>,
    price: Option<Money>,
    player: Option<PlayerId>,
) -> Result<ActionOf<R::Move>, Refusal> {
    player.map_or(Ok(()), |player| game.authorise(player, &action))?;
    if let Some(price) = price {
        *R::price(&mut action.play).ok_or_else(|| bad_call("this action takes no `price`"))? = price;
    }
    Ok(action)
}
