//! What the game has to offer: its trains, phases and privates.

use super::panels::Sheet;
use crate::eighteen::{Move, PrivateSnapshot, State, TrainSnapshot};
use crate::formula::{Scope, Thing, Var};
use crate::frontend::{Item, Panel, list};
use crate::ids::*;
use crate::model::{Moment, Owner, Phase, Row, Train};
use crate::vocabulary::Holder;

impl Sheet<'_> {
    /// The kinds of train that the first of a card does something to.
    fn affected(&self, card: TrainId, by: fn(&Train) -> Option<TrainId>) -> String {
        let rules = self.game.rules();
        let old = rules.trains.in_play().filter(|(_, old)| by(old).is_some_and(|new| rules.card(new) == card));
        list(old.map(|(_, old)| &old.id), " ")
    }

    /// The sides of one card share a line, as they share a stock.
    pub(super) fn trains(&self) -> Panel {
        let (view, rules) = (self.game.view(), self.game.rules());
        let item = |stock: &TrainSnapshot| {
            let (id, sides) = (stock.id, rules.sides(stock.id));
            let phases =
                rules.phases.in_play().filter(|(_, it)| it.starts_on.is_some_and(|train| rules.card(train) == id));
            let cells = vec![
                list(sides.clone().map(|side| self.money(view.train_cost(side))), " or "),
                stock.bank.map_or("∞".into(), |left| left.to_string()),
                Some(view.trains_in_pool(id)).filter(|&count| count > 0).map_or(String::new(), |it| it.to_string()),
                self.affected(id, |old| old.rusts_on),
                self.affected(id, |old| old.obsolete_on),
                list(phases.map(|(_, phase)| format!("{} ({})", phase.id, phase.tiles.word())), " "),
            ];
            Item {
                name: list(sides.map(|side| &rules.trains[side].id), " or "),
                note: rules.trains[id].name.clone(),
                cells: self.cells(cells, Owner::Train, Some(Thing::Train(id))),
                ..Item::default()
            }
        };
        let cards = self.position.trains.iter().filter(|stock| rules.card(stock.id) == stock.id);
        let left = cards.filter(|stock| stock.bank != Some(0) || view.trains_in_pool(stock.id) > 0);
        let columns = ["Cost", "Left", "Pool", "Scraps", "Makes obsolete", "Starts phase"];
        Panel::new("Trains", &self.columns(&columns, Owner::Train), left.map(item).collect())
    }

    pub(super) fn phases(&self) -> Panel {
        let rules = self.game.rules();
        let item = |(id, phase): (PhaseId, &Phase)| {
            let then = State { phase: id, ..self.game.state().clone() };
            let view = rules.view(&then);
            let mut limits: Vec<_> = view.companies().map(|company| view.train_limit(company)).collect();
            limits.sort_unstable();
            limits.dedup();
            let triggers = rules.triggers.in_play().filter(|(_, it)| it.on == Moment::PhaseStart);
            let events = triggers.filter(|(_, it)| phase.starts_on.is_some() && it.when.get(view, &Scope::EMPTY));
            let events = events.map(|(id, it)| match it.name.as_str() {
                "" => rules.notes.wording(Row::Trigger(id), "do", Some(rules.variant())).into(),
                name => self.game.text_now(Row::Trigger(id), name, &Scope::EMPTY),
            });
            let card = phase.starts_on.map(|train| rules.card(train));
            let cells = vec![
                phase.starts_on.map_or(String::new(), |train| self.game.train_name(train)),
                list(limits.iter().map(|limit| limit.to_string()), " or "),
                phase.tiles.word().into(),
                phase.rounds.get(view, &Scope::EMPTY).to_string(),
                card.map_or(String::new(), |card| self.affected(card, |old| old.rusts_on)),
            ];
            let note = list(events.filter(|it| !it.is_empty()).map(|it| format!("{}.", it.trim_end_matches('.'))), " ");
            Item {
                name: format!("Phase {}", phase.id),
                cells,
                note,
                active: id == self.position.phase,
                ..Item::default()
            }
        };
        let columns = ["Begins with", "Train limit", "Tiles", "Operating rounds", "Scraps"];
        Panel::new("Phases", &columns, rules.phases.in_play().map(item).collect()).of_cards().for_reference()
    }

    /// The open privates, or else those that somebody had when they closed. Some titles give a closed one a power.
    pub(super) fn privates(&self, closed: bool) -> Panel {
        let (view, rules) = (self.game.view(), self.game.rules());
        let item = |it: &PrivateSnapshot| {
            let private = &rules.privates[it.id];
            let kept = self.position.draft.iter().flat_map(|draft| &draft.kept).find(|kept| kept.private == it.id);
            let holder = it.owner.or(kept.map(|kept| Holder::Player(kept.player)));
            let bids =
                it.bids.iter().map(|bid| format!("{} {}", self.game.player_name(bid.player), self.money(bid.price)));
            let cells = vec![
                self.money(match (it.owner, &self.position.draft) {
                    (Some(_), _) => view.private_cost(it.id),
                    (None, Some(_)) => kept.map_or_else(|| view.draft_price(it.id), |kept| kept.price),
                    (None, None) => it.asking_price,
                }),
                self.money(private.income.get(view, &Scope::of(Var::Private, it.id))),
                holder.map_or("", |holder| self.game.name_of(holder)).into(),
                list(bids, ", "),
            ];
            let cells =
                if closed { vec![String::new(), String::new(), cells[2].clone(), String::new()] } else { cells };
            let name =
                if private.name.is_empty() { private.id.clone() } else { format!("{} ({})", private.name, private.id) };
            let is_in_hand =
                self.position.draft.iter().flat_map(|draft| &draft.hand).any(|card| card.private() == Some(it.id));
            let active = is_in_hand
                || self.moves.iter().any(|play| matches!(*play, Move::Bid { private, .. } if private == it.id));
            let cells = self.cells(cells, Owner::Private, Some(Thing::Private(it.id)));
            let powers = rules.notes.wording(Row::Private(it.id), "text", None);
            let note = if private.text.is_empty() { powers } else { &private.text }.into();
            Item { name, cells, note, active, ..Item::default() }
        };
        let wanted = self.position.privates.iter().filter(|it| it.closed == closed && (!closed || it.owner.is_some()));
        let columns = self.columns(&["Price", "Income", "Holder", "Bids"], Owner::Private);
        let mut items: Vec<_> = wanted.map(item).collect();
        items.sort_by_key(|item| !item.active);
        let panel = Panel::new(if closed { "Closed privates" } else { "Privates" }, &columns, items);
        let has_power = |it: &PrivateSnapshot| {
            let company = view.companies().find(|&company| it.owner == view.president(company).map(Holder::Player));
            let scope = Scope::of(Var::Private, it.id).with(Var::Company, company);
            it.closed && it.owner.is_some() && rules.settings.powers_work.get(view, &scope)
        };
        if closed && !self.position.privates.iter().any(has_power) { panel.for_reference() } else { panel }.of_cards()
    }
}
