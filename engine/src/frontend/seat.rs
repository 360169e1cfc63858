//! One player's seat: all that a server lets a client see and do.

use super::session::{AnyCall, CallOf, read_call, write_reply};
use super::{Call, Playable};
use crate::core::{PlayerId, Refusal, limits};
use crate::game::GameOf;

/// A game as one player has it. Through a seat there are only that player's views and moves: no secret of another's,
/// no seed, no way to load, save or undo, and no deal or ending without the others' consent.
#[derive(Debug)]
pub struct Seat<'g, R: Playable> {
    game: &'g mut GameOf<R>,
    /// An onlooker has none.
    player: Option<PlayerId>,
}

impl<R: Playable> GameOf<R> {
    /// One player's seat, for answering a client that is not trusted.
    pub fn seat(&mut self, player: PlayerId) -> Result<Seat<'_, R>, Refusal> {
        self.check_player(player)?;
        Ok(Seat { game: self, player: Some(player) })
    }

    /// The seat of somebody who only watches. He sees what everybody may, and makes no move.
    pub fn onlooker(&mut self) -> Seat<'_, R> {
        Seat { game: self, player: None }
    }
}

impl<R: Playable> Seat<'_, R> {
    /// Answers whatever text a client has sent, as [`Session::reply`](super::Session::reply) does. The answer is for
    /// that client alone. A call need not name its `player`, and can name no other.
    pub fn reply(&mut self, call: &str) -> String {
        let rules = self.game.rules().clone();
        rules.with_names(|| match read_call::<R>(call, limits::CALL_FROM_SEAT) {
            Ok(AnyCall::Shared(call)) => write_reply(self.confine(call).and_then(|call| self.game.answer(call))),
            Ok(AnyCall::Own(call)) => write_reply(R::answer(self.game, call)),
            Err(refusal) => write_reply::<()>(Err(refusal)),
        })
    }

    /// The call as this player's, if a player may make it.
    fn confine(&self, mut call: CallOf<R>) -> Result<CallOf<R>, Refusal> {
        if !call.is_for_players() {
            return Err(Refusal::new("host_only", "Only the host of the game can make that call."));
        }
        if self.player.is_none() && call.is_about_a_move() {
            return Err(Refusal::new("wrong_seat", "An onlooker makes no moves."));
        }
        let named = call.player_mut().and_then(|player| std::mem::replace(player, self.player));
        if named.is_some() && named != self.player {
            let whose = self.player.map_or("an onlooker".into(), |player| format!("player {}", player.0));
            return Err(Refusal::new("wrong_seat", format!("This is the seat of {whose}.")));
        }
        Ok(call)
    }
}

impl<G, M> Call<G, M> {
    /// No call is left to a wildcard, so that a new one cannot reach the seats unconsidered.
    fn is_for_players(&self) -> bool {
        match self {
            Call::About {} | Call::Start { .. } | Call::Load { .. } | Call::Undo {} | Call::Seat { .. } => false,
            // A save holds the seed, a bot's move may show a secret hand, and a picture of what would follow may show
            // what chance will bring.
            Call::Save { .. } | Call::Suggest { .. } | Call::Draw { after: Some(_), .. } => false,
            Call::Status {} | Call::Screen { .. } | Call::Choices { .. } | Call::State { .. } | Call::Log { .. } => {
                true
            }
            Call::Check { .. } | Call::Apply { .. } | Call::Draw { after: None, .. } | Call::Result {} => true,
            Call::Proposal {} | Call::Accept { .. } | Call::Decline { .. } => true,
            Call::Preview { .. } | Call::Look { .. } => true,
        }
    }

    pub(super) fn may_change_a_game(&self) -> bool {
        use Call::*;
        match self {
            Apply { .. } | Accept { .. } | Decline { .. } | Undo {} | Seat { .. } | Start { .. } | Load { .. } => true,
            About {} | Save { .. } | Status {} | Screen { .. } | Choices { .. } | State { .. } | Log { .. } => false,
            Check { .. } | Preview { .. } | Proposal {} | Suggest { .. } | Draw { .. } | Look { .. } | Result {} => {
                false
            }
        }
    }

    fn is_about_a_move(&self) -> bool {
        use Call::{Accept, Apply, Check, Decline, Preview};
        matches!(self, Check { .. } | Preview { .. } | Apply { .. } | Accept { .. } | Decline { .. })
    }

    /// Who asks, in a call whose answer or effect depends on that.
    pub(super) fn player_mut(&mut self) -> Option<&mut Option<PlayerId>> {
        match self {
            Call::Screen { player, .. }
            | Call::Choices { player }
            | Call::State { player, .. }
            | Call::Preview { player, .. }
            | Call::Log { player, .. }
            | Call::Check { player, .. }
            | Call::Apply { player, .. }
            | Call::Accept { player }
            | Call::Decline { player } => Some(player),
            Call::About {} | Call::Start { .. } | Call::Load { .. } | Call::Save { .. } | Call::Seat { .. } => None,
            Call::Status {} | Call::Proposal {} | Call::Undo {} | Call::Suggest { .. } => None,
            Call::Draw { .. } | Call::Look { .. } | Call::Result {} => None,
        }
    }
}
