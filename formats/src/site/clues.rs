//! Why a record does not hold under a title: what led up to it, and which of the title's figures were involved.
//!
//! This plays the record a second time, so that a replay that holds pays nothing for it.

use std::collections::{BTreeMap, HashMap, HashSet};

use railspec_engine::formula::Money;
use railspec_engine::model::{Id, Kind, Title};
use railspec_engine::*;

use super::record::{Entry, Record, id_text};
use super::replay::Replay;

/// How many earlier moves, and how many market cells, a lesson shows.
const MOVES: usize = 4;
const CELLS: usize = 8;

/// What can be learnt from one place where a record and a title disagree.
pub struct Lesson {
    /// The id of the entry, unless it is the result that differs.
    pub action: Option<u64>,
    /// The last few moves, up to the one in question.
    pub moves: Vec<String>,
    pub clues: Vec<Clue>,
    pub variant: Variant,
}

/// A figure that was involved, and the part of the title that it comes from.
pub struct Clue {
    pub note: String,
    pub source: Source,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    /// A field of a row, or with no row a setting.
    Field(Option<(Kind, usize)>, &'static str),
    Cell(Cell),
    /// The state of the game, and no one line.
    Game,
}

fn field<I: Id>(id: I, field: &'static str, note: String) -> Clue {
    Clue { note, source: Source::Field(Some((I::KIND, id.index())), field) }
}

/// The lessons of the first revenue that differs, and of the refusal or result that ends the replay.
pub fn lessons(title: &Title, record: &Record) -> Vec<Lesson> {
    let (Ok(entries), Ok(mut replay)) = (record.live_entries(), Replay::new(title, record)) else { return Vec::new() };
    let variant = replay.game.rules().variant().clone();
    let lesson = |played: &[&Entry], action, clues| {
        let moves = played.iter().rev().filter(|entry| entry.kind != "message").take(MOVES).map(|entry| summary(entry));
        Lesson { action, moves: moves.collect::<Vec<_>>().into_iter().rev().collect(), clues, variant: variant.clone() }
    };
    let (mut lessons, mut confirmed) = (Vec::new(), HashSet::new());
    for (place, entry) in entries.iter().enumerate() {
        let attempt = replay.translate(entry).ok().and_then(|meaning| meaning.candidates.into_iter().next());
        let doubts = attempt.as_ref().map(|action| doubted_stops(replay.game.view(), entry, action, &mut confirmed));
        if let Err(refusal) = replay.play(entry) {
            let clues = refusal_clues(&replay.game, entry, attempt.as_ref(), &refusal);
            lessons.push(lesson(&entries[..=place], Some(entry.id), clues));
            return lessons;
        } else if lessons.is_empty() && replay.revenue_differs {
            lessons.push(lesson(&entries[..=place], Some(entry.id), doubts.unwrap_or_default()));
        }
    }
    if let (Some(recorded), Some(found)) = (record.result_by_id(), replay.result())
        && recorded != found
    {
        lessons.push(lesson(&[], None, result_clues(&replay, &recorded, &found)));
    }
    lessons
}

fn summary(entry: &Entry) -> String {
    let names = [
        &entry.company,
        &entry.corporation,
        &entry.train,
        &entry.tile,
        &entry.hex,
        &entry.city,
        &entry.target,
        &entry.dividend,
    ];
    let named = names.into_iter().flatten().chain(entry.shares.iter().flatten()).map(|name| format!(" {name}"));
    let price = entry.price.map(|price| format!(" for {price}"));
    format!("{}: {} {}{}", entry.id, id_text(&entry.entity), entry.kind, named.chain(price).collect::<String>())
}

/// The stops of the routes whose revenue differs, leaving out values that an agreeing route has confirmed.
fn doubted_stops(
    view: View,
    entry: &Entry,
    action: &Action,
    confirmed: &mut HashSet<(Kind, usize, Money)>,
) -> Vec<Clue> {
    let (Actor::Company(company), Move::Run { routes }) = (action.by, &action.play) else { return Vec::new() };
    let (rules, values) = (view.rules(), view.price_routes(company, routes).unwrap_or_default());
    let mut doubted = Vec::new();
    let mut clues = Vec::new();
    for ((route, value), recorded) in routes.iter().zip(values).zip(entry.routes.iter().flatten()) {
        let stops = view.counted_stops(Some(company), route, &value.uncounted).map(|(hex, stop)| {
            let pays = view.stop_value(&view.stops(hex)[usize::from(stop)], Some(route.train));
            let name = &rules.hexes[hex].id;
            match view.tile(hex) {
                Some((tile, _)) => (
                    (Kind::Tile, tile.index(), pays),
                    field(tile, "layout", format!("tile {} on {name} pays {pays}", rules.tiles[tile].id)),
                ),
                None => ((Kind::Hex, hex.index(), pays), field(hex, "layout", format!("{name} pays {pays}"))),
            }
        });
        let bonuses = value.bonuses.iter().map(|&(bonus, pays)| {
            (
                (Kind::Bonus, bonus.index(), pays),
                field(bonus, "amount", format!("the bonus `{}` pays {pays}", rules.bonuses[bonus].id)),
            )
        });
        match recorded.revenue {
            Some(revenue) if revenue != value.total() => {
                let note = format!(
                    "the {}-train earns {}, and the record says {revenue}",
                    rules.trains[route.train].id,
                    value.total()
                );
                clues.push(Clue { note, source: Source::Game });
                doubted.extend(stops.chain(bonuses));
            }
            Some(_) => confirmed.extend(stops.chain(bonuses).map(|(key, _)| key)),
            None => {}
        }
    }
    let all_confirmed = doubted.iter().all(|(key, _)| confirmed.contains(key));
    clues
        .extend(doubted.into_iter().filter(|(key, _)| all_confirmed || !confirmed.contains(key)).map(|(_, clue)| clue));
    clues
}

/// The setting that is the parameter of a built-in rule.
fn setting_of(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::WrongStep => "operating_turn",
        Rule::OnePurchase => "may_buy_again",
        Rule::HoldingLimit => "holding_limit",
        Rule::TooEarlyToSell => "may_sell",
        Rule::TooLateToSell => "selling",
        Rule::OneSale => "one_sale_per_company",
        Rule::PoolLimit => "pool_limit",
        Rule::NoLayLeft => "lays",
        Rule::NewTrack => "track_rule",
        Rule::NoHelp => "president_helps",
        Rule::MustBuyTrain => "must_buy_train",
        Rule::PrivatesNotOnSale => "companies_buy_privates",
        _ => return None,
    })
}

