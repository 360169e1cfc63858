//! Entries that a title maps to its own actions with `recorded_as`, read and written.
//!
//! A choice that is called `price` or `city` is that field of the entry. Any other is found by its sort.

use railspec_engine::formula::{Money, Sort, Thing};
use railspec_engine::model::{Choice, OwnAction};
use railspec_engine::playtest::Driver;
use railspec_engine::*;
use serde_json::{Value, json};

use super::certificates::Named;
use super::details::{price_of_train, value_of_dealing};
use super::record::Entry;
use super::replay::Replay;
use super::trains::{Numbered, site_name};
use super::translate::{Entity, Meaning, known};
use super::{Recorder, bad_record};

/// What an entry says that an action could choose.
#[derive(Clone, Copy, Default)]
struct Fields<'e> {
    company: Option<CompanyId>,
    private: Option<PrivateId>,
    hex: Option<HexId>,
    stop: Option<u8>,
    price: Option<Money>,
    train: Option<TrainId>,
    holder: Option<Holder>,
    tile: Option<TileId>,
    certificates: Option<&'e Named>,
}

impl Fields<'_> {
    fn fill(&self, choice: &Choice) -> Option<Thing> {
        match (choice.sort, choice.name.as_str()) {
            (Sort::Number, "price") if self.price.is_some() => self.price.map(Thing::Number),
            (Sort::Number, "city") => self.stop.map(|stop| Thing::Number(i64::from(stop) + 1)),
            (Sort::Number, _) => {
                self.certificates.map(|named| named.numbers.len() as i64).or(self.price).map(Thing::Number)
            }
            (Sort::Company, _) => self.company.map(Thing::Company),
            (Sort::Holder, _) => self.holder.map(Thing::Holder),
            (Sort::Private, _) => self.private.map(Thing::Private),
            (Sort::Hex, _) => self.hex.map(Thing::Hex),
            (Sort::Train, _) => self.train.map(Thing::Train),
            (Sort::Tile, _) => self.tile.map(Thing::Tile),
            _ => None,
        }
    }
}

impl Replay {
    /// The title's own actions that an entry could be.
    pub(super) fn own_action(&self, entry: &Entry, entity: Entity) -> Result<Meaning, Refusal> {
        let (rules, written) = (self.game.rules(), entry.type_and_choice());
        let starred = |own: &OwnAction| own.recorded_as.strip_suffix('*').and_then(|start| written.strip_prefix(start));
        let mapped: Vec<_> =
            rules.actions.in_play().filter(|(_, it)| it.recorded_as == written || starred(it).is_some()).collect();
        if mapped.is_empty() {
            return Ok(Meaning::default());
        }
        let certificates = entry.shares.as_ref().map(|_| self.named_certificates(entry)).transpose()?;
        let train = entry.train.as_ref().map(|id| self.trains.numbered(rules, id)).transpose()?;
        let readings = self.fields(entry, entity, train, certificates.as_ref())?;
        let mut candidates = Vec::new();
        for (action, own) in mapped.into_iter().filter(|(_, own)| self.could_be(own, entry, entity)) {
            let named = starred(own).map(|id| self.company(id)).transpose()?;
            for fields in &readings {
                let fields = Fields { company: named.or(fields.company), ..*fields };
                let Some(choices) = own.choose.iter().map(|choice| fields.fill(choice)).collect::<Option<Vec<_>>>()
                else {
                    continue;
                };
                let play = Move::Use { action, choices };
                candidates.extend(self.actors(entity).into_iter().map(|by| play.clone().by(by)));
            }
        }
        candidates.retain(|action| self.deals_as_named(action, entry, &readings[0]));
        if let (Some(slot), [_, _, ..]) = (entry.slot, candidates.as_slice()) {
            candidates.sort_by_cached_key(|action| self.slot_of(action).is_none_or(|its| its as i64 != slot));
        }
        Ok(Meaning { candidates, certificates, trains: Vec::from_iter(train) })
    }

    /// Whether an action could be by the entry's entity, and has a place for the private that the entry names.
    fn could_be(&self, own: &OwnAction, entry: &Entry, entity: Entity) -> bool {
        let (view, chooses) = (self.game.view(), |sort| own.choose.iter().any(|choice| choice.sort == sort));
        let is_its_own = match entity {
            Entity::Private(private) => own.private == Some(private) || chooses(Sort::Private),
            Entity::Actor(_) if own.private.is_some() && !chooses(Sort::Private) => false,
            Entity::Actor(by @ Actor::Company(company)) => {
                view.operating() == Some(company) || view.acting() == Some(by) || chooses(Sort::Company)
            }
            Entity::Actor(Actor::Player(_)) => true,
        };
        is_its_own && (entry.company.is_none() || chooses(Sort::Private))
    }

