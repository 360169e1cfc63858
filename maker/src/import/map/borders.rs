//! Borders, of which a file gives only the colour.

use std::collections::BTreeMap;

use railspec_dsl::quote;

use super::{Hexes, key};
use crate::drawing::Setting;
use crate::grid::Grid;
use crate::import::Findings;
use crate::json::Node;
use crate::text::{block, marked, word};

/// The kinds of border: each id with its declaration.
pub(super) struct Borders {
    kinds: BTreeMap<String, String>,
    /// The colours whose meaning an exported file states.
    stated: Vec<String>,
}

impl Borders {
    pub(super) fn read(game: Node) -> Borders {
        let mut borders = Borders { kinds: BTreeMap::new(), stated: Vec::new() };
        for (color, kind) in game.get("stock").get("railspec").get("borders").entries() {
            let flag = |field: &str, key| format!("{field} {}", if kind.get(key).flag() { "yes" } else { "no" });
            let cost = format!("cost {}", kind.get("cost").number().unwrap_or(0));
            let head = format!("border {} {}", word(color), quote(&kind.get("name").text().unwrap_or_default()));
            borders.kinds.insert(
                word(color),
                block(&head, &[flag("passable", "passable"), cost, flag("each_side", "eachSide")]),
            );
            borders.stated.push(color.into());
        }
        borders
    }

    /// The kind of border on each edge, which is said once for both its sides.
    pub(super) fn place(
        &mut self,
        hexes: &Hexes,
        grid: Grid,
        setting: Setting,
        found: &mut Findings,
    ) -> BTreeMap<(String, u8), String> {
        let mut edges = BTreeMap::new();
        for (hex, border) in hexes.values().flat_map(|hex| hex.borders.iter().map(move |border| (hex, border))) {
            let side = setting.side((border.get("side").number().unwrap_or(1) % 6) as u8);
            let (color, is_dashed) = (border.get("color").words().unwrap_or_default(), border.get("dashed").flag());
            let (next, facing) = (grid.beyond(&hex.id, side).and_then(|id| hexes.get(&key(&id))), (side + 3) % 6);
            if next.is_some_and(|next| edges.contains_key(&(next.id.clone(), facing))) {
                continue;
            }
            let is_crossed = hex.drawn.face.has_exit(side) || next.is_some_and(|next| next.drawn.face.has_exit(facing));
            let id = if self.stated.contains(&color) {
                word(&color)
            } else {
                let is_passable = is_dashed || is_crossed;
                let id = format!("{}_{}", if is_passable { "line" } else { "wall" }, word(&color));
                let (passable, why) = if is_passable {
                    ("yes", "it is dashed, or track crosses it")
                } else {
                    ("no", "it is a solid line")
                };
                let declaration = block(&format!("border {id}"), &[marked(format!("passable {passable}"), Some(why))]);
                if self.kinds.insert(id.clone(), declaration).is_none() && is_passable {
                    found.left_out.push(format!("border {id}: what it costs to cross, which the file does not say"));
                }
                id
            };
            edges.insert((hex.id.clone(), side), id);
        }
        edges
    }

    /// In an exported file, the figures on the borders only repeat what their kinds state.
    pub(super) fn take_costs(&self, figures: Node) {
        if !self.stated.is_empty() {
            figures.take();
        }
    }

    pub(super) fn write(&self) -> String {
        self.kinds.values().cloned().collect()
    }
}
