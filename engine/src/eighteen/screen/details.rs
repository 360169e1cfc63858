//! What there is to know about a hex, a tile, a run or the market.

use std::collections::BTreeSet;

use super::board::StopData;
use crate::eighteen::Game;
use crate::frontend::draw::svg::PALETTE;
use crate::frontend::{Detail, Fact, Picture, capital, list};
use crate::ids::*;

impl Game {
    pub(super) fn hex_detail(&self, id: HexId) -> Detail {
        let (view, rules) = (self.view(), self.rules());
        let hex = view.hex_data(id);
        let mut facts = Vec::from_iter(hex.tile.map(|tile| format!("Tile {} lies here.", rules.tiles[tile].id)));
        facts.extend(hex.stops.iter().map(|stop| self.stop_fact(stop)));
        if hex.terrain_cost != 0 {
            let kinds = list(hex.terrain.iter().map(|&kind| format!(" ({})", rules.terrains[kind].id)), "");
            facts.push(format!("Its terrain{kinds} costs {}.", rules.money(hex.terrain_cost)));
        }
        for (side, name) in hex.sides.iter().zip(rules.settings.orientation.sides()) {
            if !side.passable {
                facts.push(format!("No track may cross its {} side.", name.to_uppercase()));
            } else if side.cost > 0 {
                facts.push(format!("Crossing its {} side costs {}.", name.to_uppercase(), rules.money(side.cost)));
            }
        }
        let blockers =
            rules.privates.in_play().filter(|&(it, row)| row.blocks.contains(&id) && !view.private_closed(it));
        facts.extend(blockers.filter(|_| hex.blocked).map(|(it, _)| format!("{} blocks it.", self.private_name(it))));
        for company in view.companies() {
            let row = &rules.companies[company];
            let parts = [(row.home, "home"), (row.destination, "destination")].into_iter();
            facts.extend(
                parts.filter(|it| it.0 == Some(id)).map(|(_, part)| format!("It is the {part} of {}.", row.id)),
            );
        }
        let facts = facts.into_iter().map(Fact::from).collect();
        Detail { title: self.hex_name(id), facts, upgrades: self.tile_pictures(hex.upgrades) }
    }

    fn stop_fact(&self, stop: &StopData) -> String {
        let name = if stop.name.is_empty() { capital(stop.kind.word()) } else { stop.name.clone() };
        let stations = stop.stations.iter().map(|it| it.map_or("filled", |company| self.company_name(company)));
        let slots = list(stations.chain(std::iter::repeat("free")).take(stop.slots), ", ");
        let slots = if slots.is_empty() { slots } else { format!(" Slots: {slots}.") };
        format!("{name}, worth {} now.{slots}", self.rules().money(stop.value))
    }

    pub(super) fn tile_detail(&self, id: TileId) -> Detail {
        let (view, rules) = (self.view(), self.rules());
        let tile = &rules.tiles[id];
        let mut facts = vec![match view.tiles_left(id) {
            Some(left) => format!("It is {}. The supply has {left}.", tile.color.word()),
            None => format!("It is {}. The supply never runs out.", tile.color.word()),
        }];
        facts.extend(tile.power_only.then(|| "Only a power can lay it.".into()));
        // A hex matters to an upgrade by the labels that it asks for, so one with none stands for all the others.
        let mut seen = BTreeSet::new();
        let hexes = rules.hexes.in_play().filter(|(_, hex)| {
            let could_hold_it = hex.later_labels.is_empty() || hex.later_labels.iter().any(|it| it.1 == tile.label);
            could_hold_it && seen.insert((&hex.later_labels, &hex.other_labels))
        });
        let upgrades: BTreeSet<_> = hexes.flat_map(|(hex, _)| view.upgrades_of(hex, Some(id))).collect();
        let facts = facts.into_iter().map(Fact::from).collect();
        Detail { title: format!("Tile {}", tile.id), facts, upgrades: self.tile_pictures(upgrades) }
    }

    fn tile_pictures(&self, tiles: impl IntoIterator<Item = TileId>) -> Vec<Picture> {
        let picture = |tile: TileId| {
            let (id, left) = (&self.rules().tiles[tile].id, self.view().tiles_left(tile));
            let left = left.map_or("∞".into(), |left| left.to_string());
            Picture { id: format!("tile/{id}/0"), name: format!("{id} ×{left}") }
        };
        tiles.into_iter().map(picture).collect()
    }

    pub(super) fn run_detail(&self, company: CompanyId) -> Detail {
        let best = self.quick_run(company);
        let values = self.view().price_routes(company, &best.routes).unwrap_or_default();
        let routes = best.routes.iter().zip(&values).zip(PALETTE.iter().cycle());
        let facts = routes.map(|((route, value), &color)| Fact {
            text: self.route_text(route, Some(value.total())),
            color: Some(color.into()),
        });
        let title = format!("The best run of {}: {}", self.company_name(company), self.rules().money(best.revenue));
        Detail { title, facts: facts.collect(), upgrades: Vec::new() }
    }
}
