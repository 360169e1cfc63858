//! Powers that are declared before a tile is laid, so that several can serve one lay.
//!
//! They are `recorded_as lay_tile`. A record has no entry for them: the lay is by the first one's private, and has the
//! others as its `combo_entities`.

use railspec_engine::*;

use super::bad_record;
use super::record::{Entry, id_text};
use super::replay::Replay;
use super::translate::known;

/// The private of an action that is such a power.
pub(super) fn declaring_private(rules: &Rules, action: ActionId) -> Option<PrivateId> {
    let action = &rules.actions[action];
    action.private.filter(|_| action.in_play && action.recorded_as == "lay_tile" && action.kind() == MoveKind::Use)
}

impl Replay {
    fn declarations(&self, private: PrivateId) -> impl Iterator<Item = Action> {
        let (rules, by) = (self.game.rules(), self.game.view().acting());
        let powers =
            rules.actions.iter().map(|(id, _)| id).filter(move |&id| declaring_private(rules, id) == Some(private));
        powers.filter_map(move |action| Some(Move::Use { action, choices: Vec::new() }.by(by?)))
    }

    /// The privates that a lay is by.
    pub(super) fn laying_privates(&self, entry: &Entry) -> Result<Vec<PrivateId>, Refusal> {
        let (first, others) = (id_text(&entry.entity), entry.combo_entities.as_deref().unwrap_or_default());
        match (entry.kind.as_str(), entry.entity_type.as_str(), others) {
            ("lay_tile", "company", _) => [&first]
                .into_iter()
                .chain(others)
                .map(|id| known(self.game.rules().privates.find(id), "private", id))
                .collect(),
            ("lay_tile", _, [_, ..]) => Err(bad_record("Only the `lay_tile` of a private can have `combo_entities`.")),
            _ => Ok(Vec::new()),
        }
    }

    /// Those of them whose powers have yet to be declared. At most one can have a power that lays the tile itself.
    fn to_declare(&self, entry: &Entry) -> Result<Vec<PrivateId>, Refusal> {
        let privates = self.laying_privates(entry)?.into_iter().filter(|private| !self.declared.contains(private));
        let (declaring, laying): (Vec<_>, Vec<_>) = privates.partition(|&it| self.declarations(it).next().is_some());
        if laying.len() > 1 {
            Err(bad_record("The `combo_entities` of this `lay_tile` cannot be played together."))
        } else {
            Ok(declaring)
        }
    }

    /// Declares the powers that an entry names, in any order that is legal, and then does `lay`. After a refusal none has
    /// been declared.
    pub(super) fn with_declared_powers(
        &mut self,
        entry: &Entry,
        lay: impl FnOnce(&mut Self) -> Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let (mut waiting, known) = (self.to_declare(entry)?, self.declared.len());
        let mut outcome = Ok(());
        while outcome.is_ok() && !waiting.is_empty() {
            let ways =
                waiting.iter().enumerate().flat_map(|(place, &it)| self.declarations(it).map(move |way| (place, way)));
            let mut ways: Vec<_> = ways.collect();
            ways.sort_by_cached_key(|(_, way)| self.game.check(way).is_err());
            outcome = match ways.into_iter().next() {
                Some((place, way)) => self.declare(waiting.remove(place), way),
                None => Err(Rule::ActionUnavailable.into()),
            };
        }
        outcome.and_then(|()| lay(self)).inspect_err(|_| {
            for _ in self.declared.split_off(known) {
                self.game.undo();
            }
        })
    }

    pub(super) fn declare(&mut self, private: PrivateId, power: Action) -> Result<(), Refusal> {
        self.game.step(power)?;
        self.declared.push(private);
        Ok(())
    }
}
