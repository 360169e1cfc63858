//! A title as it is played in one game: with its options applied, and with what is worked out once.

use std::ops::Deref;

use crate::board::Map;
use crate::formula::{Formula, Money, Raw, Scalar, Scope, UNLIMITED, Value};
use crate::ids::*;
use crate::model::{Color, Id, MarketCell, Moment, Owner, Table, Title};
use crate::{Cell, MoveKind, PlayerId, Refusal};

/// How many play, and with which options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub players: usize,
    /// The options that are on, with all that they include, in the title's order.
    pub options: Vec<OptionId>,
    pub scenario: Option<ScenarioId>,
}

impl Variant {
    /// Works out what some chosen options come to.
    pub fn new(title: &Title, players: usize, chosen: &[OptionId]) -> Result<Variant, Refusal> {
        let mut options = chosen.to_vec();
        let mut next = 0;
        while let Some(&option) = options.get(next) {
            let included = title.options[option].includes.iter().filter(|included| !options.contains(included));
            options.extend(included.copied().collect::<Vec<_>>());
            next += 1;
        }
        options.sort();
        options.dedup();
        for option in options.iter().map(|&option| &title.options[option]) {
            let refuse = |why: String| Err(Refusal::new("bad_option", format!("The option `{}` {why}.", option.id)));
            if let Some(&other) = option.excludes.iter().find(|other| options.contains(other)) {
                return refuse(format!("cannot be played with `{}`", title.options[other].id));
            } else if !option.only_for.is_empty() && !option.only_for.contains(&(players as Value)) {
                return refuse(format!("is not for {players} players"));
            } else if !option.in_play {
                return refuse("has been removed from this title".into());
            }
        }
        let scenarios = title.scenarios.in_play().filter(|(_, scenario)| {
            scenario.players.contains(&(players as Value)) && scenario.option.is_none_or(|it| options.contains(&it))
        });
        let scenario = scenarios.min_by_key(|(_, scenario)| scenario.option.is_none()).map(|(id, _)| id);
        Ok(Variant { players, options, scenario })
    }
}

/// The rules of one variant of a title. They never change, and any number of games can share them.
#[derive(Clone, Debug)]
pub struct Rules {
    title: Title,
    pub(crate) variant: Variant,
    pub(crate) seating: PlayersId,
    pub(crate) map: Map,
    /// The prohibitions of each kind of move, and the triggers of each moment.
    pub(crate) bans_on: Vec<Vec<BanId>>,
    pub(crate) triggers_on: Vec<Vec<TriggerId>>,
    /// The cells at which a company can be started.
    pub(crate) pars: Vec<Cell>,
    /// Where each `state` starts among a state's variables, and where the actions' flags do.
    variable_places: Table<VariableId, usize>,
    action_places: usize,
}

impl Rules {
    pub fn new(base: &Title, players: usize, options: &[OptionId]) -> Result<Rules, Refusal> {
        let variant = Variant::new(base, players, options)?;
        let title = base.variant(&variant);
        let Some((seating, _)) = title.players.in_play().find(|(_, row)| row.id == players.to_string()) else {
            let counts: Vec<_> = title.players.in_play().map(|(_, row)| row.id.as_str()).collect();
            let message = format!("{} is for {} players, not {players}.", title.name, counts.join(", "));
            return Err(Refusal::new("bad_player_count", message));
        };
        let bans_on = |kind| title.bans.in_play().filter(|(_, ban)| ban.on.contains(kind)).map(|(id, _)| id).collect();
        let triggers_on = |at| title.triggers.in_play().filter(|(_, it)| it.on == at).map(|(id, _)| id).collect();
        let mut action_places = 0;
        let variable_places = title.variables.map(|variable| {
            let place = action_places;
            action_places += owners(&title, players, variable.owner).len();
            place
        });
        Ok(Rules {
            map: Map::new(&title),
            bans_on: MoveKind::ALL.iter().map(bans_on).collect(),
            triggers_on: Moment::ALL.iter().copied().map(triggers_on).collect(),
            pars: title.par_cells().map(|(cell, _)| cell).collect(),
            title,
            variant,
            seating,
            variable_places,
            action_places,
        })
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Every player, in the order of the set-up.
    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        (0..self.variant.players as u8).map(PlayerId)
    }

