//! Checks of a lowered title. Each variant is checked: every player count, with each option alone and in pairs.
//!
//! One file holds each check, with its explanation and examples. [`registry`] lists those that look at a game.

mod context;
mod course;
mod damage;
mod echoes;
mod full_names;
mod game;
mod homes;
mod missing_fields;
mod needless_waiver;
mod option_clashes;
mod permits;
mod registry;
mod removed;
mod setup;
mod stray_cells;
mod tally;
mod unused;
mod upgrades;
mod words;

mod boom;
mod companies;
mod map;
mod market;
mod privates;
mod rules;
mod tiles;
mod trains;

use std::cell::OnceCell;
use std::rc::Rc;

use context::Check;
use damage::Damage;
pub(crate) use echoes::merge_echoes;
use echoes::without_echoes;
use foldhash::{HashMap, HashSet};
pub(crate) use full_names::point_to_ids;
use game::Game;
use railspec_engine::model::{Kind, Title};
use railspec_engine::{Family, Refusal, Rules, Variant};
use registry::CHECKS;
use tally::Tally;

use crate::limits;
use crate::lower::Lowering;
use crate::report::{Code, Diagnostic, Lesson};

/// What to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Errors,
    Warnings,
}

pub(crate) fn lessons() -> impl Iterator<Item = Lesson> {
    let first = [
        missing_fields::LESSON,
        option_clashes::LESSON,
        unused::LESSON,
        course::LESSON,
        removed::LESSON,
        homes::LESSON,
    ];
    let first = first.into_iter().chain(boom::CHECKS.iter().map(|&(lesson, _)| lesson));
    first
        .chain([setup::LESSON, needless_waiver::LESSON, rules::idle_condition::LESSON, rules::idle_word::LESSON])
        .chain(CHECKS.iter().map(|check| check.lesson))
}

/// The variants to check, simplest first, each with the options that were chosen for it.
///
/// A title with edits is one of thousands that are tried. It is checked without pairs of options, and at only one of
/// the player counts that have the same components.
fn variants(lowering: &Lowering) -> Vec<(Variant, Vec<&str>)> {
    let (title, is_trial) = (&lowering.title, !lowering.changes.is_empty());
    let options: Vec<_> = title.options.in_play().map(|(id, _)| id).collect();
    let pairs = options.iter().enumerate().flat_map(|(at, &a)| options[at + 1..].iter().map(move |&b| vec![a, b]));
    let choices =
        [Vec::new()].into_iter().chain(options.iter().map(|&option| vec![option])).chain(pairs.filter(|_| !is_trial));
    let mut counts: Vec<usize> = title.players.rows().iter().filter_map(|row| row.id.parse().ok()).collect();
    counts.extend(counts.is_empty().then_some(0));
    let mut variants: Vec<(Variant, _)> = Vec::new();
    let mut seen = HashSet::default();
    for chosen in choices {
        for variant in counts.iter().filter_map(|&count| Variant::new(title, count, &chosen).ok()) {
            let patches = || title.patches.iter().map(|patch| usize::from(patch.when.holds(&variant))).collect();
            let seating = if is_trial { patches() } else { vec![variant.players] };
            if seen.insert((seating, variant.scenario, variant.options.clone())) {
                variants.push((variant, chosen.iter().map(|&option| title.options[option].id.as_str()).collect()));
            }
        }
    }
    variants
}

/// Runs every check. While a title has errors, those of the parts that the errors are in are left out.
pub(crate) fn run(lowering: &mut Lowering, depth: Depth) {
    let found = check_fields(lowering);
    lowering.diagnostics.extend(found);
    if lowering.names.family == Family::Boom {
        return boom::run(lowering, depth);
    }
    let Some(damage) = Damage::of(&lowering.diagnostics, &lowering.sources) else { return };
    if depth == Depth::Warnings {
        lowering.standard_tiles = lowering.respelt_tiles();
    }
    let mut found = unused::check(lowering);
    found.extend(lowering.notes.doubts.iter().filter(|_| depth == Depth::Warnings).cloned());
    if depth == Depth::Warnings && lowering.diagnostics.is_empty() {
        found.extend(rules::check(lowering));
    }
    found.extend(check_games(lowering, &damage, depth));
    setup::trace_to_cash(&lowering.names, &mut found);
    let damage = Damage::of(&found, &lowering.sources);
    let stands = |code| {
        let reads = CHECKS.iter().find(|check| check.lesson.code == code).map_or(&[][..], |it| it.reads.kinds());
        damage.as_ref().is_some_and(|damage| damage.spares(reads))
    };
    let is_whole = lowering.diagnostics.is_empty() && found.iter().all(|problem| problem.code.is_warning());
    found.retain(|problem| !problem.code.is_warning() || stands(problem.code));
    let needless = needless_waiver::apply(lowering, &mut found);
    found.extend(needless.into_iter().filter(|_| is_whole && depth == Depth::Warnings));
    let mut found = without_echoes(found);
    // Warnings must not swamp the errors that the examples may yet have.
    found.sort_by_key(|problem| problem.code.is_warning());
    lowering.diagnostics.extend(found.into_iter().take(limits::PROBLEMS + 1));
}