fn refusal_clues(game: &Game, entry: &Entry, attempt: Option<&Action>, refusal: &Refusal) -> Vec<Clue> {
    let (view, rules) = (game.view(), game.rules());
    let rule = Rule::ALL.iter().copied().find(|rule| rule.word() == refusal.code);
    let mut clues = Vec::from_iter(
        rules.forbids.find(&refusal.code).map(|forbid| field(forbid, "when", "this prohibition refuses it".into())),
    );
    clues.extend(rule.and_then(setting_of).map(|setting| Clue {
        note: format!("the setting `{setting}` applies"),
        source: Source::Field(None, setting),
    }));
    let named_cell = match id_text(&entry.share_price).split(',').map(str::parse).collect::<Vec<_>>()[..] {
        [_, Ok(row), Ok(column)] => Some(Cell { row, column }),
        _ => None,
    };
    clues.extend(named_cell.and_then(|cell| cell_clue(view, cell, "the move names")));
    let Some(action) = attempt else { return clues };
    let (phase, has) =
        (view.phase(), |holder| format!("{} has {}", game.name_of(holder), rules.money(view.cash(holder))));
    match rule {
        Some(Rule::NotYourTurn) => {
            let waiting = view.acting().map_or("nobody", |actor| game.name_of(actor.into()));
            clues.push(Clue { note: format!("the game is waiting for {waiting}"), source: Source::Game });
            let companies = [view.acting(), Some(action.by)]
                .map(|actor| if let Some(Actor::Company(company)) = actor { Some(company) } else { None });
            clues.extend(
                companies
                    .into_iter()
                    .flatten()
                    .filter_map(|it| cell_clue(view, view.cell(it)?, &format!("{} is on", rules.companies[it].id))),
            );
        }
        Some(Rule::TrainLimit) => {
            clues.push(field(phase, "train_limit", format!("the phase is {}", rules.phases[phase].id)))
        }
        Some(Rule::PhaseColor) => clues.push(field(phase, "tiles", format!("the phase is {}", rules.phases[phase].id))),
        Some(Rule::CertificateLimit | Rule::MustSell) => {
            let players = rules.variant().players.to_string();
            clues.extend(
                rules
                    .players
                    .find(&players)
                    .map(|row| field(row, "certificate_limit", format!("there are {players} players"))),
            );
        }
        _ => move_clues(view, action, &mut clues),
    }
    if let (Some(Rule::CannotAfford | Rule::NotYourTurn | Rule::MoreThanNeeded), Some(player)) =
        (rule, payer(view, action))
    {
        clues.push(Clue { note: has(action.by.into()), source: Source::Game });
        let dealt = dealings(game).into_iter().rev().filter(|deal| deal.0 == player).map(|deal| deal.1);
        let mut seen = HashSet::new();
        let note = format!("{} has dealt at", game.name_of(Holder::Player(player)));
        clues.extend(
            dealt.filter(|&cell| seen.insert(cell)).take(CELLS).filter_map(|cell| cell_clue(view, cell, &note)),
        );
    }
    clues
}

