//! Starting from a position in the middle of a game, as a rule book's example does. It is checked before it is played.

use serde::{Deserialize, Serialize};

use super::{Frame, Stage};
use crate::core::{PlayerId, Refusal};
use crate::eighteen::play::Play;
use crate::eighteen::state::{Laid, Station};
use crate::eighteen::track::{bits, keeps_track, loses_stop};
use crate::formula::{Money, Thing, Value};
use crate::ids::*;
use crate::model::{Bankruptcy, HomeTiming};
use crate::vocabulary::Round;
use crate::vocabulary::eighteen::limits;
use crate::vocabulary::{Actor, Cell, Holder};

/// One fact of a position. What no fact mentions is as at set-up, except that privates which nobody holds have closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Given {
    /// The phase. Earlier trains have left the bank or rusted, but no trigger runs.
    Phase { phase: PhaseId },
    /// How many stock rounds have begun. Without this, two.
    StockRound { number: u32 },
    /// How many operating rounds have begun. Without this, one for each stock round that has ended.
    OperatingRound { number: u32 },
    /// Whose turn it is: a player's in a stock round, or a company's in the last operating round of a set.
    Turn { by: Actor, step: Option<StepId> },
    /// Somebody's cash. The bank has the rest.
    Cash { holder: Holder, amount: Money },
    /// How a company is divided.
    Size { company: CompanyId, size: SizeId },
    /// A started company's par price and market cell.
    Price { company: CompanyId, par: Money, cell: Cell },
    /// Shares that have left the initial offer. The largest holder presides, and of equals the first named.
    Shares { holder: Holder, company: CompanyId, shares: u8 },
    /// Who runs a minor that has no private. One that has a home and nobody to run it has closed.
    Minor { company: CompanyId, player: PlayerId },
    /// The company has had a turn, so its home station is placed.
    Operated { company: CompanyId },
    /// A train that a company or the pool has.
    Train { holder: Holder, train: TrainId },
    /// Who holds a private.
    Private { private: PrivateId, holder: Holder, closed: bool },
    /// A tile on the map.
    Tile { hex: HexId, tile: TileId, rotation: u8 },
    /// A station on the map.
    Station { company: CompanyId, hex: HexId, stop: u8 },
    /// A marker on the map.
    Marker { company: CompanyId, marker: MarkerId, hex: HexId },
    /// What the title remembers.
    State { variable: VariableId, owner: Option<Thing>, value: Option<Thing> },
}

impl Given {
    /// Facts are arranged in this order, whatever the order in which they are stated.
    fn stage(&self) -> u8 {
        match self {
            Given::Phase { .. } | Given::Size { .. } | Given::Tile { .. } | Given::State { .. } => 0,
            Given::Price { .. }
            | Given::Minor { .. }
            | Given::Station { .. }
            | Given::StockRound { .. }
            | Given::Private { .. } => 1,
            Given::Cash { .. } | Given::Shares { .. } | Given::Train { .. } | Given::Marker { .. } => 2,
            Given::Operated { .. } | Given::Turn { .. } | Given::OperatingRound { .. } => 3,
        }
    }
}

fn ensure(holds: bool, why: impl FnOnce() -> String) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(Refusal::new("bad_position", why())) }
}

