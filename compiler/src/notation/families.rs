//! Each family's actions as they are written.

#![allow(private_interfaces, reason = "only this crate implements or calls the trait")]

use railspec_dsl::{Expr, Span};
use railspec_engine::formula::Thing;
use railspec_engine::model::Title;
use railspec_engine::{Action, ActionId, Actor, DraftCard, Game, Given, Holder, Move, Route, Rules, boom};

use super::Notated;
use crate::examples::routes::{best_routes, find_routes};
use crate::examples::{AnyAction, AnyGiven, NOTATION, boom::NOTATION as BOOM_NOTATION};
use crate::lower::typing::Typer;

fn holder(title: &Title, holder: Holder, players: &[String]) -> String {
    match holder {
        Holder::Bank => "bank".into(),
        Holder::Ipo => "ipo".into(),
        Holder::Pool => "pool".into(),
        Holder::Player(player) => players.get(player.index()).cloned().unwrap_or_default(),
        Holder::Own(own) => title.holders[own].id.clone(),
        Holder::Company(company) => title.companies[company].id.clone(),
    }
}

fn uses(title: &Title, action: ActionId, choices: &[Thing], players: &[String]) -> String {
    let word = |thing: &Thing| match *thing {
        Thing::Number(number) => number.to_string(),
        Thing::Flag(flag) => if flag { "yes" } else { "no" }.into(),
        Thing::Player(player) => holder(title, Holder::Player(player), players),
        Thing::Holder(it) => holder(title, it, players),
        Thing::Hex(id) => title.hexes[id].id.clone(),
        Thing::Resource(id) => title.resources[id].id.clone(),
        Thing::Card(id) => title.cards[id].id.clone(),
        Thing::Company(id) => title.companies[id].id.clone(),
        Thing::Private(id) => title.privates[id].id.clone(),
        Thing::Train(id) => title.trains[id].id.clone(),
        Thing::Tile(id) => title.tiles[id].id.clone(),
        other => unreachable!("{other:?} has no wording"),
    };
    let words: Vec<_> =
        ["uses".into(), title.actions[action].id.clone()].into_iter().chain(choices.iter().map(word)).collect();
    words.join(" ")
}

/// Hex by hex. Where even that leaves a doubt between two cities of one hex, as the best if they are.
fn runs(game: &Game, by: Actor, routes: &[Route]) -> String {
    let hexes = |route: &Route| (route.train, route.path.iter().map(|point| point.hex).collect::<Vec<_>>());
    let named: Vec<_> = routes.iter().map(hexes).collect();
    let is_these = |found: Result<Vec<Route>, String>| found.is_ok_and(|found| found == routes);
    if !is_these(find_routes(game.view(), by, &named)) && is_these(best_routes(game.view(), by)) {
        return "runs best".into();
    }
    let route = |(train, hexes): &(_, Vec<_>)| {
        let hexes: Vec<_> = hexes.iter().map(|&hex| game.rules().hexes[hex].id.as_str()).collect();
        format!("{} via {}", game.rules().trains[*train].id, hexes.join(" "))
    };
    format!("runs {}", named.iter().map(route).collect::<Vec<_>>().join(", "))
}

impl Notated for Rules {
    const FORMS: &[(&str, &str)] = NOTATION;

    fn read(typer: &mut Typer, game: &Game, items: &[Expr], span: Span) -> Option<Result<Action, String>> {
        Some(typer.wish(items, span)?.action(game.view()))
    }

