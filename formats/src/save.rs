//! The engine's own saved games, as JSON.

use railspec_engine::model::Title;
use railspec_engine::playtest::{Playtest, ViolationOf};
use railspec_engine::{GameOf, Mechanics, PlayedOf, Refusal, SaveOf};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::{Value, json};

use crate::site::Stumble;

/// A saved game whose names have yet to be looked up in its title.
pub struct SavedGame {
    pub title: String,
    json: Value,
}

fn bad_save(error: serde_json::Error) -> Refusal {
    Refusal::new("bad_save", format!("This is not a saved game of this title: {error}."))
}

impl SavedGame {
    /// `None` if the text is anything else, such as a record of 18xx.games.
    pub fn parse(text: &str) -> Option<SavedGame> {
        #[derive(Deserialize)]
        struct Marks {
            title: String,
            #[serde(rename = "setup")]
            _setup: IgnoredAny,
        }
        let Marks { title, .. } = crate::json::parse(text).ok()?;
        Some(SavedGame { title, json: crate::json::parse(text).ok()? })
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
        }
        Some(self)
    }

    /// Plays it, and holds it to the invariants. Actions are numbered from 1.
    pub fn replay<R: Playtest>(mut self, title: &Title) -> Result<GameOf<R>, Stumble> {
        title.is_of(R::FAMILY)?;
        // Under a changed title the engine's own passes may fall elsewhere.
        if self.json["fingerprint"] != title.fingerprint.as_str()
            && let Ok(game) = GameOf::<R>::load_json(title, &self.json.to_string())
        {
            self.json = title.with_names(|| json!(game.save()));
        }
        self.json["fingerprint"] = title.fingerprint.as_str().into();
        let actions = self.json["actions"].as_array_mut().map(std::mem::take).unwrap_or_default();
        let mut game =
            GameOf::<R>::load(title, title.with_names(|| SaveOf::deserialize(&self.json)).map_err(bad_save)?)?;
        let (mut audit, mut decisions) = (R::audit(&game), 0);
        let broken = |violation: ViolationOf<R::Move>| Refusal::new(violation.flaw.word(), violation.message);
        let read: Vec<_> = title.with_names(|| actions.iter().map(PlayedOf::<R::Move>::deserialize).collect());
        for (played, number) in read.into_iter().zip(1..) {
            let stumble = |refusal| Stumble { action: Some(number), refusal };
            let played = played.map_err(bad_save).map_err(stumble)?;
            decisions += usize::from(!played.automatic);
            game.step(played.action).map_err(stumble)?;
            R::recount(&mut audit, &game).map_err(broken).map_err(stumble)?;
        }
        let last = Some(actions.len() as u64).filter(|&count| count > 0);
        R::check_progress(&game, decisions).map_err(|it| Stumble { action: last, refusal: broken(it) })?;
        Ok(game)
    }
}
