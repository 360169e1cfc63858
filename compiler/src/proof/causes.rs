//! From a failure to the single edits that mend it.
//!
//! Each value's likeliest edit is tried, then each value's second, and so on. Most values have no bearing on one failure,
//! so many are edited at once, and a group is split only if the failure changes.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use railspec_dsl::Span;
use railspec_engine::model::Kind;
use rayon::prelude::*;

use super::numbers::{steps_to_agree, usual_step};
use super::trial::Witness;
use super::value::{Edit, Effect, Mark, Value};
use super::{Progress, Proof, inventory, likelihood};
use crate::compilation::Compilation;
use crate::input::source::Place;

/// The search ends after so many compilations, or else after this time.
const MAX_TRIALS: usize = 2000;
const MAX_TIME: Duration = Duration::from_secs(60);

/// So many edits of each value are tried even if an earlier one has mended the title, since they are about as likely.
const MIN_ROUNDS: usize = 4;
/// And so many of each value that has made a difference.
const MAX_ROUNDS_ONCE_MENDED: usize = 10;

/// How many values are edited at once. A whole game depends on far more of them than an example does.
const GROUP: usize = 32;
const GROUP_FOR_A_GAME: usize = 4;

/// The values at so many of the first hints are tried through before any other.
const BEST_HINTS: usize = 3;

/// Of the edits that mend only some failures, so many of the likeliest are put to all the other witnesses.
const MAX_PARTIAL: usize = 12;

/// How many of the steps that a failure's figures suggest are tried.
const MAX_SUGGESTED: usize = 4;

/// What a search has shown.
#[derive(Default)]
pub struct Causes {
    /// The edits with which everything holds, the likeliest first.
    pub mends: Vec<Cause>,
    /// If there is none: some with which the first failure goes and no new one comes, though others stay.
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
    Broken(Box<Compilation>),
    Changed(String),
    Gone,
}

struct Search<'a> {
    proof: &'a Proof<'a>,
    values: Vec<Value>,
    /// Where each line of each file ends.
    line_ends: Vec<Vec<usize>>,
    witness: Witness,
    failure: String,
    /// Every witness that objects to the title as it is.
    failing: Vec<Witness>,
    trials: AtomicUsize,
    begun: Instant,
    progress: Progress<'a>,
}

/// An edit with which the first failure goes.
#[derive(Clone)]
struct Lead {
    value: usize,
    edit: Edit,
}

/// What the search has come upon so far. Each lead has the number of faults that it leaves.
#[derive(Default)]
struct Found {
    mends: Vec<(usize, Lead)>,
    /// Nobody has yet asked whether these break something else.
    partial: Vec<(usize, Lead)>,
    bearing: Vec<usize>,
}

