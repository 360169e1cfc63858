//! From an entry of a record to the engine's actions.

use railspec_engine::*;

use super::bad_record;
use super::certificates::{Named, PRESIDENT};
use super::ids::stated_stop_id;
use super::legs::read_run;
use super::record::{Entry, id_text};
use super::replay::Replay;
use super::trains::{Numbered, site_name};

/// What an entry means.
#[derive(Default)]
pub(super) struct Meaning {
    /// The actions that it could be. The first that is legal is made; if none is, the first is refused.
    pub(super) candidates: Vec<Action>,
    pub(super) certificates: Option<Named>,
    pub(super) trains: Vec<Numbered>,
}

/// Who an entry is by. A record calls a private a company, and a company a corporation.
#[derive(Clone, Copy)]
pub(super) enum Entity {
    Actor(Actor),
    Private(PrivateId),
}

pub(super) fn known<T>(found: Option<T>, what: &str, id: &str) -> Result<T, Refusal> {
    found.ok_or_else(|| bad_record(format!("There is no {what} `{id}` in this game.")))
}

fn only(action: Action) -> Meaning {
    Meaning { candidates: vec![action], ..Meaning::default() }
}

impl Replay {
    fn entity(&self, entry: &Entry) -> Result<Entity, Refusal> {
        let (rules, id) = (self.game.rules(), id_text(&entry.entity));
        let seat = || self.players.iter().position(|player| *player == entry.entity);
        match entry.entity_type.as_str() {
            "player" => known(seat(), "player", &id).map(|seat| Entity::Actor(Actor::Player(PlayerId(seat as u8)))),
            "corporation" | "minor" => self.company(&id).map(|company| Entity::Actor(Actor::Company(company))),
            "company" => known(rules.privates.find(&id), "private", &id).map(Entity::Private),
            other => Err(bad_record(format!("`{other}` is not a known `entity_type`."))),
        }
    }

    pub(super) fn company(&self, id: &str) -> Result<CompanyId, Refusal> {
        known(self.game.rules().companies.find(id), "company", id)
    }

    pub(super) fn hex(&self, id: &str) -> Result<HexId, Refusal> {
        known(self.game.rules().hexes.find(id), "hex", id)
    }

    /// One of the title's own actions wins over the built-in reading of an entry, wherever it is legal.
    pub(super) fn translate(&self, entry: &Entry) -> Result<Meaning, Refusal> {
        let entity = self.entity(entry)?;
        // A player's own dealings are told from an exchange by who the entry is by.
        let is_dealing =
            matches!((entry.kind.as_str(), entity), ("buy_shares" | "sell_shares", Entity::Actor(Actor::Player(_))));
        let own =
            if is_dealing || entry.kind == "lay_tile" { Meaning::default() } else { self.own_action(entry, entity)? };
        let is_legal = |action: &Action| self.game.view().check(action).is_ok();
        if own.candidates.iter().any(is_legal) || (entry.has_own_token_type() && !own.candidates.is_empty()) {
            return Ok(own);
        }
        match self.built_in(entry, entity) {
            Ok(meaning) if !meaning.candidates.is_empty() => Ok(meaning),
            Err(refusal) if own.candidates.is_empty() => Err(refusal),
            _ => Ok(own),
        }
    }

