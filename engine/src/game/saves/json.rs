//! Saved games as JSON text.

use serde_json::Value;

use super::load::check_name;
use super::{LoadFailure, OnChange, SaveOf, Scribe};
use crate::core::{Refusal, strict};
use crate::game::{GameOf, Mechanics};
use crate::model::Title;

fn bad_save(why: impl std::fmt::Display) -> Refusal {
    Refusal::new("bad_save", format!("This is not a saved game of this title: {why}."))
}

impl<R: Mechanics> GameOf<R> {
    /// The text of a saved game, with a line for each action.
    pub fn save_json(&self) -> String {
        Scribe::default().write(self, Vec::new())
    }

    /// As [`Self::load`], from the text of a saved game.
    pub fn load_json(title: &Title, text: &str) -> Result<Self, Refusal> {
        Self::load_text(title, text, OnChange::Refuse)
    }

    /// As [`Self::load_accepting_changes`], from the text of a saved game.
    pub fn load_json_accepting_changes(title: &Title, text: &str) -> Result<Self, Refusal> {
        Self::load_text(title, text, OnChange::Accept)
    }

    #[doc(hidden)]
    pub fn load_text(title: &Title, text: &str, on_change: OnChange) -> Result<Self, Refusal> {
        let json = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(bad_save)?;
        Self::load_value(title, json, on_change).map_err(LoadFailure::into_refusal)
    }

    #[doc(hidden)]
    pub fn load_value(title: &Title, mut json: Value, on_change: OnChange) -> Result<Self, LoadFailure> {
        let format =
            json["format"].as_u64().ok_or_else(|| bad_save("its `format` is missing, or is not a whole number"));
        SaveOf::<R::Given, R::Move>::can_read(format?)?;
        // Another title's names would not be found, and that would hide the cause.
        json["title"].as_str().map_or(Ok(()), |name| check_name(title, name))?;
        let actions = json["actions"].as_array_mut().map(std::mem::take).unwrap_or_default();
        title.with_names(|| {
            let mut save: SaveOf<R::Given, R::Move> = strict::from_value(&json).map_err(bad_save)?;
            for (action, number) in actions.iter().zip(1..) {
                match strict::from_value(action) {
                    Ok(played) => save.actions.push(played),
                    Err(error) => {
                        // An earlier action may be at fault too, and is then the one to report.
                        Self::try_load(title, save, on_change)?;
                        let refusal = Refusal::new("bad_save", format!("It cannot be read: {error}."));
                        return Err(LoadFailure { action: Some(number), ..refusal.into() });
                    }
                }
            }
            Self::try_load(title, save, on_change)
        })
    }
}
