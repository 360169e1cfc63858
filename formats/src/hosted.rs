//! The engine's generic loops, for each family.
//!
//! Generic code is compiled in the crate that names its types. The command is not optimised, to keep the build short,
//! so whatever it spends time in is named here.

use railspec_engine::frontend::{Playable, Session};
use railspec_engine::model::Title;
use railspec_engine::playtest::{Bot, Playtest, ViolationOf};
use railspec_engine::{GameOf, LoadFailure, OnChange, PlayerId, Rules, Scribe, boom};
use serde_json::{Value, json};

use crate::save::SavedGame;
use crate::site::{Recorder, Stumble};

/// The number of decisions in a game that the bots finished, or what stopped them.
pub type Outcome<Move> = Result<usize, ViolationOf<Move>>;

/// Who makes a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Asker {
    Host,
    Player(PlayerId),
    Onlooker,
}

pub trait Hosted: Playable + Playtest {
    /// [`Session::reply`]
    fn reply(session: &mut Session<Self>, call: &str) -> String;

    /// Answers a call about a game that several people share.
    fn reply_to(asker: Asker, game: &mut GameOf<Self>, call: &str) -> String;

    /// [`GameOf::may_be_changed_by`]
    fn may_change(game: &GameOf<Self>, call: &str) -> bool;

    /// [`Scribe::write`]
    fn write_save(scribe: &mut Scribe<Self>, game: &GameOf<Self>, bots: &[PlayerId]) -> String;

    /// [`GameOf::load_value`]. A failure has the number of the action at fault.
    fn load(title: &Title, save: Value, on_change: OnChange) -> Result<GameOf<Self>, LoadFailure>;

    /// [`Bot::play_out`]
    fn play_out(bot: Bot, game: &mut GameOf<Self>) -> Outcome<Self::Move>;

    /// [`SavedGame::replay`]
    fn replay_saved(saved: SavedGame, title: &Title, on_change: OnChange) -> Result<GameOf<Self>, Stumble>;
}

macro_rules! host {
    ($($rules:ty),*) => {$(
        impl Hosted for $rules {
            fn reply(session: &mut Session<Self>, call: &str) -> String {
                session.reply(call)
            }

            fn reply_to(asker: Asker, game: &mut GameOf<Self>, call: &str) -> String {
                match asker {
                    Asker::Host => game.reply(call),
                    Asker::Onlooker => game.onlooker().reply(call),
                    Asker::Player(player) => match game.seat(player) {
                        Ok(mut seat) => seat.reply(call),
                        Err(refusal) => json!({ "error": refusal }).to_string(),
                    },
                }
            }

            fn may_change(game: &GameOf<Self>, call: &str) -> bool {
                game.may_be_changed_by(call)
            }

            fn write_save(scribe: &mut Scribe<Self>, game: &GameOf<Self>, bots: &[PlayerId]) -> String {
                scribe.write(game, bots.into())
            }

            fn load(title: &Title, save: Value, on_change: OnChange) -> Result<GameOf<Self>, LoadFailure> {
                GameOf::load_value(title, save, on_change)
            }

            fn play_out(mut bot: Bot, game: &mut GameOf<Self>) -> Outcome<Self::Move> {
                bot.play_out(game)
            }

            fn replay_saved(saved: SavedGame, title: &Title, on_change: OnChange) -> Result<GameOf<Self>, Stumble> {
                saved.replay(title, on_change)
            }
        }
    )*};
}
host!(Rules, boom::Rules);

/// [`Bot::play_out`], in a game that is being recorded.
pub fn play_out_recorded(mut bot: Bot, recorder: &mut Recorder) -> Outcome<railspec_engine::Move> {
    bot.play_out(recorder)
}