    fn built_in(&self, entry: &Entry, entity: Entity) -> Result<Meaning, Refusal> {
        let (view, rules) = (self.game.view(), self.game.rules());
        let private =
            || entry.need(&entry.company, "company").and_then(|id| known(rules.privates.find(id), "private", id));
        let price = || entry.need(&entry.price, "price").copied();
        let train = || self.trains.numbered(rules, entry.need(&entry.train, "train")?);
        let (play, by) = match (entry.kind.as_str(), entity) {
            ("lay_tile", Entity::Actor(by)) => (self.lay(entry)?, by),
            ("lay_tile", Entity::Private(_)) => {
                let undeclared =
                    self.laying_privates(entry)?.into_iter().find(|private| !self.declared.contains(private));
                let layer = undeclared.map(Entity::Private).or(view.acting().map(Entity::Actor)).unwrap_or(entity);
                return Ok(self.with_powers(layer, &[self.lay(entry)?]));
            }
            ("place_token", _) => {
                return Ok(self.with_powers(entity, &self.stations(entry.need(&entry.city, "city")?)?));
            }
            ("pass" | "destination_connection", _) => return self.pass(entry, entity).map(only),
            ("buy_shares", Entity::Actor(by @ Actor::Player(_))) => return self.purchase(entry, by),
            ("sell_shares", Entity::Actor(by @ Actor::Player(_))) => return self.sale(entry, by),
            ("run_routes", Entity::Actor(by @ Actor::Company(company))) => (self.routes(entry, company)?, by),
            ("bid", Entity::Actor(by)) if !view.hand().is_empty() => {
                let blank =
                    entry.company.as_deref().and_then(|id| id.strip_prefix("Pass (")?.strip_suffix(')')?.parse().ok());
                (
                    Move::Keep {
                        card: blank.map_or_else(|| private().map(DraftCard::Private), |it| Ok(DraftCard::Blank(it)))?,
                    },
                    by,
                )
            }
            ("bid", Entity::Actor(by)) => (Move::Bid { private: private()?, price: price()? }, by),
            ("par", Entity::Actor(by)) => (self.start(entry)?, by),
            ("buy_company", Entity::Actor(by)) => (Move::BuyPrivate { private: private()?, price: price()? }, by),
            ("dividend", Entity::Actor(by)) => {
                let kind = entry.need(&entry.dividend, "kind")?;
                let dividend =
                    known(rules.dividends.find(if kind == "payout" { "pay" } else { kind }), "dividend", kind)?;
                // The site may ask a company whose revenue has all gone elsewhere.
                let has_nothing = self.is_at(MoveKind::Dividend) && view.check(&Move::Pass.by(by)).is_ok();
                (if has_nothing { Move::Pass } else { Move::Dividend { dividend } }, by)
            }
            ("buy_train", Entity::Actor(by)) => {
                let (new, old) =
                    (train()?, entry.exchange.as_ref().map(|old| self.trains.numbered(rules, old)).transpose()?);
                self.require_trains(by, old.as_slice())?;
                let play = Move::BuyTrain {
                    train: self.side(entry, new)?,
                    source: self.trains.holder(new),
                    price: price()?,
                    trade_in: old.map(|old| self.trains.side(old)),
                };
                return Ok(Meaning { trains: [new].into_iter().chain(old).collect(), ..only(play.by(by)) });
            }
            ("discard_train", Entity::Actor(by)) => {
                self.require_trains(by, &[train()?])?;
                return Ok(Meaning {
                    trains: vec![train()?],
                    ..only(Move::Discard { train: self.trains.side(train()?) }.by(by))
                });
            }
            ("bankrupt", Entity::Actor(by)) => {
                let president =
                    if let Actor::Company(company) = by { view.president(company).map(Actor::Player) } else { None };
                (Move::Bankrupt, president.filter(|_| view.acting() == president).unwrap_or(by))
            }
            ("end_game", _) => (Move::EndGame, view.acting().ok_or(Rule::GameOver)?),
            _ => return Ok(Meaning::default()),
        };
        Ok(only(play.by(by)))
    }

    /// The side at which a train is bought. Only the bank and the pool turn one over.
    pub(super) fn side(&self, entry: &Entry, train: Numbered) -> Result<TrainId, Refusal> {
        let (rules, shown) = (self.game.rules(), self.trains.side(train));
        let Some(name) = &entry.variant else { return Ok(shown) };
        let can_turn = self.trains.holder(train).actor().is_none();
        let side = rules.sides(shown).find(|&side| site_name(rules, side) == name && (can_turn || side == shown));
        side.ok_or_else(|| {
            Refusal::new(Rule::TrainNotOnSale.word(), format!("That train is not for sale as a `{name}`."))
        })
    }

    fn require_trains(&self, by: Actor, trains: &[Numbered]) -> Result<(), Refusal> {
        let is_own = |(place, &train): (usize, &Numbered)| {
            self.trains.holder(train) == by.into() && !trains[..place].contains(&train)
        };
        if trains.iter().enumerate().all(is_own) { Ok(()) } else { Err(Rule::NotYourTrain.into()) }
    }

    /// Whether the game waits at a step that is for some kind of move.
    pub(super) fn is_at(&self, kind: MoveKind) -> bool {
        let steps = &self.game.rules().steps;
        matches!(self.game.view().decision(), Decision::Step(step) if steps[step].allows.contains(&kind))
    }

    pub(super) fn looks_for_extra_turns(&self) -> bool {
        matches!(self.game.view().decision(), Decision::Step(step) if self.game.rules().steps[step].extra_turn.is_some())
    }

