//! The checks that look at a game, and what each of them reads.

use railspec_engine::model::{Condition, Edit, Id, Kind, SettingField, Title};
use railspec_engine::{ScenarioId, Variant};

use super::{Check, Game, companies, map, market, privates, tiles, trains};
use crate::report::Lesson;

pub(super) struct Declared {
    pub(super) lesson: Lesson,
    pub(super) reads: Reads,
    pub(super) run: fn(&mut Check, &Game),
}

/// A check runs once for all the variants that agree in what it reads.
pub(super) enum Reads {
    /// Rows of these kinds. The market counts as zones, edges as borders, and columns as defines.
    Only(&'static [Kind]),
    /// The same, with formulas that often ask about the variant itself.
    Varying(&'static [Kind]),
}

pub(super) const BOARD: Reads =
    Reads::Only(&[Kind::Hex, Kind::Tile, Kind::Border, Kind::Action, Kind::Permit, Kind::Private, Kind::Define]);
pub(super) const COURSE: Reads =
    Reads::Only(&[Kind::Round, Kind::Procedure, Kind::Action, Kind::Trigger, Kind::ExtraTurn, Kind::Define]);
const PHASES: Reads = Reads::Only(&[Kind::Phase, Kind::Tile, Kind::Action, Kind::Permit, Kind::Private, Kind::Define]);
const TRAINS: Reads = Reads::Varying(&[Kind::Train]);
const PROGRESS: Reads = Reads::Varying(&[Kind::Train, Kind::Phase]);
const MARKET: Reads = Reads::Only(&[Kind::Zone]);
const CHARTERS: Reads = Reads::Only(&[Kind::Company, Kind::Hex, Kind::Zone]);
const PROSE: Reads = Reads::Only(&[
    Kind::Private,
    Kind::Action,
    Kind::Bonus,
    Kind::Trigger,
    Kind::Forbid,
    Kind::Permit,
    Kind::Define,
    Kind::Hex,
    Kind::Company,
]);

macro_rules! checks {
    ($($group:ident::$check:ident $reads:expr,)*) => {
        /// Where two point at one place, only the earlier is reported.
        pub(super) const CHECKS: &[Declared] =
            &[$(Declared { lesson: $group::$check::LESSON, reads: $reads, run: $group::$check::check }),*];
    };
}

checks! {
    market::market_order MARKET,
    market::market_repeat MARKET,
    market::market_step MARKET,
    market::market_column MARKET,
    market::lost_row MARKET,
    market::market_island MARKET,
    market::split_zone MARKET,
    market::zone_shape MARKET,
    market::odd_price MARKET,
    market::idle_protection Reads::Varying(&[Kind::Step]),
    trains::bad_side TRAINS,
    trains::early_rust TRAINS,
    trains::trade_in TRAINS,
    trains::idle_phase PROGRESS,
    trains::train_reach TRAINS,
    trains::train_price TRAINS,
    trains::train_count TRAINS,
    trains::rust_order TRAINS,
    trains::phase_order PROGRESS,
    trains::unsold_train PROGRESS,
    companies::bad_minor Reads::Only(&[Kind::Company, Kind::Private]),
    companies::unknown_paint CHARTERS,
    companies::player_table Reads::Varying(&[Kind::Players]),
    companies::idle_variant Reads::Only(&[Kind::Option, Kind::Scenario]),
    companies::station_prices Reads::Only(&[Kind::Company]),
    companies::odd_charter Reads::Only(&[Kind::Company]),
    companies::odd_destination CHARTERS,
    tiles::unplayable_color PHASES,
    tiles::orphan_label BOARD,
    tiles::standard_tile BOARD,
    tiles::trackless_stop BOARD,
    tiles::shared_side BOARD,
    tiles::twin_tiles BOARD,
    tiles::odd_tile BOARD,
    tiles::poorer_upgrade BOARD,
    tiles::label_gap BOARD,
    tiles::dead_end BOARD,
    tiles::unplaceable_tile BOARD,
    tiles::tile_count Reads::Only(&[Kind::Tile]),
    map::blocked_track BOARD,
    map::area_values BOARD,
    map::loose_track BOARD,
    map::track_mismatch BOARD,
    map::lost_side Reads::Only(&[Kind::Hex, Kind::Border]),
    map::hex_color Reads::Only(&[Kind::Hex]),
    map::falling_value Reads::Only(&[Kind::Hex]),
    map::map_hole BOARD,
    map::split_area BOARD,
    map::stray_name BOARD,
    map::lost_stop Reads::Only(&[Kind::Hex]),
    map::value_colors Reads::Only(&[Kind::Hex, Kind::Phase]),
    map::odd_amount Reads::Only(&[Kind::Hex, Kind::Tile, Kind::Company]),
    privates::private_price Reads::Varying(&[Kind::Private, Kind::Players]),
    privates::idle_debt Reads::Varying(&[Kind::Private]),
    privates::lasting_privates Reads::Only(&[Kind::Private, Kind::Phase, Kind::Trigger, Kind::Action, Kind::Procedure]),
    privates::untold_rule Reads::Only(&[Kind::Private, Kind::Action, Kind::Forbid]),
    privates::power_misfit BOARD,
    privates::absent_terrain PROSE,
    privates::foreign_currency PROSE,
    privates::text_hex PROSE,
    privates::text_amount PROSE,
    privates::text_piece PROSE,
    privates::doubtful_name PROSE,
}

/// The conditions of the patches that change what a check reads, or `None` if it runs for every variant.
pub(super) struct Inputs<'a>(Option<Vec<&'a Condition>>);

impl Reads {
    pub(super) fn kinds(&self) -> &'static [Kind] {
        let (Reads::Only(kinds) | Reads::Varying(kinds)) = self;
        kinds
    }

    pub(super) fn of<'a>(&self, title: &'a Title) -> Inputs<'a> {
        let Reads::Only(kinds) = self else { return Inputs(None) };
        let is_read = |edit: &Edit| match edit {
            Edit::Setting(field) => {
                use SettingField::*;
                matches!(
                    field,
                    colors(_) | solid_colors(_) | orientation(_) | letters(_) | currency(_) | top_row(_) | lay_cost(_)
                )
            }
            _ => edit.kind().is_some_and(|kind| kinds.contains(&kind)),
        };
        Inputs(Some(
            title.patches.iter().filter(|patch| patch.edits.iter().any(is_read)).map(|patch| &patch.when).collect(),
        ))
    }
}

impl Inputs<'_> {
    /// Equal for two variants only if the check would find the same in both.
    pub(super) fn key(&self, variant: &Variant) -> (Option<ScenarioId>, Vec<usize>) {
        let numbers = match &self.0 {
            Some(conditions) => (0..conditions.len()).filter(|&at| conditions[at].holds(variant)).collect(),
            None => variant.options.iter().map(|option| option.index()).chain([variant.players]).collect(),
        };
        (variant.scenario, numbers)
    }
}
