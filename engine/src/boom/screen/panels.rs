//! What the players have, and the cards on show.

use super::map::player_color;
use crate::boom::{DeckSnapshot, Game, HeldSnapshot, PlayerSnapshot, ResourceSnapshot, ShownSnapshot, Snapshot};
use crate::core::PlayerId;
use crate::formula::Value;
use crate::frontend::{Item, Panel, list};
use crate::ids::*;
use crate::model::{CardTiming, Label, Resource, Role, Row};
use crate::vocabulary::Actor;

/// What any card says, and then what has become of it.
const CARD: [&str; 11] =
    ["Cost", "Burns", "Holds", "Cities", "Pays", "Bid with", "Spaces", "Row", "Chosen by", "Claimed", "Loaded"];

pub(super) fn all(game: &Game) -> Vec<Panel> {
    let position = game.snapshot();
    let lasting = |deck: &&DeckSnapshot| game.rules().decks[deck.id].revealed_in.is_none();
    let mut panels = vec![players(game, &position), incomes(game, &position)];
    panels.extend(position.decks.iter().filter(|deck| !lasting(deck)).map(|deck| shown(game, &position, deck)));
    let mut holders = position.order.clone();
    holders.sort_by_key(|&player| Some(player) != game.view().acting());
    panels.extend(holders.into_iter().map(|player| hand(game, &position, &position.players[player.index()])));
    panels.extend(position.decks.iter().filter(lasting).map(|deck| shown(game, &position, deck)));
    panels.extend([labelled(game, &position), income_tracks(game)]);
    panels.retain(|panel| !panel.items.is_empty());
    panels
}

/// A line for each player, in the order of play.
fn by_player(position: &Snapshot, cells: impl Fn(PlayerId, &PlayerSnapshot) -> Vec<String>) -> Vec<Item> {
    let item = |&id: &PlayerId| {
        let (player, color) = (&position.players[id.index()], Some(player_color(id).into()));
        Item {
            name: player.name.clone(),
            cells: cells(id, player),
            color,
            active: position.acting == Some(Actor::Player(id)),
            ..Item::default()
        }
    };
    position.order.iter().map(item).collect()
}

fn resource_columns(game: &Game, more: &[&str]) -> Vec<String> {
    let names = game.rules().resources.in_play().map(|(id, _)| game.resource_name(id));
    names.chain(more.iter().map(|&name| name.into())).collect()
}

fn players(game: &Game, position: &Snapshot) -> Panel {
    let cells = |_, player: &PlayerSnapshot| {
        let bid = position.bid_with.map(|_| format!("{}{}", player.bid, if player.locked { " ✓" } else { "" }));
        let amount = |it: &ResourceSnapshot| match it.tiles {
            0 => it.amount.to_string(),
            tiles => format!("{} +{tiles}▪", it.amount),
        };
        player.resources.iter().map(amount).chain([bid.unwrap_or_default()]).collect()
    };
    let has_tiles = position.players.iter().flat_map(|player| &player.resources).any(|resource| resource.tiles > 0);
    let title = if has_tiles { "Players (▪ is a tile to load)" } else { "Players" };
    Panel::new(title, &resource_columns(game, &["Bid"]), by_player(position, cells))
}

fn incomes(game: &Game, position: &Snapshot) -> Panel {
    let cells = |_, player: &PlayerSnapshot| {
        let left = game.rules().settings.tokens - player.tokens.len() as Value;
        let income = |it: &ResourceSnapshot| match game.rules().resources[it.id].income.len() {
            0 => String::new(),
            levels => format!("{} ({}/{levels})", it.income, it.level),
        };
        player.resources.iter().map(income).chain([left.to_string()]).collect()
    };
    Panel::new("Income (and level)", &resource_columns(game, &["Tokens left"]), by_player(position, cells))
}

