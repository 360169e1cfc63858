//! A game behind calls in JSON: for another process, another language or WebAssembly.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::calls::Answer;
use super::{About, Call, Playable, Seat, Verdict};
use crate::core::{PlayerId, Refusal, limits, strict};
use crate::formula::Money;
use crate::game::{ActionOf, GameOf, Mechanics, OnChange, Scribe};
use crate::model::Title;
use crate::vocabulary::Rule;

/// A title, and the game of it that is being played. Its caller is the host, who sees and can do everything.
#[derive(Clone, Debug)]
pub struct Session<'t, R: Playable> {
    title: &'t Title,
    game: Option<GameOf<R>>,
    scribe: Scribe<R>,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Reply<A> {
    Ok(A),
    Error(Refusal),
}

pub(super) type CallOf<R> = Call<<R as Mechanics>::Given, <R as Mechanics>::Move>;
type AnswerOf<R> = Answer<<R as Mechanics>::Move, <R as Mechanics>::Event, <R as Mechanics>::Snapshot>;

pub fn bad_call(why: impl std::fmt::Display) -> Refusal {
    Refusal::new("bad_call", format!("This is not a call: {why}."))
}

fn no_game() -> Refusal {
    Refusal::new("no_game", "There is no game yet: call `start` or `load`.")
}

/// A call that every family has, or one of a family's own.
pub(super) enum AnyCall<R: Playable> {
    Shared(CallOf<R>),
    Own(R::OwnCall),
}

/// Reads a call of at most `limit` bytes.
pub(super) fn read_call<R: Playable>(text: &str, limit: usize) -> Result<AnyCall<R>, Refusal> {
    #[derive(Deserialize)]
    struct Named {
        call: String,
    }

    if text.len() > limit {
        return Err(bad_call(format_args!("it is longer than the limit of {limit} bytes")));
    }
    let is_own = || serde_json::from_str(text).is_ok_and(|Named { call }| R::OWN_CALLS.contains(&call.as_str()));
    match strict::from_str(text) {
        Ok(call) => Ok(AnyCall::Shared(call)),
        Err(_) if is_own() => strict::from_str(text).map(AnyCall::Own).map_err(bad_call),
        Err(why) => Err(bad_call(why)),
    }
}

pub(super) fn write_reply<A: Serialize>(answer: Result<A, Refusal>) -> String {
    serde_json::to_string(&answer.map_or_else(Reply::Error, Reply::Ok)).unwrap_or_default()
}

impl<'t, R: Playable> Session<'t, R> {
    /// A session with no game yet.
    pub fn new(title: &'t Title) -> Self {
        Session { title, game: None, scribe: Scribe::default() }
    }

    /// Answers one call, as `call.schema.json` describes it, with one line: `{"ok":ANSWER}`, or `{"error":{"code":…,"message":…}}`.
    pub fn reply(&mut self, call: &str) -> String {
        let title = self.title;
        title.with_names(|| match read_call::<R>(call, limits::CALL) {
            Ok(AnyCall::Shared(call)) => write_reply(self.answer(call)),
            Ok(AnyCall::Own(call)) => write_reply(self.game().and_then(|game| R::answer(game, call))),
            Err(refusal) => write_reply::<()>(Err(refusal)),
        })
    }

    /// One player's seat at the game, for answering a client that is not trusted.
    pub fn seat(&mut self, player: PlayerId) -> Result<Seat<'_, R>, Refusal> {
        self.game()?.seat(player)
    }

    fn game(&mut self) -> Result<&mut GameOf<R>, Refusal> {
        self.game.as_mut().ok_or_else(no_game)
    }

    fn answer(&mut self, call: CallOf<R>) -> Result<AnswerOf<R>, Refusal> {
        Ok(match call {
            Call::About {} => Answer::About(About::new(self.title)),
            Call::Start { setup } => Answer::Start(self.game.insert(GameOf::new(self.title, setup)?).status()),
            Call::Load { save, accept_changes } => {
                let on_change = if accept_changes == Some(true) { OnChange::Accept } else { OnChange::Refuse };
                Answer::Load(self.game.insert(GameOf::load_text(self.title, &save, on_change)?).status())
            }
            Call::Save { bots } => {
                let (game, bots) = (self.game.as_ref().ok_or_else(no_game)?, bots.unwrap_or_default());
                bots.iter().try_for_each(|&player| game.check_player(player))?;
                Answer::Save(self.scribe.write(game, bots))
            }
            call => self.game()?.answer(call)?,
        })
    }
}

