//! Saved games as JSON text.

use serde::Deserialize;
use serde_json::Value;

use crate::game::LoadFailure;
use crate::model::Title;
use crate::{GameOf, Mechanics, PlayedOf, Refusal, SaveOf};

fn bad_save(why: impl std::fmt::Display) -> Refusal {
    Refusal::new("bad_save", format!("This is not a saved game of this title: {why}."))
}

impl<R: Mechanics> GameOf<R> {
    /// The text of a saved game, with a line for each action.
    pub fn save_json(&self) -> String {
        let mut save = self.save();
        self.rules().with_names(|| {
            let lines = save.actions.drain(..).filter_map(|played| serde_json::to_string(&played).ok());
            let lines = lines.collect::<Vec<_>>().join(",\n");
            // The actions are the last field, so the text ends in their empty list.
            let head = serde_json::to_string(&save).unwrap_or_default();
            format!("{}\n{lines}\n]}}\n", head.trim_end_matches([']', '}']))
        })
    }

    /// Replays the text of a saved game. A refusal names the first action that cannot be read or does not hold.
    pub fn load_json(title: &Title, text: &str) -> Result<Self, Refusal> {
        let json: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(bad_save)?;
        let other = json["title"].as_str().filter(|&name| name != title.name).map(String::from);
        let about = other.map(|other| format!("This is a game of {other}, not of {}. ", title.name));
        let refusal = |refusal: Refusal| Refusal { message: about.unwrap_or_default() + &refusal.message, ..refusal };
        Self::load_value(title, json).map_err(LoadFailure::into_refusal).map_err(refusal)
    }

    #[doc(hidden)]
    pub fn load_value(title: &Title, mut json: Value) -> Result<Self, LoadFailure> {
        let format =
            json["format"].as_u64().ok_or_else(|| bad_save("its `format` is missing, or is not a whole number"));
        SaveOf::<R::Given, R::Move>::can_read(format?)?;
        let actions = json["actions"].as_array_mut().map(std::mem::take).unwrap_or_default();
        title.with_names(|| {
            let mut save = SaveOf::deserialize(&json).map_err(bad_save)?;
            for (action, number) in actions.iter().zip(1..) {
                match PlayedOf::deserialize(action) {
                    Ok(played) => save.actions.push(played),
                    Err(error) => {
                        Self::try_load(title, save)?;
                        let refusal = Refusal::new("bad_save", format!("It cannot be read: {error}."));
                        return Err(LoadFailure { action: Some(number), refusal });
                    }
                }
            }
            Self::try_load(title, save)
        })
    }
}