fn income_tracks(game: &Game) -> Panel {
    let tracks = game.rules().resources.in_play().filter(|(_, resource)| !resource.income.is_empty());
    let item = |(id, resource): (ResourceId, &Resource)| {
        let cells = vec![list(resource.income.iter().map(Value::to_string), " → ")];
        Item { name: game.resource_name(id), cells, ..Item::default() }
    };
    Panel::new("Income tracks", &["Income at each level"], tracks.map(item).collect()).for_reference()
}

/// The title's own words that have a label. Those that belong to something are left out while they are at nothing.
fn labelled(game: &Game, position: &Snapshot) -> Panel {
    let labels = game.rules().labels(game.view().into(), &position.state);
    let item = |label: &Label| {
        let owner = label.owner.map_or(String::new(), |owner| format!(": {}", game.things_named(&[owner])));
        let value = label.value.map_or("none".into(), |value| game.things_named(&[value]));
        Item { name: format!("{}{owner}", label.name), cells: vec![value], ..Item::default() }
    };
    Panel::new("Game", &["Now"], labels.iter().filter(|it| it.owner.is_none() || it.is_set()).map(item).collect())
}

/// The printed card, with `since` for the last columns.
fn card(game: &Game, id: CardId, for_sale: bool, since: [String; 4]) -> Item {
    let (rules, view) = (game.rules(), game.view());
    let (card, role) = (&rules.cards[id], rules.role(id));
    let price = rules.decks[card.deck]
        .priced_in
        .filter(|_| for_sale)
        .map(|it| format!("{} {}", card.cost, game.resource_name(it)));
    let runs = matches!(role, Role::Locomotive | Role::Carriage);
    let city =
        |&hex: &HexId| if rules.hexes[hex].name.is_empty() { &rules.hexes[hex].id } else { &rules.hexes[hex].name };
    let printed = [
        price,
        runs.then(|| format!("{} {}", card.fuel, game.resource_name(rules.settings.fuel))),
        runs.then(|| card.room.to_string()),
        Some(list(card.cities.iter().map(city), ", ")),
        Some(list(card.rewards.iter().map(Value::to_string), " / ")),
        card.resource.map(|resource| game.resource_name(resource)),
        Some(list(view.multipliers(id).iter().map(|it| format!("×{it}")), " ")),
    ];
    let timing = if role == Role::Development && card.timing == CardTiming::EachRound { "Each round: " } else { "" };
    let in_words = |field| rules.notes.wording(Row::Card(id), field, Some(rules.variant()));
    let counts = card.counts.as_ref().map_or(String::new(), |_| format!("Counts {}", in_words("counts")));
    let says = if card.text.is_empty() { format!("{}{counts}", in_words("do")) } else { card.text.clone() };
    let note = format!("{timing}{says}");
    let cells = printed.into_iter().map(Option::unwrap_or_default).chain(since).collect();
    Item { name: game.card_name(id), cells, note, ..Item::default() }
}

fn shown(game: &Game, position: &Snapshot, deck: &DeckSnapshot) -> Panel {
    let item = |it: &ShownSnapshot| {
        let row = game.rules().decks[deck.id].row.map_or(String::new(), |_| (it.row + 1).to_string());
        let chooser = it.chosen_by.map_or("", |player| game.player_name(player)).into();
        let cubes = list(it.cubes.iter().map(|&player| game.player_name(player)), ", ");
        Item {
            active: position.objective == Some(it.id),
            ..card(game, it.id, true, [row, chooser, cubes, String::new()])
        }
    };
    Panel::new(&game.deck_name(deck.id), &CARD, deck.shown.iter().map(item).collect()).of_cards()
}

fn hand(game: &Game, position: &Snapshot, player: &PlayerSnapshot) -> Panel {
    let item = |it: &HeldSnapshot| {
        let tiles = list(it.tiles.iter().map(|&tile| game.resource_name(tile)), ", ");
        let item = card(game, it.id, false, [String::new(), String::new(), String::new(), tiles]);
        Item {
            name: item.name.clone() + if it.used { ", used" } else { "" },
            active: position.train.contains(&it.id),
            ..item
        }
    };
    Panel::new(&format!("Cards of {}", player.name), &CARD, player.cards.iter().map(item).collect()).of_cards()
}