impl Proof<'_> {
    /// `hints` are places that are worth trying first.
    pub fn causes(&self, hints: &[Place], progress: Progress) -> Causes {
        let objection = |witness| Some((witness, self.objection(witness, self.checked)?));
        let failures: Vec<_> = self.witnesses().filter_map(objection).collect();
        // A claim is quick to check, and its figures say most.
        let first = failures.iter().min_by_key(|(it, _)| (self.game(*it).is_some(), *it < self.checked.examples.len()));
        let Some((witness, failure)) = first.cloned() else { return Causes::default() };
        let mut values = inventory::values(self.checked, &self.suspects(witness, &failure));
        if self.game(witness).is_some() {
            values.iter_mut().for_each(usual_steps_first);
        }
        let touches = |value: &Value, Place(hint): &Place| {
            hint.file == value.place.file && hint.start <= value.place.end && value.place.start <= hint.end
        };
        // A claim about the game as it is set up reads its figures straight from the parts that it names.
        let claim = witness.checked_sub(self.checked.examples.len()).and_then(|it| self.checked.claims.get(it));
        let named = claim.filter(|claim| claim.example().is_none()).map_or(Vec::new(), |_| self.kinds_named(&failure));
        let urgency = |value: &Value| {
            let is_named = value.topic.marks.first().is_some_and(|mark| named.contains(&mark.kind()));
            hints.iter().position(|hint| touches(value, hint)).or(is_named.then_some(BEST_HINTS))
        };
        values.sort_by_cached_key(|value| urgency(value).unwrap_or(usize::MAX));
        let hinted = values.partition_point(|value| urgency(value).is_some());
        let best_hinted = values.partition_point(|value| urgency(value).is_some_and(|rank| rank < BEST_HINTS));
        let (trials, begun) = (AtomicUsize::new(0), Instant::now());
        let sources = &self.checked.sources;
        let ends = |file| sources.file(file).text.match_indices(['\n', '\r']).map(|(at, _)| at).collect();
        let line_ends = (0..sources.len()).map(ends).collect();
        let failing = failures.into_iter().map(|(witness, _)| witness).collect();
        let search = Search { proof: self, values, line_ends, witness, failure, failing, trials, begun, progress };
        let mut found = Found::default();
        for stage in [0..best_hinted, best_hinted..hinted, hinted..search.values.len()] {
            if found.mends.is_empty() {
                search.run(stage, &mut found);
            }
        }
        search.causes(found)
    }

    /// The words of a failure, and then those of its example, from the failing line back.
    fn suspects(&self, witness: Witness, failure: &str) -> Vec<String> {
        let script = self.checked.examples.get(witness).and_then(|example| {
            let end = example.run(&self.checked.title).failure?.span();
            (end.file == example.given.file).then(|| self.checked.sources.text(example.given.to(end)))
        });
        let latest_first = script.unwrap_or_default().lines().rev().flat_map(words);
        words(failure).chain(latest_first).map(String::from).collect()
    }

    /// The kinds of row that a failure speaks of, by their names or by an id. `None` stands for the settings.
    fn kinds_named(&self, failure: &str) -> Vec<Option<Kind>> {
        let title = &self.checked.title;
        let said: Vec<_> =
            words(failure.lines().next().unwrap_or_default().rsplit("\": ").next().unwrap_or_default()).collect();
        let has_id = |kind| title.entries(kind).any(|it| !it.id.starts_with(char::is_numeric) && said.contains(&it.id));
        let is_named = |&kind: &Kind| said.contains(&kind.word()) || said.contains(&kind.plural()) || has_id(kind);
        let mut kinds: Vec<_> = title.settings.family.kinds().filter(is_named).map(Some).collect();
        kinds.extend(said.contains(&"market").then_some(Some(Kind::Zone)));
        kinds.extend([Some(Kind::Players), None].into_iter().filter(|_| said.contains(&"setup")));
        kinds
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && !"_+&".contains(c)).filter(|word| !word.is_empty())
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

    fn run(&self, values: std::ops::Range<usize>, found: &mut Found) {
        let Found { mends, partial, bearing } = found;
        let is_a_game = |&witness: &Witness| self.proof.game(witness).is_some();
        let group = if is_a_game(&self.witness) { GROUP_FOR_A_GAME } else { GROUP };
        let a_game_fails = self.failing.iter().any(is_a_game);
        // A value that has once made a difference is edited alone from then on.
        let (mut calm, mut restless): (Vec<_>, Vec<usize>) = (values.collect(), Vec::new());
        for round in 0.. {
            for values in [&mut calm, &mut restless] {
                values.retain(|&value| round < self.values[value].edits.len());
            }
            if round >= MIN_ROUNDS && !mends.is_empty() {
                calm.clear();
            }
            // A whole game seldom holds by luck.
            let has_tried_enough = !mends.is_empty() && (a_game_fails || round >= MAX_ROUNDS_ONCE_MENDED);
            if calm.is_empty() && restless.is_empty() || self.is_spent() || has_tried_enough {
                break;
            }
            let groups: Vec<_> =
                restless.iter().map(|&value| vec![value]).chain(self.grouped(&calm, round, group)).collect();
            let outcomes: Vec<_> = groups.par_iter().flat_map_iter(|group| self.sift(group, round)).collect();
            let is_first_sign = |value| !bearing.contains(&value);
            let leads = outcomes.par_iter().flat_map_iter(|(value, outcome)| match outcome {
                Outcome::Gone => Some(Lead { value: *value, edit: self.values[*value].edits[round].clone() }),
                Outcome::Changed(failure) if is_first_sign(*value) => self.follow_figures(*value, round, failure),
                _ => None,
            });
            let judged: Vec<_> = leads.filter_map(|lead| Some((self.judge(&lead)?, lead))).collect();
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
    }

    fn causes(&self, Found { mends, partial, bearing }: Found) -> Causes {
        let mut partial = if mends.is_empty() { self.ranked(partial) } else { Vec::new() };
        partial.truncate(MAX_PARTIAL);
        let is_harmless = |lead: &&Lead| !self.breaks_another(&self.proof.compile(&lead.edit.changes));
        let cause = |Lead { value, edit }: &Lead| {
            let value = &self.values[*value];
            Cause { place: Place(value.place), words: value.if_edited(edit) }
        };
        let bears = |&value: &usize| Cause { place: Place(self.values[value].place), words: self.values[value].what() };
        Causes {
            is_cut_short: self.is_spent(),
            mends: self.ranked(mends).iter().map(cause).collect(),
            partial: partial.par_iter().filter(is_harmless).map(cause).collect(),
            bearing: bearing.iter().map(bears).collect(),
        }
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
            Err(compilation) => Outcome::Broken(compilation),
            Ok(None) => Outcome::Gone,
            Ok(Some(failure)) if failure == self.failure => Outcome::Same,
            Ok(Some(failure)) => Outcome::Changed(failure),
        }
    }

    /// The file and line of a place.
    fn line(&self, place: Span) -> (usize, usize) {
        (place.file, self.line_ends[place.file].partition_point(|&end| end < place.start))
    }

    /// Groups of values whose edits of this round are all on different lines, and so do not get in each other's way.
    fn grouped(&self, values: &[usize], round: usize, size: usize) -> Vec<Vec<usize>> {
        let mut groups: Vec<(Vec<usize>, HashSet<_>)> = Vec::new();
        for &index in values {
            let value = &self.values[index];
            let written =
                value.edits[round].changes.iter().filter(|(_, text)| !text.starts_with('\n')).map(|&(span, _)| span);
            let ends = written.chain([value.place]).flat_map(|span| [span, Span { start: span.end, ..span }]);
            let lines: Vec<_> = ends.map(|span| self.line(span)).collect();
            let has_room = |(members, taken): &(Vec<_>, HashSet<_>)| {
                members.len() < size && lines.iter().all(|it| !taken.contains(it))
            };
            let place = groups.iter().position(has_room).unwrap_or(groups.len());
            groups.resize_with(groups.len().max(place + 1), Default::default);
            groups[place].0.push(index);
            groups[place].1.extend(lines);
        }
        groups.into_iter().map(|(members, _)| members).collect()
    }

    /// The members of a group whose edit of this round makes a difference, and leaves a title with no errors.
    fn sift(&self, group: &[usize], round: usize) -> Vec<(usize, Outcome)> {
        let changes: Vec<_> = group.iter().flat_map(|&value| self.values[value].edits[round].changes.clone()).collect();
        let parts: Vec<Vec<usize>> = match (self.try_out(&changes), group) {
            (Outcome::Same, _) | (Outcome::Broken(_), [_]) => Vec::new(),
            (outcome, &[value]) => return vec![(value, outcome)],
            (Outcome::Broken(edited), _) if let Some(rest) = self.blameless(group, round, &changes, &edited) => {
                vec![rest]
            }
            _ => group.chunks(if group.len() <= 4 { 1 } else { group.len().div_ceil(3) }).map(<[_]>::to_vec).collect(),
        };
        parts.iter().filter(|part| !part.is_empty()).flat_map(|part| self.sift(part, round)).collect()
    }

    /// The members of a group whose edits are on no line that an error points at, if that rules any out.
    fn blameless(
        &self,
        group: &[usize],
        round: usize,
        changes: &[(Span, String)],
        edited: &Compilation,
    ) -> Option<Vec<usize>> {
        let sources = edited.sources();
        let faulty: HashSet<_> =
            edited.errors().map(|error| (error.span().file, sources.place(error.span()).1)).collect();
        let is_faulty = |change: &(Span, String)| {
            // An appended statement comes after those that were appended before it.
            let earlier = changes.iter().take_while(|other| *other != change).filter(|other| other.0 == change.0);
            let before =
                changes.iter().filter(|other| other.0.file == change.0.file && other.0 < change.0).chain(earlier);
            let shift: isize = before.map(|(span, text)| text.len() as isize - (span.end - span.start) as isize).sum();
            let start = change.0.start.saturating_add_signed(shift) + (change.1.len() - change.1.trim_start().len());
            let place = Span { start, end: start, ..change.0 };
            sources.file(place.file).text.is_char_boundary(start)
                && faulty.contains(&(place.file, sources.place(place).1))
        };
        let is_whole = |change: &(Span, String)| change.0.file < sources.len();
        // An error in one place may name the row whose edit caused it, as that of a home names its hex.
        let said: HashSet<_> = edited.errors().flat_map(|error| words(&error.message)).collect();
        let is_named = |mark: &Mark| match *mark {
            Mark::Field(Some((kind, index)), _) => {
                self.proof.checked.title.entries(kind).nth(index).is_some_and(|entry| said.contains(entry.id))
            }
            _ => false,
        };
        let is_blameless = |&value: &usize| {
            let value = &self.values[value];
            let is_at_fault = value.edits[round].changes.iter().filter(|it| is_whole(it)).any(is_faulty);
            !is_at_fault && !matches!(value.topic.marks.as_slice(), [only] if is_named(only))
        };
        Some(group.iter().copied().filter(is_blameless).collect::<Vec<_>>()).filter(|rest| rest.len() < group.len())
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
        Some(Lead { value: index, edit })
    }

    fn objects(&self, witness: Witness, edited: &Compilation) -> bool {
        edited.checked().is_none_or(|checked| self.proof.objection(witness, checked).is_some())
    }

    /// Whether a witness objects that did not before. This hears them all, so it is slow.
    fn breaks_another(&self, edited: &Compilation) -> bool {
        self.proof.witnesses().filter(|it| !self.failing.contains(it)).any(|witness| self.objects(witness, edited))
    }

    /// How many of the failures stay after an edit, and how many warnings there are. `None` if they all go and a new one
    /// comes.
    fn judge(&self, lead: &Lead) -> Option<(usize, usize)> {
        let edited = self.proof.compile(&lead.edit.changes);
        let left = self.failing.iter().filter(|&&witness| self.objects(witness, &edited)).count();
        (left > 0 || !self.breaks_another(&edited)).then(|| (left, edited.warnings().count()))
    }

    /// One lead for each value. Those that leave the fewest faults come first, and among them the likelier.
    fn ranked(&self, mut leads: Vec<(usize, Lead)>) -> Vec<Lead> {
        leads.sort_by_key(|(faults, _)| *faults);
        let mut seen = HashSet::new();
        leads.retain(|(_, lead)| seen.insert(lead.value));
        let weighed = |(_, lead): &(usize, Lead)| {
            let value = &self.values[lead.value];
            (self.line(value.place), likelihood::weight(&self.values, value, &lead.edit), lead.clone())
        };
        let alike = leads.chunk_by(|a, b| a.0 == b.0);
        alike.flat_map(|leads| likelihood::by_line(leads.iter().map(weighed).collect())).collect()
    }
}
