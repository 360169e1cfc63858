//! Which tiles can ever lie on which hexes: by the engine's own upgrade relation, and by powers and permits.

use std::collections::BTreeSet;

use railspec_engine::formula::Var;
use railspec_engine::model::Hex;
use railspec_engine::{HexId, MoveKind, Rule, TileId};

use super::Game;
use super::game::is_plain;
use super::permits::admitted;
use super::words::mentioned;
use crate::limits;

/// The rules of matching, which a power or permit can lift.
const MATCHING: [Rule; 3] = [Rule::ColorOrder, Rule::WrongLabel, Rule::WrongStops];

/// Hexes that take the same tiles.
pub(super) struct Family {
    pub(super) hexes: Vec<HexId>,
    /// Every tile that can come to lie there.
    pub(super) tiles: BTreeSet<TileId>,
    /// Each ordinary upgrade: the tile that is replaced, or `None` for what is printed, and the new one.
    pub(super) steps: Vec<(Option<TileId>, TileId)>,
    /// Whether a power or permit lays tiles that do not match here, and not on every hex alike.
    pub(super) is_special: bool,
    /// The places of the licences that are for these hexes.
    licences: Vec<usize>,
}

pub(super) struct Upgrades {
    pub(super) families: Vec<Family>,
    /// The tiles that can be laid whatever the phase.
    pub(super) any_phase: BTreeSet<TileId>,
    /// How many times a tile was tried on another. Past their limit, the families are not complete.
    pub(super) trials: usize,
}

/// A power that lays tiles, or a permit for doing so. Without a list, it is for all.
struct Licence<'a> {
    hexes: Option<Vec<HexId>>,
    tiles: Option<Vec<TileId>>,
    despite: &'a [Rule],
    is_power: bool,
}

impl Licence<'_> {
    fn lifts_matching(&self) -> bool {
        MATCHING.iter().any(|rule| self.despite.contains(rule))
    }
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
        Some(Licence {
            hexes: some(hexes),
            tiles: game.tiles_of(power).and_then(some),
            despite: &power.despite,
            is_power: true,
        })
    });
    let hexes: Vec<_> = game.hexes.in_play().map(|(id, _)| id).collect();
    let tiles: Vec<_> = game.box_tiles().map(|(id, _)| id).collect();
    let permits = game.rules.permits.in_play().filter(|(_, it)| it.on.contains(&MoveKind::Lay)).map(|(_, permit)| {
        let hexes = Some(admitted(game, &permit.when, Var::Hex, &hexes)).filter(|some| some.len() < hexes.len());
        Licence {
            hexes,
            tiles: Some(admitted(game, &permit.when, Var::Tile, &tiles)),
            despite: &permit.despite,
            is_power: false,
        }
    });
    powers.chain(permits).collect()
}

impl Upgrades {
    pub(super) fn new(game: &Game) -> Upgrades {
        let (licences, all) = (licences(game), game.box_tiles().map(|(id, _)| id).collect::<Vec<_>>());
        let mut families: Vec<Family> = Vec::new();
        for (id, hex) in game.hexes.in_play() {
            let is_here = |&at: &usize| licences[at].hexes.as_ref().is_none_or(|hexes| hexes.contains(&id));
            let matters = |&at: &usize| licences[at].lifts_matching() || licences[at].tiles.is_some();
            let here: Vec<_> = (0..licences.len()).filter(matters).filter(is_here).collect();
            let alike = |other: &Hex| {
                (hex.color, &hex.label, &hex.other_labels, &hex.later_labels, &hex.layout)
                    == (other.color, &other.label, &other.other_labels, &other.later_labels, &other.layout)
            };
            match families.iter_mut().find(|it| alike(&game.hexes[it.hexes[0]]) && it.licences == here) {
                Some(family) => family.hexes.push(id),
                None => families.push(Family {
                    hexes: vec![id],
                    tiles: BTreeSet::new(),
                    steps: Vec::new(),
                    is_special: here.iter().any(|&at| licences[at].lifts_matching() && licences[at].hexes.is_some()),
                    licences: here,
                }),
            }
        }
        let mut trials = 0;
        families.iter_mut().for_each(|family| family.grow(game, &all, &licences, &mut trials));
        let early = licences.iter().filter(|licence| licence.despite.contains(&Rule::PhaseColor));
        Upgrades {
            families,
            trials,
            any_phase: early.flat_map(|it| it.tiles.as_ref().unwrap_or(&all)).copied().collect(),
        }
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
    fn grow(&mut self, game: &Game, all: &[TileId], licences: &[Licence], trials: &mut usize) {
        let (hex, here) = (self.hexes[0], self.licences.iter().map(|&at| &licences[at]));
        let listed: Vec<_> = here.clone().filter(|it| it.is_power).flat_map(|it| it.tiles.iter().flatten()).collect();
        let allowed = |new: &&TileId| !game.tiles[**new].power_only || listed.contains(new);
        let lifting: Vec<_> = here.filter(|licence| licence.lifts_matching()).collect();
        let mut waiting = vec![None];
        while let Some(old) = waiting.pop().filter(|_| *trials <= limits::BOARD_TRIALS) {
            *trials += all.len();
            let color = old.map_or(game.hexes[hex].color, |old| game.tiles[old].color);
            for &new in all.iter().filter(allowed) {
                let fits = |lifted: &[Rule]| !game.rules.upgrades_despite(hex, old, new, lifted).is_empty();
                // Only a printed hex takes a tile of its own colour.
                let is_step = (old.is_none() || game.tiles[new].color as u8 == color as u8 + 1) && fits(&[]);
                self.steps.extend(is_step.then_some((old, new)));
                // A power and several permits can serve one move.
                let lifted = || -> Vec<_> {
                    let serving = lifting.iter().filter(|it| it.tiles.as_ref().is_none_or(|its| its.contains(&new)));
                    serving.flat_map(|licence| licence.despite).copied().collect()
                };
                let fits_by_licence = || Some(lifted()).is_some_and(|it| !it.is_empty() && fits(&it));
                if !self.tiles.contains(&new) && (is_step || fits_by_licence()) {
                    self.tiles.insert(new);
                    waiting.push(Some(new));
                }
            }
        }
    }
}
