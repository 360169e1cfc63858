//! The checks of a title of the family `boom`.

mod card_misfit;
mod idle_deck;
mod income_order;
mod no_resource;
mod odd_hex;
mod payment_table;
mod removed;
mod short_deck;
mod too_large;
mod twin_cards;
mod unjoinable_route;
mod untold_card;

use railspec_engine::Mechanics;
use railspec_engine::boom::{Rules, View};

use super::{Check, Depth, Tally, needless_waiver, variants};
use crate::lower::Lowering;
use crate::report::{Code, Diagnostic, Lesson};

/// A check looks at a fresh game of one variant.
type Run = fn(&mut Check, View);

pub(super) const CHECKS: &[(Lesson, Run)] = &[
    (short_deck::LESSON, short_deck::check),
    (idle_deck::LESSON, idle_deck::check),
    (no_resource::LESSON, no_resource::check),
    (card_misfit::LESSON, card_misfit::check),
    (unjoinable_route::LESSON, unjoinable_route::check),
    (payment_table::LESSON, payment_table::check),
    (income_order::LESSON, income_order::check),
    (twin_cards::LESSON, twin_cards::check),
    (odd_hex::LESSON, odd_hex::check),
];

/// Checks every variant of a title that has no other error.
pub(super) fn run(lowering: &mut Lowering, depth: Depth) {
    if lowering.diagnostics.is_empty() {
        let mut found = check_games(lowering, depth);
        if depth == Depth::Warnings {
            found.extend(super::rules::check(lowering));
        }
        let is_whole = found.iter().all(|problem| problem.code.is_warning());
        let needless = needless_waiver::apply(lowering, &mut found);
        found.extend(needless.into_iter().filter(|_| is_whole && depth == Depth::Warnings));
        lowering.diagnostics.extend(found);
    }
}

fn check_games(lowering: &Lowering, depth: Depth) -> Vec<Diagnostic> {
    let (variants, mut tally) = (variants(lowering), Tally::default());
    for (variant, chosen) in &variants {
        // A player count that only an option brings is no part of the variants without it.
        let Ok(rules) = Rules::new(&lowering.title, variant.players, &variant.options) else { continue };
        let mut check = Check::new(lowering, variant);
        removed::check(&mut check, &rules);
        too_large::check(&mut check, &rules);
        match check.found.is_empty().then(|| rules.start(0, &[], &mut Vec::new())) {
            Some(Ok(state)) => {
                for (lesson, run) in CHECKS.iter().filter(|it| depth == Depth::Warnings || !it.0.code.is_warning()) {
                    check.code = lesson.code;
                    run(&mut check, rules.view(&state));
                }
                if depth == Depth::Warnings {
                    check.code = Code::UntoldRule;
                    untold_card::check(&mut check, rules.view(&state));
                }
            }
            Some(Err(why)) => {
                check.report(Code::CannotStart, check.origins.title, "a game cannot be set up", why.message)
            }
            None => {}
        }
        tally.add(variant, chosen, &check.found);
    }
    tally.finish()
}
