//! Who holds what.

use super::pictures::company_color;
use crate::core::PlayerId;
use crate::eighteen::{CompanySnapshot, Game, HolderSnapshot, PrivateSnapshot, Snapshot, TrainSnapshot};
use crate::formula::{Money, Scope, Thing, Var};
use crate::frontend::{Item, Panel, Picture, list};
use crate::ids::*;
use crate::model::{Owner, Row, StateSnapshot, Variable};
use crate::vocabulary::Round;
use crate::vocabulary::{Actor, Holder};

pub(super) fn all(game: &Game, position: &Snapshot) -> Vec<Panel> {
    let sheet = Sheet { game, position };
    let mut panels = vec![sheet.players(), sheet.companies(), sheet.shares(), sheet.trains()];
    panels.insert(if position.round == Round::Auction { 1 } else { 4 }, sheet.privates());
    panels.extend([sheet.holders(), sheet.remembered()]);
    panels.retain(|panel| !panel.items.is_empty());
    panels
}

struct Sheet<'a> {
    game: &'a Game,
    position: &'a Snapshot,
}

impl Sheet<'_> {
    fn money(&self, amount: Money) -> String {
        self.game.rules().money(amount)
    }

    fn privates_of(&self, holder: Holder) -> String {
        let held = self.position.privates.iter().filter(|it| !it.closed && it.owner == Some(holder));
        list(held.map(|it| &self.game.rules().privates[it.id].id), " ")
    }

    /// The title's `state`s that have a label and belong to each of some kind.
    fn labelled(&self, owner: Owner) -> impl Iterator<Item = (VariableId, &Variable)> {
        self.game.rules().variables.in_play().filter(move |(_, it)| it.owner == owner && !it.name.is_empty())
    }

    /// A panel's own columns, and one for each of those.
    fn columns(&self, own: &[&str], owner: Owner) -> Vec<String> {
        own.iter().map(|&name| name.into()).chain(self.labelled(owner).map(|(_, it)| it.name.clone())).collect()
    }

    /// An item's own cells, and its values in those columns.
    fn cells(&self, own: Vec<String>, owner: Owner, thing: Option<Thing>) -> Vec<String> {
        let state = |id| self.position.state.iter().find(|it| it.id == id && it.owner == thing);
        let values = self.labelled(owner).map(|(id, _)| state(id).map_or(String::new(), |it| self.shown(it)));
        own.into_iter().chain(values).collect()
    }

    fn shown(&self, state: &StateSnapshot) -> String {
        match state.value {
            None | Some(Thing::Flag(false)) => String::new(),
            Some(Thing::Flag(true)) => "✓".into(),
            Some(thing) => self.game.things_named(&[thing]),
        }
    }

    /// The labelled `state`s of the game as a whole, and those of hexes that are not at nothing.
    fn remembered(&self) -> Panel {
        let item = |state: &StateSnapshot| {
            let label = Some(&self.game.rules().variables[state.id].name).filter(|label| !label.is_empty())?;
            let name = match state.owner {
                None => label.clone(),
                Some(Thing::Hex(hex)) if state.is_set() => format!("{label}: {}", self.game.hex_name(hex)),
                Some(_) => return None,
            };
            let value = state.value.map_or("none".into(), |thing| self.game.things_named(&[thing]));
            Some(Item { name, cells: vec![value], ..Item::default() })
        };
        Panel::new("Game", &["Now"], self.position.state.iter().filter_map(item).collect())
    }

    fn players(&self) -> Panel {
        let deciding = self.position.acting.map(|actor| self.game.decider(actor));
        let player = |&id: &PlayerId| {
            let player = &self.position.players[id.index()];
            let certificates = format!("{}/{}", player.certificates, player.certificate_limit.min(999));
            let priority = if self.position.priority == id { "✓" } else { "" }.into();
            let privates = self.privates_of(Holder::Player(id));
            let cells = vec![self.money(player.cash), self.money(player.worth), certificates, privates, priority];
            let cells = self.cells(cells, Owner::Player, Some(Thing::Player(id)));
            Item { name: player.name.clone(), cells, active: deciding == Some(id), ..Item::default() }
        };
        let mut items: Vec<_> = self.position.seats.iter().map(player).collect();
        let bank = [self.position.bank.map_or("unlimited".into(), |cash| self.money(cash))];
        let cells = bank.into_iter().chain(std::iter::repeat_n(String::new(), 4)).collect();
        items.push(Item { name: "Bank".into(), cells: self.cells(cells, Owner::Player, None), ..Item::default() });
        Panel::new("Players", &self.columns(&["Cash", "Worth", "Certs", "Privates", "Priority"], Owner::Player), items)
    }

    /// Minors, then the started companies in the order of the market, then the others.
    fn in_order(&self) -> Vec<&CompanySnapshot> {
        let mut companies: Vec<_> = self.position.companies.iter().collect();
        let place = |id| self.position.market_order.iter().position(|&it| it == id).unwrap_or(usize::MAX);
        companies.sort_by_key(|company| (!company.minor, place(company.id)));
        companies
    }

    fn company(&self, company: &CompanySnapshot, cells: Vec<String>) -> Item {
        let (rules, id) = (self.game.rules(), company.id);
        Item {
            name: rules.companies[id].id.clone(),
            cells,
            note: rules.companies[id].name.clone(),
            color: Some(company_color(rules, id).into()),
            active: self.position.acting == Some(Actor::Company(id)),
            picture: None,
        }
    }

    fn companies(&self) -> Panel {
        let rules = self.game.rules();
        let item = |company: &CompanySnapshot| {
            let cells = vec![
                company.president.map_or("none", |player| self.game.player_name(player)).into(),
                self.money(company.cash),
                list(company.trains.iter().map(|&train| &rules.trains[train].id), " "),
                list(company.stations_left.iter().map(Money::to_string), " "),
                self.privates_of(Holder::Company(company.id)),
            ];
            let cells = self.cells(cells, Owner::Company, Some(Thing::Company(company.id)));
            let id = &rules.companies[company.id].id;
            let routes = Picture { id: format!("routes/{id}"), name: format!("Best routes of {id}") };
            Item { picture: (!company.trains.is_empty()).then_some(routes), ..self.company(company, cells) }
        };
        let items = self.in_order().into_iter().filter(|company| company.floated).map(item).collect();
        Panel::new(
            "Companies",
            &self.columns(&["President", "Cash", "Trains", "Stations", "Privates"], Owner::Company),
            items,
        )
    }

    fn shares(&self) -> Panel {
        let (view, seats) = (self.game.view(), &self.position.seats);
        let own_holders = self.position.holders.iter().map(|it| Holder::Own(it.id));
        let item = |company: &CompanySnapshot| {
            let part = |holder| match view.percent_held(holder, company.id).0 {
                0 => String::new(),
                percent => format!("{percent}%"),
            };
            let held = |&seat: &PlayerId| {
                part(Holder::Player(seat)) + if company.president == Some(seat) { "★" } else { "" }
            };
            let prices = [company.price, company.par].map(|it| if it == 0 { String::new() } else { self.money(it) });
            let others = [Holder::Ipo, Holder::Pool, Holder::Company(company.id)]
                .into_iter()
                .chain(own_holders.clone())
                .map(part);
            self.company(company, prices.into_iter().chain(seats.iter().map(held)).chain(others).collect())
        };
        let names = seats.iter().map(|&seat| self.game.player_name(seat));
        let columns: Vec<_> = ["Price", "Par"]
            .into_iter()
            .chain(names)
            .chain(["IPO", "Pool", "Own"])
            .chain(own_holders.clone().map(|it| self.game.called(it)))
            .collect();
        Panel::new("Shares", &columns, self.in_order().into_iter().filter(|it| !it.minor).map(item).collect())
    }

    /// Those of the title's own holders that have more than shares.
    fn holders(&self) -> Panel {
        let item = |it: &HolderSnapshot| {
            let (holder, trains) =
                (Holder::Own(it.id), it.trains.iter().map(|&train| &self.game.rules().trains[train].id));
            let cells = vec![self.money(it.cash), list(trains, " "), self.privates_of(holder)];
            let has_any =
                it.cash != 0 || !it.trains.is_empty() || self.game.view().open_privates(holder).next().is_some();
            has_any.then(|| Item { name: self.game.called(holder).into(), cells, ..Item::default() })
        };
        Panel::new("Others", &["Cash", "Trains", "Privates"], self.position.holders.iter().filter_map(item).collect())
    }

    fn trains(&self) -> Panel {
        let (view, rules) = (self.game.view(), self.game.rules());
        let item = |stock: &TrainSnapshot| {
            let (train, id) = (&rules.trains[stock.id], stock.id);
            let rusts = rules.trains.in_play().filter(|(_, old)| old.rusts_on == Some(id)).map(|(_, old)| &old.id);
            let phases = rules.phases.in_play().filter(|(_, phase)| phase.starts_on == Some(id));
            let cells = vec![
                self.money(view.train_cost(id)),
                stock.bank.map_or("∞".into(), |left| left.to_string()),
                if stock.pool == 0 { String::new() } else { stock.pool.to_string() },
                list(rusts, " "),
                list(phases.map(|(_, phase)| format!("{} ({})", phase.id, phase.tiles.word())), " "),
            ];
            let cells = self.cells(cells, Owner::Train, Some(Thing::Train(id)));
            Item { name: train.id.clone(), note: train.name.clone(), cells, ..Item::default() }
        };
        let left = self.position.trains.iter().filter(|stock| stock.bank != Some(0) || stock.pool > 0);
        Panel::new(
            "Trains",
            &self.columns(&["Cost", "Left", "Pool", "Scraps", "Starts phase"], Owner::Train),
            left.map(item).collect(),
        )
    }

    fn privates(&self) -> Panel {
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
            let name =
                if private.name.is_empty() { private.id.clone() } else { format!("{} ({})", private.name, private.id) };
            let active =
                self.position.draft.iter().flat_map(|draft| &draft.hand).any(|card| card.private() == Some(it.id));
            let cells = self.cells(cells, Owner::Private, Some(Thing::Private(it.id)));
            let powers = rules.notes.wording(Row::Private(it.id), "text", None);
            let note = if private.text.is_empty() { powers } else { &private.text }.into();
            Item { name, cells, note, active, ..Item::default() }
        };
        let open = self.position.privates.iter().filter(|private| !private.closed);
        Panel::new(
            "Privates",
            &self.columns(&["Price", "Income", "Holder", "Bids"], Owner::Private),
            open.map(item).collect(),
        )
        .of_cards()
    }
}
