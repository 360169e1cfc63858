//! Saved games as JSON text.

use serde::Deserialize;
use serde_json::Value;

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
        let mut json: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(bad_save)?;
        let format = json
            .get("format")
            .and_then(Value::as_u64)
            .ok_or_else(|| bad_save("its `format` is missing, or is not a whole number"))?;
        SaveOf::<R::Given, R::Move>::can_read(format)?;
        let other = json["title"].as_str().filter(|&name| name != title.name).map(String::from);
        let actions = json["actions"].as_array_mut().map(std::mem::take).unwrap_or_default();
        let loaded = title.with_names(|| {
            let mut save = SaveOf::deserialize(&json).map_err(bad_save)?;
            for (action, number) in actions.iter().zip(1..) {
                match PlayedOf::deserialize(action) {
                    Ok(played) => save.actions.push(played),
                    Err(error) => {
                        Self::load(title, save)?;
                        return Err(Refusal::new("bad_save", format!("Action {number} cannot be read: {error}.")));
                    }
                }
            }
            Self::load(title, save)
        });
        loaded.map_err(|refusal| match other {
            Some(other) => Refusal {
                message: format!("This is a game of {other}, not of {}. {}", title.name, refusal.message),
                ..refusal
            },
            None => refusal,
        })
    }
}