    /// Each way of reading an entry's fields. There are several if its city could be on several hexes.
    fn fields<'e>(
        &self,
        entry: &Entry,
        entity: Entity,
        train: Option<Numbered>,
        certificates: Option<&'e Named>,
    ) -> Result<Vec<Fields<'e>>, Refusal> {
        let rules = self.game.rules();
        let (by_private, by_company) = match entity {
            Entity::Private(private) => (Some(private), None),
            Entity::Actor(Actor::Company(company)) => (None, Some(company)),
            Entity::Actor(Actor::Player(_)) => (None, None),
        };
        let (hex, company) = match (entry.target.as_deref(), entry.target_type.as_deref()) {
            (Some(id), Some("corporation" | "minor")) => (entry.hex.as_deref(), Some(id)),
            (id, Some("hex") | None) => (id.or(entry.hex.as_deref()), entry.corporation.as_deref()),
            (_, Some(other)) => return Err(bad_record(format!("`{other}` is not a known `target_type`."))),
        };
        let par = match (entry.kind == "par").then(|| self.start(entry)).transpose()? {
            Some(Move::Start { cell, .. }) => rules.par_cells().find(|&(at, _)| at == cell).map(|(_, cell)| cell.price),
            _ => None,
        };
        let named_private =
            entry.company.as_deref().map(|id| known(rules.privates.find(id), "private", id)).transpose()?;
        let fields = Fields {
            company: company
                .map(|id| self.company(id))
                .transpose()?
                .or(by_company)
                .or(certificates.map(|it| it.company)),
            private: named_private.or(by_private),
            hex: hex.map(|id| self.hex(id)).transpose()?,
            stop: None,
            price: entry.price.or(par),
            train: train.map(|train| self.side(entry, train)).transpose()?,
            holder: certificates.map(|named| named.holder).or(train.map(|train| self.trains.holder(train))),
            tile: entry.tile.as_ref().and_then(|copy| rules.tiles.find(copy.rsplit_once('-')?.0)),
            certificates,
        };
        let Some(city) = &entry.city else { return Ok(vec![fields]) };
        let in_city = |play| match play {
            Move::Station { hex, stop, .. } => Some(Fields { hex: Some(hex), stop: Some(stop), ..fields }),
            _ => None,
        };
        Ok(self.stations(city)?.into_iter().filter_map(in_city).collect())
    }

    /// The position after a legal action, and what happened.
    fn tried(&self, action: &Action) -> Option<(State, Vec<Event>)> {
        let (mut state, mut events) = (self.game.state().clone(), Vec::new());
        self.game.rules().apply(&mut state, action, &mut events).ok()?;
        Some((state, events))
    }

    /// Whether an action starts the company that its entry names, or takes its train from where the entry's lies.
    fn deals_as_named(&self, action: &Action, entry: &Entry, fields: &Fields) -> bool {
        let seller = || price_of_train(&self.tried(action)?.1).map(|(_, seller, _)| seller);
        match entry.kind.as_str() {
            "par" => self.start_by(action).map(|(company, _)| company) == fields.company,
            "buy_train" => seller().is_none_or(|seller| Some(seller) == fields.holder),
            _ => true,
        }
    }

    /// The company that a legal action starts, and its price.
    fn start_by(&self, action: &Action) -> Option<(CompanyId, Money)> {
        self.tried(action)?.1.into_iter().find_map(|event| match event {
            Event::Started { company, price, .. } => Some((company, price)),
            _ => None,
        })
    }

    /// The slot, counted from 0, that a legal action first empties or fills. A city's slots are filled in order, but
    /// for the first where that is kept for a home station.
    fn slot_of(&self, action: &Action) -> Option<usize> {
        let (rules, position) = (self.game.rules(), self.game.snapshot());
        let (hex, stop, leaving) = self.tried(action)?.1.into_iter().find_map(|event| match event {
            Event::StationRemoved { company, hex, .. } | Event::StationMoved { company, from: hex, .. } => {
                Some((hex, self.game.view().stations(company).find(|it| it.0 == hex)?.1, Some(company)))
            }
            Event::StationPlaced { hex, stop: Some(stop), .. } | Event::SlotFilled { hex, stop, .. } => {
                Some((hex, stop, None))
            }
            _ => None,
        })?;
        let here = position.stations.iter().filter(|it| (it.hex, it.stop) == (hex, Some(stop)));
        let mut owners: Vec<_> = here.map(|it| it.company).collect();
        owners.sort_by_key(|&owner| rules.companies[owner].home != Some(hex));
        let unowned = position.unowned_stations.iter().filter(|it| (it.hex, it.stop) == (hex, stop)).count();
        let last = usize::from(self.game.view().stops(hex)[usize::from(stop)].slots).saturating_sub(1);
        Some(owners.iter().position(|&owner| Some(owner) == leaving).unwrap_or(owners.len() + unowned).min(last))
    }
}

