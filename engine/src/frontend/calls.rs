//! The calls of a [`Session`](super::Session), each declared once with its answer. The schemas and the TypeScript
//! package are made from these declarations.

use serde::{Deserialize, Serialize};

use super::{Choice, Detail, Line, Preview, Screen, Status};
use crate::core::{PlayerId, Refusal, limits};
use crate::formula::Money;
use crate::game::{ActionOf, Proposal, SetupOf};
use crate::ids::*;
use crate::model::{Row, Title, Variant};

macro_rules! calls {
    ($($(#[doc = $doc:literal])* $call:ident $name:ident {
        $($(#[doc = $field_doc:literal])* $field:ident: $ty:ty,)*
    } -> $answer:ty;)*) => {
        /// A question or an order. Where it takes a `player`, the answer has only what he may see; without one, only
        /// what everybody may.
        #[derive(Clone, Debug, Serialize, Deserialize)]
        #[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
        #[serde(tag = "call", rename_all = "snake_case", deny_unknown_fields)]
        pub enum Call<G, M> {
            $($(#[doc = $doc])* $call { $($(#[doc = $field_doc])* $field: $ty,)* },)*
        }

        #[derive(Serialize)]
        #[serde(untagged)]
        pub(super) enum Answer<M, E, S> {
            $($call($answer),)*
        }

        /// What each call answers.
        #[cfg(feature = "schemars")]
        #[derive(Serialize, schemars::JsonSchema)]
        pub struct Answers<M, E, S> {
            $($name: $answer,)*
        }
    };
}

calls! {
    /// The title's name, its numbers of players and its options. It needs no game.
    About about {} -> About;
    /// Begins a game, in place of any other.
    Start start {
        setup: SetupOf<G>,
    } -> Status;
    /// Takes up a saved game, in place of any other.
    Load load {
        /// The text of the file.
        save: String,
        /// Whether to go on under the new rules, if the title no longer plays the game to the same figures.
        accept_changes: Option<bool>,
    } -> Status;
    /// The text of a file to save the game in. It holds every secret.
    Save save {
        /// The players whose moves a bot makes, to be noted in the file.
        bots: Option<Vec<PlayerId>>,
    } -> String;
    /// Answers a client that has one player's seat. Whatever it sends, it gets only that player's views and moves.
    Seat seat {
        player: PlayerId,
        /// The client's call, as the text that it sent. The answer is the text to send back.
        message: String,
    } -> String;
    /// Whose turn it is, and what for.
    Status status {} -> Status;
    /// Everything to show but the log: the status, the choices, the holdings and the ids of the pictures.
    Screen screen {
        player: Option<PlayerId>,
        /// The position after this move, in place of the present one. With 0, before the first.
        at: Option<usize>,
    } -> Screen<M>;
    /// What a player can do now. Without one, what anybody can.
    Choices choices {
        player: Option<PlayerId>,
    } -> Vec<Choice<M>>;
    /// The position as data.
    State state {
        player: Option<PlayerId>,
        /// The position after this move, in place of the present one. With 0, before the first.
        at: Option<usize>,
    } -> S;
    /// What has happened, as events and in words.
    Log log {
        player: Option<PlayerId>,
        /// How many lines to leave out at the start.
        from: Option<usize>,
    } -> Vec<Line<E>>;
    /// What an action would cost, or why it is not legal.
    Check check {
        action: ActionOf<M>,
        /// A price in place of the action's own.
        price: Option<Money>,
        /// Who asks. An action that is somebody else's to decide is not legal for him.
        player: Option<PlayerId>,
    } -> Verdict;
    /// What a move would lead to, without making it. It tells nothing that the player may not see now.
    Preview preview {
        action: ActionOf<M>,
        /// A price in place of the action's own.
        price: Option<Money>,
        /// Who asks. An action that is somebody else's to decide is refused.
        player: Option<PlayerId>,
    } -> Preview<E, S>;
    /// Makes a move, and gives what followed, as everybody may see it. A refusal changes nothing. A move that others
    /// must agree to is only proposed.
    Apply apply {
        action: ActionOf<M>,
        /// A price in place of the action's own.
        price: Option<Money>,
        /// Who sent it. An action that is somebody else's to decide is refused. Without one, anybody's is made.
        player: Option<PlayerId>,
    } -> Vec<Line<E>>;
    /// The deal that waits for an answer, if there is one.
    Proposal proposal {} -> Option<Proposal<M>>;
    /// Agrees to that deal. Once everybody has, it is made, and this gives what followed.
    Accept accept {
        /// Who agrees. Without one, the player whom the status names.
        player: Option<PlayerId>,
    } -> Vec<Line<E>>;
    /// Turns that deal down or, for the player who proposed it, takes it back.
    Decline decline {
        /// Who declines. Without one, the player whom the status names.
        player: Option<PlayerId>,
    } -> Status;
    /// Takes back a proposal or else the last decision, and gives it, if there was one.
    Undo undo {} -> Option<ActionOf<M>>;
    /// What a bot would do now, unless the game is over. One position and one seed give one answer.
    Suggest suggest {
        seed: Option<u64>,
    } -> Option<ActionOf<M>>;
    /// A picture as SVG.
    Draw draw {
        /// Its id, as the screen gives it. The map is `map`.
        picture: String,
        /// A move to show as if it had been made.
        after: Option<ActionOf<M>>,
        /// The position after this move, in place of the present one. With 0, before the first.
        at: Option<usize>,
    } -> String;
    /// What there is to know about something on the board.
    Look look {
        /// `hex/ID`, `tile/ID`, or the id of a picture.
        subject: String,
        /// The position after this move, in place of the present one. With 0, before the first.
        at: Option<usize>,
    } -> Detail;
    /// Each player's score, once the game is over.
    Result result {} -> Option<Vec<Money>>;
}

/// Whether an action is legal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Verdict {
    /// What it costs, if it is legal.
    pub cost: Option<Money>,
    /// Why it is not, otherwise.
    pub refusal: Option<Refusal>,
}

/// What there is to choose before a game begins.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct About {
    pub title: String,
    pub fingerprint: String,
    /// The numbers of players that can play, some perhaps only with an option.
    pub players: Vec<usize>,
    pub options: Vec<OptionInfo>,
}

/// An optional rule.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct OptionInfo {
    pub id: OptionId,
    pub name: String,
    /// What it changes.
    pub text: String,
    /// The numbers of players that it is for.
    pub players: Vec<usize>,
}

impl About {
    pub fn new(title: &Title) -> About {
        let mut players: Vec<usize> = title.players.rows().iter().filter_map(|row| row.id.parse().ok()).collect();
        players.retain(|&count| count <= limits::PLAYERS);
        players.sort_unstable();
        let option = |(id, option): (OptionId, &crate::model::GameOption)| OptionInfo {
            id,
            name: super::name_or_id(&option.name, &option.id),
            text: title.notes.wording(Row::Option(id), "text", None).into(),
            players: players.iter().copied().filter(|&count| Variant::new(title, count, &[id]).is_ok()).collect(),
        };
        let options = title.options.in_play().map(option).collect();
        About { title: title.name.clone(), fingerprint: title.fingerprint.clone(), players, options }
    }
}
