//! Who holds what.

use super::pictures::company_color;
use crate::core::PlayerId;
use crate::eighteen::{CompanySnapshot, Game, PrivateSnapshot, Round, Snapshot, TrainSnapshot};
use crate::formula::{Money, Scope, Thing, Var};
use crate::frontend::{Item, Panel, Picture, list};
use crate::vocabulary::{Actor, Holder};

pub(super) fn all(game: &Game, position: &Snapshot) -> Vec<Panel> {
    let sheet = Sheet { game, position };
    let mut panels = vec![sheet.players(), sheet.companies(), sheet.shares(), sheet.trains()];
    panels.insert(if position.round == Round::Auction { 1 } else { 4 }, sheet.privates());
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

    fn players(&self) -> Panel {
        let deciding = self.position.acting.map(|actor| self.game.decider(actor));
        let player = |&id: &PlayerId| {
            let player = &self.position.players[id.index()];
            let certificates = format!("{}/{}", player.certificates, player.certificate_limit.min(999));
            let priority = if self.position.priority == id { "✓" } else { "" }.into();
            let privates = self.privates_of(Holder::Player(id));
            let cells = vec![self.money(player.cash), self.money(player.worth), certificates, privates, priority];
            Item { name: player.name.clone(), cells, active: deciding == Some(id), ..Item::default() }
        };
        let mut items: Vec<_> = self.position.seats.iter().map(player).collect();
        let bank = [self.position.bank.map_or("unlimited".into(), |cash| self.money(cash))];
        let cells = bank.into_iter().chain(std::iter::repeat_n(String::new(), 4)).collect();
        items.push(Item { name: "Bank".into(), cells, ..Item::default() });
        Panel::new("Players", &["Cash", "Worth", "Certs", "Privates", "Priority"], items)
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
            let own = self.position.state.iter().filter(|it| it.owner == Some(Thing::Company(company.id)));
            let flags = own
                .filter(|it| it.value == Some(Thing::Flag(true)))
                .map(|it| rules.variables[it.id].id.trim_start_matches("company.").replace('_', " "));
            let cells = vec![
                company.president.map_or("none", |player| self.game.player_name(player)).into(),
                self.money(company.cash),
                list(company.trains.iter().map(|&train| &rules.trains[train].id), " "),
                list(company.stations_left.iter().map(Money::to_string), " "),
                list(
                    [self.privates_of(Holder::Company(company.id))]
                        .into_iter()
                        .filter(|it| !it.is_empty())
                        .chain(flags),
                    ", ",
                ),
            ];
            let id = &rules.companies[company.id].id;
            let routes = Picture { id: format!("routes/{id}"), name: format!("Best routes of {id}") };
            Item { picture: (!company.trains.is_empty()).then_some(routes), ..self.company(company, cells) }
        };
        let items = self.in_order().into_iter().filter(|company| company.floated).map(item).collect();
        Panel::new("Companies", &["President", "Cash", "Trains", "Stations", "Also"], items)
    }

    fn shares(&self) -> Panel {
        let (view, seats) = (self.game.view(), &self.position.seats);
        let item = |company: &CompanySnapshot| {
            let part =
                |shares| if shares == 0 { String::new() } else { format!("{}%", view.percent(company.id, shares).0) };
            let held = |&seat: &PlayerId| {
                part(company.shares[seat.index()]) + if company.president == Some(seat) { "★" } else { "" }
            };
            let prices = [company.price, company.par].map(|it| if it == 0 { String::new() } else { self.money(it) });
            let others = [company.ipo, company.pool, company.treasury].map(part);
            self.company(company, prices.into_iter().chain(seats.iter().map(held)).chain(others).collect())
        };
        let names = seats.iter().map(|&seat| self.game.player_name(seat));
        let columns: Vec<_> = ["Price", "Par"].into_iter().chain(names).chain(["IPO", "Pool", "Own"]).collect();
        Panel::new("Shares", &columns, self.in_order().into_iter().filter(|it| !it.minor).map(item).collect())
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
            Item { name: train.id.clone(), note: train.name.clone(), cells, ..Item::default() }
        };
        let left = self.position.trains.iter().filter(|stock| stock.bank != Some(0) || stock.pool > 0);
        Panel::new("Trains", &["Cost", "Left", "Pool", "Scraps", "Starts phase"], left.map(item).collect())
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
            Item { name, cells, note: private.text.clone(), active, ..Item::default() }
        };
        let open = self.position.privates.iter().filter(|private| !private.closed);
        Panel::new("Privates", &["Price", "Income", "Holder", "Bids"], open.map(item).collect()).of_cards()
    }
}
