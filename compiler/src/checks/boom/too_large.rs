//! Nothing is so large that playing it would take too long.

use railspec_engine::formula::Type;
use railspec_engine::model::Choice;
use railspec_engine::{Edition, limits};

use crate::checks::Check;
use crate::diagnostic::Code;

/// Each way of making an action's choices is tried whenever the legal moves are listed.
const MAX_WAYS: usize = 10_000;

pub(super) fn check(check: &mut Check, rules: &Edition) {
    let pieces = rules.settings.stations + rules.settings.tokens;
    if pieces > limits::PIECES as i64 {
        let help = format!("the longest railway can be found among at most {}", limits::PIECES);
        let message = format!("a player has {pieces} stations and tokens");
        check.report(Code::OutOfRange, check.place(None, "tokens"), message, help);
    }
    let most = |choice: &Choice| match choice.sort.ty() {
        Type::Row(kind) => rules.entries(kind).count(),
        Type::Player => rules.variant().players,
        Type::Flag => 2,
        // A list of numbers is written out, or is one of the title's tracks.
        _ => choice.from.text().split(' ').count().max(rules.settings.bid_spaces.len()),
    };
    for (id, action) in rules.actions.in_play() {
        if action.choose.iter().map(most).fold(1, usize::saturating_mul) > MAX_WAYS {
            let message = format!("`{}` could be used in more than {MAX_WAYS} ways", action.id);
            let help = "split it into actions that `require` one another";
            check.report(Code::OutOfRange, check.field(id, "choose"), message, help);
        }
    }
}
