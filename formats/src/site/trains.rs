//! Who has each numbered train. A record says where a train comes from only by naming one.

use railspec_engine::model::Table;
use railspec_engine::{Event, Holder, Refusal, Rules, TrainId};

use super::bad_record;

/// One train: its card and its number.
pub(super) type Numbered = (TrainId, u32);

pub(super) struct Trains {
    /// Those that a company or the pool has, each with the side that it shows. Any other is taken to be in the bank.
    out: Vec<(Numbered, Holder, TrainId)>,
    cards: Table<TrainId, TrainId>,
    /// The number of the next that the bank sells of each kind.
    next: Table<TrainId, u32>,
}

/// Reads an id such as `3+1-2`.
pub(super) fn numbered(rules: &Rules, id: &str) -> Result<Numbered, Refusal> {
    let parts = id.rsplit_once('-').and_then(|(name, number)| Some((rules.trains.find(name)?, number.parse().ok()?)));
    parts.filter(|&(card, _)| rules.card(card) == card).ok_or_else(|| bad_record(format!("There is no train `{id}`.")))
}

impl Trains {
    pub(super) fn new(rules: &Rules) -> Trains {
        let cards = rules.trains.iter().map(|(train, _)| rules.card(train)).collect();
        Trains { out: Vec::new(), cards, next: rules.trains.map(|_| 0) }
    }

    pub(super) fn holder(&self, train: Numbered) -> Holder {
        self.out.iter().find(|it| it.0 == train).map_or(Holder::Bank, |it| it.1)
    }

    pub(super) fn side(&self, train: Numbered) -> TrainId {
        self.out.iter().find(|it| it.0 == train).map_or(train.0, |it| it.2)
    }

    /// The trains of a kind that a holder has, the one that came first ahead. The bank shows only its next, and those
    /// of the pool that show another side come last.
    pub(super) fn held(&self, train: TrainId, holder: Holder) -> impl Iterator<Item = Numbered> {
        let card = self.cards[train];
        let own = self.out.iter().filter(move |it| (it.0.0, it.1) == (card, holder));
        let turned = own.clone().filter(move |it| it.2 != train && holder == Holder::Pool);
        let out = own.filter(move |it| it.2 == train).chain(turned).map(|it| it.0);
        out.chain((holder == Holder::Bank).then_some((card, self.next[card])))
    }

    /// Follows what a move did. `named` are the trains that its entry names.
    pub(super) fn follow(&mut self, events: &[Event], named: &[Numbered]) {
        for event in events {
            match *event {
                Event::TrainExported { train, .. } => self.next[train] += 1,
                Event::TrainMoved { train, from, to, .. } => {
                    let card = self.cards[train];
                    let named = named.iter().copied().find(|&it| it.0 == card && self.holder(it) == from);
                    let Some(moved) = named.or_else(|| self.held(train, from).next()) else { continue };
                    self.out.retain(|it| it.0 != moved);
                    self.out.extend(to.map(|to| (moved, to, train)));
                    self.next[card] += u32::from(from == Holder::Bank && to.is_some());
                }
                _ => {}
            }
        }
    }
}