impl Play<'_> {
    pub(crate) fn arrange(&mut self, position: &[Given]) -> Result<(), Refusal> {
        let mut facts = position.to_vec();
        facts.sort_by_key(Given::stage);
        (self.state.stock_rounds, self.state.operating_rounds) = (2, 1);
        self.state.agenda.remove(|frame| frame.is_paused_effects() || matches!(frame, Frame::Start(..)));
        self.newly_paused = 0;
        self.state.privates.rows_mut().iter_mut().for_each(|private| (private.holder, private.closed) = (None, true));
        self.end_draft();
        self.state.bids.clear();
        let mut turn = (Actor::Player(self.state.priority), None);
        for fact in facts {
            self.arrange_fact(fact)?;
            if let Given::Turn { by, step } = fact {
                turn = (by, step);
            }
        }
        for company in self.view().companies().collect::<Vec<_>>() {
            if self.rules.is_minor(company) {
                self.check_minor(company, position)?
            } else {
                self.check_company(company)?
            }
        }
        let is_counted = position.iter().any(|fact| matches!(fact, Given::OperatingRound { .. }));
        self.state.operating_rounds += u32::from(!is_counted && matches!(turn.0, Actor::Company(_)));
        self.arrange_turn(turn.0, turn.1)?;
        self.events.clear();
        Ok(())
    }

    fn arrange_fact(&mut self, fact: Given) -> Result<(), Refusal> {
        let rules = self.rules;
        let seated =
            |holder: Holder| holder.actor().and_then(Actor::player).is_none_or(|it| it.index() < rules.variant.players);
        let in_play = |holds: bool| ensure(holds, || "The position names something that is not in this game.".into());
        match fact {
            Given::Phase { phase } => {
                in_play(rules.phases[phase].in_play)?;
                self.skip_to(phase);
            }
            Given::StockRound { number } => {
                (self.state.stock_rounds, self.state.operating_rounds) = (number.min(1000), number.clamp(1, 1000) - 1);
            }
            Given::OperatingRound { number } => self.state.operating_rounds = number.min(100_000),
            Given::Turn { by, .. } => in_play(seated(by.into()))?,
            Given::Cash { holder, amount } => {
                in_play(seated(holder))?;
                ensure((0..=limits::NUMBER).contains(&amount), || format!("Nobody can have {amount} in cash."))?;
                let old = std::mem::replace(self.account(holder), amount);
                self.state.bank += if holder.purse() != Holder::Bank { old - amount } else { 0 };
            }
            Given::Size { company, size } => self.resize(company, size, Holder::Ipo),
            Given::Price { company, par, cell } => {
                in_play(!self.state.companies[company].closed && rules.cell(cell).is_some())?;
                self.place_price(company, cell);
                self.state.companies[company].par = par.clamp(0, limits::NUMBER);
                self.state.companies[company].certificate_is_out = true;
            }
            Given::Shares { holder, company, shares } => {
                in_play(seated(holder))?;
                let name = &rules.companies[company].id;
                ensure(holder.can_hold(company), || format!("Only players, the pool and {name} can hold its shares."))?;
                ensure(shares <= self.state.companies[company].ipo, || {
                    format!("{name} does not have that many shares.")
                })?;
                *self.holding(Holder::Ipo, company) -= shares;
                *self.holding(holder, company) += shares;
                let view = self.view();
                let president = view.president_after(company, None);
                self.state.companies[company].president = president.filter(|_| view.cell(company).is_some());
            }
            Given::Minor { company, player } => {
                in_play(seated(Holder::Player(player)) && !self.state.companies[company].closed)?;
                let name = &rules.companies[company].id;
                ensure(rules.companies[company].minor, || format!("{name} is run by whoever holds most of it."))?;
                self.state.companies[company].president = Some(player);
            }
            Given::Operated { company } => {
                self.state.companies[company].operated = true;
                self.place_home_now(company);
            }
            Given::Train { holder, train } => {
                let is_open = matches!(holder, Holder::Company(company) if !self.state.companies[company].closed);
                ensure(is_open || matches!(holder, Holder::Pool | Holder::Own(_)), || {
                    "Only a company, the pool or an own holder can be given a train.".into()
                })?;
                let name = &rules.trains[train].id;
                let (card, rusted) = (rules.card(train), self.view().has_appeared(rules.trains[train].rusts_on));
                ensure(!rusted, || format!("The {name}-trains have rusted by this phase."))?;
                let (stock, next) = (self.state.trains[card], self.view().next_train());
                if self.view().train_count(train) == 0 {
                    // Only an effect brings such a train into the game.
                    self.add_train(train, holder);
                    return Ok(());
                }
                ensure(
                    stock.seen
                        || next == Some(card)
                        || rules.trains[card].on_sale_from.is_some_and(|it| it <= self.state.phase),
                    || format!("No {name}-train has been sold by this phase."),
                )?;
                let view = self.view();
                let owned = view.companies().flat_map(|it| view.trains(it)).filter(|&&it| rules.card(it) == card);
                let count = view.train_count(train);
                let left = count - view.trains_in_pool(train) - owned.count() as Value;
                ensure(left > 0, || format!("There are only {count} of the {name}-trains."))?;
                // The bank's stock of an earlier kind has been cleared by now.
                self.state.trains[card].bank = stock.bank.max(1);
                self.move_train(train, Holder::Bank, Some(holder));
            }
            Given::Private { private, holder, closed } => {
                in_play(seated(holder) && rules.privates[private].in_play)?;
                let owner = Some(holder).filter(|&holder| holder != Holder::Bank);
                ensure(owner.is_none_or(|it| it.actor().is_some()), || {
                    "Only a player or a company can own a private.".into()
                })?;
                (self.state.privates[private].holder, self.state.privates[private].closed) = (owner, closed);
            }
            Given::Tile { hex, tile, rotation } => self.arrange_tile(hex, Laid { tile, rotation })?,
            Given::Station { company, hex, stop } => self.arrange_station(company, hex, stop)?,
            Given::Marker { company, marker, hex } => self.place_marker(marker, hex, Some(company)),
            Given::State { variable, owner, value } => {
                let (place, value) = rules.given_state(variable, owner, value)?;
                self.state.variables[place] = value;
            }
        }
        Ok(())
    }

    fn skip_to(&mut self, phase: PhaseId) {
        self.state.phase = phase;
        let reached = self.rules.phases.in_play().filter(|&(id, _)| id <= phase);
        let latest = reached.filter_map(|(_, it)| it.starts_on).next_back().map(|train| self.rules.card(train));
        for (train, _) in self.rules.trains.in_play().filter(|&(train, _)| Some(train) <= latest) {
            let stock = &mut self.state.trains[train];
            stock.seen = true;
            stock.bank = if Some(train) < latest { 0 } else { stock.bank };
        }
    }

    fn arrange_tile(&mut self, hex: HexId, laid: Laid) -> Result<(), Refusal> {
        let rules = self.rules;
        let (place, tile) = (&rules.hexes[hex], &rules.tiles[laid.tile]);
        let cannot = |why: &'static str| move || format!("Tile {} cannot lie on {}: {why}.", tile.id, place.id);
        ensure(place.in_play && self.state.tiles_left[laid.tile] > 0, cannot("there is none left"))?;
        ensure(laid.rotation < 6 && self.state.hexes[hex].is_none(), cannot("it is given twice, or badly turned"))?;
        let (old, new) = (rules.face(hex, None), rules.face(hex, Some(laid)));
        let stops =
            keeps_track(old, new).filter(|_| !loses_stop(old, new) && old.stops.is_empty() == new.stops.is_empty());
        ensure(stops.is_some(), cannot("it does not keep what is printed there"))?;
        let on_map = bits(new.shape.exits & !old.shape.exits).all(|side| rules.neighbour(hex, side).is_some());
        ensure(on_map, cannot("its track points off the map"))?;
        self.put_tile(hex, Some(laid));
        for station in self.state.stations.iter_mut().filter(|station| station.hex == hex) {
            station.stop = station.stop.zip(stops).map(|(stop, stops)| stops[usize::from(stop)]);
        }
        Ok(())
    }

    fn arrange_station(&mut self, company: CompanyId, hex: HexId, stop: u8) -> Result<(), Refusal> {
        let (name, place) = (&self.rules.companies[company].id, &self.rules.hexes[hex].id);
        let at_home = self.rules.companies[company].home == Some(hex);
        let placed = self.state.stations.extract_if(.., |it| at_home && it.is_of(company) && it.hex == hex).count();
        let has_room = self.view().free_slots(hex, stop, company) > 0 && !self.view().has_station(company, hex);
        ensure(has_room, || format!("There is no slot for {name} on {place}."))?;
        if placed == 0 {
            ensure(!self.state.companies[company].charter.is_empty(), || format!("{name} has too many stations."))?;
            self.take_from_charter(company);
        }
        self.state.companies[company].home_placed |= at_home;
        self.put_station(Station::of(company, hex, Some(stop)));
        Ok(())
    }

    /// A minor is open if a player runs it or holds its private.
    fn check_minor(&mut self, id: CompanyId, position: &[Given]) -> Result<(), Refusal> {
        let (view, row) = (self.view(), &self.rules.companies[id]);
        let (company, name) = (*view.company(id), &row.id);
        let holder = match row.minor_of {
            Some(private) => view.private_owner(private).filter(|_| !view.private_closed(private)),
            None if row.home.is_none() && company.president.is_none() => return Ok(()),
            None => company.president.map(Holder::Player),
        };
        ensure(company.cell.is_none(), || format!("{name} is a minor, and has no price."))?;
        let Some(Holder::Player(owner)) = holder else {
            self.close_with_stations(id);
            let is_given_to_it = |fact: &Given| matches!(*fact, Given::Cash { holder, .. } | Given::Train { holder, .. } if holder == Holder::Company(id));
            return ensure(!position.iter().any(is_given_to_it), || format!("No player holds the minor {name}."));
        };
        (self.state.companies[id].president, self.state.companies[id].floated) = (Some(owner), true);
        self.place_home_at(HomeTiming::FirstTurn, id);
        Ok(())
    }

    fn check_company(&mut self, id: CompanyId) -> Result<(), Refusal> {
        let (view, name) = (self.view(), &self.rules.companies[id].id);
        let company = view.company(id);
        let started = company.cell.is_some();
        let floated = if started { company.operated || self.sold_enough(id) } else { company.floated };
        let idle = company.cash == 0 && company.trains.is_empty() && !company.operated;
        ensure(floated || idle, || format!("{name} has not floated: give it a price, and its shares to somebody."))?;
        let in_pool = Value::from(company.pool) >= view.size(id).president
            && (self.rules.settings.presidency_to_pool.get(view, &view.company_scope(id))
                || self.rules.settings.bankruptcy == Bankruptcy::Leaves);
        ensure(!started || company.president.is_some() || in_pool, || {
            format!("Nobody holds enough of {name} to preside.")
        })?;
        ensure(started || Value::from(company.ipo) >= view.size(id).president, || {
            format!("{name} has shareholders but no price.")
        })?;
        ensure(view.train_room(id) >= 0, || format!("{name} is over the train limit."))?;
        self.state.companies[id].floated = floated;
        Ok(())
    }

    fn arrange_turn(&mut self, actor: Actor, step: Option<StepId>) -> Result<(), Refusal> {
        self.begin_turn(actor);
        let kind = if actor.player().is_some() { Round::Stock } else { Round::Operating };
        let round = self.rules.rounds.in_play().find(|(_, round)| round.kind == kind);
        ensure(round.is_some(), || format!("The title has no round of the kind `{}`.", kind.word()))?;
        (self.state.round, self.state.round_id) = (kind, round.map(|(id, _)| id).unwrap_or_default());
        match actor {
            Actor::Player(player) => {
                self.state.priority = player;
                self.state.actor_count = self.state.seats.len() as u8;
            }
            Actor::Company(company) => {
                self.fix_order();
                let place = self.state.order.iter().position(|&listed| listed == actor);
                ensure(place.is_some(), || {
                    format!("{} has not floated, so it has no turn.", self.rules.companies[company].id)
                })?;
                self.state.turns_begun = place.map_or(0, |place| place as u8 + 1);
                self.place_home_at(HomeTiming::FirstTurn, company);
            }
        }
        let place = self.view().steps().iter().position(|&listed| step.is_none_or(|step| step == listed));
        ensure(place.is_some(), || "That step is not part of this turn.".into())?;
        self.state.turn.step = place.unwrap_or(0) as u8;
        self.state.stage = Stage::BeginStep;
        self.catch_up();
        Ok(())
    }
}
