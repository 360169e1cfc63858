//! What a page asks of the server itself, and not of a game's rules. `web/src/served/link.ts` has the same types.

use railspec_engine::{PlayerId, Refusal};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Deserialize)]
#[serde(tag = "order", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Order {
    /// Begins a game, and gives its id. Without a `seed` in the set-up, one is drawn.
    Start {
        setup: Value,
        bots: Vec<PlayerId>,
    },
    /// The same from the position that an example is given or, with `after`, from where it ends.
    StartExample {
        name: String,
        after: bool,
    },
    /// The same from the text of a saved game.
    Load {
        save: String,
    },
    /// Takes back the last move. For the host, the last that a person made.
    Undo {},
    /// The rules sheet, as a page.
    Rules {},
    /// The text of the saved game.
    Save {},
    /// The moves so far, or as far as move `at`, as an `example`.
    Example {
        name: String,
        at: Option<usize>,
    },
    Bots {
        bots: Vec<PlayerId>,
        pace: Pace,
    },
    /// Settles a [`Conflict`]: the game goes on under the new rules, or keeps the old.
    Follow {
        accept: bool,
    },
    /// Makes new links, in place of the old.
    NewLinks {},
}

impl Order {
    /// No order is left to a wildcard, so that a new one cannot reach the guests unconsidered.
    pub(super) fn is_for_guests(&self) -> bool {
        match self {
            Order::Undo {} | Order::Rules {} => true,
            Order::Start { .. } | Order::StartExample { .. } | Order::Load { .. } | Order::Save {} => false,
            Order::Example { .. } | Order::Bots { .. } | Order::Follow { .. } | Order::NewLinks {} => false,
        }
    }
}

/// How soon bots move.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pace {
    Paused,
    #[default]
    Watch,
    Hurry,
}

/// How the title, as it now is, would play a game otherwise.
#[derive(Clone, Serialize)]
pub(super) struct Conflict {
    pub(super) message: String,
    /// How many of its moves it would have under the new rules, unless it could not even begin.
    pub(super) moves_kept: Option<usize>,
    /// How many it has.
    pub(super) moves: usize,
}

pub(super) fn reply(answer: Result<Value, Refusal>) -> String {
    answer.map_or_else(|refusal| json!({ "error": refusal }), |answer| json!({ "ok": answer })).to_string()
}

/// A guest may be told this, so it names no file.
pub(super) fn not_saved(error: std::io::Error) -> Refusal {
    Refusal::new(
        "not_saved",
        format!("Nothing was done, because the host's computer cannot save it: {}.", error.kind()),
    )
}
