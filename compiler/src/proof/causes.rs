//! From a failure to the single edits that mend it.
//!
//! Each value's likeliest edit is tried, then each value's second, and so on. Most values have no bearing on one failure,
//! so many are edited at once, and a group is halved only if the failure changes.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use railspec_dsl::Span;
use rayon::prelude::*;

use super::numbers::{steps_to_agree, usual_step};
use super::trial::Witness;
use super::value::{Edit, Effect, Value};
use super::{Progress, Proof, inventory};
use crate::input::source::Place;

/// The search ends after so many compilations, or else after this time.
const MAX_TRIALS: usize = 5000;
const MAX_TIME: Duration = Duration::from_secs(30);

/// So many edits of each value are tried even if an earlier one has mended the title, since they are about as likely.
const MIN_ROUNDS: usize = 4;

/// How many values are edited at once. A whole game depends on far more of them than an example does.
const GROUP: usize = 32;
const GROUP_FOR_A_GAME: usize = 4;

/// How many of the steps that a failure's figures suggest are tried.
const MAX_SUGGESTED: usize = 4;

/// What a search has shown.
#[derive(Default)]
pub struct Causes {
    /// The edits with which everything holds, the likeliest first.
    pub mends: Vec<Cause>,
    /// Those with which the first failure goes and no new one comes, though others stay.
    pub partial: Vec<Cause>,
    /// The values whose edits change what the first failure finds, without mending it.
    pub bearing: Vec<Cause>,
    /// Whether the search reached its bound.
    pub is_cut_short: bool,
}

pub struct Cause {
    pub place: Place,
    /// "the 2-train's cost is 80, not 90", or for a value that only has a bearing, "the 2-train's cost: 90"
    pub words: String,
}

/// What an edit does to the failure.
enum Outcome {
    Same,
    /// The title then has errors.
    Broken,
    Changed(String),
    Gone,
}

struct Search<'a> {
    proof: &'a Proof<'a>,
    values: Vec<Value>,
    witness: Witness,
    failure: String,
    trials: AtomicUsize,
    begun: Instant,
    progress: Progress<'a>,
}

/// An edit with which the first failure goes.
struct Lead {
    value: usize,
    edit: Edit,
    round: usize,
}

impl Proof<'_> {
    /// `hints` are places that are worth trying first.
    pub fn causes(&self, hints: &[Place], progress: Progress) -> Causes {
        let objection = |witness| Some((witness, self.objection(witness, self.checked)?));
        let failures: Vec<_> = self.witnesses().filter_map(objection).collect();
        // A claim is quick to check, and its figures say most.
        let first = failures.iter().min_by_key(|(it, _)| (self.game(*it).is_some(), *it < self.checked.examples.len()));
        let Some((witness, failure)) = first.cloned() else { return Causes::default() };
        let mut values = inventory::values(self.checked);
        if self.game(witness).is_some() {
            values.iter_mut().for_each(usual_steps_first);
        }
        let touches = |value: &Value, Place(hint): &Place| {
            hint.file == value.place.file && hint.start <= value.place.end && value.place.start <= hint.end
        };
        values.sort_by_cached_key(|value| hints.iter().position(|hint| touches(value, hint)).unwrap_or(usize::MAX));
        let hinted = values.iter().take_while(|value| hints.iter().any(|hint| touches(value, hint))).count();
        let (trials, begun) = (AtomicUsize::new(0), Instant::now());
        let search = Search { proof: self, values, witness, failure, trials, begun, progress };
        let failing: Vec<_> = failures.into_iter().map(|(witness, _)| witness).collect();
        let mut causes = search.run(0..hinted, &failing);
        if causes.mends.is_empty() {
            let rest = search.run(hinted..search.values.len(), &failing);
            causes.partial.extend(rest.partial);
            causes.bearing.extend(rest.bearing);
            causes = Causes { mends: rest.mends, is_cut_short: rest.is_cut_short, ..causes };
        }
        causes
    }
}

