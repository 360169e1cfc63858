//! The map as data, and what there is to know about one hex.

use serde::{Deserialize, Serialize};

use crate::boom::Game;
use crate::core::{PlayerId, shown};
use crate::formula::Value;
use crate::frontend::{Detail, Fact, list};
use crate::ids::*;
use crate::model::{Hex, Orientation, Row, Site};

/// A call that only this family has.
#[doc(hidden)]
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(tag = "call", rename_all = "snake_case", deny_unknown_fields)]
pub enum BoardCall {
    /// The map as it stands, as data.
    Map {},
}

#[doc(hidden)]
#[derive(Serialize)]
#[serde(untagged)]
pub enum BoardAnswer {
    Map(MapData),
}

/// What that call answers, for the schema.
#[doc(hidden)]
#[cfg(feature = "schemars")]
#[derive(Serialize, schemars::JsonSchema)]
pub struct BoardAnswers {
    map: MapData,
}

shown! {
    /// The map as it stands.
    MapData {
        orientation: Orientation,
        hexes: Vec<HexData>,
    }

    /// One hex as it stands.
    HexData {
        id: HexId,
        name: String,
        /// On a pointy map, neighbours in a row are two columns apart.
        column: i32,
        /// On a flat map, neighbours in a column are two rows apart.
        row: i32,
        /// The hex beyond each of its six sides.
        neighbours: Vec<Option<HexId>>,
        site: Site,
        /// The power that a token there takes, for each player in the order of the set-up.
        token_costs: Vec<Value>,
        /// The power that a station there gives.
        power: Value,
        symbols: Vec<ResourceId>,
        /// What happens to a player who lays a token there.
        text: String,
        stations: Vec<PlayerId>,
        tokens: Vec<PlayerId>,
    }
}

impl Game {
    /// The map as it stands, with every formula worked out.
    pub fn map(&self) -> MapData {
        let hexes = self.rules().hexes.in_play().map(|(id, hex)| self.hex_data(id, hex)).collect();
        MapData { orientation: self.rules().settings.orientation, hexes }
    }

    fn hex_data(&self, id: HexId, hex: &Hex) -> HexData {
        let (view, rules) = (self.view(), self.rules());
        let (column, row) = rules.place(id);
        HexData {
            id,
            name: hex.name.clone(),
            column,
            row,
            neighbours: rules.grid.neighbours[id].into(),
            site: hex.site,
            token_costs: rules.player_ids().map(|player| view.token_cost(player, id)).collect(),
            power: hex.power,
            symbols: hex.symbols.clone(),
            text: rules.notes.wording(Row::Hex(id), "do", Some(rules.variant())).into(),
            stations: rules.player_ids().filter(|&player| view.stations(player).any(|it| it == id)).collect(),
            tokens: rules.player_ids().filter(|&player| view.tokens(player).any(|it| it == id)).collect(),
        }
    }

    pub(super) fn hex_detail(&self, id: HexId) -> Detail {
        let hex = self.hex_data(id, &self.rules().hexes[id]);
        let names = |players: &[PlayerId]| list(players.iter().map(|&player| self.player_name(player)), ", ");
        let cost = hex.token_costs.get(self.view().acting().unwrap_or_default().index());
        let facts = [
            ("Power for a token", cost.map_or(String::new(), Value::to_string)),
            ("Power from a station", if hex.power > 0 { hex.power.to_string() } else { String::new() }),
            ("Symbols", list(hex.symbols.iter().map(|&symbol| self.resource_name(symbol)), ", ")),
            ("With a token", hex.text),
            ("Stations", names(&hex.stations)),
            ("Tokens", names(&hex.tokens)),
        ];
        let facts = facts.into_iter().filter(|(_, value)| !value.is_empty());
        let facts = facts.map(|(name, value)| Fact::from(format!("{name}: {value}"))).collect();
        Detail { title: self.hex_name(id), facts, upgrades: Vec::new() }
    }
}