impl Recorder {
    /// An action by its `recorded_as`. What it chooses goes where the reader looks for it.
    pub(super) fn own_action(
        &self,
        action: &Action,
        own: ActionId,
        things: &[Thing],
        entity: &mut Entity,
    ) -> Option<Value> {
        let (rules, own) = (self.game().rules(), &self.game().rules().actions[own]);
        let (kind, choice) = own.recorded_as.split_once(' ').unwrap_or((&own.recorded_as, ""));
        let mut entry = match kind {
            "" => return None,
            "buy_shares" | "sell_shares" => self.shares_moved_by(action, kind)?,
            "buy_train" => self.train_bought_by(action)?,
            "par" => self.company_started_by(action)?,
            "place_token" | "remove_token" => json!({ "type": kind, "slot": self.replay.slot_of(action).unwrap_or(0) }),
            _ => json!({ "type": kind }),
        };
        if !choice.is_empty() {
            entry[if kind == "place_token" { "token_type" } else { "choice" }] = choice.into();
        }
        let number =
            |name: &str| own.choose.iter().zip(things).find(|(it, _)| it.name == name).map(|(_, it)| it.value());
        for &thing in things {
            match thing {
                Thing::Company(company) if choice.ends_with('*') => {
                    entry["choice"] = choice.replace('*', &rules.companies[company].id).into();
                }
                Thing::Company(company) if matches!(kind, "par" | "merge" | "short") => {
                    entry["corporation"] = json!(rules.companies[company].id);
                }
                Thing::Company(company) if own.private.is_none() => *entity = Entity::Actor(Actor::Company(company)),
                Thing::Company(company) if kind == "assign" => {
                    (entry["target"], entry["target_type"]) =
                        (json!(rules.companies[company].id), json!(self.kind_of(company)));
                }
                Thing::Private(private) if matches!(kind, "bid" | "buy_company") => {
                    entry["company"] = json!(rules.privates[private].id)
                }
                Thing::Private(private) => *entity = Entity::Private(private),
                Thing::Hex(hex) if kind.ends_with("_token") => {
                    entry["city"] = self.replay.city_id(hex, number("city").unwrap_or(1) as u8 - 1).into();
                }
                Thing::Hex(hex) => (entry["target"], entry["target_type"]) = (json!(rules.hexes[hex].id), json!("hex")),
                Thing::Number(price) if kind != "par" && entry.get("shares").is_none() && number("city").is_none() => {
                    entry["price"] = price.into();
                }
                _ => {}
            }
        }
        Some(entry)
    }

    fn company_started_by(&self, action: &Action) -> Option<Value> {
        let (rules, (company, price)) = (self.game().rules(), self.replay.start_by(action)?);
        let (cell, _) = rules.par_cells().find(|(_, cell)| cell.price == price)?;
        let cell = format!("{price},{},{}", cell.row, cell.column);
        Some(json!({ "type": "par", "corporation": rules.companies[company].id, "share_price": cell }))
    }

    fn train_bought_by(&self, action: &Action) -> Option<Value> {
        let (rules, (_, events)) = (self.game().rules(), self.replay.tried(action)?);
        let (train, from, price) = price_of_train(&events)?;
        let id = self.replay.trains.id(rules, self.replay.trains.held(train, from).next()?);
        Some(json!({ "type": "buy_train", "train": id, "price": price, "variant": site_name(rules, train) }))
    }

    /// Which certificates an action moves, and at what price, shows only when it is tried.
    fn shares_moved_by(&self, action: &Action, kind: &str) -> Option<Value> {
        let (view, rules) = (self.game().view(), self.game().rules());
        let (state, events) = self.replay.tried(action)?;
        let (moved, company, from, shares) = events.iter().enumerate().find_map(|(place, event)| match *event {
            Event::SharesMoved { company, from, shares, .. } => Some((place, company, from, shares)),
            _ => None,
        })?;
        let held = self.replay.certificates.ordinary(company, from);
        let mut entry = self.shares(kind, company, held.get(..shares.into())?, shares);
        let price = value_of_dealing(rules.view(&state), &events, moved).checked_div(shares.into())?;
        // The site knows the price of an exchange, and of a stock turn's purchase at the market's, and wants none.
        let is_plain_purchase = view.round() == Round::Stock && price == view.price(company);
        let site_knows_price = price == 0 || is_plain_purchase;
        if kind == "sell_shares" || !site_knows_price {
            entry["share_price"] = price.into();
        }
        Some(entry)
    }
}
