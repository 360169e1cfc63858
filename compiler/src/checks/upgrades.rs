//! Which tiles can ever lie on which hexes: by the engine's own upgrade relation, and by powers and permits.

use std::collections::BTreeSet;

use railspec_engine::model::Hex;
use railspec_engine::{HexId, MoveKind, Rule, TileId};

use super::Game;
use super::game::is_plain;
use super::words::mentioned;

/// The rules of matching. Where one is lifted, a tile is taken to fit.
const MATCHING: [Rule; 3] = [Rule::ColorOrder, Rule::WrongLabel, Rule::WrongStops];

/// Hexes that take the same tiles.
pub(super) struct Family {
    pub(super) hexes: Vec<HexId>,
    /// Every tile that can come to lie there.
    pub(super) tiles: BTreeSet<TileId>,
    /// Each ordinary upgrade: the tile that is replaced, or `None` for what is printed, and the new one.
    pub(super) steps: Vec<(Option<TileId>, TileId)>,
    /// The tiles that go there whether they match or not.
    pub(super) forced: BTreeSet<TileId>,
    /// The tiles that a power lists for them.
    listed: BTreeSet<TileId>,
}

pub(super) struct Upgrades {
    pub(super) families: Vec<Family>,
    /// The tiles that can be laid whatever the phase.
    pub(super) any_phase: BTreeSet<TileId>,
}

/// A power that lays tiles, or a permit for doing so. Without a list, it is for all.
struct Licence<'a> {
    hexes: Option<Vec<HexId>>,
    tiles: Option<Vec<TileId>>,
    despite: &'a [Rule],
}

fn licences<'a>(game: &Game<'a>) -> Vec<Licence<'a>> {
    fn some<T>(list: Vec<T>) -> Option<Vec<T>> {
        Some(list).filter(|list| !list.is_empty())
    }
    let powers = game.powers().filter_map(|(_, power)| {
        let list = power.lay_on.as_ref()?;
        let mut hexes = game.hexes_of(power, list);
        if !is_plain(list.text()) {
            hexes.extend(mentioned(game, [list.text()]).into_iter().filter_map(|word| game.hexes.find(word)));
        }
        Some(Licence { hexes: some(hexes), tiles: game.tiles_of(power).and_then(some), despite: &power.despite })
    });
    // A permit's condition depends on the game so far, so it is taken to hold for whatever it names.
    let permits = game.rules.permits.in_play().filter(|(_, it)| it.on.contains(&MoveKind::Lay)).map(|(_, permit)| {
        let words = mentioned(game, [permit.when.text()]);
        let hexes = some(words.iter().filter_map(|word| game.hexes.find(word)).collect());
        let tiles = some(words.iter().filter_map(|word| game.tiles.find(word)).collect());
        Licence { hexes, tiles, despite: &permit.despite }
    });
    powers.chain(permits).collect()
}

impl Upgrades {
    pub(super) fn new(game: &Game) -> Upgrades {
        let (licences, all) = (licences(game), game.box_tiles().map(|(id, _)| id).collect::<Vec<_>>());
        let lifting = |licence: &Licence, rules: &[Rule]| match rules.iter().any(|rule| licence.despite.contains(rule))
        {
            true => licence.tiles.as_ref().unwrap_or(&all).clone(),
            false => Vec::new(),
        };
        let mut families: Vec<Family> = Vec::new();
        for (id, hex) in game.hexes.in_play() {
            let here = licences.iter().filter(|it| it.hexes.as_ref().is_none_or(|hexes| hexes.contains(&id)));
            let listed = here.clone().flat_map(|licence| licence.tiles.iter().flatten().copied()).collect();
            let forced = here.flat_map(|licence| lifting(licence, &MATCHING)).collect();
            let alike = |other: &Hex| {
                (hex.color, &hex.label, &hex.later_labels, &hex.layout)
                    == (other.color, &other.label, &other.later_labels, &other.layout)
            };
            match families
                .iter_mut()
                .find(|it| alike(&game.hexes[it.hexes[0]]) && it.forced == forced && it.listed == listed)
            {
                Some(family) => family.hexes.push(id),
                None => {
                    families.push(Family { hexes: vec![id], tiles: BTreeSet::new(), steps: Vec::new(), forced, listed })
                }
            }
        }
        families.iter_mut().for_each(|family| family.grow(game, &all));
        Upgrades { families, any_phase: licences.iter().flat_map(|it| lifting(it, &[Rule::PhaseColor])).collect() }
    }

    /// Whether a tile can come to lie on a hex.
    pub(super) fn fits(&self, hex: HexId, tile: TileId) -> bool {
        self.of(hex).is_some_and(|family| family.tiles.contains(&tile))
    }

    /// Whether any tile can.
    pub(super) fn takes_tiles(&self, hex: HexId) -> bool {
        self.of(hex).is_some_and(|family| family.steps.iter().any(|(old, _)| old.is_none()))
    }

    pub(super) fn is_placeable(&self, tile: TileId) -> bool {
        self.families.iter().any(|family| family.tiles.contains(&tile))
    }

    pub(super) fn of(&self, hex: HexId) -> Option<&Family> {
        self.families.iter().find(|family| family.hexes.contains(&hex))
    }
}

impl Family {
    fn grow(&mut self, game: &Game, all: &[TileId]) {
        self.tiles.clone_from(&self.forced);
        let mut waiting: Vec<_> = self.forced.iter().copied().map(Some).chain([None]).collect();
        while let Some(old) = waiting.pop() {
            let color = old.map_or(game.hexes[self.hexes[0]].color, |old| game.tiles[old].color);
            // Only a printed hex takes a tile of its own colour.
            let later = |&&new: &&TileId| old.is_none() || game.tiles[new].color as u8 == color as u8 + 1;
            for &new in all.iter().filter(later) {
                let allowed = !game.tiles[new].power_only || self.listed.contains(&new);
                if allowed && !game.rules.upgrades(self.hexes[0], old, new).is_empty() {
                    self.steps.push((old, new));
                    waiting.extend(self.tiles.insert(new).then_some(Some(new)));
                }
            }
        }
    }
}
