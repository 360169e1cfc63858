//! A fresh game of one variant, on which checks work out a title's formulas.

use std::cell::OnceCell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use railspec_engine::formula::{Formula, Scope, Value, Var};
use railspec_engine::model::{OwnAction, Tile};
use railspec_engine::{HexId, PlayerId, Rules, State, TileId, View};

use super::upgrades::Upgrades;
use crate::formula::Tree;

pub(super) struct Game<'a> {
    pub(super) rules: &'a Rules,
    pub(super) view: View<'a>,
    /// The first company and the first player stand in for any.
    pub(super) scope: Scope,
    /// The title's formulas, by their serial numbers.
    pub(super) trees: &'a [Arc<Tree>],
    /// Shared by all variants that have the same map, tiles and powers.
    upgrades: Rc<OnceCell<Upgrades>>,
}

impl<'a> Game<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        state: &'a State,
        trees: &'a [Arc<Tree>],
        upgrades: Rc<OnceCell<Upgrades>>,
    ) -> Self {
        let view = rules.view(state);
        let scope = Scope::of(Var::Company, view.companies().next()).with(Var::Player, PlayerId(0));
        Game { rules, view, scope, trees, upgrades }
    }

    pub(super) fn upgrades(&self) -> &Upgrades {
        self.upgrades.get_or_init(|| Upgrades::new(self))
    }

    /// A formula's number, with one more variable.
    pub(super) fn number(
        &self,
        formula: &Formula<Value>,
        var: Var,
        owner: impl railspec_engine::formula::Scalar,
    ) -> Value {
        formula.get(self.view, &self.scope.with(var, owner))
    }

    /// The tiles of which the box has at least one.
    pub(super) fn box_tiles(&self) -> impl Iterator<Item = (TileId, &'a Tile)> + Clone + use<'a> {
        self.rules.tiles.in_play().filter(|(_, tile)| tile.count.constant() != Some(0))
    }

    /// The actions that are in play, and whose private is too.
    pub(super) fn powers(&self) -> impl Iterator<Item = (railspec_engine::ActionId, &'a OwnAction)> + use<'a> {
        let rules = self.rules;
        rules.actions.in_play().filter(move |(_, it)| it.private.is_none_or(|private| rules.privates[private].in_play))
    }

    /// The hexes that one of an action's lists has when the game starts.
    pub(super) fn hexes_of(&self, action: &OwnAction, list: &Formula<Vec<HexId>>) -> Vec<HexId> {
        list.list(self.view, &self.scope.with(Var::Private, action.private)).collect()
    }

    /// The tiles that an action lists: those when the game starts, and any other that its formula names.
    pub(super) fn tiles_of(&self, action: &OwnAction) -> Option<Vec<TileId>> {
        let list = action.tiles.as_ref()?;
        let mut tiles: Vec<_> = list.list(self.view, &self.scope.with(Var::Private, action.private)).collect();
        if !is_plain(list.text()) {
            tiles.extend(
                super::words::mentioned(self, [list.text()]).into_iter().filter_map(|word| self.tiles.find(word)),
            );
        }
        Some(tiles)
    }
}

/// Whether a list is only names, and so the same throughout the game.
pub(super) fn is_plain(formula: &str) -> bool {
    !super::words::words(formula).any(|(_, word)| ["if", "by", "where"].contains(&word))
}

impl Deref for Game<'_> {
    type Target = Rules;

    fn deref(&self) -> &Rules {
        self.rules
    }
}
