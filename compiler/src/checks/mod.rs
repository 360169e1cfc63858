//! Checks of a lowered title. Each variant is checked: every player count, with each option alone and in pairs.
//!
//! One file holds each check, with its explanation and examples. [`registry`] lists those that look at a game.

mod context;
mod game;
mod homes;
mod missing_fields;
mod needless_waiver;
mod option_clashes;
mod registry;
mod removed;
mod setup;
mod tally;
mod unused;
mod upgrades;
mod words;

mod companies;
mod map;
mod market;
mod privates;
mod tiles;
mod trains;

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use context::Check;
use game::Game;
use railspec_engine::model::Title;
use railspec_engine::{Rules, Variant};
use registry::CHECKS;
use tally::Tally;

use crate::diagnostic::{Code, Diagnostic};
use crate::explain::Lesson;
use crate::lower::Lowering;

/// What to look for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Errors,
    Warnings,
}

pub(crate) fn lessons() -> impl Iterator<Item = Lesson> {
    let first = [missing_fields::LESSON, option_clashes::LESSON, unused::LESSON, removed::LESSON, homes::LESSON];
    first.into_iter().chain([setup::LESSON, needless_waiver::LESSON]).chain(CHECKS.iter().map(|check| check.lesson))
}

/// The variants to check, simplest first, each with the options that were chosen for it.
fn variants(title: &Title) -> Vec<(Variant, Vec<&str>)> {
    let options: Vec<_> = title.options.in_play().map(|(id, _)| id).collect();
    let pairs = options.iter().enumerate().flat_map(|(at, &a)| options[at + 1..].iter().map(move |&b| vec![a, b]));
    let choices = [Vec::new()].into_iter().chain(options.iter().map(|&option| vec![option])).chain(pairs);
    let mut counts: Vec<usize> = title.players.rows().iter().filter_map(|row| row.id.parse().ok()).collect();
    counts.extend(counts.is_empty().then_some(0));
    let mut variants: Vec<(Variant, _)> = Vec::new();
    let mut seen = HashSet::new();
    for chosen in choices {
        for variant in counts.iter().filter_map(|&count| Variant::new(title, count, &chosen).ok()) {
            if seen.insert((variant.players, variant.options.clone())) {
                variants.push((variant, chosen.iter().map(|&option| title.options[option].id.as_str()).collect()));
            }
        }
    }
    variants
}

/// Runs every check. Those that need a sound title are left out while it has other errors, and so are all warnings.
pub(crate) fn run(lowering: &mut Lowering, depth: Depth) {
    let found = check_fields(lowering);
    lowering.diagnostics.extend(found);
    if !lowering.diagnostics.is_empty() {
        return;
    }
    if depth == Depth::Warnings {
        lowering.standard_tiles = lowering.respelt_tiles();
    }
    let mut found = unused::check(&lowering.title, &lowering.names, &lowering.origins);
    found.extend(check_games(lowering, depth));
    if found.iter().any(|problem| !problem.code.is_warning()) {
        setup::trace_to_cash(&lowering.names, &mut found);
        found.retain(|problem| !problem.code.is_warning());
    } else if depth == Depth::Warnings {
        needless_waiver::apply(lowering, &mut found);
    }
    lowering.diagnostics.extend(without_echoes(found));
}

fn check_fields(lowering: &Lowering) -> Vec<Diagnostic> {
    let contested = option_clashes::contested(&lowering.origins);
    let incomplete = missing_fields::incomplete(&lowering.names, &lowering.origins);
    let (variants, mut tally) = (variants(&lowering.title), Tally::default());
    for (variant, chosen) in &variants {
        let mut check = Check::new(lowering, variant);
        missing_fields::check(&mut check, &incomplete);
        option_clashes::check(&mut check, &contested);
        tally.add(variant, chosen, &check.found);
    }
    tally.finish()
}

fn check_games(lowering: &Lowering, depth: Depth) -> Vec<Diagnostic> {
    let title = &lowering.title;
    let wanted = CHECKS.iter().filter(|check| depth == Depth::Warnings || !check.lesson.code.is_warning());
    // What each check has found, by the inputs that it had.
    let mut checks: Vec<_> = wanted.map(|check| (check, check.reads.of(title), HashMap::new())).collect();
    let (board, mut boards) = (registry::BOARD.of(title), HashMap::new());
    let (variants, mut tally, mut cleared) = (variants(title), Tally::default(), HashSet::new());
    for (variant, chosen) in &variants {
        // A player count that only an option brings is no part of the variants without it.
        let Ok(rules) = Rules::new(title, variant.players, &variant.options) else { continue };
        let mut check = Check::new(lowering, variant);
        removed::check(&mut check, &rules);
        homes::check(&mut check, &rules);
        let start = check.found.is_empty().then(|| rules.start(0, &[], &mut Vec::new()));
        start.iter().for_each(|start| setup::check(&mut check, &rules, start));
        if let (Some(Ok(state)), true) = (&start, check.found.is_empty()) {
            let game = Game::new(&rules, state, Rc::clone(boards.entry(board.key(variant)).or_default()));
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
    }
    let mut found = tally.finish();
    found.retain(|problem| !cleared.contains(&(problem.code, problem.about)));
    found
}

/// Drops each problem that lies where a check that comes earlier in the registry has pointed already.
fn without_echoes(found: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let rank = |code: Code| CHECKS.iter().position(|check| check.lesson.code == code);
    let mut first = HashMap::new();
    for (problem, rank) in found.iter().filter_map(|problem| Some((problem, rank(problem.code)?))) {
        for (span, _) in &problem.labels {
            let least = first.entry(*span).or_insert(rank);
            *least = rank.min(*least);
        }
    }
    // That nothing fits a face follows from any other fault in it.
    let follows = |code| matches!(code, Code::DeadEnd | Code::UnplaceableTile);
    let faulted: HashSet<_> = found.iter().filter(|it| !follows(it.code)).map(|it| it.about).collect();
    let is_echo = |it: &Diagnostic| {
        rank(it.code).is_some_and(|rank| first[&it.span()] < rank) || follows(it.code) && faulted.contains(&it.about)
    };
    found.into_iter().filter(|it| !is_echo(it)).collect()
}
