//! Saved games: the format, and making one.

mod figures;
mod json;
mod load;
mod scribe;

use serde::{Deserialize, Serialize};

pub use figures::Figures;
pub(crate) use figures::Of;
use figures::{Changes, Tracker};
pub use load::{LoadFailure, OnChange};
pub use scribe::Scribe;

use crate::core::{PlayerId, Refusal};
use crate::game::{GameOf, Mechanics, PlayedOf, Proposal, SetupOf};

/// A saved game: its set-up and its actions, by name, and the figures that they came to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename = "Save", deny_unknown_fields)]
#[non_exhaustive]
pub struct SaveOf<G, M> {
    /// The version of this format.
    pub format: u32,
    /// The name of the title. The game loads under no other.
    pub title: String,
    /// The title's fingerprint when the game was saved. The game still loads under another if its figures hold.
    pub fingerprint: String,
    pub setup: SetupOf<G>,
    /// The players whose moves a frontend had a bot make. The rules take no notice.
    #[serde(default)]
    pub bots: Vec<PlayerId>,
    /// The deal that was waiting for an answer.
    #[serde(default = "Option::<Proposal<M>>::default")]
    pub proposal: Option<Proposal<M>>,
    /// How many actions at the start come from a save of format 1, and keep the rules that they were played by.
    #[serde(default)]
    pub format_1_actions: usize,
    pub actions: Vec<PlayedOf<M>>,
    /// The figures of the set-up, and then those that each action changed. One that is gone is `null`.
    #[serde(default)]
    pub figures: Vec<Changes>,
}

impl<G, M> SaveOf<G, M> {
    /// The format that this version writes.
    pub const FORMAT: u32 = 2;

    fn can_read(format: u64) -> Result<(), Refusal> {
        let by = if format > 0 { ", by a later version of railspec" } else { ", which does not exist" };
        let refusal = || Refusal::new("bad_save", format!("This game was saved in format {format}{by}."));
        if (1..=Self::FORMAT.into()).contains(&format) { Ok(()) } else { Err(refusal()) }
    }
}

impl<R: Mechanics> GameOf<R> {
    /// The game so far, with every secret. Working out its figures plays the game again.
    pub fn save(&self) -> SaveOf<R::Given, R::Move> {
        let (mut tracker, mut figures) = (Tracker::default(), Vec::new());
        let retraced = self.retrace::<Refusal>(|game| {
            figures.push(tracker.changes(game).into_iter().collect());
            Ok(())
        });
        debug_assert!(retraced.is_ok(), "the rules gave two answers to one move");
        SaveOf { actions: self.history().to_vec(), figures, ..self.save_without_actions() }
    }

    fn save_without_actions(&self) -> SaveOf<R::Given, R::Move> {
        SaveOf {
            format: SaveOf::<R::Given, R::Move>::FORMAT,
            title: self.rules().name.clone(),
            fingerprint: self.rules().fingerprint.clone(),
            setup: self.setup().clone(),
            bots: Vec::new(),
            proposal: self.proposal().cloned(),
            format_1_actions: self.format_1_actions,
            actions: Vec::new(),
            figures: Vec::new(),
        }
    }
}