    /// A step that looks for extra turns is closed by an entry of its own, which lists the companies that it found.
    fn pass(&self, entry: &Entry, entity: Entity) -> Result<Action, Refusal> {
        let (view, rules) = (self.game.view(), self.game.rules());
        let is_check = self.looks_for_extra_turns();
        let by = match entity {
            Entity::Actor(by) if self.private_to_move().is_none() => by,
            Entity::Private(private) if self.private_to_move() == Some(private) => {
                view.acting().ok_or(Rule::NotYourTurn)?
            }
            _ => return Err(Rule::NotYourTurn.into()),
        };
        if self.is_at(MoveKind::Dividend) {
            return Err(Rule::CannotPass.into());
        } else if is_check != (entry.kind != "pass") {
            return Err(if is_check { Rule::DecideFirst } else { Rule::WrongStep }.into());
        } else if is_check {
            let due: Vec<_> =
                view.extra_turns_due().into_iter().map(|company| rules.companies[company].id.as_str()).collect();
            let listed = entry.need(&entry.corporations, "corporations")?;
            // Turns that have no steps come in no order.
            let has_steps = view
                .step()
                .and_then(|step| rules.steps[step].extra_turn)
                .is_some_and(|it| !rules.extra_turns[it].steps.is_empty());
            let has_the_same = listed.len() == due.len() && due.iter().all(|id| listed.iter().any(|other| other == id));
            if !has_the_same || (has_steps && *listed != due) {
                let or_nobody = |ids: String| if ids.is_empty() { "no company".into() } else { ids };
                let (listed, due) = (or_nobody(listed.join(", ")), or_nobody(due.join(", ")));
                let message = format!("The record gives an extra turn to {listed}, and the rules to {due}.");
                return Err(Refusal::new("wrong_extra_turns", message));
            }
        }
        Ok(Move::Pass.by(by))
    }

    pub(super) fn start(&self, entry: &Entry) -> Result<Move, Refusal> {
        let text = id_text(&entry.share_price);
        let numbers: Option<Vec<i64>> = text.split(',').map(|number| number.parse().ok()).collect();
        let cell = match numbers.as_deref() {
            Some(&[price, row, column]) => self
                .game
                .rules()
                .cells()
                .find(|(at, cell)| (cell.price, at.row.into(), at.column.into()) == (price, row, column)),
            _ => None,
        };
        let cell = cell
            .ok_or_else(|| {
                Refusal::new(Rule::NotAParCell.word(), format!("The market has no cell `{text}` (price, row, column)."))
            })?
            .0;
        Ok(Move::Start { company: self.company(entry.need(&entry.corporation, "corporation")?)?, cell })
    }

    pub(super) fn named_certificates(&self, entry: &Entry) -> Result<Named, Refusal> {
        self.certificates.named(self.game.rules(), entry.need(&entry.shares, "shares")?, entry.swap.as_ref())
    }

    fn purchase(&self, entry: &Entry, by: Actor) -> Result<Meaning, Refusal> {
        let named = self.named_certificates(entry)?;
        let (company, source, count) = (named.company, named.holder, named.numbers.len());
        let passes_over_shares = named.numbers == [PRESIDENT]
            && source == Holder::Pool
            && !self.certificates.ordinary(company, source).is_empty();
        let play = match self.game.view().protection_on_offer() {
            Some((_, shares)) if source == Holder::Pool && count == usize::from(shares) => Move::Protect { company },
            Some(_) => return Err(Refusal::new("no_share", "A price is protected by buying the whole sale.")),
            None if count + usize::from(named.odd.is_some() && !named.odd_is_change) > 1 => {
                return Err(Refusal::new(Rule::OnePurchase.word(), "One action buys one certificate."));
            }
            None if passes_over_shares => return Err(Rule::NoShare.into()),
            None => named.odd.map_or(Move::Buy { company, source }, |(_, percent)| Move::BuyOdd {
                company,
                source,
                percent,
                as_change: named.odd_is_change,
            }),
        };
        Ok(Meaning { certificates: Some(named), ..only(play.by(by)) })
    }

    fn sale(&self, entry: &Entry, by: Actor) -> Result<Meaning, Refusal> {
        let (view, named) = (self.game.view(), self.named_certificates(entry)?);
        let (company, size) = (named.company, view.size(named.company));
        // Only the president's certificate can be sold in part.
        let fewest = named.numbers.len() as i64;
        let most = fewest + if named.numbers.contains(&PRESIDENT) { size.president - 1 } else { 0 };
        let odd = named.odd.filter(|_| !named.odd_is_change).map_or(0, |(_, percent)| i64::from(percent));
        let shares = (fewest..=most)
            .rfind(|shares| entry.percent.is_none_or(|percent| percent == odd + shares * 100 / size.shares));
        let shares = shares.filter(|_| named.holder == by.into()).ok_or(Rule::NotYourShares)? as u8;
        let with_odd = |(_, percent)| Move::SellOdd { company, shares, percent, as_change: named.odd_is_change };
        let play = named.odd.map_or(Move::Sell { company, shares }, with_odd);
        Ok(Meaning { certificates: Some(named), ..only(play.by(by)) })
    }

