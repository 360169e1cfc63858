//! Editions: a title with the patches of one player count and one set of options applied. Every family's rules are
//! built on one.

use std::any::Any;
use std::ops::Deref;

use super::{Moment, Owner, Table, Title, Variable};
use crate::core::{PlayerId, Refusal, shown};
use crate::formula::{Definitions, Formula, Raw, Scalar, Scope, Thing, Value};
use crate::ids::*;
use crate::vocabulary::{Family, MoveKind};

/// How many play, and with which options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    pub players: usize,
    /// The options that are on, with all that they include, in the title's order.
    pub options: Vec<OptionId>,
    #[cfg(feature = "eighteen")]
    pub scenario: Option<ScenarioId>,
}

impl Variant {
    /// Works out what some chosen options come to.
    #[doc(hidden)]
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
        Ok(Variant {
            players,
            #[cfg(feature = "eighteen")]
            scenario: title.scenario_for(players, &options),
            options,
        })
    }
}

#[cfg(feature = "eighteen")]
impl Title {
    fn scenario_for(&self, players: usize, options: &[OptionId]) -> Option<ScenarioId> {
        let scenarios = self.scenarios.in_play().filter(|(_, scenario)| {
            scenario.players.contains(&(players as Value)) && scenario.option.is_none_or(|it| options.contains(&it))
        });
        scenarios.min_by_key(|(_, scenario)| scenario.option.is_none()).map(|(id, _)| id)
    }
}

/// One variant of a title.
#[derive(Clone, Debug)]
pub struct Edition {
    title: Title,
    pub(crate) variant: Variant,
    pub(crate) seating: PlayersId,
    /// The prohibitions of each kind of move, and the triggers of each moment.
    pub(crate) forbids_on: Vec<Vec<ForbidId>>,
    pub(crate) triggers_on: Vec<Vec<TriggerId>>,
    /// For each `define`, the rows that have a value of their own, each with the place of that among the columns.
    columns_of: Table<DefineId, Vec<(Value, usize)>>,
    /// Where each `state` starts among a state's variables, and how many they are in all.
    variable_places: Table<VariableId, usize>,
    pub(crate) remembered: usize,
}

impl Edition {
    /// Fails unless the title is of this family, and can be played by so many with these options.
    #[doc(hidden)]
    pub fn new(base: &Title, family: Family, players: usize, options: &[OptionId]) -> Result<Edition, Refusal> {
        base.is_of(family)?;
        let variant = Variant::new(base, players, options)?;
        Edition::of(base.with_variant(&variant), variant)
    }

    #[cfg(feature = "eighteen")]
    pub(crate) fn reseated(self, players: usize) -> Result<Edition, Refusal> {
        Edition::of(self.title, Variant { players, ..self.variant })
    }

    fn of(title: Title, variant: Variant) -> Result<Edition, Refusal> {
        let players = variant.players;
        let Some((seating, _)) = title.players.in_play().find(|(_, row)| row.id == players.to_string()) else {
            let counts: Vec<_> = title.players.in_play().map(|(_, row)| row.id.as_str()).collect();
            let message = format!("{} is for {} players, not {players}.", title.name, counts.join(", "));
            return Err(Refusal::new("bad_player_count", message));
        };
        let forbids_on = |kind| {
            let forbids = title.forbids.in_play().filter(|(_, forbid)| forbid.on.contains(kind));
            #[cfg(feature = "eighteen")]
            let forbids = forbids.filter(|(_, forbid)| !forbid.exports_only);
            forbids.map(|(id, _)| id).collect()
        };
        let triggers_on = |at| title.triggers.in_play().filter(|(_, it)| it.on == at).map(|(id, _)| id).collect();
        let mut remembered = 0;
        let variable_places = title.variables.map(|variable| {
            let place = remembered;
            remembered += owners(&title, players, variable.owner).len();
            place
        });
        let mut columns_of = title.defines.map(|_| Vec::new());
        for (place, column) in title.columns.iter().enumerate() {
            columns_of[column.define].push((column.row.value(), place));
        }
        Ok(Edition {
            columns_of,
            forbids_on: MoveKind::ALL.iter().map(forbids_on).collect(),
            triggers_on: Moment::ALL.iter().copied().map(triggers_on).collect(),
            title,
            variant,
            seating,
            variable_places,
            remembered,
        })
    }

    pub fn variant(&self) -> &Variant {
        &self.variant
    }

    /// Every player, in the order of the set-up.
    pub fn player_ids(&self) -> impl Iterator<Item = PlayerId> + Clone + use<> {
        (0..self.variant.players as u8).map(PlayerId)
    }

    /// The values that the owner of a `state` can have.
    pub(crate) fn owners(&self, variable: VariableId) -> std::ops::Range<Value> {
        self.values_of(self.variables[variable].owner)
    }

    pub(super) fn values_of(&self, owner: Owner) -> std::ops::Range<Value> {
        let range = owners(self, self.variant.players, owner);
        range.start as Value..range.end as Value
    }

