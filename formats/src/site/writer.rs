//! From the engine's actions to the entries of a record.

use super::legs::LOCAL;
use railspec_engine::MoveKind;
use railspec_engine::playtest::Driver;
use railspec_engine::*;
use serde_json::{Value, json};

use super::Recorder;
use super::certificates::PRESIDENT;
use super::ids::node_id;
use super::trains::site_name;
use super::translate::Entity;

impl Recorder {
    /// The entry for a legal action, without its `id`.
    pub(super) fn entry(&self, action: &Action) -> Option<Value> {
        let (view, rules, by) = (self.game().view(), self.game().rules(), action.by);
        let first_train =
            |train, holder| self.replay.trains.held(train, holder).next().map(|it| self.replay.trains.id(rules, it));
        let mut entity = match action.play.using().and_then(|using| rules.actions[using].private) {
            Some(private) => Entity::Private(private),
            None => Entity::Actor(by),
        };
        let mut entry = match action.play {
            Move::Pass if self.replay.looks_for_extra_turns() => {
                let due: Vec<_> = view.extra_turns_due().into_iter().map(|it| &rules.companies[it].id).collect();
                json!({ "type": "destination_connection", "corporations": due })
            }
            Move::Pass if self.replay.is_at(MoveKind::Dividend) => json!({ "type": "dividend", "kind": "withhold" }),
            Move::Pass if self.replay.is_at(MoveKind::Run) => json!({ "type": "run_routes", "routes": [] }),
            Move::Pass => {
                entity = self.replay.private_to_move().map_or(entity, Entity::Private);
                json!({ "type": "pass" })
            }
            Move::Bid { private, price } => {
                json!({ "type": "bid", "company": rules.privates[private].id, "price": price })
            }
            Move::Keep { card: DraftCard::Private(private) } => {
                json!({ "type": "bid", "company": rules.privates[private].id, "price": view.private_cost(private) })
            }
            Move::Keep { card: DraftCard::Blank(number) } => {
                json!({ "type": "bid", "company": format!("Pass ({number})"), "price": 0 })
            }
            Move::Start { company, cell } => {
                let cell = format!("{},{},{}", rules.cell(cell)?.price, cell.row, cell.column);
                json!({ "type": "par", "corporation": rules.companies[company].id, "share_price": cell })
            }
            Move::Buy { company, source } => match self.replay.certificates.ordinary(company, source).first() {
                Some(&first) => self.shares("buy_shares", company, &[first], 1),
                None => self.shares("buy_shares", company, &[PRESIDENT], view.size(company).president as u8),
            },
            Move::Protect { company } => {
                let (pool, (_, count)) =
                    (self.replay.certificates.ordinary(company, Holder::Pool), view.protection_on_offer()?);
                self.shares("buy_shares", company, &pool[pool.len().checked_sub(count.into())?..], count)
            }
            Move::Sell { company, shares } => self.sale(by, company, shares),
            Move::BuyOdd { company, source, percent, as_change } => {
                let plain = self.replay.certificates.ordinary(company, source).into_iter().take(as_change.into());
                let entry = self.shares("buy_shares", company, &Vec::from_iter(plain), as_change.into());
                self.with_odd(entry, company, if as_change { by.into() } else { source }, percent, as_change)?
            }
            Move::SellOdd { company, shares, percent, as_change } => {
                let holder = if as_change { Holder::Pool } else { by.into() };
                self.with_odd(self.sale(by, company, shares), company, holder, percent, as_change)?
            }
            Move::BuyPrivate { private, price } => {
                json!({ "type": "buy_company", "company": rules.privates[private].id, "price": price })
            }
            Move::Lay { hex, tile, rotation, using } => {
                let mut entry = json!({ "type": "lay_tile", "hex": rules.hexes[hex].id, "tile": self.replay.free_copy(tile)?, "rotation": rotation });
                let mut privates = using
                    .and_then(|it| rules.actions[it].private)
                    .into_iter()
                    .chain(self.replay.declared.iter().copied());
                entity = privates.next().map_or(entity, Entity::Private);
                if !self.replay.declared.is_empty() {
                    entry["combo_entities"] = privates.map(|it| rules.privates[it].id.as_str()).collect();
                }
                entry
            }
            Move::Station { hex, stop, .. } => self.station(hex, stop)?,
            Move::Run { ref routes } => json!({ "type": "run_routes", "routes": self.routes(routes)? }),
            Move::Dividend { dividend } => {
                let id = rules.dividends[dividend].id.as_str();
                json!({ "type": "dividend", "kind": if id == "pay" { "payout" } else { id } })
            }
            Move::BuyTrain { train, source, price, trade_in } => {
                let (id, name) = (first_train(train, source)?, site_name(rules, train));
                let mut entry = json!({ "type": "buy_train", "train": id, "price": price, "variant": name });
                if let Some(old) = trade_in {
                    entry["exchange"] = first_train(old, by.into())?.into();
                }
                entry
            }
            Move::Discard { train } => json!({ "type": "discard_train", "train": first_train(train, by.into())? }),
            Move::Bankrupt => json!({ "type": "bankrupt" }),
            Move::EndGame => json!({ "type": "end_game" }),
            Move::Use { action: own, ref choices } => self.own_action(action, own, choices, &mut entity)?,
            _ => return None,
        };
        let (id, kind) = match entity {
            Entity::Actor(Actor::Player(player)) => (self.replay.players.get(player.index())?.clone(), "player"),
            Entity::Actor(Actor::Company(company)) => (json!(rules.companies[company].id), self.kind_of(company)),
            Entity::Private(private) => (json!(rules.privates[private].id), "company"),
        };
        (entry["entity"], entry["entity_type"]) = (id, kind.into());
        Some(entry)
    }

