//! The sets of options under which two titles have to be compared.
//!
//! There can be 2^40 sets. But a value is that of the last patch that holds among the few that give it, so it is enough
//! to try one set for each way in which those patches can win, in the two titles at once.

use std::collections::{BTreeMap, BTreeSet};

use railspec_engine::model::{Condition, Kind, Title};
use railspec_engine::{ScenarioId, Variant, locate};

use super::values::{Target, Values};

/// How many times conditions are looked at, in all. Only a long condition that is built to be hard comes near it.
const MAX_STEPS: usize = 2_000_000;

/// The ids of some options, in alphabetical order.
pub(super) type Options<'a> = Vec<&'a str>;

/// The patches that give one target its value, by their places among their title's.
type Rivals = Vec<usize>;

/// For each title, the lists of rivals that together settle one of its facts.
type Contest = [Vec<Rivals>; 2];

/// The variant of a title with some options, if it has them and they go together.
pub(super) fn variant(title: &Title, options: &[&str], players: usize) -> Option<Variant> {
    let options: Option<Vec<_>> = options.iter().map(|option| title.options.find(option)).collect();
    Variant::new(title, players, &options?).ok()
}

/// Sets of options that between them show every difference, unless they take too long to find. The second title always
/// has the options `added` too.
pub(super) fn telling<'a>(
    titles: [&Values<'a>; 2],
    player_counts: &BTreeSet<usize>,
    added: &[&str],
) -> Option<BTreeSet<Options<'a>>> {
    let targets: BTreeSet<_> = titles.iter().flat_map(|values| values.given.keys()).collect();
    let contests: BTreeSet<Contest> =
        targets.into_iter().map(|target| titles.map(|values| rivals_for(values, target))).collect();
    let (mut sets, mut steps_left) = (BTreeSet::new(), MAX_STEPS);
    for &players in player_counts {
        let [first, second] = titles.map(|values| values.title);
        let Some(always) = variant(second, added, players) else { continue };
        let always = always.options.iter().map(|&option| second.options[option].id.as_str()).collect();
        let sides = [Side { title: first, always: Vec::new() }, Side { title: second, always }];
        for contest in &contests {
            let (answers, found) = (BTreeMap::new(), BTreeMap::new());
            let mut search = Search { sides: &sides, players, contest, answers, found, steps_left: &mut steps_left };
            search.run()?;
            sets.extend(search.found.into_values());
        }
    }
    Some(sets)
}

/// The patches on which it depends what a title says of a target.
fn rivals_for(values: &Values, target: &Target) -> Vec<Rivals> {
    let (title, mut targets) = (values.title, vec![target.clone()]);
    match target {
        Target::Setting(_) | Target::Presence(_) | Target::Market => {}
        Target::Field(row, _) => targets.push(Target::Presence(row.clone())),
        Target::Column(row, define) => {
            targets
                .extend([Target::Presence(row.clone()), Target::Field((Kind::Define, define.clone()), "value".into())]);
        }
        Target::Cell(..) => targets.push(Target::Market),
        Target::Edge(places) => {
            let is_beside = |id: &&str| {
                locate(id, title.settings.orientation, title.settings.letters).is_some_and(|it| places.contains(&it))
            };
            let beside = title.entries(Kind::Hex).map(|hex| hex.id).filter(is_beside);
            targets.extend(beside.map(|id| Target::Presence((Kind::Hex, id.into()))));
        }
    }
    let patches = |target| values.given.get(target).into_iter().flatten().filter_map(|given| given.patch).collect();
    targets.iter().map(patches).filter(|rivals: &Rivals| !rivals.is_empty()).collect()
}

struct Side<'a> {
    title: &'a Title,
    /// The options that are on whatever is chosen.
    always: Options<'a>,
}

/// An answer, or else an option that has to be settled before there is one.
type Answer<'a, T> = Result<T, &'a str>;

/// The scenario of each title, and then the winner of each list of rivals.
type Winners = (Vec<Option<ScenarioId>>, Vec<Option<usize>>);