    fn lay(&self, entry: &Entry) -> Result<Move, Refusal> {
        let copy = entry.need(&entry.tile, "tile")?;
        let tile = known(copy.rsplit_once('-').and_then(|(name, _)| self.game.rules().tiles.find(name)), "tile", copy)?;
        if self.tile_copies.iter().any(|(_, laid)| laid == copy) {
            return Err(Refusal::new(Rule::NoTileLeft.word(), format!("The tile `{copy}` is on the map already.")));
        }
        Ok(Move::Lay {
            hex: self.hex(entry.need(&entry.hex, "hex")?)?,
            tile,
            rotation: *entry.need(&entry.rotation, "rotation")?,
            using: None,
        })
    }

    /// A city is named by a tile's copy or by a printed hex, and a tile and a hex may have one name.
    pub(super) fn stations(&self, city: &str) -> Result<Vec<Move>, Refusal> {
        let (view, hexes) = (self.game.view(), &self.game.rules().hexes);
        let (copy, stop) =
            known(city.rsplit_once('-').and_then(|(copy, stop)| Some((copy, stop.parse().ok()?))), "city", city)?;
        let laid = self.tile_copies.iter().filter(|(_, laid)| laid == copy).map(|&(hex, _)| (hex, stop));
        let by_stated_id = hexes.in_play().find_map(|(hex, _)| {
            let mut stops = 0..view.stops(hex).len() as u8;
            stops.find(|&stop| stated_stop_id(view, hex, stop) == Some(city)).map(|stop| (hex, stop))
        });
        let by_hex = copy.rsplit_once('-').and_then(|(name, _)| hexes.find(name));
        let printed = by_stated_id.or(by_hex.filter(|&hex| view.tile(hex).is_none()).map(|hex| (hex, stop)));
        let stations: Vec<_> =
            laid.chain(printed).map(|(hex, stop)| Move::Station { hex, stop, using: None }).collect();
        known(Some(stations).filter(|stations| !stations.is_empty()), "city", city)
    }

    fn routes(&self, entry: &Entry, company: CompanyId) -> Result<Move, Refusal> {
        let (view, routes) = (self.game.view(), entry.need(&entry.routes, "routes")?);
        let trains = routes
            .iter()
            .map(|route| self.trains.numbered(view.rules(), &route.train))
            .collect::<Result<Vec<_>, _>>()?;
        // A leased train stays in the bank.
        if !view.trains(company).is_empty() {
            self.require_trains(Actor::Company(company), &trains)?;
            // Those that cannot run came last.
            let running = view.running_trains(company);
            let can_run = |&train: &Numbered| {
                let side = self.trains.side(train);
                let count = running.iter().filter(|&&it| it == side).count();
                self.trains.held(side, Holder::Company(company)).take(count).any(|it| it == train)
            };
            if !trains.iter().all(can_run) {
                return Err(Rule::NotYourTrain.into());
            }
        }
        // The site may ask a company that has nothing to run.
        if routes.is_empty() && self.is_at(MoveKind::Run) && !view.can(MoveKind::Run) {
            return Ok(Move::Pass);
        }
        let recorded: Vec<_> = trains.iter().map(|&train| self.trains.side(train)).zip(routes).collect();
        let routes = read_run(view, company, &recorded)?;
        self.check_carriage(company, &routes, &trains)?;
        Ok(Move::Run { routes })
    }

    /// Who could be behind an entry. A record gives a power to its private, and a president's act to his company.
    pub(super) fn actors(&self, entity: Entity) -> Vec<Actor> {
        let view = self.game.view();
        match entity {
            Entity::Private(private) => {
                view.acting().into_iter().chain(view.private_owner(private).and_then(Holder::actor)).collect()
            }
            Entity::Actor(by @ Actor::Company(company))
                if view.operating() != Some(company) && view.acting() != Some(by) =>
            {
                vec![view.president(company).map_or(by, Actor::Player)]
            }
            Entity::Actor(by) => vec![by],
        }
    }

    /// A lay or a station as it stands, or by a private with each of its powers.
    fn with_powers(&self, entity: Entity, plays: &[Move]) -> Meaning {
        let mut candidates = Vec::new();
        for play in plays {
            match entity {
                Entity::Actor(by) => candidates.push(play.clone().by(by)),
                Entity::Private(private) => {
                    let powers = self
                        .game
                        .rules()
                        .actions
                        .in_play()
                        .filter(|(_, it)| it.private == Some(private) && it.kind() == play.kind());
                    for (id, _) in powers {
                        let mut play = play.clone();
                        if let Move::Lay { using, .. } | Move::Station { using, .. } = &mut play {
                            *using = Some(id);
                        }
                        candidates.extend(self.actors(entity).into_iter().map(|by| play.clone().by(by)));
                    }
                }
            }
        }
        Meaning { candidates, ..Meaning::default() }
    }
}
