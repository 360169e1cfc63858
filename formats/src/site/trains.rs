//! Who has each numbered train. A record says where a train comes from only by naming one.

use railspec_engine::model::Table;
use railspec_engine::{Event, Holder, Refusal, Rules, TrainId};

use super::bad_record;

/// One train: its kind and its number.
pub(super) type Numbered = (TrainId, u32);

pub(super) struct Trains {
    /// Those that a company or the pool has. Any other is taken to be in the bank.
    out: Vec<(Numbered, Holder)>,
    /// The number of the next that the bank sells of each kind.
    next: Table<TrainId, u32>,
}

/// Reads an id such as `3+1-2`.
pub(super) fn numbered(rules: &Rules, id: &str) -> Result<Numbered, Refusal> {
    let parts = id.rsplit_once('-').and_then(|(name, number)| Some((rules.trains.find(name)?, number.parse().ok()?)));
    parts.ok_or_else(|| bad_record(format!("There is no train `{id}`.")))
}

impl Trains {
    pub(super) fn new(rules: &Rules) -> Trains {
        Trains { out: Vec::new(), next: rules.trains.map(|_| 0) }
    }

    pub(super) fn holder(&self, train: Numbered) -> Holder {
        self.out.iter().find(|&&(its, _)| its == train).map_or(Holder::Bank, |&(_, holder)| holder)
    }

    /// The trains of a kind that a holder has, the one that came first ahead. The bank shows only its next.
    pub(super) fn held(&self, train: TrainId, holder: Holder) -> impl Iterator<Item = Numbered> {
        let out = self.out.iter().filter(move |&&((kind, _), held_by)| (kind, held_by) == (train, holder));
        out.map(|&(its, _)| its).chain((holder == Holder::Bank).then_some((train, self.next[train])))
    }

    /// Follows what a move did. `named` are the trains that its entry names.
    pub(super) fn follow(&mut self, events: &[Event], named: &[Numbered]) {
        for event in events {
            match *event {
                Event::TrainExported { train } => self.next[train] += 1,
                Event::TrainMoved { train, from, to } => {
                    let there = self.out.iter().map(|&(its, _)| its).chain([(train, self.next[train])]);
                    let mut candidates = named.iter().copied().chain(there);
                    let Some(moved) = candidates.find(|&it| it.0 == train && self.holder(it) == from) else { continue };
                    self.out.retain(|&(its, _)| its != moved);
                    self.out.extend(to.map(|to| (moved, to)));
                    self.next[train] += u32::from(from == Holder::Bank && to.is_some());
                }
                _ => {}
            }
        }
    }
}