fn payer(view: View, action: &Action) -> Option<PlayerId> {
    match action.by {
        Actor::Player(player) => Some(player),
        Actor::Company(company) => view.president(company),
    }
}

/// The components that a move names.
fn move_clues(view: View, action: &Action, clues: &mut Vec<Clue>) {
    let rules = view.rules();
    clues.extend(
        action.play.using().map(|using| field(using, "when", format!("it uses `{}`", rules.actions[using].id))),
    );
    match action.play {
        Move::Bid { private, .. } | Move::BuyPrivate { private, .. } => {
            clues.push(field(
                private,
                "cost",
                format!("the asking price of {} is {}", rules.privates[private].id, view.asking_price(private)),
            ));
        }
        Move::Buy { company, .. } | Move::Sell { company, .. } | Move::Protect { company } => {
            clues.extend(
                view.cell(company)
                    .and_then(|cell| cell_clue(view, cell, &format!("{} is on", rules.companies[company].id))),
            );
        }
        Move::Lay { hex, tile, .. } => {
            clues.push(field(tile, "layout", format!("it lays tile {}", rules.tiles[tile].id)));
            clues.extend((view.tiles_left(tile) == Some(0)).then(|| field(tile, "count", "none is left".into())));
            clues.push(field(hex, "layout", format!("on {}", rules.hexes[hex].id)));
            clues.extend(
                view.tile(hex)
                    .map(|(old, _)| field(old, "layout", format!("in place of tile {}", rules.tiles[old].id))),
            );
        }
        Move::Station { hex, .. } => {
            clues.extend(
                view.operating()
                    .map(|it| field(it, "stations", format!("it is a station of {}", rules.companies[it].id))),
            );
            let note = format!("on {}", rules.hexes[hex].id);
            clues.push(
                view.tile(hex).map_or_else(
                    || field(hex, "layout", note.clone()),
                    |(tile, _)| field(tile, "layout", note.clone()),
                ),
            );
        }
        Move::BuyTrain { train, .. } => {
            clues.push(field(
                train,
                "cost",
                format!("the {}-train costs {}", rules.trains[train].id, view.train_cost(train)),
            ));
            let earlier = rules
                .trains
                .in_play()
                .filter(|&(id, _)| id < train)
                .filter_map(|(id, it)| Some((id, it, view.trains_left(id).filter(|&left| left > 0)?)));
            clues.extend(earlier.map(|(id, it, left)| {
                field(id, "count", format!("the bank still has {left} of the {}-trains", it.id))
            }));
        }
        Move::Run { ref routes } => {
            clues.extend(routes.iter().map(|route| {
                field(
                    route.train,
                    "reach",
                    format!("the {}-train has {} stops", rules.trains[route.train].id, route.stops().count()),
                )
            }));
        }
        _ => {}
    }
}