/// A game breaks at the first wrong figure, so nothing is learnt from a step of 1 in a round number.
fn usual_steps_first(value: &mut Value) {
    if value.number.as_ref().is_some_and(|number| usual_step(number.value) > 1 && number.suffix != "%") {
        let probes: Vec<_> = value.edits.drain(..2).collect();
        value.edits.extend(probes);
    }
}

impl Search<'_> {
    fn is_spent(&self) -> bool {
        self.trials.load(Relaxed) >= MAX_TRIALS || self.begun.elapsed() > MAX_TIME
    }

    fn run(&self, values: std::ops::Range<usize>, failing: &[Witness]) -> Causes {
        let group = if self.proof.game(self.witness).is_some() { GROUP_FOR_A_GAME } else { GROUP };
        // A value that has once made a difference is edited alone from then on.
        let (mut calm, mut restless): (Vec<_>, Vec<usize>) = (values.collect(), Vec::new());
        let (mut mends, mut partial, mut bearing) = (Vec::new(), Vec::new(), Vec::new());
        for round in 0.. {
            for values in [&mut calm, &mut restless] {
                values.retain(|&value| round < self.values[value].edits.len());
            }
            if calm.is_empty() && restless.is_empty() || self.is_spent() || round >= MIN_ROUNDS && !mends.is_empty() {
                break;
            }
            let groups: Vec<_> = restless.chunks(1).chain(calm.chunks(group)).collect();
            let outcomes: Vec<_> = groups.par_iter().flat_map_iter(|group| self.sift(group, round)).collect();
            let is_first_sign = |value| !bearing.contains(&value);
            let leads = outcomes.par_iter().flat_map_iter(|(value, outcome)| match outcome {
                Outcome::Gone => Some(Lead { value: *value, edit: self.values[*value].edits[round].clone(), round }),
                Outcome::Changed(failure) if is_first_sign(*value) => self.follow_figures(*value, round, failure),
                _ => None,
            });
            let judged: Vec<_> = leads.filter_map(|lead| Some((self.judge(&lead, failing)?, lead))).collect();
            for (value, outcome) in outcomes {
                let is_same_failure = matches!(&outcome, Outcome::Changed(now) if self.is_same_but_for_figures(now));
                bearing.extend(Some(value).filter(|value| is_same_failure && !bearing.contains(value)));
                restless.extend(calm.iter().position(|&it| it == value).map(|place| calm.remove(place)));
            }
            for ((left, warnings), lead) in judged {
                restless.retain(|&value| value != lead.value || left > 0);
                if left == 0 { mends.push((warnings, lead)) } else { partial.push((left + warnings, lead)) }
            }
        }
        let bears = |&value: &usize| Cause { place: Place(self.values[value].place), words: self.values[value].what() };
        let (is_cut_short, bearing) = (self.is_spent(), bearing.iter().map(bears).collect());
        Causes { mends: self.ranked(mends), partial: self.ranked(partial), bearing, is_cut_short }
    }

    fn is_same_but_for_figures(&self, failure: &str) -> bool {
        let shape = |text: &str| text.lines().next().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "");
        shape(failure) == shape(&self.failure) && self.proof.game(self.witness).is_none()
    }

    fn try_out(&self, changes: &[(Span, String)]) -> Outcome {
        if self.is_spent() {
            return Outcome::Same;
        }
        (self.progress)(self.trials.fetch_add(1, Relaxed) + 1, MAX_TRIALS);
        match self.proof.hear(self.witness, changes) {
            None => Outcome::Broken,
            Some(None) => Outcome::Gone,
            Some(Some(failure)) if failure == self.failure => Outcome::Same,
            Some(Some(failure)) => Outcome::Changed(failure),
        }
    }

    /// The members of a group whose edit of this round makes a difference.
    fn sift(&self, group: &[usize], round: usize) -> Vec<(usize, Outcome)> {
        let changes: Vec<_> = group.iter().flat_map(|&value| self.values[value].edits[round].changes.clone()).collect();
        match (self.try_out(&changes), group) {
            (Outcome::Same, _) => Vec::new(),
            (outcome, &[value]) => vec![(value, outcome)],
            // Where one value matters, so do its neighbours. Small groups are not worth halving.
            _ => group
                .chunks(if group.len() <= 8 { 1 } else { group.len().div_ceil(4) })
                .flat_map(|part| self.sift(part, round))
                .collect(),
        }
    }

    /// If a figure of the failure has moved with a number, tries the numbers that would make it come out right.
    fn follow_figures(&self, index: usize, round: usize, failure: &str) -> Option<Lead> {
        let (value, number) = (&self.values[index], self.values[index].number.as_ref()?);
        let Effect::Becomes(tried) = &value.edits[round].effect else { return None };
        let step = tried.trim_end_matches('%').parse::<i64>().ok()? - number.value;
        let first_lines = [self.failure.as_str(), failure].map(|text| text.lines().next().unwrap_or_default());
        let steps =
            [steps_to_agree(first_lines[0], first_lines[1], step), steps_to_agree(&self.failure, failure, step)];
        let numbers = steps.concat().into_iter().map(|step| number.value + step).filter(|&other| other >= 0);
        let mut edits = numbers.take(MAX_SUGGESTED).map(|other| number.written_as(other, value.place));
        let edit = edits.find(|edit| matches!(self.try_out(&edit.changes), Outcome::Gone))?;
        Some(Lead { value: index, edit, round })
    }

    /// How many witnesses still object after an edit, and how many warnings there are. `None` if a new one objects.
    fn judge(&self, lead: &Lead, failing: &[Witness]) -> Option<(usize, usize)> {
        let compilation = self.proof.compile(&lead.edit.changes);
        let objects =
            |&witness: &Witness| compilation.checked().is_none_or(|it| self.proof.objection(witness, it).is_some());
        let breaks_another = self.proof.witnesses().filter(|witness| !failing.contains(witness)).any(|it| objects(&it));
        (!breaks_another).then(|| (failing.iter().filter(|it| objects(it)).count(), compilation.warnings().count()))
    }

    /// One cause for each value. Those that leave fewer faults come first, and then the likelier.
    fn ranked(&self, mut leads: Vec<(usize, Lead)>) -> Vec<Cause> {
        leads.sort_by_cached_key(|(faults, lead)| (*faults, self.strangeness(lead), lead.value));
        let mut seen = std::collections::HashSet::new();
        leads.retain(|(_, lead)| seen.insert(lead.value));
        let cause = |(_, lead): (usize, Lead)| {
            let value = &self.values[lead.value];
            Cause { place: Place(value.place), words: value.if_edited(&lead.edit) }
        };
        leads.into_iter().map(cause).collect()
    }

    /// An edit is likelier if it makes a value like the others of its kind, and if it mends something that is written.
    fn strangeness(&self, Lead { value, edit, round }: &Lead) -> i64 {
        let value = &self.values[*value];
        let is_fellow =
            |other: &&Value| (other.topic.chapter, &other.topic.aspect) == (value.topic.chapter, &value.topic.aspect);
        let uses = |text: &str| {
            let fellows = self.values.iter().filter(is_fellow).filter(|other| other.place != value.place);
            let has_it = |other: &&Value| other.part.as_ref().unwrap_or(&other.says) == text;
            (1 + fellows.filter(has_it).map(|other| other.topic.marks.len().max(1)).sum::<usize>()).ilog2().min(3)
                as i64
        };
        let old = value.part.as_ref().unwrap_or(&value.says);
        let (kind, likeness) = match &edit.effect {
            _ if value.is_unwritten => (4, 0),
            Effect::Becomes(new) => (0, uses(new) - uses(old)),
            Effect::Swaps(_) => (1, 0),
            _ => (6, 0),
        };
        kind - 2 * likeness + i64::from(*round >= MIN_ROUNDS)
    }
}