impl<R: Playable> GameOf<R> {
    /// Answers a call about this game.
    pub(super) fn answer(&mut self, mut call: CallOf<R>) -> Result<AnswerOf<R>, Refusal> {
        if let Some(&mut Some(player)) = call.player_mut() {
            self.check_player(player)?;
        }
        let known = self.log().len();
        Ok(match call {
            Call::About {} | Call::Start { .. } | Call::Load { .. } | Call::Save { .. } => {
                return Err(bad_call("only a session answers it"));
            }
            Call::Seat { player, message } => Answer::Seat(self.seat(player)?.reply(&message)),
            Call::Status {} => Answer::Status(self.status()),
            Call::Screen { player, at } => Answer::Screen(self.at(at)?.screen(player)),
            Call::Choices { player } => Answer::Choices(self.choices(player)),
            Call::State { player, at } => Answer::State(self.at(at)?.snapshot_for(player)),
            Call::Log { player, from } => Answer::Log(self.lines(player, from.unwrap_or(0))),
            Call::Check { action, price, player } => {
                let cost = priced::<R>(action, price).and_then(|action| self.cost_for(player, &action));
                Answer::Check(Verdict { cost: cost.as_ref().ok().copied(), refusal: cost.err() })
            }
            Call::Preview { action, price, player } => {
                let action = priced::<R>(action, price)?;
                self.cost_for(player, &action)?;
                Answer::Preview(self.preview(&action, player)?)
            }
            Call::Apply { action, price, player } => {
                let action = priced::<R>(action, price)?;
                match player {
                    Some(player) => self.apply_as(player, action)?,
                    None => self.apply(action)?,
                };
                Answer::Apply(self.lines(None, known))
            }
            Call::Proposal {} => Answer::Proposal(self.proposal().cloned()),
            Call::Accept { player } => {
                self.accept(player.or(self.asked_to_agree()).unwrap_or_default())?;
                Answer::Accept(self.lines(None, known))
            }
            Call::Decline { player } => {
                self.decline(player.or(self.asked_to_agree()).unwrap_or_default())?;
                Answer::Decline(self.status())
            }
            Call::Undo {} => Answer::Undo(self.undo()),
            Call::Suggest { seed } => Answer::Suggest(self.suggest(seed.unwrap_or(0))),
            Call::Draw { picture, after: None, at } => Answer::Draw(self.at(at)?.draw(&picture)?),
            Call::Look { subject, at } => Answer::Look(self.at(at)?.look(&subject)?),
            Call::Draw { picture, after: Some(action), at } => {
                let mut game = self.at(at)?.into_owned();
                if !Self::is_answer(&action) {
                    game.step(action)?;
                }
                Answer::Draw(game.draw(&picture)?)
            }
            Call::Result {} => Answer::Result(self.result()),
        })
    }

    /// Answers the host, as [`Session::reply`] does, but for the calls that begin or save a game.
    #[doc(hidden)]
    pub fn reply(&mut self, call: &str) -> String {
        let rules = self.rules().clone();
        rules.with_names(|| match read_call::<R>(call, limits::CALL_FROM_SEAT) {
            Ok(AnyCall::Shared(call)) => write_reply(self.answer(call)),
            Ok(AnyCall::Own(call)) => write_reply(R::answer(self, call)),
            Err(refusal) => write_reply::<()>(Err(refusal)),
        })
    }

    /// Whether [`Self::reply`] could change the game with a call.
    #[doc(hidden)]
    pub fn may_be_changed_by(&self, call: &str) -> bool {
        let call = self.rules().with_names(|| read_call::<R>(call, limits::CALL_FROM_SEAT));
        matches!(call, Ok(AnyCall::Shared(call)) if call.may_change_a_game())
    }

    fn at(&self, move_number: Option<usize>) -> Result<Cow<'_, Self>, Refusal> {
        let Some(number) = move_number else { return Ok(Cow::Borrowed(self)) };
        let too_late = || Refusal::new("no_move", format!("The moves so far are 0 to {}.", self.decisions()));
        self.at_move(number).map(Cow::Owned).ok_or_else(too_late)
    }

    pub(super) fn check_player(&self, player: PlayerId) -> Result<(), Refusal> {
        let count = self.setup().players.len();
        if player.index() < count { Ok(()) } else { Err(bad_call(format_args!("the players are 0 to {}", count - 1))) }
    }

    /// What an action would cost, as a player or an onlooker may be told.
    fn cost_for(&self, player: Option<PlayerId>, action: &ActionOf<R::Move>) -> Result<Money, Refusal> {
        match player {
            Some(player) => self.authorise(player, action)?,
            // Which moves are legal would tell an onlooker what is in a secret hand.
            None if self.status().secret => return Err(Rule::NotYourTurn.into()),
            None => {}
        }
        self.cost(action)
    }
}

/// The action with a price in place of its own.
fn priced<R: Playable>(mut action: ActionOf<R::Move>, price: Option<Money>) -> Result<ActionOf<R::Move>, Refusal> {
    if let Some(price) = price {
        *R::price(&mut action.play).ok_or_else(|| bad_call("this action takes no `price`"))? = price;
    }
    Ok(action)
}