    fn write(game: &Game, action: &Action, players: &[String]) -> String {
        let (rules, view) = (game.rules(), game.view());
        let (company, private) = (|id| &rules.companies[id].id, |id| &rules.privates[id].id);
        let with =
            |using: Option<ActionId>| using.map_or(String::new(), |it| format!(" using {}", rules.actions[it].id));
        match action.play {
            Move::Pass => "passes".into(),
            Move::Bid { private: id, price } if price == view.asking_price(id) => {
                format!("buys private {}", private(id))
            }
            Move::Bid { private: id, price } => format!("bids {price} on {}", private(id)),
            Move::Keep { card: DraftCard::Private(id) } => format!("keeps {}", private(id)),
            Move::Keep { card: DraftCard::Blank(_) } => "keeps blank".into(),
            Move::Start { company: id, cell } => {
                format!("starts {} at {}", company(id), rules.cell(cell).map_or(0, |it| it.price))
            }
            Move::Buy { company: id, source } => {
                format!("buys {} from {}", company(id), holder(rules, source, players))
            }
            Move::Sell { company: id, shares } => format!("sells {shares} {}", company(id)),
            Move::BuyOdd { company: id, source, percent, as_change } => match holder(rules, source, players) {
                source if as_change => format!("buys {} from {source} giving {percent}%", company(id)),
                source => format!("buys {percent}% of {} from {source}", company(id)),
            },
            Move::SellOdd { company: id, shares: 0, percent, .. } => format!("sells {percent}% of {}", company(id)),
            Move::SellOdd { company: id, shares, percent, as_change } => {
                format!("sells {shares} {} {} {percent}%", company(id), if as_change { "taking" } else { "with" })
            }
            Move::Protect { company: id } => format!("protects {}", company(id)),
            Move::BuyPrivate { private: id, price } => format!("buys private {} for {price}", private(id)),
            Move::Lay { hex, tile, rotation, using } => {
                let exits = |rotation| rules.exits(tile, rotation).collect::<Vec<_>>();
                let sides: Vec<_> = exits(rotation)
                    .into_iter()
                    .map(|side| rules.settings.orientation.sides()[usize::from(side)])
                    .collect();
                let how = match rules
                    .distinct_rotations(tile)
                    .filter(|&other| exits(other) == exits(rotation))
                    .collect::<Vec<_>>()[..]
                {
                    [only] if only == rotation && !sides.is_empty() => format!("to {}", sides.join(" ")),
                    _ => format!("rotation {rotation}"),
                };
                format!("lays {} on {} {how}{}", rules.tiles[tile].id, rules.hexes[hex].id, with(using))
            }
            Move::Station { hex, stop, using } => {
                let city = if view.stops(hex).len() > 1 { format!(" city {}", stop + 1) } else { String::new() };
                format!("places station on {}{city}{}", rules.hexes[hex].id, with(using))
            }
            Move::Run { ref routes } if routes.is_empty() => "runs nothing".into(),
            Move::Run { ref routes } => runs(game, action.by, routes),
            Move::Dividend { dividend } if dividend == rules.settings.default_dividend => "withholds".into(),
            Move::Dividend { dividend } if rules.dividends[dividend].id == "pay" => "pays".into(),
            Move::Dividend { dividend } => format!("pays {}", rules.dividends[dividend].id),
            Move::BuyTrain { train, source, price, trade_in } => {
                let from = if source == Holder::Bank {
                    String::new()
                } else {
                    format!(" from {}", holder(rules, source, players))
                };
                let trade = trade_in.map_or(String::new(), |old| format!(" trading {}", rules.trains[old].id));
                format!("buys train {}{from} for {price}{trade}", rules.trains[train].id)
            }
            Move::Discard { train } => format!("discards {}", rules.trains[train].id),
            Move::Bankrupt => "goes bankrupt".into(),
            Move::Use { action, ref choices } => uses(rules, action, choices, players),
            Move::EndGame => "ends the game".into(),
            Move::Accept => "accepts".into(),
            Move::Decline => "declines".into(),
            ref other => unreachable!("{other:?} has no wording"),
        }
    }

    fn figures(game: &Game, players: &[String]) -> Vec<String> {
        let position = game.snapshot();
        let cash =
            players.iter().zip(&position.players).map(|(name, player)| format!("{name}.cash == {}", player.cash));
        let companies = position.companies.iter().filter(|company| company.floated).flat_map(|company| {
            let id = format!("company({})", game.rules().companies[company.id].id);
            [format!("{id}.cash == {}", company.cash), format!("{id}.price == {}", company.price)]
        });
        cash.chain(companies).collect()
    }

    fn is_pass(action: &Action) -> bool {
        action.play == Move::Pass
    }

    fn given(given: &AnyGiven) -> Option<&Given> {
        given.eighteen()
    }

    fn action(action: &AnyAction) -> Option<&Action> {
        action.eighteen()
    }
}

impl Notated for boom::Rules {
    const FORMS: &[(&str, &str)] = BOOM_NOTATION;

    fn read(typer: &mut Typer, _: &boom::Game, items: &[Expr], span: Span) -> Option<Result<boom::Action, String>> {
        typer.boom_action(items, span).map(Ok)
    }

    fn write(game: &boom::Game, action: &boom::Action, players: &[String]) -> String {
        let rules = game.rules();
        match action.play {
            boom::Move::Pass => "passes".into(),
            boom::Move::Bid { price } => format!("bids {price}"),
            boom::Move::ChooseRow { deck, row } => format!("chooses row {} of {}", row + 1, rules.decks[deck].id),
            boom::Move::Take { card } => format!("takes {}", rules.cards[card].id),
            boom::Move::Station { hex } => format!("places station on {}", rules.hexes[hex].id),
            boom::Move::Lay { hex } => format!("lays token on {}", rules.hexes[hex].id),
            boom::Move::Load { card, ref tiles } => {
                let tiles: Vec<_> = tiles.iter().map(|&tile| rules.resources[tile].id.as_str()).collect();
                format!("loads {} on {}", tiles.join(" "), rules.cards[card].id)
            }
            boom::Move::Run { card } => format!("runs {}", rules.cards[card].id),
            boom::Move::Activate { card } => format!("activates {}", rules.cards[card].id),
            boom::Move::Use { action, ref choices } => uses(rules, action, choices, players),
            ref other => unreachable!("{other:?} has no wording"),
        }
    }

    fn figures(game: &boom::Game, players: &[String]) -> Vec<String> {
        let (rules, mut figures) = (game.rules(), Vec::new());
        for (name, player) in players.iter().zip(game.snapshot().players) {
            figures.extend(
                player
                    .resources
                    .iter()
                    .map(|it| format!("{name}.holds({}) == {}", rules.resources[it.id].id, it.amount)),
            );
        }
        figures
    }

    fn is_pass(action: &boom::Action) -> bool {
        action.play == boom::Move::Pass
    }

    fn given(given: &AnyGiven) -> Option<&boom::Given> {
        given.boom()
    }

    fn action(action: &AnyAction) -> Option<&boom::Action> {
        action.boom()
    }
}