fn check_fields(lowering: &Lowering) -> Vec<Diagnostic> {
    let contested = option_clashes::contested(&lowering.origins);
    let changed = stray_cells::changed(&lowering.origins);
    let incomplete = missing_fields::incomplete(&lowering.names, &lowering.origins);
    let (variants, mut tally) = (variants(lowering), Tally::default());
    for (variant, chosen) in &variants {
        let mut check = Check::new(lowering, variant);
        missing_fields::check(&mut check, &incomplete);
        option_clashes::check(&mut check, &contested);
        stray_cells::check(&mut check, &changed);
        tally.add(variant, chosen, &check.found);
    }
    tally.finish()
}

fn check_games(lowering: &Lowering, damage: &Damage, depth: Depth) -> Vec<Diagnostic> {
    let title = &lowering.title;
    let wanted = CHECKS.iter().filter(|check| depth == Depth::Warnings || !check.lesson.code.is_warning());
    let wanted = wanted.filter(|check| damage.spares(check.reads.kinds()));
    let is_whole = lowering.diagnostics.is_empty();
    // What each check has found, by the inputs that it had.
    let mut checks: Vec<_> = wanted.map(|check| (check, check.reads.of(title), HashMap::default())).collect();
    let (board, mut boards) = (registry::BOARD.of(title), HashMap::default());
    let (course, mut courses) = (registry::COURSE.of(title), HashMap::default());
    let (variants, mut tally, mut cleared) = (variants(lowering), Tally::default(), HashSet::default());
    let (mut last, mut trials) = (None, 0);
    for (variant, chosen) in &variants {
        // A player count that only an option brings is no part of the variants without it.
        let Ok(rules) = rules_for(title, variant, last.take()) else { continue };
        let mut check = Check::new(lowering, variant);
        removed::check(&mut check, &rules);
        if is_whole {
            let found = courses.entry(course.key(variant)).or_insert_with(|| {
                let mut check = Check::new(lowering, variant);
                course::check(&mut check, &rules, &lowering.formulas);
                check.found
            });
            check.found.extend(found.iter().cloned());
        }
        let is_complete = check.found.is_empty();
        check.found.retain(|_| is_whole);
        if damage.spares(&[Kind::Company, Kind::Hex, Kind::Private]) {
            homes::check(&mut check, &rules);
        }
        let start = (is_complete && homes::are_cities(&rules)).then(|| rules.start(0, &[], &mut Vec::new()));
        if let Some(start) = start.as_ref().filter(|_| is_whole && check.found.is_empty()) {
            setup::check(&mut check, &rules, start);
        }
        if let Some(Ok(state)) = &start {
            let upgrades: &Rc<OnceCell<_>> = boards.entry(board.key(variant)).or_default();
            let game = Game::new(&rules, state, &lowering.formulas, Rc::clone(upgrades));
            if depth == Depth::Warnings && upgrades.get().is_none() {
                trials += game.upgrades().trials;
                if game.upgrades().trials > limits::BOARD_TRIALS || trials > limits::TRIALS {
                    let message = "this title has too many kinds of tile and of hex to check what can be laid where";
                    let help = format!(
                        "a check tries one tile on another at most {} million times for one map, and {} million for all \
                         variants; take out some tiles, or some of the options that change the map",
                        limits::BOARD_TRIALS / 1_000_000,
                        limits::TRIALS / 1_000_000
                    );
                    return vec![Diagnostic::new(Code::OutOfRange, lowering.origins.title, message, help)];
                }
            }
            if is_whole && check.found.is_empty() {
                homes::check_reservations(&mut check, &game);
            }
            for (declared, inputs, results) in &mut checks {
                let found = results.entry(inputs.key(variant)).or_insert_with(|| {
                    let mut check = Check { code: declared.lesson.code, ..Check::new(lowering, variant) };
                    (declared.run)(&mut check, &game);
                    cleared.extend(check.cleared.iter().map(|&row| (declared.lesson.code, row)));
                    check.found
                });
                check.found.extend(found.iter().cloned());
            }
        }
        tally.add(variant, chosen, &check.found);
        last = Some(rules);
    }
    let mut found = tally.finish();
    found.retain(|problem| !cleared.contains(&(problem.code, problem.about)));
    found
}

/// Copying a title takes most of the time of a check, so the last copy serves again if only the players are others.
fn rules_for(title: &Title, variant: &Variant, last: Option<Rules>) -> Result<Rules, Refusal> {
    let serves = |other: &Variant| {
        (&other.options, other.scenario) == (&variant.options, variant.scenario)
            && title.patches.iter().all(|patch| patch.when.holds(other) == patch.when.holds(variant))
    };
    match last.filter(|last| serves(last.variant())) {
        Some(last) => last.reseated(variant.players),
        None => Rules::new(title, variant.players, &variant.options),
    }
}
