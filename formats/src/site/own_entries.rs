//! Entries that a title maps to its own actions with `recorded_as`, read and written.
//!
//! A choice that is called `price` or `city` is that field of the entry. Any other is found by its sort.

use super::trace::traced_values;
use railspec_engine::formula::{Money, Sort, Thing};
use railspec_engine::model::{Choice, OwnAction};
use railspec_engine::playtest::Driver;
use railspec_engine::*;
use serde_json::{Value, json};

use super::certificates::Named;
use super::details::{price_of_train, value_of_dealing};
use super::record::{Entry, TURNED};
use super::replay::Replay;
use super::slots::slot_of_station;
use super::trains::{Numbered, site_name};
use super::translate::{Entity, Meaning, known};
use super::{Recorder, bad_record};

const NEXT_TRAIN: &str = "buy_train next";

/// What an entry says that an action could choose.
#[derive(Clone, Copy, Default)]
struct Fields<'e> {
    company: Option<CompanyId>,
    /// The company that it is by. Of two that an action chooses, this is the first.
    by_company: Option<CompanyId>,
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
    fn fill_all(&self, choices: &[Choice]) -> Option<Vec<Thing>> {
        let fill = |(place, choice): (usize, &Choice)| {
            let is_first_of_two =
                choice.sort == Sort::Company && choices[place + 1..].iter().any(|it| it.sort == Sort::Company);
            if is_first_of_two { self.by_company.map(Thing::Company) } else { self.fill(choice) }
        };
        choices.iter().enumerate().map(fill).collect()
    }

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
        let starred = |own: &OwnAction| {
            own.recorded_as.split_once('*').and_then(|(start, end)| written.strip_prefix(start)?.strip_suffix(end))
        };
        if let Some(action) = self.purchase_of_next_train(entry, entity) {
            return Ok(Meaning { candidates: vec![action], ..Meaning::default() });
        }
        let mapped: Vec<_> =
            rules.actions.in_play().filter(|(_, it)| it.recorded_as == written || starred(it).is_some()).collect();
        if mapped.is_empty() || (entry.corporations.is_some() && self.claimed_company(entry).is_none()) {
            return Ok(Meaning::default());
        }
        let certificates = entry.shares.as_ref().map(|_| self.named_certificates(entry)).transpose()?;
        let train = entry.train.as_ref().map(|id| self.trains.numbered(rules, id)).transpose()?;
        let readings = self.fields(entry, entity, train, certificates.as_ref())?;
        let mut candidates = Vec::new();
        for (action, own) in mapped.into_iter().filter(|(_, own)| self.could_be(own, entry, entity)) {
            let starred_as = |sort| starred(own).filter(|_| own.choose.iter().any(|choice| choice.sort == sort));
            let private =
                starred_as(Sort::Private).map(|id| known(rules.privates.find(id), "private", id)).transpose()?;
            let named = starred_as(Sort::Company).map(|id| self.company(id)).transpose()?;
            for fields in &readings {
                let fields = Fields { company: named.or(self.claimed_company(entry)).or(fields.company), ..*fields };
                let fields = Fields { private: private.or(fields.private), ..fields };
                let Some(choices) = fields.fill_all(&own.choose) else {
                    continue;
                };
                let play = Move::Use { action, choices };
                candidates.extend(self.actors(entity).into_iter().map(|by| play.clone().by(by)));
            }
        }
        candidates.retain(|action| self.deals_as_named(action, entry, &readings[0]) && self.is_by(action, entity));
        if let (Some(slot), [_, _, ..]) = (entry.slot, candidates.as_slice()) {
            candidates.sort_by_cached_key(|action| self.slot_of(action).is_none_or(|its| its as i64 != slot));
        }
        Ok(Meaning { candidates, certificates, trains: Vec::from_iter(train) })
    }

    /// A legal action that buys the bank's next train, whichever number the entry gives.
    fn purchase_of_next_train(&self, entry: &Entry, entity: Entity) -> Option<Action> {
        let (Entity::Actor(by), "buy_train") = (entity, entry.kind.as_str()) else { return None };
        let mapped = self.game.rules().actions.in_play().filter(|(_, it)| it.recorded_as == NEXT_TRAIN);
        mapped
            .map(|(action, _)| Move::Use { action, choices: Vec::new() }.by(by))
            .find(|it| self.game.check(it).is_ok())
    }

    /// The first of an entry's `corporations` to which the rules give no extra turn. The site does not test that list.
    pub(super) fn claimed_company(&self, entry: &Entry) -> Option<CompanyId> {
        let mut listed = entry.corporations.iter().flatten().filter_map(|id| self.game.rules().companies.find(id));
        listed.find(|company| !self.game.view().extra_turns_due().contains(company))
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
            (_, Some("company")) => (None, None),
            (id, Some("hex") | None) => {
                (id.or(entry.hex.as_deref()), entry.corporation.as_deref().or(entry.minor.as_deref()))
            }
            (_, Some(other)) => return Err(bad_record(format!("`{other}` is not a known `target_type`."))),
        };
        let par = match (entry.kind == "par").then(|| self.start(entry)).transpose()? {
            Some(Move::Start { cell, .. }) => rules.par_cells().find(|&(at, _)| at == cell).map(|(_, cell)| cell.price),
            _ => None,
        };
        let targeted = entry.target.as_deref().filter(|_| entry.target_type.as_deref() == Some("company"));
        let named_private = entry
            .company
            .as_deref()
            .or(targeted)
            .map(|id| known(rules.privates.find(id), "private", id))
            .transpose()?;
        let fields = Fields {
            company: company
                .map(|id| self.company(id))
                .transpose()?
                .or(certificates.map(|it| it.company))
                .or(by_company),
            by_company,
            private: named_private.or(by_private),
            hex: hex.map(|id| self.hex(id)).transpose()?,
            stop: None,
            price: entry
                .price
                .or(entry.amount)
                .or(par)
                .or(entry.choice.as_i64())
                .or(entry.cost.filter(|_| entry.description.is_some())),
            train: train.filter(|_| entry.exchange != entry.train).map(|train| self.side(entry, train)).transpose()?,
            holder: certificates.map(|named| named.holder).or(train.map(|train| self.trains.holder(train))),
            tile: entry.tile.as_ref().and_then(|copy| rules.tiles.find(copy.rsplit_once('-')?.0)),
            certificates,
        };
        let Some(city) = &entry.city else { return Ok(vec![fields]) };
        let in_city = |play| match play {
            Move::Station { hex, stop, .. } => Some(Fields { hex: Some(hex), stop: Some(stop), ..fields }),
            _ => None,
        };
        let readings = self.stations(city)?.into_iter().filter_map(in_city);
        if entry.kind != "buy_token" {
            return Ok(readings.collect());
        }
        // The seller is named only by his slot.
        let by_each_seller =
            |fields| rules.companies.in_play().map(move |(id, _)| Fields { company: Some(id), ..fields });
        Ok(readings.flat_map(by_each_seller).collect())
    }

    /// Whether an action that a president makes for a company is for the one that the entry is by.
    fn is_by(&self, action: &Action, entity: Entity) -> bool {
        let (Entity::Actor(Actor::Company(company)), Move::Use { choices, .. }) = (entity, &action.play) else {
            return true;
        };
        action.by == Actor::Company(company) || choices.contains(&Thing::Company(company))
    }

    /// The position after a legal action, and what happened.
    fn tried(&self, action: &Action) -> Option<(State, Vec<Event>)> {
        let (mut state, mut events) = (self.game.state().clone(), Vec::new());
        self.game.rules().apply(&mut state, action, &mut events).ok()?;
        Some((state, events))
    }

    /// Whether an action starts the company that its entry names, moves the kind of certificates that it names, or
    /// takes its train from where the entry's lies.
    fn deals_as_named(&self, action: &Action, entry: &Entry, fields: &Fields) -> bool {
        let seller = || price_of_train(&self.tried(action)?.1).map(|(_, seller, _)| seller);
        let names_odd = fields.certificates.is_some_and(|named| named.odd.is_some());
        match entry.kind.as_str() {
            "par" => self.start_by(action).map(|(company, _)| company) == fields.company,
            "buy_shares" | "sell_shares" => self.moves_odd_certificate(action).is_none_or(|it| it == names_odd),
            "buy_train" => seller().is_none_or(|seller| Some(seller) == fields.holder),
            _ => true,
        }
    }

    /// Whether a legal action moves an odd certificate.
    fn moves_odd_certificate(&self, action: &Action) -> Option<bool> {
        Some(self.tried(action)?.1.iter().any(|event| matches!(event, Event::CertificateMoved { .. })))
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
            Event::StationRemoved { company, hex, stop, .. } => Some((hex, stop?, Some(company))),
            Event::StationMoved { company, from: hex, .. } => {
                Some((hex, self.game.view().stations(company).find(|it| it.0 == hex)?.1, Some(company)))
            }
            Event::StationPlaced { hex, stop: Some(stop), .. } | Event::SlotFilled { hex, stop, .. } => {
                Some((hex, stop, None))
            }
            _ => None,
        })?;
        let has_only_companies = position.unowned_stations.iter().all(|it| it.hex != hex);
        if let Some(company) = leaving.filter(|_| has_only_companies) {
            return slot_of_station(&self.game, hex, stop, company);
        }
        let here = position.stations.iter().filter(|it| (it.hex, it.stop) == (hex, Some(stop)));
        let mut owners: Vec<_> = here.map(|it| it.company).collect();
        owners.sort_by_key(|&owner| rules.companies[owner].home != Some(hex));
        let unowned = position.unowned_stations.iter().filter(|it| (it.hex, it.stop) == (hex, stop)).count();
        let last = self.game.view().slots(hex, stop).saturating_sub(1);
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
            "buy_train" if choice == TURNED => return self.train_turned_by(action),
            "buy_train" if own.recorded_as == NEXT_TRAIN => return self.train_bought_by(action),
            "buy_train" => self.train_bought_by(action)?,
            "par" => self.company_started_by(action)?,
            "place_token" | "remove_token" | "buy_token" => {
                json!({ "type": kind, "slot": self.replay.slot_of(action).unwrap_or(0) })
            }
            "take_loan" | "payoff_loan" => json!({ "type": kind, "loan": self.loan_number(action, things, kind) }),
            _ => json!({ "type": kind }),
        };
        if !choice.is_empty() {
            let field = match kind {
                "place_token" | "hex_token" => "token_type",
                "special_buy" => "description",
                _ => "choice",
            };
            entry[field] = choice.into();
        }
        let number =
            |name: &str| own.choose.iter().zip(things).find(|(it, _)| it.name == name).map(|(_, it)| it.value());
        let first_company = things.iter().find(|thing| matches!(thing, Thing::Company(_)));
        for &thing in things {
            match thing {
                Thing::Company(company) if choice.contains('*') => {
                    entry["choice"] = choice.replace('*', &rules.companies[company].id).into();
                }
                Thing::Private(private) if choice.contains('*') => {
                    entry["choice"] = choice.replace('*', &rules.privates[private].id).into();
                }
                Thing::Hex(hex) if kind == "hex_token" => entry["hex"] = json!(rules.hexes[hex].id),
                Thing::Number(amount) if kind.starts_with("payoff_player_debt") => entry["amount"] = amount.into(),
                Thing::Company(company) if matches!(kind, "par" | "merge" | "short") => {
                    entry["corporation"] = json!(rules.companies[company].id);
                }
                Thing::Company(company) if kind == "bid" => {
                    entry[self.kind_of(company)] = json!(rules.companies[company].id)
                }
                Thing::Company(company) if kind == "assign" => {
                    (entry["target"], entry["target_type"]) =
                        (json!(rules.companies[company].id), json!(self.kind_of(company)));
                }
                Thing::Company(_) if kind == "buy_token" => {}
                Thing::Company(company) if own.private.is_none() && first_company == Some(&thing) => {
                    *entity = Entity::Actor(Actor::Company(company));
                }
                Thing::Private(private) if kind == "assign" && own.private.is_none() && things.len() == 1 => {
                    (entry["target"], entry["target_type"]) = (json!(rules.privates[private].id), json!("company"));
                }
                Thing::Train(train) if entry.get("train").is_none() => {
                    let holder = if kind == "discard_train" { action.by.into() } else { Holder::Bank };
                    entry["train"] =
                        self.replay.trains.id(rules, self.replay.trains.held(train, holder).next()?).into();
                }
                Thing::Number(number) if kind == "choose" => entry["choice"] = number.into(),
                Thing::Number(cost) if kind == "special_buy" => entry["cost"] = cost.into(),
                Thing::Private(private) if matches!(kind, "bid" | "buy_company" | "acquire_company") => {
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
        if let Some(price) = number("price").filter(|_| kind == "buy_token") {
            entry["price"] = price.into();
        }
        Some(entry)
    }

    /// The site numbers its loans, and minds only that a company repays one that it has. So each company's are numbered
    /// from 0, and the latest is repaid first.
    fn loan_number(&self, action: &Action, things: &[Thing], kind: &str) -> Money {
        let chosen =
            things.iter().find_map(|&thing| if let Thing::Company(company) = thing { Some(company) } else { None });
        let borrower = if let Actor::Company(company) = action.by { Some(company) } else { chosen };
        let loans = borrower.and_then(|it| traced_values(self.game().view(), it).find(|&(key, _)| key == "loans"));
        loans.map_or(0, |(_, count)| count - Money::from(kind == "payoff_loan"))
    }

    fn company_started_by(&self, action: &Action) -> Option<Value> {
        let (rules, (company, price)) = (self.game().rules(), self.replay.start_by(action)?);
        let (cell, _) = rules.par_cells().find(|(_, cell)| cell.price == price)?;
        let cell = format!("{price},{},{}", cell.row, cell.column);
        Some(json!({ "type": "par", "corporation": rules.companies[company].id, "share_price": cell }))
    }

    fn train_turned_by(&self, action: &Action) -> Option<Value> {
        let (rules, (_, events)) = (self.game().rules(), self.replay.tried(action)?);
        let (train, side) = events.into_iter().find_map(|event| match event {
            Event::TrainTurned { train, side, .. } => Some((train, side)),
            _ => None,
        })?;
        let id = self.replay.trains.id(rules, self.replay.trains.held(train, action.by.into()).next()?);
        let price = self.game().view().cost(action).ok()?;
        Some(
            json!({ "type": "buy_train", "train": id, "exchange": id, "price": price, "variant": site_name(rules, side) }),
        )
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
        let plain = events.iter().enumerate().find_map(|(place, event)| match *event {
            Event::SharesMoved { company, from, shares, .. } => Some((place, company, from, shares)),
            _ => None,
        });
        let odd = events.iter().enumerate().find_map(|(place, event)| match *event {
            Event::CertificateMoved { company, from, percent, .. } => Some((place, company, from, percent)),
            _ => None,
        });
        let (moved, company, from, shares) = plain.or(odd.map(|(place, company, from, _)| (place, company, from, 0)))?;
        let held = self.replay.certificates.ordinary(company, from);
        let mut entry = self.shares(kind, company, held.get(..shares.into())?, shares);
        if let Some((.., percent)) = odd {
            entry = self.with_odd(entry, company, from, percent, false)?;
        }
        let in_odd = odd.map_or(0, |(.., percent)| Money::from(percent) * view.size(company).shares / 100);
        let price = value_of_dealing(rules.view(&state), &events, moved).checked_div(Money::from(shares) + in_odd)?;
        // The site knows the price of an exchange, and of a stock turn's purchase at the market's, and wants none.
        let is_plain_purchase = view.round() == Round::Stock && price == view.price(company);
        let site_knows_price = price == 0 || is_plain_purchase;
        if kind == "sell_shares" || !site_knows_price {
            entry["share_price"] = price.into();
        }
        Some(entry)
    }
}
