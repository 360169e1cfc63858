//! Who has each numbered train. A record says where a train comes from only by naming one.

use railspec_engine::formula::{Scope, Var};
use railspec_engine::model::Table;
use railspec_engine::{Event, Holder, Refusal, Rules, TrainId, View};

use super::bad_record;

/// One train: its card and its number.
pub(super) type Numbered = (TrainId, u32);

pub(super) struct Trains {
    /// Those that a company or the pool has, each with the side that it shows. Any other is taken to be in the bank.
    out: Vec<(Numbered, Holder, TrainId)>,
    cards: Table<TrainId, TrainId>,
    is_endless: Table<TrainId, bool>,
    /// The number of the next that the bank sells of each kind.
    next: Table<TrainId, u32>,
    /// The number of the next of each kind that an effect adds to the game.
    next_added: Table<TrainId, u32>,
    /// Those that effects have put in the bank, which sells them first.
    added: Vec<Numbered>,
    /// A record's number for the first of each kind. It is above 0 if an earlier kind has the same name there.
    firsts: Table<TrainId, u32>,
}

/// What a record calls a kind of train.
pub(super) fn site_name(rules: &Rules, train: TrainId) -> &str {
    let train = &rules.trains[train];
    if train.recorded_as.is_empty() { &train.id } else { &train.recorded_as }
}

impl Trains {
    pub(super) fn new(view: View) -> Trains {
        let rules = view.rules();
        let cards = rules.trains.iter().map(|(train, _)| rules.card(train)).collect();
        let count =
            |train| u32::try_from(rules.trains[train].count.get(view, &Scope::of(Var::Train, train))).unwrap_or(0);
        let first = |train| {
            let earlier = rules.trains.in_play().map(|(id, _)| id).take_while(|&id| id < train);
            earlier
                .filter(|&id| site_name(rules, id) == site_name(rules, train))
                .map(count)
                .fold(0, u32::saturating_add)
        };
        let kinds = || rules.trains.iter().map(|(train, _)| train);
        let (next_added, firsts) = (kinds().map(count).collect(), kinds().map(first).collect());
        let is_endless = kinds().map(|train| view.trains_left(train).is_none()).collect();
        Trains {
            out: Vec::new(),
            cards,
            is_endless,
            next: rules.trains.map(|_| 0),
            next_added,
            added: Vec::new(),
            firsts,
        }
    }

    /// Reads an id such as `3+1-2`.
    pub(super) fn numbered(&self, rules: &Rules, id: &str) -> Result<Numbered, Refusal> {
        let found = id.rsplit_once('-').and_then(|(name, number)| {
            let number: u32 = number.parse().ok()?;
            let mut cards = rules
                .trains
                .iter()
                .map(|(id, _)| id)
                .filter(|&id| rules.card(id) == id && site_name(rules, id) == name);
            cards.rfind(|&card| self.firsts[card] <= number).map(|card| (card, number - self.firsts[card]))
        });
        found.ok_or_else(|| bad_record(format!("There is no train `{id}`.")))
    }

    pub(super) fn id(&self, rules: &Rules, (card, number): Numbered) -> String {
        format!("{}-{}", site_name(rules, card), number.saturating_add(self.firsts[card]))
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
        let added = self.added.iter().copied().rfind(|it| it.0 == card);
        out.chain((holder == Holder::Bank).then_some(added.unwrap_or((card, self.next[card]))))
    }

    /// All that a holder has, in the order in which it got them.
    pub(super) fn all_of(&self, holder: Holder) -> impl Iterator<Item = Numbered> {
        self.out.iter().filter(move |it| it.1 == holder).map(|it| it.0)
    }

    /// Follows what a move did. `named` are the trains that its entry names.
    pub(super) fn follow(&mut self, events: &[Event], named: &[Numbered]) {
        for event in events {
            match *event {
                Event::TrainExported { train, .. } => self.next[train] += 1,
                // One more of an endless kind is one of those that the bank would sell.
                Event::TrainAdded { train, to, .. } if self.is_endless[train] && to != Holder::Bank => {
                    self.move_one(train, Holder::Bank, Some(to), named)
                }
                Event::TrainAdded { train, to, .. } => {
                    let new = (self.cards[train], self.next_added[self.cards[train]]);
                    self.next_added[new.0] = new.1.saturating_add(1);
                    if to == Holder::Bank { self.added.push(new) } else { self.out.push((new, to, train)) }
                }
                Event::TrainTurned { company, train, side, .. } => {
                    let mut held: Vec<_> = self.held(train, Holder::Company(company)).collect();
                    held.sort_by_key(|it| !named.contains(it));
                    self.out.iter_mut().filter(|it| Some(&it.0) == held.first()).for_each(|it| it.2 = side);
                }
                Event::TrainMoved { train, from, to, .. } => self.move_one(train, from, to, named),
                _ => {}
            }
        }
    }

    fn move_one(&mut self, train: TrainId, from: Holder, to: Option<Holder>, named: &[Numbered]) {
        let card = self.cards[train];
        let named = named.iter().copied().find(|&it| it.0 == card && self.holder(it) == from);
        let Some(moved) = named.or_else(|| self.held(train, from).next()) else { return };
        let had_come_back = self.out.extract_if(.., |it| it.0 == moved).count() > 0;
        self.out.extend(to.map(|to| (moved, to, train)));
        let was_added = self.added.extract_if(.., |it| *it == moved).count() > 0;
        self.next[card] += u32::from(from == Holder::Bank && to.is_some() && !was_added && !had_come_back);
    }
}