    /// What the title remembers, given a state's variables.
    pub(crate) fn state_snapshots(&self, values: &[Value]) -> Vec<StateSnapshot> {
        let of = |(id, variable): (VariableId, &Variable), owner| {
            let value = variable.sort.thing(values[self.variable_place(id, owner)?]);
            Some(StateSnapshot { id, owner: variable.owner.thing(owner), value, secret: variable.is_secret() })
        };
        self.variables.in_play().flat_map(|row| self.owners(row.0).filter_map(move |owner| of(row, owner))).collect()
    }

    /// The place and value of a `state` that a position gives.
    pub(crate) fn given_state(
        &self,
        id: VariableId,
        owner: Option<Thing>,
        value: Option<Thing>,
    ) -> Result<(usize, Value), Refusal> {
        let (variable, number) = (&self.variables[id], owner.map_or(0, Thing::value));
        let refuse = |why: &str| Refusal::new("bad_position", format!("`{}` {why}.", variable.id));
        let place = self.variable_place(id, number).filter(|_| variable.owner.thing(number) == owner);
        let place = place.ok_or_else(|| refuse("has no such owner"))?;
        match value {
            Some(thing) if variable.sort.thing(thing.value()) != value => Err(refuse("cannot hold that")),
            _ => Ok((place, value.map_or(variable.sort.ty().nothing(), Thing::value))),
        }
    }

    pub(crate) fn variable_place(&self, variable: VariableId, owner: Value) -> Option<usize> {
        let owners = self.owners(variable);
        let owner = if self.variables[variable].owner == Owner::Game { 0 } else { owner };
        owners.contains(&owner).then(|| self.variable_places[variable] + (owner - owners.start) as usize)
    }
}

fn owners(title: &Title, players: usize, owner: Owner) -> std::ops::Range<usize> {
    let first_player = PlayerId(0).value() as usize;
    match owner {
        Owner::Game => 0..1,
        Owner::Player => first_player..first_player + players,
        Owner::Hex => 0..title.hexes.rows().len(),
        #[cfg(feature = "boom")]
        Owner::Card => 0..title.cards.rows().len(),
        #[cfg(feature = "eighteen")]
        Owner::Company => 0..title.companies.rows().len(),
        #[cfg(feature = "eighteen")]
        Owner::Private => 0..title.privates.rows().len(),
        #[cfg(feature = "eighteen")]
        Owner::Train => 0..title.trains.rows().len(),
    }
}

impl Title {
    /// Refuses a title of another family.
    #[doc(hidden)]
    pub fn is_of(&self, family: Family) -> Result<(), Refusal> {
        let (found, wanted) = (self.settings.family.word(), family.word());
        let message =
            || format!("{} is of the family `{found}`, and this has a meaning only for `{wanted}`.", self.name);
        if found == wanted { Ok(()) } else { Err(Refusal::new("wrong_family", message())) }
    }

    /// Whether a variant plays by anything but the title as it stands.
    #[doc(hidden)]
    pub fn is_changed_by(&self, variant: &Variant) -> bool {
        #[cfg(feature = "eighteen")]
        if variant.scenario.is_some() {
            return true;
        }
        self.patches.iter().any(|patch| patch.when.holds(variant))
    }

    /// A copy with the variant's patches applied.
    #[doc(hidden)]
    pub fn with_variant(&self, variant: &Variant) -> Title {
        let mut title = self.clone();
        let patches = std::mem::take(&mut title.patches);
        #[cfg(feature = "eighteen")]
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

impl Deref for Edition {
    type Target = Title;

    fn deref(&self) -> &Title {
        &self.title
    }
}

/// The rules of every family are an edition, and something more.
impl<R: Deref<Target = Edition> + Any> Definitions for R {
    fn has_option(&self, option: OptionId) -> bool {
        self.variant.options.contains(&option)
    }

    fn definition(&self, define: DefineId, scope: &Scope) -> &Formula<Raw> {
        let general = &self.defines[define];
        let owner = || general.owner.var().and_then(|var| scope.get::<Value>(var));
        let own = self.columns_of[define].iter().find(|&&(row, _)| Some(row) == owner());
        own.map_or(&general.value, |&(_, place)| &self.columns[place].value)
    }

    fn recall(&self, variable: VariableId, owner: Value, values: &[Value]) -> Value {
        let nothing = || self.variables[variable].sort.ty().nothing();
        self.variable_place(variable, owner).map_or_else(nothing, |place| values[place])
    }
}

shown! {
    /// One thing that the title remembers.
    StateSnapshot {
        id: VariableId,
        /// What it belongs to, unless that is the game.
        owner: Option<Thing>,
        value: Option<Thing>,
        /// Whether only the player that it belongs to may see it.
        secret: bool,
    }
}

impl Variable {
    pub(crate) fn is_secret(&self) -> bool {
        cfg_select! {
            feature = "eighteen" => self.secret,
            _ => false,
        }
    }
}
