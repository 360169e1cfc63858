//! The engine's own saved games, as JSON.

use std::collections::BTreeMap;

use railspec_engine::model::Title;
use railspec_engine::playtest::{Playtest, ViolationOf};
use railspec_engine::{GameOf, Mechanics, OnChange, PlayedOf, Refusal};
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::site::Stumble;

/// A saved game whose names have yet to be looked up in its title.
#[derive(Clone)]
pub struct SavedGame {
    pub title: String,
    json: Value,
}

impl SavedGame {
    /// `None` if the text is anything else, such as a record of 18xx.games.
    pub fn parse(text: &str) -> Option<SavedGame> {
        // Only the keys are read at first, since a record would cost much time and memory as a `Value`.
        crate::json::parse::<BTreeMap<String, IgnoredAny>>(text).ok()?.get("setup")?;
        let json: Value = crate::json::parse(text).ok()?;
        Some(SavedGame { title: json.get("title")?.as_str()?.into(), json })
    }

    /// A game as it stood at a violation, with the action that was refused if there was one.
    pub fn write<R: Mechanics>(game: &GameOf<R>, violation: &ViolationOf<R::Move>) -> Value {
        let mut save = game.save();
        save.actions.extend(violation.refused.clone().map(|action| PlayedOf { action, automatic: false }));
        game.rules().with_names(|| json!(save))
    }

    /// Leaves out an action, counted from 1, and all that follow it. `None` if there is no such action.
    pub fn cut_before(mut self, action: Option<u64>) -> Option<SavedGame> {
        if let Some(action) = action {
            let (actions, kept) = (self.json["actions"].as_array_mut()?, usize::try_from(action.checked_sub(1)?).ok()?);
            actions.get(kept)?;
            actions.truncate(kept);
            self.json.as_object_mut()?.remove("proposal");
        }
        Some(self)
    }

    /// Plays it, and holds it to the invariants. Actions are numbered from 1.
    pub fn replay<R: Playtest>(self, title: &Title, on_change: OnChange) -> Result<GameOf<R>, Stumble> {
        let stumble = |action: Option<usize>, refusal| Stumble { action: action.map(|number| number as u64), refusal };
        let broken = |violation: ViolationOf<R::Move>| Refusal::new(violation.flaw.word(), violation.message);
        let loaded =
            GameOf::<R>::load_value(title, self.json, on_change).map_err(|it| stumble(it.action, it.refusal))?;
        let mut audit = None;
        loaded.retrace(|game| {
            let audit = audit.get_or_insert_with(|| R::audit(game));
            R::recount(audit, game).map_err(|it| stumble(Some(game.history().len()), broken(it)))
        })?;
        let decisions = loaded.history().iter().filter(|played| !played.automatic).count();
        let last = Some(loaded.history().len()).filter(|&count| count > 0);
        R::check_progress(&loaded, decisions).map_err(|it| stumble(last, broken(it)))?;
        Ok(loaded)
    }
}