    pub(super) fn kind_of(&self, company: CompanyId) -> &'static str {
        if self.game().view().is_minor(company) { "minor" } else { "corporation" }
    }

    pub(super) fn shares(&self, kind: &str, company: CompanyId, certificates: &[u16], shares: u8) -> Value {
        let name = &self.game().rules().companies[company].id;
        let ids: Vec<_> = certificates.iter().map(|number| format!("{name}_{number}")).collect();
        json!({ "type": kind, "shares": ids, "percent": self.game().view().percent(company, shares).0 })
    }

    /// Adds a holder's odd certificate to a purchase or a sale.
    pub(super) fn with_odd(
        &self,
        mut entry: Value,
        company: CompanyId,
        holder: Holder,
        percent: u8,
        as_change: bool,
    ) -> Option<Value> {
        let number = self.replay.certificates.odd(company, holder, percent)?;
        let id = json!(format!("{}_{number}", self.game().rules().companies[company].id));
        if as_change {
            entry["swap"] = id;
        } else {
            entry["shares"].as_array_mut()?.push(id);
            entry["percent"] = (entry["percent"].as_i64()? + i64::from(percent)).into();
        }
        Some(entry)
    }

    /// A sale that reaches into the president's certificate lists all that the seller has.
    fn sale(&self, by: Actor, company: CompanyId, shares: u8) -> Value {
        let (view, held) = (self.game().view(), self.replay.certificates.ordinary(company, by.into()));
        let sold: Vec<_> = held.into_iter().chain([PRESIDENT]).take(shares.into()).collect();
        let mut entry = self.shares("sell_shares", company, &sold, shares);
        if view.sale_price(company) != view.price(company) {
            entry["share_price"] = view.sale_price(company).into();
        }
        entry
    }

    fn station(&self, hex: HexId, stop: u8) -> Option<Value> {
        let company = &self.game().rules().companies[self.game().view().operating()?].id;
        Some(json!({ "type": "place_token", "city": self.replay.city_id(hex, stop), "slot": 0, "tokener": company }))
    }

    fn routes(&self, routes: &[Route]) -> Option<Vec<Value>> {
        let (view, trains) = (self.game().view(), &self.replay.trains);
        let (company, name) = (view.operating()?, |hex: HexId| view.rules().hexes[hex].id.as_str());
        let values = view.price_routes(company, routes).ok()?;
        let written = routes.iter().zip(values).enumerate().map(|(place, (route, value))| {
            let earlier = routes[..place].iter().filter(|other| other.train == route.train).count();
            // A leased train stays in the bank.
            let mut own =
                trains.held(route.train, Holder::Company(company)).chain(trains.held(route.train, Holder::Bank));
            let legs = route.legs().map(|leg| {
                let mut leg: Vec<_> = leg.iter().map(|point| name(point.hex)).collect();
                leg.dedup();
                leg
            });
            let hexes: Vec<_> = route.stops().map(|(hex, _)| name(hex)).collect();
            let nodes: Vec<_> = route.stops().map(|(hex, stop)| node_id(view, hex, stop)).collect();
            let subsidy: Money = value.bonuses.iter().filter(|it| view.rules().bonuses[it.0].subsidy).map(|it| it.1).sum();
            Some(json!({
                "train": trains.id(view.rules(), own.nth(earlier)?), "connections": if let [only] = hexes[..] { vec![vec![LOCAL, only]] } else { legs.collect() }, "hexes": hexes,
                "nodes": nodes, "revenue": value.total() - subsidy, "revenue_str": hexes.join("-"),
            }))
        });
        written.collect()
    }
}
