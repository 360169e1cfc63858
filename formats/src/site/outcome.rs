//! How a record says that its game ended.

use std::collections::BTreeMap;

use railspec_engine::Refusal;
use railspec_engine::formula::Money;

use super::record::{Record, id_text};
use super::replay::Replay;

impl Record {
    /// The result that it states, by the players' ids. Until 2022 the site wrote their names instead.
    pub(super) fn result_by_id(&self) -> Option<BTreeMap<String, Money>> {
        let stated = self.result.as_ref().filter(|result| !result.is_empty())?;
        let id_of = |name: &String| {
            let player = self.players.iter().find(|player| player.name.as_ref() == Some(name))?;
            Some(id_text(&player.id()))
        };
        let has_ids = self.players.iter().all(|player| stated.contains_key(&id_text(&player.id())));
        let by_name = stated.iter().map(|(name, &score)| Some((id_of(name)?, score))).collect::<Option<_>>();
        Some(by_name.filter(|_| !has_ids).unwrap_or_else(|| stated.clone()))
    }
}

impl Replay {
    /// Whether the game has come out as far as its record says. One that is called active may well be over.
    pub(super) fn check_outcome(&self, record: &Record) -> Result<(), Refusal> {
        const NOT_OVER: &str = "the game is not over";
        let found = self.result();
        if let Some(recorded) = record.result_by_id().filter(|recorded| found.as_ref() != Some(recorded)) {
            let found = found.map_or(NOT_OVER.into(), |found| format!("the rules give {found:?}"));
            return Err(Refusal::new("result_differs", format!("The record's result is {recorded:?}, but {found}.")));
        }
        let ending = self.end_reason();
        let is_by_agreement = ending.is_some() && self.game.view().ending().is_none();
        let claim = match (record.game_end_reason.as_deref(), record.manually_ended) {
            (Some(reason), _) if ending != Some(reason) => format!("`game_end_reason` is `{reason}`"),
            (_, Some(claimed)) if claimed != is_by_agreement => format!("`manually_ended` is {claimed}"),
            _ if record.status.as_deref() == Some("finished") && ending.is_none() => "`status` is `finished`".into(),
            _ => return Ok(()),
        };
        let found = ending.map_or(NOT_OVER.into(), |ending| format!("the rules give the ending `{ending}`"));
        Err(Refusal::new("ending_differs", format!("The record's {claim}, but {found}.")))
    }
}
