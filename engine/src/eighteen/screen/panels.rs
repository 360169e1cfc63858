//! Who holds what.

use super::pictures::company_color;
use crate::core::PlayerId;
use crate::eighteen::{CompanySnapshot, Event, Game, HolderSnapshot, Move, Snapshot};
use crate::formula::{Money, Thing};
use crate::frontend::{Item, Panel, Picture, list};
use crate::ids::*;
use crate::model::{Label, Owner};
use crate::vocabulary::Round;
use crate::vocabulary::{Actor, Holder};

pub(super) const SHARES: &str = "Shares";

pub(super) fn all(game: &Game, viewer: Option<PlayerId>) -> Vec<Panel> {
    let (position, rules) = (&game.snapshot_for(viewer), game.rules());
    // A `define` is worked out without the secrets of others.
    let without_secrets = game.view().redealt(viewer, 0);
    let labels = rules.labels(rules.view(&without_secrets).into(), &position.state);
    let offers = if game.view().question_is_secret() { Vec::new() } else { game.legal_actions() };
    let sheet = Sheet { game, position, labels, moves: offers.into_iter().map(|offer| offer.action.play).collect() };
    let privates_are_for_sale =
        position.round == Round::Auction || sheet.moves.iter().any(|it| matches!(it, Move::Bid { .. }));
    let mut panels = vec![sheet.final_worth(), sheet.players(), sheet.companies(), sheet.shares(), sheet.trains()];
    panels.insert(if privates_are_for_sale { 2 } else { 5 }, sheet.privates(false));
    panels.extend([sheet.holders(), sheet.remembered(), sheet.phases(), sheet.unstarted(), sheet.privates(true)]);
    panels.retain(|panel| !panel.items.is_empty());
    panels
}

pub(super) struct Sheet<'a> {
    pub(super) game: &'a Game,
    pub(super) position: &'a Snapshot,
    labels: Vec<Label<'a>>,
    /// The legal moves, unless they are a secret.
    pub(super) moves: Vec<Move>,
}