fn cell_clue(view: View, cell: Cell, start: &str) -> Option<Clue> {
    let note = format!(
        "{start} row {}, column {}, priced {}",
        usize::from(cell.row) + 1,
        usize::from(cell.column) + 1,
        view.rules().cell(cell)?.price
    );
    Some(Clue { note, source: Source::Cell(cell) })
}

/// Each time that a player dealt at a market price: the cell, and how many shares he sold, or bought if below 0.
fn dealings(game: &Game) -> Vec<(PlayerId, Cell, Money)> {
    let (mut cells, mut deals) = (HashMap::new(), Vec::new());
    for event in game.log() {
        match *event {
            Event::Started { company, price, .. } => cells
                .extend(game.rules().par_cells().find(|(_, it)| it.price == price).map(|(cell, _)| (company, cell))),
            Event::PriceMoved { company, cell, .. } => cells.extend([(company, cell)]),
            Event::SharesMoved { company, from, to: Some(to), shares, .. } if from != Holder::Ipo => {
                for (holder, sold) in [(from, Money::from(shares)), (to, -Money::from(shares))] {
                    if let (Holder::Player(player), Some(&cell)) = (holder, cells.get(&company)) {
                        deals.push((player, cell, sold));
                    }
                }
            }
            _ => {}
        }
    }
    deals
}

/// The cells whose price alone would explain the result. A price that is off by some amount changes each player's
/// score by that amount for each share that he sold there or holds there at the end, less those that he bought there.
fn result_clues(replay: &Replay, recorded: &BTreeMap<String, Money>, found: &BTreeMap<String, Money>) -> Vec<Clue> {
    let (view, rules) = (replay.game.view(), replay.game.rules());
    let gap = |id: String| {
        recorded.get(&id).zip(found.get(&id)).map_or(0, |(recorded, found)| recorded.saturating_sub(*found))
    };
    let gaps: Vec<_> = replay.players.iter().map(id_text).map(gap).collect();
    let mut deals = dealings(&replay.game);
    for (company, cell) in view.companies().filter_map(|company| Some((company, view.cell(company)?))) {
        deals.extend(
            rules.player_ids().map(|player| (player, cell, view.shares(Holder::Player(player), company).into())),
        );
    }
    let explains = |(cell, market): (Cell, model::MarketCell)| {
        let shares_of =
            |player| deals.iter().filter(|deal| (deal.0, deal.1) == (player, cell)).map(|deal| deal.2).sum::<Money>();
        let shares: Vec<_> = rules.player_ids().map(shares_of).collect();
        let off_by = shares.iter().zip(&gaps).find_map(|(&shares, gap)| gap.checked_div(shares))?;
        let fits =
            off_by != 0 && shares.iter().zip(&gaps).all(|(shares, &gap)| shares.checked_mul(off_by) == Some(gap));
        cell_clue(
            view,
            cell,
            &format!("every score would agree with a price of {} at", market.price.saturating_add(off_by)),
        )
        .filter(|_| fits)
    };
    rules.cells().filter_map(explains).collect()
}
