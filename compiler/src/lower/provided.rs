//! What a field such as `on` or `choose` gives to the other formulas of its row. An option may change that.

use foldhash::{HashMap, HashSet};
use railspec_engine::formula::{Type, Var};
use railspec_engine::model::*;
use railspec_engine::{ActionId, Family, MoveKind, ProcedureId, boom};

use super::draft::{Draft, Entry, Standing};
use super::fields::urgency;
use super::{Lowering, Task};
use crate::lower::typing::Serial;

/// What a row provides in the base game, and under each guard that changes it.
pub(super) type ByGuard = Vec<(Option<usize>, Provided)>;

#[derive(Clone, Default)]
pub(super) struct Provided {
    pub(super) vars: Vec<Var>,
    pub(super) choices: Vec<(String, Type)>,
    /// The lists that the choices are from.
    pub(super) lists: Vec<Serial>,
    is_for_each_route: bool,
    /// That field had an error, so the row's formulas cannot be judged.
    pub(super) broken: bool,
}

impl Lowering {
    /// What holds under a guard's condition, or else in the base game, or else in the last variant that has the row.
    pub(super) fn provided(&self, guard: Option<usize>, row: (Kind, usize)) -> Option<&Provided> {
        let all = self.provided.get(&row)?;
        let condition = |guard: Option<usize>| guard.map(|guard| &self.conditions[guard]);
        let under = |wanted| all.iter().rfind(|(its, _)| condition(*its) == condition(wanted));
        under(guard).or_else(|| under(None)).or(all.last()).map(|(_, provided)| provided)
    }

    pub(super) fn provided_mut(&mut self, guard: Option<usize>, row: (Kind, usize)) -> &mut Provided {
        let so_far = self.provided(guard, row).cloned().unwrap_or_default();
        let all = self.provided.entry(row).or_default();
        let place = all.iter().position(|(its, _)| *its == guard).unwrap_or(all.len());
        all.extend((place == all.len()).then_some((guard, so_far)));
        &mut all[place].1
    }

    /// Whether a row's formulas have lost a variable under a guard, or have other choices.
    pub(super) fn has_own_variables(&self, guard: Option<usize>, row: (Kind, usize)) -> bool {
        let (Some(base), Some(own)) = (self.provided(None, row), self.provided(guard, row)) else { return false };
        !own.choices.starts_with(&base.choices) || base.vars.iter().any(|var| !own.vars.contains(var))
    }

    /// The name and type of each choice of an action, unless they had an error. Where variants differ, those of one that
    /// has so many.
    pub(crate) fn choices_of(&self, action: ActionId, count: usize) -> Option<Vec<(String, Type)>> {
        let mut all = self.provided.get(&(Kind::Action, action.index())).into_iter().flatten().map(|(_, it)| it);
        let provided = all.clone().find(|it| it.choices.len() == count).or(all.next()).cloned().unwrap_or_default();
        (!provided.broken).then_some(provided.choices)
    }

    /// The variables that a procedure takes, unless they had an error.
    pub(crate) fn variables_of(&self, procedure: ProcedureId) -> Option<Vec<Var>> {
        // One that only an option has takes nothing in the base game.
        let (_, provided) = self.provided.get(&(Kind::Procedure, procedure.index()))?.last()?;
        (!provided.broken).then(|| provided.vars.clone())
    }
}

/// The formulas of the base game that a patch leaves as they are, although it sets a field that they depend on.
pub(super) fn inherited_formulas(draft: &Draft) -> Vec<Task> {
    let (mut in_base, mut in_patches, mut changed) = (HashMap::<_, Vec<_>>::default(), HashSet::default(), Vec::new());
    for (place, entry) in &draft.entries {
        let Entry::Set { row: Some(row @ (kind, name)), field, value } = entry else { continue };
        let key = (*kind, name.text.as_str());
        if place.guard.is_some() {
            in_patches.insert((key, field.text.as_str()));
            changed.extend((urgency(&field.text) == 1).then_some((*place, key)));
        } else if urgency(&field.text) > 1 {
            let fields = in_base.entry(key).or_default();
            fields.retain(|(known, _)| *known != field.text.as_str());
            fields.push((field.text.as_str(), (row, field, value)));
        }
    }
    changed.dedup();
    let tasks_of = |(place, key): (Standing, _)| {
        let left_alone =
            in_base.get(&key).into_iter().flatten().filter(|(name, _)| !in_patches.contains(&(key, *name)));
        let entries = left_alone.map(|&(_, (row, field, value))| Entry::Inherited {
            row: row.clone(),
            field: field.clone(),
            value: value.clone(),
        });
        entries.map(|entry| Task { place, entry, is_default: true }).collect::<Vec<_>>()
    };
    changed.into_iter().flat_map(tasks_of).collect()
}

pub(super) fn provide(provided: &mut Provided, family: Family, edit: Option<&Edit>) {
    let vars_of = if family == Family::Boom { boom::move_vars } else { MoveKind::vars };
    match edit {
        None => provided.broken = true,
        Some(Edit::Trigger(_, TriggerField::on(moment))) => {
            provided.vars = moment.vars().iter().copied().filter(|&var| family.vars().any(|own| own == var)).collect();
        }
        Some(Edit::Bonus(_, BonusField::per(per))) => provided.vars = per.vars().into(),
        Some(Edit::Forbid(_, ForbidField::each_route(is_for_each))) => {
            provided.is_for_each_route = *is_for_each;
            provided.vars.retain(|&var| var != Var::Route);
            provided.vars.extend(Per::Route.vars().iter().filter(|_| *is_for_each));
        }
        Some(Edit::Forbid(_, ForbidField::on(moves)) | Edit::Permit(_, PermitField::on(moves))) => {
            provided.vars =
                Var::ALL.iter().copied().filter(|var| moves.iter().all(|&kind| vars_of(kind).contains(var))).collect();
            provided
                .vars
                .extend(Per::Route.vars().iter().filter(|_| provided.is_for_each_route && *moves == [MoveKind::Run]));
        }
        Some(Edit::Action(_, ActionField::lay_on(Some(_)))) => provided.vars = MoveKind::Lay.vars().into(),
        Some(Edit::Action(_, ActionField::station_on(Some(_)))) => provided.vars = MoveKind::Station.vars().into(),
        Some(Edit::Action(_, ActionField::choose(choices))) => {
            provided.choices = choices.iter().map(|choice| (choice.name.clone(), choice.sort.ty())).collect();
        }
        Some(Edit::Procedure(_, ProcedureField::takes(vars))) => provided.vars.clone_from(vars),
        Some(_) => {}
    }
}