    /// The hex beyond a side of `hex`, if the map has one.
    pub fn neighbour(&self, hex: HexId, side: u8) -> Option<HexId> {
        self.map.neighbours[hex].get(usize::from(side)).copied().flatten()
    }

    /// An amount with the title's currency sign.
    pub fn money(&self, amount: Money) -> String {
        match amount {
            _ if amount >= UNLIMITED / 2 => "unlimited".into(),
            ..0 => format!("-{}{}", self.settings.currency, amount.unsigned_abs()),
            _ => format!("{}{amount}", self.settings.currency),
        }
    }

    /// The place of a colour among the title's `colors`, from 1. White comes before them, and any other after.
    pub(crate) fn color_rank(&self, color: Color) -> usize {
        let place = self.settings.colors.iter().position(|&listed| listed == color);
        if color == Color::White { 0 } else { place.unwrap_or(self.settings.colors.len()) + 1 }
    }

    /// The formula of a `define`, or the one that its owner's row gives.
    pub(crate) fn definition(&self, define: DefineId, scope: &Scope) -> &Formula<Raw> {
        let general = &self.defines[define];
        let owner = general.owner.var().and_then(|var| scope.get::<Value>(var));
        let own = self.columns.iter().find(|column| column.define == define && Some(column.row.value()) == owner);
        own.map_or(&general.value, |column| &column.value)
    }

    /// The values that the owner of a `state` can have.
    pub(crate) fn owners(&self, variable: VariableId) -> std::ops::Range<Value> {
        let range = owners(self, self.variant.players, self.variables[variable].owner);
        range.start as Value..range.end as Value
    }

    pub(crate) fn variable_place(&self, variable: VariableId, owner: Value) -> Option<usize> {
        let owners = self.owners(variable);
        let owner = if self.variables[variable].owner == Owner::Game { 0 } else { owner };
        owners.contains(&owner).then(|| self.variable_places[variable] + (owner - owners.start) as usize)
    }

    pub(crate) fn action_place(&self, action: ActionId) -> usize {
        self.action_places + action.index()
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.action_places + self.actions.rows().len()
    }
}

fn owners(title: &Title, players: usize, owner: Owner) -> std::ops::Range<usize> {
    let first_player = PlayerId(0).value() as usize;
    match owner {
        Owner::Game => 0..1,
        Owner::Company => 0..title.companies.rows().len(),
        Owner::Player => first_player..first_player + players,
        Owner::Private => 0..title.privates.rows().len(),
        Owner::Hex => 0..title.hexes.rows().len(),
        Owner::Train => 0..title.trains.rows().len(),
    }
}

impl Title {
    /// What is in a cell of the market, if there is such a cell.
    pub fn cell(&self, cell: Cell) -> Option<MarketCell> {
        *self.market.get(usize::from(cell.row))?.get(usize::from(cell.column))?
    }

    /// Every cell of the market, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, MarketCell)> + Clone {
        self.market.iter().zip(0..).flat_map(|(cells, row)| {
            cells.iter().zip(0..).filter_map(move |(cell, column)| Some((Cell { row, column }, (*cell)?)))
        })
    }

    /// The cells at which a company can be started.
    pub fn par_cells(&self) -> impl Iterator<Item = (Cell, MarketCell)> + Clone {
        self.cells().filter(|(_, cell)| cell.zone.is_some_and(|zone| self.zones[zone].par))
    }

    /// A copy with the variant's patches applied.
    pub fn variant(&self, variant: &Variant) -> Title {
        let mut title = self.clone();
        let patches = std::mem::take(&mut title.patches);
        if let Some(scenario) = variant.scenario.map(|scenario| &self.scenarios[scenario]) {
            for (id, _) in self.companies.iter().filter(|_| !scenario.companies.is_empty()) {
                title.companies[id].in_play &= scenario.companies.contains(&id);
            }
            for (id, _) in self.privates.iter().filter(|_| !scenario.privates.is_empty()) {
                title.privates[id].in_play &= scenario.privates.contains(&id);
            }
        }
        for edit in patches.iter().filter(|patch| patch.when.holds(variant)).flat_map(|patch| &patch.edits) {
            title.apply(edit);
        }
        title
    }
}

impl Deref for Rules {
    type Target = Title;

    fn deref(&self) -> &Title {
        &self.title
    }
}