impl Sheet<'_> {
    pub(super) fn money(&self, amount: Money) -> String {
        self.game.rules().money(amount)
    }

    fn privates_of(&self, holder: Holder) -> String {
        let held = self.position.privates.iter().filter(|it| !it.closed && it.owner == Some(holder));
        list(held.map(|it| &self.game.rules().privates[it.id].id), " ")
    }

    /// The labels of the title's own words that belong to each of some kind.
    fn labelled(&self, kind: Owner) -> Vec<&str> {
        let is_of_the_kind = |owner: Thing| kind.thing(owner.value()) == Some(owner);
        let mut names = Vec::new();
        for label in self.labels.iter().filter(|label| label.owner.is_some_and(is_of_the_kind)) {
            names.extend((!names.contains(&label.name)).then_some(label.name));
        }
        names
    }

    /// A panel's own columns, and one for each of those.
    pub(super) fn columns<'s>(&'s self, own: &[&'s str], owner: Owner) -> Vec<&'s str> {
        [own, &self.labelled(owner)].concat()
    }

    /// An item's own cells, and its values in those columns.
    pub(super) fn cells(&self, own: Vec<String>, owner: Owner, thing: Option<Thing>) -> Vec<String> {
        let label = |name| self.labels.iter().find(|it| it.name == name && it.owner == thing && thing.is_some());
        let values = self.labelled(owner).into_iter().map(|name| match label(name).and_then(|it| it.value) {
            None | Some(Thing::Flag(false)) => String::new(),
            Some(Thing::Flag(true)) => "✓".into(),
            Some(thing) => self.game.things_named(&[thing]),
        });
        own.into_iter().chain(values).collect()
    }

    /// The labelled words of the game as a whole. Those of hexes are on the map.
    fn remembered(&self) -> Panel {
        let item = |label: &Label| {
            let value = label.value.map_or("none".into(), |thing| self.game.things_named(&[thing]));
            Item { name: label.name.into(), cells: vec![value], ..Item::default() }
        };
        Panel::new("Game", &["Now"], self.labels.iter().filter(|label| label.owner.is_none()).map(item).collect())
    }

    /// What each score is made of, from the winner down.
    fn final_worth(&self) -> Panel {
        let (view, places) = (self.game.view(), self.game.places().unwrap_or_default());
        let item = |id: PlayerId| {
            let player = &self.position.players[id.index()];
            let privates: Money =
                view.open_privates(Holder::Player(id)).map(|private| view.private_cost(private)).sum();
            let shares = view.assets(id) - player.cash - privates;
            let parts = [player.cash, shares, privates, player.worth - view.assets(id)];
            let parts = parts.map(|part| if part == 0 { String::new() } else { self.money(part) });
            let whole = [places[id.index()].to_string(), self.money(player.worth)];
            let cells = whole.into_iter().chain(parts).chain([if player.bankrupt { "✓" } else { "" }.into()]).collect();
            Item { name: player.name.clone(), cells, active: places[id.index()] == 1, ..Item::default() }
        };
        let mut ranked: Vec<_> = self.game.rules().player_ids().take(places.len()).collect();
        ranked.sort_by_key(|player| places[player.index()]);
        let columns = ["Place", "Worth", "Cash", "Shares", "Privates", "Other", "Bankrupt"];
        Panel::new("Result", &columns, ranked.into_iter().map(item).collect())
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
            let name = player.name.clone() + if player.bankrupt { " (bankrupt)" } else { "" };
            Item { name, cells, active: deciding == Some(id), ..Item::default() }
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
        let home = rules.companies[id].home.filter(|_| !rules.companies[id].name.is_empty());
        Item {
            name: rules.companies[id].id.clone(),
            cells,
            note: rules.companies[id].name.clone()
                + &home.map_or(String::new(), |hex| format!(", at {}", self.game.hex_name(hex))),
            color: Some(company_color(rules, id).into()),
            active: self.position.acting == Some(Actor::Company(id)),
            picture: None,
        }
    }

    fn companies(&self) -> Panel {
        let rules = self.game.rules();
        let item = |company: &CompanySnapshot| {
            let last_run = self.game.log().iter().rev().find_map(|event| match *event {
                Event::Dividend { company: id, kept, paid, .. } if id == company.id => Some(match (kept, paid) {
                    (0, _) => self.money(paid),
                    (_, 0) => format!("{} kept", self.money(kept)),
                    _ => format!("{} split", self.money(kept + paid)),
                }),
                _ => None,
            });
            let train = |&train: &TrainId| {
                rules.trains[train].id.clone() + if self.game.view().is_obsolete(train) { " (obsolete)" } else { "" }
            };
            let cells = vec![
                company.president.map_or("none", |player| self.game.player_name(player)).into(),
                self.money(company.cash),
                list(company.trains.iter().map(train), " "),
                last_run.unwrap_or_default(),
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
            &self.columns(&["President", "Cash", "Trains", "Last run", "Stations", "Privates"], Owner::Company),
            items,
        )
    }

    fn shares(&self) -> Panel {
        let (view, seats) = (self.game.view(), &self.position.seats);
        let sizes_differ = self.position.companies.iter().any(|it| !it.minor && view.size(it.id).shares != 10);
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
            let size = if sizes_differ { view.size(company.id).shares.to_string() } else { String::new() };
            let mut cells: Vec<_> =
                prices.into_iter().chain([size]).chain(seats.iter().map(held)).chain(others).collect();
            // Until it has a line among the companies, its labelled words are told here.
            cells.push(if company.floated { String::new() } else { self.marks_of(company.id) });
            self.company(company, cells)
        };
        let names = seats.iter().map(|&seat| self.game.player_name(seat));
        let first = ["Price", "Par", "Size"];
        let columns: Vec<_> = first
            .into_iter()
            .chain(names)
            .chain(["IPO", "Pool", "Own"])
            .chain(own_holders.clone().map(|it| self.game.called(it)))
            .chain(["Note"])
            .collect();
        Panel::keeping(
            SHARES,
            &columns,
            first.len()..first.len() + seats.len(),
            self.in_order().into_iter().filter(|it| !it.minor && !self.is_dormant(it)).map(item).collect(),
        )
    }

    /// Whether a company has not been started, nobody has a share of it, and no move is about it now.
    fn is_dormant(&self, company: &CompanySnapshot) -> bool {
        let is_about_it = |play: &Move| match play {
            Move::Start { company: named, .. } => *named == company.id,
            Move::Use { choices, .. } => choices.first() == Some(&Thing::Company(company.id)),
            _ => false,
        };
        let is_untouched = company.cell.is_none() && !company.floated && company.shares.iter().all(|&held| held == 0);
        is_untouched && !self.moves.iter().any(is_about_it)
    }

    fn unstarted(&self) -> Panel {
        let item = |company: &CompanySnapshot| {
            let (row, stations) = (&self.game.rules().companies[company.id], company.stations_left.iter());
            let destination = row.destination.map_or(String::new(), |hex| self.game.hex_name(hex));
            self.company(
                company,
                vec![destination, list(stations.map(Money::to_string), " "), self.marks_of(company.id)],
            )
        };
        let companies = self.position.companies.iter().filter(|it| it.cell.is_none() && !it.floated);
        let columns = ["Destination", "Stations", "Note"];
        Panel::new("Companies not yet started", &columns, companies.map(item).collect()).of_cards().for_reference()
    }

    /// The labels of the title's own words that are `yes` for a company.
    fn marks_of(&self, company: CompanyId) -> String {
        let is_its = |it: &&Label| it.owner == Some(Thing::Company(company)) && it.value == Some(Thing::Flag(true));
        list(self.labels.iter().filter(is_its).map(|it| it.name), ", ")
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
}
