//! Words that read the printed charts and components, mostly for claims: totals, counts and cross-checks.

use crate::eighteen::Rules;
use crate::eighteen::track::Face;
use crate::formula::{Context, List, Money, Percent, Scalar, Scope, Value, Var, words};
use crate::ids::*;
use crate::model::{Color, Layout, MarketCell, Stop, StopKind};
use crate::vocabulary::Cell;

/// The cell at a row and column that are counted from 1.
fn cell_at(rules: &Rules, row: Value, column: Value) -> Option<MarketCell> {
    let index = |place: Value| u8::try_from(place.checked_sub(1)?).ok();
    rules.cell(Cell { row: index(row)?, column: index(column)? })
}

fn count(stops: &[Stop], kind: StopKind) -> Value {
    stops.iter().filter(|stop| stop.kind == kind).count() as Value
}

fn slots(stops: &[Stop]) -> Value {
    stops.iter().map(|stop| Value::from(stop.slots)).sum()
}

fn value_in(rules: &Rules, stop: &Stop, color: Color) -> Money {
    let is_reached = |phase: PhaseId| rules.color_rank(rules.phases[phase].tiles) <= rules.color_rank(color);
    if let Some(&(_, value)) = stop.by_phase.iter().filter(|it| is_reached(it.0)).max() {
        return value;
    }
    let reached = stop.by_color.iter().filter(|&&(from, _)| rules.color_rank(from) <= rules.color_rank(color));
    reached.max_by_key(|&&(from, _)| rules.color_rank(from)).map_or(stop.value, |&(_, value)| value)
}

fn exits(face: Face) -> impl Iterator<Item = u8> {
    (0..6).filter(move |&side| face.shape.has_exit(side))
}

fn layout(rules: &Rules, tile: TileId) -> &Layout {
    &rules.tiles[tile].layout
}

words! { CHART_WORDS |context, view|
    /// The prices in all the cells of the market.
    "market.prices" market_prices() -> [Money] { view.rules.cells().map(|(_, cell)| cell.price) }
    /// The price in a row and column, counted from 1 at the top left, or 0 if there is no such cell.
    "market.price" market_price(row: Value, column: Value) -> Money { cell_at(view.rules, row, column).map(|cell| cell.price) }
    /// The zone of that cell, or `none`.
    "market.zone" market_zone(row: Value, column: Value) -> ZoneId { cell_at(view.rules, row, column).and_then(|cell| cell.zone) }
    /// The prices in the zone's cells.
    ".prices" zone_prices(zone: ZoneId) -> {Money} {
        view.rules.cells().filter(|(_, cell)| cell.zone == Some(zone)).map(|(_, cell)| cell.price)
    }

    /// How many trains a company of its present size may own in the phase.
    ".train_limit" phase_train_limit(phase: PhaseId, company: CompanyId) -> Value {
        view.rules.phases[phase].train_limit.get(view, &view.company_scope(company))
    }
    /// How many towns the train may visit on top of its reach.
    ".extra_towns" train_extra_towns(train: TrainId) -> Value {
        view.rules.trains[train].extra_towns.get(view, &Scope::of(Var::Train, train))
    }
    /// The phase from which it is on sale out of order, or `none`.
    ".on_sale_from" train_on_sale_from(train: TrainId) -> PhaseId { view.rules.trains[train].on_sale_from }
    /// What an old train takes off its price.
    ".trade_in" train_trade_in(train: TrainId, old: TrainId) -> Money {
        view.rules.trains[train].trade_in.iter().find(|&&(listed, _)| listed == old).map(|&(_, off)| off)
    }

    /// The prices of the stations that the company starts with, the home station included.
    ".stations" company_stations(company: CompanyId) -> [Money] { view.rules.companies[company].stations.iter().copied() }
    /// How much of it must be sold now for it to float.
    ".float_at" company_float_at(company: CompanyId) -> Percent { view.float_at(company) }
    /// Whether it has a colour of its own.
    ".has_color" company_has_color(company: CompanyId) -> bool { !view.rules.companies[company].color.0.is_empty() }

    /// How many cities show in the hex now.
    ".cities" hex_cities(hex: HexId) -> Value { count(view.stops(hex), StopKind::City) }
    /// How many towns.
    ".towns" hex_towns(hex: HexId) -> Value { count(view.stops(hex), StopKind::Town) }
    /// How many slots for stations.
    ".slots" hex_slots(hex: HexId) -> Value { slots(view.stops(hex)) }
    /// What all its stops pay together in a phase of some colour.
    ".value_in" hex_value_in(hex: HexId, color: Color) -> Money {
        view.stops(hex).iter().map(|stop| value_in(view.rules, stop, color)).sum::<Money>()
    }
    /// The neighbours that its track leads to.
    ".leads_to" hex_leads_to(hex: HexId) -> {HexId} {
        exits(view.face(hex)).filter_map(|side| view.rules.neighbour(hex, side))
    }
    /// The borders on its sides.
    ".borders" hex_borders(hex: HexId) -> {BorderId} { view.rules.map.borders[hex].into_iter().flatten() }
    /// Whether it has a name.
    ".has_name" hex_has_name(hex: HexId) -> bool { !view.rules.hexes[hex].name.is_empty() }
    /// Whether a tile has the label, or lack of one, that the hex asks of its colour.
    ".takes_label_of" hex_takes_label_of(hex: HexId, tile: TileId) -> bool {
        let (hex, tile) = (&view.rules.hexes[hex], &view.rules.tiles[tile]);
        let later = hex.later_labels.iter().find(|(color, _)| *color == tile.color);
        *later.map_or(&hex.label, |(_, label)| label) == tile.label
    }

    /// How many cities the tile has.
    ".cities" tile_cities(tile: TileId) -> Value { count(&layout(view.rules, tile).stops, StopKind::City) }
    /// How many towns.
    ".towns" tile_towns(tile: TileId) -> Value { count(&layout(view.rules, tile).stops, StopKind::Town) }
    /// How many slots for stations.
    ".slots" tile_slots(tile: TileId) -> Value { slots(&layout(view.rules, tile).stops) }
    /// What all its stops pay together now.
    ".value" tile_value(tile: TileId) -> Money {
        layout(view.rules, tile).stops.iter().map(|stop| view.stop_value(stop, None)).sum::<Money>()
    }
    /// How many of its sides have track.
    ".exits" tile_exits(tile: TileId) -> Value { view.rules.exits(tile, 0).count() as Value }
    /// The tiles of this game that can replace it in a hex, if phase, supply and neighbours allow.
    ".upgrades" tile_upgrades(tile: TileId, hex: HexId) -> {TileId} {
        let all = view.rules.tiles.in_play().map(|(id, _)| id);
        all.filter(|&new| !view.rules.upgrades(hex, Some(tile), new).is_empty())
    }
}