/// Settles options one at a time, each both ways, and only as far as one contest asks about them.
struct Search<'a, 's> {
    sides: &'s [Side<'a>; 2],
    players: usize,
    contest: &'s Contest,
    answers: BTreeMap<&'a str, bool>,
    /// The fewest options that bring about each outcome.
    found: BTreeMap<Winners, Options<'a>>,
    steps_left: &'s mut usize,
}

impl<'a> Search<'a, '_> {
    /// Gives up when it has no steps left.
    fn run(&mut self) -> Option<()> {
        *self.steps_left = self.steps_left.checked_sub(1 + self.answers.len())?;
        match self.winners() {
            Ok(winners) => self.note(winners),
            Err(option) => {
                for is_on in [false, true] {
                    self.answers.insert(option, is_on);
                    self.run()?;
                }
                self.answers.remove(option);
            }
        }
        Some(())
    }

    /// Keeps the options that are on, if a game can have them without those that are off.
    fn note(&mut self, winners: Winners) {
        let on: Options = self.answers.iter().filter(|(_, is_on)| **is_on).map(|(option, _)| *option).collect();
        if self.found.get(&winners).is_some_and(|known| known.len() <= on.len()) {
            return;
        }
        let is_possible = |side: &Side| {
            let is_off = |id: &str| !side.always.contains(&id) && self.answers.get(id) == Some(&false);
            variant(side.title, &[on.as_slice(), &side.always].concat(), self.players)
                .is_some_and(|it| !it.options.iter().any(|&option| is_off(&side.title.options[option].id)))
        };
        if self.sides.iter().all(is_possible) {
            self.found.insert(winners, on);
        }
    }

    fn winners(&self) -> Answer<'a, Winners> {
        let (mut scenarios, mut winners) = (Vec::new(), Vec::new());
        for (side, lists) in self.sides.iter().zip(self.contest) {
            scenarios.push(self.scenario(side)?);
            for rivals in lists {
                winners.push(self.winner(side, rivals)?);
            }
        }
        Ok((scenarios, winners))
    }

    fn winner(&self, side: &Side<'a>, rivals: &Rivals) -> Answer<'a, Option<usize>> {
        for &patch in rivals.iter().rev() {
            if self.holds(side, &side.title.patches[patch].when)? {
                return Ok(Some(patch));
            }
        }
        Ok(None)
    }

    /// The first whose option is on, or else the first that needs none.
    fn scenario(&self, side: &Side<'a>) -> Answer<'a, Option<ScenarioId>> {
        let mut fitting = side.title.scenarios.in_play().filter(|(_, it)| it.players.contains(&(self.players as i64)));
        for (id, option) in fitting.clone().filter_map(|(id, scenario)| Some((id, scenario.option?))) {
            if self.holds(side, &Condition::Option(option))? {
                return Ok(Some(id));
            }
        }
        Ok(fitting.find(|(_, scenario)| scenario.option.is_none()).map(|(id, _)| id))
    }

    fn holds(&self, side: &Side<'a>, condition: &Condition) -> Answer<'a, bool> {
        match condition {
            Condition::Option(option) => match side.title.options[*option].id.as_str() {
                id if side.always.contains(&id) => Ok(true),
                id => self.answers.get(id).copied().ok_or(id),
            },
            Condition::Players(counts) => Ok(counts.contains(&self.players)),
            Condition::Scenario(scenario) => Ok(self.scenario(side)? == Some(*scenario)),
            Condition::Not(inner) => Ok(!self.holds(side, inner)?),
            Condition::All(parts) => Ok(!self.any_is(side, parts, false)?),
            Condition::Any(parts) => self.any_is(side, parts, true),
        }
    }

    /// Whether some part comes out as `wanted`. One that does makes the others needless.
    fn any_is(&self, side: &Side<'a>, parts: &[Condition], wanted: bool) -> Answer<'a, bool> {
        let mut answer = Ok(false);
        for part in parts {
            match self.holds(side, part) {
                Ok(found) if found == wanted => return Ok(true),
                Ok(_) => {}
                Err(option) => answer = answer.and(Err(option)),
            }
        }
        answer
    }
}
